//! Results as CSV or XLSX, in which text from users and pages stays text.

mod columns;
mod csv;
mod destination;
mod draft;
mod files;
mod results;
mod tasks;
mod xlsx;

use jiff::{
    Timestamp,
    civil::{Date, DateTime},
    tz::TimeZone,
};

pub(crate) use self::{
    destination::Destination,
    draft::{Draft, FinishedFile},
    files::{ExportFile, FileFormat, ResultsFile},
    tasks::Exported,
    xlsx::{XlsxWriter, to_xlsx},
};

/// A sheet whose rows are still to come.
#[derive(Clone)]
struct SheetHead {
    name: Option<String>,
    header: Vec<String>,
    /// Roughly.
    length: usize,
}

#[derive(Default)]
pub(crate) struct Sheet {
    pub name: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<CellValue>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum CellValue {
    #[default]
    Empty,
    Text(String),
    Number(f64),
    Date(Date),
    /// In the reader's zone, since a workbook has none.
    DateTime(DateTime),
    Link {
        text: String,
        address: String,
    },
    /// PNG or JPEG. Only a workbook shows it.
    Picture(Vec<u8>),
}

impl CellValue {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn optional(text: Option<impl ToString>) -> Self {
        text.map_or(Self::Empty, Self::text)
    }

    pub fn time(time: Option<Timestamp>, zone: &TimeZone) -> Self {
        Self::optional(time.map(|time| time.display_with_offset(zone.to_offset(time))))
    }
}
