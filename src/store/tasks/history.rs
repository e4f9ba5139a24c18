//! A task's history: a line for each change, whether a look or a person made it.

use jiff::Timestamp;
use serde::Serialize;

use crate::{
    domain::{
        error::Result,
        id::TaskId,
        message::{Message, Stored},
        task::{Task, TaskStatus, amend::Amended, requester::Requester},
    },
    store::{
        Store,
        damage::{self, RecordKind},
        sql::{SqlResult, SqlRow, SqlValue, Tx, doc, values},
    },
};

const CHANGES: &str = "changes (task, at, status, reason, message, actor)";

/// One line of a task's history.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct HistoryEntry {
    pub at: Timestamp,
    /// The task's status after it.
    pub status: TaskStatus,
    pub reason: Message,
    /// Who made the change, unless a look did.
    pub by: Option<String>,
}

impl HistoryEntry {
    pub(in crate::store) fn from_row(row: &SqlRow) -> SqlResult<Self> {
        // The lines of store 1 have only their English.
        let reason = match row.get::<Option<String>>("message")? {
            Some(_) => row.json("message")?,
            None => row.get::<String>("reason")?.into(),
        };
        Ok(Self {
            at: row.get("at")?,
            status: row.variant("status")?,
            reason,
            by: row.get("actor")?,
        })
    }
}

/// In the order of [`CHANGES`].
fn line(task: &Task, reason: &Message, by: Option<&Requester>, now: Timestamp) -> Vec<SqlValue> {
    let status = task.status.to_string();
    let message = doc(&Stored(reason.clone()));
    let actor = by.map(|requester| &requester.name);
    values![task.id, now, &status, &reason.to_string(), message, actor].to_vec()
}

/// Notes a change that a look has made.
pub(in crate::store) fn note_change(
    tx: Tx<'_>,
    task: &Task,
    reason: impl Into<Message>,
    now: Timestamp,
) -> SqlResult<()> {
    tx.insert(CHANGES, vec![line(task, &reason.into(), None, now)], "")?;
    Ok(())
}

pub(in crate::store) fn note_changes<'a>(
    tx: Tx<'_>,
    amended: impl IntoIterator<Item = &'a Amended>,
    by: Option<&Requester>,
    now: Timestamp,
) -> SqlResult<()> {
    let mut lines = Vec::new();
    for Amended { task, history } in amended {
        lines.extend(history.iter().map(|reason| line(task, reason, by, now)));
    }
    tx.insert(CHANGES, lines, "")?;
    Ok(())
}

/// Oldest first.
pub(in crate::store) fn history_of(tx: Tx<'_>, id: TaskId) -> SqlResult<Vec<HistoryEntry>> {
    let sql =
        "SELECT id, at, status, reason, message, actor FROM changes WHERE task = ?1 ORDER BY id";
    let rows = tx.query(sql, values![id])?;
    Ok(damage::sound(
        RecordKind::History,
        &rows,
        HistoryEntry::from_row,
    ))
}

impl Store {
    pub async fn task_history(&self, id: TaskId) -> Result<Vec<HistoryEntry>> {
        self.read(move |tx| history_of(tx, id)).await
    }
}
