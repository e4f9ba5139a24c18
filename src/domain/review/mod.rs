//! The gates between agents, their roles and their jobs. Pure.

pub(crate) mod envelope;
pub(crate) mod job;
pub(crate) mod lint;
pub(crate) mod openclaw;
pub(crate) mod request;
pub(crate) mod roles;
pub(crate) mod watchdog;
