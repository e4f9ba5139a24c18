//! The accounts that posts belong to, and the agents that answer for them.

use crate::domain::typed::Written;
use std::num::NonZeroU32;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::domain::{display_as_json_name, error::Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Platform,
    Director,
    Owner,
    /// The agent runtime's hook, which only records real deliveries. No agent can have it.
    Hook,
}

display_as_json_name!(Role);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Agent {
    pub name: String,
    pub role: Role,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Account {
    pub name: String,
    pub platform: String,
    pub agent: Option<String>,
    pub profile: Option<Url>,
    /// The name that its posts show.
    pub author: Option<String>,
    pub follower_target: Option<NonZeroU32>,
    pub target_date: Option<Day>,
}

/// A date, in quotes or not.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct Day(pub Date);

impl TryFrom<toml::Value> for Day {
    type Error = crate::domain::error::Error;

    fn try_from(value: toml::Value) -> Result<Self> {
        Written::parse(
            &value
                .as_str()
                .map_or_else(|| value.to_string(), String::from),
        )
        .map(|written| Self(written.date))
    }
}

impl Account {
    /// Whether the task's page shows an author, and that is not this account's.
    pub fn is_by_another(&self, task: &crate::domain::task::Task) -> bool {
        self.author
            .as_ref()
            .zip(task.shown.author.as_ref())
            .is_some_and(|(own, shown)| {
                own.trim() != shown.trim() && !pubverify_probes::same_title(own, shown)
            })
    }
}
