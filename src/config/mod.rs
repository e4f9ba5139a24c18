//! The configuration file, checked as it loads. None is needed to start.

mod platforms;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use etcetera::BaseStrategy;
use indexmap::IndexMap;
use jiff::tz::TimeZone;
use serde::{Deserialize, de::DeserializeOwned};

pub(crate) use self::platforms::{Platform, Platforms};
use crate::{
    clock::Clock,
    error::{Result, fault},
    input::{self, Span},
};

/// The settings that checks run with.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) clock: Clock,
    pub(crate) timezone: Option<TimeZone>,
    pub(crate) request_timeout: Duration,
    pub(crate) platforms: Arc<Platforms>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    timezone: Option<Zone>,
    request_timeout: Option<Span>,
    platform: IndexMap<String, platforms::File>,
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

impl Config {
    /// Reads the file at `path`, else the one that `PUBVERIFY_CONFIG` names, else the one in the
    /// user's configuration folder, else uses the defaults.
    ///
    /// # Errors
    /// When a file that was named cannot be read, or any file is wrong.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let named = path
            .map(Path::to_owned)
            .or_else(|| std::env::var_os("PUBVERIFY_CONFIG").filter(|path| !path.is_empty()).map(PathBuf::from));
        let must_exist = named.is_some();
        let path = named.or_else(default_path).unwrap_or_default();
        let text = if must_exist || path.exists() { input::read_text(&path)? } else { String::new() };
        Self::parse(&text, &path, path.parent().map(|folder| folder.join("platforms")).as_deref())
    }

    pub(crate) fn parse(text: &str, path: &Path, platform_folder: Option<&Path>) -> Result<Self> {
        let file: File = parse_toml(text, path)?;
        let mut raw: toml::Table = parse_toml(text, path)?;
        let overrides =
            if let Some(toml::Value::Table(table)) = raw.remove("platform") { table } else { toml::Table::new() };
        Ok(Self {
            clock: Clock::from_env()?,
            timezone: file.timezone.map(|Zone(zone)| zone),
            request_timeout: file.request_timeout.map_or(Duration::from_secs(20), |Span(span)| span.unsigned_abs()),
            platforms: Arc::new(Platforms::load(platform_folder, overrides, path)?),
        })
    }

    /// The zone of typed times that name none.
    pub(crate) fn zone(&self) -> TimeZone {
        self.timezone.clone().unwrap_or_else(TimeZone::system)
    }
}

pub(crate) fn default_path() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("pubverify").join("config.toml"))
}

/// Errors name the line but never show it, since it may hold a secret.
fn parse_toml<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let start = error.span().map_or(0, |span| text.floor_char_boundary(span.start));
        let number = text[..start].matches('\n').count() + 1;
        let line = text.lines().nth(number - 1).unwrap_or("");
        let key = line
            .split_once('=')
            .map(|(key, _)| key.trim())
            .filter(|key| key.chars().all(|letter| letter.is_alphanumeric() || "_.-".contains(letter)));
        let hint = if line.contains(['“', '”', '‘', '’', '＝', '，', '【', '\u{3000}', '\u{a0}']) {
            "; this line has curly quotes or full-width marks, so retype it with plain ones"
        } else {
            ""
        };
        let place =
            format!("{}, line {number}{}", path.display(), key.map(|key| format!(" ({key})")).unwrap_or_default());
        fault!("{}{hint}", error.message().trim()).at(place)
    })
}
