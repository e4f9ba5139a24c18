//! Each host has lanes of its own, so that a slow or walled one holds up no other.

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;
use pubverify_probes::WEB;
use tokio::{sync::Semaphore, task::JoinSet};
use url::Url;

use crate::{
    check::batch::{MOST_AT_ONCE, lanes},
    domain::{
        error::{Error, Result},
        message::message,
    },
    service::{App, Stop},
    store::Committed,
};

pub(super) struct Lanes<'a> {
    app: &'a App,
    stop: &'a Stop,
    /// Only what was due by then is looked at. With none, whatever falls due is.
    due_by: Option<Timestamp>,
    slots: Arc<Semaphore>,
    running: JoinSet<Result<usize>>,
    hosts: HashMap<tokio::task::Id, String>,
    open_by_host: HashMap<String, usize>,
}

impl<'a> Lanes<'a> {
    pub fn new(app: &'a App, due_by: Option<Timestamp>, stop: &'a Stop) -> Self {
        Self {
            app,
            stop,
            due_by,
            slots: Arc::new(Semaphore::new(MOST_AT_ONCE)),
            running: JoinSet::new(),
            hosts: HashMap::new(),
            open_by_host: HashMap::new(),
        }
    }

    /// Opens as many lanes as the due tasks and their hosts' pace can fill.
    pub async fn open(&mut self) -> Result<()> {
        let now = self.app.now();
        let due = self.app.store.due_hosts(self.due_by.unwrap_or(now)).await?;
        if due.is_empty() {
            return Ok(());
        }
        let resting = self.app.hold_resting_hosts().await?;
        for (host, waiting) in due {
            if !resting.contains(&host) {
                self.open_on(&host, waiting);
            }
        }
        Ok(())
    }

    fn open_on(&mut self, host: &str, waiting: usize) {
        let network = &self.app.checker.network;
        let rate =
            Url::parse(&format!("https://{host}/")).map_or(1.0, |url| network.rate(&url, WEB));
        let open = self.open_by_host.entry(host.into()).or_default();
        for _ in 0..lanes(rate).saturating_sub(*open).min(waiting) {
            let lane = Lane {
                app: self.app.clone(),
                stop: self.stop.clone(),
                host: host.into(),
                due_by: self.due_by,
                slots: self.slots.clone(),
            };
            self.hosts
                .insert(self.running.spawn(lane.run()).id(), host.into());
            *open += 1;
        }
    }

    /// Waits for a lane to end, and gives how many looks it made.
    pub async fn join(&mut self) -> Option<Result<usize>> {
        let ended = self.running.join_next_with_id().await?;
        let id = ended
            .as_ref()
            .map_or_else(|crash| crash.id(), |(id, _)| *id);
        let host = self.hosts.remove(&id).unwrap_or_default();
        if let Some(open) = self.open_by_host.remove(&host).filter(|&open| open > 1) {
            self.open_by_host.insert(host.clone(), open - 1);
        }
        Some(match ended {
            Ok((_, looks)) => looks,
            Err(_) => Err(Error::new(message!("watch-lane-crashed", host)).internal()),
        })
    }
}

/// Looks at one host's due tasks, one after another.
struct Lane {
    app: App,
    stop: Stop,
    host: String,
    due_by: Option<Timestamp>,
    slots: Arc<Semaphore>,
}

impl Lane {
    async fn run(self) -> Result<usize> {
        let mut looks = 0;
        loop {
            let _slot = self.slots.acquire().await;
            if self.stop.is_asked() {
                return Ok(looks);
            }
            let now = self.app.now();
            let claimed =
                self.app
                    .store
                    .claim_due(self.host.clone(), self.due_by.unwrap_or(now), now);
            let Some(claim) = claimed.await? else {
                return Ok(looks);
            };
            let before = claim.task.status;
            let id = claim.task.id;
            match Box::pin(self.app.look_at(claim, None, &self.stop)).await {
                Err(error) if error.is_transient() => return Err(error),
                // The fault is this task's, which is now put off or still leased.
                Err(error) => tracing::error!("the look at task {id} failed: {error}"),
                // A single run is for cron, which mails whatever it prints.
                Ok(Committed::Kept(task)) if task.status != before && self.due_by.is_none() => {
                    tracing::info!("task {id} is {}: {}", task.status, task.url);
                }
                Ok(_) => {}
            }
            looks += 1;
        }
    }
}
