//! A post under watch, and the pure rules by which looks move it. Nothing else can set its status.

mod advance;
pub(crate) mod amend;
pub(crate) mod attention;
pub(crate) mod awaiting;
pub(crate) mod drift;
pub(crate) mod filter;
pub(crate) mod fingerprint;
pub(crate) mod hold;
pub(crate) mod host;
mod lifecycle;
pub(crate) mod meaning;
pub(crate) mod merge;
mod miss_streak;
pub(crate) mod permission;
pub(crate) mod picture;
mod reason;
pub(crate) mod request;
mod rewind;
mod schedule;
mod sighting;
mod surroundings;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod thinning;
mod view;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp, civil::Date, tz::TimeZone};
use pubverify_probes::{Counts, Listing, State, Terms, WEB};
use serde::{Deserialize, Serialize};
use url::Url;

pub(crate) use self::{
    advance::{Transition, advance},
    hold::{Context, Hold},
    request::WatchRequest,
    sighting::{LookRecord, Sighting, Source},
    surroundings::{Observation, Surroundings},
    view::TaskView,
};
use self::{
    attention::Dismissal, fingerprint::Fingerprint, miss_streak::MissStreak, warnings::Warning,
};
use crate::domain::{
    display_as_json_name,
    id::{JobId, TaskId},
    kpi::Reading,
    look::CheckOptions,
    message::{Message, message, stored},
    outage::{Sign, Symptom},
    phrase,
    platform::Platform,
    team::Team,
    time::after,
    verdict::{Condition, stored_conditions},
    words,
};

/// The oldest recording that counts as a look.
const OLDEST_RECORDING: SignedDuration = SignedDuration::from_hours(24);

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TaskStatus {
    #[default]
    Pending,
    Verified,
    Failed,
    Unknown,
    Lost,
    Cancelled,
}

display_as_json_name!(TaskStatus);

impl TaskStatus {
    pub const ALL: [Self; 6] = [
        Self::Pending,
        Self::Verified,
        Self::Failed,
        Self::Unknown,
        Self::Lost,
        Self::Cancelled,
    ];
}

/// How pubverify came to know of a post.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    #[default]
    Reported,
    /// It was on its account's list, and nobody has handed it in.
    Found,
}

/// The settings that a task's life goes by.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub platform: &'a Platform,
    pub zone: &'a TimeZone,
    /// The posts of a configured account are read daily for good.
    pub watch_for_good: bool,
}

/// Stored as JSON, so a field may be added with a default, but never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Task {
    #[serde(skip)]
    pub id: TaskId,
    pub url: String,
    /// Its link when it was first added, which no later add changes, for snapshots.
    pub first_url: String,
    /// It was added by its title, and `url` is still the list on which it is to appear.
    pub awaiting_link: bool,
    pub origin: Origin,
    pub platform: String,
    pub post_id: Option<String>,
    pub title: Option<String>,
    /// The latest that `title` has replaced, by which an old list is known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    former_titles: Vec<String>,
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Terms::is_empty")]
    pub terms: Terms,
    pub skip: Vec<Listing>,
    pub browser: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub screenshots: bool,
    pub account: Option<String>,
    /// The platform agent that first added it.
    pub added_by: Option<String>,
    /// Everyone who has had a say in what it asks.
    pub requesters: Vec<permission::Requester>,
    /// The first job that it was added for. It serves no other.
    pub job: Option<JobId>,
    pub labels: BTreeMap<String, String>,
    /// Its link came from an agent, so it may not lead to a private address.
    pub public_only: bool,
    pub added_at: Timestamp,
    pub published_at: Timestamp,
    pub watch_until: Timestamp,

    pub status: TaskStatus,
    pub status_since: Timestamp,
    pub state: Option<State>,
    #[serde(with = "stored")]
    pub reason: Message,
    pub next_check_at: Option<Timestamp>,
    /// Its whole host or our own network is failing, so its own absence proves nothing yet.
    pub held: bool,
    pub first_readable_at: Option<Timestamp>,
    pub listed_at: Option<Timestamp>,
    pub verified_at: Option<Timestamp>,
    pub last_confirmed_at: Option<Timestamp>,
    pub lost_at: Option<Timestamp>,
    pub days_confirmed: u32,
    pub counts: Counts,
    /// The listings that its last look left out.
    pub skipped: Vec<Listing>,
    /// Of its last look.
    #[serde(with = "stored_conditions")]
    pub conditions: Vec<Condition>,
    pub shown: Shown,
    /// Oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dismissals: Vec<Dismissal>,
    /// The latest counts from the owner's own export, which are kept apart and attached when it is shown.
    #[serde(skip)]
    pub imported: Option<Reading>,
    memory: Memory,
}

/// What the page last showed of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shown {
    pub title: Option<String>,
    pub author: Option<String>,
    pub published_at: Option<Timestamp>,
    fingerprint: Option<Fingerprint>,
}

