//! Slack incoming webhooks. Their replies are plain text.

use serde_json::json;

use super::{Endpoint, Http, Message, Sent, post};

/// Near 4,000 characters Slack splits a message.
const ROOM: usize = 2_900;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub(super) async fn send(
    endpoint: &Endpoint,
    http: &Http,
    message: &Message<'_>,
) -> Result<Sent, Sent> {
    let text = escape(&message.text(ROOM, |text| escape(text).chars().count()));
    let body = json!({"text": text, "mrkdwn": false, "unfurl_links": false, "unfurl_media": false});
    let reply = post(http, &endpoint.url, &[], body.to_string()).await?;
    Ok(match reply.status {
        200 if reply.text.trim() == "ok" => Sent::Accepted("ok".into()),
        400 | 403 | 404 | 410 => Sent::Refused(reply.describe()),
        _ => reply.by_status(),
    })
}
