//! CSV that Excel opens as it is meant.

use std::{collections::HashMap, io::Write};

use csv::{Terminator, Writer, WriterBuilder};
use indexmap::IndexSet;

use super::{CellValue, Draft, FinishedFile, SheetHead};
use crate::domain::error::{Error, Result};

/// By which Excel knows UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Writes all tabs as one table.
pub(super) struct CsvWriter {
    out: Writer<Draft>,
    width: usize,
    /// For each tab, the places of its columns, and its name if a last column holds that.
    tabs: Vec<(Vec<usize>, Option<String>)>,
}

impl CsvWriter {
    pub fn new(tabs: &[SheetHead], mut draft: Draft) -> Result<Self> {
        let columns: IndexSet<(&str, usize)> = tabs.iter().flat_map(column_keys).collect();
        let has_tabs = tabs.len() > 1;
        write!(draft, "{BYTE_ORDER_MARK}").map_err(Error::scratch)?;
        let mut out = WriterBuilder::new()
            .terminator(Terminator::CRLF)
            .from_writer(draft);
        let header = columns.iter().map(|(name, _)| as_text(name));
        out.write_record(header.chain(has_tabs.then(|| "tab".into())))
            .map_err(Error::scratch)?;

        let laid_out = |tab: &SheetHead| {
            let places = column_keys(tab).filter_map(|key| columns.get_index_of(&key));
            let name = has_tabs.then(|| as_text(tab.name.as_deref().unwrap_or("")));
            (places.collect(), name)
        };
        Ok(Self {
            out,
            width: columns.len(),
            tabs: tabs.iter().map(laid_out).collect(),
        })
    }

    pub fn write(&mut self, tab: usize, row: &[CellValue]) -> Result<()> {
        let (places, name) = &self.tabs[tab];
        let mut cells = vec![String::new(); self.width];
        for (value, &at) in row.iter().zip(places) {
            cells[at] = cell(value);
        }
        self.out
            .write_record(cells.iter().chain(name))
            .map_err(Error::scratch)
    }

    pub fn finish(self) -> Result<FinishedFile> {
        self.out.into_inner().map_err(Error::scratch)?.finish()
    }
}

/// Each name with the number of its use, since a name's second use is another column.
fn column_keys(tab: &SheetHead) -> impl Iterator<Item = (&str, usize)> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    tab.header.iter().map(move |name| {
        let count = uses.entry(name).or_default();
        *count += 1;
        (name.as_str(), *count)
    })
}

fn cell(value: &CellValue) -> String {
    match value {
        CellValue::Empty | CellValue::Picture(_) => String::new(),
        CellValue::Number(number) => number.to_string(),
        CellValue::Date(date) => date.to_string(),
        CellValue::DateTime(time) => time.to_string(),
        CellValue::Text(text) => as_text(text),
        CellValue::Link { text, address } if text == address => as_text(text),
        CellValue::Link { text, address } => as_text(&format!("{text} {address}")),
    }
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
