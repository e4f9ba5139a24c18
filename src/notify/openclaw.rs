//! An OpenClaw agent, through `/hooks/agent`, which treats the text as outside content.
//! `/hooks/wake` would enter it as trusted, and these messages hold titles from pages.

use std::time::Duration;

use serde_json::json;

use super::{Endpoint, Http, Message, Sent, json_bytes, post};

/// Far below the body's limit: a model has to read it.
const ROOM: usize = 8_000;

pub(super) async fn send(
    endpoint: &Endpoint,
    http: &Http,
    message: &Message<'_>,
) -> Result<Sent, Sent> {
    let mut url = endpoint.url.clone();
    let base = endpoint
        .url
        .path()
        .trim_end_matches('/')
        .trim_end_matches("/agent")
        .trim_end_matches("/wake");
    url.set_path(&format!(
        "{}/agent",
        if base.is_empty() { "/hooks" } else { base }
    ));
    let mut body = json!({"message": message.text(ROOM, json_bytes), "name": "pubverify"});
    if let Some(agent) = &endpoint.channel.agent {
        body["agentId"] = agent.as_str().into();
    }
    let headers = [
        (
            "authorization",
            format!("Bearer {}", endpoint.secret.as_deref().unwrap_or("")),
        ),
        ("idempotency-key", message.id.to_owned()),
    ];
    let reply = post(http, &url, &headers, body.to_string()).await?;
    Ok(match reply.status {
        200 if reply.json["ok"] == true => Sent::Accepted(format!(
            "admitted as run {}",
            reply.json["runId"].as_str().unwrap_or("with no id")
        )),
        409 => reply.retry(Duration::ZERO),
        // It answers 429 after too many failed logins.
        401 | 429 => Sent::Refused(format!("the token is wrong: {}", reply.describe())),
        400 | 404 | 405 | 413 => Sent::Refused(reply.describe()),
        _ => reply.by_status(),
    })
}
