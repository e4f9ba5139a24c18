//! A stretch in which no runner ran, as when a laptop sleeps.

use jiff::{SignedDuration, Timestamp, tz::TimeZone};
use serde::{Deserialize, Serialize};

use crate::domain::{
    event::{Alert, Event, EventType},
    message::message,
    phrase,
    time::after,
};

const WORTH_TELLING: SignedDuration = SignedDuration::from_hours(6);
/// A night, or the pause of a runner that is started once a day.
const LONGEST_HABIT: SignedDuration = SignedDuration::from_hours(26);
/// Under the five minutes within which the watchdog's reports must arrive.
const FIRST_LOOKS_WITHIN: SignedDuration = SignedDuration::from_mins(4);
/// Time for the second look that a removal needs.
const SECOND_LOOKS_WITHIN: SignedDuration = SignedDuration::from_mins(15);

/// The latest one. Stored as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sleep {
    from: Timestamp,
    to: Timestamp,
    /// It is like the one before, and so no news by itself.
    pub is_habit: bool,
}

impl Sleep {
    /// The sleep that ends `now`, unless it is short or is `known` already.
    pub fn ending(last_run: Timestamp, now: Timestamp, known: Option<Self>) -> Option<Self> {
        let length = now.duration_since(last_run);
        if length <= WORTH_TELLING || known.is_some_and(|known| known.from == last_run) {
            return None;
        }
        let follows_another = known.is_some_and(|known| last_run < after(known.to, LONGEST_HABIT));
        Some(Self {
            from: last_run,
            to: now,
            is_habit: follows_another && length <= LONGEST_HABIT,
        })
    }

    pub fn event(self, zone: &TimeZone) -> Event {
        let local = |time| zone.to_datetime(time).strftime("%m-%d %H:%M").to_string();
        let text = message!(
            "chat-slept",
            span = phrase::span(self.to.duration_since(self.from)),
            from = local(self.from),
            to = local(self.to)
        );
        Alert::new(EventType::RunnerResumed, text).at(self.to)
    }

    /// Whether all news may still wait for the looks that were missed.
    pub fn awaits_first_looks(self, now: Timestamp) -> bool {
        (self.to..after(self.to, FIRST_LOOKS_WITHIN)).contains(&now)
    }

    /// Until when the looks that fall due belong to the catching up.
    pub fn caught_up_at(self) -> Timestamp {
        after(self.to, SECOND_LOOKS_WITHIN)
    }

    pub fn is_catching_up(self, now: Timestamp) -> bool {
        (self.to..self.caught_up_at()).contains(&now)
    }
}
