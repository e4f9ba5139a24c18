//! One HTTP request and its reply: no cookies, no redirects, a bounded body.

use std::time::Duration;

use hyper_util::client::proxy::matcher::Matcher;
use percent_encoding::{CONTROLS, percent_encode};
use pubverify_probes::{Request, Response};
use reqwest::{Method, RequestBuilder};
use tokio::time::{Instant, timeout_at};
use url::Url;

pub(crate) use super::failure::FetchFailure;
use super::{
    budget::{BodyBudget, BodyPermit, SMALL_BODY},
    clients::{Clients, Route},
    failure::Attempt,
    guard, host_of,
};
use crate::domain::message::{Message, message};

pub(crate) const LARGEST_BODY: usize = 16 << 20;

const DESKTOP: &str = concat!(
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) ",
    "Chrome/140.0.0.0 Safari/537.36 pubverify/",
    env!("CARGO_PKG_VERSION")
);
const MOBILE: &str = concat!(
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) ",
    "Chrome/140.0.0.0 Mobile Safari/537.36 pubverify/",
    env!("CARGO_PKG_VERSION")
);

pub(crate) fn user_agent(mobile: bool) -> &'static str {
    if mobile { MOBILE } else { DESKTOP }
}

/// All that a plain request sends. A road's own headers take the place of the usual ones.
pub(super) fn headers(request: &Request) -> Vec<(&str, &str)> {
    let mut headers = vec![
        ("User-Agent", user_agent(request.mobile)),
        (
            "Accept",
            "text/html,application/xhtml+xml,application/json;q=0.9,*/*;q=0.8",
        ),
        ("Accept-Language", "zh-CN,zh;q=0.9,en;q=0.8"),
    ];
    if let Some(referer) = &request.referer {
        headers.push(("Referer", referer.as_str()));
    }
    if request.body.is_some() {
        headers.push(("Content-Type", "application/json"));
    }
    for (name, value) in &request.headers {
        headers.retain(|(usual, _)| !usual.eq_ignore_ascii_case(name));
        headers.push((name.as_str(), value.as_str()));
    }
    headers
}

pub(super) fn too_large() -> Message {
    message!("fetch-too-large", mebibytes = LARGEST_BODY >> 20)
}

pub(crate) struct Http {
    pub timeout: Duration,
    proxies: Matcher,
    clients: Clients,
    budget: BodyBudget,
}

