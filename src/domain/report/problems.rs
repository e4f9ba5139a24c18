//! What went wrong.

use indexmap::IndexMap;

use super::{Block, Cell, Report, Section, columns};
use crate::domain::{
    kpi::team::input::{Problem, ProblemKind},
    message::{Message, message},
    phrase,
};

/// One line: a problem, or the newest of an agent's overdue jobs, which stands for them all.
pub(super) struct Entry<'a> {
    pub problem: &'a Problem,
    pub count: usize,
}

fn is_overdue(problem: &Problem) -> bool {
    problem.kind == ProblemKind::JobOverdue
}

/// `problems` are oldest first, and these newest first. Overdue jobs come last, as every night may bring one.
pub(super) fn entries<'a>(problems: &[&'a Problem]) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let mut overdue = IndexMap::new();
    for &problem in problems.iter().rev() {
        if is_overdue(problem) {
            overdue
                .entry(&problem.agent)
                .or_insert(Entry { problem, count: 0 })
                .count += 1;
        } else {
            entries.push(Entry { problem, count: 1 });
        }
    }
    entries.extend(overdue.into_values());
    entries
}

/// How much went wrong within the window, or since the last report. Overdue jobs are counted apart.
pub(super) fn summary(problems: &[&Problem], is_since_last: bool) -> Message {
    let overdue = problems
        .iter()
        .filter(|problem| is_overdue(problem))
        .count();
    let count = problems.len() - overdue;
    let span = if is_since_last {
        "since_last"
    } else {
        "window"
    };
    match overdue {
        0 => message!("report-problem-count", count, span),
        _ => message!("report-problem-and-overdue-count", count, overdue, span),
    }
}

/// What happened, in a few words.
pub(super) fn describe(problem: &Problem) -> Message {
    let what = message!("report-problem", kind = problem.kind.to_string());
    match problem.state {
        Some(state) if problem.kind != ProblemKind::AnotherAuthor => {
            message!("report-with-aside", what, aside = phrase::state(state))
        }
        _ => what,
    }
}

fn row(report: &Report<'_>, Entry { problem, count }: Entry<'_>) -> Vec<Cell> {
    let text = problem.title.clone();
    let (subject, number) = match problem.url.clone() {
        Some(url) => (
            Cell::Link { text, url },
            message!("report-task", id = problem.id),
        ),
        None => {
            let name = problem.name.clone().unwrap_or(text.into());
            let jobs = match count {
                1 => name,
                _ => message!("report-jobs", count, name),
            };
            (Cell::Text(jobs), message!("report-job", id = problem.id))
        }
    };
    let platform = problem.platform.as_deref().map(report.platform);
    vec![
        Cell::text(problem.date.to_string()),
        Cell::Text(describe(problem)),
        subject,
        platform.map_or(Cell::Empty, Cell::Text),
        problem.agent.as_ref().map_or(Cell::Empty, Cell::text),
        Cell::Text(number),
    ]
}

pub(super) fn section(report: &Report<'_>) -> Section {
    let problems = Vec::from_iter(&report.snapshot.input.problems);
    let mut section = Section::new(message!("report-problems"));
    section.push(Block::Lead(summary(&problems, false)));
    let header = columns(&["date", "problem", "subject", "platform", "agent", "number"]);
    let rows = entries(&problems)
        .into_iter()
        .map(|entry| row(report, entry));
    section.table(message!("report-problems"), header, rows.collect());
    section
}
