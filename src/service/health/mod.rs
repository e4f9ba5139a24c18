//! Whether all is well: briefly for a monitor, and at length, with each cure, for `doctor`.

pub(crate) mod openclaw;
mod records;
mod roads;
mod setup;

use std::time::Duration;

use jiff::Timestamp;
use serde::Serialize;

pub(crate) use self::setup::examine_setup;
use super::{
    App, Service,
    tasks::{Filter, TaskCounts},
};
use crate::domain::{
    error::{Error, Result},
    event::Undelivered,
    message::{Message, message},
    platform::Platform,
};

/// A monitor wants to hear of an absent database now, not once it has been waited for.
const ANSWER_WITHIN: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Health {
    Ok,
    Warning,
    Failed,
}

/// One line of `doctor`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Finding {
    pub check: String,
    /// `check`, for people.
    #[serde(skip)]
    pub label: Message,
    pub status: Health,
    pub detail: Message,
}

impl Finding {
    pub fn new(check: &str, status: Health, detail: Message) -> Self {
        Self {
            check: check.into(),
            label: message!("doctor-check", check),
            status,
            detail,
        }
    }

    pub fn failed(check: &str, error: &Error) -> Self {
        Self::new(check, Health::Failed, error.message().clone())
    }

    fn of_platform(platform: &Platform, status: Health, detail: Message) -> Self {
        Self {
            label: platform.label(),
            ..Self::new(&platform.name, status, detail)
        }
    }
}

/// Counts alone, read from the store, so that every process gives the same.
pub(crate) struct Metrics {
    /// A status that no task has is left out.
    pub tasks: TaskCounts,
    pub backlog: Undelivered,
    pub due_tasks: i64,
    pub overdue_jobs: i64,
    pub last_run: Option<Timestamp>,
}

impl App {
    /// Fails unless the store would take a change now.
    pub async fn check_health(&self) -> Result<()> {
        let silent = |_| Error::new(message!("doctor-database-silent")).transient();
        tokio::time::timeout(ANSWER_WITHIN, self.store.probe())
            .await
            .map_err(silent)?
    }

    pub async fn metrics(&self) -> Result<Metrics> {
        let now = self.now();
        Ok(Metrics {
            tasks: self.task_counts(Filter::default()).await?,
            backlog: self.store.outbox_backlog().await?,
            due_tasks: self.count_due_by(now).await? as i64,
            overdue_jobs: self.store.overdue_jobs(now).await?.len() as i64,
            last_run: self.store.last_run().await?,
        })
    }

    async fn count_due_by(&self, time: Timestamp) -> Result<usize> {
        let hosts = self.store.due_hosts(time).await?;
        Ok(hosts.iter().map(|(_, tasks)| tasks).sum())
    }
}

/// Neither needs a role: a monitor has none.
impl Service {
    pub async fn check_health(&self) -> Result<()> {
        self.app.check_health().await
    }

    pub async fn metrics(&self) -> Result<Metrics> {
        self.app.metrics().await
    }
}
