//! The little that the store asks of a database, so that each query is written once for all of them.
//!
//! Queries number their parameters `?1`, and may end in `{locked}` or `{unclaimed}`, which lock
//! their rows where a database has more than one writer.

use jiff::Timestamp;
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::domain::{error::Error, time::from_seconds, words};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
}

pub(super) enum Failure {
    /// The database is away or busy: the whole transaction may be tried again.
    Transient(String),
    Lasting(String),
    /// The transaction's own reason to stop.
    Refused(Error),
}

impl Failure {
    pub fn full_disk(cause: impl std::fmt::Display) -> Self {
        Self::Lasting(format!(
            "the disk is full or failing ({cause}). This change was not stored, and nothing stored earlier is lost; free some space and try again"
        ))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

pub(super) type SqlResult<T> = Result<T, Failure>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    /// Takes only rows that nobody else holds, so it needs no turn.
    Claim,
    /// One at a time.
    Write,
}

pub(super) trait Database: Send {
    fn begin(&mut self, access: Access) -> SqlResult<()>;
    /// Runs statements that have no parameters.
    fn script(&mut self, sql: &str) -> SqlResult<()>;
    fn query(&mut self, sql: &str, parameters: &[Value]) -> SqlResult<Vec<Row>>;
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
    pub fn run(&mut self, sql: &str, parameters: &[Value]) -> SqlResult<()> {
        self.query(sql, parameters).map(drop)
    }

    pub fn first(&mut self, sql: &str, parameters: &[Value]) -> SqlResult<Option<Row>> {
        Ok(self.query(sql, parameters)?.into_iter().next())
    }

    /// Inserts rows of one width, many to a statement. `into` is a table, perhaps with columns.
    pub fn insert(
        &mut self,
        into: &str,
        rows: Vec<Vec<Value>>,
        ending: &str,
    ) -> SqlResult<Vec<Row>> {
        const AT_ONCE: usize = 100;
        let width = rows.first().map_or(0, Vec::len);
        let (mut rows, mut returned) = (rows.into_iter(), Vec::new());
        while rows.len() > 0 {
            let groups: Vec<String> = (0..rows.len().min(AT_ONCE))
                .map(|at| placeholders(at * width, width))
                .collect();
            let parameters: Vec<Value> = rows.by_ref().take(AT_ONCE).flatten().collect();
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

    /// The first column of the first row.
    pub fn number(&mut self, sql: &str, parameters: &[Value]) -> SqlResult<Option<i64>> {
        Ok(self
            .first(sql, parameters)?
            .and_then(|row| row.optional_number(0)))
    }

    /// The first column of every row, as JSON.
    pub fn docs<T: DeserializeOwned>(
        &mut self,
        sql: &str,
        parameters: &[Value],
    ) -> SqlResult<Vec<T>> {
        self.query(sql, parameters)?
            .iter()
            .map(|row| row.doc(0))
            .collect()
    }
}

pub(super) struct Row(pub Vec<Value>);

impl Row {
    pub fn optional_number(&self, column: usize) -> Option<i64> {
        if let Some(Value::Integer(number)) = self.0.get(column) {
            Some(*number)
        } else {
            None
        }
    }

    pub fn optional_text(&self, column: usize) -> Option<&str> {
        if let Some(Value::Text(text)) = self.0.get(column) {
            Some(text)
        } else {
            None
        }
    }

    /// For a column that is `NOT NULL`, as are the next two.
    pub fn number(&self, column: usize) -> i64 {
        self.optional_number(column).unwrap_or_default()
    }

    pub fn text(&self, column: usize) -> String {
        self.optional_text(column).unwrap_or_default().to_owned()
    }

    pub fn time(&self, column: usize) -> Timestamp {
        from_seconds(self.number(column))
    }

    pub fn bytes(&self, column: usize) -> &[u8] {
        if let Some(Value::Bytes(bytes)) = self.0.get(column) {
            bytes
        } else {
            &[]
        }
    }

    pub fn doc<T: DeserializeOwned>(&self, column: usize) -> SqlResult<T> {
        serde_json::from_str(self.optional_text(column).unwrap_or_default()).map_err(damaged)
    }

    /// A unit enum, stored by its name.
    pub fn named<T: DeserializeOwned>(&self, column: usize) -> SqlResult<T> {
        serde_json::from_value(self.text(column).into()).map_err(damaged)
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

pub(super) fn damaged(cause: impl std::fmt::Display) -> Failure {
    Failure::Lasting(format!(
        "a record is damaged ({cause}); restore the database from a backup"
    ))
}

pub(super) fn doc(value: &impl Serialize) -> Value {
    Value::Text(serde_json::to_string(value).unwrap_or_default())
}

macro_rules! values {
    ($($value:expr),* $(,)?) => { &[$($crate::store::sql::Value::from($value)),*] };
}
pub(super) use values;

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Integer(flag.into())
    }
}

impl From<Timestamp> for Value {
    fn from(time: Timestamp) -> Self {
        Self::Integer(time.as_second())
    }
}

impl From<&str> for Value {
    /// PostgreSQL cannot hold a NUL, and a page may.
    fn from(text: &str) -> Self {
        Self::Text(text.replace('\0', ""))
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
