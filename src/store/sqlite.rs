//! The store in one SQLite file, which several processes may use at once.

use std::sync::Arc;
use std::{path::Path, time::Duration};

use rusqlite::{Connection, ErrorCode, types::ValueRef};

use super::sql::{Access, Database, Failure, Row, SqlResult, Value};

pub(super) struct Sqlite {
    connection: Connection,
    is_tuned: bool,
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(
                ErrorCode::DatabaseBusy
                | ErrorCode::DatabaseLocked
                | ErrorCode::FileLockingProtocolFailed,
            ) => Self::Transient("another process keeps it locked".into()),
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Self::full_disk(error),
            Some(ErrorCode::NotADatabase) => {
                Self::Lasting("this is not a database; give another path with --db".into())
            }
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
                Self::Lasting(
                    format!("{error}; check that you may write to the file and its folder").into(),
                )
            }
            _ => Self::Lasting(error.to_string().into()),
        }
    }
}

impl Sqlite {
    /// Writes nothing yet, so that a file that is not ours stays untouched.
    pub fn open(path: &Path) -> SqlResult<Self> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|error| {
                Failure::Lasting(
                    format!("its folder cannot be made ({error}); give another path with --db")
                        .into(),
                )
            })?;
        }
        let connection = Connection::open(path)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        connection.set_prepared_statement_cache_capacity(128);
        Ok(Self {
            connection,
            is_tuned: false,
        })
    }

    /// Into an empty file, from one read transaction, so that writers go on meanwhile.
    pub fn write_copy(&mut self, path: &Path) -> SqlResult<()> {
        self.query(
            "VACUUM INTO ?1",
            &[Value::Text(path.to_string_lossy().into_owned())],
        )
        .map(drop)
    }
}

fn borrowed(value: &Value) -> ValueRef<'_> {
    match value {
        Value::Null => ValueRef::Null,
        Value::Integer(number) => ValueRef::Integer(*number),
        Value::Text(text) => ValueRef::Text(text.as_bytes()),
        Value::Bytes(bytes) => ValueRef::Blob(bytes),
    }
}

impl Database for Sqlite {
    fn begin(&mut self, access: Access) -> SqlResult<()> {
        if access != Access::Read && !self.is_tuned {
            // FULL: what was acknowledged must survive a power cut too.
            self.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 67108864")?;
            self.is_tuned = true;
        }
        self.script(if access == Access::Read {
            "BEGIN"
        } else {
            "BEGIN IMMEDIATE"
        })
    }

    fn script(&mut self, sql: &str) -> SqlResult<()> {
        Ok(self.connection.execute_batch(
            &sql.replace("{id}", "INTEGER PRIMARY KEY")
                .replace("{bytes}", "BLOB"),
        )?)
    }

    fn query(&mut self, sql: &str, parameters: &[Value]) -> SqlResult<Vec<Row>> {
        let mut statement = self.connection.prepare_cached(
            sql.trim_end_matches("{locked}")
                .trim_end_matches("{unclaimed}"),
        )?;
        let columns: Arc<[String]> = statement
            .column_names()
            .into_iter()
            .map(String::from)
            .collect();
        let value = |value: ValueRef<'_>| match value {
            ValueRef::Integer(number) => Value::Integer(number),
            ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into_owned()),
            ValueRef::Blob(bytes) => Value::Bytes(bytes.to_vec()),
            ValueRef::Null | ValueRef::Real(_) => Value::Null,
        };
        let rows = statement.query_map(
            rusqlite::params_from_iter(parameters.iter().map(borrowed)),
            |row| {
                (0..columns.len())
                    .map(|column| row.get_ref(column).map(value))
                    .collect::<Result<_, _>>()
                    .map(|values| Row {
                        columns: columns.clone(),
                        values,
                    })
            },
        )?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn version(&mut self) -> SqlResult<usize> {
        let database: &mut dyn Database = self;
        let version = database.number("PRAGMA user_version", &[])?.unwrap_or(0);
        if version == 0
            && database
                .number("SELECT 1 FROM sqlite_schema LIMIT 1", &[])?
                .is_some()
        {
            return Err(Failure::Lasting(
                "this is another program's database, and was left untouched; give another path with --db".into(),
            ));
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
