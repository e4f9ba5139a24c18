//! A whole store, copied as it stood at one moment, while it stays in use.

use std::{path::Path, time::Instant};

use indexmap::IndexMap;

use super::{
    Location, Store, applied_migrations,
    sql::{SqlResult, Tx, TxMode, placeholders},
    sqlite::Sqlite,
    worker::Worker,
};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// Every table, with its primary key, whose columns are the table's first.
pub(super) const TABLES: [(&str, &str); 27] = [
    ("settings", "name"),
    ("tasks", "id"),
    ("articles", "id"),
    ("task_keys", "post"),
    ("task_counts", "status"),
    ("labels", "task, name"),
    ("looks", "id"),
    ("changes", "id"),
    ("evidence", "id"),
    ("pictures", "id"),
    ("hosts", "name"),
    ("paces", "host"),
    ("events", "id"),
    ("deliveries", "event, channel"),
    ("channels", "name"),
    ("imports", "id"),
    ("readings", "id"),
    ("snapshots", "id"),
    ("filings", "id"),
    ("goals", "account, since"),
    ("jobs", "id"),
    ("reviews", "id"),
    ("audit", "id"),
    ("tokens", "id"),
    ("damaged", "id"),
    ("known_accounts", "name"),
    ("listed_posts", "list, post"),
];
/// What a runner writes in a store that has no content.
const BOOKKEEPING: [&str; 5] = ["settings", "paces", "channels", "known_accounts", "goals"];

/// The number of rows in each table.
pub(crate) type Copied = IndexMap<&'static str, usize>;

fn copy_table(from: Tx<'_>, to: Tx<'_>, table: &str, key: &str) -> SqlResult<usize> {
    let most = match table {
        // One row of these may hold megabytes.
        "evidence" | "pictures" | "snapshots" | "damaged" => 2,
        _ => 200,
    };
    let mut last = Vec::new();
    let mut count = 0;
    loop {
        let beyond = if last.is_empty() {
            String::new()
        } else {
            format!("WHERE ({key}) > ({})", placeholders(0, last.len()))
        };
        let rows = from.query(
            &format!("SELECT * FROM {table} {beyond} ORDER BY {key} LIMIT {most}"),
            &last,
        )?;
        let Some(end) = rows.last() else {
            return to.note_filled(table, key == "id").map(|()| count);
        };
        last = end
            .values
            .iter()
            .take(key.split(',').count())
            .cloned()
            .collect();
        count += rows.len();
        to.insert(table, rows.into_iter().map(|row| row.values).collect(), "")?;
    }
}

fn copy_all(from: Tx<'_>, to: Tx<'_>, destination: &Location) -> SqlResult<Copied> {
    for (table, _) in TABLES {
        if BOOKKEEPING.contains(&table) {
            to.run(&format!("DELETE FROM {table}"), &[])?;
        } else if to
            .first(&format!("SELECT 1 FROM {table} LIMIT 1"), &[])?
            .is_some()
        {
            let error = Error::new(message!("store-not-empty", table));
            return Err(error.at(destination.label()).into());
        }
    }
    TABLES
        .into_iter()
        .map(|(table, key)| Ok((table, copy_table(from, to, table, key)?)))
        .collect()
}

/// Opening would make an empty store, and a copy of that looks like a success.
fn must_exist(location: &Location) -> Result<()> {
    match location {
        Location::File(path) if !path.is_file() => Err(Error::new(message!("store-missing", path))),
        _ => Ok(()),
    }
}

async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (answer, answered) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || _ = answer.send(work()));
    answered
        .await
        .unwrap_or_else(|_| Err(Error::new(message!("store-panicked")).internal()))
}

/// All or nothing, into a store with no content.
pub(crate) async fn copy(from: Location, to: Location) -> Result<Copied> {
    must_exist(&from)?;
    if from.to_string() == to.to_string() {
        return Err(Error::new(message!(
            "store-copy-onto-itself",
            location = to.to_string()
        )));
    }
    for location in [&from, &to] {
        Store::open(location.clone()).await?;
    }
    off_the_runtime(move || {
        let mut target = Worker::new(to.clone());
        let read = |source: Tx<'_>| {
            let write = |tx: Tx<'_>| copy_all(source, tx, &to);
            Ok(target.transact(TxMode::Write, write, Instant::now(), || true)?)
        };
        Worker::new(from).transact(TxMode::Read, read, Instant::now(), || true)
    })
    .await
}

/// The file appears only once it is whole. The source is only read, and not even brought up to date,
/// so its disk may be full.
pub(crate) async fn back_up(from: Location, file: &Path) -> Result<()> {
    must_exist(&from)?;
    let Location::File(source) = from.clone() else {
        return Err(Error::new(message!("store-backup-of-postgres")));
    };
    if source.canonicalize().ok() == file.canonicalize().ok() {
        return Err(Error::new(message!("store-backup-onto-itself", file)));
    }
    let mut log = file.as_os_str().to_owned();
    log.push("-wal");
    if Path::new(&log).exists() {
        // SQLite would replay that log over the new file.
        return Err(Error::new(message!("store-backup-in-use", file)));
    }
    let file = file.to_owned();
    off_the_runtime(move || {
        Worker::new(from).transact(TxMode::Read, applied_migrations, Instant::now(), || true)?;
        write_backup(&source, &file)
    })
    .await
}

fn write_backup(source: &Path, file: &Path) -> Result<()> {
    let unwritable = |cause| Error::writing(file, cause);
    let folder = file
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let scratch =
        tempfile::NamedTempFile::new_in(folder.unwrap_or(Path::new("."))).map_err(unwritable)?;
    let vacuum = || {
        let mut database = Sqlite::open(source)?;
        database.prepare_to_read()?;
        database.write_copy(scratch.path())
    };
    vacuum().map_err(|failure| failure.into_error(file.display().to_string().into()))?;
    scratch.as_file().sync_all().map_err(unwritable)?;
    scratch
        .persist(file)
        .map(drop)
        .map_err(|failure| unwritable(failure.error))
}
