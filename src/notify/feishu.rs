//! Feishu and Lark custom bots. They refuse with HTTP 200.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;

use super::{Endpoint, Http, Message, Sent, hmac_base64, json_bytes, post};

/// The whole body may be 20 KB.
const ROOM: usize = 18_000;

/// The secret goes into the key and the message is empty, unlike DingTalk's.
fn sign(secret: &str, seconds: i64) -> String {
    hmac_base64(format!("{seconds}\n{secret}").as_bytes(), "")
}

pub(super) async fn send(
    endpoint: &Endpoint,
    http: &Http,
    message: &Message<'_>,
    now: Timestamp,
) -> Result<Sent, Sent> {
    let mut body = json!({"msg_type": "text", "content": {"text": message.text(ROOM, json_bytes)}});
    if let Some(secret) = &endpoint.secret {
        body["timestamp"] = now.as_second().to_string().into();
        body["sign"] = sign(secret, now.as_second()).into();
    }
    let reply = post(http, &endpoint.url, &[], body.to_string()).await?;
    Ok(match reply.code("code").or(reply.code("StatusCode")) {
        Some(0) => Sent::Accepted("code 0".into()),
        Some(11232 | 99_991_400) => reply.retry(Duration::from_mins(1)),
        Some(9499 | 19001 | 19021 | 19022 | 19024) => Sent::Refused(reply.describe()),
        _ => reply.by_status(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_signature_matches_a_known_vector() {
        assert_eq!(
            super::sign("demo", 1_599_360_473),
            "l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8="
        );
    }
}
