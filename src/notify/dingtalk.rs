//! DingTalk custom robots. They refuse with HTTP 200, and moderate what they are sent.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;
use url::Url;

use super::{Endpoint, Http, Message, Sent, hmac_base64, json_bytes, post};

/// The whole body may be 20,000 bytes.
const ROOM: usize = 18_000;
const MODERATED: std::ops::RangeInclusive<i64> = 430_101..=430_104;

fn signed(url: &Url, secret: Option<&str>, milliseconds: i64) -> Url {
    let mut url = url.clone();
    if let Some(secret) = secret {
        let sign = hmac_base64(secret.as_bytes(), &format!("{milliseconds}\n{secret}"));
        url.query_pairs_mut()
            .append_pair("timestamp", &milliseconds.to_string())
            .append_pair("sign", &sign);
    }
    url
}

pub(super) async fn send(
    endpoint: &Endpoint,
    http: &Http,
    message: &Message<'_>,
    now: Timestamp,
) -> Result<Sent, Sent> {
    let url = signed(
        &endpoint.url,
        endpoint.secret.as_deref(),
        now.as_millisecond(),
    );
    let body = |text: String, id: String| {
        json!({"msgtype": "text", "text": {"content": text}, "msgUuid": id}).to_string()
    };
    let mut reply = post(
        http,
        &url,
        &[],
        body(message.text(ROOM, json_bytes), message.id.into()),
    )
    .await?;
    let mut receipt = "errcode 0";
    if reply
        .code("errcode")
        .is_some_and(|code| MODERATED.contains(&code))
    {
        // A crawled title or link may be the cause, so the counts go out alone.
        reply = post(
            http,
            &url,
            &[],
            body(message.summary(), format!("{}_counts", message.id)),
        )
        .await?;
        receipt = "errcode 0, for the counts alone: DingTalk refused the full text";
    }
    Ok(match reply.code("errcode") {
        Some(0) => Sent::Accepted(receipt.into()),
        Some(-1) => reply.retry(Duration::ZERO),
        // A throttled robot is blocked for 10 minutes.
        Some(410_100 | 130_101) => reply.retry(Duration::from_mins(11)),
        Some(90_030) => Sent::Retry(
            format!(
                "the robot's call allowance is used up, so the channel is paused: {}",
                reply.describe()
            ),
            Duration::from_hours(6),
        ),
        Some(
            40_035
            | 43_004
            | 101_002
            | 300_001
            | 300_005
            | 310_000
            | 400_013
            | 400_101
            | 400_102
            | 400_105
            | 400_106
            | 430_101..=430_104
            | 460_101,
        ) => Sent::Refused(reply.describe()),
        _ => reply.by_status(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_signature_is_percent_encoded_once() {
        let url = super::signed(
            &"https://robot.example/send?access_token=t".parse().unwrap(),
            Some("SECexample"),
            1_700_000_000_002,
        );
        assert_eq!(
            url.query(),
            Some(
                "access_token=t&timestamp=1700000000002&sign=YT7%2FFZACkFUlBiZXsLLxEy2viBHwqjxxCGDe%2B4v2PGc%3D"
            )
        );
    }
}
