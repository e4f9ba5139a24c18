//! The time that verdicts and schedules go by, which `PUBVERIFY_NOW` can pin.

use jiff::{SignedDuration, Timestamp};

use crate::error::{Result, fault};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pinned: Option<Timestamp>,
}

impl Clock {
    pub fn from_env() -> Result<Self> {
        let text = std::env::var("PUBVERIFY_NOW")
            .ok()
            .filter(|text| !text.is_empty());
        let parse = |text: String| {
            text.parse().map_err(|_| {
                fault!("PUBVERIFY_NOW: `{text}` is not a time; write it like 2027-01-05T08:00:00Z")
            })
        };
        Ok(Self {
            pinned: text.map(parse).transpose()?,
        })
    }

    pub fn pinned(time: Timestamp) -> Self {
        Self { pinned: Some(time) }
    }

    /// In whole seconds, which is all that is ever stored or shown.
    pub fn now(self) -> Timestamp {
        from_seconds(self.pinned.unwrap_or_else(Timestamp::now).as_second())
    }
}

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
