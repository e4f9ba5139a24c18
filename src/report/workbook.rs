//! A document as a workbook: its sentences on the first tab, and each table on its own.

use super::say;
use crate::{
    domain::{
        error::Result,
        message::{Language, Message, message},
        report::{Block, Cell, Document, Style, Table},
    },
    sheet::{self, Sheet, Value},
};

fn value(cell: &Cell, language: Language) -> Value {
    match cell {
        Cell::Empty => Value::Empty,
        Cell::Number(number, _) => number.as_f64().map_or(Value::Empty, Value::Number),
        Cell::Link { url, .. } if !url.is_empty() => Value::Link {
            text: say(&cell.message(), language),
            address: url.clone(),
        },
        _ => Value::Text(say(&cell.message(), language)),
    }
}

fn tab(table: &Table, language: Language) -> Sheet {
    // Percentages stay numbers, so their sign goes in the heading.
    let heading = |(column, name): (usize, &Message)| {
        let mut cells = table.rows.iter().filter_map(|row| row.get(column));
        let percentages = [Style::Percent, Style::Change, Style::UnclearChange];
        if cells.any(|cell| matches!(cell, Cell::Number(_, style) if percentages.contains(style))) {
            return say(
                &message!("report-with-aside", what = name, aside = "%"),
                language,
            );
        }
        say(name, language)
    };
    let row = |cells: &Vec<Cell>| cells.iter().map(|cell| value(cell, language)).collect();
    Sheet {
        name: Some(say(&table.name, language)),
        header: table.header.iter().enumerate().map(heading).collect(),
        rows: table.rows.iter().map(row).collect(),
    }
}

pub(super) fn workbook(document: &Document, language: Language) -> Result<Vec<u8>> {
    let text = |message: &Message| Value::Text(say(message, language));
    let mut sentences = Vec::new();
    let mut tabs = Vec::new();
    for section in &document.sections {
        for block in &section.blocks {
            match block {
                Block::Lead(line) | Block::Text(line) | Block::Note(line) => {
                    sentences.push(vec![text(&section.heading), text(line)]);
                }
                Block::List(items) => {
                    let rows = items
                        .iter()
                        .map(|line| vec![text(&section.heading), text(line)]);
                    sentences.extend(rows);
                }
                Block::Table(table) => tabs.push(tab(table, language)),
                Block::Chart(_) => {}
            }
        }
    }
    sentences.push(vec![Value::Empty, text(&document.footer())]);
    let summary = Sheet {
        name: Some(say(&message!("report-summary-tab"), language)),
        header: vec![
            say(&message!("report-summary-tab"), language),
            say(&document.title, language),
        ],
        rows: sentences,
    };
    tabs.insert(0, summary);
    sheet::to_xlsx(&tabs)
}
