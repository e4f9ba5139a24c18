//! Which of a task's old looks are worth keeping: about one a day.

use std::{collections::HashSet, ops::Range};

use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use pubverify_figures::NEAR;
use pubverify_probes::{Count, Counts};

use super::LookRecord;
use crate::domain::{clock::Timeline, time::after};

/// Every look is kept for this long.
const THIN_AFTER: SignedDuration = SignedDuration::from_hours(3 * 24);
/// Back past where the last thinning stopped, though that cut a day in two or waited for the clock to be trusted.
const OVERLAP: SignedDuration = SignedDuration::from_hours(5 * 24);

/// The times of the looks to thin, at a task's first look of a day.
pub(crate) fn due(
    last_look: Timestamp,
    timeline: &Timeline,
    zone: &TimeZone,
    now: Timestamp,
) -> Option<Range<Timestamp>> {
    let is_new_day = zone.to_datetime(last_look).date() < zone.to_datetime(now).date();
    is_new_day
        .then(|| after(last_look, -THIN_AFTER - OVERLAP)..after(timeline.trusted(now), -THIN_AFTER))
}

/// Is shown looks newest first, and picks those that a day's proof or a snapshot can need.
pub(crate) struct Sieve<'a> {
    zone: &'a TimeZone,
    kept: HashSet<(jiff::civil::Date, &'static str)>,
}

impl<'a> Sieve<'a> {
    pub fn new(zone: &'a TimeZone) -> Self {
        Self {
            zone,
            kept: HashSet::new(),
        }
    }

    /// Whether it is its day's last look, its last that confirmed or missed the post, or its last with some count.
    pub fn keeps(&mut self, look: &LookRecord) -> bool {
        let day = self.zone.to_datetime(look.at).date();
        let counts = look
            .counts
            .named()
            .map(|(name, count)| (name, count.is_some()));
        let mut is_needed = false;
        for (what, has_it) in [
            ("look", true),
            ("confirmed", look.confirmed),
            ("missed", look.is_miss()),
        ]
        .into_iter()
        .chain(counts)
        {
            is_needed |= has_it && self.kept.insert((day, what));
        }
        is_needed
    }
}

/// Whether it is the first reading after a midnight that no earlier one stands for, and so bounds the total then.
/// `earlier` are the looks before it, newest first.
pub(crate) fn ends_a_gap<'a>(
    look: &LookRecord,
    earlier: impl Iterator<Item = &'a LookRecord> + Clone,
    zone: &TimeZone,
) -> bool {
    let day = zone.to_datetime(look.at).date();
    let evening = after(zone.to_timestamp(day.into()).unwrap_or(look.at), -NEAR);
    let figures: [fn(&Counts) -> Option<Count>; 2] = [|all| all.reads, |all| all.followers];
    figures.into_iter().any(|count| {
        let mut recent = earlier.clone().take_while(|other| other.at >= evening);
        count(&look.counts).is_some() && !recent.any(|other| count(&other.counts).is_some())
    })
}
