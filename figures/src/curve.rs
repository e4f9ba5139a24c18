//! The one rule: a total lies between its last reading before a moment and its first after.

use jiff::{SignedDuration, Timestamp};

use crate::{
    earned::{Earned, NoEvidence},
    input::{Interval, PostInput, ReadingInput, ReadingPrecision},
    number::share,
    range::Range,
};

/// A reading this near to an edge stands for it. Otherwise even a daily reading would leave a whole day in doubt.
pub const NEAR: SignedDuration = SignedDuration::from_hours(3);

/// A post's publication serves as its reading before a window if it was first read this soon, since exports come
/// once a week. Over a longer time, the line from 0 would be a guess from the size of its count.
const FIRST_READ_WITHIN: SignedDuration = SignedDuration::from_hours(8 * 24);

pub(crate) fn seconds(from: Timestamp, to: Timestamp) -> i64 {
    to.duration_since(from).as_secs()
}

impl ReadingInput {
    pub(crate) fn range(&self) -> Range {
        Range::shown(self.value, self.precision)
    }

    fn is_near(&self, moment: Timestamp) -> bool {
        self.at.duration_since(moment).abs() <= NEAR
    }
}

/// The readings on either side of a moment.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours {
    pub moment: Timestamp,
    pub before: Option<ReadingInput>,
    pub after: Option<ReadingInput>,
}

impl Neighbours {
    /// `readings` are oldest first.
    pub fn of(readings: &[ReadingInput], moment: Timestamp) -> Self {
        let (earlier, later) =
            readings.split_at(readings.partition_point(|each| each.at <= moment));
        Self {
            moment,
            before: earlier.last().copied(),
            after: later.first().copied(),
        }
    }

    /// The reading that stands for the moment. The earlier one goes first, so that a figure stays as it was told.
    pub fn near(self) -> Option<ReadingInput> {
        let both = self.before.into_iter().chain(self.after);
        both.into_iter()
            .find(|reading| reading.is_near(self.moment))
    }

    /// Those that the total at the moment rests on.
    pub fn used(self) -> impl Iterator<Item = ReadingInput> {
        let used = match self.near() {
            Some(near) => [Some(near), None],
            None => [self.before, self.after],
        };
        used.into_iter().flatten()
    }

    /// The value on the straight line between the two.
    pub fn on_the_line(self) -> Option<u64> {
        let (before, after) = self.before.zip(self.after)?;
        let (part, all) = (
            seconds(before.at, self.moment),
            seconds(before.at, after.at),
        );
        let change = share(after.value.abs_diff(before.value), part, all);
        Some(if after.value < before.value {
            before.value.saturating_sub(change)
        } else {
            before.value.saturating_add(change)
        })
    }
}

/// Those of `readings`, which are oldest first, that tell the totals at `moments` and bound them strictly at `exactly`.
/// An input needs no others.
pub fn needed(
    readings: &[ReadingInput],
    moments: &[Timestamp],
    exactly: Option<Timestamp>,
) -> Vec<ReadingInput> {
    let around = |&moment: &Timestamp| Neighbours::of(readings, moment);
    let strict = exactly.iter().map(around);
    let strict = strict.flat_map(|both| [both.before, both.after]).flatten();
    let mut needed = Vec::from_iter(
        moments
            .iter()
            .map(around)
            .flat_map(Neighbours::used)
            .chain(strict),
    );
    needed.sort_by_key(|reading| reading.at);
    needed.dedup();
    needed.shrink_to_fit();
    needed
}

/// One post's running total, as one source tells it.
#[derive(Clone, Copy)]
pub(crate) struct Curve<'a> {
    readings: &'a [ReadingInput],
    published_at: Option<Timestamp>,
    /// Whether the post is gone, so that its last reading holds for good.
    is_final: bool,
}

impl<'a> Curve<'a> {
    pub fn new(post: &PostInput, readings: &'a [ReadingInput]) -> Self {
        // Whatever its date says, it was out when it was first read.
        let first_read = readings.first().map_or(Timestamp::MAX, |first| first.at);
        Self {
            readings,
            published_at: post.known_publication().map(|at| at.min(first_read)),
            is_final: post.gone_at.is_some(),
        }
    }

    /// `None` if neither a reading nor its publication comes before the moment.
    pub fn total_at(self, moment: Timestamp) -> Option<Range> {
        if self.published_at.is_some_and(|at| at >= moment) {
            return Some(Range::ZERO);
        }
        let mut around = Neighbours::of(self.readings, moment);
        if let Some(near) = around.near() {
            return Some(near.range());
        }
        let at_publication = self.published_at.map(|at| ReadingInput {
            at,
            ..ReadingInput::default()
        });
        around.before = around.before.or(at_publication);
        let before = around.before?.range();
        Some(match around.after {
            Some(after) => Range {
                low: before.low,
                estimate: around.on_the_line()?,
                high: after.range().high,
            },
            None if self.is_final => before,
            None => before.unbounded(),
        })
    }

    pub fn earned(self, interval: &Interval) -> Result<Earned, NoEvidence> {
        let last = self.readings.last().ok_or(NoEvidence::NeverRead)?;
        let [first, second] =
            [interval.start, interval.end].map(|edge| Neighbours::of(self.readings, edge));
        let is_new = self.published_at.is_some_and(|at| at >= interval.start);
        let is_read_soon = (self.published_at.zip(first.after))
            .is_some_and(|(at, reading)| reading.at.duration_since(at) <= FIRST_READ_WITHIN);
        if !is_new && !is_read_soon && first.before.is_none() && first.near().is_none() {
            return Err(NoEvidence::NoStart);
        }
        if !is_new && (last.at <= interval.start || first.near() == Some(*last)) {
            return self
                .is_final
                .then_some(Earned::NOTHING)
                .ok_or(NoEvidence::NotRead);
        }
        let used = Vec::from_iter(first.used().chain(second.used()));
        let has_fallen = |later: &ReadingInput| {
            let mut earlier = used.iter().filter(|earlier| earlier.at < later.at);
            earlier.any(|earlier| later.range().is_below(earlier.range()))
        };
        if used.iter().any(has_fallen) {
            return Err(NoEvidence::Fell);
        }

        let start = self.total_at(interval.start).ok_or(NoEvidence::NoStart)?;
        let end = self.total_at(interval.end).ok_or(NoEvidence::NoStart)?;
        let range = end.since(start);
        let is_read_to_end = self.is_final || second.after.is_some() || second.near().is_some();
        let read_until = if is_read_to_end {
            interval.end
        } else {
            last.at
        };
        let since = self
            .published_at
            .map_or(interval.start, |at| at.max(interval.start));
        Ok(Earned {
            range,
            start_total: Some(start.estimate),
            read_until,
            shortfall: share(
                range.estimate,
                seconds(read_until, interval.end),
                seconds(since, read_until),
            ),
            is_rounded: used
                .iter()
                .any(|each| each.precision != ReadingPrecision::Exact),
        })
    }
}
