//! What the owner should hear of, once, though the status stays as it is.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Count, Precision, State};

use super::{
    Task, TaskStatus, Warning,
    meaning::{LookOutcome, has_same_text, is_retitled},
    step::LookStep,
};
use crate::domain::{
    event::{Alert, EventType},
    message::{Message, message},
    phrase,
    time::after,
    words,
};

const NO_REACH_AFTER: SignedDuration = SignedDuration::from_hours(6);

impl Warning {
    fn event_type(self) -> EventType {
        match self {
            Self::Mismatch => EventType::PostMismatch,
            Self::Restricted => EventType::PostRestricted,
            Self::SlowReview => EventType::PostSlowReview,
            Self::Changed => EventType::PostChanged,
            Self::NoReach => EventType::PostNoReach,
        }
    }
}

pub(super) fn due(before: &Task, task: &mut Task, step: LookStep<'_>) -> Vec<Alert> {
    let found = match task.status {
        _ if task.held => Vec::new(),
        TaskStatus::Pending => vec![while_pending(task, step)],
        TaskStatus::Verified => vec![change(before, task, step), no_reach(task, step)],
        _ => Vec::new(),
    };
    found
        .into_iter()
        .flatten()
        .filter_map(|(kind, warning)| task.warn_once(kind, warning))
        .collect()
}

fn while_pending(task: &Task, step: LookStep<'_>) -> Option<(Warning, Message)> {
    let LookOutcome::No(state) = step.meaning else {
        return None;
    };
    let streak = &task.memory.miss_streak;
    let is_confirmed = streak.confirms(|earlier| earlier == state, step.now);
    let waiting_is_no_cure = || message!("watch-waiting-is-no-cure", reason = task.reason);
    match state {
        State::Mismatch if is_confirmed => Some((Warning::Mismatch, waiting_is_no_cure())),
        State::Restricted if is_confirmed => Some((Warning::Restricted, waiting_is_no_cure())),
        State::NotFound | State::UnderReview => slow_review(task, step),
        _ => None,
    }
}

fn slow_review(task: &Task, step: LookStep<'_>) -> Option<(Warning, Message)> {
    let platform = step.rules.platform;
    let usual = platform.review_within?;
    let is_slow = task.first_readable_at.is_none()
        && step.now > after(task.published_at, usual)
        && step.context.is_settled(step.now);
    is_slow.then(|| {
        let usual = phrase::span(usual);
        let text = message!("watch-slow-review", platform = platform.label(), usual);
        (Warning::SlowReview, text)
    })
}

fn change(before: &Task, task: &Task, step: LookStep<'_>) -> Option<(Warning, Message)> {
    let text = if step.meaning == LookOutcome::Edited {
        task.reason.clone()
    } else if step.meaning != LookOutcome::AllPass || before.verified_at.is_none() {
        return None;
    } else if !task.requires_title() && is_retitled(before, step.seen) {
        let title = words::shortened(before.shown.title.as_deref()?, 80);
        message!("watch-retitled", title)
    } else if has_same_text(before, step.seen) == Some(false) {
        message!("watch-rewritten")
    } else {
        return None;
    };
    Some((Warning::Changed, text))
}

fn is_zero(count: Option<Count>) -> bool {
    count.is_some_and(|count| count.value == 0 && count.precision == Precision::Exact)
}

fn no_reach(task: &mut Task, step: LookStep<'_>) -> Option<(Warning, Message)> {
    if step.meaning != LookOutcome::AllPass {
        return None;
    }
    let counts = &step.seen.verdict.counts;
    let is_guess = counts.reads.is_none();
    let is_unread = if is_guess {
        let reactions = [counts.likes, counts.comments, counts.shares];
        step.seen.has_outside_link && reactions.into_iter().all(is_zero)
    } else {
        is_zero(counts.reads)
    };
    task.memory.unread_since = is_unread.then(|| task.memory.unread_since.unwrap_or(step.now));
    let is_due = step.now >= after(task.memory.unread_since?, NO_REACH_AFTER);
    if !is_due || !step.context.is_settled(step.now) {
        return None;
    }
    let span = phrase::span(NO_REACH_AFTER);
    let text = if is_guess {
        message!("watch-no-reach-guess", span)
    } else {
        message!("watch-no-reach", span)
    };
    Some((Warning::NoReach, text))
}

impl Task {
    /// Warns, once, when the owner's own export says that nobody has read the post.
    pub fn note_imported_reads(&mut self, reads: Count, read_at: Timestamp) -> Option<Alert> {
        let published_at = self.shown.published_at.unwrap_or(self.published_at);
        let age = read_at.duration_since(published_at);
        // A walled post is pending or unknown for good, and an import is all that is known of it.
        let may_be_live = matches!(
            self.status,
            TaskStatus::Pending | TaskStatus::Verified | TaskStatus::Unknown
        );
        let is_unread =
            is_zero(Some(reads)) && self.counts.reads.is_none_or(|shown| shown.value == 0);
        if !may_be_live || !is_unread || age < NO_REACH_AFTER {
            return None;
        }
        let text = message!("watch-no-reach-imported", age = phrase::span(age));
        self.warn_once(Warning::NoReach, text)
    }

    fn warn_once(&mut self, kind: Warning, warning: Message) -> Option<Alert> {
        let is_new = self.memory.warned.insert(kind);
        is_new.then(|| Alert::new(kind.event_type(), message!("watch-warning", warning)))
    }
}
