//! Which tasks to list, export or cancel.

use jiff::Timestamp;
use percent_encoding::percent_decode_str;

use super::{Task, TaskStatus, attention::Concern};
use crate::domain::{
    display_as_json_name,
    id::{ArticleId, JobId, TaskId},
    words,
};

/// Whether a task's status tells how its post stands now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Watch {
    Current,
    /// Its site or our network is failing.
    Held,
    Ended,
}

display_as_json_name!(Watch);

impl Watch {
    pub const ALL: [Self; 3] = [Self::Current, Self::Held, Self::Ended];
}

/// Each part that is given narrows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Filter {
    pub ids: Option<Vec<TaskId>>,
    pub statuses: Vec<TaskStatus>,
    pub platform: Option<String>,
    pub accounts: Option<Vec<String>>,
    /// An agent and its accounts: their tasks, and those that it added with no account.
    pub of_agent: Option<(String, Vec<String>)>,
    pub labels: Vec<(String, String)>,
    pub job: Option<JobId>,
    pub article: Option<ArticleId>,
    pub title_key: Option<String>,
    pub concern: Option<Concern>,
    pub watch: Option<Watch>,
    /// Each is in its [`search_text`], as [`searchable`] spells it.
    pub words: Vec<String>,
    /// Of the publication time; the end is not included.
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
}

/// Links hold Chinese as it is or escaped, and people type either.
pub(crate) fn searchable(text: &str) -> String {
    words::folded(&percent_decode_str(text).decode_utf8_lossy())
}

/// What a search looks through: the link, the title as it was given and as it was shown, and the labels' values.
pub(crate) fn search_text(task: &Task) -> String {
    let parts = [
        Some(&task.url),
        task.title.as_ref(),
        task.shown.title.as_ref(),
    ];
    let parts = parts
        .into_iter()
        .flatten()
        .chain(task.labels.values())
        .map(|part| searchable(part));
    Vec::from_iter(parts).join(" ")
}
