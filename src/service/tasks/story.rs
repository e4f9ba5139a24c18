//! A task with all that has happened to it.

use jiff::Timestamp;
use serde::Serialize;

use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        event::Notification,
        message::{Message, message},
        phrase,
        task::{
            LookRecord, Task, TaskView,
            picture::{Caption, Picture},
        },
    },
    fetch::har,
    service::Service,
    store::tasks::HistoryEntry,
};

pub(crate) struct Story {
    pub task: Task,
    pub history: Vec<HistoryEntry>,
    pub looks: Vec<LookRecord>,
    pub notifications: Vec<Notification>,
    pub pictures: Vec<Caption>,
    pub screenshot_failure: Option<Message>,
    /// Whether any responses behind its status changes are still kept.
    pub has_evidence: bool,
}

#[derive(Serialize)]
pub(crate) struct StoryView<'a> {
    #[serde(flatten)]
    task: TaskView<'a>,
    history: &'a [HistoryEntry],
    looks: &'a [LookRecord],
    notifications: &'a [Notification],
    pictures: &'a [Caption],
}

/// One moment in a task's life.
pub(crate) struct StoryStep {
    pub at: Timestamp,
    pub what: Message,
    pub detail: Option<Message>,
}

impl StoryStep {
    fn new(at: Timestamp, what: Message, detail: Message) -> Self {
        let detail = Some(detail);
        Self { at, what, detail }
    }
}

impl From<&HistoryEntry> for StoryStep {
    fn from(entry: &HistoryEntry) -> Self {
        let reason = &entry.reason;
        let detail = match &entry.by {
            Some(actor) => message!("tasks-step-by", reason, actor),
            None => reason.clone(),
        };
        Self::new(entry.at, entry.status.label(), detail)
    }
}

impl Story {
    /// What happened when, in order.
    pub fn timeline(&self, config: &Config) -> Vec<StoryStep> {
        let task = &self.task;
        let published_at = task.known_publication();
        let since_publication = |at: Timestamp| {
            let span = phrase::span(at.duration_since(published_at.unwrap_or(task.added_at)));
            match published_at {
                Some(_) => message!("tasks-step-after-publication", span),
                None => message!("correct-after-adding", span),
            }
        };
        let mut steps = Vec::from_iter(published_at.map(|at| StoryStep {
            at,
            what: message!("tasks-step-published"),
            detail: None,
        }));
        if let Some(at) = task.first_readable_at {
            steps.push(StoryStep::new(
                at,
                message!("tasks-step-readable"),
                since_publication(at),
            ));
        }
        let listing = config.platforms.get(&task.platform).probe.listing();
        if let Some((at, listing)) = task.listed_at.zip(listing) {
            let what = message!("tasks-step-listed", listing = listing.to_string());
            steps.push(StoryStep::new(at, what, since_publication(at)));
        }
        steps.extend(self.history.iter().map(StoryStep::from));
        if let Some(at) = task.last_confirmed_at {
            let days = message!("tasks-step-days", days = task.days_confirmed);
            steps.push(StoryStep::new(at, message!("tasks-step-confirmed"), days));
        }
        for picture in &self.pictures {
            steps.push(StoryStep::new(
                picture.at,
                message!("picture-step"),
                picture.occasion.label(),
            ));
        }
        steps.sort_by_key(|step| step.at);
        steps
    }

    pub fn view(&self) -> StoryView<'_> {
        StoryView {
            task: self.task.view(),
            history: &self.history,
            looks: &self.looks,
            notifications: &self.notifications,
            pictures: &self.pictures,
        }
    }
}

impl Service {
    pub async fn story(&self, reference: &str) -> Result<Story> {
        let task = self.task(reference).await?;
        let store = &self.app.store;
        Ok(Story {
            history: store.task_history(task.id).await?,
            looks: store.looks(vec![task.id]).await?.pop().unwrap_or_default(),
            notifications: store.notifications_of_task(task.id).await?,
            pictures: store.captions(task.id).await?,
            screenshot_failure: store.screenshot_failure(task.id).await?,
            has_evidence: store.has_evidence(task.id).await?,
            task,
        })
    }

    pub async fn pictures(&self, reference: &str) -> Result<Vec<Picture>> {
        self.app
            .store
            .pictures(self.task(reference).await?.id)
            .await
    }

    /// The responses behind the task's status changes, as one HAR.
    pub async fn evidence(&self, reference: &str) -> Result<serde_json::Value> {
        let id = self.task(reference).await?.id;
        let hars = self.app.store.evidence(id).await?;
        if hars.is_empty() {
            let kept_for = phrase::span(self.app.config.keep_evidence);
            return Err(Error::new(message!("tasks-no-evidence", id, kept_for)).not_found());
        }
        Ok(har::joined(hars))
    }
}
