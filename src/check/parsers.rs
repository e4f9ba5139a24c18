//! The threads that read pages, apart from those that wait for the network.
//!
//! There is one a core, since each holds a DOM. They last, so that their regular expressions stay warm.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, OnceLock, PoisonError, mpsc},
};

use tokio::sync::oneshot;

type Job = Box<dyn FnOnce() + Send>;

/// The threads start with the first page, and end when this is dropped.
#[derive(Default)]
pub(crate) struct Parsers(OnceLock<mpsc::Sender<Job>>);

fn start() -> mpsc::Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    let queue = Arc::new(Mutex::new(queue));
    for _ in 0..std::thread::available_parallelism().map_or(2, usize::from) {
        let queue = queue.clone();
        let next = move || {
            queue
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .recv()
                .ok()
        };
        let work = move || {
            std::iter::from_fn(next).for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))))
        };
        // With fewer threads the work is slower, and with none every job fails.
        drop(
            std::thread::Builder::new()
                .name("parser".into())
                .spawn(work),
        );
    }
    jobs
}

impl Parsers {
    /// `None` if the reader crashed.
    pub async fn run<T: Send + 'static>(
        &self,
        reader: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        let job = move || {
            if !answer.is_closed() {
                drop(answer.send(reader()));
            }
        };
        self.0.get_or_init(start).send(Box::new(job)).ok()?;
        answered.await.ok()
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
}
