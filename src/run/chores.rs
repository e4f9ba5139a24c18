//! What a runner does besides looking at posts.

use std::time::Duration;

use jiff::civil::{Date, Time};

use super::{App, Stop};
use crate::{clock::after, error::Result, notify::Alert};

const EVERY: Duration = Duration::from_secs(5);
/// The note that a runner is at work, and the clearing out, need no more.
const ROUNDS_A_HEARTBEAT: u32 = 12;

impl App {
    pub(super) async fn keep_up_chores(&self, stop: &Stop) {
        for round in 0.. {
            let heartbeat =
                if round % ROUNDS_A_HEARTBEAT == 0 { self.store.note_run(self.now()).await } else { Ok(()) };
            let done = tokio::select! {
                done = self.chores() => done,
                () = stop.asked() => return,
            };
            if let Err(error) = heartbeat.and(done) {
                tracing::error!("{error}");
            }
            if !stop.pause(EVERY).await {
                return;
            }
        }
    }

    pub(super) async fn chores(&self) -> Result<()> {
        self.store.forget_evidence(after(self.now(), -self.config.keep_evidence)).await?;
        self.daily_summary().await
    }

    /// Today, if the local time has reached `time` and the chore `name` is not done for it yet.
    pub(super) async fn due_today(&self, name: &str, time: Time) -> Result<Option<Date>> {
        let local = self.config.zone().to_datetime(self.now());
        let is_due = local.time() >= time && !self.store.has_reached(name.into(), local.date().to_string()).await?;
        Ok(is_due.then(|| local.date()))
    }

    async fn daily_summary(&self) -> Result<()> {
        const NAME: &str = "daily_summary";
        let Some(time) = self.config.daily_summary else { return Ok(()) };
        let Some(today) = self.due_today(NAME, time).await? else { return Ok(()) };
        let counts: Vec<String> =
            self.store.count_by_status().await?.iter().map(|(status, count)| format!("{count} {status}")).collect();
        let tasks = if counts.is_empty() { "no tasks".into() } else { counts.join(", ") };
        let (_, parked) = self.store.backlog().await?;
        let text = format!("Daily summary for {today}: {tasks}; {parked} undelivered. pubverify is running");
        self.store.tell_once(NAME.into(), today.to_string(), Alert::done("summary.daily", text).at(self.now())).await
    }
}
