//! Works through many posts at once, with a queue for each host, so that none waits for another.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, PoisonError},
};

use tokio::{
    sync::{Semaphore, mpsc},
    task::JoinSet,
};

use super::{Checker, Subject};
use crate::fetch::host_of;

/// Bounds open sockets, and the bodies held in memory.
pub(crate) const MOST_AT_ONCE: usize = 64;

/// How many looks at one host may be under way. More would only queue behind its pace.
pub(crate) fn lanes(requests_per_second: f64) -> usize {
    const MOST: usize = 16;
    if requests_per_second > 0.0 {
        ((requests_per_second * 2.0).ceil() as usize).clamp(2, MOST)
    } else {
        MOST
    }
}

/// Results as they come, each with its subject's index. Dropping it stops the work.
pub(crate) struct Batch<T> {
    results: mpsc::Receiver<(usize, T)>,
    _workers: JoinSet<()>,
}

impl<T: Send + 'static> Batch<T> {
    pub fn start<Work>(
        checker: &Checker,
        subjects: Vec<(usize, Box<Subject>)>,
        work: impl Fn(Subject) -> Work + Clone + Send + 'static,
    ) -> Self
    where
        Work: Future<Output = T> + Send,
    {
        let mut queues: HashMap<String, VecDeque<(usize, Box<Subject>)>> = HashMap::new();
        for (index, subject) in subjects {
            queues
                .entry(host_of(&subject.target.url).to_owned())
                .or_default()
                .push_back((index, subject));
        }
        let (sender, results) = mpsc::channel(MOST_AT_ONCE);
        let slots = Arc::new(Semaphore::new(MOST_AT_ONCE));
        let mut workers = JoinSet::new();
        for queue in queues.into_values() {
            let target = &queue[0].1.target;
            let lanes = lanes(checker.network.rate(&target.url, &target.platform)).min(queue.len());
            let queue = Arc::new(Mutex::new(queue));
            for _ in 0..lanes {
                let (queue, sender, slots, work) =
                    (queue.clone(), sender.clone(), slots.clone(), work.clone());
                let next = move || {
                    queue
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .pop_front()
                };
                workers.spawn(async move {
                    while let Some((index, subject)) = next() {
                        let _slot = slots.acquire().await;
                        // Boxed, so that thousands of waiting lanes stay small.
                        let result = Box::pin(work(*subject)).await;
                        drop(sender.send((index, result)).await);
                    }
                });
            }
        }
        Self {
            results,
            _workers: workers,
        }
    }

    /// For work that mostly sleeps, and so needs no queue.
    pub fn start_all<Work>(
        subjects: Vec<(usize, Box<Subject>)>,
        work: impl Fn(Subject) -> Work,
    ) -> Self
    where
        Work: Future<Output = T> + Send + 'static,
    {
        let (sender, results) = mpsc::channel(MOST_AT_ONCE);
        let mut workers = JoinSet::new();
        for (index, subject) in subjects {
            let (sender, result) = (sender.clone(), work(*subject));
            workers.spawn(async move { drop(sender.send((index, result.await)).await) });
        }
        Self {
            results,
            _workers: workers,
        }
    }

    pub async fn next(&mut self) -> Option<(usize, T)> {
        self.results.recv().await
    }
}
