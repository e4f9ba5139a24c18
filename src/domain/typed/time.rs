//! Dates and times as people and spreadsheets write them.

use std::sync::LazyLock;

use jiff::{
    Timestamp,
    civil::{Date, DateTime, Time},
    tz::{Offset, TimeZone},
};
use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use crate::domain::error::{Error, Result, fault};

/// A date, with the time of day and the zone if they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub date: Date,
    pub time: Option<Time>,
    offset: Option<Offset>,
}

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

static WEEKDAY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\(?(星期|周)[一二三四五六日天]\)?|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?")
});
static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:t|\s+at|,)?\s*(?<half>上午|下午|晚上|凌晨|早上|中午)?\s*(?<hour>[0-9]{1,2})(?:[:时点](?<minute>[0-9]{1,2})?分?(?::?(?<second>[0-9]{2})(?:[.,][0-9]+)?秒?)?\s*(?<suffix>[ap]\.?m\.?)?|\s*(?<bare>[ap]m))\s*(?<zone>z|(?:utc|gmt)?\s*[+-][0-9]{1,2}(?::?[0-9]{2})?|utc|gmt)?$",
    )
});
static PARTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([0-9]+)(?:st|nd|rd|th)?|([a-z]+)|[^-/.,\s年月日号]"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a fixed pattern")
}

/// The instant that `typed` names; with no time of day, the start of that day in `zone`.
pub(crate) fn parse_time(typed: &str, zone: &TimeZone) -> Result<Timestamp> {
    Written::parse(typed)?.start(zone)
}

impl Written {
    pub fn parse(typed: &str) -> Result<Self> {
        let folded: String = typed
            .nfkc()
            .filter(|letter| !matches!(letter, '\u{200b}'..='\u{200f}' | '\u{feff}'))
            .collect();
        let lower = folded
            .trim()
            .trim_start_matches('\'')
            .to_lowercase()
            .replace(['–', '‐', '−'], "-");
        let text = WEEKDAY.replace(&lower, " ");
        let text = text.trim();
        if let Some(number) = Self::from_number(text) {
            return Ok(number);
        }
        let clock = CLOCK.captures(text);
        let day_part = &text[..clock
            .as_ref()
            .and_then(|clock| clock.get(0))
            .map_or(text.len(), |found| found.start())];
        let time = clock
            .as_ref()
            .map(|clock| time_of_day(clock).ok_or_else(|| unreadable(typed)))
            .transpose()?;
        let zone = clock.as_ref().and_then(|clock| clock.name("zone"));
        let offset = zone
            .map(|zone| offset(zone.as_str()).ok_or_else(|| unreadable(typed)))
            .transpose()?;
        Ok(Self {
            date: date(day_part, typed)?,
            time,
            offset,
        })
    }

    /// Unix seconds or milliseconds, or the day count that a spreadsheet shows for an unformatted date.
    fn from_number(text: &str) -> Option<Self> {
        let number: f64 = text.parse().ok()?;
        let (seconds, offset) = match number {
            36_526.0..73_051.0 => ((number - 25_569.0) * 86_400.0, None),
            946_684_800.0..4_102_444_800.0 => (number, Some(Offset::UTC)),
            946_684_800_000.0..4_102_444_800_000.0 => (number / 1000.0, Some(Offset::UTC)),
            _ => return None,
        };
        let civil = Offset::UTC.to_datetime(Timestamp::from_second(seconds.round() as i64).ok()?);
        Some(Self {
            date: civil.date(),
            time: (offset.is_some() || number.fract() != 0.0).then(|| civil.time()),
            offset,
        })
    }

    /// Like [`Self::start`], but a date with no time of day means that day's end.
    pub fn end(self, zone: &TimeZone) -> Result<Timestamp> {
        let date = if self.time.is_some() {
            Ok(self.date)
        } else {
            self.date.tomorrow()
        };
        Self {
            date: date.map_err(|_| unreadable(&self.date.to_string()))?,
            ..self
        }
        .start(zone)
    }

