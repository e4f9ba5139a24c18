//! What is known of our own network, and the posts by which an outage is told.

use jiff::{SignedDuration, Timestamp};

use super::{
    Store,
    damage::{self, RecordKind},
    outbox::enqueue,
    settings,
    sql::{SqlResult, SqlValue, Tx, values},
    tasks::{host_name, task_from},
};
use crate::domain::{
    error::Result,
    task::{Observation, Task, outage::NetworkState},
    time::after,
};

pub(super) const NETWORK: &str = "network";

/// A post whose watch has been over for longer may have gone unnoticed, so its absence would prove nothing.
const UNWATCHED_FOR: SignedDuration = SignedDuration::from_hours(48);

const VERIFIED_ON_HOST: &str = "
    SELECT id, doc FROM tasks
    WHERE host = ?1 AND status = 'verified' AND (due_at IS NOT NULL OR confirmed_at >= ?2) AND id <> ?3
    ORDER BY confirmed_at DESC LIMIT ?4";
const VERIFIED_HOSTS: &str = "
    SELECT host FROM tasks WHERE status = 'verified'
    GROUP BY host ORDER BY MAX(confirmed_at) DESC LIMIT 40";
const ONE_UNVERIFIED_A_HOST: &str = "
    SELECT id, doc FROM tasks WHERE id IN (
        SELECT MIN(id) FROM tasks
        WHERE status <> 'verified' AND awaiting = 0 AND due_at IS NOT NULL AND published_at <= ?1
        GROUP BY host LIMIT 40
    )";
const CONTROLS: i64 = 200;
const WITNESSES_A_HOST: i64 = 5;

pub(super) fn load_network(tx: Tx<'_>) -> SqlResult<NetworkState> {
    Ok(settings::load(tx, NETWORK)?.unwrap_or_default())
}

/// A damaged task is left out here, and set aside when it is claimed.
fn sound_tasks(tx: Tx<'_>, sql: &str, parameters: &[SqlValue]) -> SqlResult<Vec<Task>> {
    let rows = tx.query(sql, parameters)?;
    Ok(damage::sound(RecordKind::Task, &rows, task_from))
}

impl Store {
    pub async fn network(&self) -> Result<NetworkState> {
        self.read(load_network).await
    }

    /// The other verified posts on the task's host that were confirmed most lately.
    pub async fn controls(&self, task: &Task, now: Timestamp) -> Result<Vec<Task>> {
        let since = after(now, -UNWATCHED_FOR);
        let parameters = values![&host_name(task), since, task.id, CONTROLS].clone();
        self.read(move |tx| sound_tasks(tx, VERIFIED_ON_HOST, &parameters))
            .await
    }

    /// A few posts from each of many hosts, the most lately confirmed first.
    pub async fn witnesses(&self, now: Timestamp) -> Result<Vec<Task>> {
        let since = after(now, -UNWATCHED_FOR);
        self.read(move |tx| {
            let mut tasks = Vec::new();
            for host in tx.column::<String>(VERIFIED_HOSTS, &[])? {
                let parameters = values![&host, since, 0, WITNESSES_A_HOST];
                tasks.extend(sound_tasks(tx, VERIFIED_ON_HOST, parameters)?);
            }
            tasks.extend(sound_tasks(tx, ONE_UNVERIFIED_A_HOST, values![now])?);
            Ok(tasks)
        })
        .await
    }

    /// The survey and the notification that it owes, both or neither.
    pub async fn commit_survey(
        &self,
        looks: Vec<(Task, Observation)>,
        started_at: Timestamp,
        now: Timestamp,
    ) -> Result<NetworkState> {
        self.write(move |tx| {
            let mut network = load_network(tx)?;
            if let Some(alert) = network.note_survey(&looks, started_at, now) {
                enqueue(tx, &alert.at(now))?;
            }
            settings::save(tx, NETWORK, &network)?;
            Ok(network)
        })
        .await
    }
}
