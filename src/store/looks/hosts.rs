//! What is kept of whole hosts and platforms.

use std::time::Duration;

use jiff::Timestamp;

use crate::{
    domain::{
        error::Result,
        task::{Task, drift::Drift, host::Host},
    },
    store::{
        Store,
        damage::{self, RecordKind},
        settings,
        sql::{SqlResult, Tx, doc, values},
        tasks::task_from,
    },
};

const SAVE: &str = "
    INSERT INTO hosts (name, rest_until, doc) VALUES (?1, ?2, ?3)
    ON CONFLICT (name) DO UPDATE SET rest_until = excluded.rest_until, doc = excluded.doc";
const RESTING: &str = "SELECT name, rest_until FROM hosts WHERE rest_until > ?1";
const LAST_VERIFIED: &str = "
    SELECT id, doc FROM tasks WHERE id IN (
        SELECT id FROM (
            SELECT id, ROW_NUMBER() OVER (PARTITION BY platform ORDER BY confirmed_at DESC, id DESC) AS place
            FROM tasks WHERE status = 'verified'
        ) AS ranked WHERE place = 1
    ) ORDER BY platform";

/// A damaged record is only bookkeeping, and starts afresh.
pub(super) fn load_host(tx: Tx<'_>, name: &str) -> SqlResult<Host> {
    let row = tx.first("SELECT doc FROM hosts WHERE name = ?1", values![name])?;
    Ok(row.and_then(|row| row.json("doc").ok()).unwrap_or_default())
}

pub(super) fn save_host(tx: Tx<'_>, name: &str, host: &Host) -> SqlResult<()> {
    tx.run(SAVE, values![name, host.rest_until, doc(host)])
}

pub(super) fn change_host(tx: Tx<'_>, name: &str, change: impl FnOnce(&mut Host)) -> SqlResult<()> {
    let mut host = load_host(tx, name)?;
    change(&mut host);
    save_host(tx, name, &host)
}

/// Keeps the pauses that hosts asked for.
pub(in crate::store) fn rest_hosts(
    tx: Tx<'_>,
    pauses: &[(String, Duration)],
    now: Timestamp,
) -> SqlResult<()> {
    for (name, pause) in pauses {
        change_host(tx, name, |host| host.rest(*pause, now))?;
    }
    Ok(())
}

pub(super) fn drift_name(platform: &str) -> String {
    format!("drift of {platform}")
}

pub(super) fn load_drift(tx: Tx<'_>, platform: &str) -> SqlResult<Drift> {
    Ok(settings::load(tx, &drift_name(platform))?.unwrap_or_default())
}

impl Store {
    pub async fn host(&self, name: String) -> Result<Host> {
        self.read(move |tx| load_host(tx, &name)).await
    }

    pub async fn resting_hosts(&self, now: Timestamp) -> Result<Vec<(String, Timestamp)>> {
        self.read(move |tx| {
            let rows = tx.query(RESTING, values![now])?;
            rows.iter()
                .map(|row| Ok((row.get("name")?, row.get("rest_until")?)))
                .collect()
        })
        .await
    }

    pub async fn drift(&self, platform: String) -> Result<Drift> {
        self.read(move |tx| load_drift(tx, &platform)).await
    }

    /// For each platform, the verified task that was confirmed most lately.
    pub async fn last_verified(&self) -> Result<Vec<Task>> {
        self.read(|tx| {
            Ok(damage::sound(
                RecordKind::Task,
                &tx.query(LAST_VERIFIED, &[])?,
                task_from,
            ))
        })
        .await
    }
}
