//! The `[nightly]` table.

use std::num::NonZeroU16;

use serde::Deserialize;

/// When each account's agent is handed a snapshot, and of how many days.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Nightly {
    pub at: super::TimeOfDay,
    #[serde(default = "a_week")]
    pub days: NonZeroU16,
}

fn a_week() -> NonZeroU16 {
    NonZeroU16::MIN.saturating_add(6)
}
