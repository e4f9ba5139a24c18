//! What keeps a look from counting against its task.

use jiff::{SignedDuration, Timestamp};

use super::miss_streak::CONFIRM_AFTER;
use crate::domain::{
    clock::{Downtime, Timeline},
    time::after,
};

/// How long plain misses are put down to an outage. Posts are also deleted together.
pub(crate) const LONGEST_HOLD: SignedDuration = SignedDuration::from_hours(24);

/// Whether a look's "no" may count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Hold {
    #[default]
    Free,
    /// Other posts on its host are missing too.
    Host,
    /// Unrelated sites fail too.
    Network,
    /// The misses have gone on for too long to be an outage, so they count after all.
    Expired,
    /// Its platform's pages are not recognised, which has been reported once for all its tasks.
    Drifting,
}

impl Hold {
    pub(super) fn is_outage(self) -> bool {
        matches!(self, Self::Host | Self::Network)
    }
}

/// Whether misses that began at `since` have been held for long enough. A leap of the clock is no waiting.
pub(crate) fn has_expired(since: Timestamp, timeline: &Timeline, now: Timestamp) -> bool {
    let start = timeline.last_leap().map_or(since, |leap| leap.max(since));
    now >= after(start, LONGEST_HOLD)
}

/// What is known beyond the task and its look.
#[derive(Clone, Debug, Default)]
pub(crate) struct LookContext {
    pub hold: Hold,
    /// The end of the last outage or leap of the clock. No earlier miss helps to confirm a "no".
    pub sound_since: Option<Timestamp>,
    /// When the network was down or no runner ran, which is no time behind a wall.
    pub downtime: Downtime,
}

impl LookContext {
    /// Whether the time that has passed may be held against a task. The first look after a leap may not.
    pub(super) fn is_settled(&self, now: Timestamp) -> bool {
        self.hold != Hold::Network
            && self
                .sound_since
                .is_none_or(|since| now >= after(since, CONFIRM_AFTER))
    }
}
