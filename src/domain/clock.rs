//! When pubverify was at work, and what to make of a clock that jumps.
//!
//! A jump ahead looks the same as a long sleep, so it is believed for watching and not yet for deleting.
//! It shows itself as wrong only when the clock comes back.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{
    message::{Message, message},
    phrase,
    time::after,
};

/// Looks come far more often than this is worth writing.
const BEAT: SignedDuration = SignedDuration::from_mins(1);
/// Cron's usual five minutes, with room for a slow run. Two runners' clocks may differ by as much.
pub(crate) const SLACK: SignedDuration = SignedDuration::from_mins(15);
/// After this many beats with no pause between them, any pause means that the runner was away.
const STEADY_BEATS: u32 = 12;
/// The longest pause of a runner that is started by hand or once a day.
const DAILY_PAUSE: SignedDuration = SignedDuration::from_hours(26);
/// A gap this long may well be a wrong clock.
const LEAP: SignedDuration = SignedDuration::from_hours(7 * 24);
/// How long the clock must go on from a gap before anything is deleted by it.
const PROBATION: SignedDuration = SignedDuration::from_hours(48);
const MOST_PERIODS: usize = 32;

/// A stretch of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Period {
    pub from: Timestamp,
    pub to: Timestamp,
}

impl Period {
    fn length(self) -> SignedDuration {
        self.to.duration_since(self.from)
    }
}

/// The latest stretches of time in which nothing could be seen, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Downtime(Vec<Period>);

impl Downtime {
    pub fn add(&mut self, period: Period) {
        self.0.push(period);
        self.0.sort_unstable();
        if self.0.len() > MOST_PERIODS {
            self.0.remove(0);
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        let mut periods = [self.0.as_slice(), &other.0].concat();
        periods.sort_unstable();
        Self(periods)
    }

    pub fn last_end(&self) -> Option<Timestamp> {
        self.0.iter().map(|period| period.to).max()
    }

    /// How much of the time between `from` and `to` it covers.
    pub fn within(&self, from: Timestamp, to: Timestamp) -> SignedDuration {
        let mut covered = SignedDuration::ZERO;
        let mut reached = from;
        for period in &self.0 {
            let start = period.from.max(reached);
            let end = period.to.min(to);
            if start < end {
                covered += end.duration_since(start);
                reached = end;
            }
        }
        covered
    }

    pub fn end_at(&mut self, now: Timestamp) {
        self.0.retain(|period| period.from < now);
        for period in &mut self.0 {
            period.to = period.to.min(now);
        }
    }
}

/// The times that the store has seen. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Timeline {
    latest: Option<Timestamp>,
    steady_beats: u32,
    gaps: Downtime,
}

impl Timeline {
    pub fn starting_at(latest: Option<Timestamp>) -> Self {
        Self {
            latest,
            ..Self::default()
        }
    }

    /// The times when no runner ran, or that the clock jumped over.
    pub fn gaps(&self) -> &Downtime {
        &self.gaps
    }

    /// Takes note that a runner is at work.
    pub fn beat(&mut self, now: Timestamp) {
        let latest = *self.latest.get_or_insert(now);
        let pause = Period {
            from: latest,
            to: now,
        };
        if pause.length() < BEAT {
            return;
        }
        let longest_pause = if self.steady_beats >= STEADY_BEATS {
            SLACK
        } else {
            DAILY_PAUSE
        };
        if pause.length() > longest_pause {
            self.gaps.add(pause);
        }
        self.steady_beats = if pause.length() <= SLACK {
            STEADY_BEATS.min(self.steady_beats + 1)
        } else {
            0
        };
        self.latest = Some(now);
    }

    /// Whether the store has seen a time well after `now`.
    pub fn is_ahead_of(&self, now: Timestamp) -> bool {
        self.latest.is_some_and(|latest| latest > after(now, SLACK))
    }

    /// Whether the clock has come back from a jump, so that the times after `now` never were.
    ///
    /// A clock that is far behind, with no jump to account for that, is itself the wrong one.
    pub fn has_come_back(&self, now: Timestamp) -> bool {
        let Some(latest) = self.latest.filter(|_| self.is_ahead_of(now)) else {
            return false;
        };
        let undoes = |gap: &Period| {
            let at_work_since = latest.duration_since(gap.to) - self.gaps.within(gap.to, latest);
            (after(gap.from, -SLACK)..gap.to).contains(&now) && at_work_since < gap.length()
        };
        latest.duration_since(now) <= DAILY_PAUSE || self.gaps.0.iter().any(undoes)
    }

    pub fn rewind(&mut self, now: Timestamp) {
        self.latest = Some(now);
        self.gaps.end_at(now);
    }

