//! One connection, and the patience to run a transaction again until the database takes it.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use super::{
    Location, Store, applied_migrations,
    sql::{Database, SqlResult, StoreError, Tx, TxMode, values},
};
use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
};

/// How long a busy or absent database is waited for.
const PATIENCE: Duration = Duration::from_secs(60);
/// One that has never answered is more likely misspelled than restarting.
const PATIENCE_AT_FIRST: Duration = Duration::from_secs(5);
/// A small write may fit where a look's did not, so a lack of room is believed for this long.
const FULL_FOR: Duration = Duration::from_secs(30);
/// Anyone may ask for the health, and must not be able to keep the disk busy.
const PROBE_EVERY: Duration = Duration::from_secs(1);
/// With a new value each time, or SQLite would have nothing to write.
const PROBE: &str = "
    INSERT INTO settings (name, value) VALUES ('health_probe', ?1)
    ON CONFLICT (name) DO UPDATE SET value = excluded.value";

pub(super) struct Worker {
    pub location: Location,
    database: Option<Box<dyn Database>>,
    patience: Duration,
    last_full: Option<(Instant, Message)>,
    last_probe: Option<Instant>,
}

impl Worker {
    pub fn new(location: Location) -> Self {
        Self {
            location,
            database: None,
            patience: PATIENCE_AT_FIRST,
            last_full: None,
            last_probe: None,
        }
    }

    /// For a runner, which may start before its database does.
    pub fn patient(self) -> Self {
        Self {
            patience: Duration::MAX,
            ..self
        }
    }

    fn attempt<T>(
        &mut self,
        access: TxMode,
        transaction: &mut impl FnMut(Tx<'_>) -> SqlResult<T>,
    ) -> SqlResult<T> {
        let mut database = self
            .database
            .take()
            .map_or_else(|| self.location.connect(), Ok)?;
        self.patience = PATIENCE;
        let result = database
            .begin(access)
            .and_then(|()| match access {
                // A newer program may have upgraded the store since this one opened it.
                TxMode::Write => applied_migrations(&mut *database).map(drop),
                _ => Ok(()),
            })
            .and_then(|()| transaction(&mut *database))
            .and_then(|value| database.script("COMMIT").map(|()| value));
        // A connection that cannot even roll back is replaced at the next transaction.
        if database.is_reusable() && (result.is_ok() || database.script("ROLLBACK").is_ok()) {
            self.database = Some(database);
        }
        result
    }

    /// Patience runs from `asked_at`, so that a queue of transactions gives up together.
    pub fn transact<T>(
        &mut self,
        access: TxMode,
        mut transaction: impl FnMut(Tx<'_>) -> SqlResult<T>,
        asked_at: Instant,
        is_wanted: impl Fn() -> bool,
    ) -> Result<T> {
        const WORTH_SAYING: Duration = Duration::from_millis(320);
        let mut pause = Duration::from_millis(10);
        loop {
            // A panic drops the connection, which undoes the transaction.
            let attempt = catch_unwind(AssertUnwindSafe(|| self.attempt(access, &mut transaction)));
            match attempt.unwrap_or_else(|_| Err(StoreError::Lasting(message!("store-panicked")))) {
                Ok(value) => {
                    if pause > WORTH_SAYING {
                        tracing::info!("the database is back");
                    }
                    return Ok(value);
                }
                Err(StoreError::Transient(cause))
                    if asked_at.elapsed() < self.patience && is_wanted() =>
                {
                    if pause == WORTH_SAYING {
                        tracing::warn!("waiting for the database {}: {cause}", self.location);
                    }
                    std::thread::sleep(pause);
                    pause = (pause * 2).min(Duration::from_secs(1));
                }
                Err(failure) => {
                    if let StoreError::Full(cause) = &failure {
                        self.last_full = Some((Instant::now(), cause.clone()));
                    }
                    return Err(failure.into_error(self.location.label()));
                }
            }
        }
    }

    fn probe(&mut self, is_wanted: impl Fn() -> bool) -> Result<()> {
        if let Some((since, cause)) = &self.last_full
            && since.elapsed() < FULL_FOR
        {
            return Err(StoreError::Full(cause.clone()).into_error(self.location.label()));
        }
        if self
            .last_probe
            .is_some_and(|probed| probed.elapsed() < PROBE_EVERY)
        {
            return self.transact(
                TxMode::Read,
                |tx| tx.version().map(drop),
                Instant::now(),
                is_wanted,
            );
        }
        let write = |tx: Tx<'_>| tx.run(PROBE, values![&fastrand::u64(..).to_string()]);
        self.transact(TxMode::Write, write, Instant::now(), is_wanted)?;
        self.last_probe = Some(Instant::now());
        Ok(())
    }
}

impl Store {
    /// Fails unless the store takes a write now, and has had room for the latest ones.
    pub async fn probe(&self) -> Result<()> {
        let (answer, answered) = oneshot::channel();
        let job = move |worker: &mut Worker| {
            let health = worker.probe(|| !answer.is_closed());
            _ = answer.send(health);
        };
        _ = self.jobs.send(Box::new(job));
        answered
            .await
            .unwrap_or_else(|_| Err(Error::new(message!("store-panicked")).internal()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::error::ErrorKind;

    async fn store() -> (Store, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::File(folder.path().join("store.db"));
        (Store::open(location).await.unwrap(), folder)
    }

    #[tokio::test]
    async fn a_panic_undoes_its_transaction_and_the_store_goes_on() {
        let (store, _folder) = store().await;
        let faulty = |tx: Tx<'_>| -> SqlResult<()> {
            tx.run(PROBE, values!["1"])?;
            panic!("a fault of our own")
        };
        assert_eq!(
            store.write(faulty).await.unwrap_err().kind(),
            ErrorKind::Internal
        );
        let count = |tx: Tx<'_>| tx.number("SELECT COUNT(*) FROM settings", &[]);
        assert_eq!(store.read(count).await.unwrap(), Some(0));
    }

    #[tokio::test]
    async fn a_wrong_query_is_our_fault_and_not_the_callers() {
        let (store, _folder) = store().await;
        let error = store
            .read(|tx| tx.run("SELECT nothing FROM nowhere", &[]))
            .await
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Internal);
    }

    #[tokio::test]
    async fn a_write_that_found_no_room_is_transient_and_fails_the_probe() {
        let (store, _folder) = store().await;
        store.probe().await.unwrap();
        let too_large = |tx: Tx<'_>| {
            tx.run("PRAGMA max_page_count = 1", &[])?;
            tx.run(PROBE, values![&"x".repeat(1 << 20)])
        };
        assert_eq!(
            store.write(too_large).await.unwrap_err().kind(),
            ErrorKind::Transient
        );
        assert!(
            store
                .probe()
                .await
                .unwrap_err()
                .to_string()
                .contains("disk is full")
        );
    }
}
