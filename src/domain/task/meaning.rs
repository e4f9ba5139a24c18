//! What a look means for one task, given what that task has seen before.

use pubverify_probes::{State, same_title};

use super::{Sighting, Task};
use crate::domain::verdict::{ConditionName, Outcome, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    AllPass,
    /// Readable, with a listing or the text still open.
    Readable,
    /// The same post, readable, with another title or text than it was verified with.
    Edited,
    /// The same post, readable, with a term broken that it kept when it was verified.
    Breach,
    /// Another post stands where this one was.
    Replaced,
    No(State),
    /// A wall or an error.
    Nothing,
}

impl Meaning {
    pub fn of(task: &Task, seen: &Sighting) -> Self {
        let meaning = Self::of_state(task, seen);
        // Once verified, a readable post counts as a day, which it has earned only if its terms were seen to hold.
        match meaning {
            Self::Readable | Self::Edited if task.verified_at.is_none() => meaning,
            Self::Edited if seen.verdict.has_term_with(Outcome::Fail) => Self::Breach,
            Self::Readable | Self::Edited if seen.verdict.has_term_with(Outcome::Unknown) => {
                Self::Nothing
            }
            _ => meaning,
        }
    }

    fn of_state(task: &Task, seen: &Sighting) -> Self {
        match seen.verdict.state {
            State::Unknown => Self::Nothing,
            State::Mismatch => Self::of_mismatch(task, seen),
            State::Live if is_another_article(task, seen) => Self::Replaced,
            State::Live if seen.verdict.status == Status::Verified => Self::AllPass,
            State::Live | State::Hidden => Self::Readable,
            state => Self::No(state),
        }
    }

    fn of_mismatch(task: &Task, seen: &Sighting) -> Self {
        if task.first_readable_at.is_none() {
            return Self::No(State::Mismatch);
        }
        let is_same_post = seen.verdict.post_id.is_some()
            || has_same_text(task, seen) == Some(true)
            || (fails_only_terms(seen) && !is_another_article(task, seen));
        if !seen.has_post || !is_same_post {
            return Self::Replaced;
        }
        // One check names a wrong title before a paywall, but only a post that can be read is merely edited.
        match seen.restriction {
            Some(State::Unknown) => Self::Nothing,
            Some(state) => Self::No(state),
            None if task.verified_at.is_some() => Self::Edited,
            None => Self::No(State::Mismatch),
        }
    }

    /// Whether a reader gets the post.
    pub fn shows_post(self) -> bool {
        matches!(self, Self::AllPass | Self::Readable | Self::Edited)
    }

    /// The "no" that it says, if it says one.
    pub(super) fn miss(self) -> Option<State> {
        match self {
            Self::No(state) => Some(state),
            Self::Breach | Self::Replaced => Some(State::Mismatch),
            _ => None,
        }
    }

    /// Whether the post is not there and the site does not say why, so that a failing host would look the same.
    pub(super) fn is_unexplained(self) -> bool {
        matches!(self, Self::No(State::NotFound) | Self::Replaced)
    }
}

pub(super) fn is_gone(state: State) -> bool {
    matches!(
        state,
        State::NotFound | State::Removed | State::Rejected | State::Restricted | State::UnderReview
    )
}

/// `None` if either text is not known.
pub(super) fn has_same_text(task: &Task, seen: &Sighting) -> Option<bool> {
    let before = task.shown.fingerprint.as_ref()?;
    Some(before.is_mostly(seen.fingerprint.as_ref()?))
}

pub(super) fn is_retitled(task: &Task, seen: &Sighting) -> bool {
    let titles = task.shown.title.as_ref().zip(seen.verdict.title.as_ref());
    titles.is_some_and(|(before, now)| !same_title(before, now))
}

fn fails_only_terms(seen: &Sighting) -> bool {
    let fails = |name| seen.verdict.outcome(name) == Some(Outcome::Fail);
    seen.verdict.has_term_with(Outcome::Fail)
        && !fails(ConditionName::Title)
        && !fails(ConditionName::Text)
}

/// With no id, title or text to go by, any article would pass as this one.
fn is_another_article(task: &Task, seen: &Sighting) -> bool {
    seen.verdict.post_id.is_none()
        && !task.requires_title()
        && task.text.is_none()
        && is_retitled(task, seen)
        && has_same_text(task, seen) == Some(false)
}
