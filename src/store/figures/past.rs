//! Tasks, looks and imported rows as they were at a window's end, a batch of tasks at a time.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::filings::refilings;
use crate::{
    domain::{
        id::TaskId,
        kpi::{
            Reading, Window,
            gather::{Past, PastLook, StatusChange},
        },
        time::after,
    },
    store::{
        damage::{self, RecordKind},
        sql::{SqlResult, SqlRow, SqlValue, Tx, placeholders},
        tasks::task_from,
    },
};

/// So many tasks are in memory at once.
pub(super) const BATCH: usize = 500;

/// Readings are loaded whole until this long after the window, by when the next weekly export has come.
const LEEWAY: SignedDuration = SignedDuration::from_hours(8 * 24);

/// The same words as in the index `looks_with_reads`, or the database would not use it.
pub(super) const WITH_READS: &str = r#"doc NOT LIKE '%"reads":null%'"#;
pub(super) const CONFIRMED: &str = r#"doc LIKE '%"confirmed":true%'"#;
pub(super) const ANY: &str = "1 = 1";
const TOTAL: &str = r#"doc LIKE '%"kind":"total"%'"#;

const LOOKS: (&str, RecordKind) = ("looks", RecordKind::Look);
const READINGS: (&str, RecordKind) = ("readings", RecordKind::Reading);

/// The rows that were the task's just before ?1: a later merge moves none.
const OWN_ROWS: &str = "task = wanted.id AND (
    merged_from IS NULL OR (SELECT merged_at FROM tasks WHERE tasks.id = merged_from) < ?1)";
/// The same for a task that has been merged into another since.
const FORMER_ROWS: &str = "merged_from = wanted.id";

/// Which of the rows around a moment is wanted.
#[derive(Clone, Copy)]
pub(super) enum Neighbour {
    /// The last, up to and including that moment.
    Before,
    /// The first.
    After,
}

/// Tasks whose rows are found in the same way.
pub(super) struct TaskGroup {
    pub pasts: Vec<Past>,
    pub rows: PastRows,
}

/// Finds tasks' rows as they were at a window's end.
#[derive(Clone, Copy)]
pub(super) struct PastRows {
    own: &'static str,
    end: Timestamp,
}

pub(super) fn with_ids(leading: &[SqlValue], ids: &[TaskId]) -> (String, Vec<SqlValue>) {
    let all = leading
        .iter()
        .cloned()
        .chain(ids.iter().map(|&id| id.into()));
    (placeholders(leading.len(), ids.len()), all.collect())
}

fn histories(tx: Tx<'_>, ids: &[TaskId]) -> SqlResult<HashMap<TaskId, Vec<StatusChange>>> {
    let (list, parameters) = with_ids(&[], ids);
    let sql = format!(
        "SELECT id, task, at, status, actor FROM changes WHERE task IN ({list}) ORDER BY id"
    );
    let read = |row: &SqlRow| -> SqlResult<(TaskId, StatusChange)> {
        let change = StatusChange {
            at: row.get("at")?,
            status: row.variant("status")?,
            was_asked_for: row.get::<Option<String>>("actor")?.is_some(),
        };
        Ok((row.get("task")?, change))
    };
    let mut histories: HashMap<_, Vec<_>> = HashMap::new();
    for (task, change) in damage::sound(RecordKind::History, &tx.query(&sql, &parameters)?, read) {
        histories.entry(task).or_default().push(change);
    }
    Ok(histories)
}

/// These tasks just before `end`, in the order of their ids. A batch ends where rows are found in another way.
pub(super) fn load(tx: Tx<'_>, ids: &[TaskId], end: Timestamp) -> SqlResult<Vec<TaskGroup>> {
    let (list, parameters) = with_ids(&[end.into()], ids);
    let sql = format!(
        "SELECT id, doc, merged_at FROM tasks
         WHERE id IN ({list}) AND (merged_at IS NULL OR merged_at >= ?1) ORDER BY id"
    );
    let read = |row: &SqlRow| Ok((task_from(row)?, row.get::<Option<Timestamp>>("merged_at")?));
    let tasks = damage::sound(RecordKind::Task, &tx.query(&sql, &parameters)?, read);
    let (mut histories, refilings) = (histories(tx, ids)?, refilings(tx, ids)?);
    let mut batches: Vec<TaskGroup> = Vec::new();
    for (task, merged_at) in tasks {
        let history = histories.remove(&task.id).unwrap_or_default();
        let changes = refilings.get(&task.id).map_or(&[][..], Vec::as_slice);
        let past = Past::new(task, changes, history, end);
        let own = merged_at.map_or(OWN_ROWS, |_| FORMER_ROWS);
        match batches.last_mut() {
            Some(batch) if batch.rows.own == own => batch.pasts.push(past),
            _ => batches.push(TaskGroup {
                pasts: vec![past],
                rows: PastRows { own, end },
            }),
        }
    }
    Ok(batches)
}

