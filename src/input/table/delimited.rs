//! CSV with any common separator, and plain text with a link a line.

use std::{borrow::Cow, iter};

use super::{
    Cell, Grid, HEAD_ROWS, HEADER_WITHIN, MOST_COLUMNS, Remarks, Row,
    budget::{check_line_lengths, check_row_count, overlong_row},
    find_header,
};
use crate::{
    domain::{
        error::{Error, Result},
        message::message,
    },
    input::link::holds_link,
};

/// How much of a text is searched for its separator.
const HEAD_BYTES: usize = 1 << 20;
/// The likeliest first.
const SEPARATORS: [char; 6] = ['\t', ',', ';', '|', '，', '；'];
/// Stands in for a full-width separator, since the CSV reader takes one byte.
const STAND_IN: char = '\u{1f}';

pub(super) fn read(text: &str, is_named_csv: bool) -> Result<Grid> {
    check_line_lengths(text)?;
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let separator = hinted(head)
        .or_else(|| by_header(head))
        .or_else(|| by_links(head, is_named_csv));
    let Some(separator) = separator else {
        return lines(text);
    };
    let delimited = Delimited::new(text, separator);
    let first_rows = Vec::from_iter(delimited.rows().take(HEAD_ROWS));
    let Some(header) = find_header(&first_rows).map(|at| &first_rows[at]) else {
        return Grid::new(None, delimited.rows());
    };
    let mut width = header.cells.len();
    // With one column, a comma is part of the link.
    if width == 1 && !is_named_csv {
        return lines(text);
    }
    let rows = delimited.rows().map(|mut row| {
        if row.number > header.number {
            flag_if_shifted(&mut row, &mut width, separator);
        }
        row
    });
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
        Delimited::new(text, separator)
            .rows()
            .take(2 * HEADER_WITHIN)
            .map(|row| (row.header_score(), row.filled().count()))
            .filter(|(known, _)| *known > 0)
            .max()
    })
}

/// With no known header, a separator must part a bare link from something else.
fn by_links(text: &str, is_named_csv: bool) -> Option<char> {
    let separators = &SEPARATORS[..if is_named_csv { 4 } else { 1 }];
    best(separators, |separator| {
        let delimited = Delimited::new(text, separator);
        let rows = delimited.rows().take(HEADER_WITHIN);
        let parted = rows.filter(|row| parts_link(row, separator));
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

/// A text as the CSV reader can take it.
struct Delimited<'a> {
    text: Cow<'a, str>,
    /// As the user typed it.
    separator: String,
    /// As it stands in `text`.
    delimiter: char,
}

impl<'a> Delimited<'a> {
    fn new(text: &'a str, separator: char) -> Self {
        let (text, delimiter) = if separator.is_ascii() {
            (Cow::from(text), separator)
        } else {
            let narrowed = text.replace(separator, &STAND_IN.to_string());
            (Cow::from(narrowed), STAND_IN)
        };
        Self {
            text: without_spaces_before_quotes(text, delimiter),
            separator: separator.into(),
            delimiter,
        }
    }

    /// Without the empty ones: Excel saves a million of those below a sheet that was formatted to its end.
    fn rows(&self) -> impl Iterator<Item = Row> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.delimiter as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        let mut record = csv::StringRecord::new();
        let mut number = 0;
        let rows = iter::from_fn(move || {
            loop {
                let start = reader.position().byte() as usize;
                if !reader.read_record(&mut record).ok()? {
                    return None;
                }
                let raw = self.text.get(start..reader.position().byte() as usize);
                let raw = raw.unwrap_or("");
                // The reader skips empty lines, and a spreadsheet counts them.
                number += 1 + raw.len() - raw.trim_start_matches('\n').len();
                if !record.as_slice().is_empty() {
                    return Some(self.row(number, &record, raw));
                }
            }
        });
        rows.filter(|row| !row.is_empty())
    }

    fn row(&self, number: usize, record: &csv::StringRecord, raw: &str) -> Row {
        let cell = |value: &str| Cell::text(&value.replace(STAND_IN, &self.separator));
        let cells = || record.iter().take(MOST_COLUMNS).map(cell).collect();
        let mut row = overlong_row(number, raw).unwrap_or_else(|| Row::new(number, cells()));
        if raw.trim_matches('\n').contains('\n') && has_stray_quote(raw, self.delimiter) {
            row.fault = Some(message!("table-open-quote"));
        } else if record
            .iter()
            .skip(MOST_COLUMNS)
            .any(|value| !value.is_empty())
        {
            row.fault = Some(message!("table-row-too-many-cells", most = MOST_COLUMNS));
        }
        row
    }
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
    let mut after_quotes = raw.split('"').skip(2).step_by(2);
    !raw.matches('"').count().is_multiple_of(2)
        || after_quotes.any(|after| !after.is_empty() && !after.starts_with([separator, '\n', ' ']))
}

/// A separator inside an unquoted value moves every later cell, so such a row is not guessed at.
/// `width` is that of the header above it, and a later header may start another table.
fn flag_if_shifted(row: &mut Row, width: &mut usize, separator: char) {
    if row.width() <= *width || row.is_layout() || (row.starts_like_comment() && !row.has_link()) {
        return;
    }
    if row.header_score() > 1 {
        *width = row.cells.len();
    } else {
        row.fault
            .get_or_insert_with(|| message!("table-row-too-wide", width = *width, separator));
    }
}

fn lines(text: &str) -> Result<Grid> {
    let filled = || {
        (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty())
    };
    let count = filled().count();
    check_row_count(count)?;
    let has_links = text.lines().any(holds_link);
    // A few lines with no link are mistyped ones, and each is told so. Thousands are some other file.
    if !has_links && count > HEAD_ROWS {
        return Err(Error::new(message!("list-no-links")));
    }

    let mut grid = Grid::with_header(&["url"], [])?;
    let mut headings = Remarks::default();
    let mut has_begun = false;
    for (number, line) in filled() {
        let row = Row::new(number, vec![Cell::text(line)]);
        if row.is_layout() || row.header_score() > 0 {
            continue;
        }
        has_begun |= row.has_link() || !has_links;
        // Headings go, but not a line that was meant as a link.
        let is_meant_as_link = row.has_link() || line.contains("http") || line.contains("//");
        if !is_meant_as_link && (!has_begun || line.trim_end().ends_with([':', '：'])) {
            headings.push(message!("table-heading", row = number));
        } else {
            grid.rows.push(&row)?;
        }
    }
    grid.remarks = headings.into_messages();
    Ok(grid)
}
