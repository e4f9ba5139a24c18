//! The raw counts that a snapshot is computed from, in schema version 1.

use crate::domain::typed::Written;
use std::collections::{BTreeMap, HashSet};

use jiff::{Timestamp, civil::Date};
use pubverify_probes::Precision;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Number;

use super::SCHEMA_VERSION;
use crate::domain::{
    display_as_json_name,
    error::{Result, fault},
};

/// A count; null is "not confirmed".
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Tally(pub Option<u64>);

impl<'de> Deserialize<'de> for Tally {
    /// Unlike an `Option`, it may not be left out.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            value if value.is_null() || value.is_u64() => Ok(Self(value.as_u64())),
            value => Err(serde::de::Error::custom(format!(
                "{value} is no count; give a whole number that is not negative, or null if it is not confirmed"
            ))),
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
        let stray = self.0.keys().find(|key| !fields.contains(&key.as_str()));
        stray.map_or(Ok(()), |key| {
            Err(fault!(
                "{path}.readings.{key}: unknown field; use one of {}",
                fields.join(", ")
            ))
        })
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

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Benchmark {
    pub name: String,
    pub value: Number,
    pub source: String,
    pub date: String,
}

fn distinct<'a>(ids: impl Iterator<Item = (String, &'a String)>) -> Result<()> {
    let mut seen = HashSet::new();
    for (path, id) in ids {
        filled(&format!("{path}.id"), id)?;
        if !seen.insert(id.trim()) {
            return Err(fault!("{path}.id: the post `{id}` stands twice; keep one"));
        }
    }
    Ok(())
}

fn filled(path: &str, text: &str) -> Result<()> {
    if text.trim().is_empty() {
        Err(fault!("{path}: it is empty; fill it in"))
    } else {
        Ok(())
    }
}

fn indexed<'a, T>(
    name: &'a str,
    items: impl IntoIterator<Item = &'a T> + 'a,
) -> impl Iterator<Item = (String, &'a T)>
where
    T: 'a,
{
    items
        .into_iter()
        .enumerate()
        .map(move |(at, item)| (format!("{name}[{at}]"), item))
}

impl Input {
    pub(super) fn check(&self) -> Result<()> {
        if self.schema_version != SCHEMA_VERSION {
            return Err(fault!(
                "schema_version: this pubverify computes version {SCHEMA_VERSION}, not {}; upgrade pubverify",
                self.schema_version
            ));
        }
        [
            ("account", &self.account),
            ("platform", &self.platform),
            ("source", &self.source),
        ]
        .into_iter()
        .try_for_each(|(path, text)| filled(path, text))?;
        Written::parse(&self.collected_at).map_err(|error| error.at("collected_at"))?;
        let followers = &self.followers;
        let positive = [
            ("target", followers.target.0.map(|target| target as f64)),
            ("days_elapsed", followers.days_elapsed.as_f64()),
            (
                "days_remaining",
                followers.days_remaining.as_ref().and_then(Number::as_f64),
            ),
        ];
        if let Some((name, _)) = positive
            .iter()
            .find(|(_, number)| number.is_some_and(|number| number < 1e-6))
        {
            return Err(fault!("followers.{name}: it must be above 0"));
        }
        followers
            .readings
            .check("followers", &["current", "previous"])?;

        let counted = || indexed("posts", &self.posts);
        for (path, post) in
            counted().chain(indexed("unconfirmed", self.unconfirmed.iter().flatten()))
        {
            post.readings.check(
                &path,
                &[
                    "reads",
                    "favorites",
                    "likes",
                    "comments",
                    "shares",
                    "previous_reads",
                ],
            )?;
            if post.has_more_favorites_than_reads() {
                return Err(fault!(
                    "{path}.favorites: the post `{}` has more favourites than reads; check whether the two were swapped",
                    post.id
                ));
            }
        }
        let verified_ids = || counted().map(|(path, post)| (path, &post.id));
        distinct(
            verified_ids().chain(
                indexed("left_out", self.left_out.iter().flatten())
                    .map(|(path, post)| (path, &post.id)),
            ),
        )?;
        distinct(
            verified_ids().chain(
                indexed("unconfirmed", self.unconfirmed.iter().flatten())
                    .map(|(path, post)| (path, &post.id)),
            ),
        )?;
        distinct(
            indexed("submissions", self.submissions.iter().flatten())
                .map(|(path, post)| (path, &post.id)),
        )?;

        for (path, benchmark) in indexed("benchmarks", &self.benchmarks) {
            filled(&format!("{path}.name"), &benchmark.name)?;
            filled(&format!("{path}.source"), &benchmark.source)?;
            // A month or a year is date enough for a published benchmark.
            if !benchmark
                .date
                .contains(|letter: char| letter.is_ascii_digit())
            {
                return Err(fault!(
                    "{path}.date: say when it was measured, like 2027-01-05"
                ));
            }
        }
        Ok(())
    }
}
