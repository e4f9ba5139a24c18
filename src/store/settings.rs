//! Small facts about the store itself, and what must happen only once.

use jiff::Timestamp;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Store,
    outbox::enqueue,
    sql::{SqlResult, Tx, doc, values},
};
use crate::domain::{error::Result, event::Event};

const LAST_RUN: &str = "last_run_at";
const SET: &str = "
    INSERT INTO settings (name, value) VALUES (?1, ?2)
    ON CONFLICT (name) DO UPDATE SET value = excluded.value";

pub(super) fn get(tx: Tx<'_>, name: &str) -> SqlResult<Option<String>> {
    tx.value("SELECT value FROM settings WHERE name = ?1", values![name])
}

pub(super) fn set(tx: Tx<'_>, name: &str, value: &str) -> SqlResult<()> {
    tx.run(SET, values![name, value])
}

pub(super) fn remove(tx: Tx<'_>, name: &str) -> SqlResult<()> {
    tx.run("DELETE FROM settings WHERE name = ?1", values![name])
}

/// A setting that is a JSON document. These are only bookkeeping, so a damaged one counts as none.
pub(super) fn load<T: DeserializeOwned>(tx: Tx<'_>, name: &str) -> SqlResult<Option<T>> {
    Ok(get(tx, name)?.and_then(|text| serde_json::from_str(&text).ok()))
}

pub(super) fn save(tx: Tx<'_>, name: &str, value: &impl Serialize) -> SqlResult<()> {
    tx.run(SET, values![name, doc(value)])
}

pub(super) fn last_run(tx: Tx<'_>) -> SqlResult<Option<Timestamp>> {
    Ok(get(tx, LAST_RUN)?.and_then(|time| time.parse().ok()))
}

/// Moves the mark `name` on to `mark`, and says whether it was still behind. Marks sort as text.
pub(super) fn advance_mark(tx: Tx<'_>, name: &str, mark: &str) -> SqlResult<bool> {
    let is_behind = get(tx, name)?.is_none_or(|reached| reached.as_str() < mark);
    if is_behind {
        set(tx, name, mark)?;
    }
    Ok(is_behind)
}

impl Store {
    pub async fn note_run(&self, now: Timestamp) -> Result<()> {
        self.write(move |tx| set(tx, LAST_RUN, &now.to_string()))
            .await
    }

    /// When a runner was last at work.
    pub async fn last_run(&self) -> Result<Option<Timestamp>> {
        self.read(last_run).await
    }

    /// How far the mark `name` has come.
    pub async fn mark(&self, name: String) -> Result<Option<String>> {
        self.read(move |tx| get(tx, &name)).await
    }

    /// Puts a mark back that a wrong clock has moved too far.
    pub async fn reset_mark(&self, name: String, mark: String) -> Result<()> {
        self.write(move |tx| set(tx, &name, &mark)).await
    }

    /// Moves the mark on and queues `event`, unless this or another runner got there first. Says whether it did.
    pub async fn reach(&self, name: String, mark: String, event: Option<Event>) -> Result<bool> {
        self.write(move |tx| {
            let is_first = advance_mark(tx, &name, &mark)?;
            event
                .iter()
                .filter(|_| is_first)
                .try_for_each(|event| enqueue(tx, event))?;
            Ok(is_first)
        })
        .await
    }
}
