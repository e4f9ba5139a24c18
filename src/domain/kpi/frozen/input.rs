//! The raw counts that a snapshot is computed from, in schema version 1.

use std::collections::{BTreeMap, HashSet};

use jiff::{Timestamp, civil::Date};
use pubverify_probes::Precision;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Number;

use crate::domain::{
    display_as_json_name,
    error::{Error, Result},
    message::{Message, message},
    serde_error::SerdeError,
    typed::Written,
    words,
};

pub(crate) const VERSION: u32 = 1;

/// A count; null is "not confirmed".
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Tally(pub Option<u64>);

impl<'de> Deserialize<'de> for Tally {
    /// Unlike an `Option`, it may not be left out.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            value if value.is_null() || value.is_u64() => Ok(Self(value.as_u64())),
            value => {
                let value = words::shortened(&value.to_string(), 40);
                let error = SerdeError::from(message!("kpi-no-count", value));
                Err(serde::de::Error::custom(error))
            }
        }
    }
}

/// Tells a null from a field that was left out.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> std::result::Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// One account's counts.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    pub schema_version: u32,
    pub account: String,
    pub platform: String,
    /// When the newest count was read.
    pub collected_at: String,
    /// Where the counts come from.
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
    pub followers: FollowerCounts,
    /// The verified posts.
    pub posts: Vec<PostCounts>,
    /// The posts that were not verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_out: Option<Vec<LeftOut>>,
    /// Imported counts of posts that no look could confirm or deny.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unconfirmed: Option<Vec<PostCounts>>,
    /// The posts that were published within the window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submissions: Option<Vec<Submission>>,
    pub benchmarks: Vec<Benchmark>,
}

/// Both days count.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Window {
    #[schemars(with = "String")]
    pub from: Date,
    #[schemars(with = "String")]
    pub to: Date,
    pub timezone: String,
    /// Whether its last day was not over yet.
    pub ends_today: bool,
}

impl Window {
    pub fn days(&self) -> i64 {
        self.to.duration_since(self.from).as_hours() / 24 + 1
    }
}

/// When a count was read, where, and how precisely. A count without one is exact.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Origin {
    /// `exact`, `rounded` or `at_least`.
    #[schemars(with = "String")]
    pub precision: Precision,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub at: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Origins(pub BTreeMap<String, Origin>);

impl Origins {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn precision(&self, field: &str) -> Precision {
        self.0
            .get(field)
            .map_or(Precision::Exact, |origin| origin.precision)
    }

    fn check(&self, path: &str, fields: &[&str]) -> Result<()> {
        match self.0.keys().find(|key| !fields.contains(&key.as_str())) {
            Some(key) => {
                let message = message!("kpi-unknown-reading", fields = fields.join(", "));
                refuse(&format!("{path}.readings.{key}"), message)
            }
            None => Ok(()),
        }
    }
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FollowerCounts {
    /// Null when there is no goal.
    pub target: Tally,
    pub current: Tally,
    pub previous: Tally,
    pub days_elapsed: Number,
    /// Null when the goal has no date, or its date is not after the window.
    #[serde(deserialize_with = "Option::deserialize")]
    pub days_remaining: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub target_date: Option<Date>,
    /// For `current` and `previous`.
    #[serde(default, skip_serializing_if = "Origins::is_empty")]
    pub readings: Origins,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PostCounts {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub reads: Tally,
    pub favorites: Tally,
    #[serde(
        default,
        deserialize_with = "present",
        skip_serializing_if = "Option::is_none"
    )]
    pub likes: Option<Tally>,
    #[serde(
        default,
        deserialize_with = "present",
        skip_serializing_if = "Option::is_none"
    )]
    pub comments: Option<Tally>,
    #[serde(
        default,
        deserialize_with = "present",
        skip_serializing_if = "Option::is_none"
    )]
    pub shares: Option<Tally>,
    /// Its reads at the window's start.
    #[serde(
        default,
        deserialize_with = "present",
        skip_serializing_if = "Option::is_none"
    )]
    pub previous_reads: Option<Tally>,
    /// Whether it was published within the window.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub new: bool,
    /// For each of its counts, by name.
    #[serde(default, skip_serializing_if = "Origins::is_empty")]
    pub readings: Origins,
}

impl PostCounts {
    /// A lower bound on reads contradicts nothing.
    pub fn has_more_favorites_than_reads(&self) -> bool {
        self.reads.0.is_some()
            && self.favorites.0 > self.reads.0
            && self.readings.precision("reads") != Precision::AtLeast
    }
}

/// A task's status at the window's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Standing {
    Pending,
    Verified,
    Failed,
    Unknown,
    Lost,
    Cancelled,
    /// Its whole host was answering "not found".
    Held,
}

display_as_json_name!(Standing);

