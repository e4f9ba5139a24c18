//! Everything that is kept, behind whole transactions. This is the only folder with SQL.
//!
//! The database lives on a thread of its own. A transaction is a function that may be run again
//! from its start, which is how a busy or absent database is waited out.

pub(crate) mod adding;
mod articles;
mod aside;
pub(crate) mod copy;
pub(crate) mod damage;
pub(crate) mod figures;
pub(crate) mod following;
pub(crate) mod imports;
pub(crate) mod jobs;
pub(crate) mod location;
pub(crate) mod looks;
pub(crate) mod merge;
pub(crate) mod outages;
pub(crate) mod outbox;
pub(crate) mod paces;
pub(crate) mod page;
mod postgres;
pub(crate) mod reviews;
mod row;
pub(crate) mod settings;
mod sql;
mod sqlite;
pub(crate) mod tasks;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
mod worker;

use std::{
    sync::{Arc, Mutex, mpsc},
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use self::{
    aside::Aside,
    sql::{SqlResult, StoreError, Tx, TxMode},
    worker::Worker,
};
pub(crate) use self::{
    copy::{back_up, copy},
    location::Location,
    looks::{Commit, Committed, LEASE, LeasedTask},
    page::{PageRange, Whose},
    tokens::Token,
};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// Append only: a released migration is never edited.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001.sql"),
    concat!(
        include_str!("migrations/002/tasks.sql"),
        include_str!("migrations/002/outbox.sql"),
        include_str!("migrations/002/figures.sql"),
        include_str!("migrations/002/following.sql"),
        include_str!("migrations/002/team.sql"),
        include_str!("migrations/002/placements.sql")
    ),
    concat!(
        include_str!("migrations/003/articles.sql"),
        include_str!("migrations/003/imports.sql"),
        include_str!("migrations/003/figures.sql"),
        include_str!("migrations/003/outbox.sql"),
        include_str!("migrations/003/following.sql")
    ),
];

type Untyped = Box<dyn std::any::Any + Send>;
type Transaction = Box<dyn Fn(Tx<'_>) -> SqlResult<Untyped> + Send>;
type StoreWork = Box<dyn FnOnce(&mut Worker) + Send>;

/// A handle on the store. Clones share one connection.
#[derive(Clone)]
pub(crate) struct Store {
    jobs: mpsc::Sender<StoreWork>,
    aside: Aside,
    /// Dropped after `jobs`, whose end closes the connection.
    _closing: Arc<CloseGuard>,
}

/// Waits for the connection to close, when SQLite folds its log into the one file that people copy.
struct CloseGuard(Mutex<mpsc::Receiver<()>>);

impl Drop for CloseGuard {
    fn drop(&mut self) {
        _ = self
            .0
            .get_mut()
            .map(|closed| closed.recv_timeout(Duration::from_secs(5)));
    }
}

impl Store {
    /// Creates the store on first use, and brings an older one up to date.
    pub async fn open(location: Location) -> Result<Self> {
        Self::start(Worker::new(location)).await
    }

    /// Like [`Self::open`], and waits for a database that is not up yet.
    pub async fn open_when_up(location: Location) -> Result<Self> {
        Self::start(Worker::new(location).patient()).await
    }

    async fn start(mut worker: Worker) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<StoreWork>();
        let aside = Aside::new(worker.location.clone());
        let (is_open, closed) = mpsc::channel();
        let serve = move || {
            queue.into_iter().for_each(|job| job(&mut worker));
            drop((worker, is_open));
        };
        std::thread::Builder::new()
            .name("store".into())
            .spawn(serve)
            .map_err(|error| {
                Error::new(message!("store-cannot-start", cause = error.to_string())).internal()
            })?;
        let store = Self {
            jobs,
            aside,
            _closing: Arc::new(CloseGuard(Mutex::new(closed))),
        };
        if store.read(applied_migrations).await? < MIGRATIONS.len() {
            store.write(migrate).await?;
        }
        Ok(store)
    }

    /// The answer's type is hidden on its way through the worker, which would else be compiled for every transaction.
    async fn transact<T: Send + 'static>(
        &self,
        access: TxMode,
        transaction: impl Fn(Tx<'_>) -> SqlResult<T> + Send + 'static,
    ) -> Result<T> {
        let untyped = move |tx: Tx<'_>| -> SqlResult<Untyped> { Ok(Box::new(transaction(tx)?)) };
        let answer = self.ask_worker(access, Box::new(untyped)).await?.downcast();
        Ok(*answer.expect("the transaction made this answer"))
    }

    async fn ask_worker(&self, access: TxMode, transaction: Transaction) -> Result<Untyped> {
        let ((answer, answered), asked_at) = (oneshot::channel(), Instant::now());
        let job = move |worker: &mut Worker| {
            let result = worker.transact(access, transaction, asked_at, || !answer.is_closed());
            drop(answer.send(result));
        };
        drop(self.jobs.send(Box::new(job)));
        answered
            .await
            .unwrap_or_else(|_| Err(Error::new(message!("store-has-stopped")).internal()))
    }

    async fn read<T: Send + 'static>(
        &self,
        transaction: impl Fn(Tx<'_>) -> SqlResult<T> + Send + 'static,
    ) -> Result<T> {
        self.transact(TxMode::Read, transaction).await
    }

    async fn write<T: Send + 'static>(
        &self,
        transaction: impl Fn(Tx<'_>) -> SqlResult<T> + Send + 'static,
    ) -> Result<T> {
        self.transact(TxMode::Write, transaction).await
    }
}

fn applied_migrations(tx: Tx<'_>) -> SqlResult<usize> {
    match tx.version()? {
        version if version > MIGRATIONS.len() => Err(StoreError::Lasting(message!(
            "store-is-newer",
            version,
            known = MIGRATIONS.len()
        ))),
        version => Ok(version),
    }
}

fn migrate(tx: Tx<'_>) -> SqlResult<()> {
    // Asked again under the lock: another process may have got here first.
    let applied = applied_migrations(tx)?;
    tx.set_version(MIGRATIONS.len())?;
    for migration in &MIGRATIONS[applied..] {
        tx.script(migration)?;
    }
    tasks::derive_columns(tx)?;
    if applied < 3 {
        articles::backfill(tx)?;
        imports::record_earlier_imports(tx)?;
    }
    Ok(())
}

fn new_lease() -> String {
    format!("{:032x}", fastrand::u128(..))
}
