//! Counts that a platform's export gave, and the tasks that they belong to.

use std::collections::HashMap;

use jiff::Timestamp;
use pubverify_probes::{Target, WEB, same_title};

use super::Reading;
use crate::domain::{
    error::{Error, Result},
    id::TaskId,
    message::{Message, message},
    task::{Task, article},
};

/// One row's counts.
#[derive(Clone)]
pub(crate) struct Imported {
    pub place: Message,
    /// `None` for the account's own counts.
    pub post: Option<PostName>,
    pub reading: Reading,
}

/// How a row names its post: by a link or a title at least.
#[derive(Clone)]
pub(crate) struct PostName {
    pub target: Option<Target>,
    pub title: Option<String>,
    pub published_at: Option<Timestamp>,
}

impl PostName {
    pub fn key(&self) -> String {
        match &self.target {
            Some(target) => target.key(),
            None => self.title.clone().unwrap_or_default(),
        }
    }

    /// Its link, else its title.
    pub fn shown(&self) -> &str {
        let link = self.target.as_ref().map(|target| target.url.as_str());
        link.or(self.title.as_deref()).unwrap_or_default()
    }

    /// Whether its link shows it to be another post than the task's, whatever their titles.
    fn differs_from(&self, task: &Task) -> bool {
        self.target.as_ref().is_some_and(|target| {
            target.platform != task.platform
                || task.platform == WEB
                || (target.id.is_some() && task.post_id.is_some())
        })
    }
}

/// An account's tasks, by the titles that they were given or show.
pub(crate) struct Titles<'a>(HashMap<Option<String>, Vec<&'a Task>>);

fn titles(task: &Task) -> impl Iterator<Item = &String> {
    task.title.iter().chain(&task.shown.title)
}

impl<'a> Titles<'a> {
    pub fn of(tasks: impl IntoIterator<Item = &'a Task>) -> Self {
        let mut index: HashMap<_, Vec<&Task>> = HashMap::new();
        for task in tasks {
            for title in titles(task) {
                let alike = index.entry(article(title)).or_default();
                alike.push(task);
                alike.dedup_by_key(|task| task.id);
            }
        }
        Self(index)
    }

    /// The task with the post's title. Of several, the one that was published nearest to the row's time.
    pub fn find(&self, post: &PostName) -> Result<Option<TaskId>> {
        let Some(title) = &post.title else {
            return Ok(None);
        };
        let mut alike = self.0.get(&article(title)).cloned().unwrap_or_default();
        alike.retain(|task| {
            !post.differs_from(task) && titles(task).any(|known| same_title(known, title))
        });
        let distance = |task: &&Task| {
            let published = task.shown.published_at.unwrap_or(task.published_at);
            post.published_at
                .map(|at| at.duration_since(published).abs())
        };
        alike.sort_by_key(distance);
        match alike[..] {
            [first, second, ..] if distance(&first) == distance(&second) => {
                let message = message!("import-same-title", first = first.id, second = second.id);
                Err(Error::new(message))
            }
            _ => Ok(alike.first().map(|task| task.id)),
        }
    }
}
