//! The little that the store asks of a database, so that each query is written once for all of them.
//!
//! Queries number their parameters `?1`, and may end in `{locked}` or `{unclaimed}`, which lock
//! their rows where a database has more than one writer.

use jiff::Timestamp;
use serde::Serialize;
use sha2::{Digest, Sha256};

pub(super) use super::row::{FromValue, SqlRow};
use crate::domain::{
    error::Error,
    id::{ArticleId, JobId, ReviewId, TaskId},
    message::{Message, message},
    words,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum SqlValue {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
}

pub(super) enum StoreError {
    /// The database is away or busy: the whole transaction may be tried again.
    Transient(Message),
    /// The disk has no room. That may pass, but not by waiting a minute.
    Full(Message),
    Lasting(Message),
    /// The transaction's own reason to stop.
    Refused(Error),
}

impl StoreError {
    pub fn full_disk(cause: impl std::fmt::Display) -> Self {
        Self::Full(message!("store-disk-full", cause = cause.to_string()))
    }

    /// Nothing that goes wrong in a database is the caller's fault.
    pub fn into_error(self, place: Message) -> Error {
        match self {
            Self::Transient(cause) | Self::Full(cause) => Error::new(cause).at(place).transient(),
            Self::Lasting(cause) => Error::new(cause).at(place).internal(),
            Self::Refused(error) => error,
        }
    }
}

impl From<Error> for StoreError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

pub(super) type SqlResult<T> = Result<T, StoreError>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TxMode {
    Read,
    /// Takes only rows that nobody else holds, so it needs no turn.
    Claim,
    /// One at a time.
    Write,
}

pub(super) trait Database: Send {
    fn begin(&mut self, access: TxMode) -> SqlResult<()>;
    /// Whether the connection may serve another transaction after this one.
    fn is_reusable(&self) -> bool {
        true
    }
    /// Runs statements that have no parameters.
    fn script(&mut self, sql: &str) -> SqlResult<()>;
    fn query(&mut self, sql: &str, parameters: &[SqlValue]) -> SqlResult<Vec<SqlRow>>;
    /// The number of migrations applied.
    fn version(&mut self) -> SqlResult<usize>;
    fn set_version(&mut self, version: usize) -> SqlResult<()>;
    /// Real Unix time, by a clock that all the store's processes share.
    fn milliseconds(&mut self) -> SqlResult<i64>;
    /// Called once a table has been filled with rows that brought their own keys.
    fn note_filled(&mut self, table: &str, has_ids: bool) -> SqlResult<()>;
}

pub(super) type Tx<'a> = &'a mut dyn Database;

impl dyn Database + '_ {
    pub fn run(&mut self, sql: &str, parameters: &[SqlValue]) -> SqlResult<()> {
        self.query(sql, parameters).map(drop)
    }

    pub fn first(&mut self, sql: &str, parameters: &[SqlValue]) -> SqlResult<Option<SqlRow>> {
        Ok(self.query(sql, parameters)?.into_iter().next())
    }

    /// Inserts rows of one width, many to a statement. `into` is a table, perhaps with columns.
    pub fn insert(
        &mut self,
        into: &str,
        rows: Vec<Vec<SqlValue>>,
        ending: &str,
    ) -> SqlResult<Vec<SqlRow>> {
        const AT_ONCE: usize = 100;
        let width = rows.first().map_or(0, Vec::len);
        let mut rows = rows.into_iter();
        let mut returned = Vec::new();
        while rows.len() > 0 {
            let groups: Vec<String> = (0..rows.len().min(AT_ONCE))
                .map(|at| placeholders(at * width, width))
                .collect();
            let parameters: Vec<SqlValue> = rows.by_ref().take(AT_ONCE).flatten().collect();
            returned.extend(self.query(
                &format!(
                    "INSERT INTO {into} VALUES ({}) {ending}",
                    groups.join("), (")
                ),
                &parameters,
            )?);
        }
        Ok(returned)
    }

    /// Like `insert`, and gives the new rows' ids in their order.
    pub fn insert_for_ids<Id: FromValue + Ord>(
        &mut self,
        into: &str,
        rows: Vec<Vec<SqlValue>>,
    ) -> SqlResult<Vec<Id>> {
        let made = self.insert(into, rows, "RETURNING id")?;
        let mut ids = made
            .iter()
            .map(SqlRow::only)
            .collect::<SqlResult<Vec<Id>>>()?;
        // Ids are given in the order of the rows, but not always returned in it.
        ids.sort_unstable();
        Ok(ids)
    }

    /// The first column of the first row.
    pub fn number(&mut self, sql: &str, parameters: &[SqlValue]) -> SqlResult<Option<i64>> {
        Ok(self.value::<Option<i64>>(sql, parameters)?.flatten())
    }

    /// The one column of the first row.
    pub fn value<T: FromValue>(
        &mut self,
        sql: &str,
        parameters: &[SqlValue],
    ) -> SqlResult<Option<T>> {
        self.first(sql, parameters)?
            .map(|row| row.only())
            .transpose()
    }

    /// The one column of every row.
    pub fn column<T: FromValue>(
        &mut self,
        sql: &str,
        parameters: &[SqlValue],
    ) -> SqlResult<Vec<T>> {
        self.query(sql, parameters)?
            .iter()
            .map(SqlRow::only)
            .collect()
    }
}

/// `count` parameters, numbered on from `before`.
pub(super) fn placeholders(before: usize, count: usize) -> String {
    (before + 1..)
        .take(count)
        .map(|number| format!("?{number}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Stands for a user's text in an indexed column, since PostgreSQL indexes at most 2.7 kB a row.
pub(super) fn indexable(text: &str) -> String {
    const LONGEST: usize = 1_000;
    if text.len() > LONGEST || text.contains('\0') {
        words::hex(&Sha256::digest(text))
    } else {
        text.into()
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> StoreError {
    StoreError::Lasting(message!("store-damaged-record", cause = cause.to_string()))
}

pub(super) fn doc(value: &impl Serialize) -> SqlValue {
    SqlValue::Text(serde_json::to_string(value).unwrap_or_default())
}

macro_rules! values {
    ($($value:expr),* $(,)?) => { &[$($crate::store::sql::SqlValue::from($value)),*] };
}
pub(super) use values;

impl From<i64> for SqlValue {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

macro_rules! ids_as_values {
    ($($id:ident),*) => {$(
        impl From<$id> for SqlValue {
            fn from($id(number): $id) -> Self {
                Self::Integer(number)
            }
        }
    )*};
}
ids_as_values!(TaskId, JobId, ReviewId, ArticleId);

impl From<bool> for SqlValue {
    fn from(flag: bool) -> Self {
        Self::Integer(flag.into())
    }
}

impl From<Timestamp> for SqlValue {
    fn from(time: Timestamp) -> Self {
        Self::Integer(time.as_second())
    }
}

impl From<&str> for SqlValue {
    /// PostgreSQL cannot hold a NUL, and a page may.
    fn from(text: &str) -> Self {
        Self::Text(text.replace('\0', ""))
    }
}

impl From<&String> for SqlValue {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl<T: Into<SqlValue>> From<Option<T>> for SqlValue {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
