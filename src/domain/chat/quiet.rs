//! The hours in which a channel sends nothing.

use jiff::{Timestamp, civil::Time, tz::TimeZone};

/// They may run through midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct QuietHours {
    pub from: Time,
    pub to: Time,
}

impl QuietHours {
    /// When they end, if `now` is within them.
    pub fn end(self, now: Timestamp, zone: &TimeZone) -> Option<Timestamp> {
        let local = zone.to_datetime(now);
        let (has_begun, has_ended) = (local.time() >= self.from, local.time() >= self.to);
        let day = match (self.from < self.to, has_begun, has_ended) {
            (true, true, false) | (false, _, false) => local.date(),
            (false, true, true) => local.date().tomorrow().ok()?,
            _ => return None,
        };
        zone.to_timestamp(day.to_datetime(self.to)).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn end(from: i8, to: i8, hour: i64) -> Option<i64> {
        let [from, to] = [from, to].map(|hour| Time::constant(hour, 0, 0, 0));
        let now = Timestamp::constant(hour * 3_600, 0);
        let end = QuietHours { from, to }.end(now, &TimeZone::UTC)?;
        Some(end.as_second() / 3_600)
    }

    #[test]
    fn they_hold_from_their_start_until_just_before_their_end() {
        let at_night = [0, 7, 8, 22, 23].map(|hour| end(23, 8, hour));
        assert_eq!(at_night, [Some(8), Some(8), None, None, Some(32)]);
        let by_day = [11, 12, 13, 14].map(|hour| end(12, 14, hour));
        assert_eq!(by_day, [None, Some(14), Some(14), None]);
    }
}
