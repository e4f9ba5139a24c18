//! A piece of an agent's work, and what may be said of it.

mod brief;
mod step;
mod view;

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) use self::{
    brief::Brief,
    step::{JobStep, Kin},
    view::JobView,
};
use crate::domain::{
    access::{audit::AuditEntry, roles::Caller},
    display_as_json_name,
    error::{Error, Result},
    event::{Alert, Event, EventType, Kind, Payload},
    id::{ArticleId, JobId, id_as_text, optional_id_as_text},
    message::{Message, Stored, message},
    phrase::shortened,
    team::Team,
    time::after,
    words,
};

const DUE_IN: SignedDuration = SignedDuration::from_hours(24);
const MOST_CHILDREN: usize = 200;
pub(crate) const DEEPEST: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum JobStatus {
    #[default]
    Open,
    Accepted,
    /// Its agent says that it is finished, and its posts are not all verified yet.
    Verifying,
    Done,
    /// Its only shortfall is posts that cannot be seen. A later look may make it done or failed.
    Unconfirmed,
    Failed,
    Cancelled,
}

display_as_json_name!(JobStatus);

impl JobStatus {
    pub fn label(self) -> Message {
        message!("job-status", name = self.to_string())
    }
}

/// Stored as JSON, so a field may be added with a default, but never renamed. [`JobView`] describes the fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Job {
    #[serde(with = "id_as_text")]
    pub id: JobId,
    pub name: Message,
    pub agent: String,
    pub status: JobStatus,
    pub reason: Option<Message>,
    pub expect: Vec<String>,
    pub title: Option<String>,
    #[serde(with = "optional_id_as_text")]
    pub article: Option<ArticleId>,
    pub unchecked: Vec<String>,
    #[serde(flatten)]
    pub brief: Brief,
    pub parent: Option<String>,
    pub children: Vec<String>,
    pub request: Value,
    pub receipt: Option<String>,
    pub started_by: String,
    pub started_at: Timestamp,
    pub due_at: Timestamp,
    pub finished_at: Option<Timestamp>,
    pub handed_at: Option<Timestamp>,
    pub accepted_at: Option<Timestamp>,
    pub notified: Vec<AgentMessage>,
    pub reported: BTreeSet<JobReport>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub was_claimed: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub failed_for_posts: bool,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub searched: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct AgentMessage {
    pub kind: Kind,
    pub message_id: String,
    #[schemars(with = "String")]
    pub at: Timestamp,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum JobReport {
    Ack,
    Unaccepted,
    Done,
    /// It was called finished with a post that nobody gave and no list can find.
    Incomplete,
    Overdue,
}

/// A new or changed job, with all that must be stored in the same transaction.
#[derive(Clone, Debug)]
pub(crate) struct JobChange {
    pub job: Job,
    pub alerts: Vec<Alert>,
    /// Its subject is set once the job has an id.
    pub entry: Option<AuditEntry>,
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
        matches!(
            self.status,
            JobStatus::Done | JobStatus::Unconfirmed | JobStatus::Failed | JobStatus::Cancelled
        )
    }

    pub fn parent_id(&self) -> Option<JobId> {
        self.parent.as_ref()?.parse().ok()
    }

    pub fn child_ids(&self) -> impl Iterator<Item = JobId> {
        self.children.iter().filter_map(|id| id.parse().ok())
    }

    /// Whether the nightly chain made it, so that its result is a review.
    pub fn is_nightly(&self) -> bool {
        self.request["snapshot_sha256"].is_string()
    }

    /// Whether it is a night's review, or work that was approved from one. Nobody asked for those.
    pub fn is_routine(&self) -> bool {
        self.is_nightly() || self.request["review"]["routine"] == true
    }

    /// Whether the agent does it, or answers for an account on a platform that it expects a post on.
    pub fn involves(&self, agent: &str, team: Team<'_>) -> bool {
        self.agent == agent
            || team
                .platforms_of(agent)
                .any(|platform| self.expect.contains(platform))
    }

    /// When its agent said that it was finished. A job that was given up before that has no such time.
    pub fn claimed_at(&self) -> Option<Timestamp> {
        let was_given_up = matches!(self.status, JobStatus::Failed | JobStatus::Cancelled);
        self.finished_at
            .filter(|_| !was_given_up || self.was_claimed)
    }

    /// Takes back the times after `now`, which a wrong clock gave it.
    pub fn rewind(&mut self, now: Timestamp) {
        if self.started_at > now {
            self.due_at = after(now, self.due_at.duration_since(self.started_at));
            self.started_at = now;
        }
        for time in [
            &mut self.finished_at,
            &mut self.handed_at,
            &mut self.accepted_at,
        ] {
            *time = time.map(|at| at.min(now));
        }
        for notice in &mut self.notified {
            notice.at = notice.at.min(now);
        }
        if self.due_at > now {
            self.reported.remove(&JobReport::Overdue);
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
        let unnamed = |title: &&String| !self.name.to_string().contains(title.as_str());
        let title = self.title.iter().filter(unnamed);
        let title = title.map(|title| message!("job-title", title = words::shortened(title, 80)));
        let text = Message::lines([alert.text, which].into_iter().chain(title));
        Event {
            job: Payload::of(&self.view()),
            ..Alert { text, ..alert }.at(now)
        }
    }

    /// Registering a job is its agent's word, and sends nothing.
    pub fn start(self) -> JobChange {
        let detail = message!("audit-job-start", agent = self.agent, name = self.name);
        JobChange {
            entry: Some(AuditEntry::new(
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
    pub fn hand_out(mut self) -> JobChange {
        self.handed_at = Some(self.started_at);
        JobChange {
            alerts: vec![self.handed_over()],
            ..self.start()
        }
    }

    /// An agent's job for another agent is handed out. The local owner's is taken as that agent's own word.
    pub fn start_as(self, caller: &Caller) -> JobChange {
        match caller.agent() {
            Some(name) if name != self.agent => self.hand_out(),
            _ => self.start(),
        }
    }

    pub fn with_child(mut self, child: &Self) -> Result<JobChange> {
        if !self.is_under_way() {
            let status = self.status.label();
            return Err(Error::new(message!("job-is-over", id = self.id, status)).refused());
        }
        if self.children.len() >= MOST_CHILDREN {
            return Err(Error::new(message!(
                "job-too-many-children",
                most = MOST_CHILDREN
            )));
        }
        self.children.push(child.id.to_string());
        Ok(JobChange::quiet(self))
    }

    /// What its agent is told once none of its children is under way.
    pub fn children_ended(&self, children: &[Self]) -> Option<Alert> {
        if self.has_ended() || !children.iter().all(Self::has_ended) {
            return None;
        }
        let text = message!("job-children-ended", children = statuses(children.iter()));
        Some(Alert::new(EventType::JobChildrenEnded, text))
    }

    fn handed_over(&self) -> Alert {
        Alert::new(
            EventType::JobDelegated,
            message!("job-handed-over", agent = self.agent),
        )
    }

    pub fn fail(&mut self, reason: Message, now: Timestamp) -> Alert {
        let text = message!("job-failed", reason = shortened(&reason, 500));
        self.give_up(JobStatus::Failed, Some(reason), now);
        Alert::new(EventType::JobFailed, text)
    }

    /// Cancels it as the twin of `other`, which stands for the same work.
    pub fn replaced_by(mut self, other: &Self, now: Timestamp) -> Self {
        self.request = Value::Null;
        self.give_up(
            JobStatus::Cancelled,
            Some(message!("job-replaced", id = other.id)),
            now,
        );
        self
    }

    fn give_up(&mut self, status: JobStatus, reason: Option<Message>, now: Timestamp) {
        self.was_claimed = self.claimed_at().is_some();
        self.status = status;
        self.reason = reason;
        self.unchecked.clear();
        self.handed_at = None;
        self.finished_at.get_or_insert(now);
    }
}

fn statuses<'a>(jobs: impl Iterator<Item = &'a Job>) -> Message {
    Message::list(
        jobs.map(|job| message!("job-with-status", id = job.id, status = job.status.label())),
    )
}
