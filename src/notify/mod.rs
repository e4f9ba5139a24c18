//! An event becomes a message, and a channel's reply becomes a receipt or a reason.

mod digest;
mod dingtalk;
mod email;
mod endpoint;
mod feishu;
mod openclaw;
mod reply;
mod slack;
mod telegram;
mod webhook;
mod wecom;

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};

use self::digest::Digest;
pub(crate) use self::endpoint::ChannelEndpoint;
use crate::{
    config::channel::Provider,
    domain::{
        chat::ChatEntry,
        event::{Event, Sent},
        message::{Language, message},
    },
    fetch::http::Http,
};

/// How a try ended. `Err` is for one that ended early, so that `?` can be used.
type Tried = Result<Sent, Sent>;

fn hmac_base64(key: &[u8], message: &str) -> String {
    let mut mac =
        Hmac::<sha2::Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.update(message.as_bytes());
    BASE64_STANDARD.encode(mac.finalize().into_bytes())
}

/// The size of `text` once it is a JSON string.
fn json_bytes(text: &str) -> usize {
    serde_json::Value::from(text).to_string().len()
}

impl ChannelEndpoint {
    /// Sends one event, or a digest of several, once. Nothing that it returns holds a secret.
    ///
    /// `entries` are the events as a person is to read them.
    pub async fn send(
        &self,
        http: &Http,
        events: &[Event],
        entries: Option<&[ChatEntry]>,
        language: Language,
    ) -> Sent {
        let Some(first) = events.first() else {
            return Sent::Refused(message!("notify-nothing-to-send"));
        };
        let digest = Digest {
            id: &first.id,
            events,
            entries,
            prefix: &self.channel.prefix,
            language,
        };
        // Signatures go by the real clock, whatever PUBVERIFY_NOW says.
        let now = jiff::Timestamp::now();
        let (Ok(sent) | Err(sent)) = match self.channel.kind {
            Provider::Webhook => webhook::send(self, http, first, language, now).await,
            Provider::Feishu => feishu::send(self, http, &digest, now).await,
            Provider::Dingtalk => dingtalk::send(self, http, &digest, now).await,
            Provider::Wecom => wecom::send(self, http, &digest).await,
            Provider::Slack => slack::send(self, http, &digest).await,
            Provider::Telegram => telegram::send(self, http, &digest).await,
            Provider::Openclaw => openclaw::send(self, http, &digest).await,
            Provider::Email => email::send(self, &digest).await,
        };
        sent.map_detail(|detail| detail.map_text(&|text| self.redact(text)))
    }
}
