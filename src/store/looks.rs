//! Claiming a task, and keeping what its look found.

use crate::domain::{id::TaskId, message::Message};
use std::{
    collections::HashSet,
    io::{Read, Write},
    sync::Arc,
    time::Duration,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use pubverify_probes::WEB;
use serde::Serialize;

use super::{
    Store, new_lease,
    outbox::enqueue,
    settings,
    sql::{Access, SqlResult, Tx, Value, damaged, doc, values},
    tasks::{
        host_name, load, load_by_key, note_change, recount, save, save_key, save_labels, task_from,
    },
};
use crate::{
    config::Config,
    domain::{
        error::Result,
        task::{
            LookRecord, Sighting, Task, TaskStatus, advance,
            drift::Drift,
            host::{Control, Hold, Host},
        },
        time::after,
    },
};

/// How long a claim lasts unless it is renewed.
pub(crate) const LEASE: SignedDuration = SignedDuration::from_secs(60);
/// Every look is kept for this long; then only those that matter, about one a day.
const THIN_AFTER: SignedDuration = SignedDuration::from_hours(3 * 24);

/// The sole right to look at a task, for a while.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub task: Task,
    lease: String,
}

/// All that one look brings to the store.
pub(crate) struct Commit {
    pub claim: Claim,
    pub seen: Sighting,
    /// The post's key, now that its page may have given its id.
    pub key: String,
    /// Another verified task on the host, and what a look at it found.
    pub control: Option<(TaskId, Control)>,
    /// The hosts that asked for a pause.
    pub pauses: Vec<(String, Duration)>,
    /// The look as a HAR. It is made only if the look turns out to change something.
    pub har: Box<dyn Fn() -> String + Send>,
    pub now: Timestamp,
}

#[derive(Debug)]
pub(crate) enum Committed {
    Kept(Task),
    /// Its link was another spelling of this older task's, which is now due.
    Merged(Task),
    /// The lease had gone to another runner, or the task was changed meanwhile. Nothing was written.
    Stale,
}

/// One step in a task's history.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Change {
    pub at: Timestamp,
    pub status: TaskStatus,
    pub reason: Message,
}

fn take(tx: Tx<'_>, sql: &str, parameters: &[Value], now: Timestamp) -> SqlResult<Option<Claim>> {
    let Some(row) = tx.first(sql, parameters)? else {
        return Ok(None);
    };
    let claim = Claim {
        task: task_from(&row)?,
        lease: new_lease(),
    };
    tx.run(
        "UPDATE tasks SET lease = ?1, due_at = ?2 WHERE id = ?3",
        values![&claim.lease, after(now, LEASE), claim.task.id],
    )?;
    Ok(Some(claim))
}

fn load_host(tx: Tx<'_>, name: &str) -> SqlResult<Host> {
    Ok(tx
        .docs("SELECT doc FROM hosts WHERE name = ?1", values![name])?
        .pop()
        .unwrap_or_default())
}

fn change_host<T>(tx: Tx<'_>, name: &str, change: impl FnOnce(&mut Host) -> T) -> SqlResult<T> {
    let before = load_host(tx, name)?;
    let mut host = before.clone();
    let result = change(&mut host);
    if host != before {
        let sql = "INSERT INTO hosts (name, rest_until, doc) VALUES (?1, ?2, ?3) ON CONFLICT (name) DO UPDATE SET rest_until = excluded.rest_until, doc = excluded.doc";
        tx.run(sql, values![name, host.rest_until, doc(&host)])?;
    }
    Ok(result)
}

fn load_drift(tx: Tx<'_>, platform: &str) -> SqlResult<Drift> {
    Ok(tx
        .docs(
            "SELECT value FROM settings WHERE name = ?1",
            values![&format!("drift of {platform}")],
        )?
        .pop()
        .unwrap_or_default())
}

/// Other sites have no layout in common to drift from.
fn note_drift(
    tx: Tx<'_>,
    task: &Task,
    seen: &Sighting,
    config: &Config,
) -> SqlResult<(Drift, Option<crate::domain::event::Alert>)> {
    if seen.verdict.platform == WEB {
        return Ok(Default::default());
    }
    let before = load_drift(tx, &task.platform)?;
    let mut drift = before.clone();
    let alert = drift.note(&config.platforms.get(&task.platform).title, task, seen);
    if drift != before {
        settings::set(
            tx,
            &format!("drift of {}", task.platform),
            &serde_json::to_string(&drift).unwrap_or_default(),
        )?;
    }
    Ok((drift, alert))
}

