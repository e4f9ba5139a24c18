//! The days that a snapshot covers.

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date, tz::TimeZone};

use super::input;
use crate::domain::{
    error::{Error, Result},
    message::message,
    time::after,
};

/// An older reading does not confirm a count at a window's edge.
const FRESH_FOR: SignedDuration = SignedDuration::from_hours(48);

/// Local days, from the instant `start` until just before `end`.
#[derive(Clone)]
pub(crate) struct Window {
    pub from: Date,
    pub to: Date,
    pub start: Timestamp,
    pub end: Timestamp,
    pub zone: TimeZone,
    now: Timestamp,
}

/// How many days `to` comes after `from`.
pub(super) fn days_between(from: Date, to: Date) -> i64 {
    to.duration_since(from).as_hours() / 24
}

/// The first of `days` days that end on `to`.
pub(crate) fn first_of(days: i64, to: Date) -> Date {
    to.saturating_sub(SignedDuration::from_hours(24 * (days - 1)))
}

impl Window {
    pub fn new(from: Date, to: Date, zone: &TimeZone, now: Timestamp) -> Result<Self> {
        let today = zone.to_datetime(now).date();
        if from > to || to > today {
            return Err(Error::new(message!(
                "window-backwards",
                from = from.to_string(),
                to = to.to_string(),
                today = today.to_string(),
            )));
        }
        let midnight = |day: Date| {
            zone.to_timestamp(day.into())
                .map_err(|_| Error::new(message!("window-out-of-range", day = day.to_string())))
        };
        Ok(Self {
            from,
            to,
            start: midnight(from)?,
            end: midnight(to.saturating_add(1.day()))?,
            zone: zone.clone(),
            now,
        })
    }

    /// The equally long window that ends where this one starts.
    pub fn previous(&self) -> Result<Self> {
        let to = self.from.saturating_sub(1.day());
        Self::new(first_of(self.days(), to), to, &self.zone, self.now)
    }

    /// The same window, begun at the earlier instant `start`.
    pub fn stretched_back(&self, start: Timestamp) -> Self {
        Self {
            from: self.day_of(start),
            start,
            ..self.clone()
        }
    }

    pub fn days(&self) -> i64 {
        days_between(self.from, self.to) + 1
    }

    pub fn ends_today(&self) -> bool {
        self.now < self.end
    }

    pub fn contains(&self, time: Timestamp) -> bool {
        (self.start..self.end).contains(&time)
    }

    pub fn day_of(&self, time: Timestamp) -> Date {
        self.zone.to_datetime(time).date()
    }

    /// The time of the oldest reading that can confirm a count at its start.
    pub fn oldest_reading(&self) -> Timestamp {
        after(self.start, -FRESH_FOR)
    }

    /// Whether a reading made at `time` may stand for the moment `edge`.
    pub(super) fn is_fresh(&self, time: Timestamp, edge: Timestamp) -> bool {
        (after(edge.min(self.now), -FRESH_FOR)..edge).contains(&time)
    }

    pub(super) fn input(&self) -> input::Window {
        input::Window {
            from: self.from,
            to: self.to,
            timezone: self.zone.iana_name().unwrap_or("UTC").into(),
            ends_today: self.ends_today(),
        }
    }
}
