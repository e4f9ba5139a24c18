//! A channel with its secrets at hand.

use serde_json::json;
use sha2::{Digest, Sha256};
use url::{Position, Url};

use super::webhook;
use crate::{
    config::channel::{Channel, Provider},
    domain::{error::Result, event::Subscription, message::message, words},
};

/// It has no `Debug` on purpose.
pub(crate) struct ChannelEndpoint {
    pub channel: Channel,
    pub(super) url: Url,
    pub(super) secret: Option<String>,
}

impl ChannelEndpoint {
    pub fn open(channel: &Channel) -> Result<Self> {
        Self::read(channel)
            .map_err(|error| error.at(message!("notify-channel", name = channel.name)))
    }

    fn read(channel: &Channel) -> Result<Self> {
        let url = channel.read_url()?;
        let secret = channel.read_secret()?;
        if let (Provider::Webhook, Some(secret)) = (channel.kind, &secret) {
            webhook::key(secret)?;
        }
        Ok(Self {
            channel: channel.clone(),
            url,
            secret,
        })
    }

    pub fn subscription(&self) -> Subscription {
        let channel = &self.channel;
        let filter = channel.filter();
        // Without the URL's password, which could be guessed from a hash.
        let place = &self.url[Position::BeforeHost..];
        let readers = json!([
            channel.chat_id,
            channel.message_thread_id,
            channel.to,
            channel.agent
        ]);
        let identity = json!([channel.kind, place, readers, filter]).to_string();
        Subscription {
            channel: channel.name.clone(),
            filter,
            is_chat: channel.is_chat(),
            fingerprint: words::hex(&Sha256::digest(identity)),
        }
    }

    /// `text` without the parts of the URL and the secret, which a service may repeat in its reply.
    pub(super) fn redact(&self, text: &str) -> String {
        const SHORTEST_SECRET: usize = 6;
        const NO_SECRETS: [&str; 2] = ["webhook", "services"];
        const LONGEST: usize = 200;

        let url = &self.url;
        let mut secrets = vec![url.to_string(), url[Position::BeforePath..].to_owned()];
        secrets.extend(url.path().split('/').map(String::from));
        secrets.extend(url.query_pairs().map(|(_, value)| value.into_owned()));
        secrets
            .retain(|part| part.len() >= SHORTEST_SECRET && !NO_SECRETS.contains(&part.as_str()));
        secrets.extend(self.secret.clone());
        secrets.extend(url.password().map(String::from));

        let hide = |text: String, secret: &String| text.replace(secret, "[secret]");
        let redacted = secrets.iter().fold(text.to_owned(), hide);
        words::shortened(&words::plain(&redacted), LONGEST)
    }
}
