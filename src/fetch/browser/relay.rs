//! Carries a page's requests, under the rules of plain ones.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, SystemTime},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use pubverify_probes::{Obstacle, Reply, Response};
use serde_json::{Value, json};
use tokio::{sync::mpsc, task::JoinSet};
use url::Url;

use super::devtools::{DevTools, gone};
use crate::fetch::{
    Network, guard, host_of,
    http::{Failure, LARGEST_BODY},
    retry,
};

/// For each page that a probe asks for.
const MOST_REQUESTS: usize = 300;
const MOST_BYTES: usize = 4 * LARGEST_BODY;
/// Redirects and reloads.
const MOST_DOCUMENTS: usize = 16;

/// How the loading of one page stands.
#[derive(Default)]
pub(super) struct Load {
    /// The answer for the page itself. An HTML page's body is left to the browser.
    pub document: Option<Reply>,
    documents: usize,
    pub requests: usize,
    bytes: usize,
    pub in_flight: usize,
    /// Those of them that wait for their host's turn.
    pub paced: usize,
}

#[derive(Default)]
pub(super) struct Traffic {
    pub load: Load,
    pub public_only: bool,
    pub was_private: bool,
    pub platform: String,
    pub pauses: Vec<(String, Duration)>,
    pub has_crashed: bool,
}

pub(super) struct Relay {
    pub devtools: DevTools,
    pub session: String,
    pub top_frame: String,
    pub network: Arc<Network>,
    pub traffic: Mutex<Traffic>,
}

/// Whether the browser must draw it, as opposed to data that a probe reads as it came.
pub(super) fn is_page(response: &Response) -> bool {
    let is_data = matches!(response.body.trim_ascii_start().first(), Some(b'{' | b'['));
    !is_data
        && response
            .header("content-type")
            .is_none_or(|kind| kind.to_ascii_lowercase().contains("html"))
}

impl Relay {
    pub fn traffic(&self) -> MutexGuard<'_, Traffic> {
        self.traffic.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn call(&self, method: &str, params: Value) -> Result<Value, Obstacle> {
        self.devtools
            .call(Some(&self.session), method, params)
            .await
    }

    pub async fn listen(self: Arc<Self>, mut events: mpsc::UnboundedReceiver<Value>) {
        let mut work = JoinSet::new();
        while let Some(mut event) = events.recv().await {
            while work.try_join_next().is_some() {}
            let (relay, params) = (self.clone(), event["params"].take());
            match event["method"].as_str() {
                Some("Fetch.requestPaused") => {
                    drop(work.spawn(async move { relay.answer(params).await }))
                }
                Some("Page.javascriptDialogOpening") => drop(work.spawn(async move {
                    relay
                        .call(
                            "Page.handleJavaScriptDialog",
                            json!({"accept": params["type"] == "beforeunload"}),
                        )
                        .await
                })),
                Some("Inspector.targetCrashed" | "Inspector.detached") => break,
                _ => {}
            }
        }
        self.traffic().has_crashed = true;
    }

    async fn answer(&self, paused: Value) -> Result<Value, Obstacle> {
        let (id, kind) = (
            &paused["requestId"],
            paused["resourceType"].as_str().unwrap_or(""),
        );
        let is_top = kind == "Document" && paused["frameId"] == self.top_frame;
        let reply = match kind {
            // No probe reads these, and each would cost its host a turn.
            "Image" | "Media" | "Font" | "Ping" | "Manifest" | "Prefetch" | "CSPViolationReport" | "EventSource" => Err(gone()),
            "Stylesheet" => return self.call("Fetch.fulfillRequest", json!({"requestId": id, "responseCode": 200, "responseHeaders": [{"name": "content-type", "value": "text/css"}], "body": ""})).await,
            _ => {
                self.traffic().load.in_flight += 1;
                let reply = self.carry(&paused["request"], is_top).await;
                let load = &mut self.traffic().load;
                load.in_flight = load.in_flight.saturating_sub(1);
                load.bytes += reply.as_ref().map_or(0, |response| response.body.len());
                reply
            }
        };
        let given = reply.as_ref().ok().map(|response| {
            // Data would be downloaded or dressed up, so the browser gets only its cookies.
            let is_withheld = is_top && !is_page(response);
            let is_dropped = |name: &str| ["content-length", "transfer-encoding", "content-disposition"].contains(&name) || (is_withheld && name == "content-type");
            let headers = response.headers.iter().map(|(name, value)| (name.as_str(), value.as_str())).filter(|(name, _)| !is_dropped(name));
            let headers: Value = headers.chain(is_withheld.then_some(("content-type", "text/plain"))).map(|(name, value)| json!({"name": name, "value": value})).collect();
            json!({"requestId": id, "responseCode": response.status, "responsePhrase": "-", "responseHeaders": headers, "body": BASE64_STANDARD.encode(if is_withheld { &[][..] } else { &response.body })})
        });
        if is_top {
            self.traffic().load.document = Some(reply);
        }
        match given {
            Some(given) => self.call("Fetch.fulfillRequest", given).await,
            None => {
                self.call(
                    "Fetch.failRequest",
                    json!({"requestId": id, "errorReason": "BlockedByClient"}),
                )
                .await
            }
        }
    }

    async fn carry(&self, request: &Value, is_top: bool) -> Reply {
        let url = request["url"]
            .as_str()
            .and_then(|url| Url::parse(url).ok())
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url =
            url.ok_or_else(|| Obstacle::new("the site redirects to something that is no address"))?;
        let _ = (url.set_username(""), url.set_password(None));
        let (network, host) = (&self.network, host_of(&url));
        let (public_only, rate) = {
            let traffic = &mut *self.traffic();
            let load = &mut traffic.load;
            (load.requests, load.documents) =
                (load.requests + 1, load.documents + usize::from(is_top));
            if load.documents > MOST_DOCUMENTS {
                return Err(Obstacle::wall("the page reloads or redirects without end"));
            } else if load.requests > MOST_REQUESTS || load.bytes > MOST_BYTES {
                return Err(Obstacle::new(
                    "the page is past the limit on what it may load",
                ));
            } else if traffic.public_only && guard::looks_private(&url) {
                return Err(Obstacle::new(guard::refusal(host)));
            }
            load.paced += 1;
            (traffic.public_only, network.rate(&url, &traffic.platform))
        };
        let turn = network.pacer.turn(host, rate).await;
        {
            let load = &mut self.traffic().load;
            load.paced = load.paced.saturating_sub(1);
        }
        turn?;

        let headers = request["headers"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| !name.eq_ignore_ascii_case("accept-encoding"));
        let body = request["postDataEntries"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|part| BASE64_STANDARD.decode(part["bytes"].as_str()?).ok())
            .flatten()
            .collect();
        let sent = network.http.send(
            request["method"].as_str().unwrap_or("GET"),
            &url,
            headers
                .filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
                .collect(),
            body,
            public_only,
        );
        let (response, is_private) = sent.await.map_err(Failure::into_obstacle)?;

        let mut traffic = self.traffic();
        if is_top {
            (traffic.was_private, traffic.public_only) = (
                traffic.was_private || is_private,
                traffic.public_only || !is_private,
            );
        }
        if let Some(wait) = response
            .header("retry-after")
            .filter(|_| retry::is_transient(&response))
            .and_then(|value| retry::retry_after(value, SystemTime::now()))
        {
            network.pacer.hold(host, wait);
            traffic.pauses.push((host.to_owned(), wait));
        }
        Ok(response)
    }
}
