//! Does what is due: once, or until it is stopped.

mod lanes;

use std::time::Duration;

use tokio::{sync::Mutex, time::Instant};

use self::lanes::Lanes;
use super::{App, Courier, SEND_WITHIN, Stop};
use crate::{domain::error::Result, service::TICK};

const REPORT_EVERY: Duration = Duration::from_secs(30);
const HEAD_START_OF_LISTS: Duration = Duration::from_secs(3);
const AFTER_AN_ERROR: Duration = Duration::from_secs(5);

impl App {
    /// Does all that is due now, delivers the outbox, and returns the number of looks.
    pub(super) async fn run_once(&self, stop: &Stop) -> Result<usize> {
        self.run_once_with(&Courier::new(self)?, stop).await
    }

    pub(super) async fn run_once_with(&self, courier: &Courier<'_>, stop: &Stop) -> Result<usize> {
        // Before anything else goes by the clock.
        self.heartbeat().await?;
        let report = async || {
            let watched = self.watchdog().await;
            courier.deliver(stop).await.and(watched)
        };
        let (finish, finished) = Stop::on_demand();
        let work = async {
            let looks = self.do_all_due(stop).await;
            // Snapshots take the longest, and no alarm may wait for them.
            let told = match self.is_review_due().await {
                Ok(true) => report().await,
                other => other.map(drop),
            };
            let daily = self.do_daily_work(stop).await;
            finish.send_replace(true);
            told.and(daily).and(looks)
        };
        // A long run must not keep the owner waiting for what is known already.
        let meanwhile = async {
            while finished.pause(REPORT_EVERY).await {
                if let Err(error) = self.heartbeat().await.and(report().await) {
                    tracing::error!("{error}");
                }
            }
        };
        let (looks, ()) = tokio::join!(work, meanwhile);
        report().await?;
        looks
    }

    async fn do_all_due(&self, stop: &Stop) -> Result<usize> {
        let accounts = self.check_accounts(&Mutex::default()).await;
        let (lists, looks) = self.read_and_look(stop).await;
        let outage = self.watch_outage().await;
        accounts.and(lists).and(outage).and(looks)
    }

    async fn do_daily_work(&self, stop: &Stop) -> Result<()> {
        // First, so that the night's figures have their counts.
        let collected = stop.unless_asked(self.collect_when_due()).await;
        let chains = self.run_chains(stop).await;
        let chores = stop.unless_asked(self.daily_chores()).await;
        collected.and(chains).and(chores)
    }

    /// Lists go first, since they bring tasks, but the looks that are due do not wait for a slow one.
    async fn read_and_look(&self, stop: &Stop) -> (Result<()>, Result<usize>) {
        let mut lists = Box::pin(self.read_lists_when_due(stop));
        let (read, early) = match tokio::time::timeout(HEAD_START_OF_LISTS, &mut lists).await {
            Ok(read) => (read, Ok(0)),
            Err(_) => tokio::join!(lists, self.look_at_all_due(stop)),
        };
        let late = self.look_at_all_due(stop).await;
        (read, early.and_then(|early| Ok(early + late?)))
    }

    /// A lane that fails stops no other. The first error is returned once they have all ended.
    async fn look_at_all_due(&self, stop: &Stop) -> Result<usize> {
        let mut lanes = Lanes::new(self, Some(self.now()), stop);
        let mut looks = 0;
        let mut first_error = None;
        loop {
            let before = looks;
            lanes.open().await?;
            while let Some(ended) = lanes.join().await {
                match ended {
                    Ok(made) => looks += made,
                    Err(error) => first_error = first_error.or(Some(error)),
                }
            }
            // A merge or a control can make another task due.
            if looks == before || stop.is_asked() {
                break;
            }
        }
        first_error.map_or(Ok(looks), Err)
    }

    /// Runs until stopped. An error is logged and waited out, since nobody is there to restart it.
    pub(super) async fn run_until(&self, stop: &Stop) -> Result<()> {
        let courier = Courier::new(self)?;
        let work = async {
            tokio::join!(
                self.keep_looking(stop),
                courier.keep_delivering(stop),
                self.keep_up_chains(stop),
                self.keep_up_chores(stop)
            )
        };
        // What an absent database keeps from being written is done again, once its lease has lapsed.
        let out_of_time = async {
            stop.asked().await;
            tokio::time::sleep(SEND_WITHIN).await;
        };
        tokio::select! {
            _ = work => {}
            () = out_of_time => {}
        }
        Ok(())
    }

    async fn keep_looking(&self, stop: &Stop) {
        let mut lanes = Lanes::new(self, None, stop);
        while !stop.is_asked() {
            let start = Instant::now();
            let mut first_error = lanes.open().await.err();
            // With a huge backlog, asking what is due must not crowd out the looks.
            let next_tick = Instant::now() + start.elapsed().clamp(TICK, AFTER_AN_ERROR);
            while let Ok(Some(ended)) = tokio::time::timeout_at(next_tick, lanes.join()).await {
                first_error = first_error.or(ended.err());
            }
            stop.pause(next_tick.saturating_duration_since(Instant::now()))
                .await;
            if let Some(error) = first_error {
                tracing::error!("{error}");
                stop.pause(AFTER_AN_ERROR).await;
            }
        }
        while lanes.join().await.is_some() {}
    }
}
