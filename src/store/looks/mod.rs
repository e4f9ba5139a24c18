//! Claiming a task, and keeping what its look found.

mod claims;
mod clock;
mod commit;
mod hosts;
mod records;

pub(super) use self::hosts::rest_hosts;
pub(crate) use self::{
    claims::{Claim, LEASE},
    commit::{Commit, Committed},
};
