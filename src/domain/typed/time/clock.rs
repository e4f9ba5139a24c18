//! The time of day: `16:00`, `4pm`, `下午4点`, with or without a zone.

use std::sync::LazyLock;

use jiff::{SignedDuration, civil::Time, tz::Offset};
use regex::{Captures, Regex};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ClockTime {
    pub(super) time: Time,
    pub(super) offset: Option<Offset>,
}

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        (?:t|\s+at|,)? \s*
        (?<half>上午|下午|晚上|凌晨|早上|中午)? \s*
        (?<hour>[0-9]{1,2})
        (?:
            [:时点] (?<minute>[0-9]{1,2})? 分?
            (?: :? (?<second>[0-9]{2}) (?:[.,][0-9]+)? 秒? )?
            \s* (?<suffix>[ap]\.?m\.?)?
            | \s* (?<bare>[ap]m)
        ) \s*
        (?<zone> z | (?:utc|gmt)? \s* [+-][0-9]{1,2} (?::?[0-9]{2})? | utc | gmt )? $";
    Regex::new(pattern).expect("a fixed pattern")
});

impl ClockTime {
    /// `None` unless `typed` is a time of day and nothing more.
    pub fn parse(typed: &str) -> Option<Self> {
        let text = super::folded(typed);
        // A spreadsheet shows an unformatted time as a part of the day.
        if text.starts_with("0.") {
            let seconds = (text.parse::<f64>().ok()? * 86_400.0).round();
            let since_midnight = SignedDuration::from_secs(seconds as i64);
            let time = Time::midnight().checked_add(since_midnight).ok()?;
            return Some(Self { time, offset: None });
        }
        match split(&text)? {
            ("", clock) => clock,
            _ => None,
        }
    }
}

/// What stands before the time of day, and that time if there is one. `None` if it is impossible.
pub(super) fn split(text: &str) -> Option<(&str, Option<ClockTime>)> {
    let Some(parts) = CLOCK.captures(text) else {
        return Some((text, None));
    };
    let offset = match parts.name("zone") {
        Some(zone) => Some(offset(zone.as_str())?),
        None => None,
    };
    let time = time_of_day(&parts)?;
    Some((
        &text[..parts.get(0)?.start()],
        Some(ClockTime { time, offset }),
    ))
}

fn time_of_day(parts: &Captures<'_>) -> Option<Time> {
    let number = |name: &str| {
        parts
            .name(name)
            .map_or(Some(0), |part| part.as_str().parse::<i8>().ok())
    };
    let half = ["half", "suffix", "bare"]
        .iter()
        .find_map(|name| parts.name(name))
        .map(|part| part.as_str());
    let is_afternoon =
        |half: &str| half.starts_with('p') || ["下午", "晚上", "中午"].contains(&half);
    let hour = match (half, number("hour")?) {
        (Some("中午"), hour @ 11..) | (None, hour) | (_, hour @ 13..) => hour,
        (Some(half), hour) if is_afternoon(half) => hour % 12 + 12,
        (Some(_), hour) => hour % 12,
    };
    Time::new(hour, number("minute")?, number("second")?, 0).ok()
}

fn offset(zone: &str) -> Option<Offset> {
    let digits: String = zone.chars().filter(char::is_ascii_digit).collect();
    let number: i32 = digits.parse().unwrap_or(0);
    let minutes = if digits.len() > 2 {
        number / 100 * 60 + number % 100
    } else {
        number * 60
    };
    let sign = if zone.contains('-') { -1 } else { 1 };
    Offset::from_seconds(sign * minutes * 60).ok()
}
