//! A report's lines and table cells, each with the heading that it stands under.

use unicode_normalization::UnicodeNormalization;

/// One line, or one cell of a table with the labels of its row and column.
pub(super) struct TextBlock {
    /// From 1.
    pub line: usize,
    pub text: String,
    pub role: LineRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineRole {
    /// `# Title`, which holds until the next heading.
    Heading,
    /// `Label:`, `**Label**` or `三、Label`, which holds for the list below it.
    Label,
    Item,
    Prose,
}

/// Folds widths, but keeps a Chinese comma apart from a thousands separator.
pub(super) fn fold(line: &str) -> String {
    let is_unseen =
        |letter: &char| matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let letters: Vec<char> = line.chars().filter(|letter| !is_unseen(letter)).collect();
    let is_wide_digit = |at: usize| matches!(letters.get(at), Some('０'..='９'));
    let parts_thousands = |at: usize| {
        at > 0
            && [at - 1, at + 1, at + 2, at + 3]
                .into_iter()
                .all(is_wide_digit)
    };
    let mut folded = String::with_capacity(line.len());
    for (at, &letter) in letters.iter().enumerate() {
        match letter {
            '，' if !parts_thousands(at) => folded.push(letter),
            '\'' => folded.push('’'),
            '①'..='⑳' => folded.push(' '),
            _ => folded.extend(letter.nfkc()),
        }
    }
    folded
}

/// The lines of a report, whichever way they end.
pub(super) fn lines(report: &str) -> impl Iterator<Item = &str> {
    report.lines().flat_map(|line| line.split('\r'))
}

pub(super) fn blocks(report: &str) -> Vec<TextBlock> {
    let lines: Vec<String> = lines(report).map(fold).collect();
    let mut blocks = Vec::new();
    let mut header = Vec::new();
    for (index, text) in lines.iter().enumerate() {
        let line = index + 1;
        let Some(row) = cells(text) else {
            header.clear();
            if !text.trim().is_empty() {
                blocks.push(TextBlock {
                    line,
                    text: text.clone(),
                    role: role(text),
                });
            }
            continue;
        };
        let is_header = lines.get(line).is_some_and(|next| is_rule(next));
        let texts = if is_header {
            header.clone_from(&row);
            row.into_iter().map(String::from).collect()
        } else {
            labelled(&row, &header)
        };
        blocks.extend(texts.into_iter().map(|text| TextBlock {
            line,
            text,
            role: LineRole::Item,
        }));
    }
    blocks
}

fn role(line: &str) -> LineRole {
    let bare = line.trim().trim_matches('*');
    let is_bullet = bare.starts_with(['-', '•']) || line.trim_start().starts_with("* ");
    let is_bold = line.trim().starts_with("**") && line.trim().ends_with("**");
    let is_numbered = bare
        .trim_start_matches(|letter| "一二三四五六七八九十".contains(letter))
        .starts_with('、');
    let is_title = is_bold || is_numbered;
    if bare.starts_with('#') || (bare.starts_with('【') && bare.ends_with('】')) {
        LineRole::Heading
    } else if bare.ends_with(':') || is_title {
        LineRole::Label
    } else if is_bullet || bare.starts_with(|first: char| first.is_ascii_digit()) {
        LineRole::Item
    } else {
        LineRole::Prose
    }
}

fn cells(line: &str) -> Option<Vec<&str>> {
    let inner = line.trim().strip_prefix('|')?.trim_end_matches('|');
    Some(inner.split('|').map(str::trim).collect())
}

fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|letter| "|-: ".contains(letter))
}

/// A label is cut short, so that a table takes time in proportion to its size.
const LONGEST_LABEL: usize = 400;

fn labelled(row: &[&str], header: &[&str]) -> Vec<String> {
    // A number is checked in its own cell, and names no other.
    fn label<'a>(cells: &[&'a str], column: usize) -> &'a str {
        let cell = cells
            .get(column)
            .filter(|cell| cell.parse::<f64>().is_err());
        cell.map_or("", |cell| &cell[..cell.floor_char_boundary(LONGEST_LABEL)])
    }
    let text = |(column, cell): (usize, &&str)| match column {
        0 => format!("{} {cell}", label(header, 0)),
        _ => format!(
            "{} {} {} {cell}",
            label(header, 0),
            label(row, 0),
            label(header, column)
        ),
    };
    row.iter().enumerate().map(text).collect()
}
