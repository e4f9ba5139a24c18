//! What people bring: pasted links, and lists and exports as their programs saved them.

pub(crate) mod collect;
pub(crate) mod counts;
mod link;
pub(crate) mod list;
pub(crate) mod table;

pub(crate) use link::{
    HandedIn, Publication, Publisher, address, publications, publications_in_file, target,
    target_of, targets_of,
};