impl Store {
    pub async fn drift(&self, platform: String) -> Result<Drift> {
        self.read(move |tx| load_drift(tx, &platform)).await
    }

    /// For each platform, the verified task that was confirmed most lately.
    pub async fn last_verified(&self) -> Result<Vec<Task>> {
        let sql = "SELECT id, doc FROM tasks WHERE id IN (SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY platform ORDER BY confirmed_at DESC, id DESC) AS place FROM tasks WHERE status = 'verified') AS ranked WHERE place = 1) ORDER BY platform";
        self.read(move |tx| tx.query(sql, &[])?.iter().map(task_from).collect())
            .await
    }

    /// The hosts with tasks due, each with how many.
    pub async fn due_hosts(&self, due_by: Timestamp) -> Result<Vec<(String, usize)>> {
        // The expression keeps the planner on the index of due times, whatever the table's size.
        let sql = "SELECT host || '', COUNT(*) FROM tasks WHERE due_at <= ?1 GROUP BY 1";
        self.read(move |tx| {
            Ok(tx
                .query(sql, values![due_by])?
                .iter()
                .map(|row| (row.text(0), row.number(1) as usize))
                .collect())
        })
        .await
    }

    pub async fn resting_hosts(&self, now: Timestamp) -> Result<Vec<(String, Timestamp)>> {
        self.read(move |tx| {
            Ok(tx
                .query(
                    "SELECT name, rest_until FROM hosts WHERE rest_until > ?1",
                    values![now],
                )?
                .iter()
                .map(|row| (row.text(0), row.time(1)))
                .collect())
        })
        .await
    }

    /// The host's most urgent due task, unless the host is resting.
    pub async fn claim_due(
        &self,
        host: String,
        due_by: Timestamp,
        now: Timestamp,
    ) -> Result<Option<Claim>> {
        self.transact(Access::Claim, move |tx| {
            if load_host(tx, &host)?.rest_until.is_some_and(|until| until > now) {
                return Ok(None);
            }
            let sql = "SELECT id, doc FROM tasks WHERE host = ?1 AND urgency = ?2 AND due_at <= ?3 ORDER BY due_at LIMIT 1 {unclaimed}";
            take(tx, sql, values![&host, false, due_by], now)?.map_or_else(|| take(tx, sql, values![&host, true, due_by], now), |claim| Ok(Some(claim)))
        })
        .await
    }

    /// This task, due or not, unless someone else is looking at it.
    pub async fn claim_task(&self, id: TaskId, now: Timestamp) -> Result<Option<Claim>> {
        let sql = "SELECT id, doc FROM tasks WHERE id = ?1 AND merged_into IS NULL AND status <> 'cancelled' AND (lease IS NULL OR due_at <= ?2) {unclaimed}";
        self.transact(Access::Claim, move |tx| {
            take(tx, sql, values![id, now], now)
        })
        .await
    }

    pub async fn renew(&self, claim: &Claim, now: Timestamp) -> Result<()> {
        let row = values![after(now, LEASE), claim.task.id, &claim.lease].clone();
        self.transact(Access::Claim, move |tx| {
            tx.run(
                "UPDATE tasks SET due_at = ?1 WHERE id = ?2 AND lease = ?3",
                &row,
            )
        })
        .await
    }

    /// Gives the task back with no look.
    pub async fn release(&self, claim: &Claim) -> Result<()> {
        let row = values![claim.task.next_check_at, claim.task.id, &claim.lease].clone();
        self.transact(Access::Claim, move |tx| {
            tx.run(
                "UPDATE tasks SET due_at = ?1, lease = NULL WHERE id = ?2 AND lease = ?3",
                &row,
            )
        })
        .await
    }

    /// The host's state, and the verified posts on it that were confirmed most lately.
    pub async fn controls(&self, task: &Task) -> Result<(Host, Vec<Task>)> {
        let (host, id) = (host_name(task), task.id);
        self.read(move |tx| {
            let sql = "SELECT id, doc FROM tasks WHERE host = ?1 AND status = 'verified' AND id <> ?2 ORDER BY confirmed_at DESC LIMIT 200";
            Ok((load_host(tx, &host)?, tx.query(sql, values![&host, id])?.iter().map(task_from).collect::<SqlResult<_>>()?))
        })
        .await
    }

    /// The look, the status change that it causes and the notifications that it owes, all or none.
    pub async fn commit_look(&self, commit: Commit, config: Arc<Config>) -> Result<Committed> {
        self.write(move |tx| commit_look(tx, &commit, &config))
            .await
    }

    pub async fn history(&self, id: TaskId) -> Result<Vec<Change>> {
        self.read(move |tx| history(tx, id)).await
    }

