//! One check's visit: a page in a private context, which starts empty and is thrown away.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use pubverify_probes::{Obstacle, Reply, Request, Response};
use serde_json::{Value, json};
use tokio::{sync::OwnedSemaphorePermit, task::JoinSet, time::Instant};

use super::{
    RunningBrowser,
    devtools::gone,
    linger, metadata,
    relay::{Load, Relay, TabTraffic},
};
use crate::{
    domain::message::message,
    fetch::{
        Network,
        http::{LARGEST_BODY, too_large, user_agent},
    },
};

const TICK: Duration = Duration::from_millis(200);
/// A page has settled when nothing is loading and its text has stood for this long.
const QUIET: Duration = Duration::from_millis(1_200);
/// A page that is still busy is read all the same after this long.
const RESTLESS: Duration = Duration::from_secs(5);
/// How long a wall or a shell that has settled may take to move on.
const PATIENCE: Duration = Duration::from_secs(4);

const SIGNS_OF_CHANGE: &str = "[
    document.readyState,
    location.href,
    [...document.body?.innerText.slice(0, 1e5) ?? '']
        .reduce((hash, letter) => hash * 31 + letter.codePointAt(0) | 0, 0),
]";

/// Thrown away when it is dropped, even if the look was cut off.
struct BrowserContext {
    running: Arc<RunningBrowser>,
    id: Value,
    slot: Option<OwnedSemaphorePermit>,
}

impl Drop for BrowserContext {
    fn drop(&mut self) {
        let (running, id, slot) = (self.running.clone(), self.id.take(), self.slot.take());
        let dispose = async move {
            drop(
                running
                    .devtools
                    .call(
                        None,
                        "Target.disposeBrowserContext",
                        json!({"browserContextId": id}),
                    )
                    .await,
            );
            drop(slot);
            linger(running).await;
        };
        drop(tokio::runtime::Handle::try_current().map(|runtime| runtime.spawn(dispose)));
    }
}

pub(crate) struct Tab {
    pub(super) relay: Arc<Relay>,
    /// The browser's own, with pubverify's name at its end.
    user_agent: String,
    /// When the page that is loading runs out of time.
    deadline: Instant,
    /// The latest to which waiting for a pace can put that off.
    last_deadline: Instant,
    /// The page as it was last handed out.
    last_read: Option<Value>,
    _listener: JoinSet<()>,
    _context: BrowserContext,
}

/// A page as it is drawn now.
pub(crate) struct Drawn {
    pub response: Response,
    pub has_settled: bool,
}

impl Tab {
    pub async fn open(network: &Arc<Network>, public_only: bool) -> Result<Self, Obstacle> {
        let slot = network.browser.tabs.clone().acquire_owned().await.ok();
        let running = network.browser.running().await?;
        let devtools = running.devtools.clone();
        let call = async |method: &str, params: Value, field: &str| {
            devtools
                .call(None, method, params)
                .await
                .map(|mut result| result[field].take())
        };
        let context = BrowserContext {
            id: call(
                "Target.createBrowserContext",
                json!({"disposeOnDetach": true}),
                "browserContextId",
            )
            .await?,
            running,
            slot,
        };
        call(
            "Browser.setDownloadBehavior",
            json!({"behavior": "deny", "browserContextId": context.id}),
            "",
        )
        .await?;
        let target = call(
            "Target.createTarget",
            json!({"url": "about:blank", "browserContextId": context.id}),
            "targetId",
        )
        .await?;
        let session = call(
            "Target.attachToTarget",
            json!({"targetId": target, "flatten": true}),
            "sessionId",
        )
        .await?;
        let own_agent = call("Browser.getVersion", json!({}), "userAgent").await?;

        let text = |value: Value| value.as_str().unwrap_or("").to_owned();
        let traffic = Mutex::new(TabTraffic {
            public_only,
            ..TabTraffic::default()
        });
        let relay = Arc::new(Relay {
            devtools: devtools.clone(),
            session: text(session),
            top_frame: text(target),
            network: network.clone(),
            traffic,
        });
        let mut listener = JoinSet::new();
        listener.spawn(relay.clone().listen(devtools.events(&relay.session)));
        let user_agent = format!(
            "{} pubverify/{}",
            text(own_agent),
            env!("CARGO_PKG_VERSION")
        );
        let mut tab = Self {
            relay,
            user_agent,
            deadline: Instant::now(),
            last_deadline: Instant::now(),
            last_read: None,
            _listener: listener,
            _context: context,
        };
        tab.restart_clock();
        for method in ["Fetch.enable", "Page.enable", "Inspector.enable"] {
            tab.call(method, json!({})).await?;
        }
        Ok(tab)
    }

    pub(super) fn restart_clock(&mut self) {
        let (now, limit) = (Instant::now(), self.relay.network.http.timeout);
        self.deadline = now + limit;
        self.last_deadline = now + limit * 3;
    }

