//! What the owner is told.

use crate::domain::{
    id::{JobId, TaskId},
    message::Message,
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::domain::{display_as_json_name, task::Task, words};

/// In the order in which a digest lists them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Error,
    Delegate,
    Done,
    Ack,
}

display_as_json_name!(Kind);

/// Something to tell, before it has an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alert {
    pub kind: Kind,
    pub name: &'static str,
    pub text: Message,
}

impl Alert {
    pub fn ack(name: &'static str, text: Message) -> Self {
        Self {
            kind: Kind::Ack,
            name,
            text,
        }
    }

    pub fn delegate(name: &'static str, text: Message) -> Self {
        Self {
            kind: Kind::Delegate,
            name,
            text,
        }
    }

    pub fn done(name: &'static str, text: Message) -> Self {
        Self {
            kind: Kind::Done,
            name,
            text,
        }
    }

    pub fn error(name: &'static str, text: Message) -> Self {
        Self {
            kind: Kind::Error,
            name,
            text,
        }
    }

    pub fn at(self, at: Timestamp) -> Event {
        Event {
            id: format!("evt_{:020x}", fastrand::u128(..) >> 48),
            kind: self.kind,
            name: self.name.into(),
            at,
            text: self.text,
            task: Value::Null,
            job: Value::Null,
        }
    }

    /// The event, with the task as it stands and its title and link in the text.
    pub fn about(self, task: &Task, at: Timestamp) -> Event {
        let title = task
            .display_title()
            .map(|title| format!("“{}” ", words::shortened(title, 80)))
            .unwrap_or_default();
        let text = format!(
            "{}\n{title}{} (task {})",
            words::plain(&self.text.to_string()),
            task.url,
            task.id
        );
        let lines: Vec<String> = text.splitn(2, '\n').map(words::plain).collect();
        Event {
            text: lines.join("\n").into(),
            task: serde_json::to_value(task.view()).unwrap_or_default(),
            ..self.at(at)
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
    pub fn task_id(&self) -> Option<TaskId> {
        self.task["id"].as_str()?.parse().ok()
    }

    pub fn job_id(&self) -> Option<JobId> {
        self.job["id"].as_str()?.parse().ok()
    }
}
