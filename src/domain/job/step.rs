//! What can be said of a job, by whom, and what that makes of it.

use jiff::Timestamp;

use super::{AgentMessage, Brief, Job, JobChange, JobReport, JobStatus, statuses};
use crate::domain::{
    access::{
        audit::AuditEntry,
        roles::{Action, Caller},
    },
    error::{Error, Result},
    event::{Alert, EventType, Kind},
    message::{Message, message},
};

#[derive(Clone, Debug)]
pub(crate) enum JobStep {
    Accept,
    Delegate {
        to: String,
        /// What is added to its brief.
        brief: Brief,
    },
    Finish {
        receipt: Option<String>,
    },
    Fail {
        reason: Message,
    },
    Cancel,
    /// With no kind, it is taken as the message that the job now owes.
    Notified {
        kind: Option<Kind>,
        message_id: String,
    },
}

/// The records that a step depends on, besides its job.
#[derive(Default)]
pub(crate) struct Kin {
    pub parent: Option<Job>,
    pub children: Vec<Job>,
    /// For a nightly job: whether its review has been submitted.
    pub has_review: bool,
}

impl JobStep {
    pub fn action(&self) -> Action {
        match self {
            Self::Notified { .. } => Action::RecordDelivery,
            _ => Action::Work,
        }
    }

    /// Whether somebody hears of it at once.
    pub fn is_announced(&self) -> bool {
        matches!(
            self,
            Self::Delegate { .. } | Self::Fail { .. } | Self::Cancel
        )
    }

