//! The configuration's small values, each checked as it is read.

use jiff::{civil::Time, tz::TimeZone};
use serde::Deserialize;
use url::Url;

use crate::domain::{
    chat::QuietHours,
    message::{Language, message},
    serde_error::SerdeError,
};

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct LanguageTag(pub Language);

impl TryFrom<String> for LanguageTag {
    type Error = SerdeError;

    fn try_from(tag: String) -> Result<Self, SerdeError> {
        let language = Language::from_tag(&tag).ok_or_else(|| message!("config-not-a-language"))?;
        Ok(Self(language))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ConfigZone(pub TimeZone);

impl TryFrom<String> for ConfigZone {
    type Error = SerdeError;

    fn try_from(name: String) -> Result<Self, SerdeError> {
        let zone = TimeZone::get(name.trim()).map_err(|_| message!("config-not-a-zone", name))?;
        Ok(Self(zone))
    }
}

/// In quotes, or as TOML's own time.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct TimeOfDay(pub Time);

impl TryFrom<toml::Value> for TimeOfDay {
    type Error = SerdeError;

    fn try_from(value: toml::Value) -> Result<Self, SerdeError> {
        let typed = match value.as_str() {
            Some(text) => text.trim().replace('：', ":"),
            None => value.to_string(),
        };
        let time = match typed.find(':') {
            Some(1) => format!("0{typed}").parse().ok(),
            Some(_) => typed.parse().ok(),
            None => None,
        };
        time.map(Self)
            .ok_or_else(|| message!("config-not-a-time-of-day").into())
    }
}

/// "23:00-08:00", with any dash that a keyboard gives.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hours(pub QuietHours);

impl TryFrom<String> for Hours {
    type Error = SerdeError;

    fn try_from(typed: String) -> Result<Self, SerdeError> {
        let time = |text: &str| match text.trim() {
            "24:00" => Some(Time::midnight()),
            text => Some(TimeOfDay::try_from(toml::Value::from(text)).ok()?.0),
        };
        let ends = typed.split_once(['-', '–', '—', '－', '~', '～']);
        match ends.and_then(|(from, to)| time(from).zip(time(to))) {
            Some((from, to)) if from != to => Ok(Self(QuietHours { from, to })),
            _ => Err(message!("chat-bad-quiet-hours").into()),
        }
    }
}

/// An origin and no more: the dashboard's own links start at the root, and a sign-in link holds a token.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct PublicUrl(pub Url);

impl TryFrom<String> for PublicUrl {
    type Error = SerdeError;

    fn try_from(typed: String) -> Result<Self, SerdeError> {
        let is_origin = |url: &Url| {
            ["http", "https"].contains(&url.scheme())
                && url.as_str() == format!("{}/", url.origin().ascii_serialization())
        };
        let url = Url::parse(typed.trim()).ok().filter(is_origin);
        Ok(Self(url.ok_or_else(|| message!("chat-bad-public-url"))?))
    }
}