impl Standing {
    /// Whether looks may yet confirm the post.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Pending | Self::Unknown | Self::Held)
    }

    pub fn message(self) -> Message {
        message!("status-name", name = self.to_string())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LeftOut {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    pub status: Standing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Submission {
    pub id: String,
    pub status: Standing,
    /// From its publication to the look that first verified it.
    pub seconds_to_visible: Tally,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Benchmark {
    pub name: String,
    pub value: Number,
    pub source: String,
    pub date: String,
}

fn refuse(path: &str, message: Message) -> Result<()> {
    Err(Error::new(message).at(path))
}

fn check_filled(path: &str, text: &str) -> Result<()> {
    if text.trim().is_empty() {
        return refuse(path, message!("kpi-empty"));
    }
    Ok(())
}

/// Each item with its path, such as `posts[0]`.
fn indexed<'a, T: 'a>(name: &str, items: impl IntoIterator<Item = &'a T>) -> Vec<(String, &'a T)> {
    let items = items.into_iter().enumerate();
    items
        .map(|(index, item)| (format!("{name}[{index}]"), item))
        .collect()
}

fn check_distinct<'a>(ids: impl IntoIterator<Item = &'a (String, &'a String)>) -> Result<()> {
    let mut seen = HashSet::new();
    for (path, id) in ids {
        let path = format!("{path}.id");
        check_filled(&path, id)?;
        if !seen.insert(id.trim()) {
            return refuse(&path, message!("kpi-post-twice", id));
        }
    }
    Ok(())
}

pub(super) fn check_version(given: u32, expected: u32) -> Result<()> {
    if given == expected {
        return Ok(());
    }
    refuse(
        "schema_version",
        message!("kpi-other-version", given, expected),
    )
}

impl Benchmark {
    /// `path` stands before the name of a field that is wrong.
    pub fn check(&self, path: &str) -> Result<()> {
        check_filled(&format!("{path}name"), &self.name)?;
        check_filled(&format!("{path}source"), &self.source)?;
        // A month or a year is date enough for a published benchmark.
        if !self.date.contains(|letter: char| letter.is_ascii_digit()) {
            return refuse(&format!("{path}date"), message!("kpi-benchmark-undated"));
        }
        Ok(())
    }
}

pub(super) fn check_benchmarks(benchmarks: &[Benchmark]) -> Result<()> {
    for (path, benchmark) in indexed("benchmarks", benchmarks) {
        benchmark.check(&format!("{path}."))?;
    }
    Ok(())
}

impl FollowerCounts {
    fn check(&self) -> Result<()> {
        let days_remaining = self.days_remaining.as_ref();
        let positive = [
            ("target", self.target.0.map(|target| target as f64)),
            ("days_elapsed", self.days_elapsed.as_f64()),
            ("days_remaining", days_remaining.and_then(Number::as_f64)),
        ];
        for (name, number) in positive {
            if number.is_some_and(|number| number < 1e-6) {
                return refuse(&format!("followers.{name}"), message!("kpi-not-positive"));
            }
        }
        self.readings.check("followers", &["current", "previous"])
    }
}

impl PostCounts {
    fn check(&self, path: &str) -> Result<()> {
        let fields = [
            "reads",
            "favorites",
            "likes",
            "comments",
            "shares",
            "previous_reads",
        ];
        self.readings.check(path, &fields)?;
        if self.has_more_favorites_than_reads() {
            let message = message!("kpi-more-favorites", id = self.id);
            return refuse(&format!("{path}.favorites"), message);
        }
        Ok(())
    }
}

impl Input {
    pub(super) fn check(&self) -> Result<()> {
        check_version(self.schema_version, VERSION)?;
        check_filled("account", &self.account)?;
        check_filled("platform", &self.platform)?;
        check_filled("source", &self.source)?;
        Written::parse(&self.collected_at).map_err(|error| error.at("collected_at"))?;
        self.followers.check()?;
        let unconfirmed = indexed("unconfirmed", self.unconfirmed.iter().flatten());
        for (path, post) in indexed("posts", &self.posts).iter().chain(&unconfirmed) {
            post.check(path)?;
        }
        self.check_ids()?;
        check_benchmarks(&self.benchmarks)
    }

    /// An unconfirmed post is among those left out too, and a submission may be in any list.
    fn check_ids(&self) -> Result<()> {
        let posts = indexed("posts", self.posts.iter().map(|post| &post.id));
        let left_out = self.left_out.iter().flatten().map(|post| &post.id);
        let unconfirmed = self.unconfirmed.iter().flatten().map(|post| &post.id);
        let submissions = self.submissions.iter().flatten().map(|post| &post.id);
        check_distinct(posts.iter().chain(&indexed("left_out", left_out)))?;
        check_distinct(posts.iter().chain(&indexed("unconfirmed", unconfirmed)))?;
        check_distinct(&indexed("submissions", submissions))
    }
}
