//! Telegram's `sendMessage`, with no markup.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Endpoint, Http, Message, Sent, post};

pub(super) const BASE: &str = "https://api.telegram.org";
/// In UTF-16 units, the safe reading of the limit.
const ROOM: usize = 4_096;

pub(super) async fn send(
    endpoint: &Endpoint,
    http: &Http,
    message: &Message<'_>,
) -> Result<Sent, Sent> {
    let mut url = endpoint.url.clone();
    if !url.path().ends_with("/sendMessage") {
        let bot = endpoint
            .secret
            .as_ref()
            .map(|token| format!("/bot{token}"))
            .unwrap_or_default();
        url.set_path(&format!(
            "{}{bot}/sendMessage",
            endpoint.url.path().trim_end_matches('/')
        ));
    }
    let text = message.text(ROOM, |text| text.encode_utf16().count());
    let mut body = json!({"chat_id": endpoint.channel.chat_id, "text": text, "link_preview_options": {"is_disabled": true}});
    if let Some(topic) = endpoint.channel.message_thread_id {
        body["message_thread_id"] = topic.into();
    }
    let mut reply = post(http, &url, &[], body.to_string()).await?;
    let mut remark = String::new();
    if let Value::Number(chat) = &reply.json["parameters"]["migrate_to_chat_id"] {
        remark = format!("; the group has moved, so set chat_id = {chat}");
        tracing::warn!("channel {}{remark}", endpoint.channel.name);
        body["chat_id"] = chat.clone().into();
        reply = post(http, &url, &[], body.to_string()).await?;
    }
    Ok(match reply.status {
        200 if reply.json["ok"] == true => Sent::Accepted(format!(
            "message_id {}{remark}",
            reply.json["result"]["message_id"]
        )),
        429 => reply.retry(Duration::from_secs(
            reply.json["parameters"]["retry_after"]
                .as_u64()
                .unwrap_or(0)
                .min(86_400),
        )),
        400 | 401 | 403 | 404 => Sent::Refused(reply.describe()),
        _ => reply.by_status(),
    })
}
