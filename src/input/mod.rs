//! What people bring: pasted links, and lists and exports as their programs saved them.

pub(crate) mod counts;
mod link;
pub(crate) mod list;
pub(crate) mod table;

pub(crate) use link::{address, target, target_of, targets_of};
