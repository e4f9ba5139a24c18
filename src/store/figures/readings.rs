//! Imported counts, and followers that were read from a profile. A correction is a later row.

use std::collections::{BTreeSet, HashMap};

use jiff::Timestamp;

use crate::{
    domain::{
        error::Result,
        id::TaskId,
        kpi::{Reading, latest_import},
    },
    store::{
        Store,
        damage::{self, Record},
        outbox::enqueue,
        sql::{Row, SqlResult, Tx, Value, doc, placeholders, values},
        tasks::{load, save},
    },
};

/// The stored readings of the same post or account that `reading` could repeat. Oldest first.
fn earlier(
    tx: Tx<'_>,
    account: &str,
    task: Option<TaskId>,
    reading: &Reading,
) -> SqlResult<Vec<Reading>> {
    let (whose, name): (&str, Value) = match task {
        Some(id) => ("task = ?1", id.into()),
        None => ("task IS NULL AND account = ?1", account.into()),
    };
    let since = match reading.undated_import {
        Some(_) => Timestamp::MIN,
        None => reading.at,
    };
    let sql = format!(
        "SELECT id, doc FROM readings WHERE {whose} AND at >= ?2 AND at <= ?3 ORDER BY at, id"
    );
    let rows = tx.query(&sql, &[name, since.into(), reading.at.into()])?;
    Ok(damage::sound(Record::Reading, &rows, |row| row.json("doc")))
}

/// For each of these tasks that has imports, the one to show.
fn latest_imports(tx: Tx<'_>, tasks: &[TaskId]) -> SqlResult<HashMap<TaskId, Reading>> {
    const AT_ONCE: usize = 1_000;
    let read =
        |row: &Row| -> SqlResult<(TaskId, Reading)> { Ok((row.get("task")?, row.json("doc")?)) };
    let mut latest = HashMap::new();
    for part in tasks.chunks(AT_ONCE) {
        let ids = placeholders(0, part.len());
        let sql =
            format!("SELECT id, task, doc FROM readings WHERE task IN ({ids}) ORDER BY at, id");
        let rows = tx.query(&sql, &Vec::from_iter(part.iter().map(|&id| id.into())))?;
        let mut by_task: HashMap<TaskId, Vec<Reading>> = HashMap::new();
        for (task, reading) in damage::sound(Record::Reading, &rows, read) {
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

/// Lets each task see its newest imported reads, and queues any warning that it owes.
fn note_reads(tx: Tx<'_>, tasks: &[TaskId], now: Timestamp) -> SqlResult<()> {
    let latest = latest_imports(tx, tasks)?;
    for id in tasks {
        let total = latest.get(id).filter(|reading| reading.is_total());
        let Some((reads, at)) = total.and_then(|total| Some((total.counts.reads?, total.at)))
        else {
            continue;
        };
        // A row of today's is dated at the day's end, which may be hours after it was read.
        if let Some(mut task) = load(tx, *id)?
            && let Some(alert) = task.note_imported_reads(reads, at.min(now))
        {
            save(tx, &task)?;
            enqueue(tx, &alert.about(&task, now))?;
        }
    }
    Ok(())
}

impl Store {
    /// Keeps the readings that say something new, all or none, and gives their number.
    pub async fn add_readings(
        &self,
        account: String,
        rows: Vec<(Option<TaskId>, Reading)>,
        now: Timestamp,
    ) -> Result<usize> {
        let sql = "INSERT INTO readings (account, task, at, doc) VALUES (?1, ?2, ?3, ?4)";
        self.write(move |tx| {
            let mut added = 0;
            let mut tasks = BTreeSet::new();
            for (task, reading) in &rows {
                if !reading.repeats(&earlier(tx, &account, *task, reading)?) {
                    tx.run(sql, values![&account, *task, reading.at, doc(reading)])?;
                    added += 1;
                    tasks.extend(*task);
                }
            }
            note_reads(tx, &Vec::from_iter(tasks), now)?;
            Ok(added)
        })
        .await
    }

    /// For each of these tasks that has imports, the one to show with it.
    pub async fn latest_imports(&self, tasks: Vec<TaskId>) -> Result<HashMap<TaskId, Reading>> {
        self.read(move |tx| latest_imports(tx, &tasks)).await
    }
}
