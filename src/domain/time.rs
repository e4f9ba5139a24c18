//! Arithmetic on times that cannot overflow.

use jiff::{SignedDuration, Timestamp};

pub(crate) fn from_seconds(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap_or(if seconds < 0 {
        Timestamp::MIN
    } else {
        Timestamp::MAX
    })
}

/// `time + span`, which stops at the end of the calendar instead of panicking there.
pub(crate) fn after(time: Timestamp, span: SignedDuration) -> Timestamp {
    from_seconds(time.as_second().saturating_add(span.as_secs()))
}
