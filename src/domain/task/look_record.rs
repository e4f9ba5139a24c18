//! A look as it is kept.

use jiff::Timestamp;
use pubverify_probes::{Counts, State};
use serde::{Deserialize, Serialize};

use super::{LookSource, TaskStatus};
use crate::domain::message::{Message, Stored};

/// It serializes as programs read it, and [`Self::stored`] as the store does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LookRecord {
    pub at: Timestamp,
    pub state: State,
    /// The task's status after it.
    pub status: TaskStatus,
    /// Whether it found the verified post still there.
    pub confirmed: bool,
    pub held: bool,
    pub source: LookSource,
    pub title: Option<String>,
    pub body_sha256: Option<String>,
    pub reason: Message,
    pub counts: Counts,
}

impl LookRecord {
    /// Whether it found the post gone or not as it should be, with no outage to account for that.
    pub fn is_miss(&self) -> bool {
        !self.confirmed && !self.held && !matches!(self.state, State::Live | State::Unknown)
    }

    /// Its JSON, with the reason's code and arguments beside its English.
    pub fn stored(&self) -> serde_json::Value {
        let mut record = serde_json::json!(self);
        record["reason"] = serde_json::json!(Stored(self.reason.clone()));
        record
    }
}
