//! A search of the whole store for damaged records, for `doctor`.

use std::io;

use flate2::read::GzDecoder;
use serde_json::Value as Json;

use super::{RecordKind, describe_fully};
use crate::{
    domain::{
        access::audit::AuditEntry,
        error::Result,
        event::Event,
        job::Job,
        kpi::{self, Reading},
        message::{Message, message},
        review::request::Review,
        task::LookRecord,
    },
    store::{
        Store, Token,
        page::record,
        sql::{SqlResult, SqlRow, Tx, values},
        tasks::{HistoryEntry, task_from},
    },
};

const MOST_NAMED: usize = 20;

impl RecordKind {
    fn is_sound(self, row: &SqlRow) -> bool {
        match self {
            Self::Task => task_from(row).is_ok(),
            Self::Look => row.json::<LookRecord>("doc").is_ok(),
            Self::History => HistoryEntry::from_row(row).is_ok(),
            Self::Evidence => row
                .get::<Vec<u8>>("har")
                .is_ok_and(|zipped| unzips(&zipped)),
            Self::Event => row.json::<Event>("doc").is_ok(),
            Self::Reading => row.json::<Reading>("doc").is_ok(),
            Self::Filing => row.json::<kpi::Refiling>("doc").is_ok(),
            Self::Snapshot => is_whole_snapshot(row).unwrap_or(false),
            Self::Job => record::<Job>(row).is_ok(),
            Self::Review => record::<Review>(row).is_ok(),
            Self::Audit => record::<AuditEntry>(row).is_ok(),
            Self::Token => record::<Token>(row).is_ok(),
        }
    }

    /// Evidence holds whole pages, and a snapshot all its inputs.
    fn rows_at_once(self) -> usize {
        match self {
            Self::Evidence | Self::Snapshot => 2,
            _ => 500,
        }
    }
}

/// The end of a gzip stream holds a checksum of all of it.
fn unzips(zipped: &[u8]) -> bool {
    io::copy(&mut GzDecoder::new(zipped), &mut io::sink()).is_ok()
}

/// Versions 1 and 2 were kept as text, which has no checksum but its hash.
fn is_whole_snapshot(row: &SqlRow) -> SqlResult<bool> {
    Ok(match row.get::<Option<Vec<u8>>>("packed")? {
        Some(zipped) => unzips(&zipped),
        None => kpi::sha256(&row.json::<Json>("doc")?) == row.get::<String>("sha256")?,
    })
}

/// The damaged ones among the next records beyond the id `after`, and the last id that was read.
fn scan(tx: Tx<'_>, kind: RecordKind, after: i64) -> SqlResult<(Vec<i64>, Option<i64>)> {
    let (table, most) = (kind.table(), kind.rows_at_once());
    let sql = format!("SELECT * FROM {table} WHERE id > ?1 ORDER BY id LIMIT {most}");
    let rows = tx.query(&sql, values![after])?;
    let damaged = rows.iter().filter(|row| !kind.is_sound(row));
    let ids = damaged.map(|row| row.get("id")).collect::<SqlResult<_>>()?;
    Ok((ids, rows.last().map(|row| row.get("id")).transpose()?))
}

impl Store {
    /// A sentence for each damaged record, with its cure. It only reads, and in parts that hold up no runner.
    pub async fn damaged_records(&self) -> Result<Vec<Message>> {
        let mut damaged = Vec::new();
        for kind in RecordKind::ALL {
            let mut next = Some(0);
            while let Some(after) = next {
                let (ids, last) = self.read(move |tx| scan(tx, kind, after)).await?;
                damaged.extend(ids.into_iter().map(|id| (kind, id)));
                next = last;
            }
        }
        let mut named = Vec::new();
        for &(kind, id) in damaged.iter().take(MOST_NAMED) {
            named.push(self.read(move |tx| describe_fully(tx, kind, id)).await?);
        }
        if damaged.len() > MOST_NAMED {
            named.push(message!(
                "tasks-damaged-more",
                count = damaged.len() - MOST_NAMED
            ));
        }
        Ok(named)
    }
}
