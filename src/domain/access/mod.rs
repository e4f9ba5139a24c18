//! Who may do what, and the log of what they did.

pub(crate) mod audit;
pub(crate) mod roles;
