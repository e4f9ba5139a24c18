//! A document as text for a terminal.

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::say;
use crate::domain::{
    message::{Language, message},
    report::{Document, ReportBlock, ReportCell, ReportTable},
};

const BOLD: Style = Style::new().bold();
const HEADING: Style = Style::new().bold().underline();
const QUIET: Style = Style::new().dimmed();

/// The files have more rows, and whole titles.
const MOST_ROWS: usize = 12;
const WIDEST_TITLE: usize = 36;

fn cut(text: &str) -> String {
    if text.width() <= WIDEST_TITLE {
        return text.into();
    }
    let mut width = 0;
    let fitting = text.chars().take_while(|letter| {
        width += letter.width().unwrap_or(0);
        width < WIDEST_TITLE
    });
    fitting.chain(['…']).collect()
}

fn cell(cell: &ReportCell, language: Language) -> String {
    let text = say(&cell.message(), language);
    match cell {
        ReportCell::Link { .. } => cut(&text),
        _ => text,
    }
}

fn table(table: &ReportTable, language: Language) -> Vec<String> {
    let header = Vec::from_iter(table.header.iter().map(|name| say(name, language)));
    let shown = table.rows.iter().take(MOST_ROWS);
    let rows = Vec::from_iter(
        shown.map(|row| Vec::from_iter(row.iter().map(|each| cell(each, language)))),
    );
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| Some(row.get(column)?.width()))
            .max()
    };
    let columns = Vec::from_iter(header.iter().enumerate().map(|(column, name)| {
        // A column that is empty in every row is left out.
        let width = widest(column).filter(|&width| width > 0)?;
        Some((width.max(name.width()), table.is_numeric(column)))
    }));
    let line = |cells: &[String]| {
        let padded = cells.iter().zip(&columns).filter_map(|(text, column)| {
            let (width, is_numeric) = (*column)?;
            let padding = " ".repeat(width - text.width());
            Some(if is_numeric {
                padding + text
            } else {
                format!("{text}{padding}")
            })
        });
        Vec::from_iter(padded).join("  ").trim_end().to_owned()
    };
    let mut lines = vec![format!("{QUIET}{}{QUIET:#}", line(&header))];
    lines.extend(rows.iter().map(|row| line(row)));
    if table.rows.len() > rows.len() {
        let more = message!("report-more-rows", count = table.rows.len() - rows.len());
        lines.push(format!("{QUIET}{}{QUIET:#}", say(&more, language)));
    }
    lines
}

/// With colours, which the caller takes out if no terminal reads them.
pub(crate) fn terminal(document: &Document, language: Language) -> String {
    let footer = document.footer();
    let styled = |message, style: Style| format!("{style}{}{style:#}", say(message, language));
    let mut lines = vec![styled(&document.title, BOLD)];
    for section in &document.sections {
        if !section.heading.is_empty() {
            lines.push(format!("\n{}", styled(&section.heading, HEADING)));
        }
        let blocks = section.blocks.iter().flat_map(|block| match block {
            ReportBlock::Lead(text) => vec![styled(text, BOLD)],
            ReportBlock::Text(text) => vec![say(text, language)],
            ReportBlock::List(items) => {
                let items = items
                    .iter()
                    .map(|text| format!("· {}", say(text, language)));
                items.collect()
            }
            ReportBlock::Note(text) => vec![styled(text, QUIET)],
            ReportBlock::Table(rows) => table(rows, language),
            ReportBlock::Chart(_) => Vec::new(),
        });
        lines.extend(blocks.map(|line| format!("  {line}")));
    }
    lines.push(format!("\n{}", styled(&footer, QUIET)));
    lines.join("\n")
}
