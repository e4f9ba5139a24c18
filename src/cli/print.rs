//! Verdicts and tables for people: the answer first, then why, then what to do.

use crate::domain::language::Translate;
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{
    exit::Exit,
    output::{BAD, GOOD, OPEN, Output, QUIET},
};
use crate::domain::{
    language::Language,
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
    format!("{mark} {style}{}{style:#}", language.t(status))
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

/// One JSON object a line, or a table.
pub(super) fn list<T: serde::Serialize>(
    items: &[T],
    header: &[&str],
    row: impl Fn(&T) -> Vec<String>,
    output: Output,
) -> Exit {
    match output.json {
        true => items.iter().for_each(|item| output.json_line(item)),
        false if items.is_empty() => output.text("There are none."),
        false => output.text(&table(header, items.iter().map(row))),
    }
    Exit::Success
}

/// Columns that line up, with wide characters too.
pub(super) fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let header = header.iter().map(|name| (*name).to_owned()).collect();
    let rows: Vec<Vec<String>> = std::iter::once(header)
        .chain(
            rows.into_iter()
                .map(|row| row.iter().map(|cell| plain(cell)).collect()),
        )
        .collect();
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| padded(cell, width + 2))
            .collect::<String>()
    };
    rows.iter()
        .map(|row| line(row).trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}
