//! Feishu and Lark custom bots. They refuse with HTTP 200.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;

use super::{ChannelEndpoint, Digest, Http, Sent, Tried, hmac_base64, json_bytes, reply::post};

/// The whole body may be 20 KB.
const ROOM: usize = 18_000;
const THROTTLED_FOR: Duration = Duration::from_mins(1);

/// The secret goes into the key and the message is empty, unlike DingTalk's.
fn sign(secret: &str, seconds: i64) -> String {
    hmac_base64(format!("{seconds}\n{secret}").as_bytes(), "")
}

pub(super) async fn send(
    endpoint: &ChannelEndpoint,
    http: &Http,
    digest: &Digest<'_>,
    now: Timestamp,
) -> Tried {
    let mut body = json!({"msg_type": "text", "content": {"text": digest.text(ROOM, json_bytes)}});
    if let Some(secret) = &endpoint.secret {
        body["timestamp"] = now.as_second().to_string().into();
        body["sign"] = sign(secret, now.as_second()).into();
    }
    let reply = post(http, &endpoint.url, &[], &body).await?;
    let said = reply.json["msg"]
        .as_str()
        .unwrap_or_default()
        .to_lowercase();
    Ok(match reply.code("code").or(reply.code("StatusCode")) {
        Some(0) => Sent::Accepted("code 0".into()),
        Some(11_232 | 99_991_400) => reply.retry(THROTTLED_FOR),
        // The same code stands for a malformed body.
        Some(9_499) if said.contains("too many request") => reply.retry(THROTTLED_FOR),
        Some(9_499 | 19_001 | 19_021 | 19_022 | 19_024) => reply.refusal(),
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
