//! Lists of records that are stored as JSON with a numbered id.

use serde::de::DeserializeOwned;

use super::sql::{Row, SqlResult, Tx, Value, damaged, placeholders};

/// A part of a list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Page {
    /// The last id of the part before.
    pub after: Option<i64>,
    pub most: usize,
    pub newest_first: bool,
}

impl Page {
    pub const ALL: Self = Self {
        after: None,
        most: i32::MAX as usize,
        newest_first: false,
    };

    pub fn newest(most: usize) -> Self {
        Self {
            after: None,
            most,
            newest_first: true,
        }
    }

    /// What follows a query's conditions.
    pub(super) fn sql(self) -> String {
        let (beyond, order) = if self.newest_first {
            ("<", "DESC")
        } else {
            (">", "ASC")
        };
        format!(
            "{} ORDER BY id {order} LIMIT {}",
            self.after
                .map(|id| format!("AND id {beyond} {id}"))
                .unwrap_or_default(),
            self.most
        )
    }
}

/// Which jobs or reviews.
#[derive(Clone, Debug, Default)]
pub(crate) struct Whose {
    pub agent: Option<String>,
    /// Any, if empty.
    pub statuses: Vec<String>,
}

/// From a row that starts with `id, doc`.
pub(super) fn record<T: DeserializeOwned>(row: &Row) -> SqlResult<T> {
    let mut doc: serde_json::Map<_, _> = row.doc(1)?;
    doc.insert("id".into(), row.number(0).to_string().into());
    serde_json::from_value(doc.into()).map_err(damaged)
}

pub(super) fn one<T: DeserializeOwned>(
    tx: Tx<'_>,
    table: &str,
    column: &str,
    value: impl Into<Value>,
) -> SqlResult<Option<T>> {
    tx.first(
        &format!("SELECT id, doc FROM {table} WHERE {column} = ?1"),
        &[value.into()],
    )?
    .as_ref()
    .map(record)
    .transpose()
}

pub(super) fn list<T: DeserializeOwned>(
    tx: Tx<'_>,
    table: &str,
    whose: &Whose,
    page: Page,
) -> SqlResult<Vec<T>> {
    let parameters: Vec<Value> = whose
        .statuses
        .iter()
        .chain(&whose.agent)
        .map(Value::from)
        .collect();
    let placeholders = placeholders(0, whose.statuses.len());
    let statuses = if placeholders.is_empty() {
        "1 = 1".into()
    } else {
        format!("status IN ({placeholders})")
    };
    let agent = if whose.agent.is_some() {
        format!("AND agent = ?{}", parameters.len())
    } else {
        String::new()
    };
    tx.query(
        &format!(
            "SELECT id, doc FROM {table} WHERE {statuses} {agent} {}",
            page.sql()
        ),
        &parameters,
    )?
    .iter()
    .map(record)
    .collect()
}
