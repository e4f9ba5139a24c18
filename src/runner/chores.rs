//! What a runner does besides looking at posts.

use std::time::Duration;

use super::{App, Stop};
use crate::domain::{error::Result, event::Alert, time::after};

const EVERY: Duration = Duration::from_secs(5);
const HEARTBEAT_EVERY: Duration = Duration::from_mins(1);

/// An error is logged and waited out.
async fn repeat<Work: Future<Output = Result<()>>>(
    pause: Duration,
    stop: &Stop,
    chore: impl Fn() -> Work,
) {
    loop {
        tokio::select! {
            done = chore() => done.unwrap_or_else(|error| tracing::error!("{error}")),
            () = stop.asked() => return,
        }
        if !stop.pause(pause).await {
            return;
        }
    }
}

impl App {
    /// Each in a loop of its own, so that a slow site cannot hold up the watchdog.
    pub(super) async fn keep_up_chores(&self, stop: &Stop) {
        tokio::join!(
            repeat(HEARTBEAT_EVERY, stop, || self.heartbeat()),
            repeat(EVERY, stop, || self.watchdog()),
            repeat(EVERY, stop, || self.daily_chores())
        );
    }

    pub(super) async fn heartbeat(&self) -> Result<()> {
        self.store.note_run(self.now()).await?;
        self.store.forget_past_turns().await?;
        self.store
            .forget_evidence(after(self.now(), -self.config.keep_evidence))
            .await
    }

    pub(super) async fn watchdog(&self) -> Result<()> {
        self.store.watch_jobs(self.config.clone(), self.now()).await
    }

    pub(super) async fn daily_chores(&self) -> Result<()> {
        self.read_followers_when_due().await?;
        self.daily_summary().await?;
        self.review_when_due().await
    }

    async fn daily_summary(&self) -> Result<()> {
        const NAME: &str = "daily_summary";
        let Some(time) = self.config.daily_summary else {
            return Ok(());
        };
        let Some(today) = self.due_daily(NAME, time).await? else {
            return Ok(());
        };
        let counts: Vec<String> = self
            .store
            .count_by_status()
            .await?
            .iter()
            .map(|(status, count)| format!("{count} {status}"))
            .collect();
        let tasks = if counts.is_empty() {
            "no tasks".into()
        } else {
            counts.join(", ")
        };
        let (_, parked) = self.store.backlog().await?;
        let text = format!(
            "Daily summary for {today}: {tasks}; {parked} undelivered. pubverify is running"
        );
        self.store
            .reach(
                NAME.into(),
                today.to_string(),
                Some(Alert::done("summary.daily", text.into()).at(self.now())),
            )
            .await
            .map(drop)
    }
}
