//! Values as people type them: times, lengths of time, labels and JSON.

mod duration;
pub(crate) mod json;
mod time;

pub(crate) use self::{
    duration::{Delay, Span},
    time::{ClockTime, Written, parse_time},
};
use super::{
    error::{Error, Result},
    message::message,
};

/// A label's name and value.
pub(crate) fn label(typed: &str) -> Result<(String, String)> {
    typed
        .split_once(['=', '＝'])
        .map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()))
        .filter(|(name, _)| !name.is_empty())
        .ok_or_else(|| Error::new(message!("typed-not-a-label")))
}
