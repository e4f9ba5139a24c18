//! A post under watch, and the pure rules by which looks move it. Nothing else can set its status.

mod advance;
pub(crate) mod amend;
pub(crate) mod drift;
pub(crate) mod filter;
mod fingerprint;
pub(crate) mod host;
mod lifecycle;
pub(crate) mod merge;
mod miss_streak;
pub(crate) mod permission;
pub(crate) mod request;
mod schedule;
mod sighting;
#[cfg(test)]
pub(crate) mod tests;
mod warnings;

use crate::domain::look::CheckOptions;
use crate::domain::platform::Platform;
use crate::domain::{
    id::{JobId, TaskId},
    message::{Message, stored},
    phrase,
};
use std::collections::{BTreeMap, BTreeSet};

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use pubverify_probes::{Counts, Listing, State};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::{
    advance::advance,
    amend::WatchRequest,
    sighting::{LookRecord, Sighting, Source},
};
use self::{fingerprint::Fingerprint, miss_streak::MissStreak, warnings::Warning};
use crate::domain::display_as_json_name;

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
    clap::ValueEnum,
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
    pub platform: String,
    pub post_id: Option<String>,
    pub title: Option<String>,
    pub text: Option<String>,
    pub skip: Vec<Listing>,
    pub browser: bool,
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
    /// Its whole host is answering "not found", so its own absence proves nothing yet.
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
    pub conditions: Vec<crate::domain::verdict::Condition>,
    pub shown: Shown,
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
    #[serde(rename = "doubts")]
    miss_streak: MissStreak,
    listing_misses: u32,
    unsettled_late_looks: u32,
    last_definite_at: Option<Timestamp>,
    walls_in_a_row: u32,
    last_confirmed_day: Option<Date>,
    unread_since: Option<Timestamp>,
    warned: BTreeSet<Warning>,
}

/// A task as programs read it.
#[derive(Serialize, schemars::JsonSchema)]
pub(crate) struct TaskView<'a> {
    pub id: String,
    pub url: &'a str,
    pub platform: &'a str,
    pub post_id: Option<&'a str>,
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub account: Option<&'a str>,
    pub job: Option<String>,
    pub labels: &'a BTreeMap<String, String>,
    pub status: TaskStatus,
    pub state: Option<State>,
    pub held: bool,
    pub reason: &'a Message,
    pub skipped: BTreeSet<Listing>,
    #[schemars(with = "String")]
    pub added_at: Timestamp,
    #[schemars(with = "String")]
    pub published_at: Timestamp,
    #[schemars(with = "Option<String>")]
    pub first_readable_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub listed_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub verified_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub last_confirmed_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub lost_at: Option<Timestamp>,
    pub days_confirmed: u32,
    #[schemars(with = "String")]
    pub watch_until: Timestamp,
    #[schemars(with = "Option<String>")]
    pub next_check_at: Option<Timestamp>,
    pub counts: Counts,
}

impl Task {
    pub fn view(&self) -> TaskView<'_> {
        TaskView {
            id: self.id.to_string(),
            url: &self.url,
            platform: &self.platform,
            post_id: self.post_id.as_deref(),
            title: self.display_title(),
            author: self.shown.author.as_deref(),
            account: self.account.as_deref(),
            job: self.job.map(|job| job.to_string()),
            labels: &self.labels,
            status: self.status,
            state: self.state,
            held: self.held,
            reason: &self.reason,
            skipped: self.skip.iter().chain(&self.skipped).copied().collect(),
            added_at: self.added_at,
            published_at: self.published_at,
            first_readable_at: self.first_readable_at,
            listed_at: self.listed_at,
            verified_at: self.verified_at,
            last_confirmed_at: self.last_confirmed_at,
            lost_at: self.lost_at,
            days_confirmed: self.days_confirmed,
            watch_until: self.watch_until,
            next_check_at: self.next_check_at,
            counts: self.counts,
        }
    }

    /// The title that was given, else the one that the page showed.
    pub fn display_title(&self) -> Option<&str> {
        self.title.as_deref().or(self.shown.title.as_deref())
    }

    /// A held task must not read as verified.
    pub fn standing(&self) -> String {
        if self.held {
            "held".into()
        } else {
            self.status.to_string()
        }
    }

    /// The same in the reader's language.
    pub fn standing_label(&self) -> Message {
        if self.held {
            phrase::held()
        } else {
            phrase::task_status(self.status)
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

    /// Whether a recording made at `time` is fresh enough to count as a look.
    pub fn may_learn_from(&self, time: Timestamp, now: Timestamp) -> bool {
        let is_recent = now.duration_since(time) <= jiff::SignedDuration::from_hours(24);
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

    /// What its next look asks.
    pub fn check_options(&self, now: Timestamp) -> CheckOptions {
        CheckOptions {
            url: self.url.clone(),
            title: self.title.clone(),
            text: self.text.clone(),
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
    let letters = title
        .nfkc()
        .flat_map(char::to_lowercase)
        .filter(|letter| letter.is_alphanumeric());
    Some(letters.take(80).collect::<String>()).filter(|article| !article.is_empty())
}
