//! Reads earned, against the window before.

use pubverify_figures::{Basis, Direction, Period, Reason};

use super::{
    Bar, Chart, ReportBlock, ReportCell, ReportSection, Style,
    context::{Report, ReportAccount, columns, with_aside},
};
use crate::domain::{
    kpi::wording::{self, code},
    message::{Message, message},
};

/// The estimate, with how sure it is.
pub(super) fn figure(period: &Period) -> Option<ReportCell> {
    let style = match (period.basis?, &period.reads_high) {
        (Basis::Measured, _) => Style::Plain,
        (Basis::Estimated, Some(_)) => Style::About,
        (Basis::Estimated, None) if period.reads_low == period.reads => Style::AtLeast,
        (Basis::Estimated, None) => Style::AboutOrMore,
    };
    Some(ReportCell::Number(period.reads.clone()?, style))
}

fn is_level(period: &Period) -> bool {
    period.basis == Some(Basis::Measured) && period.compared_reads == period.compared_previous_reads
}

/// In words, which speak of growth or a fall only where the bounds allow it.
pub(super) fn change(period: &Period, days: i64) -> Option<Message> {
    let change = period.reads_change_pct.as_ref()?;
    let signed = Style::Change.write(change);
    let direction = if is_level(period) {
        "level".into()
    } else {
        code(period.direction)
    };
    let value = signed.trim_start_matches(['+', '-']);
    let percent = match period.basis {
        Some(Basis::Estimated) => message!("report-about", value),
        _ => value.into(),
    };
    let before = message!("report-before", days);
    let words = message!("report-change", direction, percent, before);
    // A single day's bounds are so wide that its estimate would say nothing.
    if direction == code(Direction::Unclear) && days > 1 {
        return Some(with_aside(words, message!("report-rough-change", signed)));
    }
    Some(words)
}

pub(super) fn change_cell(period: &Period) -> ReportCell {
    match period.reads_change_pct.clone() {
        None => ReportCell::Empty,
        Some(change) if period.direction == Direction::Unclear && !is_level(period) => {
            ReportCell::Number(change, Style::UnclearChange)
        }
        Some(change) => ReportCell::Number(change, Style::Change),
    }
}

/// Where the figure comes from, and until when if it stops short.
pub(super) fn source(report: &Report<'_>, period: &Period) -> Message {
    let Some(source) = period.source else {
        return Message::default();
    };
    let source = message!("report-source", source = code(source));
    match period.read_until {
        Some(until) => message!("report-source-until", source, day = report.day_until(until)),
        None => source,
    }
}

/// The first reason for which an account's figure is only an estimate, in a few words.
pub(super) fn main_doubt(report: &Report<'_>, account: ReportAccount<'_>) -> Option<Message> {
    let period = &account.figures.period;
    // Its source says already that it stops short.
    if period.basis != Some(Basis::Estimated) || period.read_until.is_some() {
        return None;
    }
    let note = report.notes(account, "period.reads").next()?;
    Some(match note.reason {
        Reason::Interpolated => message!("report-interpolated"),
        _ => wording::reason(note),
    })
}

/// Whether the figure for the window before is only an estimate, or leaves something out.
fn is_previous_rough(report: &Report<'_>, account: ReportAccount<'_>) -> bool {
    let has_figure = account.figures.period.previous_reads.is_some();
    has_figure
        && report
            .notes(account, "period.previous_reads")
            .next()
            .is_some()
}

fn row(
    name: Message,
    period: &Period,
    is_previous_rough: bool,
    source: Message,
) -> Vec<ReportCell> {
    let bound = |bound: &Option<_>| match (period.basis, bound.clone()) {
        (Some(Basis::Estimated), Some(bound)) => ReportCell::Number(bound, Style::Plain),
        _ => ReportCell::Empty,
    };
    // Otherwise the change would not follow from the numbers beside it.
    let compared = period
        .compared_reads
        .as_ref()
        .zip(period.compared_previous_reads.as_ref());
    let compared = compared.filter(|&(current, previous)| {
        (Some(current), Some(previous)) != (period.reads.as_ref(), period.previous_reads.as_ref())
    });
    let compared = compared.map(|(current, previous)| {
        message!(
            "report-compared",
            current = current.to_string(),
            previous = previous.to_string()
        )
    });
    let previous = if is_previous_rough {
        Style::About
    } else {
        Style::Plain
    };
    vec![
        ReportCell::Text(name),
        figure(period).unwrap_or(ReportCell::Unknown),
        bound(&period.reads_low),
        bound(&period.reads_high),
        ReportCell::figure(&period.previous_reads, previous),
        change_cell(period),
        ReportCell::Text(Message::clauses([source, compared.unwrap_or_default()])),
    ]
}

pub(super) fn section(report: &Report<'_>) -> ReportSection {
    let mut section = ReportSection::new(message!("report-reads"));
    let known = Vec::from_iter(report.accounts().filter(|account| {
        let period = &account.figures.period;
        period.reads.is_some() || period.previous_reads.is_some()
    }));
    let of_account = |&account: &ReportAccount<'_>| {
        let (period, is_rough) = (&account.figures.period, is_previous_rough(report, account));
        row(
            report.name(account),
            period,
            is_rough,
            source(report, period),
        )
    };
    let mut rows = Vec::from_iter(known.iter().map(of_account));
    if known.len() > 1 {
        let is_rough = known
            .iter()
            .any(|&account| is_previous_rough(report, account));
        let total = &report.snapshot.totals.period;
        rows.push(row(
            message!("report-total"),
            total,
            is_rough,
            Message::default(),
        ));
        let bars = known.iter().map(|&account| Bar {
            label: report.name(account),
            value: account.figures.period.reads.clone(),
            previous: account.figures.period.previous_reads.clone(),
        });
        section.push(ReportBlock::Chart(Chart::Bars {
            title: message!("report-reads-chart"),
            compares: true,
            bars: bars.collect(),
        }));
    }
    let header = [
        "account",
        "this_window",
        "low",
        "high",
        "window_before",
        "change",
        "source",
    ];
    section.table(message!("report-reads"), columns(&header), rows);
    section
}
