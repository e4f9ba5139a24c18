//! WeCom group robots. They refuse with HTTP 200, and count their limit in bytes.

use std::time::Duration;

use serde_json::json;

use super::{Digest, Endpoint, Http, Sent, Tried, reply::post};

const ROOM: usize = 2_048;

pub(super) async fn send(endpoint: &Endpoint, http: &Http, digest: &Digest<'_>) -> Tried {
    let body = json!({"msgtype": "text", "text": {"content": digest.text(ROOM, str::len)}});
    let reply = post(http, &endpoint.url, &[], &body).await?;
    Ok(match reply.code("errcode") {
        Some(0) => Sent::Accepted("errcode 0".into()),
        Some(-1 | 45_009 | 45_033) => reply.retry(Duration::from_mins(1)),
        Some(40_058 | 93_000) => reply.refusal(),
        _ => reply.by_status(),
    })
}
