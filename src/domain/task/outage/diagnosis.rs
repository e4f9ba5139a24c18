//! What one look says of the network, and what several say together.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{State, WEB};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::domain::{
    look::registrable_domain,
    task::{
        Observation, Task, TaskStatus,
        contact::{PageFingerprint, Symptom},
        meaning::LookOutcome,
    },
    time::after,
};

/// Any article passes for a post with no id, title or text. One that has stood for this long is the post.
const KNOWN_AFTER: SignedDuration = SignedDuration::from_mins(30);

impl Observation {
    /// Whether the site itself has spoken: with the post, or with its notice about the post.
    pub fn proves_network(&self, task: &Task, now: Timestamp) -> bool {
        let is_known = self.verdict.post_id.is_some()
            || task.requires_title()
            || task.text.is_some()
            || task
                .first_readable_at
                .is_some_and(|at| now >= after(at, KNOWN_AFTER));
        match LookOutcome::of(task, self) {
            LookOutcome::Breach => task.requires_title(),
            LookOutcome::No(State::Removed | State::Rejected | State::UnderReview) => {
                !self.is_diverted()
            }
            meaning => meaning.shows_post() && is_known,
        }
    }

    /// What went wrong that our own network could account for. The 404 of a post still in review is no such thing.
    pub fn symptom(&self, task: &Task, now: Timestamp) -> Option<Symptom> {
        let meaning = LookOutcome::of(task, self);
        if meaning.shows_post() || self.proves_network(task, now) {
            return None;
        }
        let is_settled = matches!(task.status, TaskStatus::Lost | TaskStatus::Failed);
        self.silence.or(match meaning {
            _ if is_settled => None,
            LookOutcome::No(State::NotFound) if task.first_readable_at.is_some() => {
                Some(Symptom::Missing)
            }
            LookOutcome::No(State::NotFound) if !self.is_diverted() => None,
            _ => self.page.is_some().then_some(Symptom::OtherPage),
        })
    }

    fn is_diverted(&self) -> bool {
        self.page
            .as_ref()
            .is_some_and(|page| page.diverted_to.is_some())
    }
}

/// The name that a task shares with those that would fail together with it.
pub(super) fn site(task: &Task) -> String {
    let Ok(url) = Url::parse(&task.url) else {
        return task.platform.clone();
    };
    // A platform's hosts are one site. Other hosts under one domain may be anybody's.
    if task.platform == WEB {
        url.authority().trim_start_matches("www.").to_owned()
    } else {
        registrable_domain(&url).to_owned()
    }
}

/// How unrelated sites fail together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    NoConnection,
    SamePage(PageFingerprint),
    /// The weakest of the three, since posts are also deleted together.
    AllMissing,
}

#[derive(Debug, PartialEq)]
pub(super) enum Diagnosis {
    Sound,
    Unclear,
    Down { cause: Cause, has_misses: bool },
}

/// `sound_at` is when the network was last known to work.
pub(super) fn diagnose(
    looks: &[(Task, Observation)],
    sound_at: Option<Timestamp>,
    now: Timestamp,
) -> Diagnosis {
    if looks
        .iter()
        .any(|(task, seen)| seen.proves_network(task, now))
    {
        return Diagnosis::Sound;
    }
    let troubled = || {
        let looks = looks.iter();
        looks.filter_map(|(task, seen)| Some((task, seen, seen.symptom(task, now)?)))
    };
    let has = |wanted| troubled().any(|(_, _, symptom)| symptom == wanted);
    let is_on_two_sites = |applies: &dyn Fn(&Task, Symptom) -> bool| {
        let tasks = troubled().filter(|&(task, _, symptom)| applies(task, symptom));
        let sites: HashSet<String> = tasks.map(|(task, ..)| site(task)).collect();
        sites.len() > 1
    };
    let pages = || troubled().filter_map(|(task, seen, _)| Some((site(task), seen.page.as_ref()?)));
    let shared_page = pages().find(|(site, page)| {
        pages().any(|(other_site, other)| other_site != *site && page.is_same_as(other))
    });
    // What went missing while the network was sound did so by itself.
    let is_newly_absent = |task: &Task, symptom| {
        symptom != Symptom::OtherPage
            && Some(task.troubled_since(symptom).unwrap_or(now)) > sound_at
    };
    let cause = if let Some((_, page)) = shared_page {
        Cause::SamePage(page.clone())
    } else if has(Symptom::Offline)
        || is_on_two_sites(&|_, symptom| symptom == Symptom::Unreachable)
    {
        Cause::NoConnection
    } else if is_on_two_sites(&is_newly_absent) {
        Cause::AllMissing
    } else {
        return Diagnosis::Unclear;
    };
    Diagnosis::Down {
        has_misses: cause == Cause::AllMissing || has(Symptom::Missing),
        cause,
    }
}
