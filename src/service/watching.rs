//! What people do with tasks: add, find, look at, wait for and cancel them.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use tokio::time::Instant;

use super::{App, Courier, Stop, TICK};
use crate::{
    domain::{
        error::{Result, fault},
        event::{Alert, Event},
        task::{LookRecord, Task, TaskStatus, TaskView, WatchRequest},
        time::after,
        words,
    },
    fetch::replay::Har,
    input,
    store::{Change, Committed, Filter, LEASE, Notification, Page},
};

/// Cron's usual five minutes, with room for a slow run.
const RUNNER_SEEN_WITHIN: SignedDuration = SignedDuration::from_mins(15);

/// A task with all that has happened to it.
pub(crate) struct Story {
    pub task: Task,
    pub history: Vec<Change>,
    pub looks: Vec<LookRecord>,
    pub notifications: Vec<Notification>,
}

#[derive(Serialize)]
pub(crate) struct StoryView<'a> {
    #[serde(flatten)]
    task: TaskView<'a>,
    history: &'a [Change],
    looks: &'a [LookRecord],
    notifications: &'a [Notification],
}

impl Story {
    /// What happened when, with its details, in order.
    pub fn steps(&self, config: &crate::config::Config) -> Vec<(Timestamp, String, String)> {
        let Self { task, history, .. } = self;
        let took = |time: Timestamp| {
            format!(
                "{} after publication",
                words::span(time.duration_since(task.published_at))
            )
        };
        let listing = config
            .platforms
            .get(&task.platform)
            .probe
            .listing()
            .map(|listing| format!("in {listing}"))
            .unwrap_or_default();
        let mut steps = vec![(task.published_at, "published".to_owned(), String::new())];
        steps.extend(
            task.first_readable_at
                .map(|time| (time, "first readable".into(), took(time))),
        );
        steps.extend(task.listed_at.map(|time| (time, listing, took(time))));
        steps.extend(history.iter().map(|change| {
            (
                change.at,
                change.status.to_string(),
                words::plain(&change.reason.to_string()),
            )
        }));
        steps.extend(task.last_confirmed_at.map(|time| {
            (
                time,
                "last confirmed".into(),
                format!(
                    "seen on {}",
                    words::counted(task.days_confirmed as usize, "day")
                ),
            )
        }));
        steps.sort_by_key(|(time, ..)| *time);
        steps
    }

    pub fn view(&self) -> StoryView<'_> {
        StoryView {
            task: self.task.view(),
            history: &self.history,
            looks: &self.looks,
            notifications: &self.notifications,
        }
    }
}

fn acknowledgement(tasks: &[Task], now: Timestamp) -> Event {
    match tasks {
        [only] if only.status == TaskStatus::Pending => {
            Alert::ack("post.added", "Accepted: pending, not verified yet".into()).about(only, now)
        }
        [only] => Alert::ack(
            "post.added",
            format!("Accepted: watched already, and {}", only.status).into(),
        )
        .about(only, now),
        _ => {
            let pending = tasks
                .iter()
                .filter(|task| task.status == TaskStatus::Pending)
                .count();
            Alert::ack(
                "post.added",
                format!(
                    "Accepted {} posts: {pending} pending, not verified yet",
                    tasks.len()
                )
                .into(),
            )
            .at(now)
        }
    }
}

impl App {
    /// Makes no request. `vet` may refuse to amend a task that exists.
    pub async fn add(
        &self,
        requests: Vec<WatchRequest>,
        vet: impl Fn(&Task, &WatchRequest) -> Result<()> + Send + 'static,
    ) -> Result<Vec<Task>> {
        self.store
            .add(
                requests,
                self.config.clone(),
                self.now(),
                vet,
                acknowledgement,
            )
            .await
    }

    pub async fn has_runner(&self) -> Result<bool> {
        Ok(self
            .store
            .last_run()
            .await?
            .is_some_and(|at| after(at, RUNNER_SEEN_WITHIN) >= self.now()))
    }

