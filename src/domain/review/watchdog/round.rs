//! What one round of the watchdog goes by.

use jiff::{Timestamp, tz::TimeZone};

use crate::domain::{identity::Roster, message::Message};

/// One round.
pub(crate) struct Watchdog<'a> {
    pub roster: &'a Roster<'a>,
    pub platform_label: &'a dyn Fn(&str) -> Message,
    pub zone: &'a TimeZone,
    pub now: Timestamp,
}
