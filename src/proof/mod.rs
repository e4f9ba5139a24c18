//! Draws a proof in the reader's language, as a page or a workbook. Text from pages and users stays text.

mod html;
mod workbook;

use std::{io::Write, path::Path};

use crate::{
    domain::{
        error::{Error, Result},
        message::{Language, Message, message},
        phrase,
        proof::{Placement, Proof},
        task::picture::Picture,
        words,
    },
    sheet::{Draft, FinishedFile, XlsxWriter},
};

#[derive(Clone, Copy)]
pub(crate) enum ProofFormat {
    Html,
    Workbook,
}

impl ProofFormat {
    /// By the name's ending.
    pub fn of(path: &Path) -> Result<Self> {
        match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("html" | "htm") => Ok(Self::Html),
            Some("xlsx") => Ok(Self::Workbook),
            _ => Err(Error::new(message!("proof-unknown-form")).in_file(path)),
        }
    }

    /// Writes the summary. The placements follow one at a time, so that only one's pictures need be in memory.
    pub fn begin(self, proof: &Proof, language: Language) -> Result<ProofWriter<'_>> {
        let renderer = ProofRenderer { proof, language };
        let file = match self {
            Self::Html => {
                let mut draft = Draft::default();
                write(&mut draft, &renderer.opening())?;
                OpenFile::Html(draft)
            }
            Self::Workbook => OpenFile::Workbook(Box::new(renderer.workbook()?)),
        };
        Ok(ProofWriter { renderer, file })
    }
}

fn write(draft: &mut Draft, text: &str) -> Result<()> {
    draft.write_all(text.as_bytes()).map_err(Error::scratch)
}

enum OpenFile {
    Html(Draft),
    Workbook(Box<XlsxWriter>),
}

pub(crate) struct ProofWriter<'a> {
    renderer: ProofRenderer<'a>,
    file: OpenFile,
}

impl ProofWriter<'_> {
    /// `number` counts from 1.
    pub fn add(
        &mut self,
        number: usize,
        placement: &Placement,
        pictures: Vec<Picture>,
    ) -> Result<()> {
        match &mut self.file {
            OpenFile::Html(draft) => write(
                draft,
                &self.renderer.placement(number, placement, &pictures).0,
            ),
            OpenFile::Workbook(book) => self.renderer.add_pictures(book, placement, pictures),
        }
    }

    pub async fn finish(self) -> Result<FinishedFile> {
        match self.file {
            OpenFile::Html(mut draft) => {
                write(&mut draft, html::CLOSING)?;
                draft.finish()
            }
            OpenFile::Workbook(book) => {
                let zip = move || {
                    let mut draft = Draft::default();
                    book.finish(&mut draft)?;
                    draft.finish()
                };
                let zipped = tokio::task::spawn_blocking(zip).await;
                zipped.map_err(Error::scratch)?
            }
        }
    }
}

/// A proof, with the language in which it is drawn.
struct ProofRenderer<'a> {
    proof: &'a Proof,
    language: Language,
}

impl ProofRenderer<'_> {
    fn say(&self, message: impl Into<Message>) -> String {
        phrase::for_a_page(&message.into(), self.language)
    }

    fn time(&self, time: jiff::Timestamp) -> String {
        words::local_time(time, &self.proof.zone)
    }

    fn heading(&self) -> Message {
        let client = self.proof.client.as_ref().map(Message::from);
        Message::dotted([message!("proof-title"), client.unwrap_or_default()])
    }

    /// When and how it was made.
    fn method(&self) -> String {
        let zone = &self.proof.zone;
        let offset = || format!("UTC{}", zone.to_offset(self.proof.made_at));
        let zone = zone.iana_name().map_or_else(offset, String::from);
        self.say(message!(
            "proof-method",
            time = self.time(self.proof.made_at),
            zone
        ))
    }

    /// A title that no page has shown is marked as the agreed one.
    fn title(&self, placement: &Placement) -> String {
        match (&placement.title, &placement.task.title) {
            (Some(title), _) => self.say(title),
            (None, Some(title)) => self.say(message!("proof-title-not-seen", title)),
            (None, None) => self.say(&placement.task.url),
        }
    }

    fn owner_s_words(&self, placement: &Placement) -> Vec<String> {
        let dismissals = placement.task.dismissals.iter();
        let word = |at, note: Option<&String>| {
            let note = note.map_or_else(|| message!("proof-dealt-with"), Message::from);
            self.say(message!("proof-owner-s-word", time = self.time(at), note))
        };
        dismissals
            .map(|one| word(one.at, one.note.as_ref()))
            .collect()
    }
}
