//! The configuration file, checked as it loads. None is needed to start.

pub(crate) mod browser;
pub(crate) mod channel;
pub(crate) mod clock;
pub(crate) mod nightly;
pub(crate) mod platforms;
mod team;
pub(crate) mod text;

use crate::config::channel::Channel;
use crate::domain::team::{Account, Agent};
use crate::domain::typed::Span;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use etcetera::BaseStrategy;
use indexmap::IndexMap;
use jiff::{SignedDuration, civil::Time, tz::TimeZone};
use serde::{Deserialize, de::DeserializeOwned};
use toml::Spanned;

pub(crate) use self::{clock::Clock, nightly::Nightly, platforms::Platforms};
use crate::domain::{
    error::{Result, fault},
    language::Language,
    task::Rules,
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
    pub(crate) browser: browser::Settings,
    pub(crate) nightly: Option<Nightly>,
    /// Whether links from the API and MCP may lead to private addresses.
    pub(crate) allow_private_addresses: bool,
    pub(crate) platforms: Arc<Platforms>,
    pub(crate) channels: Vec<Channel>,
    pub(crate) agents: Vec<Agent>,
    pub(crate) accounts: Vec<Account>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    timezone: Option<Zone>,
    language: Option<LanguageTag>,
    request_timeout: Option<Span>,
    keep_evidence: Option<Span>,
    daily_summary: Option<TimeOfDay>,
    nightly: Option<Nightly>,
    allow_private_addresses: bool,
    browser: browser::Settings,
    platform: IndexMap<String, platforms::File>,
    channel: Vec<Spanned<Channel>>,
    agent: Vec<Spanned<Agent>>,
    account: Vec<Spanned<Account>>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct LanguageTag(Language);

impl TryFrom<String> for LanguageTag {
    type Error = &'static str;

    fn try_from(tag: String) -> std::result::Result<Self, Self::Error> {
        Language::from_tag(&tag)
            .map(Self)
            .ok_or("the language must be \"en\" or \"zh\"")
    }
}

/// The file's `language`, else the system's. It is read apart, so that the file's errors can be told in it.
pub(crate) fn readers_language(given: Option<&Path>) -> Language {
    let named = || {
        let path = named_path(given)
            .or_else(default_path)
            .filter(|path| path.is_file())?;
        let text = text::read_text(&path).ok()?;
        let (table, _errors) = toml::de::DeTable::parse_recoverable(&text);
        Language::from_tag(table.get_ref().get("language")?.get_ref().as_str()?)
    };
    named().unwrap_or_else(system_language)
}

pub(crate) fn system_language() -> Language {
    sys_locale::get_locale()
        .and_then(|tag| Language::from_tag(&tag))
        .unwrap_or_default()
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Zone(TimeZone);

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        TimeZone::get(name.trim())
            .map(Self)
            .map_err(|_| format!("`{name}` is not a time zone; use a name like Asia/Shanghai"))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct TimeOfDay(pub Time);

impl TryFrom<toml::Value> for TimeOfDay {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> std::result::Result<Self, Self::Error> {
        let text = value
            .as_str()
            .map_or_else(|| value.to_string(), |text| text.trim().replace('：', ":"));
        let padded = if text.find(':') == Some(1) {
            format!("0{text}")
        } else {
            text
        };
        padded
            .parse()
            .ok()
            .filter(|_| padded.contains(':'))
            .map(Self)
            .ok_or("this is not a time of day; write it like \"09:07\"")
    }
}

/// The sections, once each has passed `check` and no two share a name. Errors name the section's line.
fn checked<T>(
    sections: Vec<Spanned<T>>,
    (text, path): (&str, &Path),
    name: fn(&T) -> &String,
    check: impl Fn(&T) -> Result<()>,
) -> Result<Vec<T>> {
    let mut passed: Vec<T> = Vec::new();
    for section in sections {
        let place = format!(
            "{}, line {} ({})",
            path.display(),
            line_at(text, section.span().start),
            name(section.get_ref())
        );
        let place = place.trim_end_matches(" ()");
        let section = section.into_inner();
        if name(&section).trim().is_empty()
            || passed.iter().any(|earlier| name(earlier) == name(&section))
        {
            return Err(fault!("this name is empty or used twice; give each its own").at(place));
        }
        check(&section).map_err(|error| error.at(place))?;
        passed.push(section);
    }
    Ok(passed)
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)]
        .matches('\n')
        .count()
        + 1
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
            crate::config::text::read_text(&path)?
        } else {
            String::new()
        };
        Self::parse(
            &text,
            &path,
            path.parent()
                .map(|folder| folder.join("platforms"))
                .as_deref(),
        )
    }

    pub(crate) fn parse(text: &str, path: &Path, platform_folder: Option<&Path>) -> Result<Self> {
        let file: File = parse_toml(text, path)?;
        let mut raw: toml::Table = parse_toml(text, path)?;
        let overrides = if let Some(toml::Value::Table(table)) = raw.remove("platform") {
            table
        } else {
            toml::Table::new()
        };
        let platforms = Platforms::load(platform_folder, overrides, path)?;
        let agents = checked(file.agent, (text, path), |agent| &agent.name, Agent::check)?;
        let timezone = file.timezone.map(|Zone(zone)| zone);
        Ok(Self {
            zone: timezone.clone().unwrap_or_else(TimeZone::system),
            keep_evidence: file
                .keep_evidence
                .map_or(SignedDuration::from_hours(90 * 24), |Span(span)| span),
            daily_summary: file.daily_summary.map(|TimeOfDay(time)| time),
            channels: checked(
                file.channel,
                (text, path),
                |channel| &channel.name,
                Channel::check,
            )?,
            accounts: checked(
                file.account,
                (text, path),
                |account| &account.name,
                |account| account.check(&platforms, &agents),
            )?,
            agents,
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

    pub(crate) fn account(&self, name: &str) -> Option<&Account> {
        self.accounts.iter().find(|account| account.name == name)
    }

    pub(crate) fn agent(&self, name: &str) -> Option<&Agent> {
        self.agents.iter().find(|agent| agent.name == name)
    }

    pub(crate) fn named_account(&self, name: &str) -> Result<&Account> {
        self.account(name).ok_or_else(|| {
            fault!(
                "no account is named {name}; add an [[account]] with that name and its platform to the configuration"
            )
        })
    }

    pub(crate) fn rules(&self, platform: &str, account: Option<&str>) -> Rules<'_> {
        Rules {
            platform: self.platforms.get(platform),
            zone: &self.zone,
            watch_for_good: account.is_some_and(|name| self.account(name).is_some()),
        }
    }
}

pub(crate) fn named_path(given: Option<&Path>) -> Option<PathBuf> {
    given.map(Path::to_owned).or_else(|| {
        std::env::var_os("PUBVERIFY_CONFIG")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
    })
}

pub(crate) fn default_path() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy()
            .ok()?
            .config_dir()
            .join("pubverify")
            .join("config.toml"),
    )
}

/// Errors name the line but never show it, since it may hold a secret.
fn parse_toml<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let number = line_at(text, error.span().map_or(0, |span| span.start));
        let line = text.lines().nth(number - 1).unwrap_or("");
        let key = line
            .split_once('=')
            .map(|(key, _)| key.trim())
            .filter(|key| {
                key.chars()
                    .all(|letter| letter.is_alphanumeric() || "_.-".contains(letter))
            });
        let hint = if line.contains(['“', '”', '‘', '’', '＝', '，', '【', '\u{3000}', '\u{a0}'])
        {
            "; this line has curly quotes or full-width marks, so retype it with plain ones"
        } else {
            ""
        };
        let place = format!(
            "{}, line {number}{}",
            path.display(),
            key.map(|key| format!(" ({key})")).unwrap_or_default()
        );
        fault!(
            "{}{hint}",
            error
                .message()
                .trim()
                .replace("expected f64", "expected a number, with no quotes")
        )
        .at(place)
    })
}
