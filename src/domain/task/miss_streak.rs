//! The run of looks that said "no", by which a "no" is confirmed.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::State;
use serde::{Deserialize, Serialize};

use crate::domain::time::after;

pub(super) const CONFIRM_AFTER: SignedDuration = SignedDuration::from_mins(5);

/// Each kind of "no" since the last "yes", with when it was first said. Walls leave no trace here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct MissStreak(Vec<(State, Timestamp)>);

impl MissStreak {
    pub fn add(&mut self, state: State, now: Timestamp) {
        const MOST: usize = 8;
        if self.0.last().is_none_or(|(last, _)| *last != state) {
            self.0.push((state, now));
        }
        if self.0.len() > MOST {
            self.0.remove(0);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn forget_before(&mut self, time: Timestamp) {
        self.0.retain(|(_, since)| *since >= time);
    }

    pub fn forget_after(&mut self, time: Timestamp) {
        self.0.retain(|(_, since)| *since <= time);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// When the latest kind of "no" was first said.
    pub fn latest_since(&self) -> Option<Timestamp> {
        self.0.last().map(|(_, since)| *since)
    }

    /// Whether the look at `now` and one at least five minutes before it, with all between, said a "no" of this kind.
    pub fn confirms(&self, kind: impl Fn(State) -> bool, now: Timestamp) -> bool {
        let run = self.0.iter().rev().take_while(|(state, _)| kind(*state));
        run.last()
            .is_some_and(|(_, since)| now >= after(*since, CONFIRM_AFTER))
    }
}
