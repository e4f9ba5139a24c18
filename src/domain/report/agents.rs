//! Each agent's claims against what readers found.

use super::{Cell, Report, Section, Style, columns};
use crate::domain::{
    kpi::{Figure, team::AgentFigures},
    message::message,
};

fn row(name: &str, agent: &AgentFigures) -> Vec<Cell> {
    // An agent that claimed nothing has no rate to be unknown.
    let of_claims = |figure: &Figure, style| match agent.claimed {
        0 => Cell::Empty,
        _ => Cell::figure(figure, style),
    };
    vec![
        Cell::text(name),
        Cell::integer(agent.claimed),
        Cell::integer(agent.verified),
        Cell::integer(agent.failed),
        Cell::integer(agent.claimed - agent.verified - agent.failed),
        of_claims(&agent.false_success_pct, Style::Percent),
        of_claims(&agent.median_minutes_to_visible, Style::Plain),
        Cell::integer(agent.missed_reports),
    ]
}

/// `None` for an owner who has no agents.
pub(super) fn section(report: &Report<'_>) -> Option<Section> {
    let agents = &report.snapshot.agents;
    if agents.is_empty() {
        return None;
    }
    let mut section = Section::new(message!("report-agents"));
    let header = [
        "agent",
        "claimed",
        "verified",
        "failed",
        "open",
        "false_success",
        "minutes",
        "missed_reports",
    ];
    let rows = agents.iter().map(|(name, agent)| row(name, agent));
    section.table(message!("report-agents"), columns(&header), rows.collect());
    section.notes([message!("report-agents-key")]);
    Some(section)
}
