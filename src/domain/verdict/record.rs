//! A verdict with its messages, which its own JSON leaves out, so that it can be read back in either language.

use serde::{Deserialize, Serialize};

use super::{Condition, Translatable, Verdict, stored_conditions};
use crate::domain::message::Stored;

#[derive(Serialize, Deserialize)]
pub(crate) struct VerdictRecord {
    verdict: Verdict,
    reason: Stored,
    warnings: Vec<Stored>,
    #[serde(with = "stored_conditions")]
    conditions: Vec<Condition>,
}

impl From<&Verdict> for VerdictRecord {
    fn from(verdict: &Verdict) -> Self {
        let mut verdict = verdict.clone();
        Self {
            reason: Stored(verdict.reason_message()),
            warnings: verdict.warning_messages().into_iter().map(Stored).collect(),
            conditions: std::mem::take(&mut verdict.conditions),
            verdict,
        }
    }
}

impl From<VerdictRecord> for Verdict {
    fn from(record: VerdictRecord) -> Self {
        let warnings = record.warnings.into_iter().map(|Stored(warning)| warning);
        Self {
            conditions: record.conditions,
            reason_source: Translatable(Some(record.reason.0)),
            warnings_source: Translatable(Some(warnings.collect())),
            ..record.verdict
        }
    }
}
