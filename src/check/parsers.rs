//! The threads that read pages, apart from those that wait for the network.
//!
//! Each holds a DOM and megabytes of warm regular expressions, and one reads faster than most networks
//! fetch. So there is one at first, and another, up to one a core, whenever a page has to wait.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use tokio::sync::oneshot;

const PATIENCE: Duration = Duration::from_millis(500);

type ParseWork = Box<dyn FnOnce() + Send>;

/// The threads start with the first page, and end when this is dropped.
pub(crate) struct Parsers {
    jobs: mpsc::Sender<ParseWork>,
    queue: Arc<Mutex<mpsc::Receiver<ParseWork>>>,
    threads: AtomicUsize,
}

impl Default for Parsers {
    fn default() -> Self {
        let (jobs, queue) = mpsc::channel();
        Self {
            jobs,
            queue: Arc::new(Mutex::new(queue)),
            threads: AtomicUsize::new(0),
        }
    }
}

impl Parsers {
    /// `None` if the reader crashed, or there is no thread to run it.
    pub async fn run<T: Send + 'static>(
        &self,
        reader: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, mut answered) = oneshot::channel();
        let job = move || {
            if !answer.is_closed() {
                drop(answer.send(reader()));
            }
        };
        self.grow(1).ok()?;
        self.jobs.send(Box::new(job)).ok()?;
        if let Ok(result) = tokio::time::timeout(PATIENCE, &mut answered).await {
            return result.ok();
        }
        // With fewer threads the work is only slower.
        drop(self.grow(thread::available_parallelism().map_or(2, |cores| cores.get().max(2))));
        answered.await.ok()
    }

    /// Starts one more thread, unless there are `most`.
    fn grow(&self, most: usize) -> std::io::Result<()> {
        let one_more = |count| (count < most).then_some(count + 1);
        let counted = self
            .threads
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more);
        if counted.is_err() {
            return Ok(());
        }
        let queue = self.queue.clone();
        let next = move || {
            let queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.recv().ok()
        };
        let work = move || {
            std::iter::from_fn(next).for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))))
        };
        let started = thread::Builder::new().name("parser".into()).spawn(work);
        if started.is_err() {
            self.threads.fetch_sub(1, Ordering::Relaxed);
        }
        started.map(drop)
    }
}

#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn a_crash_costs_only_its_own_page() {
        let parsers = super::Parsers::default();
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            assert_eq!(parsers.run(|| panic!("a bug")).await, None::<()>);
        }
        assert_eq!(parsers.run(|| 7).await, Some(7));
    }

    #[tokio::test]
    async fn a_slow_page_does_not_hold_up_the_next() {
        let parsers = super::Parsers::default();
        let (tell, told) = std::sync::mpsc::channel();
        let slow = parsers.run(move || told.recv().unwrap());
        let next = parsers.run(move || tell.send(7).unwrap());
        assert_eq!(tokio::join!(slow, next), (Some(7), Some(())));
    }
}
