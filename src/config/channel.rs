//! A `[[channel]]` of the configuration, and the secrets that it needs.

use std::fmt;

use serde::Deserialize;
use url::Url;

use crate::domain::event::Kind;
use crate::domain::{
    display_as_json_name,
    error::{Result, fault},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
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
pub(crate) struct Secret(pub String);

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
    pub url: Option<Secret>,
    pub url_env: Option<String>,
    pub secret_env: Option<String>,
    events: Option<Vec<Kind>>,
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

fn one_or_many<'de, D: serde::Deserializer<'de>>(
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
    pub fn takes(&self, kind: Kind) -> bool {
        // Each message to OpenClaw costs a model's turn.
        self.events.as_ref().map_or(
            self.kind != Provider::Openclaw || matches!(kind, Kind::Error | Kind::Delegate),
            |kinds| kinds.contains(&kind),
        )
    }

    /// Whether it gets at most a message a minute, with all that is waiting.
    pub fn takes_digests(&self) -> bool {
        self.kind != Provider::Webhook
    }

    /// Checks what can be checked without the environment, which `check` and `add` do not need.
    pub fn check(&self) -> Result<()> {
        let missing = match self.kind {
            Provider::Telegram if self.chat_id.is_none() => Some("`chat_id`"),
            Provider::Email if self.from.is_none() || self.to.is_empty() => Some("`from` and `to`"),
            Provider::Telegram
                if self.url.is_none() && self.url_env.is_none() && self.secret_env.is_none() =>
            {
                Some("`secret_env`, the variable that holds the bot's token")
            }
            Provider::Openclaw if self.secret_env.is_none() => {
                Some("`secret_env`, the variable that holds hooks.token")
            }
            Provider::Telegram => None,
            _ => (self.url.is_none() && self.url_env.is_none()).then_some("`url` or `url_env`"),
        };
        if let Some(keys) = missing {
            return Err(fault!("a {} channel needs {keys}", self.kind));
        }
        if self.prefix.len() > 200 {
            return Err(fault!("`prefix` is over 200 bytes; a keyword is enough"));
        }
        if let Some(address) = self
            .from
            .iter()
            .chain(&self.to)
            .find(|address| address.parse::<lettre::message::Mailbox>().is_err())
        {
            return Err(fault!(
                "`{address}` is not an e-mail address; write it like name@example.com"
            ));
        }
        self.url
            .as_ref()
            .map_or(Ok(()), |Secret(url)| self.parse_url(url).map(drop))
    }

    pub fn parse_url(&self, text: &str) -> Result<Url> {
        let schemes = if self.kind == Provider::Email {
            ["smtps", "smtp"]
        } else {
            ["https", "http"]
        };
        let url = Url::parse(text.trim())
            .ok()
            .filter(|url| schemes.contains(&url.scheme()) && url.has_host());
        url.ok_or_else(|| {
            fault!(
                "its URL is not valid; it must start with {}:// or {}://",
                schemes[0],
                schemes[1]
            )
        })
    }
}
