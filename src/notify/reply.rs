//! One POST to a service, and its answer.

use std::time::{Duration, SystemTime};

use serde_json::Value;
use url::Url;

use crate::{
    domain::{event::Sent, message::Message},
    fetch::{
        http::{FetchFailure, Http},
        retry::retry_after,
    },
};

const USER_AGENT: &str = concat!("pubverify/", env!("CARGO_PKG_VERSION"));

pub(super) struct ChannelReply {
    pub status: u16,
    pub text: String,
    pub json: Value,
    pub retry_after: Duration,
}

impl ChannelReply {
    /// A proxy's error page would only bury the status.
    pub fn describe(&self) -> Message {
        match self.text.trim() {
            text if text.is_empty() || text.starts_with('<') => format!("HTTP {}", self.status),
            text => format!("HTTP {} {text}", self.status),
        }
        .into()
    }

    pub fn retry(&self, at_least: Duration) -> Sent {
        Sent::Retry(self.describe(), self.retry_after.max(at_least))
    }

    pub fn refusal(&self) -> Sent {
        Sent::Refused(self.describe())
    }

    /// For an answer that carries none of the service's own codes. It is never a success.
    pub fn by_status(&self) -> Sent {
        match self.status {
            408 | 429 | 500.. => self.retry(Duration::ZERO),
            _ => Sent::Unclear(self.describe()),
        }
    }

    /// The service's own code, as a number or a string. It counts as a success only under HTTP 200.
    pub fn code(&self, field: &str) -> Option<i64> {
        let value = &self.json[field];
        let code = value.as_i64().or_else(|| value.as_str()?.parse().ok())?;
        (code != 0 || self.status == 200).then_some(code)
    }
}

fn unsent(failure: FetchFailure) -> Sent {
    Sent::Retry(failure.into_obstacle().cause, Duration::ZERO)
}

pub(super) async fn post(
    http: &Http,
    url: &Url,
    headers: &[(&str, String)],
    body: &Value,
) -> Result<ChannelReply, Sent> {
    let mut all = vec![
        ("content-type", "application/json"),
        ("user-agent", USER_AGENT),
    ];
    all.extend(headers.iter().map(|(name, value)| (*name, value.as_str())));
    let request = http.request("POST", url, &all, body.to_string().into(), false);
    let sent = http.send(url, request.map_err(unsent)?, None).await;
    let (response, _) = sent.map_err(unsent)?;
    let pause = response
        .header("retry-after")
        .and_then(|value| retry_after(value, SystemTime::now()));
    Ok(ChannelReply {
        status: response.status,
        json: serde_json::from_slice(&response.body).unwrap_or_default(),
        retry_after: pause.unwrap_or_default(),
        text: String::from_utf8_lossy(&response.body).into_owned(),
    })
}
