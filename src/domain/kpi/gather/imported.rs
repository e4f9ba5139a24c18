//! The rows of the owner's data, as an input has them. Of two rows for the same time, the later import holds.

use std::collections::BTreeMap;

use jiff::{ToSpan, civil::Date};
use pubverify_figures::input::{self, Stated};

use super::{precision, reading};
use crate::domain::kpi::{Coverage, Reading, Window};

/// The running totals of reads, oldest first.
pub(super) fn totals(rows: &[Reading]) -> Vec<input::ReadingInput> {
    let totals = rows.iter().filter(|row| row.is_total());
    let by_time = totals.filter_map(|row| Some((row.at, reading(row.at, row.counts.reads?))));
    BTreeMap::from_iter(by_time).into_values().collect()
}

/// The reads by the day or the period that touch either window. With none, the last before them, which tells that
/// such rows used to come.
pub(crate) fn stated(rows: &[Reading], window: &Window) -> Vec<Stated> {
    let midnight = |day: Date| window.zone.to_timestamp(day.into()).ok();
    let spans = rows.iter().filter_map(|row| {
        let (from, to) = match row.coverage {
            Coverage::Day { date } => (date, date),
            Coverage::Period { from, to } => (from, to),
            Coverage::Total | Coverage::FirstDays { .. } => return None,
        };
        let reads = row.counts.reads?;
        let stated = Stated {
            start: midnight(from)?,
            end: row.read_until.or(midnight(to.saturating_add(1.day())))?,
            value: reads.value,
            precision: precision(reads),
        };
        (stated.start < window.end.min(stated.end)).then_some(((stated.end, stated.start), stated))
    });
    let mut all = Vec::from_iter(BTreeMap::from_iter(spans).into_values());
    let earlier = all.partition_point(|row| row.end <= window.previous_start);
    all.split_off(earlier.min(all.len().saturating_sub(1)))
}
