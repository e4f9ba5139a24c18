//! The gates between agents. Pure.

pub(crate) mod envelope;
pub(crate) mod lint;
