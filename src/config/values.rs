//! The configuration's small values, each checked as it is read.

use jiff::{civil::Time, tz::TimeZone};
use serde::Deserialize;

use crate::domain::{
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
pub(super) struct Zone(pub TimeZone);

impl TryFrom<String> for Zone {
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
