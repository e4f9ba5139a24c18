//! Records that cannot be read. One of them never stops the work on the others.
//!
//! A list leaves it out. A runner sets it aside, tells the owner once and tries it again each hour,
//! so a record that is restored needs nothing more. Only a request for that very record fails.

mod salvage;
mod scan;

use std::{collections::BTreeSet, sync::Mutex};

use jiff::{SignedDuration, Timestamp};
use sha2::{Digest, Sha256};

pub(super) use self::salvage::rebuild_task;
use super::{
    outbox::enqueue,
    sql::{SqlResult, SqlRow, SqlValue, Tx, values},
    tasks::{DAMAGED, recount},
};
use crate::domain::{
    error::Error,
    event::{Alert, EventType},
    id::TaskId,
    message::{Message, message},
    time::after,
    words,
};

const TRY_AGAIN_AFTER: SignedDuration = SignedDuration::from_hours(1);

const KEEP: &str = "
    INSERT INTO damaged (kind, record, sha256, at, content) VALUES (?1, ?2, ?3, ?4, ?5)
    ON CONFLICT (kind, record, sha256) DO NOTHING
    RETURNING id";

/// The kinds of record that hold something worth keeping. The rest is bookkeeping, and starts afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordKind {
    Task,
    Look,
    History,
    Evidence,
    Event,
    Reading,
    Filing,
    Snapshot,
    Job,
    Review,
    Audit,
    Token,
}

impl RecordKind {
    const ALL: [Self; 12] = [
        Self::Task,
        Self::Look,
        Self::History,
        Self::Evidence,
        Self::Event,
        Self::Reading,
        Self::Filing,
        Self::Snapshot,
        Self::Job,
        Self::Review,
        Self::Audit,
        Self::Token,
    ];

    pub(super) fn in_table(table: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.table() == table)
    }

    fn table(self) -> &'static str {
        match self {
            Self::Task => "tasks",
            Self::Look => "looks",
            Self::History => "changes",
            Self::Evidence => "evidence",
            Self::Event => "events",
            Self::Reading => "readings",
            Self::Filing => "filings",
            Self::Snapshot => "snapshots",
            Self::Job => "jobs",
            Self::Review => "reviews",
            Self::Audit => "audit",
            Self::Token => "tokens",
        }
    }

    /// Names the damaged record, with the cure.
    pub fn describe(self, id: i64) -> Message {
        match self {
            Self::Task => message!("tasks-damaged-task", id),
            _ => self.describe_row(id),
        }
    }

    fn describe_row(self, id: i64) -> Message {
        message!("tasks-damaged-record", table = self.table(), id)
    }
}

/// The record that was asked for, or an error that names it. Here and below, a row needs its `id`.
pub(super) fn required<T>(
    kind: RecordKind,
    row: &SqlRow,
    read: impl Fn(&SqlRow) -> SqlResult<T>,
) -> SqlResult<T> {
    let id = row.get("id")?;
    read(row).map_err(|_| Error::new(kind.describe(id)).internal().into())
}

/// The records that can be read.
pub(super) fn sound<T>(
    kind: RecordKind,
    rows: &[SqlRow],
    read: impl Fn(&SqlRow) -> SqlResult<T>,
) -> Vec<T> {
    let mut records = Vec::with_capacity(rows.len());
    for row in rows {
        match read(row) {
            Ok(record) => records.push(record),
            Err(_) => log_once(kind.table(), row.get("id").unwrap_or_default()),
        }
    }
    records
}

/// A reader cannot write that it has said so, and a runner reads the same rows every few seconds.
pub(super) fn log_once(table: &str, id: i64) {
    static LOGGED: Mutex<BTreeSet<(String, i64)>> = Mutex::new(BTreeSet::new());
    if LOGGED
        .lock()
        .is_ok_and(|mut logged| logged.insert((table.into(), id)))
    {
        tracing::warn!("row {id} of {table} is damaged and was left out; see `pubverify doctor`");
    }
}

/// The record that a runner is about to work on, unless it had to be set aside.
pub(super) fn readable<T>(
    tx: Tx<'_>,
    kind: RecordKind,
    row: &SqlRow,
    read: impl Fn(&SqlRow) -> SqlResult<T>,
    now: Timestamp,
) -> SqlResult<Option<T>> {
    match read(row) {
        Ok(record) => Ok(Some(record)),
        Err(_) => set_aside(tx, kind, row, now).map(|()| None),
    }
}

fn set_aside(tx: Tx<'_>, kind: RecordKind, row: &SqlRow, now: Timestamp) -> SqlResult<()> {
    let id: i64 = row.get("id")?;
    let next_try = after(now, TRY_AGAIN_AFTER);
    match kind {
        RecordKind::Task => {
            // It must not go on counting as verified while nothing looks at it.
            recount(tx, TaskId(id), DAMAGED)?;
            let sql = "UPDATE tasks SET status = ?1, due_at = ?2, lease = NULL WHERE id = ?3";
            tx.run(sql, values![DAMAGED, next_try, id])?;
        }
        RecordKind::Job => tx.run(
            "UPDATE jobs SET wake_at = ?1 WHERE id = ?2",
            values![next_try, id],
        )?,
        _ => {}
    }
    if keep(tx, kind, row, now)? {
        let text = describe_fully(tx, kind, id)?;
        tracing::warn!("{text}");
        enqueue(tx, &Alert::new(EventType::StoreDamaged, text).at(now))?;
    }
    Ok(())
}

/// With a task's post, since `show` can no longer say which that is.
fn describe_fully(tx: Tx<'_>, kind: RecordKind, id: i64) -> SqlResult<Message> {
    let is_merged = "SELECT 1 FROM tasks WHERE id = ?1 AND merged_into IS NOT NULL";
    // A merged task's id stands for another task, which needs no cure.
    if kind != RecordKind::Task || tx.first(is_merged, values![id])?.is_some() {
        return Ok(kind.describe_row(id));
    }
    let damage = kind.describe(id);
    Ok(match salvage::post_of(tx, TaskId(id))? {
        Some(post) => message!("tasks-damaged-post", post, damage),
        None => damage,
    })
}

/// Keeps a copy of what the row holds, and says whether this damage is news.
fn keep(tx: Tx<'_>, kind: RecordKind, row: &SqlRow, now: Timestamp) -> SqlResult<bool> {
    let text = row.get::<String>("doc").map(String::into_bytes);
    let content = text.or_else(|_| row.get("doc")).unwrap_or_default();
    let sha256 = words::hex(&Sha256::digest(&content));
    let id: i64 = row.get("id")?;
    let kept = tx.first(
        KEEP,
        values![kind.table(), id, &sha256, now, SqlValue::Bytes(content)],
    )?;
    Ok(kept.is_some())
}
