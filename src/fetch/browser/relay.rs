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

use super::{
    devtools::{DevTools, gone},
    metadata,
};
use crate::{
    domain::message::message,
    fetch::{
        Network, guard, host_of,
        http::{FetchFailure, LARGEST_BODY},
        retry,
    },
};

/// No probe reads these, and each would cost its host a turn. Only a screenshot needs them.
const LOOKS: [&str; 3] = ["Stylesheet", "Image", "Font"];
/// Nothing needs these.
const UNREAD: [&str; 6] = [
    "Media",
    "Ping",
    "Manifest",
    "Prefetch",
    "CSPViolationReport",
    "EventSource",
];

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

impl Load {
    /// The document, once it has come as data and not as a page or a redirect; or why it did not come.
    pub fn data(&self) -> Result<Option<Response>, Obstacle> {
        match &self.document {
            Some(Err(obstacle)) => Err(obstacle.clone()),
            Some(Ok(response)) if !is_page(response) && response.header("location").is_none() => {
                Ok(Some(response.clone()))
            }
            _ => Ok(None),
        }
    }
}

#[derive(Default)]
pub(super) struct TabTraffic {
    pub load: Load,
    pub public_only: bool,
    /// Whether the page gets its styles, pictures and fonts.
    pub loads_assets: bool,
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
    pub traffic: Mutex<TabTraffic>,
}

/// Whether the browser must draw it, as opposed to data that a probe reads as it came.
fn is_page(response: &Response) -> bool {
    let is_data = matches!(response.body.trim_ascii_start().first(), Some(b'{' | b'['));
    !is_data
        && response
            .header("content-type")
            .is_none_or(|kind| kind.to_ascii_lowercase().contains("html"))
}

