//! The configuration file, checked as it loads. None is needed to start.

pub(crate) mod browser;
pub(crate) mod channel;
pub(crate) mod clock;
mod collectors;
pub(crate) mod location;
pub(crate) mod nightly;
pub(crate) mod platforms;
mod source;
mod team;
pub(crate) mod text;
mod values;

use std::{path::Path, sync::Arc, time::Duration};

use indexmap::IndexMap;
use jiff::{SignedDuration, civil::Time, tz::TimeZone};
use serde::Deserialize;
use toml::Spanned;
use url::Url;

pub(crate) use self::{clock::Clock, nightly::Nightly, platforms::Platforms, values::TimeOfDay};
use self::{
    location::{default_path, named_path, system_language},
    source::{ConfigSource, parse_toml},
    values::{ConfigZone, LanguageTag, PublicUrl},
};
use crate::{
    config::channel::Channel,
    domain::{
        error::{Error, Result},
        message::{Language, message},
        task::Rules,
        team::{Account, Agent},
        typed::Span,
    },
};

/// The settings that checks run with.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) clock: Clock,
    pub(crate) timezone: Option<TimeZone>,
    pub(crate) request_timeout: Duration,
    pub(crate) zone: TimeZone,
    pub(crate) language: Language,
    pub(crate) keep_evidence: SignedDuration,
    pub(crate) daily_summary: Option<Time>,
    /// Where the dashboard is reached, for links in messages.
    pub(crate) public_url: Option<Url>,
    pub(crate) browser: browser::BrowserConfig,
    pub(crate) nightly: Option<Nightly>,
    /// Whether links from the API and MCP may lead to private addresses.
    pub(crate) allow_private_addresses: bool,
    pub(crate) platforms: Arc<Platforms>,
    pub(crate) channels: Vec<Channel>,
    pub(crate) agents: Vec<Agent>,
    pub(crate) accounts: Vec<Account>,
    pub(crate) secret_variables: Vec<String>,
    pub(crate) benchmarks: Vec<nightly::BenchmarkConfig>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConfigFile {
    timezone: Option<ConfigZone>,
    language: Option<LanguageTag>,
    request_timeout: Option<Span>,
    keep_evidence: Option<Span>,
    daily_summary: Option<TimeOfDay>,
    public_url: Option<PublicUrl>,
    nightly: Option<Nightly>,
    allow_private_addresses: bool,
    browser: browser::BrowserConfig,
    platform: IndexMap<String, platforms::PlatformFile>,
    channel: Vec<Spanned<Channel>>,
    agent: Vec<Spanned<Agent>>,
    account: Vec<Spanned<Account>>,
    benchmark: Vec<nightly::BenchmarkConfig>,
}

impl Config {
    /// Reads the file at `path`, else the one that `PUBVERIFY_CONFIG` names, else the one in the
    /// user's configuration folder, else uses the defaults.
    ///
    /// # Errors
    /// When a file that was named cannot be read, or any file is wrong.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let named = named_path(path);
        let must_exist = named.is_some();
        let path = named.or_else(default_path).unwrap_or_default();
        let text = if must_exist || path.exists() {
            text::read_text(&path, text::Largest::Writing)?
        } else {
            String::new()
        };
        Self::of_file(&text, &path)
    }

    /// With the platform files that lie beside `path`.
    pub(crate) fn of_file(text: &str, path: &Path) -> Result<Self> {
        let platform_folder = path.parent().map(|folder| folder.join("platforms"));
        Self::parse(text, path, platform_folder.as_deref())
    }

    pub(crate) fn parse(text: &str, path: &Path, platform_folder: Option<&Path>) -> Result<Self> {
        let source = ConfigSource { text, path };
        let file: ConfigFile = parse_toml(text, path)?;
        let mut raw: toml::Table = parse_toml(text, path)?;
        let overrides = if let Some(toml::Value::Table(table)) = raw.remove("platform") {
            table
        } else {
            toml::Table::new()
        };
        let platforms = Platforms::load(platform_folder, overrides, path)?;
        let agents = source.sections(file.agent, |agent| &agent.name, Agent::check)?;
        let timezone = file.timezone.map(|ConfigZone(zone)| zone);
        Ok(Self {
            zone: timezone.clone().unwrap_or_else(TimeZone::system),
            keep_evidence: file
                .keep_evidence
                .map_or(SignedDuration::from_hours(90 * 24), |Span(span)| span),
            daily_summary: file.daily_summary.map(|TimeOfDay(time)| time),
            public_url: file.public_url.map(|PublicUrl(url)| url),
            channels: source.sections(file.channel, |channel| &channel.name, Channel::check)?,
            accounts: source.sections(
                file.account,
                |account| &account.name,
                |account| account.check(&platforms, &agents),
            )?,
            agents,
            secret_variables: collectors::secret_variables(&raw),
            benchmarks: file.benchmark,
            nightly: file.nightly,
            language: file
                .language
                .map_or_else(system_language, |LanguageTag(language)| language),
            browser: file.browser,
            allow_private_addresses: file.allow_private_addresses,
            clock: Clock::from_env()?,
            timezone,
            request_timeout: file
                .request_timeout
                .map_or(Duration::from_secs(20), |Span(span)| span.unsigned_abs()),
            platforms: Arc::new(platforms),
        })
    }

    /// The zone of typed times that name none.
    pub(crate) fn zone(&self) -> &TimeZone {
        &self.zone
    }

    /// Whether a person reads any of the channels.
    pub(crate) fn has_chat(&self) -> bool {
        self.channels.iter().any(Channel::is_chat)
    }

    pub(crate) fn account(&self, name: &str) -> Option<&Account> {
        self.accounts.iter().find(|account| account.name == name)
    }

    pub(crate) fn agent(&self, name: &str) -> Option<&Agent> {
        self.agents.iter().find(|agent| agent.name == name)
    }

    pub(crate) fn named_account(&self, name: &str) -> Result<&Account> {
        self.account(name)
            .ok_or_else(|| Error::new(message!("config-no-such-account", name)))
    }

    pub(crate) fn rules(&self, platform: &str, account: Option<&str>) -> Rules<'_> {
        Rules {
            platform: self.platforms.get(platform),
            zone: &self.zone,
            watch_for_good: account.is_some_and(|name| self.account(name).is_some()),
        }
    }
}
