//! Reads that a back end states by the day or by the period, for an account or for a post.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::{
    curve::seconds,
    earned::{Earned, NoEvidence},
    input::{Interval, ReadingPrecision, Stated, WindowInput},
    number::share,
    range::Range,
};

/// What the rows give for an interval. A post earns nothing before `published_at`, so no row is needed for that time.
pub(crate) fn earned(
    rows: &[Stated],
    interval: &Interval,
    published_at: Option<Timestamp>,
    window: &WindowInput,
) -> Result<Earned, NoEvidence> {
    let since = |start: Timestamp| published_at.map_or(start, |at| at.max(start));
    let wanted = since(interval.start)..interval.end;
    let overlap = |row: &Stated| row.start.max(wanted.start)..row.end.min(wanted.end);
    let length = |span: &Interval| seconds(span.start, span.end);
    let sticks_out = |row: &Stated| overlap(row) != (since(row.start)..row.end);

    // Exports overlap, and no day may count twice. Rows that lie wholly inside go first, and the longest of those.
    let mut candidates = Vec::from_iter(rows.iter().filter(|row| !overlap(row).is_empty()));
    candidates.sort_by_key(|row| (sticks_out(row), -length(&overlap(row))));
    let mut chosen: BTreeMap<Timestamp, &Stated> = BTreeMap::new();
    for row in candidates {
        let span = overlap(row);
        let previous = chosen.range(..span.end).next_back();
        if previous.is_none_or(|(_, previous)| previous.end <= span.start) {
            chosen.insert(span.start, row);
        }
    }
    let Some(last) = chosen.values().next_back() else {
        return Err(if rows.is_empty() {
            NoEvidence::NeverRead
        } else {
            NoEvidence::NotRead
        });
    };

    let part = |row: &&Stated| {
        let whole = Range::shown(row.value, row.precision);
        if !sticks_out(row) {
            return whole;
        }
        let all = seconds(since(row.start), row.end);
        Range {
            low: 0,
            estimate: share(row.value, length(&overlap(row)), all),
            ..whole
        }
    };
    let range: Range = chosen.values().map(part).sum();
    let covered: i64 = chosen.values().map(|row| length(&overlap(row))).sum();
    let missing = length(&wanted) - covered;
    // Today's row holds only what the day has brought so far.
    let is_open = missing > 0 || (window.ends_today && interval.end == window.end);
    Ok(Earned {
        range: if is_open { range.unbounded() } else { range },
        start_total: None,
        read_until: last.end.min(interval.end),
        shortfall: share(range.estimate, missing, covered),
        is_rounded: chosen
            .values()
            .any(|row| row.precision != ReadingPrecision::Exact),
    })
}
