//! JSON Lines, or one JSON list.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Map, Value, value::RawValue};

use super::{
    Cell, Grid, Heading, MOST_COLUMNS, Remarks, Row,
    budget::{check_row_count, overlong_row},
};
use crate::domain::{error::Result, message::message};

/// Lines may spell one column differently, as `url` and `URL`.
#[derive(PartialEq, Eq, Hash)]
enum JsonColumn {
    Known(Heading),
    Other(String),
}

#[derive(Default)]
struct Header {
    /// Each column, with its first spelling.
    columns: IndexMap<JsonColumn, String>,
    /// The column of each spelling that was met.
    places: HashMap<String, usize>,
}

impl Header {
    /// `None` if it would be one column too many.
    fn place(&mut self, name: String) -> Option<usize> {
        if let Some(&at) = self.places.get(&name) {
            return Some(at);
        }
        let column =
            Heading::of(&name).map_or_else(|| JsonColumn::Other(name.clone()), JsonColumn::Known);
        if self.columns.len() == MOST_COLUMNS && !self.columns.contains_key(&column) {
            return None;
        }
        let entry = self.columns.entry(column);
        let at = entry.index();
        entry.or_insert_with(|| name.clone());
        self.places.insert(name, at);
        Some(at)
    }
}

pub(super) fn read(text: &str) -> Result<Grid> {
    let mut grid: Grid = Grid::default();
    let mut header = Header::default();
    for (number, item) in items(text)? {
        let row = overlong_row(number, item).unwrap_or_else(|| row(number, item, &mut header));
        grid.rows.push(&row)?;
    }
    let mut remarks = Remarks::default();
    for (row, line) in (1_usize..).zip(text.lines()) {
        if is_comment(line) && line.contains("://") {
            remarks.push(message!("table-commented-out", row));
        }
    }
    grid.header = Some(header.columns.into_values().collect());
    grid.remarks = remarks.into_messages();
    grid.json = (text.len() <= 1 << 20).then(|| text.into());
    Ok(grid)
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '/'])
}

/// The source of each row, with its number.
fn items(text: &str) -> Result<Vec<(usize, &str)>> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
    let line_count = lines.clone().count();
    // A list, or objects spread over several lines, are numbered in their order.
    if let Some((values, has_list)) = values(text)?
        && (values.len() != line_count || has_list)
    {
        return Ok((1..).zip(values).collect());
    }
    check_row_count(line_count)?;
    let bare = |(number, line): (usize, _)| {
        let line = str::trim(line).trim_start_matches('\u{feff}');
        (number, line.trim_end_matches(','))
    };
    Ok(lines.map(bare).collect())
}

/// The values in `text`, with a list's items in its place, and whether there was one. `None` unless all of it is JSON.
fn values(text: &str) -> Result<Option<(Vec<&str>, bool)>> {
    let mut values = Vec::new();
    let mut has_list = false;
    for value in Deserializer::from_str(text).into_iter::<&RawValue>() {
        let Ok(value) = value.map(RawValue::get) else {
            return Ok(None);
        };
        // Counted first, which takes no memory.
        let Ok(items) = serde_json::from_str::<Vec<IgnoredAny>>(value) else {
            values.push(value);
            check_row_count(values.len())?;
            continue;
        };
        has_list = true;
        check_row_count(values.len() + items.len())?;
        let items: Vec<&RawValue> = serde_json::from_str(value).unwrap_or_default();
        values.extend(items.into_iter().map(RawValue::get));
    }
    Ok(Some((values, has_list)))
}

fn row(number: usize, source: &str, header: &mut Header) -> Row {
    let fields = match serde_json::from_str(source) {
        Ok(Value::Object(fields)) => fields,
        Ok(link) => Map::from_iter([("url".into(), link)]),
        Err(error) => {
            return Row::faulty(number, message!("table-not-json", column = error.column()));
        }
    };
    let mut row = Row::new(number, Vec::new());
    fill(&mut row, header, fields);
    row
}

fn fill(row: &mut Row, header: &mut Header, fields: Map<String, Value>) {
    for (name, value) in fields {
        let text = match value {
            Value::Object(labels) if name == "labels" => {
                fill(row, header, labels);
                continue;
            }
            Value::Null => String::new(),
            Value::String(text) => text,
            other => other.to_string(),
        };
        let Some(at) = header.place(name) else {
            row.fault = Some(message!("table-too-many-keys", most = MOST_COLUMNS));
            return;
        };
        if row.cells.len() <= at {
            row.cells.resize(at + 1, Cell::default());
        }
        // A label does not replace the field that it is named like.
        if row.cells[at].is_empty() {
            row.cells[at] = Cell::text(&text);
        }
    }
}
