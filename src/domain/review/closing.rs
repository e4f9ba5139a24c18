//! When an account's posts are read, so that a day's reads are measured and a review has fresh counts.

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Time, tz::TimeZone};

/// The earliest time at which a reading stands for midnight. Later, more laptops are asleep.
const CLOSING_TIME: Time = Time::constant(21, 0, 0, 0);
/// A post that could not be read is tried again this often...
pub(crate) const RETRY_EVERY: SignedDuration = SignedDuration::from_mins(30);
/// ...for this long after its first try, which in the evening is until midnight.
pub(crate) const RETRY_FOR: SignedDuration = SignedDuration::from_hours(3);

/// One account's closing reading.
pub(crate) struct ClosingReading {
    pub account: String,
    /// A look from this time on is part of it.
    pub since: Timestamp,
}

impl ClosingReading {
    /// The latest that has fallen due. A review that is held earlier in the day needs a reading of its own.
    pub fn latest(account: &str, review_at: Option<Time>, zone: &TimeZone, now: Timestamp) -> Self {
        let today = zone.to_datetime(now).date();
        let early_review = review_at.filter(|&at| at < CLOSING_TIME);
        let since = [CLOSING_TIME]
            .into_iter()
            .chain(early_review)
            .flat_map(|time| {
                [today, today.saturating_sub(1.day())].map(|day| day.to_datetime(time))
            })
            .filter_map(|local| zone.to_timestamp(local).ok())
            .filter(|&at| at <= now)
            .max();
        Self {
            account: account.into(),
            since: since.unwrap_or(Timestamp::MIN),
        }
    }
}
