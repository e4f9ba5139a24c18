//! What the owner should hear of, once, though the status stays as it is.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Count, Precision, State, same_title};
use serde::{Deserialize, Serialize};

use super::{Rules, Sighting, Task, TaskStatus, advance::Meaning};
use crate::domain::{event::Alert, message::message, phrase, time::after, words};

const NO_REACH_AFTER: SignedDuration = SignedDuration::from_hours(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Warning {
    Mismatch,
    Restricted,
    SlowReview,
    Changed,
    NoReach,
}

pub(super) fn due(
    before: &Task,
    task: &mut Task,
    seen: &Sighting,
    meaning: Meaning,
    rules: Rules<'_>,
    now: Timestamp,
) -> Vec<Alert> {
    let found = match task.status {
        TaskStatus::Pending => vec![while_pending(task, meaning, rules, now)],
        TaskStatus::Verified => vec![
            change(before, task, seen, meaning),
            no_reach(task, seen, meaning, now),
        ],
        _ => Vec::new(),
    };
    let fresh = found
        .into_iter()
        .flatten()
        .filter(|(warning, _)| task.memory.warned.insert(*warning));
    let name = |warning| match warning {
        Warning::Mismatch => "post.mismatch",
        Warning::Restricted => "post.restricted",
        Warning::SlowReview => "post.slow_review",
        Warning::Changed => "post.changed",
        Warning::NoReach => "post.no_reach",
    };
    fresh
        .map(|(warning, text)| Alert::error(name(warning), format!("Warning: {text}").into()))
        .collect()
}

fn while_pending(
    task: &Task,
    meaning: Meaning,
    rules: Rules<'_>,
    now: Timestamp,
) -> Option<(Warning, String)> {
    let Meaning::No(state) = meaning else {
        return None;
    };
    let is_confirmed = task
        .memory
        .miss_streak
        .confirms(|earlier| earlier == state, now);
    let waiting_is_no_cure = || format!("waiting is unlikely to cure this: {}", task.reason);
    match state {
        State::Mismatch if is_confirmed => Some((Warning::Mismatch, waiting_is_no_cure())),
        State::Restricted if is_confirmed => Some((Warning::Restricted, waiting_is_no_cure())),
        State::NotFound | State::UnderReview if task.first_readable_at.is_none() && !task.held => {
            let usual = rules
                .platform
                .review_within
                .filter(|&usual| now > after(task.published_at, usual))?;
            Some((
                Warning::SlowReview,
                format!(
                    "still not public, though {}'s review takes at most {}",
                    rules.platform.title,
                    words::span(usual)
                ),
            ))
        }
        _ => None,
    }
}

fn change(
    before: &Task,
    task: &Task,
    seen: &Sighting,
    meaning: Meaning,
) -> Option<(Warning, String)> {
    let text = match (meaning, &before.shown, &task.shown) {
        (Meaning::Edited, ..) => task.reason.clone(),
        _ if before.status != TaskStatus::Verified || meaning != Meaning::AllPass => return None,
        (_, old, new)
            if task.title.is_none()
                && old
                    .title
                    .as_ref()
                    .zip(new.title.as_ref())
                    .is_some_and(|(old, new)| !same_title(old, new)) =>
        {
            format!(
                "its title has changed from “{}”",
                words::shortened(old.title.as_deref().unwrap_or(""), 80)
            )
            .into()
        }
        (_, old, _)
            if old
                .fingerprint
                .as_ref()
                .zip(seen.fingerprint.as_ref())
                .is_some_and(|(old, new)| !old.is_mostly(new)) =>
        {
            "most of its text has changed".into()
        }
        _ => return None,
    };
    Some((Warning::Changed, text.to_string()))
}

fn no_reach(
    task: &mut Task,
    seen: &Sighting,
    meaning: Meaning,
    now: Timestamp,
) -> Option<(Warning, String)> {
    if meaning != Meaning::AllPass {
        return None;
    }
    let counts = &seen.verdict.counts;
    let is_zero = |count: Option<Count>| {
        count.is_some_and(|count| count.value == 0 && count.precision == Precision::Exact)
    };
    let is_guess = counts.reads.is_none();
    let is_unread = if is_guess {
        seen.has_outside_link
            && [counts.likes, counts.comments, counts.shares]
                .into_iter()
                .all(is_zero)
    } else {
        is_zero(counts.reads)
    };
    task.memory.unread_since = is_unread.then(|| task.memory.unread_since.unwrap_or(now));
    let length = words::span(NO_REACH_AFTER);
    let text = match is_guess {
        true => format!(
            "possibly no reach: it has an outside link and no reactions after {length}. This is a guess, since no reads are shown"
        ),
        false => format!("no reach: its reads have stayed at 0 for {length}"),
    };
    task.memory
        .unread_since
        .filter(|&since| now >= after(since, NO_REACH_AFTER))
        .map(|_| (Warning::NoReach, text))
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
        let is_unread = reads.value == 0
            && reads.precision == Precision::Exact
            && self.counts.reads.is_none_or(|shown| shown.value == 0);
        let is_due = may_be_live && is_unread && age >= NO_REACH_AFTER;
        (is_due && self.memory.warned.insert(Warning::NoReach)).then(|| {
            let warning = message!("watch-no-reach-imported", age = phrase::span(age));
            Alert::error("post.no_reach", message!("watch-warning", warning))
        })
    }
}
