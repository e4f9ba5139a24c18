//! Everything that is kept, behind whole transactions. This is the only folder with SQL.
//!
//! The database lives on a thread of its own. A transaction is a function that may be run again
//! from its start, which is how a busy or absent database is waited out.

mod figures;
mod jobs;
mod looks;
mod outbox;
mod page;
mod reviews;
mod settings;
mod sql;
mod sqlite;
mod tasks;
mod tokens;

use std::{
    fmt,
    path::PathBuf,
    sync::mpsc,
    time::{Duration, Instant},
};

use etcetera::BaseStrategy;
use tokio::sync::oneshot;

use self::sql::{Access, Database, Failure, Outcome, Tx};
pub(crate) use self::{
    looks::{Change, Claim, Commit, Committed, LEASE},
    outbox::{Delivery, Notification, Settlement},
    page::{Page, Whose},
    tasks::Filter,
    tokens::Token,
};
use crate::error::{Error, Result, fault};

/// Append only: a released migration is never edited.
const MIGRATIONS: &[&str] = &[include_str!("migrations/001.sql")];
const PATIENCE: Duration = Duration::from_secs(60);

/// Where a store is.
#[derive(Clone)]
pub(crate) enum Location {
    File(PathBuf),
}

impl Location {
    /// `--db`, else a file in the user's data folder.
    pub fn resolve(given: Option<&str>) -> Result<Self> {
        match given.filter(|given| !given.is_empty()) {
            Some(url) if url.contains("://") => Err(fault!("--db: give the path of a file")),
            Some(path) => Ok(Self::File(path.into())),
            None => {
                let folders = etcetera::choose_base_strategy()
                    .map_err(|_| fault!("there is no home folder to keep the database in; give a path with --db"))?;
                Ok(Self::File(folders.data_dir().join("pubverify").join("pubverify.db")))
            }
        }
    }

    fn connect(&self) -> Outcome<Box<dyn Database>> {
        match self {
            Self::File(path) => Ok(Box::new(sqlite::Sqlite::open(path)?)),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(formatter),
        }
    }
}

struct Worker {
    location: Location,
    database: Option<Box<dyn Database>>,
}

impl Worker {
    fn attempt<T>(&mut self, access: Access, transaction: &impl Fn(Tx<'_>) -> Outcome<T>) -> Outcome<T> {
        let mut database = self.database.take().map_or_else(|| self.location.connect(), Ok)?;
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

    fn transact<T>(
        &mut self,
        access: Access,
        transaction: impl Fn(Tx<'_>) -> Outcome<T>,
        is_wanted: impl Fn() -> bool,
    ) -> Result<T> {
        let (start, mut pause) = (Instant::now(), Duration::from_millis(10));
        loop {
            match self.attempt(access, &transaction) {
                Ok(value) => return Ok(value),
                Err(Failure::Refused(error)) => return Err(error),
                Err(Failure::Passing(cause)) if start.elapsed() < PATIENCE && is_wanted() => {
                    if pause == Duration::from_millis(320) {
                        tracing::warn!("waiting for the database: {cause}");
                    }
                    std::thread::sleep(pause);
                    pause = (pause * 2).min(Duration::from_secs(1));
                }
                Err(Failure::Passing(cause) | Failure::Lasting(cause)) => {
                    return Err(Error::new(cause).at(format!("the database {}", self.location)).passing());
                }
            }
        }
    }
}

type Job = Box<dyn FnOnce(&mut Worker) + Send>;

/// A handle on the store. Clones share one connection.
#[derive(Clone)]
pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
}

impl Store {
    /// Creates the store on first use, and brings an older one up to date.
    pub async fn open(location: Location) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let serve = move || {
            let mut worker = Worker { location, database: None };
            queue.into_iter().for_each(|job| job(&mut worker));
        };
        std::thread::Builder::new()
            .name("store".into())
            .spawn(serve)
            .map_err(|error| fault!("cannot start: {error}"))?;
        let store = Self { jobs };
        if store.read(applied_migrations).await? < MIGRATIONS.len() {
            store.write(migrate).await?;
        }
        Ok(store)
    }

    async fn transact<T: Send + 'static>(
        &self,
        access: Access,
        transaction: impl Fn(Tx<'_>) -> Outcome<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let job = move |worker: &mut Worker| {
            let result = worker.transact(access, transaction, || !answer.is_closed());
            drop(answer.send(result));
        };
        drop(self.jobs.send(Box::new(job)));
        answered.await.unwrap_or_else(|_| Err(fault!("the store has stopped; start pubverify again")))
    }

    async fn read<T: Send + 'static>(&self, transaction: impl Fn(Tx<'_>) -> Outcome<T> + Send + 'static) -> Result<T> {
        self.transact(Access::Read, transaction).await
    }

    async fn write<T: Send + 'static>(&self, transaction: impl Fn(Tx<'_>) -> Outcome<T> + Send + 'static) -> Result<T> {
        self.transact(Access::Write, transaction).await
    }
}

fn applied_migrations(tx: Tx<'_>) -> Outcome<usize> {
    match tx.version()? {
        version if version > MIGRATIONS.len() => Err(Failure::Lasting(format!(
            "a newer pubverify wrote it (version {version}; this one knows {}). It was left untouched; upgrade pubverify",
            MIGRATIONS.len()
        ))),
        version => Ok(version),
    }
}

fn migrate(tx: Tx<'_>) -> Outcome<()> {
    // Asked again under the lock: another process may have got here first.
    let applied = applied_migrations(tx)?;
    MIGRATIONS[applied..].iter().try_for_each(|migration| tx.script(migration))?;
    tx.set_version(MIGRATIONS.len())
}

fn new_lease() -> String {
    format!("{:032x}", fastrand::u128(..))
}
