//! Tasks, looks and readings as they were at a window's end.

use jiff::Timestamp;
use serde::de::DeserializeOwned;

use super::filings::refilings;
use crate::{
    domain::{
        error::Result,
        kpi::{Filing, Reading, gather::Past},
        task::Task,
    },
    store::{
        Store,
        damage::{self, Record},
        sql::{SqlResult, Tx, Value, indexable, values},
        tasks::{history_of, task_from},
    },
};

/// The tasks that were the account's at any time from ?2 on, and were not merged by then.
const ACCOUNT_TASKS: &str = "
    SELECT id, doc FROM tasks
    WHERE id IN (
        SELECT id FROM tasks WHERE account = ?3
        UNION SELECT task FROM filings WHERE account = ?1 AND at >= ?2
    )
    AND (merged_at IS NULL OR merged_at >= ?2)
    ORDER BY id";

const ACCOUNT_READINGS: &str = "
    SELECT id, doc FROM readings
    WHERE task IS NULL AND account = ?1 AND at < ?2
    ORDER BY at, id";

/// The rows that were task ?1's just before ?2: a later merge moves none.
const OWN_ROWS: &str = "
    at < ?2 AND (
        merged_from = ?1
        OR (task = ?1 AND (merged_from IS NULL OR (SELECT merged_at FROM tasks WHERE tasks.id = merged_from) < ?2))
    )";

fn documents<T: DeserializeOwned>(
    tx: Tx<'_>,
    kind: Record,
    sql: &str,
    parameters: &[Value],
) -> SqlResult<Vec<T>> {
    Ok(damage::sound(kind, &tx.query(sql, parameters)?, |row| {
        row.json("doc")
    }))
}

/// The task just before `end`, with its looks from `since` on.
pub(super) fn past(tx: Tx<'_>, task: &Task, since: Timestamp, end: Timestamp) -> SqlResult<Past> {
    let lately = format!("SELECT id, doc FROM looks WHERE {OWN_ROWS} AND at >= ?3 ORDER BY at, id");
    let mut looks = documents(tx, Record::Look, &lately, values![task.id, end, since])?;
    if looks.is_empty() {
        let last =
            format!("SELECT id, doc FROM looks WHERE {OWN_ROWS} ORDER BY at DESC, id DESC LIMIT 1");
        looks = documents(tx, Record::Look, &last, values![task.id, end])?;
    }
    let imported = format!("SELECT id, doc FROM readings WHERE {OWN_ROWS} ORDER BY at, id");
    let history = history_of(tx, task.id)?
        .into_iter()
        .filter(|change| change.at < end);
    let filing = Filing::of(task).rewound(&refilings(tx, task.id)?, end);
    Ok(Past {
        id: task.id,
        url: filing
            .awaited_on
            .as_ref()
            .unwrap_or(&task.first_url)
            .clone(),
        added_at: task.added_at,
        filing,
        history: history.map(|change| (change.at, change.status)).collect(),
        looks,
        imported: documents(tx, Record::Reading, &imported, values![task.id, end])?,
    })
}

impl Store {
    /// The account's own readings before `end`, and the tasks that it had then, with their looks from `since` on.
    pub async fn account_past(
        &self,
        account: String,
        since: Timestamp,
        end: Timestamp,
    ) -> Result<(Vec<Reading>, Vec<Past>)> {
        self.read(move |tx| {
            let rows = tx.query(ACCOUNT_TASKS, values![&account, end, &indexable(&account)])?;
            let mut posts = Vec::new();
            for task in damage::sound(Record::Task, &rows, task_from) {
                posts.push(past(tx, &task, since, end)?);
            }
            posts.retain(|past| past.filing.account.as_ref() == Some(&account));
            let readings = documents(
                tx,
                Record::Reading,
                ACCOUNT_READINGS,
                values![&account, end],
            )?;
            Ok((readings, posts))
        })
        .await
    }
}
