//! Values as people type them: times, lengths of time, labels and JSON.

mod duration;
pub(crate) mod json;
mod time;

pub(crate) use self::{
    duration::{Delay, Span},
    time::{Written, parse_time},
};

pub(crate) fn label(typed: &str) -> std::result::Result<(String, String), &'static str> {
    let pair = typed
        .split_once(['=', '＝'])
        .map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()));
    pair.filter(|(name, _)| !name.is_empty())
        .ok_or("write a label like client=acme")
}
