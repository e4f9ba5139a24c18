//! What must hold between the rows of one export.

use std::collections::HashMap;

use jiff::Timestamp;
use pubverify_probes::Precision;
use serde_json::json;

use crate::domain::{
    error::{Error, Result},
    kpi::{self, Coverage, Imported, PostName},
    message::message,
};

/// Two posts may share a title, and then only their times tell them apart.
fn subject(row: &Imported) -> Option<(String, Option<Timestamp>)> {
    let post = row.post.as_ref()?;
    Some((
        post.key(),
        post.published_at.filter(|_| post.target.is_none()),
    ))
}

/// A thing has one count at a time, and running totals of reads never fall.
pub(super) fn check<'a>(rows: impl Iterator<Item = &'a Imported>) -> Result<()> {
    let mut ordered: Vec<&Imported> = rows.collect();
    ordered.sort_by_key(|row| row.reading.at);
    let mut latest = HashMap::new();
    let mut latest_reads = HashMap::new();
    for row in ordered {
        let reading = &row.reading;
        let series = (subject(row), reading.coverage);
        if let Some(other) = latest.insert(series, row)
            && other.reading.at == reading.at
            && other.reading.counts.or(reading.counts) != reading.counts.or(other.reading.counts)
        {
            return Err(Error::new(message!("import-conflict", other = other.place)).at(&row.place));
        }
        if let Some(reads) = reading.counts.reads
            && reading.coverage == Coverage::Total
            && reads.precision == Precision::Exact
            && let Some(earlier) = latest_reads.insert(subject(row), reads.value)
            && earlier > reads.value
        {
            let falls = message!("import-reads-fall", earlier, later = reads.value);
            return Err(Error::new(falls).at(&row.place));
        }
    }
    Ok(())
}

/// Marks the rows that only the time of importing dates with the hash of all rows, by which the
/// store knows the same file again.
pub(super) fn mark_undated(rows: &mut [Result<Imported>]) {
    let content = rows
        .iter()
        .flatten()
        .map(|row| json!([row.post.as_ref().map(PostName::key), row.reading.counts]));
    let digest = kpi::sha256(&content.collect());
    for row in rows.iter_mut().flatten() {
        if let Some(mark) = &mut row.reading.undated_import {
            mark.clone_from(&digest);
        }
    }
}
