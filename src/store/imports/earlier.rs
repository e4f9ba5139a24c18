//! Makes records of what was imported before there was a ledger.
//!
//! The rows of one file were written one after another. Where a file ended was not kept, so a record ends wherever
//! one may have: to undo too little is safer than to undo too much.

use std::collections::HashSet;

use jiff::Timestamp;
use serde::Deserialize;

use super::{ledger, witness};
use crate::{
    domain::{
        id::TaskId,
        kpi::{Coverage, import::ledger::Import},
    },
    store::sql::{SqlResult, Tx, values},
};

/// The source of followers that the runner read by itself.
const PROFILE: &str = "public profile";
const NEXT_ROWS: &str =
    "SELECT id, account, task, at, doc FROM readings WHERE id > ?1 ORDER BY id LIMIT 2000";

/// What an earlier version's reading says of its import.
#[derive(Deserialize)]
struct OldReading {
    #[serde(default)]
    source: String,
    #[serde(default)]
    coverage: Coverage,
    /// The hash of its file, where only the time of importing dated it.
    undated_import: Option<String>,
}

/// What the rows of one file have in common.
#[derive(PartialEq)]
struct ImportedFile {
    account: String,
    source: String,
    undated: Option<(String, Timestamp)>,
}

struct RowRun {
    file: ImportedFile,
    ids: (i64, i64),
    at: Timestamp,
    /// What each row counts. A file has each once, but the account's followers once a day.
    subjects: HashSet<(Option<TaskId>, Coverage, Option<Timestamp>)>,
}

impl RowRun {
    fn record(self, tx: Tx<'_>) -> SqlResult<()> {
        let import = Import {
            account: self.file.account,
            source: self.file.source,
            by: "owner".into(),
            imported_at: self.at,
            at: self.at,
            rows: self.subjects.len(),
            ..Import::default()
        };
        let (sha256, _) = self.file.undated.unwrap_or_default();
        let id = ledger::insert(tx, &import, &sha256)?;
        let sql = "UPDATE readings SET import_id = ?1 WHERE id >= ?2 AND id <= ?3";
        tx.run(sql, values![id, self.ids.0, self.ids.1])
    }
}

pub(in crate::store) fn record_earlier_imports(tx: Tx<'_>) -> SqlResult<()> {
    let mut run: Option<RowRun> = None;
    let mut last = 0;
    loop {
        let rows = tx.query(NEXT_ROWS, values![last])?;
        if rows.is_empty() {
            break;
        }
        for row in rows {
            last = row.get("id")?;
            let old = row.json::<OldReading>("doc").ok();
            let Some(old) = old.filter(|old| old.source != PROFILE) else {
                run.take().map_or(Ok(()), |run| run.record(tx))?;
                continue;
            };
            let (task, at): (Option<TaskId>, Timestamp) = (row.get("task")?, row.get("at")?);
            let file = ImportedFile {
                account: row.get("account")?,
                source: old.source,
                undated: old.undated_import.map(|sha256| (sha256, at)),
            };
            let is_followers = task.is_none() && old.coverage == Coverage::Total;
            let subject = (task, old.coverage, is_followers.then_some(at));
            let is_over = |run: &mut RowRun| run.file != file || run.subjects.contains(&subject);
            run.take_if(is_over).map_or(Ok(()), |run| run.record(tx))?;
            let run = run.get_or_insert_with(|| RowRun {
                file,
                ids: (last, last),
                at,
                subjects: HashSet::new(),
            });
            run.ids.1 = last;
            run.at = run.at.max(at);
            run.subjects.insert(subject);
        }
    }
    run.map_or(Ok(()), |run| run.record(tx))?;
    let listed = "SELECT DISTINCT task FROM readings WHERE task IS NOT NULL";
    let tasks = tx.column(listed, &[])?;
    witness::recall_listings(tx, &tasks)
}
