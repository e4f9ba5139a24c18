//! What went wrong.

use super::{Block, Cell, Report, Section, columns};
use crate::domain::{
    kpi::team::input::{Problem, ProblemKind},
    message::{Message, message},
    phrase,
};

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

fn row(report: &Report<'_>, problem: &Problem) -> Vec<Cell> {
    let text = problem.title.clone();
    let (subject, number) = match problem.url.clone() {
        Some(url) => (
            Cell::Link { text, url },
            message!("report-task", id = problem.id),
        ),
        None => (
            Cell::Text(problem.name.clone().unwrap_or(text.into())),
            message!("report-job", id = problem.id),
        ),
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
    let problems = &report.snapshot.input.problems;
    let mut section = Section::new(message!("report-problems"));
    section.push(Block::Lead(message!(
        "report-problem-count",
        count = problems.len()
    )));
    let header = columns(&["date", "problem", "subject", "platform", "agent", "number"]);
    let newest_first = problems.iter().rev().map(|problem| row(report, problem));
    section.table(message!("report-problems"), header, newest_first.collect());
    section
}
