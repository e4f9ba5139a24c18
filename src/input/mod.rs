//! What people bring: pasted links, typed times, and files as their programs saved them.

mod duration;
mod link;
mod text;
mod time;

pub(crate) use duration::{Delay, Span};
pub(crate) use link::{target, targets};
pub(crate) use text::read_text;
pub(crate) use time::parse_time;
