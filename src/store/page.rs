//! Lists of records that are stored as JSON with a numbered id.

use serde::de::DeserializeOwned;

use super::{
    damage::{self, RecordKind},
    sql::{FromValue, SqlResult, SqlRow, SqlValue, Tx, damaged},
};

/// A part of a list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PageRange {
    /// The last id of the part before.
    pub after: Option<i64>,
    pub most: usize,
    pub newest_first: bool,
}

impl PageRange {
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
    fn sql(self) -> String {
        let (beyond, order) = if self.newest_first {
            ("<", "DESC")
        } else {
            (">", "ASC")
        };
        let start = self.after.map(|id| format!("AND id {beyond} {id}"));
        format!(
            "{} ORDER BY id {order} LIMIT {}",
            start.unwrap_or_default(),
            self.most
        )
    }
}

/// A `WHERE` clause in the making, with its parameters.
#[derive(Default)]
pub(super) struct Conditions {
    clauses: Vec<String>,
    parameters: Vec<SqlValue>,
}

impl Conditions {
    pub fn require(&mut self, clause: impl Into<String>) {
        self.clauses.push(clause.into());
    }

    /// Requires a comparison such as `job =`, if there is a value to compare with.
    pub fn compare(&mut self, comparison: &str, value: Option<impl Into<SqlValue>>) {
        if let Some(value) = value {
            let placeholder = self.bind(value);
            self.require(format!("{comparison} {placeholder}"));
        }
    }

    /// Gives the value's placeholder.
    pub fn bind(&mut self, value: impl Into<SqlValue>) -> String {
        self.parameters.push(value.into());
        format!("?{}", self.parameters.len())
    }

    /// Gives what goes inside `IN (…)`, which matches nothing if there are no values.
    pub fn bind_all(&mut self, values: impl IntoIterator<Item = impl Into<SqlValue>>) -> String {
        let placeholders: Vec<String> = values.into_iter().map(|value| self.bind(value)).collect();
        if placeholders.is_empty() {
            return "NULL".into();
        }
        placeholders.join(", ")
    }

    fn sql(&self) -> String {
        if self.clauses.is_empty() {
            return "1 = 1".into();
        }
        self.clauses.join(" AND ")
    }
}

/// The page's records, and the ids of the damaged ones that were passed over. Only the last page is short.
pub(super) fn read_page<T>(
    tx: Tx<'_>,
    table: &str,
    conditions: &Conditions,
    mut page: PageRange,
    read: impl Fn(&SqlRow) -> SqlResult<T>,
) -> SqlResult<(Vec<T>, Vec<i64>)> {
    let mut records = Vec::new();
    let mut damaged = Vec::new();
    while page.most > 0 {
        let sql = format!(
            "SELECT id, doc FROM {table} WHERE {} {}",
            conditions.sql(),
            page.sql()
        );
        let rows = tx.query(&sql, &conditions.parameters)?;
        let is_last = rows.len() < page.most;
        for row in &rows {
            let id = row.get("id")?;
            page.after = Some(id);
            match read(row) {
                Ok(record) => {
                    records.push(record);
                    page.most -= 1;
                }
                Err(_) => damaged.push(id),
            }
        }
        if is_last {
            break;
        }
    }
    Ok((records, damaged))
}

/// The sound records with the latest time in `column`, and how many records match in all.
pub(super) fn read_latest<T>(
    tx: Tx<'_>,
    table: &str,
    conditions: &Conditions,
    column: &str,
    most: usize,
    read: impl Fn(&SqlRow) -> SqlResult<T>,
) -> SqlResult<(Vec<T>, usize)> {
    let matching = format!("FROM {table} WHERE {}", conditions.sql());
    let sql = format!("SELECT id, doc {matching} ORDER BY {column} DESC, id DESC LIMIT {most}");
    let rows = tx.query(&sql, &conditions.parameters)?;
    let records = rows.iter().filter_map(|row| read(row).ok());
    Ok((records.collect(), read_count(tx, table, conditions)?))
}

pub(super) fn read_count(tx: Tx<'_>, table: &str, conditions: &Conditions) -> SqlResult<usize> {
    let sql = format!("SELECT COUNT(*) FROM {table} WHERE {}", conditions.sql());
    Ok(tx.number(&sql, &conditions.parameters)?.unwrap_or(0) as usize)
}

/// The greatest values that `column` has in the matching rows, each once.
pub(super) fn read_distinct<T: FromValue>(
    tx: Tx<'_>,
    table: &str,
    conditions: &Conditions,
    column: &str,
    most: usize,
) -> SqlResult<Vec<T>> {
    let matching = conditions.sql();
    let sql = format!(
        "SELECT DISTINCT {column} FROM {table} WHERE {matching} ORDER BY {column} DESC LIMIT {most}"
    );
    tx.column(&sql, &conditions.parameters)
}

/// Which jobs or reviews.
#[derive(Clone, Debug, Default)]
pub(crate) struct Whose {
    pub agent: Option<String>,
    /// With an agent: also the jobs that expect a post on one of these.
    pub platforms: Vec<String>,
    /// Any, if empty.
    pub statuses: Vec<String>,
}

/// From a row with `id` and `doc`.
pub(super) fn record<T: DeserializeOwned>(row: &SqlRow) -> SqlResult<T> {
    let mut doc: serde_json::Map<_, _> = row.json("doc")?;
    doc.insert("id".into(), row.get::<i64>("id")?.to_string().into());
    serde_json::from_value(doc.into()).map_err(damaged)
}

pub(super) fn one<T: DeserializeOwned>(
    tx: Tx<'_>,
    table: &str,
    column: &str,
    value: impl Into<SqlValue>,
) -> SqlResult<Option<T>> {
    let sql = format!("SELECT id, doc FROM {table} WHERE {column} = ?1");
    let Some(row) = tx.first(&sql, &[value.into()])? else {
        return Ok(None);
    };
    match RecordKind::in_table(table) {
        Some(kind) => damage::required(kind, &row, record).map(Some),
        None => record(&row).map(Some),
    }
}

/// Leaves the damaged ones out.
pub(super) fn list<T: DeserializeOwned>(
    tx: Tx<'_>,
    table: &str,
    whose: &Whose,
    page: PageRange,
) -> SqlResult<Vec<T>> {
    let mut conditions = Conditions::default();
    if !whose.statuses.is_empty() {
        let statuses = conditions.bind_all(&whose.statuses);
        conditions.require(format!("status IN ({statuses})"));
    }
    if let Some(agent) = &whose.agent {
        let mut ways = vec![format!("agent = {}", conditions.bind(agent))];
        for platform in &whose.platforms {
            ways.push(format!(
                "expects LIKE {}",
                conditions.bind(&format!("%,{platform},%"))
            ));
        }
        conditions.require(format!("({})", ways.join(" OR ")));
    }
    let (records, damaged) = read_page(tx, table, &conditions, page, record)?;
    for id in damaged {
        damage::log_once(table, id);
    }
    Ok(records)
}
