//! Draws a document in the reader's language, one file a form. Text from pages and users stays text in each.

mod chart;
mod html;
mod markdown;
mod terminal;
mod workbook;

use std::path::{Path, PathBuf};

pub(crate) use self::{
    html::{STYLE, html_body},
    markdown::markdown,
    terminal::terminal,
};
use crate::{
    domain::{
        error::{Error, Result},
        message::{Language, Message, message},
        report::Document,
        words,
    },
    sheet::Destination,
};

#[derive(Clone, Copy)]
enum ReportFormat {
    Markdown,
    Html,
    Workbook,
}

impl ReportFormat {
    /// By the name's ending.
    fn of(name: &Path) -> Result<Self> {
        let ending = name
            .extension()
            .map(|ending| ending.to_string_lossy().to_lowercase());
        match ending.as_deref() {
            Some("md" | "markdown") => Ok(Self::Markdown),
            Some("html" | "htm") => Ok(Self::Html),
            Some("xlsx") => Ok(Self::Workbook),
            _ => Err(Error::new(message!("report-unknown-form")).in_file(name)),
        }
    }
}

/// What a file of this name would hold.
pub(crate) fn report_bytes(
    name: &Path,
    document: &Document,
    language: Language,
) -> Result<Vec<u8>> {
    match ReportFormat::of(name)? {
        ReportFormat::Markdown => Ok(format!("{}\n", markdown(document, language)).into_bytes()),
        ReportFormat::Html => Ok(html::page(document, language).into_bytes()),
        ReportFormat::Workbook => workbook::workbook(document, language),
    }
}

/// A file for a report, known to be writable before the report is made.
pub(crate) struct ReportFile {
    destination: Destination,
    pub path: PathBuf,
}

impl ReportFile {
    /// The name's ending chooses the form.
    pub fn reserve(path: &Path) -> Result<Self> {
        ReportFormat::of(path)?;
        Ok(Self {
            destination: Destination::reserve(path)?,
            path: path.to_owned(),
        })
    }

    pub fn save(&self, document: &Document, language: Language) -> Result<()> {
        let bytes = report_bytes(&self.path, document, language)?;
        self.destination.save(bytes.as_slice())
    }
}

/// The message on one line, with nothing that could steer a terminal or reorder the line.
fn say(message: &Message, language: Language) -> String {
    words::plain(&language.render(message))
}

/// Whether an address is safe to make a link of.
fn is_web_address(url: &str) -> bool {
    url.starts_with("http://") || url.starts_with("https://")
}
