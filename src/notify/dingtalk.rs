//! DingTalk custom robots. They refuse with HTTP 200, and moderate what they are sent.

use std::{ops::RangeInclusive, time::Duration};

use jiff::Timestamp;
use serde_json::json;
use url::Url;

use super::{ChannelEndpoint, Digest, Http, Sent, Tried, hmac_base64, json_bytes, reply::post};
use crate::domain::message::{Message, message};

/// The whole body may be 20,000 bytes.
const ROOM: usize = 18_000;
const BUSY: i64 = -1;
const THROTTLED: [i64; 3] = [130_101, 410_100, 660_026];
const ALLOWANCE_USED_UP: i64 = 90_030;
const MODERATED: RangeInclusive<i64> = 430_101..=430_104;
/// A bad body, token or security setting, or a robot that is gone.
const REFUSED: [i64; 12] = [
    40_035, 43_004, 101_002, 300_001, 300_005, 310_000, 400_013, 400_101, 400_102, 400_105,
    400_106, 460_101,
];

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
    endpoint: &ChannelEndpoint,
    http: &Http,
    digest: &Digest<'_>,
    now: Timestamp,
) -> Tried {
    let url = signed(
        &endpoint.url,
        endpoint.secret.as_deref(),
        now.as_millisecond(),
    );
    let say = async |text: String, id: &str| {
        let body = json!({"msgtype": "text", "text": {"content": text}, "msgUuid": id});
        post(http, &url, &[], &body).await
    };
    let mut reply = say(digest.text(ROOM, json_bytes), digest.id).await?;
    let mut receipt = Message::from("errcode 0");
    if reply
        .code("errcode")
        .is_some_and(|code| MODERATED.contains(&code))
    {
        // A crawled title or link may be the cause, so the counts go out alone.
        reply = say(digest.summary(), &format!("{}_counts", digest.id)).await?;
        receipt = message!("notify-counts-alone");
    }
    Ok(match reply.code("errcode") {
        Some(0) => Sent::Accepted(receipt),
        Some(BUSY) => reply.retry(Duration::ZERO),
        // A throttled robot is blocked for 10 minutes.
        Some(code) if THROTTLED.contains(&code) => reply.retry(Duration::from_mins(11)),
        Some(ALLOWANCE_USED_UP) => Sent::Retry(
            message!("notify-allowance-used-up", reply = reply.describe()),
            Duration::from_hours(6),
        ),
        Some(code) if REFUSED.contains(&code) || MODERATED.contains(&code) => reply.refusal(),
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
