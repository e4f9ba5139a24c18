//! Results as CSV or XLSX, in which text from users and pages stays text.

mod destination;
mod files;
pub(crate) mod results;
pub(crate) mod tasks;

use std::path::Path;

use indexmap::IndexSet;
use jiff::{Timestamp, tz::TimeZone};
use pubverify_probes::{Counts, Precision};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

pub(crate) use self::{
    destination::Destination,
    files::{ExportFile, ResultsFile},
    tasks::Proof,
};
use crate::domain::{
    error::{Result, fault},
    words,
};

#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    #[default]
    Empty,
    Text(String),
    Number(f64),
    Link {
        text: String,
        address: String,
    },
}

impl Value {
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

pub(crate) const COUNT_COLUMNS: [&str; 7] = [
    "reads",
    "likes",
    "favorites",
    "comments",
    "shares",
    "followers",
    "approximate",
];

/// The cells under [`COUNT_COLUMNS`]. An unknown count stays empty.
pub(crate) fn count_values(counts: &Counts) -> impl Iterator<Item = Value> {
    let all = [
        counts.reads,
        counts.likes,
        counts.favorites,
        counts.comments,
        counts.shares,
        counts.followers,
    ];
    let inexact = all.iter().zip(COUNT_COLUMNS).filter_map(|(count, name)| {
        count
            .filter(|count| count.precision != Precision::Exact)
            .map(|count| format!("{name} {}", words::count(count)))
    });
    let note = Value::text(inexact.collect::<Vec<_>>().join(", "));
    all.into_iter()
        .map(|count| count.map_or(Value::Empty, |count| Value::Number(count.value as f64)))
        .chain([note])
}

#[derive(Default)]
pub(crate) struct Sheet {
    pub name: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Csv,
    Xlsx,
    JsonLines,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        match path
            .extension()
            .map(|ending| ending.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("csv") => Ok(Self::Csv),
            Some("xlsx") => Ok(Self::Xlsx),
            Some("jsonl") => Ok(Self::JsonLines),
            _ => Err(fault!(
                "{}: the name must end in .csv, .xlsx or .jsonl",
                path.display()
            )),
        }
    }
}

/// All sheets as one table, with the mark by which Excel knows UTF-8.
pub(crate) fn to_csv(sheets: &[Sheet]) -> Result<Vec<u8>> {
    // A name's second use in one sheet is another column.
    let keys = |sheet: &Sheet| -> Vec<(String, usize)> {
        sheet
            .header
            .iter()
            .enumerate()
            .map(|(at, name)| {
                (
                    name.clone(),
                    sheet.header[..at]
                        .iter()
                        .filter(|earlier| *earlier == name)
                        .count(),
                )
            })
            .collect()
    };
    let columns: IndexSet<(String, usize)> = sheets.iter().flat_map(keys).collect();
    let has_tabs = sheets.len() > 1;
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let mut write = |cells: Vec<String>| {
        writer
            .write_record(cells)
            .map_err(|error| fault!("cannot make the CSV: {error}"))
    };
    write(
        columns
            .iter()
            .map(|(name, _)| as_text(name))
            .chain(has_tabs.then(|| "tab".into()))
            .collect(),
    )?;
    for sheet in sheets {
        let places: Vec<usize> = keys(sheet)
            .iter()
            .filter_map(|key| columns.get_index_of(key))
            .collect();
        for row in &sheet.rows {
            let mut cells = vec![String::new(); columns.len()];
            for (value, &at) in row.iter().zip(&places) {
                cells[at] = match value {
                    Value::Empty => String::new(),
                    Value::Number(number) => number.to_string(),
                    Value::Text(text) => as_text(text),
                    Value::Link { text, address } if text == address => as_text(text),
                    Value::Link { text, address } => as_text(&format!("{text} {address}")),
                };
            }
            cells.extend(has_tabs.then(|| as_text(sheet.name.as_deref().unwrap_or(""))));
            write(cells)?;
        }
    }
    writer
        .into_inner()
        .map_err(|error| fault!("cannot make the CSV: {error}"))
}

/// A leading quote keeps a spreadsheet from running what looks like a formula.
fn as_text(text: &str) -> String {
    let starts_like_formula = text.starts_with(['\t', '\r'])
        || text
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if starts_like_formula && text != "-" && text.parse::<f64>().is_err() {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

pub(crate) fn to_xlsx(sheets: &[Sheet]) -> Result<Vec<u8>> {
    workbook(sheets)
        .map_err(|error| fault!("cannot make the workbook ({error}); write a .csv instead"))
}

fn workbook(sheets: &[Sheet]) -> std::result::Result<Vec<u8>, XlsxError> {
    const LONGEST_CELL: usize = 32_000;
    const WIDEST_PIXELS: u32 = 420;
    let mut book = Workbook::new();
    let bold = Format::new().set_bold();
    for sheet in sheets {
        let tab = book.add_worksheet();
        // A name that Excel would refuse leaves the default one.
        drop(sheet.name.as_ref().map(|name| tab.set_name(name).map(drop)));
        for (column, name) in (0..).zip(&sheet.header) {
            tab.write_string_with_format(0, column, words::shortened(name, LONGEST_CELL), &bold)?;
        }
        for (row, values) in (1..).zip(&sheet.rows) {
            for (column, value) in (0..).zip(values) {
                match value {
                    Value::Empty => {}
                    Value::Number(number) => _ = tab.write_number(row, column, *number)?,
                    Value::Link { text, address }
                        if address.starts_with("http")
                            && tab
                                .write_url_with_text(row, column, address.as_str(), text)
                                .is_ok() => {}
                    Value::Text(text) | Value::Link { text, .. } => {
                        _ = tab.write_string(row, column, words::shortened(text, LONGEST_CELL))?
                    }
                }
            }
        }
        tab.set_freeze_panes(1, 0)?
            .set_autofit_max_width(WIDEST_PIXELS)
            .autofit();
    }
    book.save_to_buffer()
}

pub(crate) fn to_json_lines<T: serde::Serialize>(values: impl IntoIterator<Item = T>) -> Vec<u8> {
    values
        .into_iter()
        .flat_map(|value| {
            serde_json::to_vec(&value)
                .unwrap_or_default()
                .into_iter()
                .chain(*b"\n")
        })
        .collect()
}
