//! Issued snapshots. One holds every post of its accounts and is made each night, so it is kept compressed.

use std::io::{BufReader, BufWriter};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use jiff::Timestamp;
use pubverify_figures::Snapshot;
use serde_json::Value as Json;

use crate::{
    domain::error::Result,
    store::{
        Store,
        damage::{self, RecordKind},
        sql::{SqlResult, SqlRow, SqlValue, damaged, indexable, values},
    },
};

/// The same hash is the same snapshot, so writing it again can only mend a damaged one.
const KEEP: &str = "
    INSERT INTO snapshots (sha256, account, at, doc, packed) VALUES (?1, ?2, ?3, '', ?4)
    ON CONFLICT (sha256) DO UPDATE SET packed = excluded.packed
    WHERE snapshots.packed IS NULL OR snapshots.packed <> excluded.packed";

/// A snapshot as the store keeps it.
pub(crate) struct Packed {
    account: String,
    bytes: Vec<u8>,
}

impl Packed {
    /// It takes a while for a large one.
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut writer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(3)));
        // Nothing in a snapshot can fail to be JSON, nor can memory refuse to be written.
        _ = serde_json::to_writer(&mut writer, snapshot);
        let finished = writer.into_inner().ok().map(GzEncoder::finish);
        Self {
            account: indexable(&snapshot.account),
            bytes: finished.and_then(|bytes| bytes.ok()).unwrap_or_default(),
        }
    }
}

fn unpacked(row: &SqlRow) -> SqlResult<Json> {
    match row.get::<Option<Vec<u8>>>("packed")? {
        Some(bytes) => {
            serde_json::from_reader(BufReader::new(GzDecoder::new(&bytes[..]))).map_err(damaged)
        }
        None => row.json("doc"),
    }
}

impl Store {
    pub async fn keep_snapshot(&self, sha256: &str, packed: Packed, now: Timestamp) -> Result<()> {
        let row = values![sha256, &packed.account, now, SqlValue::Bytes(packed.bytes)].clone();
        self.write(move |tx| tx.run(KEEP, &row)).await
    }

    pub async fn has_snapshot(&self, sha256: String) -> Result<bool> {
        let sql = "SELECT id FROM snapshots WHERE sha256 = ?1";
        self.read(move |tx| Ok(tx.first(sql, values![&sha256])?.is_some()))
            .await
    }

    /// Of any version.
    pub async fn snapshot(&self, sha256: String) -> Result<Option<Json>> {
        self.read_aside(move |tx| {
            let sql = "SELECT id, doc, packed FROM snapshots WHERE sha256 = ?1";
            let row = tx.first(sql, values![&sha256])?;
            row.map(|row| damage::required(RecordKind::Snapshot, &row, unpacked))
                .transpose()
        })
        .await
    }
}
