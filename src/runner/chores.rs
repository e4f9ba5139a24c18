//! What a runner does besides looking at posts.

use std::time::Duration;

use super::{App, Stop};
use crate::domain::{error::Result, time::after};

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
}
