//! CSV that Excel opens as it is meant.

use std::collections::HashMap;

use csv::{Terminator, WriterBuilder};
use indexmap::IndexSet;

use super::{Sheet, Value};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// By which Excel knows UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// All sheets as one table.
pub(super) fn to_csv(sheets: &[Sheet]) -> Result<Vec<u8>> {
    write(sheets)
        .map_err(|cause| Error::new(message!("sheet-no-csv", cause = cause.to_string())).internal())
}

fn write(sheets: &[Sheet]) -> csv::Result<Vec<u8>> {
    let columns: IndexSet<(&str, usize)> = sheets.iter().flat_map(column_keys).collect();
    let has_tabs = sheets.len() > 1;
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
    let header = columns.iter().map(|(name, _)| as_text(name));
    writer.write_record(header.chain(has_tabs.then(|| "tab".into())))?;
    for sheet in sheets {
        let places: Vec<usize> = column_keys(sheet)
            .filter_map(|key| columns.get_index_of(&key))
            .collect();
        for row in &sheet.rows {
            let mut cells = vec![String::new(); columns.len()];
            for (value, &at) in row.iter().zip(&places) {
                cells[at] = cell(value);
            }
            cells.extend(has_tabs.then(|| as_text(sheet.name.as_deref().unwrap_or(""))));
            writer.write_record(cells)?;
        }
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

/// Each name with the number of its use, since a name's second use is another column.
fn column_keys(sheet: &Sheet) -> impl Iterator<Item = (&str, usize)> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    sheet.header.iter().map(move |name| {
        let count = uses.entry(name).or_default();
        *count += 1;
        (name.as_str(), *count)
    })
}

fn cell(value: &Value) -> String {
    match value {
        Value::Empty | Value::Picture(_) => String::new(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => as_text(text),
        Value::Link { text, address } if text == address => as_text(text),
        Value::Link { text, address } => as_text(&format!("{text} {address}")),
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
