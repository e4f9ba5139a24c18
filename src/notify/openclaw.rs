//! An OpenClaw agent, through `/hooks/agent`, which treats the text as outside content.
//! `/hooks/wake` would enter it as trusted, and these messages hold titles from pages.

use std::time::Duration;

use serde_json::json;
use url::Url;

use super::{Digest, Endpoint, Http, Sent, Tried, json_bytes, reply::post};
use crate::domain::message::message;

/// Far below the body's limit: a model has to read it.
const ROOM: usize = 8_000;

/// From the Gateway's address, or that of any of its hooks.
fn agent_hook(given: &Url) -> Url {
    let path = given.path().trim_end_matches('/');
    let base = match path.trim_end_matches("/agent").trim_end_matches("/wake") {
        "" => "/hooks",
        base => base,
    };
    let mut url = given.clone();
    url.set_path(&format!("{base}/agent"));
    url
}

pub(super) async fn send(endpoint: &Endpoint, http: &Http, digest: &Digest<'_>) -> Tried {
    let mut body = json!({"message": digest.text(ROOM, json_bytes), "name": "pubverify"});
    if let Some(agent) = &endpoint.channel.agent {
        body["agentId"] = agent.as_str().into();
    }
    let token = endpoint.secret.as_deref().unwrap_or_default();
    let headers = [
        ("authorization", format!("Bearer {token}")),
        ("idempotency-key", digest.id.to_owned()),
    ];
    let reply = post(http, &agent_hook(&endpoint.url), &headers, &body).await?;
    Ok(match reply.status {
        200 if reply.json["ok"] == true => Sent::Accepted(match reply.json["runId"].as_str() {
            Some(run) => message!("notify-admitted", run),
            None => message!("notify-admitted-without-id"),
        }),
        409 => reply.retry(Duration::ZERO),
        401 => Sent::Refused(message!("notify-wrong-token", reply = reply.describe())),
        400 | 404 | 405 | 413 => reply.refusal(),
        _ => reply.by_status(),
    })
}
