//! The accounts that posts belong to, and the agents that answer for them.

use std::num::NonZeroU32;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{
    display_as_json_name,
    message::{Message, message},
    serde_error::SerdeError,
    task::Task,
    typed::Written,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Platform,
    Director,
    Owner,
    /// Reads all figures and submits reviews
    Analyst,
    /// Only imports counts
    Collector,
    /// The agent runtime's hook, which only records real deliveries. No agent can have it.
    Hook,
}

display_as_json_name!(Role);

impl Role {
    pub fn label(self) -> Message {
        message!("team-role", name = self.to_string())
    }
}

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
    type Error = SerdeError;

    fn try_from(value: toml::Value) -> Result<Self, SerdeError> {
        let typed = value
            .as_str()
            .map_or_else(|| value.to_string(), String::from);
        Ok(Self(Written::parse(&typed)?.date))
    }
}

impl Account {
    pub fn is_answered_for_by(&self, agent: &str) -> bool {
        self.agent.as_deref() == Some(agent)
    }

    /// Whether the task's page shows an author, and that is not this account's.
    pub fn is_by_another(&self, task: &Task) -> bool {
        let (Some(own), Some(shown)) = (&self.author, &task.shown.author) else {
            return false;
        };
        own.trim() != shown.trim() && !pubverify_probes::same_title(own, shown)
    }
}

/// Everyone whom the configuration names.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Team<'a> {
    pub agents: &'a [Agent],
    pub accounts: &'a [Account],
}

impl<'a> Team<'a> {
    pub fn role_of(self, agent: &str) -> Option<Role> {
        let known = self.agents.iter().find(|known| known.name == agent)?;
        Some(known.role)
    }

    /// The agent that answers for an account.
    pub fn agent_of(self, account: &str) -> Option<&'a str> {
        let known = self.accounts.iter().find(|known| known.name == account)?;
        known.agent.as_deref()
    }
}
