//! The facts that a version 2 snapshot is computed from.

use std::collections::HashSet;

use jiff::{Timestamp, civil::Date};
use pubverify_probes::{Precision, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::domain::{
    display_as_json_name,
    error::{Error, Result},
    kpi::frozen::input::{self, Benchmark, Standing, Window},
    message::{Message, message, stored},
};

pub(crate) const VERSION: u32 = 2;

/// The counts of several accounts, and what their agents did.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "TeamInput")]
pub(crate) struct Input {
    pub schema_version: u32,
    pub window: Window,
    pub accounts: Vec<Account>,
    pub agents: Vec<Agent>,
    /// What went wrong within the window, oldest first.
    pub problems: Vec<Problem>,
    pub benchmarks: Vec<Benchmark>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Account {
    /// The account's version 1 input.
    pub counts: input::Input,
    pub posts: Vec<Post>,
    /// Each day's last count of followers, from the window before on; else the last that there is.
    pub followers_by_day: Vec<Observation>,
    /// The reads that its back end gives for the whole account, within the window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated: Option<Stated>,
    /// The same for the window before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previously_stated: Option<Stated>,
}

impl Account {
    pub fn platform_of<'a>(&'a self, post: &'a Post) -> &'a str {
        post.platform.as_ref().unwrap_or(&self.counts.platform)
    }
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Post {
    pub id: String,
    pub url: String,
    /// Where it is, if that is not its account's platform.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The same for all the copies of one article.
    pub article: String,
    pub status: Standing,
    /// Its last count of reads before the window's end, however old.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_read: Option<Observation>,
    /// Its reads over the window, if they count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<Stretch>,
    /// Its reads over the window before, if they count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Stretch>,
}

/// What is known of one post's reads over one window.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stretch {
    /// If not, no look could confirm or deny the post, and only imports speak for it.
    pub verified: bool,
    /// It was published within that window, and so starts from 0.
    pub new: bool,
    /// Only whoever added it says that it was published within that window, and its first count was high.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub age_in_doubt: bool,
    /// The last running total before that window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Observation>,
    /// The last running total before its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<Observation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated: Option<Stated>,
}

/// One count, with when and where it was read.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Observation {
    pub value: u64,
    /// `exact`, `rounded` or `at_least`.
    #[schemars(with = "String")]
    pub precision: Precision,
    #[schemars(with = "String")]
    pub at: Timestamp,
    /// The day of `at`, in the window's zone.
    #[schemars(with = "String")]
    pub date: Date,
    pub source: String,
    /// It comes from an owner's export, not from a public page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    /// It is too old to confirm the count at the edge that it stands for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stale: bool,
}

/// Reads as an export gives them for a window: its daily rows added up, or its figure for just those days.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stated {
    /// Dated by its last day.
    pub reads: Observation,
    /// The days for which the export has no row.
    pub missing_days: u32,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Agent {
    pub name: String,
    pub claims: Vec<Claim>,
    /// How often pubverify had to tell the owner of a job's start or end in its place.
    pub missed_reports: u32,
}

/// A post that an agent said it had published.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim {
    /// The task; absent for a post that a finished job expected and never got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub platform: String,
    /// `failed` too for a post that was never handed in, or is by another author.
    pub status: Standing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_to_visible: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ProblemKind {
    PostFailed,
    PostLost,
    AnotherAuthor,
    NeverHandedIn,
    JobFailed,
    JobOverdue,
}

display_as_json_name!(ProblemKind);

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Problem {
    pub kind: ProblemKind,
    #[schemars(with = "String")]
    pub date: Date,
    /// Of the task or the job.
    pub id: String,
    /// The post's title or link, or the job's name.
    pub title: String,
    /// A name that pubverify gave the job, as a code and its arguments, so that it can be read in any language.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "stored::option"
    )]
    #[schemars(with = "Option<serde_json::Value>")]
    pub name: Option<Message>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// What a reader found in the post's place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
}

fn distinct<'a>(list: &str, names: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut seen = HashSet::new();
    for (index, name) in names.enumerate() {
        if !seen.insert(name) {
            let error = Error::new(message!("kpi-name-twice", name));
            return Err(error.at(format!("{list}[{index}]")));
        }
    }
    Ok(())
}

impl Input {
    pub(super) fn check(&self) -> Result<()> {
        input::check_version(self.schema_version, VERSION)?;
        if self.accounts.is_empty() {
            return Err(Error::new(message!("kpi-empty")).at("accounts"));
        }
        for (index, account) in self.accounts.iter().enumerate() {
            let place = format!("accounts[{index}].counts");
            account.counts.check().map_err(|error| error.at(place))?;
        }
        distinct(
            "accounts",
            self.accounts.iter().map(|account| &account.counts.account),
        )?;
        distinct("agents", self.agents.iter().map(|agent| &agent.name))?;
        input::check_benchmarks(&self.benchmarks)
    }
}
