//! What must hold between the rows of one export.

use std::collections::HashMap;

use pubverify_probes::Precision;

use crate::domain::{
    error::{Error, Result},
    kpi::{Coverage, Imported},
    message::message,
};

fn subject(row: &Imported) -> Option<&str> {
    row.post.as_ref().map(|post| post.key.as_str())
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
