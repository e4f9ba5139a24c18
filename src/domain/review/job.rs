//! A piece of an agent's work, and what may be said of it.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    audit::Entry,
    id_as_text,
    roles::{Action, Caller},
    shortened,
};
use crate::domain::{
    display_as_json_name,
    error::{Error, Result},
    event::{Alert, Event, Kind},
    id::JobId,
    message::{Message, Stored, message},
    time::after,
    words,
};

const DUE_IN: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

impl JobStatus {
    pub fn label(self) -> Message {
        message!("job-status", name = self.to_string())
    }
}

/// A piece of an agent's work.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Job {
    #[serde(with = "id_as_text")]
    #[schemars(with = "String")]
    pub id: JobId,
    pub name: Message,
    pub agent: String,
    pub status: JobStatus,
    /// Why it failed, or what it still waits for.
    pub reason: Option<Message>,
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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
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
        reason: Message,
    },
    /// With no kind, it is taken as the message that the job now owes.
    Notified {
        kind: Option<Kind>,
        message_id: String,
    },
}

impl Step {
    pub fn action(&self) -> Action {
        match self {
            Self::Notified { .. } => Action::RecordDelivery,
            _ => Action::Work,
        }
    }

    /// Whether the owner hears of it at once.
    pub fn is_announced(&self) -> bool {
        matches!(self, Self::Delegate { .. } | Self::Fail { .. })
    }

    pub fn check(&self) -> Result<()> {
        let message = match self {
            Self::Delegate { to } if to.trim().is_empty() => message!("job-needs-taker"),
            Self::Fail { reason } if reason.to_string().trim().is_empty() => {
                message!("job-needs-reason")
            }
            Self::Notified { message_id, .. } if message_id.trim().is_empty() => {
                message!("job-needs-message-id")
            }
            _ => return Ok(()),
        };
        Err(Error::new(message))
    }

    /// Only a job's own agent gives its word on it. A director may hand it to another.
    fn is_open_to(&self, caller: &Caller, job: &Job) -> bool {
        let is_anyone_s = match self {
            Self::Notified { .. } => true,
            Self::Delegate { .. } => caller.may(Action::Decide),
            _ => caller.is_owner(),
        };
        is_anyone_s || caller.name() == job.agent
    }

    fn entry(&self, caller: &Caller, now: Timestamp) -> Entry {
        let (action, detail) = match self {
            Self::Accept => ("job.accept", Message::default()),
            Self::Delegate { to } => ("job.delegate", to.into()),
            Self::Finish { receipt } => ("job.finish", receipt.clone().unwrap_or_default().into()),
            Self::Fail { reason } => ("job.fail", reason.clone()),
            Self::Notified { message_id, .. } => ("job.notified", message_id.into()),
        };
        Entry::new(caller.name(), action, detail, now)
    }
}

/// A new or changed job, with all that must be stored in the same transaction.
#[derive(Clone, Debug)]
pub(crate) struct JobChange {
    pub job: Job,
    pub alerts: Vec<Alert>,
    /// Its subject is set once the job has an id.
    pub entry: Option<Entry>,
}

impl JobChange {
    /// A change that nobody needs to hear of.
    pub fn quiet(job: Job) -> Self {
        Self {
            job,
            alerts: Vec::new(),
            entry: None,
        }
    }
}

impl Job {
    pub fn new(name: impl Into<Message>, agent: &str, started_by: &str, now: Timestamp) -> Self {
        Self {
            name: name
                .into()
                .map_text(&|text| words::shortened(text.trim(), 200)),
            agent: agent.into(),
            started_by: started_by.into(),
            started_at: now,
            due_at: after(now, DUE_IN),
            ..Self::default()
        }
    }

