//! When a task is looked at next.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::State;

use super::{Rules, Task, TaskStatus, advance::WALLED_BEFORE_UNKNOWN, miss_streak::CONFIRM_AFTER};
use crate::domain::time::after;

const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// A walled daily look is tried again, so that the day can still be confirmed.
const AFTER_A_WALL: SignedDuration = SignedDuration::from_hours(4);

/// `None` once its watch is over.
pub(super) fn next_look(task: &Task, rules: Rules<'_>, now: Timestamp) -> Option<Timestamp> {
    let platform = rules.platform;
    let soonest = after(now, SignedDuration::from_secs(1));
    let poll = after(now, platform.poll_every).max(soonest);
    let second_look = task
        .memory
        .miss_streak
        .latest_since()
        .map(|since| after(since, CONFIRM_AFTER));
    if task.status == TaskStatus::Pending {
        return Some(if task.published_at > now {
            after(task.published_at, platform.first_look)
        } else {
            poll
        });
    }
    let is_hidden_in_time =
        task.state == Some(State::Hidden) && now < after(task.started_at(), platform.deadline);
    if task.held || is_hidden_in_time {
        return Some(poll);
    }
    let awaits_second_look = task.status != TaskStatus::Lost
        && (task.status != TaskStatus::Failed || task.first_readable_at.is_some());
    match second_look.filter(|_| awaits_second_look) {
        Some(due) if now < due => return Some(due),
        // Walls have come between the two looks.
        Some(due) if task.memory.walls_in_a_row > 0 && now < after(due, DAY) => {
            return Some(if now < after(due, HOUR) {
                poll
            } else {
                after(now, HOUR)
            });
        }
        _ => {}
    }

    let mut next = if now < after(task.status_since, DAY) {
        after(now, HOUR)
    } else {
        tomorrow(now, rules)
    };
    if task.status == TaskStatus::Verified && task.memory.walls_in_a_row > 0 {
        let overdue = task
            .memory
            .last_definite_at
            .map_or(next, |at| after(at, WALLED_BEFORE_UNKNOWN));
        next = next.min(after(now, AFTER_A_WALL)).min(overdue.max(poll));
    }
    match () {
        () if now < task.watch_until => Some(next.min(task.watch_until)),
        () => rules.watch_for_good.then_some(next),
    }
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
