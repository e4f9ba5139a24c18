//! WeCom group robots. They refuse with HTTP 200, and count their limit in bytes.

use std::time::Duration;

use serde_json::json;

use super::{Endpoint, Http, Message, Sent, post};

const ROOM: usize = 2_048;

pub(super) async fn send(
    endpoint: &Endpoint,
    http: &Http,
    message: &Message<'_>,
) -> Result<Sent, Sent> {
    let body = json!({"msgtype": "text", "text": {"content": message.text(ROOM, str::len)}});
    let reply = post(http, &endpoint.url, &[], body.to_string()).await?;
    Ok(match reply.code("errcode") {
        Some(0) => Sent::Accepted("errcode 0".into()),
        Some(-1 | 45_009 | 45_033) => reply.retry(Duration::from_mins(1)),
        Some(40_058 | 93_000) => Sent::Refused(reply.describe()),
        _ => reply.by_status(),
    })
}
