//! What a runner does besides looking at posts.

use std::{collections::HashSet, time::Duration};

use tokio::sync::Mutex;

use super::{App, Stop};
use crate::domain::{error::Result, time::after};

const EVERY: Duration = Duration::from_secs(5);
const HEARTBEAT_EVERY: Duration = Duration::from_mins(1);
const ACCOUNTS_EVERY: Duration = Duration::from_hours(1);

/// An error is logged and waited out. The chore must heed `stop` itself.
async fn repeat_whole<Work: Future<Output = Result<()>>>(
    pause: Duration,
    stop: &Stop,
    chore: impl Fn() -> Work,
) {
    loop {
        (chore().await).unwrap_or_else(|error| tracing::error!("{error}"));
        if !stop.pause(pause).await {
            return;
        }
    }
}

/// For a chore that may be dropped at any point.
async fn repeat<Work: Future<Output = Result<()>>>(
    pause: Duration,
    stop: &Stop,
    chore: impl Fn() -> Work,
) {
    repeat_whole(pause, stop, || stop.unless_asked(chore())).await;
}

impl App {
    /// Each in a loop of its own, so that a slow site cannot hold up the watchdog.
    pub(super) async fn keep_up_chores(&self, stop: &Stop) {
        let told = Mutex::default();
        tokio::join!(
            repeat(HEARTBEAT_EVERY, stop, || self.heartbeat()),
            repeat(ACCOUNTS_EVERY, stop, || self.check_accounts(&told)),
            repeat(EVERY, stop, || self.watchdog()),
            repeat(EVERY, stop, || self.watch_outage()),
            repeat_whole(EVERY, stop, || self.read_lists_when_due(stop)),
            repeat(EVERY, stop, || self.collect_when_due()),
            repeat(EVERY, stop, || self.daily_chores())
        );
    }

    /// Shows that a runner is at work, mends what a wrong clock did, and drops what is too old to keep.
    pub(super) async fn heartbeat(&self) -> Result<()> {
        let (timeline, was_rewound) = self.store.keep_time(self.config.clone()).await?;
        let now = self.now();
        if was_rewound {
            tracing::warn!(
                "the clock ran ahead and has come back; later times in the store are moved back to {now}"
            );
        }
        if let Some(trouble) = timeline.trouble(now).filter(|_| timeline.is_ahead_of(now)) {
            tracing::warn!("{}", self.config.language.render(&trouble));
        }
        self.note_sleep().await?;
        self.store.note_run(now).await?;
        self.store.forget_past_turns().await?;
        let expired_before = after(timeline.trusted(now), -self.config.keep_evidence);
        self.store.forget_pictures(expired_before).await?;
        self.store.forget_evidence(expired_before).await
    }

    /// Takes up the posts of accounts that were renamed or put back. What is in `told` is not said again.
    pub(super) async fn check_accounts(&self, told: &Mutex<HashSet<String>>) -> Result<()> {
        for difference in self.resume_accounts().await? {
            let text = self.config.language.render(&difference);
            if told.lock().await.insert(text.clone()) {
                tracing::warn!("{text}");
            }
        }
        Ok(())
    }

    pub(super) async fn watchdog(&self) -> Result<()> {
        self.store
            .watch_jobs(self.config.clone(), self.now())
            .await?;
        // After the jobs, which may have begun a search for a copy that would else count as missing.
        self.store
            .watch_articles(self.config.clone(), self.now())
            .await?;
        self.store.remind_of_reviews(self.now()).await
    }

    /// One that fails keeps no other from its turn.
    pub(super) async fn daily_chores(&self) -> Result<()> {
        let followers = self.read_followers_when_due().await;
        let summary = self.daily_summary().await;
        let reviews = self.review_when_due().await;
        let remaining = self.remaining_reviews().await;
        followers.and(summary).and(reviews).and(remaining)
    }
}