    pub fn start(self, zone: &TimeZone) -> Result<Timestamp> {
        let civil = DateTime::from_parts(self.date, self.time.unwrap_or_default());
        self.offset
            .map_or_else(
                || zone.to_timestamp(civil),
                |offset| offset.to_timestamp(civil),
            )
            .map_err(|_| unreadable(&civil.to_string()))
    }
}

fn unreadable(typed: &str) -> Error {
    fault!("`{typed}` is not a date; write it like 2027-01-05 16:00, with the year")
}

fn time_of_day(clock: &Captures<'_>) -> Option<Time> {
    let number = |name: &str| {
        clock
            .name(name)
            .map_or(Some(0), |part| part.as_str().parse::<i8>().ok())
    };
    let half = ["half", "suffix", "bare"]
        .iter()
        .find_map(|name| clock.name(name))
        .map(|part| part.as_str());
    let hour = match (half, number("hour")?) {
        (Some("中午"), hour @ 11..) | (None, hour) | (_, hour @ 13..) => hour,
        (Some(half), hour) if half.starts_with('p') || ["下午", "晚上", "中午"].contains(&half) => {
            hour % 12 + 12
        }
        (Some(_), hour) => hour % 12,
    };
    Time::new(hour, number("minute")?, number("second")?, 0).ok()
}

fn offset(zone: &str) -> Option<Offset> {
    let digits: String = zone.chars().filter(char::is_ascii_digit).collect();
    let number: i32 = if digits.is_empty() {
        0
    } else {
        digits.parse().ok()?
    };
    let minutes = if digits.len() > 2 {
        number / 100 * 60 + number % 100
    } else {
        number * 60
    };
    Offset::from_seconds(if zone.contains('-') {
        -minutes * 60
    } else {
        minutes * 60
    })
    .ok()
}

fn date(text: &str, typed: &str) -> Result<Date> {
    let (mut numbers, mut named_month) = (Vec::new(), None);
    for part in PARTS.captures_iter(text) {
        match (part.get(1), part.get(2)) {
            (Some(digits), _) => numbers.push(digits.as_str()),
            (_, Some(word)) if named_month.is_none() => {
                named_month = Some(
                    MONTHS
                        .iter()
                        .position(|month| word.as_str().starts_with(month))
                        .ok_or_else(|| unreadable(typed))? as i16
                        + 1,
                );
            }
            _ => return Err(unreadable(typed)),
        }
    }
    let number = |digits: &str| digits.parse::<i16>().unwrap_or(-1);
    let year = |digits: &str| {
        if digits.len() == 2 {
            2000 + number(digits)
        } else {
            number(digits)
        }
    };
    let readings = match (named_month, numbers.as_slice()) {
        (Some(month), [first, day]) if first.len() == 4 => vec![(year(first), month, number(day))],
        (Some(month), [day, last]) => vec![(year(last), month, number(day))],
        (None, [packed]) if packed.len() == 8 => {
            vec![(
                year(&packed[..4]),
                number(&packed[4..6]),
                number(&packed[6..]),
            )]
        }
        (None, [first, month, day]) if first.len() == 4 || text.contains('年') => {
            vec![(year(first), number(month), number(day))]
        }
        (None, [first, second, last]) => {
            let mut readings = vec![
                (year(last), number(second), number(first)),
                (year(last), number(first), number(second)),
            ];
            readings.extend(
                (first.len() == 2 && last.len() <= 2)
                    .then(|| (year(first), number(second), number(last))),
            );
            readings
        }
        _ => Vec::new(),
    };
    let valid = |(year, month, day): (i16, i16, i16)| {
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?)
            .ok()
            .filter(|_| (1970..=2200).contains(&year))
    };
    let mut dates: Vec<Date> = readings.into_iter().filter_map(valid).collect();
    dates.dedup();
    match dates.as_slice() {
        [] => Err(unreadable(typed)),
        [only] => Ok(*only),
        [one, other, ..] => Err(fault!(
            "`{typed}` is ambiguous: its day and month could be either way round ({one} or {other}); write the year first, like {one}"
        )),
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
}
