//! An envelope that waits for a decision, and the log of who did what.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    envelope::{Envelope, Interpretation},
    job::Job,
    roles::Caller,
};
use crate::domain::{
    display_as_json_name,
    error::{Result, fault},
    event::Alert,
};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ReviewStatus {
    Pending,
    Approved,
    Rejected,
    /// It waits for the owner.
    Escalated,
}

display_as_json_name!(ReviewStatus);

/// Stored as JSON, and printed as it is stored. The whole snapshot is kept apart, by its hash.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Review {
    pub id: String,
    pub status: ReviewStatus,
    pub account: String,
    pub from_agent: String,
    pub to_agent: String,
    pub snapshot_sha256: String,
    /// The snapshot's `window`, `followers` and `content` sums, the same for every account.
    pub figures: Value,
    pub agent_interpretation: Interpretation,
    pub requested_decision: String,
    pub blockers: Vec<String>,
    #[schemars(with = "String")]
    pub submitted_at: Timestamp,
    pub decided_by: Option<String>,
    pub note: Option<String>,
    /// The job that its approval made.
    pub job: Option<String>,
}

impl Review {
    pub fn new(envelope: Envelope, now: Timestamp) -> Self {
        let snapshot = &envelope.snapshot;
        let sums = snapshot["content"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, figure)| !figure.is_array());
        let content: Value = sums
            .map(|(name, figure)| (name.clone(), figure.clone()))
            .collect();
        Self {
            id: String::new(),
            status: ReviewStatus::Pending,
            account: snapshot["account"].as_str().unwrap_or("").into(),
            figures: json!({"window": snapshot["inputs"]["window"], "followers": snapshot["followers"], "content": content}),
            from_agent: envelope.from_agent,
            to_agent: envelope.to_agent,
            snapshot_sha256: envelope.snapshot_sha256,
            agent_interpretation: envelope.agent_interpretation,
            requested_decision: envelope.requested_decision,
            blockers: envelope.blockers,
            submitted_at: now,
            decided_by: None,
            note: None,
            job: None,
        }
    }

    /// What the owner hears when it reaches its status. An approval speaks through its job.
    pub fn alert(&self) -> Option<Alert> {
        let (
            Self {
                id,
                from_agent: from,
                to_agent: to,
                ..
            },
            request,
        ) = (
            self,
            crate::domain::words::shortened(
                &crate::domain::words::plain(&self.requested_decision),
                200,
            ),
        );
        match self.status {
            ReviewStatus::Pending => Some(Alert::delegate(
                "review.submitted",
                format!("Review {id}: {from} asks {to} to decide on “{request}”").into(),
            )),
            ReviewStatus::Escalated => Some(Alert::delegate(
                "review.escalated",
                format!("Review {id} needs the owner's decision on “{request}”").into(),
            )),
            ReviewStatus::Rejected => Some(Alert::ack(
                "review.rejected",
                format!("Review {id} was rejected: “{request}”").into(),
            )),
            ReviewStatus::Approved => None,
        }
    }

    /// An approval gives the job that carries it out.
    pub fn decide(
        &mut self,
        decision: ReviewStatus,
        note: Option<String>,
        by: &Caller,
        now: Timestamp,
    ) -> Result<Option<Job>> {
        let refusal = match self.status {
            _ if *by != Caller::Local && by.name() == self.from_agent => {
                Some("nobody decides on their own request".into())
            }
            ReviewStatus::Approved | ReviewStatus::Rejected => {
                Some(format!("it is {} already", self.status))
            }
            ReviewStatus::Escalated if !by.is_owner() || decision == ReviewStatus::Escalated => {
                Some("it was escalated, so the owner approves or rejects it".into())
            }
            _ if !by.is_owner() && by.name() != self.to_agent => {
                Some(format!("it was sent to {}", self.to_agent))
            }
            _ => None,
        };
        if let Some(why) = refusal {
            return Err(fault!("review {}: {why}", self.id).refused());
        }
        (self.status, self.decided_by, self.note) =
            (decision, Some(by.name().into()), note.or(self.note.take()));
        let job = || Job {
            request: json!({"review": self}),
            ..Job::new(&self.requested_decision, &self.from_agent, by.name(), now)
        };
        Ok((decision == ReviewStatus::Approved).then(job))
    }
}

/// One line of the audit log.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Entry {
    pub id: String,
    #[schemars(with = "String")]
    pub at: Timestamp,
    pub actor: String,
    pub action: String,
    /// Such as `review 3` or `job 7`.
    pub subject: String,
    pub refused: bool,
    pub detail: String,
}

impl Entry {
    pub fn new(actor: &str, action: impl ToString, detail: &str, at: Timestamp) -> Self {
        Self {
            id: String::new(),
            at,
            actor: actor.into(),
            action: action.to_string(),
            subject: String::new(),
            refused: false,
            detail: crate::domain::words::shortened(detail, 1_000),
        }
    }
}