    pub fn is_new(&self) -> bool {
        self.id == JobId::default()
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.status, JobStatus::Done | JobStatus::Failed)
    }

    /// When its agent said that it was finished. A job that was given up before that has no such time.
    pub fn claimed_at(&self) -> Option<Timestamp> {
        self.finished_at
            .filter(|_| self.status != JobStatus::Failed || self.was_claimed)
    }

    /// Takes back the times after `now`, which a wrong clock gave it.
    pub fn rewind(&mut self, now: Timestamp) {
        if self.started_at > now {
            self.due_at = after(now, self.due_at.duration_since(self.started_at));
            self.started_at = now;
        }
        self.finished_at = self.finished_at.map(|at| at.min(now));
        for notice in &mut self.notified {
            notice.at = notice.at.min(now);
        }
        if self.due_at > now {
            self.reported.remove(&Report::Overdue);
        }
    }

    /// Its JSON, with each message beside its English.
    pub fn stored(&self) -> Value {
        let mut doc = json!(self);
        doc["name"] = json!(Stored(self.name.clone()));
        doc["reason"] = json!(self.reason.clone().map(Stored));
        doc
    }

    /// The event, with the job as it stands and its name in the text.
    pub fn event(&self, alert: Alert, now: Timestamp) -> Event {
        let which = message!(
            "job-named",
            name = self.name,
            id = self.id,
            agent = self.agent
        );
        let text = Message::lines([alert.text, which]);
        Event {
            job: json!(self),
            ..Alert { text, ..alert }.at(now)
        }
    }

    /// Registering a job is its agent's word, and sends nothing.
    pub fn start(self) -> JobChange {
        let detail = message!("audit-job-start", agent = self.agent, name = self.name);
        JobChange {
            entry: Some(Entry::new(
                &self.started_by,
                "job.start",
                detail,
                self.started_at,
            )),
            alerts: Vec::new(),
            job: self,
        }
    }

    /// A job that someone else made for its agent is announced, since its agent does not know of it yet.
    pub fn hand_out(self) -> JobChange {
        JobChange {
            alerts: vec![self.handed_over()],
            ..self.start()
        }
    }

    /// `None` if the step changes nothing.
    pub fn after(&self, step: Step, caller: &Caller, now: Timestamp) -> Result<Option<JobChange>> {
        if !step.is_open_to(caller, self) {
            let message = message!(
                "job-of-another",
                id = self.id,
                agent = self.agent,
                name = caller.name()
            );
            return Err(Error::new(message).refused());
        }
        let entry = Some(step.entry(caller, now));
        let mut job = self.clone();
        let alerts = Vec::from_iter(job.take(step, now)?);
        Ok((job != *self).then_some(JobChange { job, alerts, entry }))
    }

    /// Saying the same thing twice changes nothing, since agents retry.
    pub(super) fn take(&mut self, step: Step, now: Timestamp) -> Result<Option<Alert>> {
        use JobStatus::{Accepted, Done, Failed, Open, Verifying};
        match (step, self.status) {
            (Step::Notified { kind, message_id }, _) => self.note_delivery(kind, message_id, now),
            (Step::Accept, Open | Accepted) => self.status = Accepted,
            (Step::Delegate { to }, Open | Accepted) if to == self.agent => {}
            (Step::Delegate { to }, Open | Accepted) => {
                self.agent = to;
                self.status = Open;
                return Ok(Some(self.handed_over()));
            }
            (Step::Finish { receipt }, Open | Accepted) => {
                self.receipt = receipt;
                self.finished_at = Some(now);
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
                let message = message!("job-is-over", id = self.id, status = status.label());
                return Err(Error::new(message).refused());
            }
        }
        Ok(None)
    }

    fn note_delivery(&mut self, kind: Option<Kind>, message_id: String, at: Timestamp) {
        let owed = if self.status == JobStatus::Done {
            Kind::Done
        } else {
            Kind::Ack
        };
        let kind = kind.unwrap_or(owed);
        let is_same = |notice: &Notice| notice.kind == kind && notice.message_id == message_id;
        if !self.notified.iter().any(is_same) {
            self.notified.push(Notice {
                kind,
                message_id,
                at,
            });
        }
    }

    fn handed_over(&self) -> Alert {
        Alert::delegate(
            "job.delegated",
            message!("job-handed-over", agent = self.agent),
        )
    }

    pub(super) fn fail(&mut self, reason: Message, now: Timestamp) -> Alert {
        let text = message!("job-failed", reason = shortened(&reason, 500));
        self.status = JobStatus::Failed;
        self.reason = Some(reason);
        self.was_claimed = self.finished_at.is_some();
        self.finished_at.get_or_insert(now);
        Alert::error("job.failed", text)
    }
}
