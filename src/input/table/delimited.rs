//! CSV with any common separator, and plain text with a link a line.

use std::borrow::Cow;

use super::{Cell, Grid, HEADER_WITHIN, Row, find_header};
use crate::{domain::message::message, input::link::holds_link};

/// The likeliest first.
const SEPARATORS: [char; 6] = ['\t', ',', ';', '|', '，', '；'];
/// Stands in for a full-width separator, since the CSV reader takes one byte.
const STAND_IN: char = '\u{1f}';

pub(super) fn read(text: &str, is_named_csv: bool) -> Grid {
    let separator = hinted(text)
        .or_else(|| by_header(text))
        .or_else(|| by_links(text, is_named_csv));
    let Some(separator) = separator else {
        return lines(text);
    };
    let mut rows = split(text, separator, usize::MAX);
    if let Some(header) = find_header(&rows) {
        let width = rows[header].cells.len();
        // With one column, a comma is part of the link.
        if width == 1 && !is_named_csv {
            return lines(text);
        }
        flag_shifted_rows(&mut rows[header..], separator);
    }
    Grid::new(None, rows)
}

/// Excel's own hint.
fn hinted(text: &str) -> Option<char> {
    let rest = text.trim_start_matches('"').strip_prefix("sep=")?;
    rest.chars().next()
}

/// The first of the separators with the best score, if any scores.
fn best<T: Ord>(separators: &[char], score: impl Fn(char) -> Option<T>) -> Option<char> {
    let scored = separators
        .iter()
        .rev()
        .filter_map(|&separator| Some((separator, score(separator)?)));
    scored
        .max_by(|(_, one), (_, other)| one.cmp(other))
        .map(|(separator, _)| separator)
}

fn by_header(text: &str) -> Option<char> {
    best(&SEPARATORS, |separator| {
        split(text, separator, 2 * HEADER_WITHIN)
            .iter()
            .map(|row| (row.header_score(), row.filled().count()))
            .filter(|(known, _)| *known > 0)
            .max()
    })
}

/// With no known header, a separator must part a bare link from something else.
fn by_links(text: &str, is_named_csv: bool) -> Option<char> {
    let separators = &SEPARATORS[..if is_named_csv { 4 } else { 1 }];
    best(separators, |separator| {
        let rows = split(text, separator, HEADER_WITHIN);
        let parted = rows.iter().filter(|row| parts_link(row, separator));
        Some(parted.count()).filter(|&count| count > 0)
    })
}

fn parts_link(row: &Row, separator: char) -> bool {
    let is_bare_link =
        |cell: &Cell| cell.text.starts_with("http") && cell.has_link() && !cell.text.contains(' ');
    // As in `?id=12|34`.
    let is_cut_query = matches!(&row.cells[..], [link, rest]
        if matches!(separator, '|' | ';')
            && link.text.contains('?')
            && rest.text.bytes().all(|byte| byte.is_ascii_graphic()));
    row.cells.len() > 1 && row.cells.iter().any(is_bare_link) && !is_cut_query
}

fn split(text: &str, separator: char, most: usize) -> Vec<Row> {
    let (text, delimiter) = if separator.is_ascii() {
        (Cow::from(text), separator)
    } else {
        let narrowed = text.replace(separator, &STAND_IN.to_string());
        (Cow::from(narrowed), STAND_IN)
    };
    let text = without_spaces_before_quotes(text, delimiter);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let separator = separator.to_string();
    let cell = |value: &str| Cell::text(&value.replace(STAND_IN, &separator));

    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let mut start = 0;
    let mut number = 0;
    while rows.len() < most && reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let raw = text.get(start..end).unwrap_or("");
        // The reader skips empty lines, and a spreadsheet counts them.
        number += 1 + raw.len() - raw.trim_start_matches('\n').len();
        let mut row = Row::new(number, record.iter().map(cell).collect());
        if raw.trim_matches('\n').contains('\n') && has_stray_quote(raw, delimiter) {
            row.fault = Some(message!("table-open-quote"));
        }
        // Excel saves a million of these below a sheet that was formatted to its end.
        if !row.is_empty() {
            rows.push(row);
        }
        start = end;
    }
    rows
}

/// People type a space before a quoted value; CSV itself would take the quote literally then.
fn without_spaces_before_quotes(text: Cow<'_, str>, delimiter: char) -> Cow<'_, str> {
    let spaced = format!("{delimiter} ");
    let is_spaced_throughout = |line: &str| {
        !line.contains('"')
            && line.contains(&spaced)
            && line.matches(delimiter).count() == line.matches(&spaced).count()
    };
    let is_spaced = text.lines().take(HEADER_WITHIN).any(is_spaced_throughout)
        || text.contains(&format!("\"{spaced}\""));
    if !is_spaced {
        return text;
    }
    text.replace(&format!("{spaced}\""), &format!("{delimiter}\""))
        .into()
}

/// Whether a quoted value runs to the end, or is closed by a quote that no separator follows.
fn has_stray_quote(raw: &str, separator: char) -> bool {
    let pieces: Vec<&str> = raw.split('"').collect();
    let mut after_quotes = pieces.iter().skip(2).step_by(2);
    pieces.len().is_multiple_of(2)
        || after_quotes.any(|after| !after.is_empty() && !after.starts_with([separator, '\n', ' ']))
}

/// A separator inside an unquoted value moves every later cell, so such a row is not guessed at.
/// The first of `rows` is their header, and a later one may start another table.
fn flag_shifted_rows(rows: &mut [Row], separator: char) {
    let mut width = rows.first().map_or(0, |header| header.cells.len());
    for row in rows {
        let is_wider = row.cells.iter().skip(width).any(|cell| !cell.is_empty());
        if !is_wider || row.is_layout() || (row.starts_like_comment() && !row.has_link()) {
            continue;
        }
        if row.header_score() > 1 {
            width = row.cells.len();
        } else {
            row.fault
                .get_or_insert_with(|| message!("table-row-too-wide", width, separator));
        }
    }
}

fn lines(text: &str) -> Grid {
    let mut grid = Grid::with_header(&["url"], Vec::new());
    let mut has_begun = false;
    let has_links = holds_link(text);
    for (number, line) in (1..).zip(text.lines()) {
        let row = Row::new(number, vec![Cell::text(line)]);
        if row.is_layout() || row.header_score() > 0 {
            continue;
        }
        has_begun |= row.has_link() || !has_links;
        // Headings go, but not a line that was meant as a link.
        let is_meant_as_link = row.has_link() || line.contains("http") || line.contains("//");
        if !is_meant_as_link && (!has_begun || line.trim_end().ends_with([':', '：'])) {
            grid.remarks.push(message!("table-heading", row = number));
        } else {
            grid.rows.push(row);
        }
    }
    grid
}
