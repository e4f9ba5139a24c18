//! Followers against the goal.

use rust_decimal::Decimal;

use super::{Block, Cell, Chart, Report, Section, Style, columns};
use crate::domain::{
    kpi::{Figure, Followers, decimal, team::input::Account},
    message::{Message, message},
};

/// Whether the goal is met or its pace is kept, where that is known.
fn progress(followers: &Followers) -> Message {
    let exact = |figure: &Figure| figure.as_ref().and_then(decimal);
    match (exact(&followers.gap), exact(&followers.pace_ratio)) {
        (Some(gap), _) if gap.is_zero() => message!("report-goal-met"),
        (_, Some(pace)) if pace >= Decimal::ONE => message!("report-on-pace"),
        (_, Some(_)) => message!("report-behind-pace"),
        (_, None) => Message::default(),
    }
}

/// "1474 (+47), 81.9% of the goal, on pace", or as much of that as is known.
pub(super) fn summary(followers: &Followers) -> Option<Message> {
    let current = followers.current.as_ref()?.to_string();
    let count = match &followers.period_gain {
        Some(gain) => message!(
            "report-with-aside",
            what = current,
            aside = Style::Gain.write(gain)
        ),
        None => current.into(),
    };
    let goal = followers
        .completion_pct
        .as_ref()
        .zip(followers.target.as_ref());
    let goal = goal.map(|(percent, target)| {
        message!(
            "report-completion",
            percent = percent.to_string(),
            target = target.to_string()
        )
    });
    let parts = [count, goal.unwrap_or_default(), progress(followers)];
    Some(Message::dotted(parts))
}

/// The summary, with the daily gain that there is and the one that the goal needs.
pub(super) fn pace(followers: &Followers) -> Message {
    let shown = |figure: &Figure| figure.as_ref().map(ToString::to_string);
    let actual =
        shown(&followers.actual_daily_gain).map(|gain| message!("report-pace-actual", gain));
    let needed =
        shown(&followers.required_daily_gain).map(|gain| message!("report-pace-needed", gain));
    Message::dotted([summary(followers), actual, needed].into_iter().flatten())
}

fn row(name: Message, followers: &Followers) -> Vec<Cell> {
    // With no goal these are not unknown: there is nothing to know.
    let of_goal = |figure: &Figure, style| match followers.target {
        Some(_) => Cell::figure(figure, style),
        None => Cell::Empty,
    };
    let required = match (&followers.required_daily_gain, &followers.current) {
        (None, Some(_)) => Cell::Empty,
        (required, _) => of_goal(required, Style::Plain),
    };
    vec![
        Cell::Text(name),
        Cell::figure(&followers.current, Style::Plain),
        Cell::figure(&followers.period_gain, Style::Gain),
        of_goal(&followers.target, Style::Plain),
        of_goal(&followers.completion_pct, Style::Percent),
        Cell::figure(&followers.actual_daily_gain, Style::Plain),
        required,
        Cell::Text(progress(followers)),
    ]
}

fn chart(name: &str, account: &Account) -> Option<Block> {
    let days = &account.followers_by_day;
    (days.len() > 1).then(|| {
        Block::Chart(Chart::Line {
            title: message!("report-followers-chart", account = name),
            points: days.iter().map(|count| (count.date, count.value)).collect(),
            goal: account.counts.followers.target.0,
        })
    })
}

/// What qualifies an account's row: an old reading, a rounded count, a short span, a goal with no date.
fn notes(
    report: &Report<'_>,
    name: &str,
    account: &Account,
    followers: &Followers,
) -> Option<Message> {
    let on = |figure: &str| {
        report
            .notes
            .on(&format!("accounts.{name}.followers.{figure}"))
    };
    let Some(_) = followers.current else {
        let last = account.followers_by_day.last()?;
        let count = super::count_cell(last).message();
        return Some(message!(
            "report-old-followers",
            account = name,
            count,
            date = last.date.to_string()
        ));
    };
    let lacks_date = followers.target.is_some() && followers.required_daily_gain.is_none();
    let note = Message::clauses([
        on("current"),
        followers
            .period_gain
            .as_ref()
            .map(|_| on("period_gain"))
            .unwrap_or_default(),
        if lacks_date {
            on("required_daily_gain")
        } else {
            Message::default()
        },
    ]);
    (!note.is_empty()).then(|| message!("report-note", name, note))
}

pub(super) fn section(report: &Report<'_>) -> Section {
    let mut section = Section::new(message!("report-followers"));
    let total = &report.snapshot.totals.followers;
    if let Some(summary) = summary(total) {
        section.push(Block::Lead(message!("report-followers-line", summary)));
    }
    let mut rows = Vec::from_iter(
        report
            .accounts()
            .map(|(name, _, figures)| row(name.into(), &figures.followers)),
    );
    if report.has_several_accounts() && total.current.is_some() {
        rows.push(row(message!("report-total"), total));
    }
    let header = [
        "account",
        "followers",
        "gained",
        "goal",
        "completion",
        "daily",
        "needed_daily",
        "progress",
    ];
    section.table(message!("report-followers-tab"), columns(&header), rows);
    let accounts = || report.accounts();
    section.notes(
        accounts().filter_map(|(name, account, figures)| {
            notes(report, name, account, &figures.followers)
        }),
    );
    section
        .blocks
        .extend(accounts().filter_map(|(name, account, _)| chart(name, account)));
    section
}
