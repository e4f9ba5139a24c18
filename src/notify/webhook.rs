//! Standard Webhooks: one signed POST an event.

use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::Timestamp;

use super::{Endpoint, Event, Http, Sent, hmac_base64, post};
use crate::domain::error::{self, fault};

/// A `whsec_` secret is Base64. Any other text is the key as it stands.
pub(super) fn key(secret: &str) -> error::Result<Vec<u8>> {
    match secret.strip_prefix("whsec_") {
        Some(encoded) => BASE64_STANDARD.decode(encoded).map_err(|_| {
            fault!("its secret starts with whsec_ but the rest is not Base64; copy it again")
        }),
        None => Ok(secret.as_bytes().to_vec()),
    }
}

fn signature(key: &[u8], id: &str, seconds: i64, body: &str) -> String {
    format!("v1,{}", hmac_base64(key, &format!("{id}.{seconds}.{body}")))
}

pub(super) async fn send(
    endpoint: &Endpoint,
    http: &Http,
    event: &Event,
    now: Timestamp,
) -> Result<Sent, Sent> {
    let body = serde_json::to_string(event).unwrap_or_default();
    let mut headers = vec![
        ("webhook-id", event.id.clone()),
        ("webhook-timestamp", now.as_second().to_string()),
    ];
    let key = endpoint
        .secret
        .as_deref()
        .and_then(|secret| key(secret).ok());
    headers.extend(key.map(|key| {
        (
            "webhook-signature",
            signature(&key, &event.id, now.as_second(), &body),
        )
    }));
    let reply = post(http, &endpoint.url, &headers, body).await?;
    Ok(match reply.status {
        200..300 => Sent::Accepted(format!("HTTP {}", reply.status)),
        410 => Sent::Closed("HTTP 410: the receiver has switched this endpoint off".into()),
        status => Sent::Retry(format!("HTTP {status}"), reply.retry_after),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_signature_matches_the_specification_s_vector() {
        let key = key("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw").unwrap();
        let signed = signature(
            &key,
            "msg_p5jXN8AQM9LWM0D4loKWxJek",
            1_614_265_330,
            r#"{"test": 2432232314}"#,
        );
        assert_eq!(signed, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    }
}
