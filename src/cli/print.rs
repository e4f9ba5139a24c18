//! The pieces that the commands' output for people is made of: badges, conditions, times and tables.

use jiff::Timestamp;
use unicode_width::UnicodeWidthStr;

use super::{
    exit::Exit,
    output::{BAD, GOOD, OPEN, Output},
};
use crate::{
    config::Config,
    domain::{
        message::{Message, message},
        verdict::{Condition, ConditionName, Outcome},
        words::plain,
    },
};

/// A status, with the mark and colour of the exit code that it gives.
pub(super) fn badge(exit: Exit, status: &Message, output: Output) -> String {
    let (mark, style) = match exit {
        Exit::Success => ('✅', GOOD),
        Exit::Pending => ('⏳', OPEN),
        Exit::CannotTell => ('❓', OPEN),
        Exit::Failed | Exit::BadInput => ('❌', BAD),
    };
    format!("{mark} {style}{}{style:#}", output.say(status))
}

pub(super) fn condition(condition: &Condition, output: Output) -> String {
    let (mark, style) = match condition.outcome {
        Outcome::Pass => ('✓', GOOD),
        Outcome::Fail => ('✗', BAD),
        Outcome::Unknown => ('?', OPEN),
    };
    let name = condition_name(condition.name, output);
    let evidence = output.say(&condition.evidence_message());
    format!("{style}{mark}{style:#} {name}  {evidence}")
}

/// Padded, so that the evidence of all conditions lines up.
pub(super) fn condition_name(name: ConditionName, output: Output) -> String {
    padded(&output.say(&name.label()), 10)
}

pub(super) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A URL or a path as one word of a command that the user may paste into a shell.
pub(super) fn shell_word(text: &str) -> String {
    let is_safe = text
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || "-_./:%".contains(letter));
    if is_safe {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// In RFC 3339, with the configured zone's offset.
pub(super) fn time(time: Timestamp, config: &Config) -> String {
    time.display_with_offset(config.zone().to_offset(time))
        .to_string()
}

/// One JSON object a line, or a table.
pub(super) fn list<T: serde::Serialize>(
    items: &[T],
    header: &[impl Into<Message> + Clone],
    row: impl Fn(&T) -> Vec<String>,
    output: Output,
) -> Exit {
    if output.json {
        items.iter().for_each(|item| output.json_line(item));
    } else if items.is_empty() {
        output.tell(&message!("tasks-empty-list"));
    } else {
        let header: Vec<String> = header
            .iter()
            .map(|name| output.say(&name.clone().into()))
            .collect();
        output.text(&table(&header, items.iter().map(row)));
    }
    Exit::Success
}

pub(super) fn table(
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    TextTable::new(header).lines(rows)
}

/// Columns that line up, with wide characters too. A later part of a long table can only widen them.
pub(super) struct TextTable {
    /// Until it has been given.
    header: Option<Vec<String>>,
    widths: Vec<usize>,
}

impl TextTable {
    pub fn new(header: &[impl AsRef<str>]) -> Self {
        Self {
            header: Some(header.iter().map(|name| name.as_ref().into()).collect()),
            widths: vec![0; header.len()],
        }
    }

    /// The next rows, after the header if they are the first.
    pub fn lines(&mut self, rows: impl IntoIterator<Item = Vec<String>>) -> String {
        const GAP: usize = 2;
        let mut lines = Vec::from_iter(self.header.take());
        lines.extend(
            rows.into_iter()
                .map(|row| row.iter().map(|cell| plain(cell)).collect()),
        );
        for line in &lines {
            for (width, cell) in self.widths.iter_mut().zip(line) {
                *width = cell.width().max(*width);
            }
        }
        let align = |line: &Vec<String>| {
            let cells = line
                .iter()
                .zip(&self.widths)
                .map(|(cell, width)| padded(cell, width + GAP));
            cells.collect::<String>().trim_end().to_owned()
        };
        lines.iter().map(align).collect::<Vec<_>>().join("\n")
    }
}
