//! The accounts that posts belong to, and the agents that answer for them.

use std::num::NonZeroU32;

use jiff::civil::Date;
use pubverify_probes::WEB;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{
    display_as_json_name,
    message::{Message, message},
    serde_error::SerdeError,
    task::Task,
    typed::Written,
    verdict::Verdict,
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

    pub fn list_address(&self) -> Option<&Url> {
        self.feed.as_ref().or(self.profile.as_ref())
    }

    /// Whether `shown` is its author's name. `None` if it names no author.
    pub fn has_author(&self, shown: &str) -> Option<bool> {
        let own = self.author.as_ref()?;
        Some(own.trim() == shown.trim() || pubverify_probes::same_title(own, shown))
    }

    /// Whether the task's page shows an author, and that is not this account's.
    pub fn is_by_another(&self, task: &Task) -> bool {
        let shown = task.shown.author.as_ref();
        shown.and_then(|shown| self.has_author(shown)) == Some(false)
    }

    /// Whether `url` can be its post's. On other sites than the platforms, one name is many people's.
    fn may_publish_at(&self, url: &Url) -> bool {
        let site = |url: &Url| Some(url.host_str()?.trim_start_matches("www.").to_owned());
        let mut own = self.profile.iter().chain(&self.feed).peekable();
        self.platform != WEB || own.peek().is_none() || own.any(|own| site(own) == site(url))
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

    /// The one account on the post's platform whose author its page shows.
    pub fn account_shown_in(self, verdict: &Verdict) -> Option<&'a Account> {
        let author = verdict.author.as_ref()?;
        let url = verdict.url.parse().ok()?;
        let mut accounts = self.accounts.iter().filter(|account| {
            account.platform == verdict.platform
                && account.has_author(author) == Some(true)
                && account.may_publish_at(&url)
        });
        accounts.next().filter(|_| accounts.next().is_none())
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
        let known = self.accounts.iter().find(|known| known.name == account)?;
        known.agent.as_deref()
    }
}
