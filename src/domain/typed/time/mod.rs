//! Dates and times as people and spreadsheets write them.

mod clock;
mod day;
mod text;

use jiff::{
    Timestamp,
    civil::{Date, DateTime, Time},
    tz::{Offset, TimeZone},
};

pub(crate) use self::clock::ClockTime;
use self::{
    day::TypedDay,
    text::{folded, unreadable},
};
use crate::domain::error::Result;

/// A date, with the time of day and the zone if they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub date: Date,
    pub time: Option<Time>,
    offset: Option<Offset>,
    /// Whether it had no year, so that [`Self::parse_near`] chose one.
    pub is_year_assumed: bool,
}

/// The instant that `typed` names; with no time of day, the start of that day in `zone`.
pub(crate) fn parse_time(typed: &str, zone: &TimeZone) -> Result<Timestamp> {
    Written::parse(typed)?.start(zone)
}

impl Written {
    pub fn parse(typed: &str) -> Result<Self> {
        Self::read(typed, None)
    }

    /// Like [`Self::parse`], but a day with no year is the nearest such day to `near`.
    pub fn parse_near(typed: &str, near: Date) -> Result<Self> {
        Self::read(typed, Some(near))
    }

    fn read(typed: &str, near: Option<Date>) -> Result<Self> {
        let text = folded(typed);
        if let Some(number) = Self::from_number(&text) {
            return Ok(number);
        }
        let (day, clock) = clock::split(&text).ok_or_else(|| unreadable(typed))?;
        let day = TypedDay::parse(day, typed)?;
        Ok(Self {
            date: day.date(near).ok_or_else(|| unreadable(typed))?,
            time: clock.map(|clock| clock.time),
            offset: clock.and_then(|clock| clock.offset),
            is_year_assumed: matches!(day, TypedDay::OfAnyYear { .. }),
        })
    }

    /// Unix seconds or milliseconds, or the day count that a spreadsheet shows for an unformatted date.
    fn from_number(text: &str) -> Option<Self> {
        const DAYS_TO_1970: f64 = 25_569.0;
        let number: f64 = text.parse().ok()?;
        // Each range is the years 2000 to 2099.
        let (seconds, offset) = match number {
            36_526.0..73_051.0 => ((number - DAYS_TO_1970) * 86_400.0, None),
            946_684_800.0..4_102_444_800.0 => (number, Some(Offset::UTC)),
            946_684_800_000.0..4_102_444_800_000.0 => (number / 1000.0, Some(Offset::UTC)),
            _ => return None,
        };
        let civil = Offset::UTC.to_datetime(Timestamp::from_second(seconds.round() as i64).ok()?);
        Some(Self {
            date: civil.date(),
            time: (offset.is_some() || number.fract() != 0.0).then(|| civil.time()),
            offset,
            is_year_assumed: false,
        })
    }

    /// This day at `clock`, for a sheet that has the two in a column each.
    pub fn at(self, clock: ClockTime) -> Self {
        Self {
            time: Some(clock.time),
            offset: clock.offset,
            ..self
        }
    }

    /// Like [`Self::start`], but a date with no time of day means that day's end.
    pub fn end(self, zone: &TimeZone) -> Result<Timestamp> {
        if self.time.is_some() {
            return self.start(zone);
        }
        let date = self.date.tomorrow();
        let date = date.map_err(|_| unreadable(&self.date.to_string()))?;
        Self { date, ..self }.start(zone)
    }

    pub fn start(self, zone: &TimeZone) -> Result<Timestamp> {
        let civil = DateTime::from_parts(self.date, self.time.unwrap_or_default());
        let instant = match self.offset {
            Some(offset) => offset.to_timestamp(civil),
            None => zone.to_timestamp(civil),
        };
        instant.map_err(|_| unreadable(&civil.to_string()))
    }
}

impl From<Date> for Written {
    fn from(date: Date) -> Self {
        Self {
            date,
            time: None,
            offset: None,
            is_year_assumed: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shanghai(typed: &str) -> Result<String> {
        parse_time(typed, &TimeZone::get("Asia/Shanghai").unwrap()).map(|time| time.to_string())
    }

    #[test]
    fn every_spelling_names_the_same_instant() {
        for typed in [
            "2027-01-25T08:00:00Z",
            "2027-01-25T16:00:00.000+08:00",
            "2027-01-25 03:00 -0500",
            "2027/1/25 16:00",
            "2027.01.25 16:00:00",
            "２０２７年１月２５日 下午4点",
            "2027年1月25日（星期一）16时00分",
            "25/01/2027 16:00",
            "1/25/2027 4:00 PM",
            "Jan 25th, 2027 at 4pm",
            "Mon, 25 Jan 2027 08:00:00 GMT",
            "25-Jan-27 16:00",
            "1800864000",
            "46412.666666667",
        ] {
            assert_eq!(
                shanghai(typed).as_deref(),
                Ok("2027-01-25T08:00:00Z"),
                "{typed}"
            );
        }
    }

    #[test]
    fn a_bare_date_starts_at_local_midnight() {
        for typed in ["2027-01-05", "20270105", "2027年1月5号", "5 January 2027"] {
            assert_eq!(
                shanghai(typed).as_deref(),
                Ok("2027-01-04T16:00:00Z"),
                "{typed}"
            );
        }
    }

    #[test]
    fn a_day_and_month_that_could_swap_are_refused() {
        assert!(
            shanghai("01/02/2027")
                .unwrap_err()
                .to_string()
                .contains("either way round")
        );
        assert!(shanghai("02/02/2027").is_ok());
        for typed in [
            "",
            "yesterday",
            "2027-02-30",
            "1月5日",
            "2027-01-05 25:00",
            "12",
        ] {
            assert!(shanghai(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_day_with_no_year_is_the_nearest_such_day() {
        let near = |typed| Written::parse_near(typed, jiff::civil::date(2027, 1, 5));
        for (typed, date) in [
            ("1月4日", "2027-01-04"),
            ("1月9号 上午9:30", "2027-01-09"),
            ("12月25日", "2026-12-25"),
            ("12-25 09:30", "2026-12-25"),
            ("4-Jan", "2027-01-04"),
            ("Dec 3rd", "2026-12-03"),
        ] {
            let written = near(typed).unwrap();
            assert_eq!(written.date.to_string(), date, "{typed}");
            assert!(written.is_year_assumed, "{typed}");
        }
        assert!(!near("2020-01-04").unwrap().is_year_assumed);
        for typed in ["1/4", "2月30日", "27年1月", "Jan 2027", "12.1"] {
            assert!(near(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_time_of_day_alone_is_told_from_a_date() {
        for typed in ["09:30", "上午9点30分", "9:30 AM", "0.395833333"] {
            let time = ClockTime::parse(typed).map(|clock| clock.time);
            assert_eq!(time, Some(jiff::civil::time(9, 30, 0, 0)), "{typed}");
        }
        for typed in ["2027-01-04 09:30", "1月4日", "0", ""] {
            assert!(ClockTime::parse(typed).is_none(), "{typed}");
        }
    }
}