/// What the state machine remembers of earlier looks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Memory {
    /// When a new title or text, or a cancel undone, began its deadline again.
    reopened_at: Option<Timestamp>,
    /// Whether it was added by its title and then found.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    was_awaited: bool,
    #[serde(rename = "doubts")]
    miss_streak: MissStreak,
    listing_misses: u32,
    unsettled_late_looks: u32,
    last_definite_at: Option<Timestamp>,
    walls_in_a_row: u32,
    /// Its last definite look, moved on by all the time since in which nothing could be seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    walled_since: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trouble: Option<Trouble>,
    last_confirmed_day: Option<Date>,
    unread_since: Option<Timestamp>,
    warned: BTreeSet<Warning>,
}

/// How its looks have been going wrong, where our own network could be the cause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Trouble {
    symptom: Symptom,
    since: Timestamp,
}

impl Task {
    /// The title that was given, else the one that the page showed.
    pub fn display_title(&self) -> Option<&str> {
        self.title.as_deref().or(self.shown.title.as_deref())
    }

    /// Whether a page with another title is a mismatch.
    pub fn requires_title(&self) -> bool {
        self.title.is_some() && !self.terms.any_title
    }

    /// Its status for people. A held task must not read as verified.
    pub fn standing_label(&self) -> Message {
        if self.held {
            phrase::held()
        } else {
            phrase::task_status(self.status)
        }
    }

    /// Its platform's name or, on any other site, its host.
    pub fn site(&self, platform: &Platform) -> Message {
        let url = Url::parse(&self.url).ok().filter(|_| self.platform == WEB);
        match url.as_ref().and_then(Url::host_str) {
            Some(host) => host.trim_start_matches("www.").into(),
            None => platform.label(),
        }
    }

    /// See [`article`].
    pub fn article(&self) -> Option<String> {
        article(self.display_title()?)
    }

    /// Whether its last definite look was a "no".
    pub fn is_in_doubt(&self) -> bool {
        !self.memory.miss_streak.is_empty()
    }

    /// Whether its last look went wrong in any way.
    pub fn is_troubled(&self) -> bool {
        self.is_in_doubt() || self.memory.walls_in_a_row > 0
    }

    /// Since when its looks have given this sign, if that is one of trouble and the last look gave it too.
    pub fn troubled_since(&self, sign: Sign) -> Option<Timestamp> {
        let trouble = self.memory.trouble?;
        (sign == Sign::Trouble(trouble.symptom)).then_some(trouble.since)
    }

    /// Whether the network should be checked before this look counts: it goes wrong in a new way, or raises an alert.
    pub fn doubts_network(&self, seen: &Sighting, rules: Rules<'_>, now: Timestamp) -> bool {
        let sign = Sign::of(self, seen, now);
        let is_onset = sign.symptom().is_some() && self.troubled_since(sign).is_none();
        let would_alert = || {
            !advance(self, seen, &Context::default(), rules, now)
                .alerts
                .is_empty()
        };
        sign != Sign::Sound && (is_onset || would_alert())
    }

    /// A link may only look like a platform's. Its page tells.
    pub fn on_its_platform(mut self, seen: &Sighting) -> Self {
        if seen.has_post && seen.verdict.platform == WEB {
            self.platform = WEB.into();
        }
        self
    }

    /// Files a post that has no account under the one whose author its page shows. Gives the line for its history.
    pub fn join_its_account(&mut self, seen: &Sighting, team: Team<'_>) -> Option<Message> {
        if self.account.is_some() || !seen.is_readable() {
            return None;
        }
        let account = &team.account_shown_in(&seen.verdict)?.name;
        self.account = Some(account.clone());
        Some(message!("follow-joined-by-author", account))
    }

    /// Whether a recording made at `time` is fresh enough to count as a look.
    pub fn may_learn_from(&self, time: Timestamp, now: Timestamp) -> bool {
        let is_recent = now.duration_since(time) <= OLDEST_RECORDING;
        // A HAR that showed the post cannot undo a later look that found it gone.
        is_recent
            && self
                .memory
                .miss_streak
                .latest_since()
                .is_none_or(|missed| time >= missed)
    }

    /// When its deadline began to run.
    fn started_at(&self) -> Timestamp {
        self.published_at
            .max(self.memory.reopened_at.unwrap_or(Timestamp::MIN))
    }

    fn is_late(&self, rules: Rules<'_>, now: Timestamp) -> bool {
        now >= after(self.started_at(), rules.platform.deadline)
    }

    /// Counts today as a day on which the post was there.
    fn confirm(&mut self, zone: &TimeZone, now: Timestamp) {
        let today = Some(zone.to_datetime(now).date());
        self.last_confirmed_at = Some(now);
        if self.memory.last_confirmed_day < today {
            self.memory.last_confirmed_day = today;
            self.days_confirmed += 1;
        }
    }

    /// What its next look asks.
    pub fn check_options(&self, now: Timestamp) -> CheckOptions {
        CheckOptions {
            url: self.url.clone(),
            title: self.title.clone(),
            text: self.text.clone(),
            terms: self.terms.clone(),
            published_at: Some(self.started_at()),
            live_since: Some(self.first_readable_at.unwrap_or(now)),
            skip: self.skip.clone(),
            was_listed: self.listed_at.is_some(),
            browser: self.browser.then_some(true),
        }
    }
}

/// The same for an article's copies on every platform: the start of its title, in letters and digits.
pub(crate) fn article(title: &str) -> Option<String> {
    Some(words::letters(title).take(80).collect::<String>()).filter(|article| !article.is_empty())
}
