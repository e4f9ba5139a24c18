//! The day: `2027/1/25`, `25 Jan 2027`, `20270125`, `1月25日`. One that reads two ways is refused.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

use super::text::unreadable;
use crate::domain::{
    error::{Error, Result},
    message::message,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypedDay {
    Dated(Date),
    OfAnyYear { month: i8, day: i8 },
}

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// A number, a word, or anything else that is no separator.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?<number>[0-9]+)(?:st|nd|rd|th)?|(?<word>[a-z]+)|[^-/.,\s年月日号]";
    Regex::new(pattern).expect("a fixed pattern")
});

impl TypedDay {
    /// `text` is the folded part of `typed` that holds the day.
    pub fn parse(text: &str, typed: &str) -> Result<Self> {
        let mut readings: Vec<Self> = readings(text).into_iter().flatten().flatten().collect();
        readings.dedup();
        match readings[..] {
            [] => Err(unreadable(typed)),
            [only] => Ok(only),
            [Self::Dated(one), Self::Dated(other), ..] => Err(Error::new(message!(
                "typed-ambiguous-date",
                typed,
                one = one.to_string(),
                other = other.to_string()
            ))),
            _ => Err(Error::new(message!("typed-ambiguous-day", typed))),
        }
    }

    /// A day with no year has a date only `near` another.
    pub fn date(self, near: Option<Date>) -> Option<Date> {
        match self {
            Self::Dated(date) => Some(date),
            Self::OfAnyYear { month, day } => {
                let near = near?;
                (near.year() - 1..=near.year() + 1)
                    .filter_map(|year| Date::new(year, month, day).ok())
                    .min_by_key(|date| date.duration_since(near).abs())
            }
        }
    }
}

/// Each way to read `text`, as `None` where that gives no day.
fn readings(text: &str) -> Option<Vec<Option<TypedDay>>> {
    let mut numbers = Vec::new();
    let mut named_month = None;
    for part in PART.captures_iter(text) {
        if let Some(number) = part.name("number") {
            numbers.push(number.as_str());
            continue;
        }
        let word = part.name("word").filter(|_| named_month.is_none())?;
        let at = MONTHS
            .iter()
            .position(|month| word.as_str().starts_with(month))?;
        named_month = Some((at + 1).to_string());
    }
    let has_year_mark = text.contains('年');
    Some(match (named_month.as_deref(), &numbers[..]) {
        (Some(month), [day]) => vec![of_any_year(month, day)],
        (Some(month), [year, day]) if year.len() == 4 => vec![dated(year, month, day)],
        (Some(month), [day, year]) => vec![dated(year, month, day)],
        (None, [packed]) if packed.len() == 8 => {
            vec![dated(&packed[..4], &packed[4..6], &packed[6..])]
        }
        (None, [_, _]) if has_year_mark => Vec::new(),
        (None, [month, day]) if text.contains('月') => vec![of_any_year(month, day)],
        (None, [first, second]) => vec![of_any_year(first, second), of_any_year(second, first)],
        (None, [year, month, day]) if year.len() == 4 || has_year_mark => {
            vec![dated(year, month, day)]
        }
        (None, [first, second, last]) => {
            let could_start_with_year = first.len() == 2 && last.len() <= 2;
            vec![
                dated(last, second, first),
                dated(last, first, second),
                dated(first, second, last).filter(|_| could_start_with_year),
            ]
        }
        _ => Vec::new(),
    })
}

fn dated(year: &str, month: &str, day: &str) -> Option<TypedDay> {
    let century = if year.len() == 2 { 2000 } else { 0 };
    let year = century + year.parse::<i16>().ok()?;
    let date = Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()?;
    (1970..=2200)
        .contains(&year)
        .then_some(TypedDay::Dated(date))
}

fn of_any_year(month: &str, day: &str) -> Option<TypedDay> {
    const LEAP_YEAR: i16 = 2028;
    let date = Date::new(LEAP_YEAR, month.parse().ok()?, day.parse().ok()?).ok()?;
    Some(TypedDay::OfAnyYear {
        month: date.month(),
        day: date.day(),
    })
}
