//! Each agent's claims against what readers found.

use pubverify_figures::{AgentFigures, Figure};

use super::{
    Cell, Section, Style,
    context::{Report, columns},
};
use crate::domain::message::message;

fn count(figure: &Figure) -> u64 {
    figure
        .as_ref()
        .and_then(|number| number.as_u64())
        .unwrap_or(0)
}

fn row((name, agent): (&String, &AgentFigures)) -> Vec<Cell> {
    let [claimed, verified, failed, lost] =
        [&agent.claimed, &agent.verified, &agent.failed, &agent.lost].map(count);
    // An agent that claimed nothing has no rate to be unknown.
    let of_claims = |figure: &Figure, style| match claimed {
        0 => Cell::Empty,
        _ => Cell::figure(figure, style),
    };
    vec![
        Cell::text(name),
        Cell::integer(claimed),
        Cell::integer(verified),
        Cell::integer(failed),
        Cell::integer(lost),
        Cell::integer(claimed.saturating_sub(verified + failed + lost)),
        of_claims(&agent.false_success_pct, Style::Percent),
        of_claims(&agent.median_minutes_to_visible, Style::Plain),
        Cell::figure(&agent.missed_reports, Style::Plain),
    ]
}

pub(super) fn section(report: &Report<'_>) -> Section {
    let agents = &report.snapshot.agents;
    let mut section = Section::new(message!("report-agents"));
    let header = [
        "agent",
        "claimed",
        "verified",
        "failed",
        "lost",
        "open",
        "false_success",
        "minutes",
        "missed_reports",
    ];
    let rows = agents.iter().map(row).collect();
    section.table(message!("report-agents"), columns(&header), rows);
    section.notes((!agents.is_empty()).then(|| message!("report-agents-key")));
    section
}
