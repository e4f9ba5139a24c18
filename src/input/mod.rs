//! What people bring: pasted links, typed times, and lists as their programs saved them.

mod duration;
pub(crate) mod json;
mod link;
pub(crate) mod list;
pub(crate) mod table;
mod text;
mod time;

pub(crate) use duration::{Delay, Span};
pub(crate) use link::{target, targets};
pub(crate) use list::label;
pub(crate) use text::{decode, read_text};
pub(crate) use time::{Written, parse_time};