impl Relay {
    pub fn traffic(&self) -> MutexGuard<'_, TabTraffic> {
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
                    work.spawn(async move { relay.answer(params).await });
                }
                Some("Page.javascriptDialogOpening") => {
                    let choice = json!({"accept": params["type"] == "beforeunload"});
                    work.spawn(
                        async move { relay.call("Page.handleJavaScriptDialog", choice).await },
                    );
                }
                Some("Inspector.targetCrashed" | "Inspector.detached") => break,
                _ => {}
            }
        }
        self.traffic().has_crashed = true;
    }

    async fn answer(&self, paused: Value) -> Result<Value, Obstacle> {
        let id = &paused["requestId"];
        let kind = paused["resourceType"].as_str().unwrap_or("");
        let is_spared = LOOKS.contains(&kind) && !self.traffic().loads_assets;
        if is_spared && kind == "Stylesheet" {
            let empty = fulfilment(id, 200, [("content-type", "text/css")], &[]);
            return self.call("Fetch.fulfillRequest", empty).await;
        }
        let is_top = kind == "Document" && paused["frameId"] == self.top_frame;
        let reply = if is_spared || UNREAD.contains(&kind) {
            Err(gone())
        } else {
            self.traffic().load.in_flight += 1;
            let reply = self.carry(&paused["request"], kind, is_top).await;
            let load = &mut self.traffic().load;
            load.in_flight = load.in_flight.saturating_sub(1);
            load.bytes += reply.as_ref().map_or(0, |response| response.body.len());
            reply
        };
        let (method, params) = match &reply {
            Ok(response) => ("Fetch.fulfillRequest", for_browser(id, response, is_top)),
            Err(_) => (
                "Fetch.failRequest",
                json!({"requestId": id, "errorReason": "BlockedByClient"}),
            ),
        };
        if is_top {
            self.traffic().load.document = Some(reply);
        }
        self.call(method, params).await
    }

    async fn carry(&self, request: &Value, kind: &str, is_top: bool) -> Reply {
        let url = request["url"].as_str().and_then(|url| Url::parse(url).ok());
        let url = url.ok_or_else(|| Obstacle::new(message!("fetch-bad-redirect")))?;
        let url = guard::web_address(url)?;
        self.admit(&url, is_top)?;
        self.wait_for_turn(&url).await?;

        let mut headers: Vec<(&str, &str)> = (request["headers"].as_object().into_iter().flatten())
            .filter(|(name, _)| !name.eq_ignore_ascii_case("accept-encoding"))
            .filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
            .collect();
        let from = ["Origin", "Referer"]
            .iter()
            .find_map(|name| Url::parse(request["headers"][name].as_str()?).ok());
        headers.extend(metadata::fetch_headers(kind, is_top, from.as_ref(), &url));
        let body = (request["postDataEntries"].as_array().into_iter().flatten())
            .filter_map(|part| BASE64_STANDARD.decode(part["bytes"].as_str()?).ok())
            .flatten()
            .collect();
        let method = request["method"].as_str().unwrap_or("GET");
        let public_only = self.traffic().public_only;
        let http = &self.network.http;
        let request = http.request(method, &url, &headers, body, public_only);
        // It takes no permit: a tab has its own limit of bytes, and there are few tabs.
        let sent = http.send(&url, request.map_err(FetchFailure::into_obstacle)?, None);
        let (response, is_private) = sent.await.map_err(FetchFailure::into_obstacle)?;

        let mut traffic = self.traffic();
        if is_top {
            traffic.was_private |= is_private;
            traffic.public_only |= !is_private;
        }
        if retry::is_transient(&response)
            && let Some((_, wait)) = retry::pause_asked(&response, SystemTime::now())
        {
            self.network.pacer.hold(host_of(&url), wait);
            traffic.pauses.push((host_of(&url).to_owned(), wait));
        }
        Ok(response)
    }

    /// Counts the request, and refuses one that is past a limit or the guard.
    fn admit(&self, url: &Url, is_top: bool) -> Result<(), Obstacle> {
        let traffic = &mut *self.traffic();
        let load = &mut traffic.load;
        load.requests += 1;
        load.documents += usize::from(is_top);
        if load.documents > MOST_DOCUMENTS {
            return Err(Obstacle::wall(message!("fetch-page-reloads")));
        }
        if load.requests > MOST_REQUESTS || load.bytes > MOST_BYTES {
            return Err(Obstacle::new(message!("fetch-page-loads-too-much")));
        }
        if traffic.public_only && guard::looks_private(url) {
            return Err(Obstacle::new(guard::refusal(host_of(url))));
        }
        Ok(())
    }

    async fn wait_for_turn(&self, url: &Url) -> Result<(), Obstacle> {
        let rate = self.network.rate(url, &self.traffic().platform);
        self.traffic().load.paced += 1;
        let turn = self.network.pacer.turn(host_of(url), rate).await;
        let load = &mut self.traffic().load;
        load.paced = load.paced.saturating_sub(1);
        turn
    }
}

fn for_browser(id: &Value, response: &Response, is_top: bool) -> Value {
    const DROPPED: [&str; 3] = ["content-length", "transfer-encoding", "content-disposition"];
    let headers = (response.headers.iter())
        .map(|(name, value)| (name.as_str(), value.as_str()))
        .filter(|(name, _)| !DROPPED.contains(name));
    if !is_top || is_page(response) {
        return fulfilment(id, response.status, headers, &response.body);
    }
    // Data would be downloaded or dressed up, so the browser gets only its cookies.
    let headers = headers
        .filter(|(name, _)| *name != "content-type")
        .chain([("content-type", "text/plain")]);
    fulfilment(id, response.status, headers, &[])
}

fn fulfilment<'a>(
    id: &Value,
    status: u16,
    headers: impl IntoIterator<Item = (&'a str, &'a str)>,
    body: &[u8],
) -> Value {
    let header = |(name, value)| json!({"name": name, "value": value});
    json!({
        "requestId": id,
        "responseCode": status,
        "responsePhrase": "-",
        "responseHeaders": headers.into_iter().map(header).collect::<Value>(),
        "body": BASE64_STANDARD.encode(body),
    })
}
