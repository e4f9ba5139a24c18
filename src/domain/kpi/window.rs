//! The days that a snapshot covers.

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date, tz::TimeZone};
use pubverify_figures::input;

use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// Local days, from the instant `start` until just before `end`.
#[derive(Clone)]
pub(crate) struct Window {
    pub from: Date,
    pub to: Date,
    /// Where the equally long window before it starts.
    pub previous_start: Timestamp,
    pub start: Timestamp,
    pub end: Timestamp,
    pub zone: TimeZone,
    now: Timestamp,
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
        let days = to.duration_since(from).as_hours() / 24 + 1;
        Ok(Self {
            from,
            to,
            previous_start: midnight(first_of(days + 1, from))?,
            start: midnight(from)?,
            end: midnight(to.saturating_add(1.day()))?,
            zone: zone.clone(),
            now,
        })
    }

    /// The time from the earlier instant `start` until this window.
    pub fn lead_in(&self, start: Timestamp) -> Self {
        Self {
            start,
            end: self.start,
            ..self.clone()
        }
    }

    /// The moments at which running totals are needed.
    pub fn edges(&self) -> [Timestamp; 3] {
        [self.previous_start, self.start, self.end]
    }

    pub fn contains(&self, time: Timestamp) -> bool {
        (self.start..self.end).contains(&time)
    }

    pub fn day_of(&self, time: Timestamp) -> Date {
        self.zone.to_datetime(time).date()
    }

    /// The midnight that begins the day of `time`, and each one after it.
    pub fn midnights_from(&self, time: Timestamp) -> impl Iterator<Item = Timestamp> {
        let days = self.day_of(time).series(1.day());
        days.map_while(|day| self.zone.to_timestamp(day.into()).ok())
    }

    pub fn input(&self) -> input::WindowInput {
        input::WindowInput {
            from: self.from,
            to: self.to,
            timezone: self.zone.iana_name().unwrap_or("UTC").into(),
            ends_today: self.now < self.end,
            previous_start: self.previous_start,
            start: self.start,
            end: self.end,
        }
    }
}
