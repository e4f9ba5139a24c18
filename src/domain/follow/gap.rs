//! The stretches of time that no reading of a list has covered.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::domain::{
    event::{Alert, EventType},
    message::{Message, message, stored},
    time::after,
};

/// For how long what was missed is still sought, and named by `doctor`.
pub(super) const KEPT_FOR: SignedDuration = SignedDuration::from_hours(7 * 24);

/// A request that failed may well answer at the next reading.
const READINGS_BEFORE_ALERT: u32 = 2;
/// For how many readings a gap is sought in the site's sitemap.
const SITEMAP_TRIES: u32 = 3;

/// A time from which on posts may have been missed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Gap {
    pub from: Timestamp,
    /// The last reading that fell short.
    pub until: Timestamp,
    #[serde(with = "stored")]
    pub cause: Message,
    /// Whether it lies before the following began, which is no cause for alarm.
    pub is_backlog: bool,
    /// Whether the list itself goes back no further, so that waiting will not help.
    pub is_lasting: bool,
    pub readings: u32,
    pub was_told: bool,
}

impl Gap {
    pub fn message(&self, account: &str) -> Message {
        let cause = &self.cause;
        if self.is_backlog {
            message!("follow-backlog-short", account, cause)
        } else {
            message!("follow-gap", account, cause)
        }
    }
}

/// Those that are open, oldest first. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Gaps {
    open: Vec<Gap>,
    /// Whether the last reading fell short. Those that do so in a row are one incident.
    is_growing: bool,
}

impl Gaps {
    pub fn iter(&self) -> impl Iterator<Item = &Gap> {
        self.open.iter()
    }

    /// From when on the site's sitemap is to be searched.
    pub fn worth_seeking(&self) -> Option<Timestamp> {
        let fresh = self.iter().filter(|gap| gap.readings < SITEMAP_TRIES);
        fresh.map(|gap| gap.from).min()
    }

    /// Takes what a reading left out since the one before it, if anything.
    pub fn add(&mut self, new: Option<Gap>) {
        let was_growing = self.is_growing;
        self.is_growing = new.as_ref().is_some_and(|gap| !gap.is_backlog);
        let Some(new) = new else {
            return;
        };
        match self.open.last_mut().filter(|_| was_growing) {
            Some(last) => {
                *last = Gap {
                    from: last.from.min(new.from),
                    was_told: last.was_told,
                    readings: last.readings.min(READINGS_BEFORE_ALERT - 1),
                    ..new
                };
            }
            None => self.open.push(new),
        }
    }

    /// Closes those that are covered. Says whether the owner had been alarmed by one.
    pub fn close(&mut self, is_covered: impl Fn(&Gap) -> bool) -> bool {
        self.is_growing &= !self.open.last().is_some_and(&is_covered);
        let closed = self.open.extract_if(.., |gap| is_covered(gap));
        closed.filter(|gap| gap.was_told).count() > 0
    }

    /// Counts a reading that has left them open, and gives the alert that is due.
    pub fn note_reading(&mut self, account: &str, now: Timestamp) -> Option<Alert> {
        let mut alert = None;
        for gap in &mut self.open {
            gap.until = gap.until.min(now);
            gap.readings += 1;
            let is_due = gap.is_lasting || gap.readings >= READINGS_BEFORE_ALERT;
            if is_due && !gap.was_told && !gap.is_backlog {
                gap.was_told = true;
                alert = Some(Alert::new(EventType::ListGap, gap.message(account)));
            }
        }
        self.open.retain(|gap| now < after(gap.until, KEPT_FOR));
        alert
    }
}