impl Http {
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout,
            proxies: Matcher::from_system(),
            clients: Clients::default(),
            budget: BodyBudget::default(),
        }
    }

    /// A proxy elsewhere could not reach this machine's loopback, so that is never sent to one.
    pub fn is_proxied(&self, url: &Url) -> bool {
        !guard::is_loopback(url)
            && url
                .as_str()
                .parse()
                .is_ok_and(|uri| self.proxies.intercept(&uri).is_some())
    }

    /// The host and port of the proxy for `url`, without any password.
    pub fn proxy_address(&self, url: &Url) -> Option<String> {
        let proxy = self.proxies.intercept(&url.as_str().parse().ok()?)?;
        let usual = match proxy.uri().scheme_str() {
            Some("http") => 80,
            Some("https") => 443,
            _ => 1080,
        };
        Some(format!(
            "{}:{}",
            proxy.uri().host()?,
            proxy.uri().port_u16().unwrap_or(usual)
        ))
    }

    /// A request for [`Self::send`].
    pub fn request(
        &self,
        method: &str,
        url: &Url,
        headers: &[(&str, &str)],
        body: Vec<u8>,
        public_only: bool,
    ) -> Result<RequestBuilder, FetchFailure> {
        let route = match (self.is_proxied(url), public_only) {
            (true, _) => Route::Proxied,
            (false, false) => Route::Direct,
            (false, true) => Route::Guarded,
        };
        let client = self.clients.get(host_of(url), route).as_ref();
        let client = client.map_err(|cause| FetchFailure::lasting(cause.clone()))?;
        let method = method.parse().unwrap_or(Method::GET);
        let has_body = !body.is_empty() || method == Method::POST;
        let mut request = client.request(method, url.clone());
        if has_body {
            request = request.body(body);
        }
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        Ok(request)
    }

    /// Like [`Self::send`], as a logged-out reader.
    pub async fn get(
        &self,
        request: &Request,
        public_only: bool,
        permit: Option<&mut BodyPermit>,
    ) -> Result<(Response, bool), FetchFailure> {
        let headers = headers(request);
        let body = request.body.clone().unwrap_or_default().into_bytes();
        let url = &request.url;
        let request = self.request(request.method(), url, &headers, body, public_only)?;
        let (mut response, is_private) = self.send(url, request, permit).await?;
        for (name, value) in &mut response.headers {
            if name == "set-cookie" {
                *value = cookie_name(value).to_owned();
                *name = COOKIE_NAME.to_owned();
            }
        }
        if let Some(encoding) = unknown_encoding(&response) {
            let host = url.host_str().unwrap_or("");
            return Err(FetchFailure::lasting(message!(
                "fetch-unknown-encoding",
                host,
                encoding
            )));
        }
        Ok((response, is_private))
    }

    /// The reply, and whether it came straight from a private address. With no `permit`, it never waits for one.
    pub async fn send(
        &self,
        url: &Url,
        request: RequestBuilder,
        permit: Option<&mut BodyPermit>,
    ) -> Result<(Response, bool), FetchFailure> {
        let deadline = Instant::now() + self.timeout;
        let reply = self.by(deadline, url, request.send()).await?;
        let is_private = guard::looks_private(url)
            || (!self.is_proxied(url)
                && reply
                    .remote_addr()
                    .is_some_and(|address| guard::is_private(address.ip())));
        let headers = reply.headers().iter().map(|(name, value)| {
            let value = header_text(name.as_str(), value.as_bytes());
            (name.to_string(), value)
        });
        let response = Response {
            url: url.clone(),
            trail: Vec::new(),
            status: reply.status().as_u16(),
            headers: headers.collect(),
            body: self.body(url, reply, deadline, permit).await?,
        };
        Ok((response, is_private))
    }

    async fn body(
        &self,
        url: &Url,
        mut reply: reqwest::Response,
        mut deadline: Instant,
        mut permit: Option<&mut BodyPermit>,
    ) -> Result<Vec<u8>, FetchFailure> {
        let stated = reply.content_length().unwrap_or(0) as usize;
        let mut body = Vec::new();
        while let Some(chunk) = self.by(deadline, url, reply.chunk()).await? {
            let size = body.len() + chunk.len();
            if size > LARGEST_BODY {
                return Err(FetchFailure::lasting(too_large()));
            }
            // By what has come, so that a site that stalls holds no permit.
            if let Some(permit) = permit.take_if(|_| size > SMALL_BODY) {
                // The wait is ours, and must not pass for the site's timeout.
                let since = Instant::now();
                self.budget.admit(permit).await;
                deadline += since.elapsed();
            }
            let allowed = if size > SMALL_BODY {
                LARGEST_BODY
            } else {
                SMALL_BODY
            };
            body.reserve(stated.min(allowed).saturating_sub(body.len()));
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    }

    /// One step of a request to `url`, if it ends by the deadline.
    async fn by<T>(
        &self,
        deadline: Instant,
        url: &Url,
        step: impl Future<Output = reqwest::Result<T>>,
    ) -> Result<T, FetchFailure> {
        let attempt = || Attempt {
            host: url.host_str().unwrap_or(""),
            is_proxied: self.is_proxied(url),
            timeout: self.timeout,
        };
        let ended = timeout_at(deadline, step).await;
        let result = ended.map_err(|_| FetchFailure::timed_out(&attempt()))?;
        result.map_err(|error| FetchFailure::of(&error, &attempt()))
    }
}

/// An address in a legacy charset is known to its site by its bytes, so those are kept.
fn header_text(name: &str, value: &[u8]) -> String {
    match name {
        "location" | "refresh" => percent_encode(value, CONTROLS).to_string(),
        _ => String::from_utf8_lossy(value).into_owned(),
    }
}

/// The client removes the header when it unpacks a body. Some sites name a charset there, over plain text.
fn unknown_encoding(response: &Response) -> Option<&str> {
    let encoding = response.header("content-encoding")?;
    let kind = response.header("content-type").unwrap_or("text/html");
    let is_meant_as_text = kind.starts_with("text/") || kind.contains("json");
    let mut start = response.body.iter().take(512);
    let is_packed = encoding != "identity" && start.any(|byte| matches!(byte, 0..=8));
    (response.status == 200 && is_meant_as_text && is_packed).then_some(encoding)
}

/// Takes the place of `Set-Cookie`, so that a HAR shows which cookies were offered and holds none of them.
const COOKIE_NAME: &str = "x-pubverify-cookie-name";

fn cookie_name(line: &str) -> &str {
    let pair = line.split(';').next().unwrap_or(line);
    pair.split_once('=').map_or("", |(name, _)| name.trim())
}

/// The names of the cookies that a response offered, whether we or a browser recorded it.
pub(super) fn offered_cookies(response: &Response) -> impl Iterator<Item = &str> {
    response.headers.iter().filter_map(|(name, value)| {
        if name.eq_ignore_ascii_case("set-cookie") {
            return Some(cookie_name(value));
        }
        (name == COOKIE_NAME).then_some(value.as_str())
    })
}
