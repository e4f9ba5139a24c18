//! The reads of one account or of several, against the window before.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Period, Reason,
    account::{Reads, Sourced},
    comparison::Comparison,
    earned::{NoEvidence, Witness},
    input::WindowInput,
    notes::Notes,
    number::{percent, sum, whole},
    range::Range,
};

/// How sure a figure of reads is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// Its bounds are within 5% of it.
    Measured,
    /// They are wider, or there is no high one.
    Estimated,
}

/// Which way reads went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Surely more than in the window before.
    Up,
    /// Surely fewer.
    Down,
    /// Nobody may call it growth or a fall.
    Unclear,
}

/// Where a figure of reads comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ReadsSource")]
pub enum ReadsSource {
    /// Posts' public pages.
    Pages,
    /// The owner's data for each post.
    Imports,
    /// The back end's daily rows for the whole account.
    DailyRows,
    /// More than one of those.
    Mixed,
}

impl ReadsSource {
    pub(crate) fn of(witness: Witness) -> Self {
        match witness {
            Witness::Page => Self::Pages,
            Witness::OwnerTotals | Witness::OwnerRows => Self::Imports,
        }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        if self == other { self } else { Self::Mixed }
    }
}

/// All that `period` needs of one account.
pub(crate) struct Traffic {
    current: Result<Reads, Reason>,
    previous: Result<Reads, Reason>,
    comparison: Result<Comparison, Reason>,
    has_reads: bool,
    sources_differ: bool,
    counts_readers: bool,
}

impl Traffic {
    pub fn of(account: &Sourced<'_>) -> Self {
        let has_reads = account.has_reads();
        let reason = |gap| match gap {
            _ if !has_reads => Reason::NoReadsShown,
            NoEvidence::NeverRead | NoEvidence::NotRead => Reason::NotReadWithin,
            NoEvidence::NoStart => Reason::NoStart,
            NoEvidence::Fell => Reason::TotalFell,
        };
        Self {
            current: account.reads(&account.window.current()).map_err(reason),
            previous: account.reads(&account.window.previous()).map_err(reason),
            comparison: Comparison::of(account),
            has_reads,
            sources_differ: account.sources_differ,
            counts_readers: account.account.counts_readers,
        }
    }
}

/// The sum of those that are known, or else the most telling reason.
fn known<T: Copy>(
    results: impl Iterator<Item = Result<T, Reason>> + Clone,
    add: fn(T, T) -> T,
) -> Result<T, Reason> {
    let reasons = results.clone().filter_map(Result::err);
    let reason = reasons.max_by_key(|&reason| reason != Reason::NoReadsShown);
    let total = results.flatten().reduce(add);
    total.ok_or(reason.unwrap_or(Reason::NoReadsShown))
}

fn added(one: Reads, other: Reads) -> Reads {
    Reads {
        range: one.range + other.range,
        source: one.source.and(other.source),
        imported: one.imported.saturating_add(other.imported),
        read_until: one.read_until.max(other.read_until),
        is_rounded: one.is_rounded || other.is_rounded,
        left_out: one.left_out + other.left_out,
        fallen: one.fallen + other.fallen,
        unfinished: one.unfinished + other.unfinished,
    }
}

/// Says what a figure leaves out, and why it is only an estimate.
fn qualify(path: &str, reads: &Reads, end: Timestamp, notes: &mut Notes) {
    notes.count(path, Reason::PostsLeftOut, reads.left_out - reads.fallen);
    notes.count(path, Reason::TotalFell, reads.fallen);
    if reads.read_until < end {
        notes.caveat(path, Reason::NotReadToEnd);
    } else {
        notes.count(path, Reason::PostsNotReadToEnd, reads.unfinished);
    }
    // The doubt that would remain if the high bound were no matter.
    let bounded = Range {
        high: reads.range.high.or(Some(reads.range.estimate)),
        ..reads.range
    };
    if reads.is_rounded && reads.range.basis() == Basis::Estimated {
        notes.caveat(path, Reason::RoundedCounts);
    } else if bounded.basis() == Basis::Estimated {
        notes.caveat(path, Reason::Interpolated);
    }
}

pub(crate) fn period(accounts: &[&Traffic], window: &WindowInput, notes: &mut Notes) -> Period {
    const READS: &str = "period.reads";
    const PREVIOUS: &str = "period.previous_reads";
    const CHANGE: &str = "period.reads_change_pct";
    let count = |is_meant: fn(&Traffic) -> bool| {
        sum(accounts.iter().map(|account| is_meant(account).into())).unwrap_or(0)
    };

    let current = known(accounts.iter().map(|each| each.current), added);
    let mut current = notes.known(READS, current);
    if let Some(reads) = &mut current {
        qualify(READS, reads, window.end, notes);
        let missing = count(|each| each.has_reads && each.current.is_err());
        notes.count(READS, Reason::AccountsLeftOut, missing);
        if missing > 0 {
            reads.range = reads.range.unbounded();
        }
        if count(|each| each.counts_readers && each.current.is_ok()) > 0 {
            notes.caveat(READS, Reason::CountsReaders);
        }
    }
    if count(|each| each.sources_differ) > 0 {
        notes.caveat(READS, Reason::SourcesDiffer);
    }

    let previous = known(accounts.iter().map(|each| each.previous), added);
    let previous = notes.known(PREVIOUS, previous);
    if let Some(reads) = &previous {
        qualify(PREVIOUS, reads, window.start, notes);
        let missing = count(|each| each.current.is_ok() && each.previous.is_err());
        notes.count(PREVIOUS, Reason::AccountsLeftOut, missing);
    }

    let comparison = known(accounts.iter().map(|each| each.comparison), Comparison::and);
    let comparison = notes.known(CHANGE, comparison);
    if let Some(comparison) = comparison {
        let missing = count(|each| each.has_reads && each.comparison.is_err());
        notes.count(CHANGE, Reason::AccountsLeftOut, missing);
        if comparison.previous.estimate == 0 {
            notes.unknown(CHANGE, Reason::NoPreviousReads);
        } else if comparison.direction() == Direction::Unclear {
            notes.caveat(CHANGE, Reason::RangesOverlap);
        }
    }

    let range = current.map(|reads| reads.range);
    Period {
        reads: range.and_then(|range| whole(range.estimate)),
        reads_low: range.and_then(|range| whole(range.low)),
        reads_high: range.and_then(|range| whole(range.high?)),
        previous_reads: previous.and_then(|reads| whole(reads.range.estimate)),
        compared_reads: comparison.and_then(|both| whole(both.current.estimate)),
        compared_previous_reads: comparison.and_then(|both| whole(both.previous.estimate)),
        reads_change_pct: comparison.and_then(|Comparison { current, previous }| {
            let change = i128::from(current.estimate) - i128::from(previous.estimate);
            percent(change, previous.estimate, 1)
        }),
        imported_reads: current.and_then(|reads| whole(reads.imported)),
        basis: range.map(Range::basis),
        direction: comparison.map_or(Direction::Unclear, Comparison::direction),
        source: current.map(|reads| reads.source),
        read_until: current
            .map(|reads| reads.read_until)
            .filter(|&until| until < window.end),
    }
}
