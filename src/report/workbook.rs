//! A document as a workbook: its sentences on the first tab, and each table on its own.

use super::say;
use crate::{
    domain::{
        error::Result,
        message::{Language, Message, message},
        report::{Document, ReportBlock, ReportCell, ReportTable, Style},
    },
    sheet::{self, CellValue, Sheet},
};

fn value(cell: &ReportCell, language: Language) -> CellValue {
    match cell {
        ReportCell::Empty => CellValue::Empty,
        ReportCell::Number(number, _) => {
            number.as_f64().map_or(CellValue::Empty, CellValue::Number)
        }
        ReportCell::Link { url, .. } if !url.is_empty() => CellValue::Link {
            text: say(&cell.message(), language),
            address: url.clone(),
        },
        _ => CellValue::Text(say(&cell.message(), language)),
    }
}

fn tab(table: &ReportTable, language: Language) -> Sheet {
    // Percentages stay numbers, so their sign goes in the heading.
    let heading = |(column, name): (usize, &Message)| {
        let mut cells = table.rows.iter().filter_map(|row| row.get(column));
        let percentages = [Style::Percent, Style::Change, Style::UnclearChange];
        if cells
            .any(|cell| matches!(cell, ReportCell::Number(_, style) if percentages.contains(style)))
        {
            return say(
                &message!("report-with-aside", what = name, aside = "%"),
                language,
            );
        }
        say(name, language)
    };
    let row = |cells: &Vec<ReportCell>| cells.iter().map(|cell| value(cell, language)).collect();
    Sheet {
        name: Some(say(&table.name, language)),
        header: table.header.iter().enumerate().map(heading).collect(),
        rows: table.rows.iter().map(row).collect(),
    }
}

pub(super) fn workbook(document: &Document, language: Language) -> Result<Vec<u8>> {
    let text = |message: &Message| CellValue::Text(say(message, language));
    let mut sentences = Vec::new();
    let mut tabs = Vec::new();
    for section in &document.sections {
        for block in &section.blocks {
            match block {
                ReportBlock::Lead(line) | ReportBlock::Text(line) | ReportBlock::Note(line) => {
                    sentences.push(vec![text(&section.heading), text(line)]);
                }
                ReportBlock::List(items) => {
                    let rows = items
                        .iter()
                        .map(|line| vec![text(&section.heading), text(line)]);
                    sentences.extend(rows);
                }
                ReportBlock::Table(table) => tabs.push(tab(table, language)),
                ReportBlock::Chart(_) => {}
            }
        }
    }
    sentences.push(vec![CellValue::Empty, text(&document.footer())]);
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