impl PastRows {
    /// Each task's rows of a table, where `chosen` joins them to the task `wanted`. Oldest first.
    fn select<T: serde::de::DeserializeOwned>(
        self,
        tx: Tx<'_>,
        (table, kind): (&str, RecordKind),
        chosen: &str,
        moments: &[Timestamp],
        ids: &[TaskId],
    ) -> SqlResult<Vec<(TaskId, T)>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let leading = Vec::from_iter([&self.end].into_iter().chain(moments).map(|&at| at.into()));
        let (list, parameters) = with_ids(&leading, ids);
        // CROSS JOIN keeps SQLite to this order of the tables.
        let sql = format!(
            "SELECT wanted.id AS task, found.id AS id, found.doc AS doc
             FROM tasks AS wanted CROSS JOIN {table} AS found
             WHERE wanted.id IN ({list}) AND found.id {chosen} ORDER BY wanted.id, found.at, found.id"
        );
        let read = |row: &SqlRow| Ok((row.get("task")?, row.json("doc")?));
        Ok(damage::sound(kind, &tx.query(&sql, &parameters)?, read))
    }

    fn nearest(self, table: &str, filter: &str, side: Neighbour) -> String {
        let (sign, order) = match side {
            Neighbour::Before => ("<=", "DESC"),
            Neighbour::After => (">", "ASC"),
        };
        let own = self.own;
        format!(
            "= (SELECT id FROM {table} WHERE {own} AND at {sign} ?2 AND {filter} ORDER BY at {order}, id DESC LIMIT 1)"
        )
    }

    fn between(self, table: &str) -> String {
        let own = self.own;
        format!("IN (SELECT id FROM {table} WHERE {own} AND at > ?2 AND at <= ?3)")
    }

    /// Each task's look on one side of a moment, of those that pass `filter`.
    pub fn look(
        self,
        tx: Tx<'_>,
        ids: &[TaskId],
        filter: &str,
        side: Neighbour,
        moment: Timestamp,
    ) -> SqlResult<Vec<(TaskId, PastLook)>> {
        let chosen = self.nearest(LOOKS.0, filter, side);
        self.select(tx, LOOKS, &chosen, &[moment], ids)
    }

    /// All their looks within both windows, and in the days after.
    pub fn looks(
        self,
        tx: Tx<'_>,
        ids: &[TaskId],
        window: &Window,
    ) -> SqlResult<Vec<(TaskId, PastLook)>> {
        let moments = [window.previous_start, after(window.end, LEEWAY)];
        self.select(tx, LOOKS, &self.between(LOOKS.0), &moments, ids)
    }

    /// Their imported rows of the same time, with the nearest on either side. A correction follows what it corrects.
    pub fn imported(
        self,
        tx: Tx<'_>,
        ids: &[TaskId],
        window: &Window,
    ) -> SqlResult<Vec<(TaskId, Reading)>> {
        let (since, until) = (window.previous_start, after(window.end, LEEWAY));
        let nearest = |filter, side| self.nearest(READINGS.0, filter, side);
        let mut rows = Vec::new();
        for (chosen, moments) in [
            (nearest(TOTAL, Neighbour::Before), &[since][..]),
            (nearest(ANY, Neighbour::Before), &[since]),
            (self.between(READINGS.0), &[since, until]),
            (nearest(TOTAL, Neighbour::After), &[until]),
        ] {
            rows.extend(self.select(tx, READINGS, &chosen, moments, ids)?);
        }
        Ok(rows)
    }
}
