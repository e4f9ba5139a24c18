//! Standard Webhooks: one signed POST an event.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{ChannelEndpoint, Event, Http, Language, Sent, Tried, hmac_base64, reply::post};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// As forgiving as the specification's own libraries.
const LENIENT_BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// A `whsec_` secret is Base64. Any other text is the key as it stands.
pub(super) fn key(secret: &str) -> Result<Vec<u8>> {
    let Some(encoded) = secret.strip_prefix("whsec_") else {
        return Ok(secret.into());
    };
    LENIENT_BASE64
        .decode(encoded)
        .map_err(|_| Error::new(message!("notify-secret-not-base64")))
}

fn signature(key: &[u8], id: &str, seconds: i64, body: &str) -> String {
    format!("v1,{}", hmac_base64(key, &format!("{id}.{seconds}.{body}")))
}

pub(super) async fn send(
    endpoint: &ChannelEndpoint,
    http: &Http,
    event: &Event,
    language: Language,
    now: Timestamp,
) -> Tried {
    let mut body = json!(event);
    body["text"] = language.render(&event.text).into();
    let filter = endpoint.channel.filter();
    // A webhook that is narrowed to a client may be that client's, and other labels may hold costs.
    if let Some(Value::Object(labels)) = body.pointer_mut("/task/labels")
        && !filter.labels.is_empty()
    {
        labels.retain(|name, _| filter.names_label(name));
    }
    let seconds = now.as_second();
    let mut headers = vec![
        ("webhook-id", event.id.clone()),
        ("webhook-timestamp", seconds.to_string()),
    ];
    if let Some(Ok(key)) = endpoint.secret.as_deref().map(key) {
        headers.push((
            "webhook-signature",
            signature(&key, &event.id, seconds, &body.to_string()),
        ));
    }
    let reply = post(http, &endpoint.url, &headers, &body).await?;
    let status = format!("HTTP {}", reply.status).into();
    Ok(match reply.status {
        200..300 => Sent::Accepted(status),
        410 => Sent::Closed(message!("notify-switched-off")),
        _ => Sent::Retry(status, reply.retry_after),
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

    #[test]
    fn a_secret_needs_no_padding() {
        assert_eq!(key("whsec_a2V5cw==").unwrap(), b"keys");
        assert_eq!(key("whsec_a2V5cw").unwrap(), b"keys");
    }

    #[test]
    fn a_plain_secret_is_the_key_even_if_it_looks_like_base64() {
        assert_eq!(key("a2V5").unwrap(), b"a2V5");
    }
}
