//! Publication times as pages state them.

use jiff::{Timestamp, civil::DateTime, fmt::rfc2822, tz::Offset};

/// The instant that `text` names. A time with no zone needs the platform's offset, in hours:
/// without one it is left unknown, not guessed.
pub(crate) fn parse_time(text: &str, utc_offset: Option<i8>) -> Option<Timestamp> {
    const FIRST_MILLISECONDS: i64 = 100_000_000_000;
    const FIRST_SECONDS: i64 = 100_000_000;
    let text = text.trim();
    let instant = match text.parse::<i64>() {
        Ok(number) if number >= FIRST_MILLISECONDS => Timestamp::from_millisecond(number).ok(),
        Ok(number) if number >= FIRST_SECONDS => Timestamp::from_second(number).ok(),
        Ok(_) => None,
        Err(_) => text
            .parse()
            .or_else(|_| Timestamp::strptime("%a %b %d %H:%M:%S %z %Y", text))
            .or_else(|_| rfc2822::DateTimeParser::new().parse_timestamp(text))
            .ok()
            .or_else(|| {
                let local: DateTime = text.parse().ok()?;
                Offset::from_hours(utc_offset?)
                    .ok()?
                    .to_timestamp(local)
                    .ok()
            }),
    }?;
    Timestamp::from_second(instant.as_second())
        .ok()
        .filter(|instant| instant.as_second() >= FIRST_SECONDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_the_same_instant() {
        for text in [
            "1799136000",
            "1799136000123",
            "2027-01-05T08:00:00.000Z",
            "2027-01-05 16:00",
            "Tue Jan 05 16:00:00 +0800 2027",
            "5 Jan 2027 00:00:00 PST",
        ] {
            assert_eq!(
                parse_time(text, Some(8)).unwrap().to_string(),
                "2027-01-05T08:00:00Z",
                "{text}"
            );
        }
    }

    #[test]
    fn placeholders_and_zoneless_times_stay_unknown() {
        assert_eq!(parse_time("0", Some(8)), None);
        assert_eq!(parse_time("2027-01-05 16:00", None), None);
    }
}
