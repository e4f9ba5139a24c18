//! The state and the sentence that a task shows after a look.

use jiff::SignedDuration;
use pubverify_probes::State;

use super::{
    Hold, Observation, Task, TaskStatus,
    meaning::{LookOutcome, is_gone, is_stub, other_post},
    step::{
        BLANK_BEFORE_UNKNOWN, LookStep, MISSES_BEFORE_HIDDEN, WALLED_BEFORE_UNKNOWN,
        has_stayed_blank,
    },
};
use crate::domain::{
    message::{Message, message},
    phrase,
    time::after,
    verdict::{Condition, ConditionName, Outcome},
};

/// How long walls leave the reason of a failed or lost task as it is.
const STAYS_TRUE_FOR: SignedDuration = SignedDuration::from_hours(24);

/// `status` is the one that the task is about to have. `None` leaves both as they are.
pub(super) fn describe(
    task: &Task,
    status: TaskStatus,
    step: LookStep<'_>,
) -> Option<(State, Message)> {
    let verdict = &step.seen.verdict;
    let described = match step.meaning {
        LookOutcome::Nothing => {
            return after_a_wall(task, status, step).map(|why| (State::Unknown, why));
        }
        meaning if task.held => {
            let reason = match step.context.hold {
                Hold::Network => message!("watch-held-by-network"),
                _ if meaning == LookOutcome::Replaced => message!("watch-held-replaced"),
                _ => message!("watch-held-by-host"),
            };
            (meaning.miss()?, reason)
        }
        LookOutcome::No(state) => (state, after_a_no(task, status, state, step.seen)),
        LookOutcome::Replaced => {
            let title = verdict.title.as_deref().unwrap_or_default();
            let found = failure(step.seen)
                .or_else(|| other_post(task, step.seen))
                .unwrap_or_else(|| message!("watch-quoted", text = title));
            (State::Mismatch, message!("watch-replaced", found))
        }
        LookOutcome::Breach => {
            let found = broken_terms(step.seen);
            let reason = match status {
                TaskStatus::Failed => message!("terms-broken", found),
                _ => message!("terms-broken-once", found),
            };
            (State::Mismatch, reason)
        }
        LookOutcome::Edited => {
            let found = failure(step.seen).unwrap_or_default();
            (State::Mismatch, message!("watch-edited", found))
        }
        LookOutcome::Readable
            if status == TaskStatus::Pending && verdict.state == State::Hidden =>
        {
            let reason = message!(
                "watch-not-yet-listed",
                platform = step.rules.platform.label(),
                misses = task.memory.listing_misses.min(MISSES_BEFORE_HIDDEN),
                most = MISSES_BEFORE_HIDDEN,
            );
            (State::Live, reason)
        }
        // A listing that does not answer has not found it either.
        LookOutcome::Readable
            if status == TaskStatus::Failed
                && task.state == Some(State::Hidden)
                && verdict.state == State::Live =>
        {
            return None;
        }
        LookOutcome::AllPass | LookOutcome::Readable => (verdict.state, verdict.reason_message()),
    };
    Some(described)
}

fn after_a_wall(task: &Task, status: TaskStatus, step: LookStep<'_>) -> Option<Message> {
    let present = obstacle(step.seen);
    match status {
        _ if task.held => None,
        TaskStatus::Failed | TaskStatus::Lost if keeps_its_reason(task, step) => None,
        TaskStatus::Failed => Some(message!("watch-failed-earlier", present)),
        TaskStatus::Lost => Some(message!("watch-lost-earlier", present)),
        _ if step.context.hold == Hold::Network => Some(message!("watch-network-in-the-way")),
        TaskStatus::Unknown if task.verified_at.is_some() && has_stayed_blank(task, step) => {
            let span = phrase::span(BLANK_BEFORE_UNKNOWN);
            Some(message!("roads-stayed-blank", span, present))
        }
        TaskStatus::Unknown if task.verified_at.is_some() && task.memory.blank_since.is_none() => {
            let span = phrase::span(WALLED_BEFORE_UNKNOWN);
            Some(message!("watch-only-walls", span, present))
        }
        _ => Some(present),
    }
}

/// A passing wall says nothing new of a post whose fate is known. Any other page is what a reader now finds.
fn keeps_its_reason(task: &Task, step: LookStep<'_>) -> bool {
    let has_page = step.seen.page.is_some() && !step.seen.was_walled;
    let is_recent = task
        .memory
        .walled_since
        .is_some_and(|since| step.now <= after(since, STAYS_TRUE_FOR));
    step.context.hold.is_outage() || (is_recent && !has_page)
}

fn after_a_no(task: &Task, status: TaskStatus, state: State, seen: &Observation) -> Message {
    let found = access_failure(seen)
        .or_else(|| is_stub(task, seen).then(|| message!("roads-stub")))
        .or_else(|| failure(seen))
        .unwrap_or_default();
    let was_live = task.first_readable_at.is_some();
    match status {
        TaskStatus::Lost if is_gone(state) => message!("watch-gone", found),
        _ if was_live && is_gone(state) => message!("watch-missed-once", found),
        TaskStatus::Pending if state == State::NotFound => message!("watch-not-public-yet", found),
        _ => seen.verdict.reason_message(),
    }
}

/// Why the look could not tell. Where it also met another title, the verdict's own reason is about that.
fn obstacle(seen: &Observation) -> Message {
    let mut conditions = seen.verdict.conditions.iter();
    let unsettled = conditions.find(|condition| condition.outcome == Outcome::Unknown);
    match unsettled {
        Some(condition) if seen.verdict.state != State::Unknown => condition.evidence_message(),
        _ => seen.verdict.reason_message(),
    }
}

/// The evidence of the last condition that fails, which is the most specific.
fn failure(seen: &Observation) -> Option<Message> {
    failure_among(seen, |_| true)
}

fn broken_terms(seen: &Observation) -> Message {
    let conditions = seen.verdict.conditions.iter();
    let broken = conditions.filter(|one| one.name.is_term() && one.outcome == Outcome::Fail);
    Message::clauses(broken.map(Condition::evidence_message))
}

fn access_failure(seen: &Observation) -> Option<Message> {
    failure_among(seen, |name| {
        matches!(name, ConditionName::Reachable | ConditionName::Moderation)
    })
}

fn failure_among(seen: &Observation, is_wanted: fn(ConditionName) -> bool) -> Option<Message> {
    let mut conditions = seen.verdict.conditions.iter();
    let failed = conditions.rfind(|one| one.outcome == Outcome::Fail && is_wanted(one.name))?;
    Some(failed.evidence_message())
}
