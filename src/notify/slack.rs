//! Slack incoming webhooks. Their replies are plain text.

use serde_json::json;

use super::{ChannelEndpoint, Digest, Http, Sent, Tried, reply::post};

/// Near 4,000 characters Slack splits a message.
const ROOM: usize = 2_900;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub(super) async fn send(endpoint: &ChannelEndpoint, http: &Http, digest: &Digest<'_>) -> Tried {
    let text = escape(&digest.text(ROOM, |text| escape(text).chars().count()));
    let body = json!({"text": text, "mrkdwn": false, "unfurl_links": false, "unfurl_media": false});
    let reply = post(http, &endpoint.url, &[], &body).await?;
    Ok(match reply.status {
        200 if reply.text.trim() == "ok" => Sent::Accepted("ok".into()),
        400 | 403 | 404 | 410 => reply.refusal(),
        _ => reply.by_status(),
    })
}
