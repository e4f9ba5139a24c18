//! Works through many posts at once, with a queue for each host, so that a slow one holds up only its own.

use std::{collections::HashMap, sync::Arc};

use pubverify_probes::Target;
use tokio::{sync::Semaphore, task::JoinSet};

use super::{CheckSubject, Checker};
use crate::fetch::{Network, host_of};

/// Bounds open sockets, and the small bodies held in memory.
pub(crate) const MOST_AT_ONCE: usize = 64;

pub(crate) const MOST_LANES: usize = 16;

/// How many looks at one host may be under way. More would only queue behind its pace.
pub(crate) fn lanes(requests_per_second: f64) -> usize {
    if requests_per_second > 0.0 {
        ((requests_per_second * 2.0).ceil() as usize).clamp(2, MOST_LANES)
    } else {
        MOST_LANES
    }
}

/// Work that is under way or waits for its turn. Dropping it stops all of that.
pub(crate) struct Batch<T> {
    network: Arc<Network>,
    slots: Arc<Semaphore>,
    /// The free lanes of each host.
    hosts: HashMap<String, Arc<Semaphore>>,
    work: JoinSet<T>,
}

impl<T: Send + 'static> Batch<T> {
    pub fn new(checker: &Checker) -> Self {
        Self {
            network: checker.network.clone(),
            slots: Arc::new(Semaphore::new(MOST_AT_ONCE)),
            hosts: HashMap::new(),
            work: JoinSet::new(),
        }
    }

    /// Starts `work` once the post's host has a free lane.
    pub fn queue<Work>(
        &mut self,
        subject: Box<CheckSubject>,
        work: impl FnOnce(CheckSubject) -> Work + Send + 'static,
    ) where
        Work: Future<Output = T> + Send,
    {
        let (lanes, slots) = (self.lanes_of(&subject.target), self.slots.clone());
        self.work.spawn(async move {
            let _lane = lanes.acquire().await;
            let _slot = slots.acquire().await;
            // Boxed, so that thousands that wait stay small.
            Box::pin(work(*subject)).await
        });
    }

    fn lanes_of(&mut self, target: &Target) -> Arc<Semaphore> {
        // Hosts that no work waits for are forgotten, now and then.
        if self.hosts.len() > 2 * self.work.len() {
            self.hosts.retain(|_, lanes| Arc::strong_count(lanes) > 1);
        }
        let count = || lanes(self.network.rate(&target.url, &target.platform));
        let host = self.hosts.entry(host_of(&target.url).to_owned());
        host.or_insert_with(|| Arc::new(Semaphore::new(count())))
            .clone()
    }

    /// For work that mostly sleeps, and so takes a slot only for each of its looks.
    pub fn start<Work>(&mut self, work: impl FnOnce(Arc<Semaphore>) -> Work)
    where
        Work: Future<Output = T> + Send + 'static,
    {
        self.work.spawn(work(self.slots.clone()));
    }

    /// Results in the order in which they come.
    pub async fn next(&mut self) -> Option<T> {
        loop {
            if let Ok(result) = self.work.join_next().await? {
                return Some(result);
            }
        }
    }
}
