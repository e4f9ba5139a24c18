//! A `[[channel]]` of the configuration, and the secrets that it needs.

use std::fmt;

use serde::Deserialize;
use url::Url;

use super::Kind;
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
pub(crate) struct Secret(String);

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
    secret_env: Option<String>,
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

/// A channel with its secrets at hand. It has no `Debug` on purpose.
pub(crate) struct Endpoint {
    pub channel: Channel,
    pub(super) url: Url,
    pub(super) secret: Option<String>,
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

    fn parse_url(&self, text: &str) -> Result<Url> {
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

    pub fn open(&self) -> Result<Endpoint> {
        let variable = |key: &str, name: &String| {
            // What does not look like a variable's name may be the secret itself.
            let is_name = name.chars().all(|letter| {
                letter.is_ascii_uppercase() || letter.is_ascii_digit() || letter == '_'
            });
            let value = std::env::var(name)
                .ok()
                .map(|value| value.trim().to_owned())
                .filter(|value| !value.is_empty());
            value.ok_or_else(|| {
                if is_name {
                    fault!("the variable {name} is not set; set it, or remove `{key}`")
                } else {
                    fault!("`{key}` must name an environment variable that is set")
                }
            })
        };
        let opened = || -> Result<Endpoint> {
            let from_env = self
                .url_env
                .as_ref()
                .map(|name| variable("url_env", name))
                .transpose()?;
            let url = from_env
                .or(self.url.clone().map(|Secret(url)| url))
                .unwrap_or_else(|| super::telegram::BASE.into());
            let secret = self
                .secret_env
                .as_ref()
                .map(|name| variable("secret_env", name))
                .transpose()?;
            if self.kind == Provider::Webhook {
                secret.as_deref().map(super::webhook::key).transpose()?;
            }
            Ok(Endpoint {
                channel: self.clone(),
                url: self.parse_url(&url)?,
                secret,
            })
        };
        opened().map_err(|error| error.at(format!("channel {}", self.name)))
    }
}

impl Endpoint {
    /// `text` without the parts of the URL and the secret, which a service may repeat in its reply.
    pub(super) fn redact(&self, text: &str) -> String {
        const SHORTEST_SECRET: usize = 6;
        let url = &self.url;
        let whole = [url.as_str(), &url[url::Position::BeforePath..]].map(String::from);
        let parts = url
            .path()
            .split('/')
            .map(String::from)
            .chain(url.query_pairs().map(|(_, value)| value.into_owned()));
        let passwords = self
            .secret
            .iter()
            .cloned()
            .chain(url.password().map(String::from));
        let secrets = whole
            .into_iter()
            .chain(parts)
            .filter(|part| {
                part.len() >= SHORTEST_SECRET && !["webhook", "services"].contains(&part.as_str())
            })
            .chain(passwords);
        crate::domain::words::shortened(
            &crate::domain::words::plain(&secrets.fold(text.to_owned(), |text, secret| {
                text.replace(&secret, "[secret]")
            })),
            200,
        )
    }
}
