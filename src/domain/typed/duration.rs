//! Lengths of time as typed: `90s`, `5m`, `1h30m`, `30d`.

use std::str::FromStr;

use jiff::{SignedDuration, SpanRelativeTo};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::domain::error::{Error, fault};

/// A length of time that may be zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Delay(pub SignedDuration);

/// A length of time above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Span(pub SignedDuration);

impl FromStr for Delay {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        const LONGEST: SignedDuration = SignedDuration::from_hours(100 * 366 * 24);
        let units = [
            ("小时", "h"),
            ("分钟", "m"),
            ("秒", "s"),
            ("天", "d"),
            ("周", "w"),
        ];
        let folded = typed.trim().nfkc().collect::<String>().to_lowercase();
        let text = units
            .iter()
            .fold(folded, |text, (word, unit)| text.replace(word, unit));
        let span = if text == "0" {
            Ok(jiff::Span::new())
        } else {
            text.parse::<jiff::Span>()
        };
        let length = span
            .and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()))
            .ok();
        let length = length.filter(|length| (SignedDuration::ZERO..=LONGEST).contains(length));
        length.map(Self).ok_or_else(|| {
            fault!("`{typed}` is not a length of time; write it like 90s, 5m, 2h or 30d")
        })
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let Delay(length) = typed.parse()?;
        length
            .is_positive()
            .then_some(Self(length))
            .ok_or_else(|| fault!("`{typed}` must be longer than 0"))
    }
}

impl TryFrom<String> for Delay {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self, Error> {
        typed.parse()
    }
}

impl TryFrom<String> for Span {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self, Error> {
        typed.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_lengths_are_read_and_bare_numbers_refused() {
        for (typed, seconds) in [
            ("90s", 90),
            ("1H30M", 5400),
            ("2 days", 172_800),
            ("5分钟", 300),
            ("1.5h", 5400),
        ] {
            assert_eq!(
                typed.parse(),
                Ok(Span(SignedDuration::from_secs(seconds))),
                "{typed}"
            );
        }
        for typed in ["30", "-5m", "0s", "1 month", "99999999d"] {
            assert!(typed.parse::<Span>().is_err(), "{typed}");
        }
    }
}
