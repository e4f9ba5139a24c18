//! Dates as feeds write them. Few keep to RFC 822 or RFC 3339, so the clock and the day are each found by their shape.

use std::{fmt, ops::RangeInclusive, sync::LazyLock};

use jiff::{
    Timestamp,
    civil::{Date, DateTime, Time},
    tz::{Offset, TimeZone},
};
use regex::{Captures, Regex};

use crate::kit::time::parse_time;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];
/// Generators write the year 1 or 1970 for a post that has no date.
const FIRST_YEAR: i16 = 1980;

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let clock = r"(?<hour>[0-9]{1,2}):(?<minute>[0-9]{2})(:(?<second>[0-9]{2})([.,][0-9]+)?)?";
    let offset = r"(?<sign>[+-])(?<hours>[0-9]{1,2}):?(?<minutes>[0-9]{2})?";
    Regex::new(&format!(
        r"{clock} *(?<half>[ap]m)? *(?<zone>[a-z]+)? *({offset})?"
    ))
    .expect("a fixed pattern")
});

/// A date and time that may not say which zone it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenTime {
    local: DateTime,
    offset: Option<Offset>,
}

impl WrittenTime {
    /// On a Chinese site `CST` is China's time, and elsewhere Chicago's.
    pub(crate) fn parse(text: &str, is_chinese: bool) -> Option<Self> {
        if text.trim().bytes().all(|byte| byte.is_ascii_digit()) {
            return parse_time(text, None).map(Self::from);
        }
        let text = text.to_ascii_lowercase().replace(char::is_whitespace, " ");
        let clock = CLOCK.captures(&text);
        let date = day(&CLOCK.replace(&text, " ")).filter(|date| date.year() >= FIRST_YEAR)?;
        let time = clock.as_ref().map_or(Some(Time::midnight()), time_of_day)?;
        Some(Self {
            local: date.to_datetime(time),
            offset: clock.and_then(|clock| offset(&clock, is_chinese)),
        })
    }

    /// The instant, in `zone` if it names none.
    pub(crate) fn instant(self, zone: &TimeZone) -> Option<Timestamp> {
        match self.offset {
            Some(offset) => offset.to_timestamp(self.local).ok(),
            None => zone.to_timestamp(self.local).ok(),
        }
    }

    /// The whole day, if it gives no time of day. Static sites write a bare date as midnight, and as UTC's where
    /// they know no better, though the author meant a day in `zone`.
    pub(crate) fn whole_day(self, zone: &TimeZone) -> Option<RangeInclusive<Timestamp>> {
        let offset = self.offset.filter(|offset| *offset != Offset::UTC);
        let at = |time| {
            let local = self.local.date().to_datetime(time);
            Self { local, offset }.instant(zone)
        };
        let last_second = Time::new(23, 59, 59, 0).ok()?;
        let day = at(Time::midnight())?..=at(last_second)?;
        (self.local.time() == Time::midnight()).then_some(day)
    }
}

impl From<Timestamp> for WrittenTime {
    fn from(instant: Timestamp) -> Self {
        Self {
            local: Offset::UTC.to_datetime(instant),
            offset: Some(Offset::UTC),
        }
    }
}

/// ISO 8601, with a zone only if one was written.
impl fmt::Display for WrittenTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset.map(|offset| offset.to_timestamp(self.local)) {
            Some(Ok(instant)) => instant.fmt(formatter),
            _ => self.local.fmt(formatter),
        }
    }
}

fn number(clock: &Captures<'_>, name: &str) -> i8 {
    let digits = clock.name(name).map(|found| found.as_str().parse());
    digits.and_then(Result::ok).unwrap_or(0)
}

fn time_of_day(clock: &Captures<'_>) -> Option<Time> {
    let hour = number(clock, "hour");
    let hour = match clock.name("half").map(|half| half.as_str()) {
        Some("am") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    Time::new(hour, number(clock, "minute"), number(clock, "second"), 0).ok()
}

fn offset(clock: &Captures<'_>, is_chinese: bool) -> Option<Offset> {
    if let Some(sign) = clock.name("sign") {
        let minutes = i32::from(number(clock, "hours")) * 60 + i32::from(number(clock, "minutes"));
        let sign = if sign.as_str() == "-" { -1 } else { 1 };
        return Offset::from_seconds(sign * minutes * 60).ok();
    }
    let hours = match clock.name("zone")?.as_str() {
        "z" | "ut" | "utc" | "gmt" => 0,
        "cet" | "bst" => 1,
        "cest" => 2,
        "cst" if is_chinese => 8,
        "hkt" | "sgt" => 8,
        "jst" | "kst" => 9,
        "edt" => -4,
        "est" | "cdt" => -5,
        "cst" | "mdt" => -6,
        "mst" | "pdt" => -7,
        "pst" => -8,
        _ => return None,
    };
    Offset::from_hours(hours).ok()
}

/// Numbers alone are a date only with the year first: `01/05/2027` is two different days.
fn day(text: &str) -> Option<Date> {
    let numbers = text.split(|letter: char| !letter.is_ascii_digit());
    // The year `0001` is a placeholder, and not short for 2001.
    let numbers = numbers.filter(|digits| !digits.starts_with("000"));
    let numbers: Vec<i16> = numbers.filter_map(|digits| digits.parse().ok()).collect();
    // The last, since a weekday comes first and may look like a month, as the French `mar.` does.
    let month = text
        .rsplit(|letter: char| !letter.is_ascii_alphabetic())
        .find_map(|word| MONTHS.iter().position(|month| word.starts_with(month)));
    let (year, month, day) = match (month, numbers.as_slice()) {
        (None, &[year, month, day, ..]) => (year, month, day),
        (Some(place), &[year @ 1000..=9999, day, ..]) => (year, place as i16 + 1, day),
        (Some(place), &[day, year @ 0..70, ..]) => (2000 + year, place as i16 + 1, day),
        (Some(place), &[day, year, ..]) => (year, place as i16 + 1, day),
        _ => return None,
    };
    // RFC 822's order with a Chinese month, as in `05 1月 2027`.
    let is_reversed = day > 31 && text.contains('月');
    let (year, day) = if is_reversed {
        (day, year)
    } else {
        (year, day)
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}
