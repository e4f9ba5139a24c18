//! A channel with the secrets that it needs.

use url::Url;

use crate::{
    config::channel::{Channel, Provider, Secret},
    domain::error::{Result, fault},
};

/// A channel with its secrets at hand. It has no `Debug` on purpose.
pub(crate) struct Endpoint {
    pub channel: Channel,
    pub(super) url: Url,
    pub(super) secret: Option<String>,
}

impl Channel {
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
