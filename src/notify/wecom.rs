//! WeCom group robots. They refuse with HTTP 200, and count their limit in bytes.

use std::time::Duration;

use serde_json::json;

use super::{ChannelEndpoint, Digest, Http, Sent, Tried, reply::post};
use crate::domain::event::REPORT;

const ROOM: usize = 2_048;
/// One holds under 700 Chinese characters, so an evening's message that was cut to it would lose its reviews.
const PARTS_OF_A_REPORT: usize = 4;

/// Parts that fit, and that end with a line wherever one ends in them.
fn parts(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while text.len() > ROOM {
        let most = text.floor_char_boundary(ROOM);
        let (part, rest) = text.split_at(text[..most].rfind('\n').unwrap_or(most));
        parts.push(part);
        text = rest.trim_start();
    }
    parts.push(text);
    parts
}

pub(super) async fn send(endpoint: &ChannelEndpoint, http: &Http, digest: &Digest<'_>) -> Tried {
    let has_report = digest
        .events
        .iter()
        .any(|event| event.name.family() == REPORT);
    let room = if has_report {
        PARTS_OF_A_REPORT * ROOM
    } else {
        ROOM
    };
    for part in parts(&digest.text(room, str::len)) {
        let body = json!({"msgtype": "text", "text": {"content": part}});
        let reply = post(http, &endpoint.url, &[], &body).await?;
        return Ok(match reply.code("errcode") {
            Some(0) => continue,
            Some(-1 | 45_009 | 45_033) => reply.retry(Duration::from_mins(1)),
            Some(40_058 | 93_000) => reply.refusal(),
            _ => reply.by_status(),
        });
    }
    Ok(Sent::Accepted("errcode 0".into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_split_between_lines_or_else_characters_and_loses_nothing() {
        let text = [300, 300, 300, 1_000, 1]
            .map(|length| "文".repeat(length))
            .join("\n");
        let lengths = Vec::from_iter(parts(&text).iter().map(|part| part.chars().count()));
        assert_eq!(lengths, [601, 300, 682, 320]);
    }
}
