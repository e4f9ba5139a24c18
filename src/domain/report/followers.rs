//! Followers against the goal.

use std::collections::BTreeMap;

use pubverify_figures::{Figure, Followers, Reason};

use super::{
    Chart, ReportBlock, ReportCell, ReportSection, Style,
    context::{Report, ReportAccount, columns, with_aside},
};
use crate::domain::message::{Message, message};

fn value(figure: &Figure) -> Option<f64> {
    figure.as_ref()?.as_f64()
}

/// Whether the goal's date has passed, whether or not it was met.
pub(super) fn is_overdue(report: &Report<'_>, account: ReportAccount<'_>) -> bool {
    let date = account.input.goal.and_then(|goal| goal.date);
    date.is_some_and(|date| date <= report.snapshot.inputs.window.to)
}

/// Whether the goal is met or its pace is kept, where that is known.
fn progress(report: &Report<'_>, account: ReportAccount<'_>) -> Message {
    let followers = &account.figures.followers;
    let progress = match value(&followers.pace_ratio) {
        _ if value(&followers.gap) == Some(0.0) => "met",
        _ if is_overdue(report, account) => "passed",
        Some(1.0..) => "on_pace",
        Some(_) => "behind",
        None => return Message::default(),
    };
    message!("report-progress", progress)
}

fn current(report: &Report<'_>, account: ReportAccount<'_>) -> ReportCell {
    let is_rounded = report.has_note(account, "followers.current", Reason::RoundedCounts);
    let style = if is_rounded {
        Style::About
    } else {
        Style::Plain
    };
    ReportCell::figure(&account.figures.followers.current, style)
}

/// The date and source of a count that is days old.
fn origin(report: &Report<'_>, followers: &Followers) -> Message {
    let Some(as_of) = followers.as_of else {
        return Message::default();
    };
    let source = match &followers.imported_from {
        Some(source) => source.into(),
        None => message!("report-source", source = "pages"),
    };
    message!("report-source-until", source, day = report.day_until(as_of))
}

/// "1474 followers (+47), on pace", or as much of that as is known.
pub(super) fn summary(report: &Report<'_>, account: ReportAccount<'_>) -> Option<Message> {
    let followers = &account.figures.followers;
    followers.current.as_ref()?;
    let gain = followers
        .period_gain
        .as_ref()
        .map(|gain| Style::Gain.write(gain));
    let aside = [
        gain.unwrap_or_default().into(),
        progress(report, account),
        origin(report, followers),
    ];
    let count = message!(
        "report-followers-count",
        count = current(report, account).message()
    );
    Some(with_aside(count, Message::clauses(aside)))
}

/// The summary, with how far the goal is, the daily gain that there is and the one that the goal needs.
pub(super) fn pace(report: &Report<'_>, account: ReportAccount<'_>) -> Message {
    let followers = &account.figures.followers;
    let shown = |figure: &Figure| figure.as_ref().map(ToString::to_string);
    let goal = shown(&followers.completion_pct).zip(shown(&followers.target));
    let parts = [
        summary(report, account),
        goal.map(|(percent, target)| message!("report-completion", percent, target)),
        shown(&followers.actual_daily_gain).map(|gain| message!("report-pace-actual", gain)),
        shown(&followers.required_daily_gain).map(|gain| message!("report-pace-needed", gain)),
    ];
    Message::dotted(parts.into_iter().flatten())
}

fn row(report: &Report<'_>, account: ReportAccount<'_>) -> Vec<ReportCell> {
    let followers = &account.figures.followers;
    // With no goal these are not unknown: there is nothing to know.
    let of_goal = |figure: &Figure, style| match figure.clone() {
        Some(number) => ReportCell::Number(number, style),
        None => ReportCell::Empty,
    };
    let source = match (origin(report, followers), &followers.imported_from) {
        (origin, Some(source)) if origin.is_empty() => source.into(),
        (origin, _) => origin,
    };
    vec![
        ReportCell::Text(report.name(account)),
        current(report, account),
        ReportCell::figure(&followers.period_gain, Style::Gain),
        of_goal(&followers.target, Style::Plain),
        of_goal(&followers.completion_pct, Style::Percent),
        ReportCell::figure(&followers.actual_daily_gain, Style::Plain),
        of_goal(&followers.required_daily_gain, Style::Plain),
        ReportCell::Text(progress(report, account)),
        ReportCell::Text(source),
    ]
}

/// Of the source that its figures are from.
fn chart(report: &Report<'_>, account: ReportAccount<'_>) -> Option<ReportBlock> {
    let window = &report.snapshot.inputs.window;
    let is_imported = account.figures.followers.imported_from.is_some();
    let shown = account.input.followers.iter().filter(|each| {
        each.imported_from.is_some() == is_imported
            && (window.previous_start..window.end).contains(&each.count.at)
    });
    let dated = shown.map(|each| {
        (
            report.zone.to_datetime(each.count.at).date(),
            each.count.value,
        )
    });
    let by_day = BTreeMap::from_iter(dated);
    (by_day.len() > 1).then(|| {
        ReportBlock::Chart(Chart::Line {
            title: message!("report-followers-chart", account = report.name(account)),
            points: by_day.into_iter().collect(),
            goal: account.input.goal.map(|goal| goal.target),
        })
    })
}

pub(super) fn section(report: &Report<'_>) -> ReportSection {
    let mut section = ReportSection::new(message!("report-followers"));
    let accounts = Vec::from_iter(report.accounts().filter(|account| {
        account.figures.followers.current.is_some() || account.input.goal.is_some()
    }));
    let header = [
        "account",
        "followers",
        "gained",
        "goal",
        "completion",
        "daily",
        "needed_daily",
        "progress",
        "source",
    ];
    let rows = accounts.iter().map(|&account| row(report, account));
    section.table(
        message!("report-followers-tab"),
        columns(&header),
        rows.collect(),
    );
    let charts = accounts
        .iter()
        .filter_map(|&account| chart(report, account));
    section.blocks.extend(charts);
    section
}
