//! Each agent's claims against what readers found.

use pubverify_figures::{AgentFigures, Figure};

use super::{
    ReportCell, ReportSection, Style,
    context::{Report, columns},
};
use crate::domain::message::message;

fn count(figure: &Figure) -> u64 {
    figure
        .as_ref()
        .and_then(|number| number.as_u64())
        .unwrap_or(0)
}

fn row((name, agent): (&String, &AgentFigures)) -> Vec<ReportCell> {
    let [claimed, verified, failed, lost] =
        [&agent.claimed, &agent.verified, &agent.failed, &agent.lost].map(count);
    // An agent that claimed nothing has no rate to be unknown.
    let of_claims = |figure: &Figure, style| match claimed {
        0 => ReportCell::Empty,
        _ => ReportCell::figure(figure, style),
    };
    vec![
        ReportCell::text(name),
        ReportCell::integer(claimed),
        ReportCell::integer(verified),
        ReportCell::integer(failed),
        ReportCell::integer(lost),
        ReportCell::integer(claimed.saturating_sub(verified + failed + lost)),
        of_claims(&agent.false_success_pct, Style::Percent),
        of_claims(&agent.median_minutes_to_visible, Style::Plain),
        ReportCell::figure(&agent.missed_reports, Style::Plain),
    ]
}

pub(super) fn section(report: &Report<'_>) -> ReportSection {
    let agents = &report.snapshot.agents;
    let mut section = ReportSection::new(message!("report-agents"));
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