    /// Each task's looks, oldest first.
    pub async fn looks(&self, ids: Vec<TaskId>) -> Result<Vec<Vec<LookRecord>>> {
        self.read(move |tx| {
            ids.iter()
                .map(|&id| {
                    tx.docs(
                        "SELECT doc FROM looks WHERE task = ?1 ORDER BY at, id",
                        values![id],
                    )
                })
                .collect()
        })
        .await
    }

    /// The HARs behind the task's status changes, oldest first.
    pub async fn evidence(&self, id: TaskId) -> Result<Vec<serde_json::Value>> {
        self.read(move |tx| {
            let unzip = |zipped: &[u8]| {
                let mut text = String::new();
                GzDecoder::new(zipped)
                    .read_to_string(&mut text)
                    .map_err(damaged)?;
                serde_json::from_str(&text).map_err(damaged)
            };
            tx.query(
                "SELECT har FROM evidence WHERE task = ?1 ORDER BY id",
                values![id],
            )?
            .iter()
            .map(|row| unzip(row.bytes(0)))
            .collect()
        })
        .await
    }

    pub async fn has_evidence(&self, id: TaskId) -> Result<bool> {
        self.read(move |tx| {
            Ok(tx
                .first(
                    "SELECT id FROM evidence WHERE task = ?1 LIMIT 1",
                    values![id],
                )?
                .is_some())
        })
        .await
    }

    pub async fn forget_evidence(&self, before: Timestamp) -> Result<()> {
        self.write(move |tx| tx.run("DELETE FROM evidence WHERE at < ?1", values![before]))
            .await
    }
}

pub(super) fn history(tx: Tx<'_>, id: TaskId) -> SqlResult<Vec<Change>> {
    let rows = tx.query(
        "SELECT at, status, reason FROM changes WHERE task = ?1 ORDER BY id",
        values![id],
    )?;
    rows.iter()
        .map(|row| {
            Ok(Change {
                at: row.time(0),
                status: row.named(1)?,
                reason: row.text(2).into(),
            })
        })
        .collect()
}

fn commit_look(tx: Tx<'_>, commit: &Commit, config: &Config) -> SqlResult<Committed> {
    let Commit {
        claim, seen, now, ..
    } = commit;
    let now = *now;
    if tx
        .first(
            "SELECT id FROM tasks WHERE id = ?1 AND lease = ?2 {locked}",
            values![claim.task.id, &claim.lease],
        )?
        .is_none()
    {
        return Ok(Committed::Stale);
    }
    let mut before = claim.task.clone();
    if before.post_id.is_none() && seen.verdict.post_id.is_some() {
        (before.url, before.platform, before.post_id) = (
            seen.verdict.url.clone(),
            seen.verdict.platform.clone(),
            seen.verdict.post_id.clone(),
        );
        match load_by_key(tx, &commit.key)?.filter(|twin| twin.id != before.id) {
            Some(twin) => return merge(tx, before, twin, commit, config).map(Committed::Merged),
            None => save_key(tx, &commit.key, before.id)?,
        }
    }

    if seen.has_post && seen.verdict.platform == WEB {
        // Its link only looked like a platform's.
        before.platform = WEB.into();
    }
    for (name, pause) in &commit.pauses {
        change_host(tx, name, |host| host.rest(*pause, now))?;
    }
    let name = host_name(&before);
    let (hold, host_alert) = change_host(tx, &name, |host| {
        host.note(&name, seen, commit.control.map(|(_, control)| control), now)
    })?;
    let (drift, drift_alert) = note_drift(tx, &before, seen, config)?;
    let hold = if hold == Hold::Free && seen.was_unfamiliar && drift.is_unrecognised() {
        Hold::Drifting
    } else {
        hold
    };
    host_alert
        .into_iter()
        .chain(drift_alert)
        .try_for_each(|alert| enqueue(tx, &alert.at(now)))?;
    if let Some((control, Control::Missing)) = commit.control {
        // Only its own look can move the control's task, so that is brought forward.
        let sql = "UPDATE tasks SET due_at = ?1 WHERE id = ?2 AND held = 0 AND lease IS NULL AND due_at > ?1";
        tx.run(
            sql,
            values![claim.task.next_check_at.unwrap_or(now).min(now), control],
        )?;
    }

    let moved = advance(
        &before,
        seen,
        hold,
        config.rules(&before.platform, before.account.as_deref()),
        now,
    );
    let has_changed = moved.task.status != before.status;
    save(tx, &moved.task)?;
    thin(tx, before.id, config.zone(), now)?;
    tx.run(
        "INSERT INTO looks (task, at, changed, doc) VALUES (?1, ?2, ?3, ?4)",
        values![
            before.id,
            now,
            has_changed || moved.task.held != before.held,
            doc(&moved.look)
        ],
    )?;
    if has_changed {
        let marked = if seen.source == crate::domain::task::Source::Har {
            " (from a HAR that the owner supplied)"
        } else {
            ""
        };
        note_change(
            tx,
            &moved.task,
            &format!("{}{marked}", moved.task.reason),
            now,
        )?;
    }
    // The first of the two looks that confirm a loss is part of its evidence.
    if has_changed || (moved.task.is_in_doubt() && !before.is_in_doubt()) {
        let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
        let zipped = zipped
            .write_all((commit.har)().as_bytes())
            .and_then(|()| zipped.finish())
            .map_err(damaged)?;
        tx.run(
            "INSERT INTO evidence (task, at, har) VALUES (?1, ?2, ?3)",
            values![before.id, now, Value::Bytes(zipped)],
        )?;
    }
    moved
        .alerts
        .into_iter()
        .try_for_each(|alert| enqueue(tx, &alert.about(&moved.task, now)))?;
    Ok(Committed::Kept(moved.task))
}

