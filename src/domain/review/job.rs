//! A piece of an agent's work, and what its agent may say of it.

use crate::domain::id::JobId;
use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::domain::{
    display_as_json_name,
    error::{Result, fault},
    event::{Alert, Event, Kind},
    time::after,
    words,
};

const DUE_IN: SignedDuration = SignedDuration::from_hours(24);

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum JobStatus {
    #[default]
    Open,
    Accepted,
    /// Its agent says that it is finished, and its posts are not all verified yet.
    Verifying,
    Done,
    Failed,
}

display_as_json_name!(JobStatus);

/// Stored as JSON, and printed as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Job {
    pub id: String,
    pub name: String,
    pub agent: String,
    pub status: JobStatus,
    /// Why it failed, or what it still waits for.
    pub reason: Option<String>,
    /// The platforms on which a post must be verified before it is done.
    pub expect: Vec<String>,
    /// For a job that an approval or the nightly review made: all that was asked.
    pub request: Value,
    /// The agent's own word on what it did. Nothing has checked it.
    pub receipt: Option<String>,
    pub started_by: String,
    #[schemars(with = "String")]
    pub started_at: Timestamp,
    #[schemars(with = "String")]
    pub due_at: Timestamp,
    #[schemars(with = "Option<String>")]
    pub finished_at: Option<Timestamp>,
    /// The agent's messages that really reached the owner.
    pub notified: Vec<Notice>,
    /// What pubverify has reported by itself.
    pub reported: BTreeSet<Report>,
    /// Whether its agent had called it finished before it failed.
    pub was_claimed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Notice {
    pub kind: Kind,
    pub message_id: String,
    #[schemars(with = "String")]
    pub at: Timestamp,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Report {
    Ack,
    Done,
    Overdue,
}

/// What can be said of a job.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Accept,
    Delegate {
        to: String,
    },
    Finish {
        receipt: Option<String>,
    },
    Fail {
        reason: String,
    },
    /// With no kind, it is taken as the message that the job now owes.
    Notified {
        kind: Option<Kind>,
        message_id: String,
    },
}

impl Step {
    /// Its name and its words, for the audit log.
    pub fn describe(&self) -> (&'static str, &str) {
        match self {
            Self::Accept => ("job.accept", ""),
            Self::Delegate { to } => ("job.delegate", to),
            Self::Finish { receipt } => ("job.finish", receipt.as_deref().unwrap_or("")),
            Self::Fail { reason } => ("job.fail", reason),
            Self::Notified { message_id, .. } => ("job.notified", message_id),
        }
    }
}

impl Job {
    pub fn new(name: &str, agent: &str, started_by: &str, now: Timestamp) -> Self {
        Self {
            name: words::shortened(name.trim(), 200),
            agent: agent.into(),
            started_by: started_by.into(),
            started_at: now,
            due_at: after(now, DUE_IN),
            ..Self::default()
        }
    }

    pub fn number(&self) -> JobId {
        self.id.parse().unwrap_or_default()
    }

    /// When its agent said that it was finished. A job that was given up before that has no such time.
    pub fn claimed_at(&self) -> Option<Timestamp> {
        self.finished_at
            .filter(|_| self.status != JobStatus::Failed || self.was_claimed)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.status, JobStatus::Done | JobStatus::Failed)
    }

    pub fn handed_over(&self) -> Alert {
        Alert::delegate("job.delegated", format!("Handed to {}", self.agent).into())
    }

    /// The event, with the job as it stands and its name in the text.
    pub fn event(&self, alert: Alert, now: Timestamp) -> Event {
        let text = format!(
            "{}\n“{}” (job {}, {})",
            words::plain(&alert.text.to_string()),
            words::plain(&self.name),
            self.id,
            words::plain(&self.agent)
        );
        Event {
            text: text.into(),
            job: serde_json::to_value(self).unwrap_or_default(),
            ..alert.at(now)
        }
    }

    /// Saying the same thing twice changes nothing, since agents retry.
    pub fn take(&mut self, step: Step, now: Timestamp) -> Result<Option<Alert>> {
        use JobStatus::{Accepted, Done, Failed, Open, Verifying};
        match (step, self.status) {
            (Step::Notified { kind, message_id }, status) => {
                let kind = kind.unwrap_or(if status == Done {
                    Kind::Done
                } else {
                    Kind::Ack
                });
                if self
                    .notified
                    .iter()
                    .all(|notice| (notice.kind, &notice.message_id) != (kind, &message_id))
                {
                    self.notified.push(Notice {
                        kind,
                        message_id,
                        at: now,
                    });
                }
            }
            (Step::Accept, Open | Accepted) => self.status = Accepted,
            (Step::Delegate { to }, Open | Accepted) => {
                let is_repeat = to == self.agent;
                (self.agent, self.status) = (to, if is_repeat { self.status } else { Open });
                return Ok((!is_repeat).then(|| self.handed_over()));
            }
            (Step::Finish { receipt }, Open | Accepted) => {
                (self.receipt, self.finished_at) = (receipt, Some(now));
                self.status = if self.expect.is_empty() {
                    Done
                } else {
                    Verifying
                };
            }
            (Step::Fail { reason }, Open | Accepted | Verifying) => {
                return Ok(Some(self.fail(reason, now)));
            }
            (Step::Finish { .. }, Verifying | Done) | (Step::Fail { .. }, Failed) => {}
            (_, status) => {
                return Err(
                    fault!("job {} is {status} already; start a new job", self.id).refused(),
                );
            }
        }
        Ok(None)
    }

    pub(super) fn fail(&mut self, reason: String, now: Timestamp) -> Alert {
        self.was_claimed = self.finished_at.is_some();
        let alert = Alert::error(
            "job.failed",
            format!("Job failed: {}", words::shortened(&reason, 500)).into(),
        );
        (self.status, self.reason, self.finished_at) = (
            JobStatus::Failed,
            Some(reason),
            self.finished_at.or(Some(now)),
        );
        alert
    }
}
