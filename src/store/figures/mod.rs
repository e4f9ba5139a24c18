//! Readings of counts, the past that snapshots are made of, and the snapshots themselves.

mod activity;
mod filings;
mod past;
mod readings;

use jiff::Timestamp;
use serde_json::Value as Json;

pub(super) use self::filings::{move_counts, note_filing, rename_account};
use super::{
    Store,
    damage::{self, Record},
    sql::{doc, indexable, values},
};
use crate::domain::{error::Result, kpi};

/// The same hash is the same snapshot, so writing it again can only mend a damaged one.
const KEEP_SNAPSHOT: &str = "
    INSERT INTO snapshots (sha256, account, at, doc) VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT (sha256) DO UPDATE SET doc = excluded.doc WHERE snapshots.doc <> excluded.doc";

impl Store {
    pub async fn keep_snapshot(&self, snapshot: &Json, now: Timestamp) -> Result<()> {
        let account = indexable(snapshot["account"].as_str().unwrap_or_default());
        let row = values![&kpi::sha256(snapshot), &account, now, doc(snapshot)].clone();
        self.write(move |tx| tx.run(KEEP_SNAPSHOT, &row)).await
    }

    pub async fn snapshot(&self, sha256: String) -> Result<Option<Json>> {
        self.read(move |tx| {
            let row = tx.first(
                "SELECT id, doc FROM snapshots WHERE sha256 = ?1",
                values![&sha256],
            )?;
            row.map(|row| damage::required(Record::Snapshot, &row, |row| row.json("doc")))
                .transpose()
        })
        .await
    }
}
