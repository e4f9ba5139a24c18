//! The times that the store has seen, and taking back those that a wrong clock gave it.

use std::sync::Arc;

use jiff::{Timestamp, tz::TimeZone};
use serde_json::{Map, Value};

use super::{LEASE, hosts::change_host, records::looks};
use crate::{
    config::Config,
    domain::{clock::Timeline, error::Result, id::TaskId, time::after},
    store::{
        Store, jobs,
        outages::{NETWORK, load_network},
        settings,
        sql::{SqlResult, Tx, doc, values},
        tasks::{save, task_from},
    },
};

pub(super) const TIMELINE: &str = "timeline";

const FIRST_CHANGE: &str = "SELECT at FROM changes ORDER BY id LIMIT 1";
/// A reading of its list leaves no record of a look at an awaited task.
const TASKS_AHEAD: &str = "
    SELECT task FROM looks WHERE at > ?1
    UNION SELECT task FROM changes WHERE at > ?1
    UNION SELECT id FROM tasks WHERE awaiting = 1 AND due_at > ?1";
const TASK: &str = "SELECT id, doc FROM tasks WHERE id = ?1 AND merged_into IS NULL";
const FREE_LEASES: &str =
    "UPDATE tasks SET due_at = ?1, lease = NULL WHERE lease IS NOT NULL AND due_at > ?2";

/// A store that has none yet was last at work at its last run, or else when its first task was added.
pub(in crate::store) fn load_timeline(tx: Tx<'_>) -> SqlResult<Timeline> {
    if let Some(timeline) = settings::load(tx, TIMELINE)? {
        return Ok(timeline);
    }
    let first_change = tx.value(FIRST_CHANGE, &[])?;
    Ok(Timeline::starting_at(
        settings::last_run(tx)?.or(first_change),
    ))
}

/// For rows that have their time both in a column and as `at` in their JSON.
fn rewind_records(tx: Tx<'_>, table: &str, column: &str, now: Timestamp) -> SqlResult<()> {
    let ahead = format!("SELECT id, doc FROM {table} WHERE {column} > ?1");
    let update = format!("UPDATE {table} SET {column} = ?1, doc = ?2 WHERE id = ?3");
    for row in tx.query(&ahead, values![now])? {
        let Ok(mut record) = row.json::<Map<String, Value>>("doc") else {
            continue;
        };
        let at = record.get("at").and_then(|at| at.as_str()?.parse().ok());
        // A day's or a period's counts are dated by their file, and not by the clock.
        let is_dated_by_file = record
            .get("coverage")
            .is_some_and(|span| span["kind"] == "day" || span["kind"] == "period");
        if at > Some(now) && !is_dated_by_file {
            record.insert("at".into(), now.to_string().into());
            tx.run(&update, values![now, doc(&record), row.get::<i64>("id")?])?;
        }
    }
    Ok(())
}

fn rewind(tx: Tx<'_>, zone: &TimeZone, now: Timestamp) -> SqlResult<()> {
    for id in tx.column::<TaskId>(TASKS_AHEAD, values![now])? {
        // A damaged task is set aside when it is next claimed.
        if let Some(Ok(mut task)) = tx.first(TASK, values![id])?.as_ref().map(task_from) {
            task.rewind(&looks(tx, id)?, zone, now);
            save(tx, &task)?;
        }
    }
    for (table, column) in [
        ("looks", "at"),
        ("readings", "at"),
        ("pictures", "kept_from"),
    ] {
        rewind_records(tx, table, column, now)?;
    }
    for table in ["changes", "evidence", "filings"] {
        tx.run(
            &format!("UPDATE {table} SET at = ?1 WHERE at > ?1"),
            values![now],
        )?;
    }
    tx.run(
        "UPDATE listed_posts SET seen_at = ?1 WHERE seen_at > ?1",
        values![now],
    )?;
    jobs::rewind(tx, now)?;
    tx.run(FREE_LEASES, values![now, after(now, LEASE)])?;
    for name in tx.column::<String>("SELECT name FROM hosts", &[])? {
        change_host(tx, &name, |host| host.rewind(now))?;
    }
    let mut network = load_network(tx)?;
    network.rewind(now);
    settings::save(tx, NETWORK, &network)
}

impl Store {
    pub async fn timeline(&self) -> Result<Timeline> {
        self.read(load_timeline).await
    }

    /// Takes note that a runner is at work, and rewinds the store if the clock has come back from a jump.
    /// Returns the timeline, and whether it did.
    pub async fn keep_time(&self, config: Arc<Config>) -> Result<(Timeline, bool)> {
        self.write(move |tx| {
            // Read under the lock: a time from before a long wait for it would look like a clock put back.
            let now = config.clock.now();
            let mut timeline = load_timeline(tx)?;
            let has_come_back = timeline.has_come_back(now);
            if has_come_back {
                rewind(tx, config.zone(), now)?;
                timeline.rewind(now);
            }
            timeline.beat(now);
            settings::save(tx, TIMELINE, &timeline)?;
            Ok((timeline, has_come_back))
        })
        .await
    }
}
