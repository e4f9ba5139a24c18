//! One look with all that it is judged by, and how long a task waits for a better one.

use jiff::{SignedDuration, Timestamp};

use super::{LookContext, Observation, Rules, Task, meaning::LookOutcome};
use crate::domain::time::after;

pub(super) const MISSES_BEFORE_HIDDEN: u32 = 3;

pub(super) const LATE_LOOKS_BEFORE_UNKNOWN: u32 = 3;

pub(super) const WALLED_BEFORE_UNKNOWN: SignedDuration = SignedDuration::from_hours(72);

/// A page that answers without its post is no wall, and is not waited out like one.
pub(super) const BLANK_BEFORE_UNKNOWN: SignedDuration = SignedDuration::from_hours(3);

/// One look, with all that it is judged by.
#[derive(Clone, Copy)]
pub(super) struct LookStep<'a> {
    pub seen: &'a Observation,
    pub meaning: LookOutcome,
    pub context: &'a LookContext,
    pub rules: Rules<'a>,
    pub now: Timestamp,
}

pub(super) fn has_stayed_blank(task: &Task, step: LookStep<'_>) -> bool {
    let since = task.memory.blank_since.filter(|_| step.seen.was_blank);
    since.is_some_and(|since| step.now >= after(since, BLANK_BEFORE_UNKNOWN))
}
