//! A `[[channel]]` of the configuration. Secrets in the environment are read only when it is about to send.

use std::{collections::BTreeMap, fmt};

use jiff::{Timestamp, tz::TimeZone};
use serde::{Deserialize, Deserializer, Serialize};
use url::Url;

use super::values::Hours;
use crate::domain::{
    display_as_json_name,
    error::{Error, Result},
    event::{EventFilter, EventPattern, Kind},
    message::{Message, message},
};

const TELEGRAM: &str = "https://api.telegram.org";
/// In bytes.
const LONGEST_PREFIX: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Provider {
    Webhook,
    Feishu,
    Dingtalk,
    Wecom,
    Slack,
    Telegram,
    Email,
    Openclaw,
}

display_as_json_name!(Provider);

/// A text that no `{:?}` can leak.
#[derive(Clone, Deserialize)]
struct Secret(String);

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("[secret]")
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Channel {
    pub name: String,
    pub kind: Provider,
    url: Option<Secret>,
    url_env: Option<String>,
    secret: Option<Secret>,
    secret_env: Option<String>,
    events: Option<Vec<EventPattern>>,
    quiet_hours: Option<Hours>,
    #[serde(default)]
    labels: BTreeMap<String, String>,
    #[serde(default)]
    pub prefix: String,
    pub chat_id: Option<serde_json::Value>,
    pub message_thread_id: Option<i64>,
    pub from: Option<String>,
    #[serde(default, deserialize_with = "one_or_many")]
    pub to: Vec<String>,
    /// For OpenClaw: the agent that gets the message.
    pub agent: Option<String>,
}

fn one_or_many<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "an address, or a list of addresses")]
    enum Addresses {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Addresses::deserialize(deserializer)? {
        Addresses::One(address) => vec![address],
        Addresses::Many(addresses) => addresses,
    })
}

impl Channel {
    /// The events that it takes.
    pub fn filter(&self) -> EventFilter {
        let mut filter = match self.kind {
            // Each message to OpenClaw costs a model's turn.
            Provider::Openclaw => EventFilter::of_kinds(&[Kind::Error, Kind::Delegate]),
            _ => EventFilter::of_kinds(&Kind::ALL),
        };
        filter.patterns = self.events.clone().unwrap_or(filter.patterns);
        filter.labels.clone_from(&self.labels);
        filter.is_chat_default = self.is_chat() && self.events.is_none();
        filter
    }

    /// When its quiet hours end, if `now` is within them.
    pub fn quiet_until(&self, now: Timestamp, zone: &TimeZone) -> Option<Timestamp> {
        self.quiet_hours?.0.end(now, zone)
    }

    pub fn is_chat(&self) -> bool {
        !matches!(self.kind, Provider::Webhook | Provider::Openclaw)
    }

    /// Checks what can be checked without the environment, which `check` and `add` do not need.
    pub fn check(&self) -> Result<()> {
        if let Some(keys) = self.missing_keys() {
            return Err(Error::new(message!(
                "notify-needs-keys",
                kind = self.kind.to_string(),
                keys
            )));
        }
        if self.prefix.len() > LONGEST_PREFIX {
            return Err(Error::new(message!(
                "notify-long-prefix",
                most = LONGEST_PREFIX
            )));
        }
        let mut addresses = self.from.iter().chain(&self.to);
        if let Some(address) =
            addresses.find(|address| address.parse::<lettre::message::Mailbox>().is_err())
        {
            return Err(Error::new(message!("notify-bad-address", address)));
        }
        match &self.url {
            Some(Secret(url)) => self.parse_url(url).map(drop),
            None => Ok(()),
        }
    }

    fn missing_keys(&self) -> Option<Message> {
        let has_url = self.url.is_some() || self.url_env.is_some();
        let has_secret = self.secret.is_some() || self.secret_env.is_some();
        match self.kind {
            Provider::Telegram if self.chat_id.is_none() => Some("`chat_id`".into()),
            Provider::Telegram => {
                (!has_url && !has_secret).then(|| message!("notify-key-bot-token"))
            }
            Provider::Email if self.from.is_none() || self.to.is_empty() => {
                Some(message!("notify-keys-from-to"))
            }
            Provider::Openclaw if !has_secret => Some(message!("notify-key-hooks-token")),
            _ => (!has_url).then(|| message!("notify-keys-url")),
        }
    }

    fn parse_url(&self, text: &str) -> Result<Url> {
        let [secure, plain] = match self.kind {
            Provider::Email => ["smtps", "smtp"],
            _ => ["https", "http"],
        };
        Url::parse(text.trim())
            .ok()
            .filter(|url| [secure, plain].contains(&url.scheme()) && url.has_host())
            .ok_or_else(|| Error::new(message!("notify-bad-url", secure, plain)))
    }

    pub fn read_url(&self) -> Result<Url> {
        match (&self.url_env, &self.url) {
            (Some(name), _) => self.parse_url(&variable("url_env", name)?),
            (None, Some(Secret(url))) => self.parse_url(url),
            // `check` lets no other kind go without.
            (None, None) => self.parse_url(TELEGRAM),
        }
    }

    pub fn read_secret(&self) -> Result<Option<String>> {
        match (&self.secret_env, &self.secret) {
            (Some(name), _) => variable("secret_env", name).map(Some),
            (None, Some(Secret(secret))) => {
                Ok(Some(secret.trim().into()).filter(|_| !secret.trim().is_empty()))
            }
            (None, None) => Ok(None),
        }
    }
}

/// The value of the environment variable `name`, which the channel's `key` names.
fn variable(key: &str, name: &str) -> Result<String> {
    let value = std::env::var(name).unwrap_or_default();
    if !value.trim().is_empty() {
        return Ok(value.trim().into());
    }
    // What does not look like a variable's name may be the secret itself.
    let is_name = name
        .bytes()
        .all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    Err(Error::new(if is_name {
        message!("notify-variable-unset", name, key)
    } else {
        message!("notify-not-a-variable", key)
    }))
}