    pub fn check(&self) -> Result<()> {
        let message = match self {
            Self::Delegate { to, .. } if to.trim().is_empty() => message!("job-needs-taker"),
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
    ///
    /// Its own agent may fail it, which the owner hears of as an error, but not cancel it.
    fn objection(&self, caller: &Caller, job: &Job, kin: &Kin) -> Option<Message> {
        let name = caller.name();
        let leads = caller.may(Action::Decide)
            || kin
                .parent
                .as_ref()
                .is_some_and(|parent| parent.agent == name);
        let is_allowed = match self {
            Self::Notified { .. } => true,
            Self::Cancel if !leads => {
                return Some(message!("job-not-yours-to-cancel", id = job.id));
            }
            Self::Delegate { .. } | Self::Cancel => leads || name == job.agent,
            _ => caller.is_owner() || name == job.agent,
        };
        (!is_allowed).then(|| message!("job-of-another", id = job.id, agent = job.agent, name))
    }

    fn entry(&self, caller: &Caller, now: Timestamp) -> AuditEntry {
        let (action, detail) = match self {
            Self::Accept => ("job.accept", Message::default()),
            Self::Delegate { to, .. } => ("job.delegate", to.into()),
            Self::Finish { receipt } => ("job.finish", receipt.clone().unwrap_or_default().into()),
            Self::Fail { reason } => ("job.fail", reason.clone()),
            Self::Cancel => ("job.cancel", Message::default()),
            Self::Notified { message_id, .. } => ("job.notified", message_id.into()),
        };
        AuditEntry::new(caller.name(), action, detail, now)
    }
}

impl Job {
    /// `None` if the step changes nothing.
    pub fn after(
        &self,
        step: JobStep,
        caller: &Caller,
        kin: &Kin,
        now: Timestamp,
    ) -> Result<Option<JobChange>> {
        let is_finishing = matches!(step, JobStep::Finish { .. }) && self.is_under_way();
        let objection = step.objection(caller, self, kin);
        if let Some(objection) =
            objection.or_else(|| self.unfinished_part(kin).filter(|_| is_finishing))
        {
            return Err(Error::new(objection).refused());
        }
        let entry = Some(step.entry(caller, now));
        let mut job = self.clone();
        let alerts = Vec::from_iter(job.take(step, now)?);
        Ok((job != *self).then_some(JobChange { job, alerts, entry }))
    }

    /// Whether its agent has yet to call it finished.
    pub fn is_under_way(&self) -> bool {
        matches!(self.status, JobStatus::Open | JobStatus::Accepted)
    }

    /// Whether its parent need not wait for it.
    pub fn is_settled_part(&self) -> bool {
        matches!(
            self.status,
            JobStatus::Done | JobStatus::Unconfirmed | JobStatus::Cancelled
        )
    }

    /// To finish a parent is to accept its children's results, so those must be there.
    fn unfinished_part(&self, kin: &Kin) -> Option<Message> {
        if self.is_nightly() && !kin.has_review {
            return Some(message!("job-needs-review", id = self.id));
        }
        let children = statuses(kin.children.iter().filter(|child| !child.is_settled_part()));
        (!children.is_empty()).then(|| message!("job-children-not-done", id = self.id, children))
    }

    /// Saying the same thing twice changes nothing, since agents retry.
    pub fn take(&mut self, step: JobStep, now: Timestamp) -> Result<Option<Alert>> {
        use JobStatus::{Accepted, Cancelled, Done, Failed, Open, Unconfirmed, Verifying};
        match (step, self.status) {
            (JobStep::Notified { kind, message_id }, _) => {
                self.note_delivery(kind, message_id, now)
            }
            (JobStep::Accept, Open | Accepted) => self.accept(now),
            (JobStep::Delegate { to, brief }, Open | Accepted) => {
                return self.delegate(to, brief, now);
            }
            (JobStep::Finish { receipt }, Open | Accepted) => self.finish(receipt, now),
            (JobStep::Fail { reason }, Open | Accepted | Verifying | Unconfirmed) => {
                return Ok(Some(self.fail(reason, now)));
            }
            (JobStep::Cancel, Open | Accepted | Verifying | Unconfirmed) => {
                return Ok(Some(self.cancel(now)));
            }
            // Its parent goes on without it.
            (JobStep::Cancel, Failed) if self.parent.is_some() => {
                return Ok(Some(self.cancel(now)));
            }
            (JobStep::Finish { .. }, Verifying | Done | Unconfirmed)
            | (JobStep::Fail { .. }, Failed)
            | (JobStep::Cancel, Cancelled) => {}
            (_, status) => {
                let message = message!("job-is-over", id = self.id, status = status.label());
                return Err(Error::new(message).refused());
            }
        }
        Ok(None)
    }

    fn accept(&mut self, now: Timestamp) {
        self.status = JobStatus::Accepted;
        if self.handed_at.take().is_some() {
            self.accepted_at = Some(now);
        }
    }

    fn delegate(&mut self, to: String, brief: Brief, now: Timestamp) -> Result<Option<Alert>> {
        self.brief = self.brief.with(brief)?;
        if to == self.agent {
            return Ok(None);
        }
        self.agent = to;
        self.status = JobStatus::Open;
        self.handed_at = Some(now);
        self.reported.remove(&JobReport::Unaccepted);
        Ok(Some(self.handed_over()))
    }

    fn finish(&mut self, receipt: Option<String>, now: Timestamp) {
        self.accept(now);
        self.receipt = receipt;
        self.finished_at = Some(now);
        self.status = if self.expect.is_empty() {
            JobStatus::Done
        } else {
            JobStatus::Verifying
        };
    }

    fn cancel(&mut self, now: Timestamp) -> Alert {
        let reason = self
            .reason
            .take()
            .filter(|_| self.status == JobStatus::Failed);
        self.give_up(JobStatus::Cancelled, reason, now);
        Alert::new(EventType::JobCancelled, message!("job-cancelled"))
    }

    fn note_delivery(&mut self, kind: Option<Kind>, message_id: String, at: Timestamp) {
        let owed = if self.status == JobStatus::Done {
            Kind::Done
        } else {
            Kind::Ack
        };
        let kind = kind.unwrap_or(owed);
        let is_same =
            |notice: &AgentMessage| notice.kind == kind && notice.message_id == message_id;
        if !self.notified.iter().any(is_same) {
            self.notified.push(AgentMessage {
                kind,
                message_id,
                at,
            });
        }
    }
}
