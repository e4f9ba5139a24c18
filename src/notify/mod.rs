//! An event becomes a message, and a channel's reply becomes a receipt or a reason.

mod dingtalk;
mod email;
mod endpoint;
mod feishu;
mod message;
mod openclaw;
mod slack;
mod telegram;
mod webhook;
mod wecom;

use crate::config::channel::Provider;
use crate::domain::language::Translate;
use std::time::{Duration, SystemTime};

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use url::Url;

use self::message::Message;
pub(crate) use self::{endpoint::Endpoint, message::mark};
use crate::fetch::{
    http::{Failure, Http},
    retry::retry_after,
};

use crate::domain::{
    event::{Event, Kind},
    language::Language,
};

/// How one try at sending ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sent {
    /// With the receipt.
    Accepted(String),
    /// Worth trying for days, though not before the pause that the service asked for.
    Retry(String, Duration),
    /// An answer that is not documented: worth a few tries.
    Unclear(String),
    Refused(String),
    /// The endpoint wants nothing more, ever.
    Closed(String),
}

/// A service's answer.
struct Reply {
    status: u16,
    text: String,
    json: Value,
    retry_after: Duration,
}

impl Reply {
    fn describe(&self) -> String {
        format!("HTTP {} {}", self.status, self.text.trim())
            .trim_end()
            .to_owned()
    }

    fn retry(&self, at_least: Duration) -> Sent {
        Sent::Retry(self.describe(), self.retry_after.max(at_least))
    }

    /// For an answer that carries none of the service's own codes. It is never a success.
    fn by_status(&self) -> Sent {
        match self.status {
            408 | 429 | 500.. => self.retry(Duration::ZERO),
            _ => Sent::Unclear(self.describe()),
        }
    }

    /// The service's own code, which counts as a success only under HTTP 200.
    fn code(&self, field: &str) -> Option<i64> {
        self.json[field]
            .as_i64()
            .filter(|&code| code != 0 || self.status == 200)
    }
}

async fn post(
    http: &Http,
    url: &Url,
    headers: &[(&'static str, String)],
    body: String,
) -> Result<Reply, Sent> {
    let unsent =
        |failure: Failure| Sent::Retry(failure.into_obstacle().cause.to_string(), Duration::ZERO);
    let mut request = http
        .client(url, false)
        .map_err(unsent)?
        .post(url.clone())
        .header("content-type", "application/json")
        .header(
            "user-agent",
            concat!("pubverify/", env!("CARGO_PKG_VERSION")),
        );
    for (name, value) in headers {
        request = request.header(*name, value);
    }
    let reply = request
        .body(body)
        .send()
        .await
        .map_err(|error| unsent(http.failure(url, &error)))?;
    let response = http.read(url, reply).await.map_err(unsent)?;
    Ok(Reply {
        status: response.status,
        json: serde_json::from_slice(&response.body).unwrap_or_default(),
        retry_after: response
            .header("retry-after")
            .and_then(|value| retry_after(value, SystemTime::now()))
            .unwrap_or_default(),
        text: String::from_utf8_lossy(&response.body).into_owned(),
    })
}

fn hmac_base64(key: &[u8], message: &str) -> String {
    let mut mac =
        Hmac::<sha2::Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.update(message.as_bytes());
    BASE64_STANDARD.encode(mac.finalize().into_bytes())
}

/// The size of `text` once it is a JSON string.
fn json_bytes(text: &str) -> usize {
    Value::from(text).to_string().len()
}

impl Endpoint {
    /// Sends one event, or a digest of several, once. Nothing that it returns holds a secret.
    pub async fn send(&self, http: &Http, events: &[Event], language: Language) -> Sent {
        let events = &events
            .iter()
            .map(|event| Event {
                text: language.t(&event.text).into(),
                ..event.clone()
            })
            .collect::<Vec<_>>();
        let Some(first) = events.first() else {
            return Sent::Refused("there was nothing to send".into());
        };
        let message = Message {
            id: &first.id,
            events,
            prefix: &self.channel.prefix,
            language,
        };
        // Signatures go by the real clock, whatever PUBVERIFY_NOW says.
        let now = jiff::Timestamp::now();
        let sent = match self.channel.kind {
            Provider::Webhook => webhook::send(self, http, first, now).await,
            Provider::Feishu => feishu::send(self, http, &message, now).await,
            Provider::Dingtalk => dingtalk::send(self, http, &message, now).await,
            Provider::Wecom => wecom::send(self, http, &message).await,
            Provider::Slack => slack::send(self, http, &message).await,
            Provider::Telegram => telegram::send(self, http, &message).await,
            Provider::Openclaw => openclaw::send(self, http, &message).await,
            Provider::Email => email::send(self, &message).await,
        };
        match sent.unwrap_or_else(|unsent| unsent) {
            Sent::Accepted(text) => Sent::Accepted(self.redact(&text)),
            Sent::Retry(text, pause) => Sent::Retry(self.redact(&text), pause),
            Sent::Unclear(text) => Sent::Unclear(self.redact(&text)),
            Sent::Refused(text) => Sent::Refused(self.redact(&text)),
            Sent::Closed(text) => Sent::Closed(self.redact(&text)),
        }
    }
}