/// The newer task becomes a second add of the older. The look is dropped, since the older may ask for another title.
fn merge(
    tx: Tx<'_>,
    looked_at: Task,
    twin: Task,
    commit: &Commit,
    config: &Config,
) -> SqlResult<Task> {
    let due = looked_at
        .next_check_at
        .unwrap_or(commit.now)
        .min(commit.now);
    let (mut older, newer) = if looked_at.id < twin.id {
        (looked_at, twin)
    } else {
        (twin, looked_at)
    };
    let rules = config.rules(&older.platform, older.account.as_deref());
    let reopened = (newer.status != TaskStatus::Cancelled)
        .then(|| older.amend(newer.as_wish(&older), rules, commit.now))
        .flatten();
    if older.status != TaskStatus::Cancelled {
        older.next_check_at = Some(due);
    }
    save(tx, &older)?;
    save_labels(tx, &older)?;
    save_key(tx, &commit.key, older.id)?;
    note_change(
        tx,
        &older,
        &format!(
            "task {} is the same post, and was merged into this one{}",
            newer.id,
            reopened.map(|why| format!(": {why}")).unwrap_or_default()
        ),
        commit.now,
    )?;
    recount(tx, newer.id, "merged")?;
    tx.run("UPDATE tasks SET merged_into = ?1, merged_at = ?3, status = 'merged', held = 0, due_at = NULL, lease = NULL WHERE id = ?2", values![older.id, newer.id, commit.now],
    )?;
    for table in ["looks", "evidence", "events", "readings"] {
        tx.run(
            &format!("UPDATE {table} SET task = ?1 WHERE task = ?2"),
            values![older.id, newer.id],
        )?;
    }
    Ok(load(tx, older.id)?.unwrap_or(older))
}

/// At a task's first look of a day, drops its old looks that neither a day's proof nor a snapshot can need.
fn thin(tx: Tx<'_>, task: TaskId, zone: &TimeZone, now: Timestamp) -> SqlResult<()> {
    let day = |time: Timestamp| zone.to_datetime(time).date();
    let latest = tx
        .number("SELECT MAX(at) FROM looks WHERE task = ?1", values![task])?
        .map(crate::domain::time::from_seconds);
    let Some(latest) = latest.filter(|&latest| day(latest) != day(now)) else {
        return Ok(());
    };
    // From a day before where the last thinning stopped, so that a day it cut in two is seen whole.
    let span = values![
        task,
        after(latest, -THIN_AFTER - SignedDuration::from_hours(48)),
        after(now, -THIN_AFTER)
    ];
    let mut kept = HashSet::new();
    for row in tx.query(
        "SELECT doc, id, changed FROM looks WHERE task = ?1 AND at >= ?2 AND at < ?3 ORDER BY at DESC, id DESC",
        span,
    )? {
        let look: LookRecord = row.doc(0)?;
        let counts = look.counts;
        // The day's last look, its last that confirmed the post, and its last with each count.
        let reasons = [true, look.confirmed].into_iter().chain(counts.named().map(|(_, count)| count.is_some()));
        let fresh_reasons =
            reasons.enumerate().filter(|&(reason, applies)| applies && kept.insert((day(look.at), reason))).count();
        if fresh_reasons == 0 && row.number(2) == 0 {
            tx.run("DELETE FROM looks WHERE id = ?1", values![row.number(1)])?;
        }
    }
    Ok(())
}
