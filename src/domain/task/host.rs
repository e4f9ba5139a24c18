//! What is known of a whole host: that it answers "not found" to everything, or wants to be left alone.

use crate::domain::look::rest_after;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::Sighting;
use crate::domain::{event::Alert, time::after, words};

const LONGEST_HOLD: SignedDuration = SignedDuration::from_hours(24);
/// One control answers for all the tasks that are looked at together.
const CONTROL_LASTS: SignedDuration = SignedDuration::from_mins(4);

/// Whether a task's "not found" may count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    Free,
    Held,
    /// The host has been down for too long to wait for.
    Expired,
    /// Its platform's pages are not recognised, which has been reported once for all its tasks.
    Drifting,
}

/// What a look at another verified post on the host found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Readable,
    Missing,
}

/// Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Host {
    pub down_since: Option<Timestamp>,
    control_missing_at: Option<Timestamp>,
    walls_in_a_row: u32,
    pub rest_until: Option<Timestamp>,
}

impl Host {
    pub fn needs_control(&self, now: Timestamp) -> bool {
        self.control_missing_at
            .is_none_or(|at| now >= after(at, CONTROL_LASTS))
    }

    pub fn rest(&mut self, length: std::time::Duration, now: Timestamp) {
        self.rest_until = self
            .rest_until
            .max(Some(after(now, length.try_into().unwrap_or_default())));
    }

    /// Takes note of a look, and says whether its task is held and what the owner is to hear.
    pub fn note(
        &mut self,
        name: &str,
        seen: &Sighting,
        control: Option<Control>,
        now: Timestamp,
    ) -> (Hold, Option<Alert>) {
        if self.rest_until.is_none_or(|until| until <= now) {
            self.walls_in_a_row = if seen.was_walled {
                self.walls_in_a_row + 1
            } else {
                0
            };
            self.rest_until = None;
            rest_after(self.walls_in_a_row)
                .into_iter()
                .for_each(|length| self.rest(length, now));
        }
        let mut alert = None;
        if seen.is_readable() || control == Some(Control::Readable) {
            self.control_missing_at = None;
            alert = self
                .down_since
                .take()
                .map(|_| Alert::done("host.recovered", format!("{name} shows posts again").into()));
        } else if control == Some(Control::Missing) {
            self.control_missing_at = Some(now);
            if self.down_since.is_none() {
                self.down_since = Some(now);
                let cause = "the site, this network or a banned account may be the cause";
                alert = Some(Alert::error(
                    "host.down",
                    format!(
                        "{name} answers not found for several verified posts; {cause}. Its tasks are held for up to {}",
                        words::span(LONGEST_HOLD)
                    ).into(),
                ));
            }
        }
        let hold = match self.down_since {
            None => Hold::Free,
            Some(since) if now < after(since, LONGEST_HOLD) => Hold::Held,
            Some(_) => Hold::Expired,
        };
        (hold, alert)
    }
}
