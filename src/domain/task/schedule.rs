//! When a task is looked at next.

use jiff::{SignedDuration, Timestamp};

use super::{
    Hold, Rules, Task, TaskStatus,
    miss_streak::CONFIRM_AFTER,
    step::{LookStep, MISSES_BEFORE_HIDDEN, WALLED_BEFORE_UNKNOWN},
};
use crate::domain::time::after;

const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// Most takedowns come while a post is this young.
const FRESH_FOR: SignedDuration = SignedDuration::from_hours(3 * 24);
const WHILE_FRESH: SignedDuration = SignedDuration::from_hours(2);
/// The pause after a fresh post's first wall. It doubles with each further one.
const AFTER_A_FRESH_WALL: SignedDuration = SignedDuration::from_mins(15);
/// A walled daily look is tried again, so that the day can still be confirmed.
const AFTER_A_WALL: SignedDuration = SignedDuration::from_hours(4);

/// A watch does not close on a look that our own outage spoiled.
pub(super) fn after_look(task: &Task, step: LookStep<'_>) -> Option<Timestamp> {
    let is_spoiled = step.context.hold == Hold::Network;
    next_look(task, step.rules, step.now).or(is_spoiled.then(|| after(step.now, HOUR)))
}

/// `None` once its watch is over.
pub(super) fn next_look(task: &Task, rules: Rules<'_>, now: Timestamp) -> Option<Timestamp> {
    let poll_every = rules.platform.poll_every.max(SignedDuration::from_secs(1));
    let poll = after(now, poll_every);
    if task.status == TaskStatus::Pending && task.published_at > now {
        return Some(after(task.published_at, rules.platform.first_look));
    }
    if task.status == TaskStatus::Pending || task.held || may_yet_be_listed(task, rules, now) {
        return Some(poll);
    }
    if let Some(due) = second_look(task, poll, now) {
        return Some(due);
    }
    let next = routine_look(task, poll, rules, now);
    if now < task.watch_until {
        return Some(next.min(task.watch_until));
    }
    (rules.watch_for_good && !task.awaiting_link).then_some(next)
}

fn may_yet_be_listed(task: &Task, rules: Rules<'_>, now: Timestamp) -> bool {
    task.status == TaskStatus::Failed
        && task.memory.listing_misses >= MISSES_BEFORE_HIDDEN
        && !task.is_in_doubt()
        && !task.is_late(rules, now)
}

/// When a "no" that could still move the task is to be confirmed or cleared.
fn second_look(task: &Task, poll: Timestamp, now: Timestamp) -> Option<Timestamp> {
    let can_move = match task.status {
        TaskStatus::Lost => false,
        TaskStatus::Failed => task.first_readable_at.is_some(),
        _ => true,
    };
    let missed_at = task
        .memory
        .miss_streak
        .latest_since()
        .filter(|_| can_move)?;
    let due = after(missed_at, CONFIRM_AFTER);
    if now < due {
        return Some(due);
    }
    if task.memory.inconclusive_looks == 0 || now >= after(due, DAY) {
        return None;
    }
    // Walls have come between the two looks.
    Some(if now < after(due, HOUR) {
        poll
    } else {
        after(now, HOUR)
    })
}

fn routine_look(task: &Task, poll: Timestamp, rules: Rules<'_>, now: Timestamp) -> Timestamp {
    let is_fresh = task.first_readable_at.is_some() && now < after(task.published_at, FRESH_FOR);
    let next = if now < after(task.status_since, DAY) {
        after(now, HOUR)
    } else if is_fresh {
        after(now, WHILE_FRESH)
    } else {
        tomorrow(now, rules)
    };
    let walls = task.memory.inconclusive_looks;
    if task.status != TaskStatus::Verified || walls == 0 {
        return next;
    }
    // A wall must not add a whole interval to the time for which a takedown goes untold.
    let retry = if is_fresh {
        after(now, AFTER_A_FRESH_WALL * (1_i32 << (walls - 1).min(3))).max(poll)
    } else {
        after(now, AFTER_A_WALL)
    };
    let retry = match task.memory.blank_since {
        Some(_) => retry.min(after(now, HOUR)),
        None => retry,
    };
    let walled_since = task.memory.walled_since;
    let overdue = walled_since.map_or(next, |since| after(since, WALLED_BEFORE_UNKNOWN));
    next.min(retry).min(overdue.max(poll))
}

/// In 24 hours, but never so late that a slow run could skip a calendar day.
fn tomorrow(now: Timestamp, rules: Rules<'_>) -> Timestamp {
    let evening = rules
        .zone
        .to_datetime(now)
        .date()
        .tomorrow()
        .and_then(|day| rules.zone.to_timestamp(day.at(23, 0, 0, 0)));
    evening.unwrap_or(Timestamp::MAX).min(after(now, DAY))
}
