//! What each agent said it had published, against what a reader found.

use schemars::JsonSchema;
use serde::Serialize;

use super::input::Agent;
use crate::domain::kpi::frozen::{
    input::Standing,
    ledger::{Figure, Ledger, percent},
    publishing::median_minutes,
    sentences,
};

#[derive(Serialize, JsonSchema)]
pub(crate) struct AgentFigures {
    /// Posts that it handed in within the window, and those that its finished jobs expected and never got.
    pub claimed: usize,
    pub verified: usize,
    /// Failed, lost or never found.
    pub failed: usize,
    pub false_success_pct: Figure,
    pub median_minutes_to_visible: Figure,
    pub missed_reports: u32,
}

impl AgentFigures {
    pub(super) fn of(agent: &Agent, ledger: &mut Ledger) -> Self {
        let count = |status: Standing| {
            agent
                .claims
                .iter()
                .filter(|claim| claim.status == status)
                .count()
        };
        let verified = count(Standing::Verified);
        let failed = count(Standing::Failed) + count(Standing::Lost);
        let settled = verified + failed;
        let false_success = percent(
            Ok(failed.into()),
            Ok(settled.into()),
            sentences::NO_CLAIM_SETTLED,
        );
        let seconds = agent.claims.iter().map(|claim| claim.seconds_to_visible);
        Self {
            claimed: agent.claims.len(),
            verified,
            failed,
            false_success_pct: ledger.figure("false_success_pct", false_success, 1),
            median_minutes_to_visible: median_minutes(seconds, sentences::NONE_TIMED, ledger),
            missed_reports: agent.missed_reports,
        }
    }
}
