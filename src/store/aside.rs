//! Long reads, on a connection of their own, so that they hold up no request and no alarm.

use std::{sync::Arc, time::Instant};

use tokio::sync::{Semaphore, oneshot};

use super::{
    Location, Store,
    sql::{SqlResult, Tx, TxMode},
    worker::Worker,
};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

#[derive(Clone)]
pub(super) struct Aside {
    location: Location,
    /// One at a time, so that many callers take no more connections or cores than one.
    turn: Arc<Semaphore>,
}

impl Aside {
    pub fn new(location: Location) -> Self {
        let turn = Arc::new(Semaphore::new(1));
        Self { location, turn }
    }
}

impl Store {
    pub(super) async fn read_aside<T: Send + 'static>(
        &self,
        transaction: impl Fn(Tx<'_>) -> SqlResult<T> + Send + 'static,
    ) -> Result<T> {
        let Aside { location, turn } = self.aside.clone();
        let turn = turn.acquire_owned().await;
        let (answer, answered) = oneshot::channel();
        let read = move || {
            let is_wanted = || !answer.is_closed();
            // The connection closes before the answer, so that the store's own is the last and folds the log.
            let result = Worker::new(location).transact(
                TxMode::Read,
                transaction,
                Instant::now(),
                is_wanted,
            );
            drop((answer.send(result), turn));
        };
        std::thread::Builder::new().spawn(read).map_err(|error| {
            Error::new(message!("store-cannot-start", cause = error.to_string())).internal()
        })?;
        answered
            .await
            .unwrap_or_else(|_| Err(Error::new(message!("store-panicked")).internal()))
    }
}
