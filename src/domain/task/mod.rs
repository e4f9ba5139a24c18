//! A post under watch, and the pure rules by which looks move it. Nothing else can set its status.

mod advance;
pub(crate) mod amend;
pub(crate) mod attention;
pub(crate) mod awaiting;
mod baseline;
mod contact;
pub(crate) mod drift;
pub(crate) mod filter;
pub(crate) mod fingerprint;
pub(crate) mod hold;
pub(crate) mod host;
mod lifecycle;
mod look_record;
pub(crate) mod meaning;
pub(crate) mod merge;
mod miss_streak;
mod observation;
pub(crate) mod outage;
pub(crate) mod permission;
pub(crate) mod picture;
mod reason;
pub(crate) mod request;
pub(crate) mod requester;
mod rewind;
mod schedule;
mod step;
mod surroundings;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod thinning;
mod title;
mod view;
mod warnings;

use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp, civil::Date, tz::TimeZone};
use pubverify_probes::{Counts, Listing, State, Terms, WEB};
use serde::{Deserialize, Serialize};
use url::Url;

pub(crate) use self::{
    advance::Transition,
    hold::{Hold, LookContext},
    look_record::LookRecord,
    observation::{Control, LookSource, Observation},
    request::WatchRequest,
    surroundings::Surroundings,
    title::title_key,
    view::TaskView,
};
use self::{
    baseline::Baseline, contact::Symptom, fingerprint::Fingerprint, miss_streak::MissStreak,
    requester::Requester,
};
use super::{
    display_as_json_name,
    id::{ArticleId, JobId, TaskId},
    look::CheckOptions,
    message::{Message, message, stored},
    phrase,
    platform::Platform,
    reading::Reading,
    time::after,
    verdict::{Condition, stored_conditions},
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
    pub fn label(self) -> Message {
        message!("status-name", name = self.to_string())
    }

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
    /// What was handed in for that link was a draft's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_draft: bool,
    /// Its account has no list on which it could appear, so `url` is the account's or its platform's page.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_no_list: bool,
    pub origin: Origin,
    pub platform: String,
    pub post_id: Option<String>,
    pub title: Option<String>,
    /// Nobody gave `title` for this post: it is its job's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_job_title: bool,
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
    pub requesters: Vec<Requester>,
    /// The first job that it was added for. It serves no other.
    pub job: Option<JobId>,
    /// `None` while it has neither a title nor a job that publishes an article.
    pub article: Option<ArticleId>,
    /// The owner has said which article it is a copy of.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_chosen_article: bool,
    pub labels: BTreeMap<String, String>,
    /// The latest that were changed or removed, as names and values, by which an old list is known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    former_labels: Vec<(String, String)>,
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
    /// It has never been seen, and its host has walled every look for a day.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_behind_lasting_wall: bool,
    /// Its account's public list has shown it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_on_list: bool,
    /// When the owner's data last listed it. That verifies nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner_listed_at: Option<Timestamp>,
    /// When a later list of the owner's lacked it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner_unlisted_at: Option<Timestamp>,
    /// Its author's id on the platform, as its page or else its link gives that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author_id: Option<String>,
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
    memory: TaskMemory,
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
struct TaskMemory {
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
    /// How many looks in a row have met a wall or an error.
    #[serde(rename = "walls_in_a_row")]
    inconclusive_looks: u32,
    /// When the 72 h wall timer started. Downtime is not counted, so this moves forward during an outage.
    #[serde(skip_serializing_if = "Option::is_none")]
    walled_since: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trouble: Option<Trouble>,
    last_confirmed_day: Option<Date>,
    unread_since: Option<Timestamp>,
    warned: BTreeSet<Warning>,
    #[serde(skip_serializing_if = "Baseline::is_empty")]
    baseline: Baseline,
    /// When its page began to answer with no post, no wall and no "no".
    #[serde(skip_serializing_if = "Option::is_none")]
    blank_since: Option<Timestamp>,
    /// The road that has said no since the post was last seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    denied_by: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rests_on_cache: bool,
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
        } else if self.status == TaskStatus::Verified && self.has_ended() {
            message!("tasks-ended")
        } else {
            self.status.label()
        }
    }

    /// Whether its watch has run out, so that its status says nothing of today.
    pub fn has_ended(&self) -> bool {
        self.next_check_at.is_none()
            && !matches!(self.status, TaskStatus::Pending | TaskStatus::Cancelled)
    }

    /// That its watch has ended, and when its post was last seen up.
    pub fn ending(&self, zone: &TimeZone) -> Option<Message> {
        self.has_ended()
            .then(|| match self.last_confirmed_at.or(self.first_readable_at) {
                Some(at) => message!(
                    "tasks-ended-last-seen",
                    day = zone.to_datetime(at).date().to_string()
                ),
                None => message!("tasks-ended-never-seen"),
            })
    }

    /// Its platform's name or, on any other site, its host.
    pub fn site(&self, platform: &Platform) -> Message {
        self.web_host().map_or_else(|| platform.label(), Into::into)
    }

    /// Its host, if it is on no platform.
    pub fn web_host(&self) -> Option<String> {
        let url = (self.platform == WEB).then(|| Url::parse(&self.url).ok())??;
        Some(url.host_str()?.trim_start_matches("www.").into())
    }

    pub fn title_key(&self) -> Option<String> {
        title_key(self.display_title()?)
    }

    /// Whether its last definite look was a "no".
    pub fn is_in_doubt(&self) -> bool {
        !self.memory.miss_streak.is_empty()
    }

    /// Whether its last look went wrong in any way.
    pub fn is_troubled(&self) -> bool {
        self.is_in_doubt() || self.memory.inconclusive_looks > 0
    }

    /// Since when its looks have had this symptom, if the last one had it.
    fn troubled_since(&self, symptom: Symptom) -> Option<Timestamp> {
        let trouble = self.memory.trouble?;
        (symptom == trouble.symptom).then_some(trouble.since)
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
            denied_by: self.memory.denied_by.clone(),
            browser: self.browser.then_some(true),
            public_only: self.public_only,
        }
    }
}

/// The owner has dealt with the task, or has seen its post. It is never a status.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dismissal {
    pub at: Timestamp,
    pub note: Option<String>,
    /// The status that it answered, and since when that had stood.
    pub(super) of: (TaskStatus, Timestamp),
    /// When the concern that it answered had begun, if there was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) concern_since: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Warning {
    Mismatch,
    Restricted,
    SlowReview,
    Changed,
    NoReach,
}
