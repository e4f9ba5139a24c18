//! What a change to a task must leave behind, so that a closed window stays as it was.

use std::collections::HashMap;

use jiff::Timestamp;

use super::{goals, past::with_ids};
use crate::{
    domain::{
        id::TaskId,
        kpi::{ChangedBy, Filing, Refiling},
        task::Task,
    },
    store::{
        damage::{self, RecordKind},
        sql::{SqlResult, SqlRow, Tx, doc, values},
    },
};

/// Keeps the task's filing as it was `before`, if `after` has another.
pub(in crate::store) fn note_filing(
    tx: Tx<'_>,
    before: &Task,
    after: &Task,
    by: ChangedBy,
    now: Timestamp,
) -> SqlResult<()> {
    let before = Filing::of(before);
    if before == Filing::of(after) {
        return Ok(());
    }
    let account = before.account.clone();
    let change = Refiling {
        at: now,
        by,
        before,
    };
    let sql = "INSERT INTO filings (task, at, account, doc) VALUES (?1, ?2, ?3, ?4)";
    tx.run(sql, values![after.id, now, account.as_ref(), doc(&change)])
}

/// Those of each of these tasks, oldest first.
pub(super) fn refilings(tx: Tx<'_>, ids: &[TaskId]) -> SqlResult<HashMap<TaskId, Vec<Refiling>>> {
    let read = |row: &SqlRow| -> SqlResult<(TaskId, Refiling)> {
        let mut change: Refiling = row.json("doc")?;
        change.at = row.get("at")?;
        change.before.account = row.get("account")?;
        Ok((row.get("task")?, change))
    };
    let (list, parameters) = with_ids(&[], ids);
    let sql = format!(
        "SELECT id, task, at, account, doc FROM filings WHERE task IN ({list}) ORDER BY id"
    );
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    for (task, change) in damage::sound(RecordKind::Filing, &tx.query(&sql, &parameters)?, read) {
        changes.entry(task).or_default().push(change);
    }
    Ok(changes)
}

/// Gives a merged task's looks and readings to the one that survives. Each row remembers whose it first was.
pub(in crate::store) fn move_counts(tx: Tx<'_>, from: TaskId, to: TaskId) -> SqlResult<()> {
    for table in ["looks", "readings"] {
        let sql = format!(
            "UPDATE {table} SET merged_from = COALESCE(merged_from, task), task = ?2 WHERE task = ?1"
        );
        tx.run(&sql, values![from, to])?;
    }
    Ok(())
}

/// Snapshots keep the name that they were issued with.
pub(in crate::store) fn rename_account(tx: Tx<'_>, old: &str, new: &str) -> SqlResult<()> {
    for table in ["readings", "imports", "filings"] {
        tx.run(
            &format!("UPDATE {table} SET account = ?2 WHERE account = ?1"),
            values![old, new],
        )?;
    }
    goals::rename_account(tx, old, new)
}
