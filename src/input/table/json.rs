//! JSON Lines, or one JSON list.

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::{Cell, Row, Table};

pub(super) fn read(text: &str) -> Table {
    let whole: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect();
    let line_by_line = || {
        text.lines()
            .enumerate()
            .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with(['#', '/']))
            .map(|(index, line)| {
                (
                    index + 1,
                    serde_json::from_str(
                        line.trim()
                            .trim_start_matches('\u{feff}')
                            .trim_end_matches(','),
                    ),
                )
            })
    };
    let items: Vec<(usize, serde_json::Result<Value>)> = match whole {
        // A list, or objects spread over several lines, are numbered in their order.
        Ok(values)
            if values.len() != line_by_line().count() || values.iter().any(Value::is_array) =>
        {
            let flat = values.into_iter().flat_map(|value| {
                if let Value::Array(items) = value {
                    items
                } else {
                    vec![value]
                }
            });
            (1..).zip(flat.map(Ok)).collect()
        }
        _ => line_by_line().collect(),
    };
    let mut header = IndexSet::new();
    let mut rows = Vec::new();
    for (number, item) in items {
        let mut row = Row::new(number, Vec::new());
        match item {
            Ok(Value::Object(fields)) => fill(&mut row, &mut header, fields),
            Ok(link) => fill(
                &mut row,
                &mut header,
                Map::from_iter([("url".to_owned(), link)]),
            ),
            Err(error) => {
                row.fault = Some(format!(
                    "it is not JSON (at column {}); write one object a line, like {{\"url\": \"https://…\"}}",
                    error.column()
                ))
            }
        }
        rows.push(row);
    }
    Table {
        header: header.into_iter().collect(),
        rows,
        ..Table::default()
    }
}

fn fill(row: &mut Row, header: &mut IndexSet<String>, fields: Map<String, Value>) {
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
        // Lines may spell one column differently.
        let same = |known: &String| {
            known == &name
                || super::field_of(known).is_some_and(|field| Some(field) == super::field_of(&name))
        };
        let column = header
            .iter()
            .position(same)
            .unwrap_or_else(|| header.insert_full(name.clone()).0);
        row.cells
            .resize(row.cells.len().max(column + 1), Cell::default());
        row.cells[column] = Cell::text(&text);
    }
}
