//! What a look means for one task, given what that task has seen before.

use pubverify_probes::{Listing, State, WEB, same_title};

use super::{Observation, Task, TaskStatus};
use crate::domain::{
    message::Message,
    verdict::{Condition, ConditionName, Outcome, Status},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LookOutcome {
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

impl LookOutcome {
    pub fn of(task: &Task, seen: &Observation) -> Self {
        let meaning = Self::of_state(task, seen);
        // Once verified, a readable post counts as a day, which it has earned only if its terms were seen to hold.
        match meaning {
            _ if meaning.shows_post() && is_stub(task, seen) => Self::No(State::Removed),
            Self::Readable | Self::Edited if task.verified_at.is_none() => meaning,
            Self::Edited if seen.verdict.has_term_with(Outcome::Fail) => Self::Breach,
            Self::Readable | Self::Edited if seen.verdict.has_term_with(Outcome::Unknown) => {
                Self::Nothing
            }
            _ => meaning,
        }
    }

    fn of_state(task: &Task, seen: &Observation) -> Self {
        match seen.verdict.state {
            State::Unknown => Self::Nothing,
            State::Live | State::Mismatch if other_post(task, seen).is_some() => Self::Replaced,
            State::Mismatch => Self::of_mismatch(task, seen),
            State::Live if is_another_article(task, seen) => Self::Replaced,
            State::Live if seen.verdict.status == Status::Verified => Self::AllPass,
            State::Live | State::Hidden => Self::Readable,
            state => Self::No(state),
        }
    }

    fn of_mismatch(task: &Task, seen: &Observation) -> Self {
        if task.first_readable_at.is_none() {
            return Self::No(State::Mismatch);
        }
        let is_same_post = seen.verdict.post_id.is_some()
            || task.memory.baseline.has_same_id(&seen.baseline)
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

impl Task {
    /// A link may only look like a platform's. Its page tells.
    pub fn on_its_platform(mut self, seen: &Observation) -> Self {
        if seen.has_post && seen.verdict.platform == WEB {
            self.platform = WEB.into();
        }
        self
    }

    /// The listing that alone keeps a readable post from being verified, if it has never answered.
    pub fn walled_listing(&self) -> Option<Listing> {
        if !self.awaits_listing() || self.memory.listing_misses > 0 {
            return None;
        }
        let open = self.conditions.iter();
        let mut open = open.filter(|one| one.outcome != Outcome::Pass);
        // A look that was walled altogether leaves every condition open, and changes nothing.
        let lacking = if self.memory.inconclusive_looks > 0 {
            open.next_back()
        } else {
            open.next()
        };
        lacking.and_then(Condition::listing)
    }

    /// Whether it is readable, and its listing has answered without it.
    pub fn is_unlisted(&self) -> bool {
        self.awaits_listing() && self.memory.listing_misses > 0
    }

    /// Whether a cached or unreliable road alone showed it when it was last seen.
    pub fn rests_on_cache(&self) -> bool {
        self.memory.rests_on_cache
    }

    fn awaits_listing(&self) -> bool {
        matches!(self.status, TaskStatus::Pending | TaskStatus::Unknown)
            && self.first_readable_at.is_some()
            && self.listed_at.is_none()
            && !self.is_in_doubt()
    }
}

pub(super) fn is_gone(state: State) -> bool {
    matches!(
        state,
        State::NotFound | State::Removed | State::Rejected | State::Restricted | State::UnderReview
    )
}

/// `None` if either text is not known.
pub(super) fn has_same_text(task: &Task, seen: &Observation) -> Option<bool> {
    let before = task.shown.fingerprint.as_ref()?;
    Some(before.is_mostly(seen.fingerprint.as_ref()?))
}

/// Why the post that was seen is not the one that was up, whatever its title.
pub(super) fn other_post(task: &Task, seen: &Observation) -> Option<Message> {
    let has_other_text = has_same_text(task, seen) == Some(false);
    task.memory
        .baseline
        .other_post(&seen.baseline, has_other_text)
}

pub(super) fn is_stub(task: &Task, seen: &Observation) -> bool {
    task.memory.baseline.is_cut_to_stub(&seen.baseline)
}

pub(super) fn is_retitled(task: &Task, seen: &Observation) -> bool {
    let titles = task.shown.title.as_ref().zip(seen.verdict.title.as_ref());
    titles.is_some_and(|(before, now)| !same_title(before, now))
}

fn fails_only_terms(seen: &Observation) -> bool {
    let fails = |name| seen.verdict.outcome(name) == Some(Outcome::Fail);
    seen.verdict.has_term_with(Outcome::Fail)
        && !fails(ConditionName::Title)
        && !fails(ConditionName::Text)
}

/// With no id, title or text to go by, any article would pass as this one.
fn is_another_article(task: &Task, seen: &Observation) -> bool {
    seen.verdict.post_id.is_none()
        && !task.memory.baseline.has_same_id(&seen.baseline)
        && !task.requires_title()
        && task.text.is_none()
        && is_retitled(task, seen)
        && has_same_text(task, seen) == Some(false)
}
