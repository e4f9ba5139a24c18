//! Draws a proof in the reader's language, as a page or a workbook. Text from pages and users stays text.

mod html;
mod workbook;

use std::path::Path;

use crate::domain::{
    error::{Error, Result},
    message::{Language, Message, message},
    phrase,
    proof::{Placement, Proof},
    words,
};

#[derive(Clone, Copy)]
pub(crate) enum Form {
    Html,
    Workbook,
}

impl Form {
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

    pub fn draw(self, proof: &Proof, language: Language) -> Result<Vec<u8>> {
        let pen = Pen { proof, language };
        match self {
            Self::Html => Ok(pen.page().into_bytes()),
            Self::Workbook => pen.workbook(),
        }
    }
}

/// A proof, with the language in which it is drawn.
struct Pen<'a> {
    proof: &'a Proof,
    language: Language,
}

impl Pen<'_> {
    fn say(&self, message: impl Into<Message>) -> String {
        phrase::for_a_page(&message.into(), self.language)
    }

    fn time(&self, time: jiff::Timestamp) -> String {
        words::local_time(time, &self.proof.zone)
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
