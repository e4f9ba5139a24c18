//! Counts that a platform's export gave, each for a post or for the account.

use jiff::Timestamp;
use pubverify_probes::{Target, same_title};

use super::gather::Reading;
use crate::domain::{
    error::{Result, fault},
    id::TaskId,
    task::Task,
};

/// One row's counts.
#[derive(Clone)]
pub(crate) struct Imported {
    pub place: String,
    /// `None` for the account's followers.
    pub post: Option<PostName>,
    pub reading: Reading,
}

/// How a row names its post: by one of these at least.
#[derive(Clone)]
pub(crate) struct PostName {
    pub target: Option<Target>,
    pub title: Option<String>,
    pub published_at: Option<Timestamp>,
}

impl std::fmt::Display for PostName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.target
            .as_ref()
            .map(|target| target.url.as_str())
            .or(self.title.as_deref())
            .unwrap_or("")
            .fmt(formatter)
    }
}

impl PostName {
    pub fn key(&self) -> String {
        self.target
            .as_ref()
            .map_or_else(|| self.title.clone().unwrap_or_default(), Target::key)
    }

    /// The one task with this title. A row whose link names another post by its id is not that task's.
    pub fn by_title(&self, tasks: &[Task]) -> Result<Option<TaskId>> {
        let Some(title) = &self.title else {
            return Ok(None);
        };
        let is_another = |task: &Task| {
            self.target.as_ref().is_some_and(|target| {
                target.platform != task.platform
                    || (target.id.is_some() && task.post_id.is_some())
                    || task.platform == pubverify_probes::WEB
            })
        };
        let has_title = |task: &&Task| {
            !is_another(task)
                && task
                    .title
                    .iter()
                    .chain(&task.shown.title)
                    .any(|known| same_title(known, title))
        };
        match tasks.iter().filter(has_title).collect::<Vec<_>>()[..] {
            [first, second, ..] => Err(fault!(
                "tasks {} and {} both have this title; add a column of links",
                first.id,
                second.id
            )),
            ref at_most_one => Ok(at_most_one.first().map(|task| task.id)),
        }
    }
}
