//! The owner's data: the ledger of imports, and the readings that each brought.

mod collectors;
mod commit;
mod earlier;
mod fit;
mod ledger;
mod placing;
mod unwatched;
mod witness;

use std::collections::HashMap;

pub(crate) use self::commit::{Addable, Submission};
pub(super) use self::{earlier::record_earlier_imports, unwatched::Unwatched};
use super::{
    Store,
    damage::{self, RecordKind},
    sql::{SqlResult, SqlRow, SqlValue, Tx, indexable, placeholders},
};
use crate::domain::{
    error::Result,
    id::TaskId,
    kpi::{Reading, latest_import},
};

/// What a reading is of.
#[derive(Clone, Copy)]
enum ReadingSubject<'a> {
    Task(TaskId),
    Unwatched { account: &'a str, key: &'a str },
    Account(&'a str),
}

impl ReadingSubject<'_> {
    /// Its readings that meet `rest`, which ends the query and numbers its `parameters` from 1.
    fn readings(self, tx: Tx<'_>, rest: &str, parameters: &[SqlValue]) -> SqlResult<Vec<Reading>> {
        let (first, second) = (parameters.len() + 1, parameters.len() + 2);
        let (whose, names) = match self {
            Self::Task(id) => (format!("task = ?{first}"), vec![id.into()]),
            Self::Unwatched { account, key } => (
                format!("task IS NULL AND account = ?{first} AND post = ?{second}"),
                vec![account.into(), SqlValue::Text(indexable(key))],
            ),
            Self::Account(account) => (
                format!("task IS NULL AND account = ?{first} AND post IS NULL"),
                vec![account.into()],
            ),
        };
        let sql = format!("SELECT id, doc FROM readings WHERE {whose} AND {rest}");
        let rows = tx.query(&sql, &[parameters, &names].concat())?;
        Ok(damage::sound(RecordKind::Reading, &rows, |row| {
            row.json("doc")
        }))
    }
}

/// For each of these tasks that has imports, the one to show.
fn latest_imports(tx: Tx<'_>, tasks: &[TaskId]) -> SqlResult<HashMap<TaskId, Reading>> {
    const AT_ONCE: usize = 1_000;
    let read =
        |row: &SqlRow| -> SqlResult<(TaskId, Reading)> { Ok((row.get("task")?, row.json("doc")?)) };
    let mut latest = HashMap::new();
    for part in tasks.chunks(AT_ONCE) {
        let ids = placeholders(0, part.len());
        let sql =
            format!("SELECT id, task, doc FROM readings WHERE task IN ({ids}) ORDER BY at, id");
        let rows = tx.query(&sql, &Vec::from_iter(part.iter().map(|&id| id.into())))?;
        let mut by_task: HashMap<TaskId, Vec<Reading>> = HashMap::new();
        for (task, reading) in damage::sound(RecordKind::Reading, &rows, read) {
            by_task.entry(task).or_default().push(reading);
        }
        latest.extend(
            by_task
                .into_iter()
                .filter_map(|(task, all)| Some((task, latest_import(&all)?))),
        );
    }
    Ok(latest)
}

impl Store {
    /// For each of these tasks that has imports, the one to show with it.
    pub async fn latest_imports(&self, tasks: Vec<TaskId>) -> Result<HashMap<TaskId, Reading>> {
        self.read(move |tx| latest_imports(tx, &tasks)).await
    }
}
