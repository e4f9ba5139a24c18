//! A whole store, copied as it stood at one moment, while it stays in use.

use std::{path::Path, time::Instant};

use indexmap::IndexMap;

use super::{
    Location, Store,
    sql::{Access, Failure, SqlResult, Tx, placeholders},
    sqlite::Sqlite,
    worker::Worker,
};
use crate::domain::error::{Error, Result, fault};

/// Every table, with its primary key, whose columns are the table's first.
pub(super) const TABLES: [(&str, &str); 19] = [
    ("settings", "name"),
    ("tasks", "id"),
    ("task_keys", "post"),
    ("task_counts", "status"),
    ("labels", "task, name"),
    ("looks", "id"),
    ("changes", "id"),
    ("evidence", "id"),
    ("hosts", "name"),
    ("paces", "host"),
    ("events", "id"),
    ("deliveries", "event, channel"),
    ("channels", "name"),
    ("readings", "id"),
    ("snapshots", "id"),
    ("jobs", "id"),
    ("reviews", "id"),
    ("audit", "id"),
    ("tokens", "id"),
];
/// What a runner writes in a store that has no content.
const BOOKKEEPING: [&str; 2] = ["settings", "paces"];

/// The number of rows in each table.
pub(crate) type Copied = IndexMap<&'static str, usize>;

fn copy_table(from: Tx<'_>, to: Tx<'_>, table: &str, key: &str) -> SqlResult<usize> {
    // Evidence holds whole pages.
    let most = if table == "evidence" { 20 } else { 1_000 };
    let (mut last, mut count) = (Vec::new(), 0);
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

fn copy_all(from: Tx<'_>, to: Tx<'_>) -> SqlResult<Copied> {
    for (table, _) in TABLES {
        if BOOKKEEPING.contains(&table) {
            to.run(&format!("DELETE FROM {table}"), &[])?;
        } else if to
            .first(&format!("SELECT 1 FROM {table} LIMIT 1"), &[])?
            .is_some()
        {
            return Err(Failure::Lasting(
                format!("it already holds {table}, and was left untouched; copy to an empty one")
                    .into(),
            ));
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
        Location::File(path) if !path.is_file() => Err(fault!(
            "there is no database at {location}; name yours with --db"
        )),
        _ => Ok(()),
    }
}

async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (answer, answered) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || drop(answer.send(work())));
    answered
        .await
        .unwrap_or_else(|_| Err(fault!("the copy stopped; try again")))
}

/// All or nothing, into a store with no content.
pub(crate) async fn copy(from: Location, to: Location) -> Result<Copied> {
    must_exist(&from)?;
    if from.to_string() == to.to_string() {
        return Err(fault!(
            "{to} is both the source and the destination; name the source with --db"
        ));
    }
    for location in [&from, &to] {
        Store::open(location.clone()).await?;
    }
    off_the_runtime(move || {
        let mut target = Worker::new(to);
        let read = |from: Tx<'_>| {
            Ok(target.transact(
                Access::Write,
                |to| copy_all(from, to),
                Instant::now(),
                || true,
            )?)
        };
        Worker::new(from).transact(Access::Read, read, Instant::now(), || true)
    })
    .await
}

/// The file appears only once it is whole.
pub(crate) async fn back_up(from: Location, to: &Path) -> Result<()> {
    must_exist(&from)?;
    let Location::File(source) = from.clone() else {
        return Err(fault!(
            "this store is on PostgreSQL; use pg_dump, or `pubverify db copy FILE` for a SQLite copy"
        ));
    };
    if source.canonicalize().ok() == to.canonicalize().ok() {
        return Err(fault!(
            "{} is the database itself; give another name",
            to.display()
        ));
    }
    let mut log = to.as_os_str().to_owned();
    log.push("-wal");
    if Path::new(&log).exists() {
        // SQLite would replay that log over the new file.
        return Err(fault!(
            "{} is a database in use; give another name",
            to.display()
        ));
    }
    Store::open(from).await?;
    let to = to.to_owned();
    off_the_runtime(move || {
        let folder = to
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let scratch =
            tempfile::NamedTempFile::new_in(folder).map_err(|error| Error::writing(&to, error))?;
        Sqlite::open(&source)
            .and_then(|mut database| database.write_copy(scratch.path()))
            .map_err(|failure| match failure {
                Failure::Transient(cause) | Failure::Lasting(cause) => {
                    Error::new(cause).in_file(&to)
                }
                Failure::Refused(error) => error,
            })?;
        scratch
            .as_file()
            .sync_all()
            .map_err(|error| Error::writing(&to, error))?;
        scratch
            .persist(&to)
            .map(drop)
            .map_err(|failure| Error::writing(&to, failure.error))
    })
    .await
}
