//! Lengths of time as typed: `90s`, `5m`, `1h30m`, `30d`.

use std::str::FromStr;

use jiff::{SignedDuration, SpanRelativeTo};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::domain::{error::Error, message::message, serde_error::SerdeError};

/// A length of time that may be zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Delay(pub SignedDuration);

/// A length of time above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Span(pub SignedDuration);

const LONGEST: SignedDuration = SignedDuration::from_hours(100 * 366 * 24);

const CHINESE_UNITS: [(&str, &str); 5] = [
    ("小时", "h"),
    ("分钟", "m"),
    ("秒", "s"),
    ("天", "d"),
    ("周", "w"),
];

fn length(typed: &str) -> Option<SignedDuration> {
    let mut text = typed.trim().nfkc().collect::<String>().to_lowercase();
    if text == "0" {
        return Some(SignedDuration::ZERO);
    }
    for (word, unit) in CHINESE_UNITS {
        text = text.replace(word, unit);
    }
    let span: jiff::Span = text.parse().ok()?;
    let length = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
    (SignedDuration::ZERO..=LONGEST)
        .contains(&length)
        .then_some(length)
}

impl FromStr for Delay {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let length =
            length(typed).ok_or_else(|| Error::new(message!("typed-not-a-length", typed)))?;
        Ok(Self(length))
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let Delay(length) = typed.parse()?;
        if length.is_zero() {
            return Err(Error::new(message!("typed-zero-length", typed)));
        }
        Ok(Self(length))
    }
}

impl TryFrom<String> for Delay {
    type Error = SerdeError;

    fn try_from(typed: String) -> Result<Self, SerdeError> {
        Ok(typed.parse()?)
    }
}

impl TryFrom<String> for Span {
    type Error = SerdeError;

    fn try_from(typed: String) -> Result<Self, SerdeError> {
        Ok(typed.parse()?)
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
