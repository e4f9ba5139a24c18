//! The time that verdicts and schedules go by, which `PUBVERIFY_NOW` can pin.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use jiff::Timestamp;

use crate::domain::{
    error::{Error, Result},
    message::message,
    time::from_seconds,
};

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    /// Unix seconds, shared by its clones so that a test can move them all.
    pinned: Option<Arc<AtomicI64>>,
}

impl Clock {
    pub fn from_env() -> Result<Self> {
        let text = std::env::var("PUBVERIFY_NOW").unwrap_or_default();
        if text.is_empty() {
            return Ok(Self { pinned: None });
        }
        text.parse()
            .map(Self::pinned)
            .map_err(|_| Error::new(message!("watch-bad-pinned-time", text)))
    }

    pub fn pinned(time: Timestamp) -> Self {
        Self {
            pinned: Some(Arc::new(time.as_second().into())),
        }
    }

    /// In whole seconds, which is all that is ever stored or shown.
    pub fn now(&self) -> Timestamp {
        from_seconds(match &self.pinned {
            Some(seconds) => seconds.load(Ordering::Relaxed),
            None => Timestamp::now().as_second(),
        })
    }

    pub fn move_to(&self, time: Timestamp) {
        let seconds = self
            .pinned
            .as_ref()
            .expect("only a pinned clock can be moved");
        seconds.store(time.as_second(), Ordering::Relaxed);
    }
}
