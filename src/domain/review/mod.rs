//! The gates between agents, and the watchdog of their jobs. Pure.

pub(crate) mod citation;
pub(crate) mod closing;
pub(crate) mod envelope;
mod facts;
pub(crate) mod lint;
pub(crate) mod openclaw;
mod particulars;
pub(crate) mod request;
pub(crate) mod standing;
pub(crate) mod watchdog;

use super::id::id_as_text;
pub(crate) use super::phrase::shortened;
