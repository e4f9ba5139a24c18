//! The changes of status that no look makes: a task begins, begins again, or is cancelled.

use jiff::Timestamp;

use super::{Rules, Task, TaskMemory, TaskStatus, schedule};
use crate::domain::message::Message;

impl Task {
    /// A task that was published and added at `now`, and says nothing yet of its post.
    pub(super) fn pending(reason: Message, now: Timestamp) -> Self {
        Self {
            added_at: now,
            published_at: now,
            status_since: now,
            reason,
            ..Self::default()
        }
    }

    /// Makes it pending again. Unless its deadline restarts, all that earlier looks held against it still counts.
    pub(super) fn reopen(&mut self, reason: Message, restarts_deadline: bool, now: Timestamp) {
        self.status = TaskStatus::Pending;
        self.status_since = now;
        self.reason = reason;
        self.verified_at = None;
        self.lost_at = None;
        if restarts_deadline {
            self.held = false;
            self.memory = TaskMemory {
                reopened_at: Some(now),
                was_awaited: self.memory.was_awaited,
                last_confirmed_day: self.memory.last_confirmed_day,
                ..TaskMemory::default()
            };
        }
    }

    /// Cancels it, and says whether it was not cancelled already.
    pub fn stop(&mut self, reason: Message, now: Timestamp) -> bool {
        if self.status == TaskStatus::Cancelled {
            return false;
        }
        self.status = TaskStatus::Cancelled;
        self.status_since = now;
        self.reason = reason;
        self.next_check_at = None;
        self.held = false;
        true
    }

    /// Plans its next look as these rules would have after its last one, and no earlier than `now`.
    pub(super) fn resume(&mut self, rules: Rules<'_>, last_look: Timestamp, now: Timestamp) {
        if self.status != TaskStatus::Cancelled {
            self.next_check_at =
                schedule::next_look(self, rules, last_look).map(|due| due.max(now));
        }
    }
}