    /// By its id, or by any spelling of its link.
    pub async fn find(&self, reference: &str) -> Result<Task> {
        let found = match reference.trim().trim_start_matches('#').parse() {
            Ok(id) => self.store.task(id).await?,
            Err(_) => {
                self.store
                    .task_by_key(input::target(reference, &self.config.platforms.catalogue)?.key())
                    .await?
            }
        };
        found.ok_or_else(|| {
            fault!(
                "there is no task {}; `pubverify list` shows them, and `pubverify add URL` makes one",
                words::shortened(reference, 120)
            )
            .not_found()
        })
    }

    /// Every task that matches, oldest first.
    pub async fn all_tasks(&self, filter: &Filter) -> Result<Vec<Task>> {
        const PAGE: usize = 2_000;
        let mut tasks: Vec<Task> = Vec::new();
        loop {
            let page = self
                .store
                .tasks(
                    filter.clone(),
                    Page {
                        after: tasks.last().map(|last| last.id.0),
                        most: PAGE,
                        ..Page::ALL
                    },
                )
                .await?;
            let is_last = page.len() < PAGE;
            tasks.extend(page);
            if is_last {
                return Ok(tasks);
            }
        }
    }

    pub async fn story(&self, task: Task) -> Result<Story> {
        let history = self.store.history(task.id).await?;
        let looks = self
            .store
            .looks(vec![task.id])
            .await?
            .pop()
            .unwrap_or_default();
        Ok(Story {
            notifications: self.store.notifications_of_task(task.id).await?,
            task,
            history,
            looks,
        })
    }

    pub async fn cancel(&self, filter: Filter) -> Result<Vec<Task>> {
        self.store
            .cancel(filter, self.now(), |task, now| {
                Alert::ack("post.cancelled", "Cancelled: no longer watched".into()).about(task, now)
            })
            .await
    }

    /// One look, now. If a runner is looking at the task, that look is waited for first.
    pub async fn look_now(&self, mut task: Task, har: Option<&Har>) -> Result<Task> {
        let give_up = Instant::now() + LEASE.unsigned_abs() + Duration::from_secs(5);
        while task.status != TaskStatus::Cancelled {
            match self.try_look(&task, har).await? {
                Some(Committed::Kept(task)) => {
                    self.deliver_now().await;
                    return Ok(task);
                }
                Some(Committed::Merged(older)) => task = older,
                _ if Instant::now() >= give_up => {
                    return Err(fault!(
                        "another runner is still looking at task {}; try again in a minute",
                        task.id
                    ));
                }
                _ => {
                    tokio::time::sleep(TICK).await;
                    task = self.find(&task.id.to_string()).await?;
                }
            }
        }
        Ok(task)
    }

    pub async fn is_resting(&self, task: &Task) -> Result<bool> {
        let host = crate::fetch::host_of(&self.subject(task)?.target.url).to_owned();
        Ok(self
            .store
            .resting_hosts(self.now())
            .await?
            .iter()
            .any(|(resting, _)| *resting == host))
    }

    pub async fn try_look(&self, task: &Task, har: Option<&Har>) -> Result<Option<Committed>> {
        let Some(claim) = self.store.claim_task(task.id, self.now()).await? else {
            return Ok(None);
        };
        self.look_at(claim, har, &Stop::never()).await.map(Some)
    }

    /// Blocks while the task is pending, and makes its due looks itself. `progress` hears of each new reason.
    pub async fn wait(
        &self,
        mut task: Task,
        timeout: Option<Duration>,
        progress: impl Fn(&Task),
    ) -> Result<Task> {
        let until = timeout.map(|timeout| Instant::now() + timeout);
        let mut told = None;
        loop {
            let now = self.now();
            let is_due = task.status == TaskStatus::Pending
                && task.next_check_at.is_some_and(|due| due <= now);
            if is_due
                && !self.is_resting(&task).await?
                && self.try_look(&task, None).await?.is_some()
            {
                self.deliver_now().await;
            }
            task = self.find(&task.id.to_string()).await?;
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

    /// So that the owner hears even when no runner is at work. What fails here stays in the outbox.
    pub async fn deliver_now(&self) {
        let delivered = async { Courier::new(self)?.deliver(&Stop::never()).await };
        if let Err(error) = delivered.await {
            tracing::warn!("notifications stay in the outbox: {error}");
        }
    }
}
