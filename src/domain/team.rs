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
    typed::{Span, Written},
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
    /// Where its posts are listed, in place of its profile: RSS, Atom, a sitemap or a WeChat album.
    pub feed: Option<Url>,
    /// Whether every new post on its list is watched.
    #[serde(default)]
    pub follow: bool,
    /// Whether each article is expected here, with or without a job.
    #[serde(default)]
    pub every_article: bool,
    /// The name that its posts show.
    pub author: Option<String>,
    pub follower_target: Option<NonZeroU32>,
    pub target_date: Option<ConfigDate>,
    /// A program and its arguments. What it prints is imported, once a day.
    pub collect: Option<Vec<String>>,
    pub collect_timeout: Option<Span>,
    /// The environment variable that holds the secret of Zhihu's API for owners.
    pub api_secret_env: Option<String>,
}

/// A date, in quotes or not.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct ConfigDate(pub Date);

impl TryFrom<toml::Value> for ConfigDate {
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

    pub fn list_address(&self) -> Option<&Url> {
        self.feed.as_ref().or(self.profile.as_ref())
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

    pub fn account(self, name: &str) -> Option<&'a Account> {
        self.accounts.iter().find(|known| known.name == name)
    }

    /// The accounts on a platform that an agent's job may publish on: its own there or, if it has none, all.
    pub fn usable_by(self, agent: &str, platform: &str) -> Vec<&'a Account> {
        let accounts = self.accounts.iter();
        let there = accounts.filter(|account| account.platform == platform);
        let (own, others): (Vec<_>, _) =
            there.partition(|account| account.is_answered_for_by(agent));
        if own.is_empty() { others } else { own }
    }

    /// Those on which the agent answers for an account.
    pub fn platforms_of(self, agent: &str) -> impl Iterator<Item = &'a String> {
        let own = self
            .accounts
            .iter()
            .filter(move |account| account.is_answered_for_by(agent));
        own.map(|account| &account.platform)
    }

    /// The agent that answers for an account.
    pub fn agent_of(self, account: &str) -> Option<&'a str> {
        self.account(account)?.agent.as_deref()
    }
}
