//! The time that verdicts and schedules go by, which `PUBVERIFY_NOW` can pin.

use jiff::Timestamp;

use crate::domain::{
    error::{Result, fault},
    time::from_seconds,
};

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