    /// One short wait, or why there may be no more.
    async fn tick(&mut self) -> Result<(), Obstacle> {
        tokio::time::sleep(TICK).await;
        let traffic = self.relay.traffic();
        if traffic.load.paced > 0 {
            self.deadline = (self.deadline + TICK).min(self.last_deadline);
        }
        if traffic.has_crashed {
            return Err(gone());
        }
        if Instant::now() >= self.deadline {
            let seconds = self.relay.network.http.timeout.as_secs_f64().to_string();
            return Err(Obstacle::new(message!("fetch-page-not-settled", seconds)));
        }
        Ok(())
    }

    pub(super) async fn call(&mut self, method: &str, params: Value) -> Result<Value, Obstacle> {
        let relay = self.relay.clone();
        let mut answer = std::pin::pin!(relay.call(method, params));
        loop {
            tokio::select! {
                answer = &mut answer => return answer,
                waited = self.tick() => waited?,
            }
        }
    }

    /// Null while one document gives way to another.
    pub(super) async fn evaluate(&mut self, expression: &str) -> Value {
        let answer = self
            .call(
                "Runtime.evaluate",
                json!({"expression": expression, "returnByValue": true}),
            )
            .await;
        answer
            .map(|mut answer| answer["result"]["value"].take())
            .unwrap_or_default()
    }

    /// Starts a request's time and limits, as the device that it asks for.
    pub(super) async fn begin(
        &mut self,
        request: &Request,
        platform: &str,
    ) -> Result<(), Obstacle> {
        self.restart_clock();
        let agent = if request.mobile {
            user_agent(true).into()
        } else {
            self.user_agent.clone()
        };
        let identity = json!({
            "userAgent": agent,
            "userAgentMetadata": metadata::client_hints(&agent, request.mobile),
            "acceptLanguage": "zh-CN,zh,en",
        });
        self.call("Emulation.setUserAgentOverride", identity)
            .await?;
        self.last_read = None;
        let mut traffic = self.relay.traffic();
        traffic.load = Load::default();
        traffic.platform = platform.into();
        Ok(())
    }

    pub async fn go_to(&mut self, request: &Request, platform: &str) -> Result<(), Obstacle> {
        self.begin(request, platform).await?;
        let mut params = json!({"url": request.url});
        if let Some(referer) = &request.referer {
            params["referrer"] = referer.as_str().into();
        }
        self.call("Page.navigate", params).await.map(drop)
    }

    /// The page once it has settled, and then again each time that it changes. `None` when it has stopped changing.
    pub async fn next_drawn(&mut self) -> Result<Option<Drawn>, Obstacle> {
        let start = Instant::now();
        let mut since = start;
        let mut signs = Value::Null;
        loop {
            if let Some(response) = self.relay.traffic().load.data()? {
                // Data never changes, so it is handed out once.
                let is_news = self.last_read.replace(Value::Null) != Some(Value::Null);
                return Ok(is_news.then_some(Drawn {
                    response,
                    has_settled: true,
                }));
            }
            let (in_flight, requests) = {
                let load = &self.relay.traffic().load;
                (load.in_flight, load.requests)
            };
            let now = json!([self.evaluate(SIGNS_OF_CHANGE).await, requests]);
            if now != signs || in_flight > 0 || now[0][0] != "complete" {
                signs = now;
                since = Instant::now();
            }
            let has_settled = since.elapsed() >= QUIET;
            let is_news = self.last_read.as_ref() != Some(&json!([signs, true]));
            if is_news
                && (has_settled || start.elapsed() >= RESTLESS)
                && let Some(reply) = self.read().await
            {
                self.last_read = Some(json!([signs, has_settled]));
                return reply.map(|response| {
                    Some(Drawn {
                        response,
                        has_settled,
                    })
                });
            }
            if since.elapsed() >= PATIENCE {
                return Ok(None);
            }
            self.tick().await?;
        }
    }

    /// Waits until nothing is loading, or the page has run out of time.
    pub(super) async fn settle(&mut self) {
        let mut quiet_since = Instant::now();
        while quiet_since.elapsed() < QUIET && self.tick().await.is_ok() {
            if self.relay.traffic().load.in_flight > 0 {
                quiet_since = Instant::now();
            }
        }
    }

    async fn read(&mut self) -> Option<Reply> {
        let markup = format!(
            "(html => [location.href, html.length > {LARGEST_BODY} ? null : html.toWellFormed()])\
             (document.documentElement.outerHTML)"
        );
        let drawn = self.evaluate(&markup).await;
        let mut response = self.relay.traffic().load.document.clone()?.ok()?;
        let Some(html) = drawn.get(1)?.as_str() else {
            return Some(Err(Obstacle::new(too_large())));
        };
        // An empty error reply is shown as a page of the browser's own, which is not the site's word.
        if let Some(url) = drawn[0]
            .as_str()
            .and_then(|url| url.parse::<url::Url>().ok())
            .filter(|url| url.origin() == response.url.origin())
        {
            response.headers.retain(|(name, _)| name != "content-type");
            response
                .headers
                .push(("content-type".into(), "text/html; charset=utf-8".into()));
            response.url = url;
            response.body = html.into();
        }
        Some(Ok(response))
    }

    /// Whether a private address answered, and the pauses that hosts asked for.
    pub fn close(self) -> (bool, Vec<(String, Duration)>) {
        let mut traffic = self.relay.traffic();
        (traffic.was_private, std::mem::take(&mut traffic.pauses))
    }
}
