//! One HTTP request and its reply: no cookies, no redirects, a bounded body.

use std::{error::Error as _, sync::OnceLock, time::Duration};

use hyper_util::client::proxy::matcher::Matcher;
use pubverify_probes::{Obstacle, Request, Response};
use reqwest::{Client, ClientBuilder, Method, redirect::Policy};
use url::Url;

use super::guard::{self, PrivateAddress, PublicOnly};

pub(crate) const LARGEST_BODY: usize = 16 << 20;

const DESKTOP: &str = concat!(
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 pubverify/",
    env!("CARGO_PKG_VERSION")
);
const MOBILE: &str = concat!(
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36 pubverify/",
    env!("CARGO_PKG_VERSION")
);

pub(crate) fn user_agent(mobile: bool) -> &'static str {
    if mobile { MOBILE } else { DESKTOP }
}

/// Why a request got no whole reply.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Worth another try.
    Transient(String),
    Stalled(String),
    Lasting(String),
}

impl Failure {
    pub fn into_obstacle(self) -> Obstacle {
        let (Self::Transient(cause) | Self::Stalled(cause) | Self::Lasting(cause)) = self;
        Obstacle::new(cause)
    }
}

/// The clients are built on first use, since each loads the system's certificates.
pub(crate) struct Http {
    pub timeout: Duration,
    proxies: Matcher,
    proxied: OnceLock<Result<Client, String>>,
    direct: OnceLock<Result<Client, String>>,
    guarded: OnceLock<Result<Client, String>>,
}

impl Http {
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout,
            proxies: Matcher::from_env(),
            proxied: OnceLock::new(),
            direct: OnceLock::new(),
            guarded: OnceLock::new(),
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

    /// Behind a proxy, names are left to the proxy, which may itself be on loopback.
    pub fn client(&self, url: &Url, public_only: bool) -> Result<&Client, Failure> {
        let (slot, adjust): (_, fn(ClientBuilder) -> ClientBuilder) =
            match (self.is_proxied(url), public_only) {
                (true, _) => (&self.proxied, |builder| builder),
                (false, false) => (&self.direct, ClientBuilder::no_proxy),
                (false, true) => (&self.guarded, |builder| {
                    builder.no_proxy().dns_resolver(PublicOnly)
                }),
            };
        let build = || {
            let builder = Client::builder()
                .redirect(Policy::none())
                .referer(false)
                .timeout(self.timeout)
                .pool_idle_timeout(Duration::from_secs(20));
            adjust(builder).build().map_err(|error| {
                format!(
                    "HTTPS cannot be set up: {}; check SSL_CERT_FILE and the proxy variables",
                    root_cause(&error)
                )
            })
        };
        slot.get_or_init(build)
            .as_ref()
            .map_err(|cause| Failure::Lasting(cause.clone()))
    }

    /// The reply, and whether it came straight from a private address.
    pub async fn get(
        &self,
        request: &Request,
        public_only: bool,
    ) -> Result<(Response, bool), Failure> {
        let mut headers = vec![
            ("user-agent", user_agent(request.mobile)),
            (
                "accept",
                "text/html,application/xhtml+xml,application/json;q=0.9,*/*;q=0.8",
            ),
            ("accept-language", "zh-CN,zh;q=0.9,en;q=0.8"),
        ];
        headers.extend(
            request
                .referer
                .as_deref()
                .map(|referer| ("referer", referer)),
        );
        let (mut response, is_private) = self
            .send("GET", &request.url, headers, Vec::new(), public_only)
            .await?;
        response.headers.retain(|(name, _)| name != "set-cookie");
        Ok((response, is_private))
    }

    /// Like [`Self::get`], for a browser's own request, with its cookies.
    pub async fn send(
        &self,
        method: &str,
        url: &Url,
        headers: Vec<(&str, &str)>,
        body: Vec<u8>,
        public_only: bool,
    ) -> Result<(Response, bool), Failure> {
        let method = method.parse().unwrap_or(Method::GET);
        let (has_body, builder) = (
            !body.is_empty() || method == Method::POST,
            self.client(url, public_only)?.request(method, url.clone()),
        );
        let builder = headers.into_iter().fold(
            if has_body {
                builder.body(body)
            } else {
                builder
            },
            |builder, (name, value)| builder.header(name, value),
        );
        let reply = builder
            .send()
            .await
            .map_err(|error| self.failure(url, &error))?;
        let is_private = guard::looks_private(url)
            || (!self.is_proxied(url)
                && reply
                    .remote_addr()
                    .is_some_and(|address| guard::is_private(address.ip())));
        Ok((self.read(url, reply).await?, is_private))
    }

    pub async fn read(&self, url: &Url, mut reply: reqwest::Response) -> Result<Response, Failure> {
        let headers = (reply.headers().iter())
            .map(|(name, value)| {
                (
                    name.to_string(),
                    String::from_utf8_lossy(value.as_bytes()).into_owned(),
                )
            })
            .collect();
        let mut body = Vec::with_capacity(
            reply
                .content_length()
                .map_or(0, |length| length.min(LARGEST_BODY as u64) as usize),
        );
        while let Some(chunk) = reply
            .chunk()
            .await
            .map_err(|error| self.failure(url, &error))?
        {
            if body.len() + chunk.len() > LARGEST_BODY {
                return Err(Failure::Lasting(format!(
                    "the reply is past the size limit of {} MiB",
                    LARGEST_BODY >> 20
                )));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Response {
            url: url.clone(),
            trail: Vec::new(),
            status: reply.status().as_u16(),
            headers,
            body,
        })
    }

    /// Names the host but never the URL, which for a channel is a secret.
    pub fn failure(&self, url: &Url, error: &reqwest::Error) -> Failure {
        let host = url.host_str().unwrap_or("the host");
        let causes = || std::iter::successors(error.source(), |&cause| cause.source());
        let cause = root_cause(error);
        if error.is_timeout() {
            Failure::Stalled(format!(
                "{host} timed out: no whole reply within the limit of {} s",
                self.timeout.as_secs_f64()
            ))
        } else if causes().any(|cause| cause.is::<PrivateAddress>()) {
            Failure::Lasting(guard::refusal(host))
        } else if cause.contains("certificate") {
            Failure::Lasting(format!(
                "{host} has a certificate that cannot be trusted ({cause})"
            ))
        } else if error.is_connect() {
            let through = if self.is_proxied(url) {
                " through the proxy"
            } else {
                ""
            };
            Failure::Transient(format!("cannot connect to {host}{through} ({cause})"))
        } else {
            Failure::Transient(format!("the reply from {host} broke off ({cause})"))
        }
    }
}

fn root_cause(error: &reqwest::Error) -> String {
    std::iter::successors(error.source(), |&cause| cause.source())
        .last()
        .map_or_else(|| "no cause given".into(), ToString::to_string)
}
