//! What the owner is told.

mod article;
pub(crate) mod chat;
mod delivery;
mod digest;
mod filter;
mod pacing;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use self::{
    article::Article,
    delivery::{
        Backlog, ChannelState, Delivery, DeliveryStatus, MOST_TRIES, Notification, Sent,
        Subscription,
    },
    digest::digest_order,
    filter::{EventFilter, EventPattern},
    pacing::{Deferral, KnownWalls},
};
use crate::domain::{
    display_as_json_name,
    id::{JobId, TaskId},
    message::{Message, message},
    task::Task,
    words,
};

/// The subject of reports, each of which is a message of its own.
pub(crate) const REPORT: &str = "report";

/// The most urgent first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Error,
    Delegate,
    Done,
    Ack,
}

display_as_json_name!(Kind);

impl Kind {
    pub const ALL: [Self; 4] = [Self::Error, Self::Delegate, Self::Done, Self::Ack];

    pub fn label(self) -> Message {
        message!("notify-kind", kind = self.to_string())
    }
}

/// Something to tell, before it has an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alert {
    pub kind: Kind,
    pub name: &'static str,
    pub text: Message,
}

impl Alert {
    pub fn ack(name: &'static str, text: Message) -> Self {
        Self::new(Kind::Ack, name, text)
    }

    pub fn delegate(name: &'static str, text: Message) -> Self {
        Self::new(Kind::Delegate, name, text)
    }

    pub fn done(name: &'static str, text: Message) -> Self {
        Self::new(Kind::Done, name, text)
    }

    pub fn error(name: &'static str, text: Message) -> Self {
        Self::new(Kind::Error, name, text)
    }

    fn new(kind: Kind, name: &'static str, text: Message) -> Self {
        Self { kind, name, text }
    }

    /// The event. Text from outside is flattened, so that it cannot pass for a line of pubverify's.
    pub fn at(self, at: Timestamp) -> Event {
        Event {
            id: format!("evt_{:020x}", fastrand::u128(..) >> 48),
            kind: self.kind,
            name: self.name.into(),
            at,
            text: self.text.map_text(&words::plain),
            task: Value::Null,
            job: Value::Null,
        }
    }

    /// The event, with the task as it stands and its title and link in the text.
    pub fn about(self, task: &Task, at: Timestamp) -> Event {
        let (url, id) = (&task.url, task.id);
        let post = match task.display_title() {
            Some(title) => message!(
                "notify-titled-post",
                title = words::shortened(title, 80),
                url,
                id
            ),
            None => message!("notify-post", url, id),
        };
        let text = Message::lines([self.text, post]);
        Event {
            task: serde_json::to_value(task.view()).unwrap_or_default(),
            ..Self { text, ..self }.at(at)
        }
    }
}

/// The body of a webhook, and what every other channel's message is made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Event {
    /// The same at every try, so that a receiver can drop repeats.
    pub id: String,
    pub kind: Kind,
    #[serde(rename = "type")]
    pub name: String,
    pub at: Timestamp,
    pub text: Message,
    pub task: Value,
    pub job: Value,
}

impl Event {
    /// `name` starts with `report.`.
    pub fn report(name: &'static str, lines: Vec<Message>, at: Timestamp) -> Self {
        Alert::done(name, Message::lines(lines)).at(at)
    }

    pub fn task_id(&self) -> Option<TaskId> {
        self.task["id"].as_str()?.parse().ok()
    }

    pub fn job_id(&self) -> Option<JobId> {
        self.job["id"].as_str()?.parse().ok()
    }

    /// What it is about: its task, its job, or else its family. Events of one subject arrive in order.
    pub fn subject(&self) -> String {
        match (self.task_id(), self.job_id()) {
            (Some(task), _) => format!("task {task}"),
            (None, Some(job)) => format!("job {job}"),
            (None, None) => self.family().into(),
        }
    }

    /// Whether it says how a job that expects posts has fared.
    pub fn is_of_article_job(&self) -> bool {
        const OUTCOMES: [&str; 4] = ["job.done", "job.failed", "job.incomplete", "job.overdue"];
        OUTCOMES.contains(&self.name.as_str()) && self.job["expect"][0].is_string()
    }

    /// `host` for `host.down`.
    fn family(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }

    /// The sign that stands before it in a chat.
    pub fn mark(&self) -> &'static str {
        // Figures are `done`, but may well hold bad news.
        if [REPORT, "summary"].contains(&self.family()) {
            return "📊";
        }
        // A tick is for what pubverify has seen itself.
        if self.name == "job.done" && !self.is_of_article_job() {
            return "📝";
        }
        match self.kind {
            Kind::Error => "❗",
            Kind::Delegate => "➡️",
            Kind::Done => "✅",
            Kind::Ack => "📥",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_from_outside_adds_no_line() {
        let lines = vec!["reads: 5\n✅ Verified".into(), "likes: 1".into()];
        let event = Event::report("report.sent", lines, Timestamp::UNIX_EPOCH);
        assert_eq!(event.text.to_string(), "reads: 5 ✅ Verified\nlikes: 1");
    }
}
