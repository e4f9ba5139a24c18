//! Whether a task needs its owner's attention, and the owner's word that it does not.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Dismissal, Task, TaskStatus, Warning};
use crate::domain::display_as_json_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Concern {
    /// Waiting will not cure it.
    Trouble,
    /// Its last look did not confirm it, and a later one may.
    Doubt,
}

display_as_json_name!(Concern);

impl Task {
    /// The dismissal that stands until its status next changes, or a new doubt arises.
    pub fn dismissal(&self) -> Option<&Dismissal> {
        let last = self.dismissals.last();
        let last = last.filter(|dismissal| dismissal.of == (self.status, self.status_since))?;
        let since = self.undismissed_concern().map(|(_, since)| since);
        let is_open = matches!(self.status, TaskStatus::Pending | TaskStatus::Verified);
        (!is_open || since.is_none() || since == last.concern_since).then_some(last)
    }

    /// When it was published, if somebody or its page has said. Otherwise `published_at` is only when it was added.
    pub fn known_publication(&self) -> Option<Timestamp> {
        let given = (self.published_at != self.added_at).then_some(self.published_at);
        given.or(self.shown.published_at)
    }

    /// Whether it is verified only by earlier looks.
    pub fn is_unconfirmed(&self) -> bool {
        self.status == TaskStatus::Verified && (self.held || self.is_troubled())
    }

    /// Whether it is verified, and by its last look too.
    pub fn is_confirmed(&self) -> bool {
        self.status == TaskStatus::Verified && !self.is_unconfirmed()
    }

    /// What is wrong with it and since when, unless that was dismissed.
    pub fn concern(&self) -> Option<(Concern, Timestamp)> {
        self.undismissed_concern()
            .filter(|_| self.dismissal().is_none())
    }

    pub(super) fn undismissed_concern(&self) -> Option<(Concern, Timestamp)> {
        let memory = &self.memory;
        let missed_since = memory.miss_streak.latest_since();
        let was_warned = [Warning::Mismatch, Warning::Restricted]
            .iter()
            .any(|kind| memory.warned.contains(kind));
        let doubted_since = missed_since
            .or(memory.last_definite_at)
            .unwrap_or(self.status_since);
        match self.status {
            TaskStatus::Failed | TaskStatus::Lost => Some((Concern::Trouble, self.status_since)),
            TaskStatus::Pending | TaskStatus::Unknown if self.owner_unlisted_at.is_some() => {
                self.owner_unlisted_at.map(|at| (Concern::Trouble, at))
            }
            TaskStatus::Unknown => Some((Concern::Doubt, self.status_since)),
            _ if self.held || self.is_unconfirmed() => Some((Concern::Doubt, doubted_since)),
            TaskStatus::Pending if was_warned => Some((Concern::Trouble, missed_since?)),
            _ => None,
        }
    }
}
