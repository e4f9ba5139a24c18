//! Looks at every task that falls due, with lanes of its own for each host.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use pubverify_probes::WEB;
use tokio::{sync::Semaphore, task::JoinSet};
use url::Url;

use super::{App, Courier, SEND_WITHIN, Stop};
use crate::service::TICK;
use crate::{
    check::batch::{MOST_AT_ONCE, lanes},
    domain::error::Result,
    store::Committed,
};

const REPORT_EVERY: Duration = Duration::from_secs(30);
const AFTER_AN_ERROR: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Lanes {
    running: JoinSet<Result<usize>>,
    hosts: HashMap<tokio::task::Id, String>,
    by_host: HashMap<String, usize>,
}

impl Lanes {
    /// Waits for a lane to end, and gives how many looks it made.
    async fn join(&mut self) -> Option<Result<usize>> {
        let (id, looks) = self
            .running
            .join_next_with_id()
            .await?
            .unwrap_or_else(|crash| (crash.id(), Ok(0)));
        if let Some(host) = self.hosts.remove(&id)
            && let Some(open) = self.by_host.remove(&host).filter(|&open| open > 1)
        {
            self.by_host.insert(host, open - 1);
        }
        Some(looks)
    }
}

impl App {
    /// Does all that is due now, delivers the outbox, and returns the number of looks.
    pub async fn run_once(&self, stop: &Stop) -> Result<usize> {
        let (courier, (finish, finished)) = (Courier::new(self)?, Stop::on_demand());
        let report = async || {
            self.heartbeat().await?;
            self.watchdog().await?;
            courier.deliver(stop).await
        };
        let work = async {
            let done = async {
                Ok::<_, crate::domain::error::Error>((
                    self.look_at_all_due(stop).await?,
                    self.daily_chores().await?,
                ))
            }
            .await;
            finish.send_replace(true);
            done
        };
        // A long run must not keep the owner waiting for what is known already.
        let meanwhile = async {
            while finished.pause(REPORT_EVERY).await {
                report()
                    .await
                    .unwrap_or_else(|error| tracing::error!("{error}"));
            }
        };
        let (done, ()) = tokio::join!(work, meanwhile);
        report().await?;
        done.map(|(looks, ())| looks)
    }

    async fn look_at_all_due(&self, stop: &Stop) -> Result<usize> {
        let (due_by, slots, mut lanes, mut looks) = (
            self.now(),
            Arc::new(Semaphore::new(MOST_AT_ONCE)),
            Lanes::default(),
            0,
        );
        loop {
            self.open_lanes(&mut lanes, &slots, Some(due_by), stop)
                .await?;
            let before = looks;
            while let Some(made) = lanes.join().await {
                looks += made?;
            }
            // A merge or a control can make another task due.
            if looks == before || stop.is_asked() {
                break;
            }
        }
        Ok(looks)
    }

    /// Runs until stopped. An error is logged and waited out, since nobody is there to restart it.
    pub async fn run_until(&self, stop: &Stop) -> Result<()> {
        let courier = Courier::new(self)?;
        let work = async {
            tokio::join!(
                self.keep_looking(stop),
                courier.keep_delivering(stop),
                self.keep_up_chores(stop)
            )
        };
        // What an absent database keeps from being written is done again, once its lease has lapsed.
        tokio::select! {
            _ = work => {}
            () = async { stop.asked().await; tokio::time::sleep(SEND_WITHIN).await } => {}
        }
        Ok(())
    }

    async fn keep_looking(&self, stop: &Stop) {
        let (slots, mut lanes) = (Arc::new(Semaphore::new(MOST_AT_ONCE)), Lanes::default());
        while !stop.is_asked() {
            let start = Instant::now();
            let mut fault = self.open_lanes(&mut lanes, &slots, None, stop).await.err();
            // With a huge backlog, asking what is due must not crowd out the looks.
            let next_tick =
                tokio::time::Instant::now() + TICK.max(start.elapsed()).min(AFTER_AN_ERROR);
            while let Ok(Some(ended)) = tokio::time::timeout_at(next_tick, lanes.join()).await {
                fault = fault.or(ended.err());
            }
            stop.pause(next_tick.saturating_duration_since(tokio::time::Instant::now()))
                .await;
            if let Some(error) = fault {
                tracing::error!("{error}");
                stop.pause(AFTER_AN_ERROR).await;
            }
        }
        while lanes.join().await.is_some() {}
    }

    async fn open_lanes(
        &self,
        open: &mut Lanes,
        slots: &Arc<Semaphore>,
        due_by: Option<Timestamp>,
        stop: &Stop,
    ) -> Result<()> {
        let now = self.now();
        let due = self.store.due_hosts(due_by.unwrap_or(now)).await?;
        if due.is_empty() {
            return Ok(());
        }
        let resting: HashMap<String, Timestamp> =
            self.store.resting_hosts(now).await?.into_iter().collect();
        for (host, until) in &resting {
            // It may be a host that only listings or other roads use.
            self.checker
                .network
                .pacer
                .hold(host, until.duration_since(now).unsigned_abs());
        }
        for (host, waiting) in due
            .into_iter()
            .filter(|(host, _)| !resting.contains_key(host))
        {
            let rate = Url::parse(&format!("https://{host}/"))
                .map_or(1.0, |url| self.checker.network.rate(&url, WEB));
            let running = open.by_host.entry(host.clone()).or_default();
            for _ in 0..lanes(rate).saturating_sub(*running).min(waiting) {
                *running += 1;
                let lane = open.running.spawn(self.clone().lane(
                    host.clone(),
                    slots.clone(),
                    due_by,
                    stop.clone(),
                ));
                open.hosts.insert(lane.id(), host.clone());
            }
        }
        Ok(())
    }

    async fn lane(
        self,
        host: String,
        slots: Arc<Semaphore>,
        due_by: Option<Timestamp>,
        stop: Stop,
    ) -> Result<usize> {
        let mut looks = 0;
        loop {
            let _slot = slots.acquire().await;
            let now = self.now();
            let claim = if stop.is_asked() {
                None
            } else {
                self.store
                    .claim_due(host.clone(), due_by.unwrap_or(now), now)
                    .await?
            };
            let Some(claim) = claim else { return Ok(looks) };
            let before = claim.task.status;
            if let Committed::Kept(task) = Box::pin(self.look_at(claim, None, &stop)).await?
                && task.status != before
                && due_by.is_none()
            {
                tracing::info!("task {} is {}: {}", task.id, task.status, task.url);
            }
            looks += 1;
        }
    }
}
