//! One connection, and the patience to run a transaction again until the database takes it.

use std::time::{Duration, Instant};

use super::{
    Location,
    sql::{Access, Database, Failure, SqlResult, Tx},
};
use crate::domain::error::{Error, Result};

/// How long a busy or absent database is waited for.
const PATIENCE: Duration = Duration::from_secs(60);
/// One that has never answered is more likely misspelled than restarting.
const PATIENCE_AT_FIRST: Duration = Duration::from_secs(5);

pub(super) struct Worker {
    location: Location,
    database: Option<Box<dyn Database>>,
    patience: Duration,
}

impl Worker {
    pub fn new(location: Location) -> Self {
        Self {
            location,
            database: None,
            patience: PATIENCE_AT_FIRST,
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
        access: Access,
        transaction: &mut impl FnMut(Tx<'_>) -> SqlResult<T>,
    ) -> SqlResult<T> {
        let mut database = self
            .database
            .take()
            .map_or_else(|| self.location.connect(), Ok)?;
        self.patience = PATIENCE;
        let result = database
            .begin(access)
            .and_then(|()| transaction(&mut *database))
            .and_then(|value| database.script("COMMIT").map(|()| value));
        // A connection that cannot even roll back is replaced at the next transaction.
        if result.is_ok() || database.script("ROLLBACK").is_ok() {
            self.database = Some(database);
        }
        result
    }

    /// Patience runs from `asked_at`, so that a queue of transactions gives up together.
    pub fn transact<T>(
        &mut self,
        access: Access,
        mut transaction: impl FnMut(Tx<'_>) -> SqlResult<T>,
        asked_at: Instant,
        is_wanted: impl Fn() -> bool,
    ) -> Result<T> {
        const WORTH_SAYING: Duration = Duration::from_millis(320);
        let mut pause = Duration::from_millis(10);
        loop {
            match self.attempt(access, &mut transaction) {
                Ok(value) => {
                    if pause > WORTH_SAYING {
                        tracing::info!("the database is back");
                    }
                    return Ok(value);
                }
                Err(Failure::Refused(error)) => return Err(error),
                Err(Failure::Transient(cause))
                    if asked_at.elapsed() < self.patience && is_wanted() =>
                {
                    if pause == WORTH_SAYING {
                        tracing::warn!("waiting for the database {}: {cause}", self.location);
                    }
                    std::thread::sleep(pause);
                    pause = (pause * 2).min(Duration::from_secs(1));
                }
                Err(Failure::Transient(cause) | Failure::Lasting(cause)) => {
                    return Err(Error::new(cause)
                        .at(format!("the database {}", self.location))
                        .transient());
                }
            }
        }
    }
}
