//! Readings of counts, and the snapshots that were made of them.

use crate::domain::id::TaskId;
use jiff::Timestamp;
use serde_json::Value as Json;

use super::{
    Store,
    looks::history,
    sql::{SqlResult, Tx, Value, doc, values},
    tasks::task_from,
};
use crate::domain::{
    error::Result,
    kpi::{
        self,
        gather::{FRESH_FOR, Past, Reading},
    },
    task::{LookRecord, Task},
    time::after,
};

/// One post's readings or the account's own, oldest first, and a correction after what it corrects.
fn readings(
    tx: Tx<'_>,
    account: &str,
    task: Option<TaskId>,
    (start, end): (Timestamp, Timestamp),
) -> SqlResult<Vec<Reading>> {
    let (whose, name): (&str, Value) = task
        .map_or(("task IS NULL AND account", account.into()), |id| {
            ("task", id.into())
        });
    tx.docs(
        &format!(
            "SELECT doc FROM readings WHERE {whose} = ?1 AND at >= ?2 AND at < ?3 ORDER BY at, id"
        ),
        &[name, start.into(), end.into()],
    )
}

fn past(
    tx: Tx<'_>,
    account: &str,
    task: Task,
    span @ (start, end): (Timestamp, Timestamp),
) -> SqlResult<Option<Past>> {
    let imported = readings(tx, account, Some(task.id), span)?;
    if (task.added_at >= end || task.published_at >= end) && imported.is_empty() {
        return Ok(None);
    }
    let mut looks: Vec<LookRecord> = tx.docs(
        "SELECT doc FROM looks WHERE task = ?1 AND at >= ?2 AND at < ?3 ORDER BY at, id",
        values![task.id, start, end],
    )?;
    if looks.is_empty() {
        looks = tx.docs(
            "SELECT doc FROM looks WHERE task = ?1 AND at < ?2 ORDER BY at DESC, id DESC LIMIT 1",
            values![task.id, end],
        )?;
    }
    let history = history(tx, task.id)?
        .into_iter()
        .filter(|change| change.at < end)
        .map(|change| (change.at, change.status))
        .collect();
    Ok(Some(Past {
        task,
        history,
        looks,
        imported,
    }))
}

impl Store {
    /// Keeps the readings that say something new, all or none, and gives their number.
    pub async fn add_readings(
        &self,
        account: String,
        rows: Vec<(Option<TaskId>, Reading)>,
    ) -> Result<usize> {
        self.write(move |tx| {
            let mut added = 0;
            for (task, reading) in &rows {
                let second = jiff::SignedDuration::from_secs(1);
                let since = if reading.undated_import.is_some() {
                    Timestamp::MIN
                } else {
                    reading.at
                };
                let earlier = readings(tx, &account, *task, (since, after(reading.at, second)))?;
                let at_that_time = earlier
                    .iter()
                    .filter(|old| old.at == reading.at)
                    .fold(Default::default(), |known, old| old.counts.or(known));
                let last_undated = earlier
                    .iter()
                    .rev()
                    .find_map(|old| old.undated_import.as_ref());
                let is_repeat = reading.counts.or(at_that_time) == at_that_time
                    || (last_undated.is_some() && last_undated == reading.undated_import.as_ref());
                if !is_repeat {
                    tx.run(
                        "INSERT INTO readings (account, task, at, doc) VALUES (?1, ?2, ?3, ?4)",
                        values![&account, *task, reading.at, doc(reading)],
                    )?;
                    added += 1;
                }
            }
            Ok(added)
        })
        .await
    }

    /// The account's own readings, and its tasks as they were at `end`.
    pub async fn account_past(
        &self,
        account: String,
        start: Timestamp,
        end: Timestamp,
    ) -> Result<(Vec<Reading>, Vec<Past>)> {
        let span = (after(start, -FRESH_FOR), end);
        self.read(move |tx| {
            let rows = tx.query(
                "SELECT id, doc FROM tasks WHERE account = ?1 AND (merged_at IS NULL OR merged_at >= ?2) ORDER BY id",
                values![&account, end],
            )?;
            let pasts =
                rows.iter().map(|row| past(tx, &account, task_from(row)?, span)).collect::<SqlResult<Vec<_>>>()?;
            Ok((readings(tx, &account, None, span)?, pasts.into_iter().flatten().collect()))
        })
        .await
    }

    pub async fn keep_snapshot(&self, snapshot: &Json, now: Timestamp) -> Result<()> {
        let row = values![
            &kpi::sha256(snapshot),
            snapshot["account"].as_str(),
            now,
            doc(snapshot)
        ]
        .clone();
        self.write(move |tx| tx.run("INSERT INTO snapshots (sha256, account, at, doc) VALUES (?1, ?2, ?3, ?4) ON CONFLICT (sha256) DO NOTHING", &row)).await
    }

    pub async fn snapshot(&self, sha256: String) -> Result<Option<Json>> {
        self.read(move |tx| {
            Ok(tx
                .docs(
                    "SELECT doc FROM snapshots WHERE sha256 = ?1",
                    values![&sha256],
                )?
                .pop())
        })
        .await
    }
}
