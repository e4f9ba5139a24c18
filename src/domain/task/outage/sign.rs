//! What one look says of the network, and what several say together.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{State, WEB};
use serde::{Deserialize, Serialize};
use url::Url;

use super::contact::{Contact, PageFingerprint};
use crate::domain::{
    look::registrable_domain,
    task::{Observation, Task, TaskStatus, meaning::LookOutcome},
    time::after,
};

/// Any article passes for a post with no id, title or text. One that has stood for this long is the post.
const KNOWN_AFTER: SignedDuration = SignedDuration::from_mins(30);

/// A way for a look to go wrong that our own network could account for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Symptom {
    Offline,
    Unreachable,
    /// A post that was live is not found.
    Missing,
    /// Another article, a wall, or a page that makes no sense.
    OtherPage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NetworkSign {
    /// The site itself has spoken: with the post, or with its notice about the post.
    Sound,
    /// It proves nothing either way, like the 404 of a post that is still in review.
    Neutral,
    Trouble(Symptom),
}

impl NetworkSign {
    pub fn of(task: &Task, seen: &Observation, now: Timestamp) -> Self {
        let is_diverted = seen.page().is_some_and(|page| page.diverted_to.is_some());
        let is_settled = matches!(task.status, TaskStatus::Lost | TaskStatus::Failed);
        let is_known = seen.verdict.post_id.is_some()
            || task.requires_title()
            || task.text.is_some()
            || task
                .first_readable_at
                .is_some_and(|at| now >= after(at, KNOWN_AFTER));
        match (LookOutcome::of(task, seen), &seen.contact) {
            (meaning, _) if meaning.shows_post() && is_known => Self::Sound,
            (meaning, _) if meaning.shows_post() => Self::Neutral,
            (LookOutcome::Breach, _) if task.requires_title() => Self::Sound,
            (LookOutcome::No(State::Removed | State::Rejected | State::UnderReview), _)
                if !is_diverted =>
            {
                Self::Sound
            }
            (_, Contact::Offline) => Self::Trouble(Symptom::Offline),
            (_, Contact::Unreachable) => Self::Trouble(Symptom::Unreachable),
            _ if is_settled => Self::Neutral,
            (LookOutcome::No(State::NotFound), _) if task.first_readable_at.is_some() => {
                Self::Trouble(Symptom::Missing)
            }
            (LookOutcome::No(State::NotFound), _) if !is_diverted => Self::Neutral,
            (_, Contact::Page(_)) => Self::Trouble(Symptom::OtherPage),
            (_, Contact::None) => Self::Neutral,
        }
    }

    pub fn symptom(self) -> Option<Symptom> {
        match self {
            Self::Trouble(symptom) => Some(symptom),
            Self::Sound | Self::Neutral => None,
        }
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

/// One look's part in a survey of the network.
#[derive(Clone, Debug)]
pub(crate) struct NetworkSample {
    site: String,
    pub sign: NetworkSign,
    page: Option<PageFingerprint>,
    /// Since when its task has had this symptom.
    since: Timestamp,
}

impl NetworkSample {
    pub fn new(task: &Task, seen: &Observation, now: Timestamp) -> Self {
        let sign = NetworkSign::of(task, seen, now);
        Self {
            site: site(task),
            sign,
            page: seen.page().cloned(),
            since: task.troubled_since(sign).unwrap_or(now),
        }
    }

    fn is_silent(&self) -> bool {
        matches!(
            self.sign,
            NetworkSign::Trouble(Symptom::Offline | Symptom::Unreachable)
        )
    }

    fn is_missing(&self) -> bool {
        self.sign == NetworkSign::Trouble(Symptom::Missing)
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
pub(super) fn diagnose(samples: &[NetworkSample], sound_at: Option<Timestamp>) -> Diagnosis {
    if samples
        .iter()
        .any(|sample| sample.sign == NetworkSign::Sound)
    {
        return Diagnosis::Sound;
    }
    let troubled = || {
        samples
            .iter()
            .filter(|sample| sample.sign.symptom().is_some())
    };
    let pairs = || {
        troubled()
            .flat_map(|one| troubled().map(move |other| (one, other)))
            .filter(|(one, other)| one.site != other.site)
    };
    let shared_page = pairs().find_map(|(one, other)| {
        let page = one.page.as_ref()?;
        page.is_same_as(other.page.as_ref()?).then(|| page.clone())
    });
    let is_offline = troubled().any(|sample| sample.sign == NetworkSign::Trouble(Symptom::Offline));
    // What went missing while the network was sound did so by itself.
    let is_newly_absent = |sample: &NetworkSample| {
        (sample.is_missing() || sample.is_silent()) && Some(sample.since) > sound_at
    };
    let cause = if let Some(page) = shared_page {
        Cause::SamePage(page)
    } else if is_offline || pairs().any(|(one, other)| one.is_silent() && other.is_silent()) {
        Cause::NoConnection
    } else if pairs().any(|(one, other)| is_newly_absent(one) && is_newly_absent(other)) {
        Cause::AllMissing
    } else {
        return Diagnosis::Unclear;
    };
    Diagnosis::Down {
        has_misses: cause == Cause::AllMissing || samples.iter().any(NetworkSample::is_missing),
        cause,
    }
}
