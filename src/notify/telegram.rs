//! Telegram's `sendMessage`, with no markup.

use std::time::Duration;

use serde_json::{Value, json};
use url::Url;

use super::{ChannelEndpoint, Digest, Http, Sent, Tried, reply::post};
use crate::domain::message::{Message, message};

/// In UTF-16 units, the safe reading of the limit.
const ROOM: usize = 4_096;
const LONGEST_PAUSE: Duration = Duration::from_hours(24);

fn method_url(endpoint: &ChannelEndpoint) -> Url {
    let mut url = endpoint.url.clone();
    if !url.path().ends_with("/sendMessage") {
        let base = endpoint.url.path().trim_end_matches('/');
        let bot = endpoint.secret.as_ref().map(|token| format!("/bot{token}"));
        url.set_path(&format!("{base}{}/sendMessage", bot.unwrap_or_default()));
    }
    url
}

pub(super) async fn send(endpoint: &ChannelEndpoint, http: &Http, digest: &Digest<'_>) -> Tried {
    let url = method_url(endpoint);
    let mut body = json!({
        "chat_id": endpoint.channel.chat_id,
        "text": digest.text(ROOM, |text| text.encode_utf16().count()),
        "link_preview_options": {"is_disabled": true},
    });
    if let Some(topic) = endpoint.channel.message_thread_id {
        body["message_thread_id"] = topic.into();
    }
    let mut reply = post(http, &url, &[], &body).await?;
    let mut remark = Message::default();
    if let Value::Number(chat) = &reply.json["parameters"]["migrate_to_chat_id"] {
        remark = message!("notify-group-moved", chat = chat.to_string());
        tracing::warn!("channel {}: {remark}", endpoint.channel.name);
        body["chat_id"] = chat.clone().into();
        reply = post(http, &url, &[], &body).await?;
    }
    Ok(match reply.status {
        200 if reply.json["ok"] == true => {
            let receipt = format!("message_id {}", reply.json["result"]["message_id"]);
            Sent::Accepted(Message::clauses([receipt.into(), remark]))
        }
        429 => {
            let seconds = reply.json["parameters"]["retry_after"]
                .as_u64()
                .unwrap_or(0);
            reply.retry(Duration::from_secs(seconds).min(LONGEST_PAUSE))
        }
        400 | 401 | 403 | 404 => reply.refusal(),
        _ => reply.by_status(),
    })
}
