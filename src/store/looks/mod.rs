//! Claiming a task, and keeping what its look found.

mod claims;
mod clock;
mod closing;
mod commit;
mod hosts;
mod records;

pub(crate) use self::{
    claims::{LEASE, LeasedTask},
    commit::{Commit, Committed},
};
pub(super) use self::{clock::load_timeline, hosts::rest_hosts};
