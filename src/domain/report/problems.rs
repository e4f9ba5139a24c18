//! What went wrong, and how each thing ended.

use indexmap::IndexMap;
use pubverify_figures::input::{Problem, ProblemKind};

use super::{
    ReportBlock, ReportCell, ReportSection,
    context::{Report, TITLE_LENGTH, columns, short_date, with_aside},
};
use crate::domain::{
    kpi::wording::code,
    message::{Message, message},
    phrase,
    words::shortened,
};

/// One line: a problem, or the newest of an agent's overdue jobs, which stands for them all.
struct Line<'a> {
    problem: &'a Problem,
    count: usize,
}

fn is_overdue(problem: &Problem) -> bool {
    problem.kind == ProblemKind::JobOverdue
}

fn all<'a>(
    report: &Report<'a>,
    untold: &'a [Problem],
) -> impl DoubleEndedIterator<Item = &'a Problem> {
    untold.iter().chain(&report.snapshot.inputs.problems)
}

/// Newest first. What has ended follows what still stands, and overdue jobs come last, as every night may bring one.
fn ordered<'a>(report: &Report<'a>, untold: &'a [Problem]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut overdue = IndexMap::new();
    for problem in all(report, untold).rev() {
        if is_overdue(problem) {
            let line = overdue.entry(&problem.agent);
            line.or_insert(Line { problem, count: 0 }).count += 1;
        } else {
            lines.push(Line { problem, count: 1 });
        }
    }
    lines.sort_by_key(|line| line.problem.ending.is_some());
    lines.extend(overdue.into_values());
    lines
}

/// How much went wrong within the window and, of `untold`, before it. Overdue jobs are counted apart.
pub(super) fn summary(report: &Report<'_>, untold: &[Problem]) -> Message {
    let overdue = all(report, untold).filter(|each| is_overdue(each)).count();
    let count = all(report, untold).count() - overdue;
    let span = if untold.is_empty() {
        "window"
    } else {
        "since_last"
    };
    match overdue {
        0 => message!("report-problem-count", count, span),
        _ => message!("report-problem-and-overdue-count", count, overdue, span),
    }
}

/// What happened, in a few words.
fn describe(problem: &Problem) -> Message {
    let what = message!("report-problem", kind = code(problem.kind));
    let state = problem
        .state
        .as_ref()
        .map(|name| message!("state-name", name));
    with_aside(what, state.unwrap_or_default())
}

fn ending(problem: &Problem) -> Option<Message> {
    Some(message!("report-ending", ending = code(problem.ending?)))
}

/// The name that pubverify gave a job.
fn own_name(problem: &Problem) -> Option<Message> {
    serde_json::from_value(problem.name.clone()?).ok()
}

/// A line each for what still stands, and then for what has ended or only ran late.
pub(super) fn lines(report: &Report<'_>, untold: &[Problem]) -> [Vec<Message>; 2] {
    let line = |Line { problem, count }: Line<'_>| {
        let what = describe(problem);
        if count > 1 {
            let agent = problem.agent.clone().unwrap_or_default();
            return Message::dotted([what, message!("brief-jobs", agent, count)]);
        }
        let title = shortened(&problem.title, TITLE_LENGTH);
        let is_earlier = problem.date < report.snapshot.inputs.window.from;
        let parts = [
            problem.platform.as_deref().map(report.platform),
            own_name(problem).or_else(|| Some(message!("report-quoted", title))),
            Some(what),
            ending(problem),
            is_earlier.then(|| short_date(problem.date).into()),
        ];
        Message::dotted(parts.into_iter().flatten())
    };
    let mut lines = ordered(report, untold);
    let mut overdue = lines.split_off(lines.partition_point(|line| !is_overdue(line.problem)));
    // A night on which no agent runs would otherwise fill the screen with a line for each.
    let together = (overdue.len() > 1).then(|| {
        let what = describe(overdue[0].problem);
        let count: usize = overdue.iter().map(|line| line.count).sum();
        let agents = overdue
            .drain(..)
            .filter_map(|line| line.problem.agent.as_ref());
        Message::dotted([
            what,
            message!("brief-jobs", agent = Message::list(agents), count),
        ])
    });
    let ended = lines.split_off(lines.partition_point(|line| line.problem.ending.is_none()));
    let others = ended.into_iter().chain(overdue).map(line).chain(together);
    [lines.into_iter().map(line).collect(), others.collect()]
}

fn row(report: &Report<'_>, Line { problem, count }: Line<'_>) -> Vec<ReportCell> {
    let (text, id) = (problem.title.clone(), &problem.id);
    let (subject, number) = match problem.url.clone() {
        Some(url) => (ReportCell::Link { text, url }, message!("report-task", id)),
        None if id.is_empty() => (ReportCell::text(text), Message::default()),
        None => {
            let name = own_name(problem).unwrap_or(text.into());
            let jobs = match count {
                1 => name,
                _ => message!("report-jobs", count, name),
            };
            (ReportCell::Text(jobs), message!("report-job", id))
        }
    };
    let is_down = matches!(
        problem.kind,
        ProblemKind::PostFailed | ProblemKind::PostLost
    );
    let standing = is_down.then(|| message!("report-ending", ending = "none"));
    let platform = problem.platform.as_deref().map(report.platform);
    vec![
        ReportCell::text(problem.date.to_string()),
        ReportCell::Text(describe(problem)),
        subject,
        platform.map_or(ReportCell::Empty, ReportCell::Text),
        ending(problem)
            .or(standing)
            .map_or(ReportCell::Empty, ReportCell::Text),
        problem
            .agent
            .as_ref()
            .map_or(ReportCell::Empty, ReportCell::text),
        ReportCell::Text(number),
    ]
}

pub(super) fn section(report: &Report<'_>) -> ReportSection {
    let mut section = ReportSection::new(message!("report-problems"));
    let header = [
        "date", "problem", "subject", "platform", "ending", "agent", "number",
    ];
    let rows = ordered(report, &[])
        .into_iter()
        .map(|line| row(report, line));
    section.table(
        message!("report-problems"),
        columns(&header),
        rows.collect(),
    );

    let unfiled = &report.snapshot.inputs.unfiled.posts;
    if !unfiled.is_empty() {
        let advice = phrase::advice(message!("report-unfiled-advice"));
        section.push(ReportBlock::Text(message!("report-unfiled-posts", advice)));
    }
    let rows = unfiled.iter().map(|post| {
        let (text, url) = (post.title.clone(), post.url.clone());
        vec![
            ReportCell::Link { text, url },
            ReportCell::Text(message!("report-task", id = post.id)),
        ]
    });
    let header = columns(&["article", "number"]);
    section.table(message!("report-unfiled-tab"), header, rows.collect());
    section
}
