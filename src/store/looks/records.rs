//! A task's past looks, and the responses behind those that changed something.

use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use jiff::{Timestamp, tz::TimeZone};

use crate::{
    domain::{
        clock::Timeline,
        error::Result,
        id::TaskId,
        task::{
            LookRecord,
            thinning::{self, Sieve},
        },
    },
    store::{
        Store,
        damage::{self, RecordKind},
        sql::{SqlResult, SqlValue, Tx, damaged, doc, values},
    },
};

const KEEP_LOOK: &str = "INSERT INTO looks (task, at, changed, doc) VALUES (?1, ?2, ?3, ?4)";
const LOOKS: &str = "SELECT id, doc FROM looks WHERE task = ?1 ORDER BY at, id";
const LOOKS_TO_THIN: &str = "
    SELECT id, changed, doc FROM looks
    WHERE task = ?1 AND at >= ?2 AND at < ?3
    ORDER BY at DESC, id DESC";
const KEEP_EVIDENCE: &str = "INSERT INTO evidence (task, at, har) VALUES (?1, ?2, ?3)";
const EVIDENCE: &str = "SELECT har FROM evidence WHERE task = ?1 ORDER BY id";

pub(super) fn keep_look(
    tx: Tx<'_>,
    task: TaskId,
    look: &LookRecord,
    is_milestone: bool,
) -> SqlResult<()> {
    tx.run(
        KEEP_LOOK,
        values![task, look.at, is_milestone, doc(&look.stored())],
    )
}

/// Oldest first.
pub(super) fn looks(tx: Tx<'_>, task: TaskId) -> SqlResult<Vec<LookRecord>> {
    let rows = tx.query(LOOKS, values![task])?;
    Ok(damage::sound(RecordKind::Look, &rows, |row| {
        row.json("doc")
    }))
}

pub(super) fn thin(
    tx: Tx<'_>,
    task: TaskId,
    timeline: &Timeline,
    zone: &TimeZone,
    now: Timestamp,
) -> SqlResult<()> {
    let last_look = tx.value("SELECT MAX(at) FROM looks WHERE task = ?1", values![task])?;
    let due = last_look
        .flatten()
        .and_then(|at| thinning::due(at, timeline, zone, now));
    let Some(times) = due else {
        return Ok(());
    };
    let mut sieve = Sieve::new(zone);
    let rows = tx.query(LOOKS_TO_THIN, values![task, times.start, times.end])?;
    // A damaged look stays, for `doctor` to find.
    let read = rows
        .iter()
        .filter_map(|row| Some((row, row.json("doc").ok()?)));
    let looks: Vec<(_, LookRecord)> = read.collect();
    for (index, (row, look)) in looks.iter().enumerate() {
        let earlier = looks[index + 1..].iter().map(|(_, look)| look);
        let is_needed = sieve.keeps(look) || thinning::ends_a_gap(look, earlier, zone);
        if !is_needed && !row.get::<bool>("changed")? {
            tx.run(
                "DELETE FROM looks WHERE id = ?1",
                values![row.get::<i64>("id")?],
            )?;
        }
    }
    Ok(())
}

pub(super) fn keep_evidence(tx: Tx<'_>, task: TaskId, har: &str, now: Timestamp) -> SqlResult<()> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(har.as_bytes()).map_err(damaged)?;
    let zipped = encoder.finish().map_err(damaged)?;
    tx.run(KEEP_EVIDENCE, values![task, now, SqlValue::Bytes(zipped)])
}

fn unzip(zipped: &[u8]) -> SqlResult<serde_json::Value> {
    let mut text = String::new();
    GzDecoder::new(zipped)
        .read_to_string(&mut text)
        .map_err(damaged)?;
    serde_json::from_str(&text).map_err(damaged)
}

impl Store {
    /// Each task's looks, oldest first.
    pub async fn looks(&self, ids: Vec<TaskId>) -> Result<Vec<Vec<LookRecord>>> {
        self.read(move |tx| ids.iter().map(|&id| looks(tx, id)).collect())
            .await
    }

    /// The HARs behind the task's status changes, oldest first.
    pub async fn evidence(&self, id: TaskId) -> Result<Vec<serde_json::Value>> {
        self.read(move |tx| {
            let hars: Vec<Vec<u8>> = tx.column(EVIDENCE, values![id])?;
            hars.iter().map(|zipped| unzip(zipped)).collect()
        })
        .await
    }

    pub async fn has_evidence(&self, id: TaskId) -> Result<bool> {
        let sql = "SELECT id FROM evidence WHERE task = ?1 LIMIT 1";
        self.read(move |tx| Ok(tx.first(sql, values![id])?.is_some()))
            .await
    }

    pub async fn forget_evidence(&self, before: Timestamp) -> Result<()> {
        self.write(move |tx| tx.run("DELETE FROM evidence WHERE at < ?1", values![before]))
            .await
    }
}
