//! JSON Lines, or one JSON list.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::{Cell, Grid, Heading, MOST_COLUMNS, Row};
use crate::domain::message::message;

/// A row's number and its value.
type Item = (usize, serde_json::Result<Value>);

/// Lines may spell one column differently, as `url` and `URL`.
#[derive(PartialEq, Eq, Hash)]
enum Column {
    Known(Heading),
    Other(String),
}

/// Each column, with its first spelling.
type Header = IndexMap<Column, String>;

pub(super) fn read(text: &str) -> Grid {
    let mut header = Header::new();
    let mut rows = Vec::new();
    for (number, item) in items(text) {
        let mut row = Row::new(number, Vec::new());
        match item {
            Ok(Value::Object(fields)) => fill(&mut row, &mut header, fields),
            Ok(link) => fill(
                &mut row,
                &mut header,
                Map::from_iter([("url".into(), link)]),
            ),
            Err(error) => row.fault = Some(message!("table-not-json", column = error.column())),
        }
        rows.push(row);
    }
    let commented = (1..).zip(text.lines()).filter(|(_, line)| is_comment(line));
    let linked = commented.filter(|(_, line)| line.contains("://"));
    Grid {
        header: Some(header.into_values().collect()),
        rows,
        remarks: linked
            .map(|(row, _): (usize, _)| message!("table-commented-out", row))
            .collect(),
        ..Grid::default()
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '/'])
}

fn items(text: &str) -> Vec<Item> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
    let whole: serde_json::Result<Vec<Value>> = serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect();
    // A list, or objects spread over several lines, are numbered in their order.
    if let Ok(values) = whole
        && (values.len() != lines.clone().count() || values.iter().any(Value::is_array))
    {
        let flat = values.into_iter().flat_map(|value| match value {
            Value::Array(items) => items,
            single => vec![single],
        });
        return (1..).zip(flat.map(Ok)).collect();
    }
    let parse = |line: &str| {
        let line = line.trim().trim_start_matches('\u{feff}');
        serde_json::from_str(line.trim_end_matches(','))
    };
    lines.map(|(number, line)| (number, parse(line))).collect()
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
        let column = Heading::of(&name).map_or_else(|| Column::Other(name.clone()), Column::Known);
        if header.len() == MOST_COLUMNS && !header.contains_key(&column) {
            row.fault = Some(message!("table-too-many-keys", most = MOST_COLUMNS));
            return;
        }
        let entry = header.entry(column);
        let at = entry.index();
        entry.or_insert(name);
        if row.cells.len() <= at {
            row.cells.resize(at + 1, Cell::default());
        }
        // A label does not replace the field that it is named like.
        if row.cells[at].is_empty() {
            row.cells[at] = Cell::text(&text);
        }
    }
}
