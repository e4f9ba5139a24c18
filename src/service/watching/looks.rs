//! Looks that a caller asks for, with or without a runner at work.

use std::time::Duration;

use tokio::time::Instant;

use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::message,
        task::{Task, TaskStatus},
    },
    fetch::{host_of, replay::Har},
    service::{App, Service, Stop, TICK},
    store::{Committed, LEASE},
};

impl Service {
    /// One look, now. Only the owner may supply a HAR for it.
    pub async fn look(&self, reference: &str, har: Option<&Har>) -> Result<Task> {
        let action = match har {
            Some(_) => Action::OverruleTask,
            None => Action::Watch,
        };
        let app = self.allow(action).await?;
        app.look_now(self.task(reference).await?, har).await?;
        // Asked for again, since a merge may have made it a task that the caller does not see.
        self.task(reference).await
    }

    /// Blocks while the task is pending, and makes its due looks itself. `progress` hears of each.
    pub async fn wait(
        &self,
        reference: &str,
        timeout: Option<Duration>,
        progress: impl Fn(&Task),
    ) -> Result<Task> {
        let until = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let mut told = None;
        loop {
            let mut task = self.task(reference).await?;
            if self.app.look_if_due(&task).await? {
                task = self.task(reference).await?;
            }
            let left = until.map(|until| until.saturating_duration_since(Instant::now()));
            if task.status != TaskStatus::Pending || left.is_some_and(|left| left.is_zero()) {
                return Ok(task);
            }
            if told.replace(task.next_check_at) != Some(task.next_check_at) {
                progress(&task);
            }
            tokio::time::sleep(left.unwrap_or(TICK).min(TICK)).await;
        }
    }
}

impl App {
    /// If a runner is looking at the task, that look is waited for first.
    async fn look_now(&self, mut task: Task, har: Option<&Har>) -> Result<()> {
        let give_up = Instant::now() + LEASE.unsigned_abs() + Duration::from_secs(5);
        while task.status != TaskStatus::Cancelled {
            match self.try_look(&task, har).await? {
                Some(Committed::Kept(_)) => {
                    self.deliver_briefly().await;
                    break;
                }
                Some(Committed::Merged(survivor)) => task = survivor,
                _ if Instant::now() >= give_up => {
                    return Err(Error::new(message!("tasks-busy", id = task.id)).transient());
                }
                _ => {
                    tokio::time::sleep(TICK).await;
                    task = self.task(task.id).await?;
                }
            }
        }
        Ok(())
    }

    /// Makes a pending task's look if that is due, and says whether it did.
    async fn look_if_due(&self, task: &Task) -> Result<bool> {
        let is_due = task.next_check_at.is_some_and(|due| due <= self.now());
        if task.status != TaskStatus::Pending || !is_due || self.is_resting(task).await? {
            return Ok(false);
        }
        let has_looked = self.try_look(task, None).await?.is_some();
        if has_looked {
            self.deliver_briefly().await;
        }
        Ok(has_looked)
    }

    /// Whether the task's host has asked for a pause that is not over.
    pub async fn is_resting(&self, task: &Task) -> Result<bool> {
        let url = self.subject(task)?.target.url;
        let resting = self.store.resting_hosts(self.now()).await?;
        Ok(resting.iter().any(|(host, _)| host == host_of(&url)))
    }

    /// `None` if someone else is looking at the task.
    pub async fn try_look(&self, task: &Task, har: Option<&Har>) -> Result<Option<Committed>> {
        let Some(claim) = self.store.claim_task(task.id, self.now()).await? else {
            return Ok(None);
        };
        self.look_at(claim, har, &Stop::never()).await.map(Some)
    }
}
