//! CSV with any common separator, and plain text with a link a line.

use super::{Cell, HEADER_WITHIN, Row, Table};

const SEPARATORS: [char; 6] = ['\t', ',', ';', '|', '，', '；'];

pub(super) fn read(text: &str, is_named_csv: bool) -> Table {
    // Excel's own hint.
    let hinted = text
        .trim_start_matches('"')
        .strip_prefix("sep=")
        .and_then(|rest| rest.chars().next());
    let header_score = |separator: &char| {
        let rows = split(text, *separator, 2 * HEADER_WITHIN);
        let best = rows
            .iter()
            .map(|row| (row.header_score(), row.filled().count()))
            .filter(|(known, _)| *known > 0)
            .max();
        best.unwrap_or_default()
    };
    // With no known header, a separator must part a bare link from something else.
    let parts_links = |separator: &char| {
        let is_bare_link = |cell: &Cell| {
            cell.address().is_some() && cell.text.starts_with("http") && !cell.text.contains(' ')
        };
        split(text, *separator, HEADER_WITHIN)
            .iter()
            .filter(|row| row.cells.len() > 1 && row.cells.iter().any(is_bare_link))
            .count()
    };
    let by_header = SEPARATORS
        .into_iter()
        .rev()
        .max_by_key(header_score)
        .filter(|separator| header_score(separator).0 > 0);
    let candidates = if is_named_csv {
        &SEPARATORS[..4]
    } else {
        &SEPARATORS[..1]
    };
    let by_links = || {
        candidates
            .iter()
            .copied()
            .rev()
            .max_by_key(parts_links)
            .filter(|separator| parts_links(separator) > 0)
    };
    match hinted.or(by_header).or_else(by_links) {
        Some(separator) => {
            let mut rows = split(text, separator, usize::MAX);
            // With one column, a comma is part of the link.
            if Table::find_header(&rows).is_some_and(|at| rows[at].cells.len() == 1)
                && !is_named_csv
            {
                return lines(text);
            }
            flag_shifted_rows(&mut rows, separator);
            Table::from_grid(None, rows)
        }
        None => lines(text),
    }
}

fn split(text: &str, separator: char, most: usize) -> Vec<Row> {
    const STAND_IN: char = '\u{1f}';
    let is_wide = !separator.is_ascii();
    let narrowed: std::borrow::Cow<'_, str> = if is_wide {
        text.replace(separator, "\u{1f}").into()
    } else {
        text.into()
    };
    let byte = if is_wide { STAND_IN } else { separator } as u8;
    // People type a space before a quoted value; CSV itself would take the quote literally then.
    let spaced = format!("{} \"", byte as char);
    let is_spaced = narrowed.lines().take(HEADER_WITHIN).any(|line| {
        !line.contains('"')
            && line.contains(&spaced[..2])
            && line.matches(byte as char).count() == line.matches(&spaced[..2]).count()
    }) || narrowed.contains(&format!("\"{spaced}"));
    let narrowed = if is_spaced {
        narrowed.replace(&spaced, &spaced.replace(' ', "")).into()
    } else {
        narrowed
    };

    let mut reader = csv::ReaderBuilder::new()
        .delimiter(byte)
        .has_headers(false)
        .flexible(true)
        .from_reader(narrowed.as_bytes());
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let (mut start, mut number) = (0, 0);
    while rows.len() < most && reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let raw = narrowed.get(start..end).unwrap_or("");
        // The reader skips empty lines, and a spreadsheet counts them.
        number += 1 + raw.len() - raw.trim_start_matches('\n').len();
        let cells = record
            .iter()
            .map(|text| Cell::text(&text.replace(STAND_IN, separator.encode_utf8(&mut [0; 4]))))
            .collect();
        let mut row = Row::new(number, cells);
        if raw.trim_matches('\n').contains('\n') && has_stray_quote(raw, byte as char) {
            row.fault = Some(
                "a quote opens here and is not closed, so the rows after it were swallowed; close or remove it".into(),
            );
        }
        rows.push(row);
        start = end;
    }
    rows
}

/// Whether a quoted value runs to the end, or is closed by a quote that no separator follows.
fn has_stray_quote(raw: &str, separator: char) -> bool {
    let pieces: Vec<&str> = raw.split('"').collect();
    pieces.len().is_multiple_of(2)
        || pieces
            .iter()
            .skip(2)
            .step_by(2)
            .any(|after| !after.is_empty() && !after.starts_with([separator, '\n', ' ']))
}

/// A separator inside an unquoted value moves every later cell, so such a row is not guessed at.
fn flag_shifted_rows(rows: &mut [Row], separator: char) {
    let Some(header) = Table::find_header(rows) else {
        return;
    };
    let width = rows[header].cells.len();
    for row in rows[header + 1..].iter_mut().filter(|row| {
        !row.is_furniture() && row.cells.iter().skip(width).any(|cell| !cell.is_empty())
    }) {
        row.fault.get_or_insert_with(|| {
            format!("it has more cells than the header's {width}; put quotes around a value that holds `{separator}`")
        });
    }
}

fn lines(text: &str) -> Table {
    let numbered = text
        .lines()
        .enumerate()
        .map(|(index, line)| Row::new(index + 1, vec![Cell::text(line)]));
    let mut rows: Vec<Row> = numbered
        .filter(|row| !row.is_furniture() && row.header_score() == 0)
        .collect();
    let first_link = rows.iter().position(Row::has_link).unwrap_or(0);
    // Headings go, but not a line that was meant as a link.
    let is_heading = |at: usize, text: &str| {
        !text.contains("http")
            && !text.contains("//")
            && (at < first_link || text.ends_with([':', '：']))
    };
    let mut remarks = Vec::new();
    let mut at = 0;
    rows.retain(|row| {
        let is_left_out = !row.has_link() && is_heading(at, &row.cell(0).text);
        remarks.extend(is_left_out.then(|| {
            format!(
                "row {} holds no link and was taken as a heading",
                row.number
            )
        }));
        at += 1;
        !is_left_out
    });
    Table {
        remarks,
        ..Table::with_header(&["url"], rows)
    }
}
