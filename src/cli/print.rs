//! Verdicts and tables for people: the answer first, then why, then what to do.

use crate::domain::language::Translate;
use anstyle::Style;
use jiff::Timestamp;
use unicode_width::UnicodeWidthStr;

use super::{
    exit::Exit,
    output::{BAD, GOOD, OPEN, Output, QUIET},
};
use crate::config::Config;
use crate::domain::{
    language::Language,
    message::{Message, message},
    verdict::{Condition, Outcome, Status, Verdict},
    words::{self, plain, shortened},
};

pub(super) fn badge(status: &str, language: Language) -> String {
    let (mark, style): (&str, Style) = match status {
        "verified" => ("✅", GOOD),
        "pending" => ("⏳", OPEN),
        "unknown" | "held" => ("❓", OPEN),
        _ => ("❌", BAD),
    };
    let name = language.render(&message!("status-name", name = status));
    format!("{mark} {style}{name}{style:#}")
}

pub(super) fn condition(condition: &Condition, language: Language) -> String {
    let (mark, style) = match condition.outcome {
        Outcome::Pass => ('✓', GOOD),
        Outcome::Fail => ('✗', BAD),
        Outcome::Unknown => ('?', OPEN),
    };
    format!(
        "{style}{mark}{style:#} {}  {}",
        padded(&language.t(condition.name), 10),
        language.t(plain(&condition.evidence))
    )
}

pub(super) fn verdict(verdict: &Verdict, platform: &str, language: Language) -> String {
    let name = verdict
        .title
        .as_deref()
        .map_or_else(|| verdict.url.clone(), |title| shortened(&plain(title), 80));
    let mut lines = vec![format!(
        "{}  {}  {name}",
        badge(&verdict.status.to_string(), language),
        language.t(plain(platform))
    )];
    lines.extend((verdict.status != Status::Verified).then(|| language.t(plain(&verdict.reason))));
    lines.extend(
        verdict
            .conditions
            .iter()
            .map(|one| condition(one, language)),
    );
    lines.extend(verdict.skipped.iter().map(|listing| {
        format!(
            "- {}  {}",
            padded(&language.t(listing), 10),
            language.t("skipped")
        )
    }));
    lines.extend(
        Some(language.t(words::counts(&verdict.counts))).filter(|counts| !counts.is_empty()),
    );
    lines.extend(
        verdict
            .warnings
            .iter()
            .map(|warning| format!("{OPEN}! {}{OPEN:#}", language.t(plain(warning)))),
    );
    match verdict.status {
        Status::Pending | Status::Unknown => lines.push(language.t(format!(
            "To keep checking: pubverify add {}{}",
            shell_word(&verdict.url),
            if verdict.browser { " --browser" } else { "" }
        ))),
        _ => lines.extend(
            verdict
                .title
                .is_some()
                .then(|| format!("{QUIET}{}{QUIET:#}", verdict.url)),
        ),
    }
    lines.join("\n   ")
}

pub(super) fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A URL as one word of a command that the user may paste into a shell.
pub(super) fn shell_word(url: &str) -> String {
    let is_safe = url
        .chars()
        .all(|letter| letter.is_ascii_alphanumeric() || "-_./:%".contains(letter));
    if is_safe {
        url.to_owned()
    } else {
        format!("'{}'", url.replace('\'', "%27"))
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

/// Columns that line up, with wide characters too.
pub(super) fn table(
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    const GAP: usize = 2;
    let mut lines: Vec<Vec<String>> =
        vec![header.iter().map(|name| name.as_ref().into()).collect()];
    lines.extend(
        rows.into_iter()
            .map(|row| row.iter().map(|cell| plain(cell)).collect()),
    );
    let mut widths = vec![0; header.len()];
    for line in &lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.width().max(*width);
        }
    }
    let align = |line: &Vec<String>| {
        let cells = line
            .iter()
            .zip(&widths)
            .map(|(cell, width)| padded(cell, width + GAP));
        cells.collect::<String>().trim_end().to_owned()
    };
    lines.iter().map(align).collect::<Vec<_>>().join("\n")
}