    /// When the clock last leapt so far that what was seen before has little to do with what is seen since.
    pub fn last_leap(&self) -> Option<Timestamp> {
        let mut leaps = self.gaps.0.iter().filter(|gap| gap.length() > LEAP);
        leaps.next_back().map(|leap| leap.to)
    }

    /// The time that deleting may go by: the present, or the time before a gap that is still on probation.
    pub fn trusted(&self, now: Timestamp) -> Timestamp {
        self.on_probation(now)
            .next()
            .map_or(now, |gap| gap.from.min(now))
    }

    /// The latest time that the clock has surely reached, for what would raise an alarm by the time alone: the
    /// present, or the time before a gap that has only just ended.
    pub fn certain(&self, now: Timestamp) -> Timestamp {
        let mut present = self.clone();
        present.beat(now);
        let mut gaps = present.on_probation(now);
        let fresh = gaps.find(|gap| gap.length() > LEAP || now < after(gap.to, SLACK));
        fresh.map_or(now, |gap| gap.from.min(now))
    }

    fn on_probation(&self, now: Timestamp) -> impl Iterator<Item = &Period> {
        let gaps = self.gaps.0.iter();
        gaps.filter(move |gap| now < after(gap.to, PROBATION))
    }

    /// What speaks against the clock, with the cure.
    pub fn trouble(&self, now: Timestamp) -> Option<Message> {
        let latest = self.latest?;
        if self.is_ahead_of(now) {
            let span = phrase::span(latest.duration_since(now));
            let latest = latest.to_string();
            return Some(if self.has_come_back(now) {
                message!("watch-clock-came-back", span, latest)
            } else {
                message!("watch-clock-behind", span, latest)
            });
        }
        let mut present = self.clone();
        present.beat(now);
        let leap = present.on_probation(now).find(|gap| gap.length() > LEAP)?;
        Some(message!(
            "watch-clock-leapt",
            span = phrase::span(leap.length()),
            from = leap.from.to_string(),
            probation = phrase::span(PROBATION),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hour(number: i64) -> Timestamp {
        Timestamp::constant(1_800_000_000 + number * 3_600, 0)
    }

    fn timeline(hours: impl IntoIterator<Item = i64>) -> Timeline {
        let mut timeline = Timeline::default();
        for number in hours {
            timeline.beat(hour(number));
        }
        timeline
    }

    #[test]
    fn a_runner_that_is_started_daily_is_never_away() {
        assert_eq!(timeline([0, 24, 49]).gaps, Downtime::default());
    }

    #[test]
    fn a_steady_runner_is_away_in_any_pause() {
        let mut timeline = Timeline::default();
        for minutes in (0..=60).step_by(5) {
            timeline.beat(after(hour(0), SignedDuration::from_mins(minutes)));
        }
        timeline.beat(hour(9));
        assert_eq!(timeline.gaps.within(hour(0), hour(9)).as_hours(), 8);
    }

    #[test]
    fn periods_that_overlap_count_once() {
        let downtime = |from, to| {
            Downtime(vec![Period {
                from: hour(from),
                to: hour(to),
            }])
        };
        let both = downtime(4, 9).and(&downtime(0, 6));
        assert_eq!(both.within(hour(1), hour(20)).as_hours(), 8);
    }

    #[test]
    fn a_jump_is_trusted_only_once_the_clock_has_gone_on_from_it() {
        let timeline = timeline([0, 1, 2_400, 2_424, 2_448]);
        assert_eq!(timeline.trusted(hour(2_424)), hour(1));
        assert_eq!(timeline.trusted(hour(2_448)), hour(2_448));
    }

    #[test]
    fn the_time_is_certain_soon_after_a_weekend_but_only_days_after_a_leap() {
        assert_eq!(timeline([0, 1]).certain(hour(60)), hour(1));
        assert_eq!(timeline([0, 1, 60]).certain(hour(61)), hour(61));
        assert_eq!(timeline([0, 1, 2_400]).certain(hour(2_401)), hour(1));
    }

    #[test]
    fn a_clock_comes_back_from_one_jump_or_several() {
        assert!(timeline([0, 1, 2_400]).has_come_back(hour(2)));
        assert!(timeline([0, 1, 2_400, 2_401, 9_000]).has_come_back(hour(2)));
    }

    #[test]
    fn a_clock_that_falls_far_behind_undoes_nothing() {
        assert!(!timeline([0, 1, 2_400]).has_come_back(hour(-2_400)));
        let after_a_weekend = timeline([0].into_iter().chain(60..200));
        assert!(!after_a_weekend.has_come_back(hour(30)));
    }
}
