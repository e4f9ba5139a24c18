//! The store in one SQLite file, which several processes may use at once.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, types::ValueRef};

use super::sql::{Database, SqlResult, SqlRow, SqlValue, StoreError, Tx, TxMode};
use crate::domain::message::message;

/// FULL: what was acknowledged must survive a power cut too.
const TUNING: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA cache_size = -32000;
    PRAGMA journal_size_limit = 67108864";

pub(super) struct Sqlite {
    path: PathBuf,
    connection: Connection,
    is_tuned: bool,
    /// Whether it keeps every other process out, which it may do for one transaction only.
    is_exclusive: bool,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode as Code;
        let cause = error.to_string();
        match error.sqlite_error_code() {
            Some(Code::DatabaseBusy | Code::DatabaseLocked | Code::FileLockingProtocolFailed) => {
                Self::Transient(message!("store-locked"))
            }
            Some(Code::DiskFull | Code::SystemIoFailure) => Self::full_disk(cause),
            Some(Code::NotADatabase) => Self::Lasting(message!("store-not-a-database")),
            Some(Code::DatabaseCorrupt) => Self::Lasting(message!("store-corrupt", cause)),
            Some(Code::CannotOpen | Code::ReadOnly | Code::PermissionDenied) => {
                Self::Lasting(message!("store-not-writable", cause))
            }
            _ => Self::Lasting(cause.into()),
        }
    }
}

impl Sqlite {
    /// Writes nothing yet, so that a file that is not ours stays untouched.
    pub fn open(path: &Path) -> SqlResult<Self> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|error| {
                StoreError::Lasting(message!("store-no-folder", cause = error.to_string()))
            })?;
        }
        // That is SQLite's name for a database with no file.
        if path != ":memory:" {
            create_privately(path);
        }
        let connection = Connection::open(path)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        connection.set_prepared_statement_cache_capacity(128);
        Ok(Self {
            path: path.into(),
            connection,
            is_tuned: false,
            is_exclusive: false,
        })
    }

    /// The first reader makes the log's index, a file for which a full disk has no room. A reader that
    /// has the database to itself keeps that index in memory instead.
    pub fn prepare_to_read(&mut self) -> SqlResult<()> {
        let touched = self
            .connection
            .query_row("PRAGMA user_version", [], |_| Ok(()));
        match touched.map_err(StoreError::from) {
            Err(StoreError::Full(_)) => {
                *self = Self::open(&self.path)?;
                self.is_exclusive = true;
                Ok(self
                    .connection
                    .execute_batch("PRAGMA locking_mode = EXCLUSIVE")?)
            }
            touched => touched,
        }
    }

    /// Into an empty file, from one read transaction, so that writers go on meanwhile.
    pub fn write_copy(&mut self, path: &Path) -> SqlResult<()> {
        let path = SqlValue::Text(path.to_string_lossy().into_owned());
        self.query("VACUUM INTO ?1", &[path]).map(drop)
    }
}

/// A new store is for its owner alone, and SQLite gives its other files the same mode. Where this fails, the file is
/// there already or SQLite will say what is wrong.
fn create_privately(path: &Path) {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    _ = options.write(true).create_new(true).open(path);
}

fn borrowed(value: &SqlValue) -> ValueRef<'_> {
    match value {
        SqlValue::Null => ValueRef::Null,
        SqlValue::Integer(number) => ValueRef::Integer(*number),
        SqlValue::Text(text) => ValueRef::Text(text.as_bytes()),
        SqlValue::Bytes(bytes) => ValueRef::Blob(bytes),
    }
}

fn owned(value: ValueRef<'_>) -> SqlValue {
    match value {
        ValueRef::Null => SqlValue::Null,
        ValueRef::Integer(number) => SqlValue::Integer(number),
        ValueRef::Text(text) => SqlValue::Text(String::from_utf8_lossy(text).into_owned()),
        ValueRef::Blob(bytes) => SqlValue::Bytes(bytes.to_vec()),
        // Never stored by pubverify. As text it is a wrong column, where null would pass for "none".
        ValueRef::Real(number) => SqlValue::Text(number.to_string()),
    }
}

impl Database for Sqlite {
    fn begin(&mut self, access: TxMode) -> SqlResult<()> {
        if access == TxMode::Read {
            // One that has written has the index already.
            if !self.is_tuned {
                self.prepare_to_read()?;
            }
            return self.script("BEGIN");
        }
        if !self.is_tuned {
            self.script(TUNING)?;
            self.is_tuned = true;
        }
        self.script("BEGIN IMMEDIATE")
    }

    fn is_reusable(&self) -> bool {
        !self.is_exclusive
    }

    fn script(&mut self, sql: &str) -> SqlResult<()> {
        let sql = sql
            .replace("{id}", "INTEGER PRIMARY KEY")
            .replace("{bytes}", "BLOB");
        Ok(self.connection.execute_batch(&sql)?)
    }

    fn query(&mut self, sql: &str, parameters: &[SqlValue]) -> SqlResult<Vec<SqlRow>> {
        let sql = sql
            .trim_end()
            .trim_end_matches("{locked}")
            .trim_end_matches("{unclaimed}");
        let mut statement = self.connection.prepare_cached(sql)?;
        let columns: Arc<[String]> = statement.column_names().map(String::from).collect();
        let parameters = rusqlite::params_from_iter(parameters.iter().map(borrowed));
        let rows = statement.query_map(parameters, |row| {
            let values = (0..columns.len()).map(|position| row.get_ref(position).map(owned));
            Ok(SqlRow {
                columns: columns.clone(),
                values: values.collect::<Result<_, _>>()?,
            })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn version(&mut self) -> SqlResult<usize> {
        let tx: Tx<'_> = self;
        let version = tx.number("PRAGMA user_version", &[])?.unwrap_or(0);
        if version == 0
            && tx
                .first("SELECT 1 FROM sqlite_schema LIMIT 1", &[])?
                .is_some()
        {
            return Err(StoreError::Lasting(message!("store-foreign-file")));
        }
        Ok(version.try_into().unwrap_or(usize::MAX))
    }

    fn set_version(&mut self, version: usize) -> SqlResult<()> {
        self.script(&format!("PRAGMA user_version = {version}"))
    }

    fn milliseconds(&mut self) -> SqlResult<i64> {
        Ok(jiff::Timestamp::now().as_millisecond())
    }

    /// SQLite numbers a new row on from the greatest id by itself.
    fn note_filled(&mut self, _table: &str, _has_ids: bool) -> SqlResult<()> {
        Ok(())
    }
}
