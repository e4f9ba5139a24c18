//! Reads earned, against the window before.

use indexmap::IndexSet;

use super::{Bar, Block, Cell, Chart, Report, Section, Style, columns};
use crate::domain::{
    kpi::{
        decimal,
        team::{
            Comparison, Period,
            input::{Account, Stretch},
        },
    },
    message::{Message, message},
};

const FIGURES: [&str; 3] = ["reads", "previous_reads", "reads_change_pct"];

/// "750, against 1000 before: down 25%", or as much of that as is known. `section` is the comparison's path.
fn compared(report: &Report<'_>, section: &str, comparison: &Comparison) -> Message {
    let Some(reads) = comparison.reads.as_ref().map(ToString::to_string) else {
        let reason = report.notes.on(&format!("{section}.reads"));
        return message!("report-reads-unknown", reason);
    };
    let change = comparison
        .reads_change_pct
        .as_ref()
        .and_then(decimal)
        .map(|change| {
            let direction = match change.is_sign_negative() {
                _ if change.is_zero() => "level",
                true => "down",
                false => "up",
            };
            message!(
                "report-change",
                direction,
                percent = change.abs().to_string()
            )
        });
    let previous = comparison
        .previous_reads
        .as_ref()
        .filter(|_| comparison.compares_all);
    match (previous.map(ToString::to_string), change) {
        (Some(previous), Some(change)) => message!("report-reads-changed", reads, previous, change),
        (None, Some(change)) => message!("report-reads-some-changed", reads, change),
        (Some(previous), None) => {
            let reason = report.notes.on(&format!("{section}.reads_change_pct"));
            message!("report-reads-and-previous", reads, previous, reason)
        }
        (None, None) => message!("report-reads-alone", reads),
    }
}

/// The answer, then a marked line for each kind of reads that only an import vouches for.
pub(super) fn lines(report: &Report<'_>) -> Vec<Message> {
    let period = &report.snapshot.totals.period;
    let reads = compared(report, "period", &period.verified);
    let mut lines = vec![message!("report-reads-line", reads)];
    if let Some(Some(reads)) = &period.imported_reads {
        lines.push(message!("report-imported-line", reads = reads.to_string()));
    }
    if let Some(comparison) = &period.unconfirmed {
        let reads = compared(report, "period.unconfirmed", comparison);
        lines.push(message!("report-unconfirmed-line", reads));
    }
    if let Some(comparison) = &period.account_wide {
        let reads = compared(report, "period.account_wide", comparison);
        lines.push(message!("report-account-wide-line", reads));
    }
    lines
}

/// One row of an account's.
struct Line<'a> {
    comparison: &'a Comparison,
    /// What vouches for it.
    basis: &'static str,
}

fn lines_of_account(period: &Period) -> Vec<Line<'_>> {
    let verified = &period.verified;
    let basis = match &period.imported_reads {
        Some(imported) if *imported == verified.reads => "imports",
        Some(_) => "both",
        None if verified.reads.is_some() => "pages",
        None => "nothing",
    };
    let apart = [
        (&period.unconfirmed, "unconfirmed"),
        (&period.account_wide, "account_wide"),
    ];
    let mut lines: Vec<Line<'_>> = apart
        .into_iter()
        .filter_map(|(comparison, basis)| {
            Some(Line {
                comparison: comparison.as_ref()?,
                basis,
            })
        })
        .collect();
    if lines.is_empty() || verified.reads.is_some() || verified.previous_reads.is_some() {
        lines.insert(
            0,
            Line {
                comparison: verified,
                basis,
            },
        );
    }
    lines
}

/// Where the reads of an account's line were earned. Its posts need not all be on its own platform.
fn platforms(report: &Report<'_>, account: &Account, basis: &str) -> Message {
    let is_counted = |stretch: &Stretch| match basis {
        "account_wide" => false,
        "unconfirmed" => !stretch.verified,
        _ => stretch.verified,
    };
    let posts = account.posts.iter();
    let counted = posts.filter(|post| post.within.iter().chain(&post.before).any(is_counted));
    let mut names: IndexSet<&str> = counted.map(|post| account.platform_of(post)).collect();
    if names.is_empty() {
        names.insert(&account.counts.platform);
    }
    Message::list(names.into_iter().map(report.platform))
}

/// The comparisons of the team's totals, each with its path.
fn comparisons<'a>(
    report: &Report<'a>,
) -> impl Iterator<Item = (&'static str, &'a Comparison)> + use<'a> {
    let period = &report.snapshot.totals.period;
    let sections = [
        ("period", Some(&period.verified)),
        ("period.unconfirmed", period.unconfirmed.as_ref()),
        ("period.account_wide", period.account_wide.as_ref()),
    ];
    sections
        .into_iter()
        .filter_map(|(section, comparison)| Some((section, comparison?)))
}

/// For each line, the caveats of the figure that will get quoted: its change, else its reads.
pub(super) fn main_caveats(report: &Report<'_>) -> Vec<Message> {
    let notes = comparisons(report).filter_map(|(section, comparison)| {
        let figure = match (&comparison.reads_change_pct, &comparison.reads) {
            (Some(_), _) => "reads_change_pct",
            (None, Some(_)) => "reads",
            (None, None) => return None,
        };
        report.notes.named(&format!("{section}.{figure}"))
    });
    notes.collect()
}

/// The caveats of the figures that are known. The lines above and the last section explain the others.
fn caveats(report: &Report<'_>) -> Vec<Message> {
    let mut caveats = Vec::new();
    for (section, of) in comparisons(report) {
        let figures = [&of.reads, &of.previous_reads, &of.reads_change_pct];
        let known = FIGURES
            .iter()
            .zip(figures)
            .filter(|(_, figure)| figure.is_some());
        caveats
            .extend(known.filter_map(|(name, _)| report.notes.named(&format!("{section}.{name}"))));
    }
    caveats
}

pub(super) fn section(report: &Report<'_>) -> Section {
    let mut section = Section::new(message!("report-reads"));
    let mut lines = lines(report).into_iter();
    section.blocks.extend(lines.next().map(Block::Lead));
    section.blocks.extend(lines.map(Block::Text));

    let mut rows = Vec::new();
    let mut bars = Vec::new();
    for (name, account, figures) in report.accounts() {
        for Line { comparison, basis } in lines_of_account(&figures.period) {
            let basis_name = message!("report-basis", basis);
            let unconfirmed = matches!(basis, "unconfirmed" | "account_wide");
            let label = if unconfirmed {
                message!("report-with-aside", what = name, aside = basis_name)
            } else {
                name.into()
            };
            bars.push(Bar {
                label,
                value: comparison.reads.clone(),
                previous: comparison.previous_reads.clone(),
                unconfirmed,
            });
            rows.push(vec![
                Cell::text(name),
                Cell::Text(platforms(report, account, basis)),
                Cell::figure(&comparison.reads, Style::Plain),
                Cell::figure(&comparison.previous_reads, Style::Plain),
                Cell::figure(&comparison.reads_change_pct, Style::Change),
                Cell::Text(basis_name),
            ]);
        }
    }
    if bars.iter().any(|bar| bar.value.is_some()) {
        let title = message!("report-reads-chart");
        section.push(Block::Chart(Chart::Bars {
            title,
            compares: true,
            bars,
        }));
    }
    let header = columns(&[
        "account",
        "platform",
        "this_window",
        "window_before",
        "change",
        "basis",
    ]);
    section.table(message!("report-reads"), header, rows);
    section.notes(caveats(report));
    section
}
