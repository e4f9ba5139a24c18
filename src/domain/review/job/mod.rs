//! A piece of an agent's work, and what may be said of it.

mod brief;
mod step;

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) use self::{
    brief::Brief,
    step::{Kin, Step},
};
use super::{audit::Entry, id_as_text, roles::Caller, shortened};
use crate::domain::{
    display_as_json_name,
    error::{Error, Result},
    event::{Alert, Event, Kind},
    id::JobId,
    message::{Message, Stored, message},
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
    Failed,
    Cancelled,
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
    /// The article's title, by which its posts are looked for on followed accounts.
    pub title: Option<String>,
    #[serde(flatten)]
    pub brief: Brief,
    /// The job that this one is a part of.
    pub parent: Option<String>,
    pub children: Vec<String>,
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
    /// When it was handed to its agent, for as long as that has not accepted it.
    #[schemars(with = "Option<String>")]
    pub handed_at: Option<Timestamp>,
    /// When an agent that it was handed to took it up.
    #[schemars(with = "Option<String>")]
    pub accepted_at: Option<Timestamp>,
    /// The agent's messages that really reached the owner.
    pub notified: Vec<Notice>,
    /// What pubverify has reported by itself.
    pub reported: BTreeSet<Report>,
    /// Whether its agent had called it finished before it failed or was cancelled.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub was_claimed: bool,
    /// Whether it was failed for its posts, and not by somebody's word.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub failed_for_posts: bool,
    /// The platforms on whose list its post has been looked for.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub searched: BTreeSet<String>,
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
        matches!(
            self.status,
            JobStatus::Done | JobStatus::Failed | JobStatus::Cancelled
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
            self.reported.remove(&Report::Overdue);
        }
    }

    /// All that was asked, a line for each part.
    pub fn particulars(&self) -> Vec<Message> {
        let text = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), String::from)
        };
        let review = &self.request["review"];
        let explanation = review["rendered_text"]
            .as_str()
            .or(review["agent_interpretation"]["text"].as_str());
        let brief = self.brief.text.iter().flat_map(|brief| brief.lines());

        let mut lines = Vec::from_iter(self.title.iter().map(|title| message!("job-title", title)));
        lines.extend(brief.map(Message::from));
        lines.extend(
            self.brief
                .fields
                .iter()
                .map(|(name, value)| format!("{name} = {}", text(value)).into()),
        );
        lines.extend(self.parent.iter().map(|id| message!("job-parent", id)));
        if !self.children.is_empty() {
            lines.push(message!(
                "job-children",
                ids = Message::list(&self.children)
            ));
        }
        lines.extend(
            review["id"]
                .as_str()
                .map(|id| message!("job-of-review", id)),
        );
        lines.extend(explanation.map(Message::from));
        lines.extend(
            self.request["snapshot_sha256"]
                .as_str()
                .map(|sha256| message!("job-snapshot", sha256)),
        );
        lines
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
        Some(Alert::delegate("job.children_ended", text))
    }

    fn handed_over(&self) -> Alert {
        Alert::delegate(
            "job.delegated",
            message!("job-handed-over", agent = self.agent),
        )
    }

    pub(super) fn fail(&mut self, reason: Message, now: Timestamp) -> Alert {
        let text = message!("job-failed", reason = shortened(&reason, 500));
        self.give_up(JobStatus::Failed, Some(reason), now);
        Alert::error("job.failed", text)
    }

    /// Cancels it as the twin of `other`, which stands for the same work.
    pub(super) fn replaced_by(mut self, other: &Self, now: Timestamp) -> Self {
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
        self.handed_at = None;
        self.finished_at.get_or_insert(now);
    }
}

fn statuses<'a>(jobs: impl Iterator<Item = &'a Job>) -> Message {
    Message::list(
        jobs.map(|job| message!("job-with-status", id = job.id, status = job.status.label())),
    )
}
