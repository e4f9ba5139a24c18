//! What is known of a whole host: that it has lost all its posts at once, or wants to be left alone.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::State;
use serde::{Deserialize, Serialize};

use super::{
    Control, Hold, Observation, Task, TaskStatus,
    hold::{LONGEST_HOLD, has_expired},
    meaning::LookOutcome,
};
use crate::domain::{
    clock::Timeline,
    event::{Alert, EventType},
    look::WallStreak,
    message::message,
    phrase,
    time::after,
};

/// One control answers for all the tasks that are looked at together.
const CONTROL_LASTS: SignedDuration = SignedDuration::from_mins(4);

/// After walls for this long, a post that has never been seen is waited for no longer.
const WALL_IS_LASTING_AFTER: SignedDuration = SignedDuration::from_hours(24);

impl Control {
    /// Whether the host could be to blame for what the task's look found.
    pub fn is_needed(task: &Task, seen: &Observation) -> bool {
        task.first_readable_at.is_some()
            && task.status != TaskStatus::Lost
            && LookOutcome::of(task, seen).is_unexplained()
    }

    /// The post that is least likely to share the task's fate: one not in doubt, by another author.
    pub fn choose(task: &Task, others: Vec<Task>) -> Option<Task> {
        others
            .into_iter()
            .min_by_key(|other| (other.is_in_doubt(), other.shown.author == task.shown.author))
    }

    /// What `control_seen` at the `control` says of `seen`. A wall or a notice says nothing.
    pub fn of(control: &Task, control_seen: &Observation, seen: &Observation) -> Option<Self> {
        let pages = control_seen.page.as_ref().zip(seen.page.as_ref());
        match LookOutcome::of(control, control_seen) {
            LookOutcome::No(State::NotFound) => Some(Self::Missing),
            LookOutcome::Replaced if pages.is_some_and(|(one, other)| one.is_same_as(other)) => {
                Some(Self::SamePage)
            }
            meaning => meaning.shows_post().then_some(Self::Readable),
        }
    }
}

/// Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Host {
    down_since: Option<Timestamp>,
    pub recovered_at: Option<Timestamp>,
    control_missing_at: Option<Timestamp>,
    walls_in_a_row: WallStreak,
    /// The first of those walls.
    walled_since: Option<Timestamp>,
    pub rest_until: Option<Timestamp>,
}

impl Host {
    pub fn needs_control(&self, now: Timestamp) -> bool {
        self.control_missing_at
            .is_none_or(|at| now >= after(at, CONTROL_LASTS))
    }

    pub fn is_resting(&self, now: Timestamp) -> bool {
        self.rest_until.is_some_and(|until| until > now)
    }

    pub fn rest(&mut self, length: Duration, now: Timestamp) {
        let until = after(now, length.try_into().unwrap_or_default());
        self.rest_until = self.rest_until.max(Some(until));
    }

    /// Counts the walls in a row, and rests the host once there are too many.
    pub(super) fn note_wall(&mut self, was_walled: bool, now: Timestamp) {
        if self.is_resting(now) {
            return;
        }
        self.walled_since = was_walled.then(|| self.walled_since.unwrap_or(now));
        self.rest_until = None;
        if let Some(length) = self.walls_in_a_row.note(was_walled) {
            self.rest(length, now);
        }
    }

    /// Whether it has walled every look for a day.
    pub(super) fn has_lasting_wall(&self, now: Timestamp) -> bool {
        let is_long = |since| now >= after(since, WALL_IS_LASTING_AFTER);
        // Two walls with a sleeping laptop between them are not a day of walls.
        self.walls_in_a_row.is_long() && self.walled_since.is_some_and(is_long)
    }

    /// Takes note of how a post on it fared, and says what the owner is to hear.
    pub(super) fn note_post(
        &mut self,
        host: &str,
        found: Control,
        now: Timestamp,
    ) -> Option<Alert> {
        let longest = phrase::span(LONGEST_HOLD);
        let text = match found {
            Control::Readable => {
                self.control_missing_at = None;
                self.down_since.take()?;
                self.recovered_at = Some(now);
                let text = message!("watch-host-recovered", host);
                return Some(Alert::new(EventType::HostRecovered, text));
            }
            Control::Missing => message!("watch-host-down", host, longest),
            Control::SamePage => message!("watch-host-same-page", host, longest),
        };
        self.control_missing_at = Some(now);
        if self.down_since.is_some() {
            return None;
        }
        self.down_since = Some(now);
        Some(Alert::new(EventType::HostDown, text))
    }

    pub(super) fn hold(&self, timeline: &Timeline, now: Timestamp) -> Hold {
        match self.down_since {
            None => Hold::Free,
            Some(since) if has_expired(since, timeline, now) => Hold::Expired,
            Some(_) => Hold::Host,
        }
    }

    /// Moves the times that a wrong clock gave it back to `now`.
    pub fn rewind(&mut self, now: Timestamp) {
        self.down_since = self.down_since.map(|since| since.min(now));
        self.recovered_at = self.recovered_at.map(|at| at.min(now));
        self.walled_since = self.walled_since.map(|since| since.min(now));
        self.control_missing_at = None;
        self.rest_until = None;
    }
}
