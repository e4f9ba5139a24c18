//! Leases: the sole right to look at a task, for a while.

use jiff::{SignedDuration, Timestamp};

use super::hosts::load_host;
use crate::{
    domain::{error::Result, id::TaskId, task::Task, time::after},
    store::{
        Store,
        damage::{self, RecordKind},
        new_lease,
        sql::{SqlResult, Tx, TxMode, values},
        tasks::task_from,
    },
};

/// How long a claim lasts unless it is renewed.
pub(crate) const LEASE: SignedDuration = SignedDuration::from_secs(60);

/// The expression keeps the planner on the index of due times, whatever the table's size.
const DUE_HOSTS: &str = "
    SELECT host || '' AS name, COUNT(*) AS tasks FROM tasks
    WHERE due_at <= ?1
    GROUP BY 1";
const NEXT_DUE: &str = "
    SELECT id, doc FROM tasks
    WHERE host = ?1 AND urgency = ?2 AND due_at <= ?3
    ORDER BY due_at LIMIT 1 {unclaimed}";
const UNLEASED: &str = "
    SELECT id, doc FROM tasks
    WHERE id = ?1 AND merged_into IS NULL AND status <> 'cancelled'
        AND (lease IS NULL OR due_at <= ?2) {unclaimed}";
const TAKE: &str = "UPDATE tasks SET lease = ?1, due_at = ?2 WHERE id = ?3";
const RENEW: &str = "UPDATE tasks SET due_at = ?1 WHERE id = ?2 AND lease = ?3";
const RELEASE: &str = "UPDATE tasks SET due_at = ?1, lease = NULL WHERE id = ?2 AND lease = ?3";
const STILL_HELD: &str = "SELECT id FROM tasks WHERE id = ?1 AND lease = ?2 {locked}";

/// A task under a lease.
#[derive(Clone, Debug)]
pub(crate) struct LeasedTask {
    pub task: Task,
    lease: String,
}

impl LeasedTask {
    /// Whether the lease is still this claim's. It then stays so until the transaction ends.
    pub(super) fn holds(&self, tx: Tx<'_>) -> SqlResult<bool> {
        Ok(tx
            .first(STILL_HELD, values![self.task.id, &self.lease])?
            .is_some())
    }
}

fn take(tx: Tx<'_>, task: Task, now: Timestamp) -> SqlResult<LeasedTask> {
    let lease = new_lease();
    tx.run(TAKE, values![&lease, after(now, LEASE), task.id])?;
    Ok(LeasedTask { task, lease })
}

fn take_next_due(
    tx: Tx<'_>,
    host: &str,
    due_by: Timestamp,
    now: Timestamp,
) -> SqlResult<Option<LeasedTask>> {
    // Pending tasks have urgency 0.
    for urgency in [0, 1] {
        // A damaged task is put off, so each round finds another.
        while let Some(row) = tx.first(NEXT_DUE, values![host, urgency, due_by])? {
            if let Some(task) =
                damage::readable(tx, RecordKind::Task, &row, task_from, now.max(due_by))?
            {
                return take(tx, task, now).map(Some);
            }
        }
    }
    Ok(None)
}

impl Store {
    /// The hosts with tasks due, each with how many.
    pub async fn due_hosts(&self, due_by: Timestamp) -> Result<Vec<(String, usize)>> {
        self.read(move |tx| {
            let rows = tx.query(DUE_HOSTS, values![due_by])?;
            rows.iter()
                .map(|row| Ok((row.get("name")?, row.get::<i64>("tasks")? as usize)))
                .collect()
        })
        .await
    }

    /// The host's most urgent due task, unless the host is resting.
    pub async fn claim_due(
        &self,
        host: String,
        due_by: Timestamp,
        now: Timestamp,
    ) -> Result<Option<LeasedTask>> {
        self.transact(TxMode::Claim, move |tx| {
            if load_host(tx, &host)?.is_resting(now) {
                return Ok(None);
            }
            take_next_due(tx, &host, due_by, now)
        })
        .await
    }

    /// This task, due or not, unless someone else is looking at it.
    pub async fn claim_task(&self, id: TaskId, now: Timestamp) -> Result<Option<LeasedTask>> {
        self.transact(TxMode::Claim, move |tx| {
            let Some(row) = tx.first(UNLEASED, values![id, now])? else {
                return Ok(None);
            };
            let task = damage::required(RecordKind::Task, &row, task_from)?;
            take(tx, task, now).map(Some)
        })
        .await
    }

    pub async fn renew(&self, claim: &LeasedTask, now: Timestamp) -> Result<()> {
        self.set_due(RENEW, claim, Some(after(now, LEASE))).await
    }

    /// Gives the task back with no look, to fall due at `due_at`.
    pub async fn release(&self, claim: &LeasedTask, due_at: Option<Timestamp>) -> Result<()> {
        self.set_due(RELEASE, claim, due_at).await
    }

    async fn set_due(
        &self,
        sql: &'static str,
        claim: &LeasedTask,
        due_at: Option<Timestamp>,
    ) -> Result<()> {
        let parameters = values![due_at, claim.task.id, &claim.lease].clone();
        self.transact(TxMode::Claim, move |tx| tx.run(sql, &parameters))
            .await
    }
}
