//! A request becomes a response, from the network or from a recording.

pub(crate) mod browser;
pub(crate) mod guard;
pub(crate) mod har;
pub(crate) mod http;
pub(crate) mod pace;
pub(crate) mod replay;
pub(crate) mod retry;

use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use pubverify_probes::{Obstacle, Reply, Request, Response, WEB};
use url::{Position, Url};

use self::{
    har::Exchange,
    http::{Failure, Http},
    pace::{LONGEST_WAIT, Pacer},
    replay::Recording,
};
use crate::{
    config::{Config, Platforms},
    domain::words,
};

const MOST_REDIRECTS: usize = 10;

/// What all looks share: connections, and each host's pace.
pub(crate) struct Network {
    pub http: Http,
    pub pacer: Pacer,
    pub browser: browser::Browser,
    platforms: Arc<Platforms>,
}

impl Network {
    pub fn new(config: &Config) -> Self {
        Self {
            http: Http::new(config.request_timeout),
            pacer: Pacer::default(),
            browser: browser::Browser::new(config.browser.clone()),
            platforms: config.platforms.clone(),
        }
    }

    /// A host that no platform names, such as a search API's, keeps the pace of the platform that asks it.
    pub fn rate(&self, url: &Url, asking: &str) -> f64 {
        let (serving, _) = self.platforms.catalogue.serving(url);
        self.platforms
            .get(if serving == WEB { asking } else { serving })
            .requests_per_second
    }
}

/// The name under which a host is paced.
pub(crate) fn host_of(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterPort]
}

/// How a look gets its responses.
#[derive(Clone, Default)]
pub(crate) struct Access {
    /// Answer from this, and make no request.
    pub replay: Option<Arc<Recording>>,
    /// Keep every exchange, so that the look can be replayed.
    pub record: bool,
    /// Refuse a private address even as the link itself.
    pub public_only: bool,
}

/// The requests of one look. Nothing of it outlives the look.
pub(crate) struct Visit<'a> {
    network: &'a Network,
    access: Access,
    stalled: Vec<(String, Obstacle)>,
    pub exchanges: Vec<Exchange>,
    /// Whether a private address answered, which says nothing of what the public sees.
    pub was_private: bool,
    /// Whether any site answered with more than an overload, so that there was a wall or a page to draw.
    pub was_answered: bool,
    /// The pauses that hosts asked for and that were not sat out.
    pub pauses: Vec<(String, Duration)>,
}

impl<'a> Visit<'a> {
    pub fn new(network: &'a Network, access: Access) -> Self {
        Self {
            network,
            access,
            stalled: Vec::new(),
            exchanges: Vec::new(),
            was_private: false,
            was_answered: false,
            pauses: Vec::new(),
        }
    }

    /// Follows the request's redirects to their end.
    pub async fn get(&mut self, mut request: Request, platform: &str) -> Reply {
        let mut trail: Vec<Url> = Vec::new();
        loop {
            if !matches!(request.url.scheme(), "http" | "https") {
                return Err(Obstacle::new(format!(
                    "the link leads to a {}: address, not to a web page",
                    request.url.scheme()
                )));
            }
            // They would be sent as a login. Both calls fail only for URLs with no host.
            let _ = (request.url.set_username(""), request.url.set_password(None));
            let mut response = self.exchange(&request, platform).await?;
            let location = response
                .header("location")
                .filter(|_| matches!(response.status, 301 | 302 | 303 | 307 | 308));
            let Some(location) = location else {
                response.trail = trail;
                return Ok(response);
            };
            let next = request
                .url
                .join(location)
                .map_err(|_| Obstacle::new("the site redirects to something that is no address"))?;
            trail.push(std::mem::replace(&mut request.url, next));
            if trail.iter().filter(|&seen| *seen == request.url).count() > 1 {
                return Err(Obstacle::new(format!(
                    "a redirect loop, which would pass the limit of {MOST_REDIRECTS} redirects; the site may insist on cookies"
                )));
            }
            if trail.len() > MOST_REDIRECTS {
                return Err(Obstacle::new(format!(
                    "the link is past the limit of {MOST_REDIRECTS} redirects"
                )));
            }
        }
    }

    /// Takes what a browser drew as the reply to `request`, in a form that replays the same.
    pub fn keep_drawn(&mut self, request: Request, mut reply: Reply) -> Reply {
        let mut exchanges = Vec::new();
        let mut landed = request.clone();
        if let Ok(response) = &mut reply {
            response
                .headers
                .retain(|(name, _)| !["set-cookie", "location"].contains(&name.as_str()));
            if response.url != request.url {
                let moved = Response {
                    url: request.url.clone(),
                    trail: Vec::new(),
                    status: 302,
                    headers: vec![("location".into(), response.url.to_string())],
                    body: Vec::new(),
                };
                (landed.url, response.trail) = (response.url.clone(), vec![request.url.clone()]);
                exchanges.push((request, Ok(moved)));
            }
        }
        if self.access.record {
            exchanges.push((landed, reply.clone()));
            self.exchanges
                .extend(exchanges.into_iter().map(|(request, reply)| Exchange {
                    is_private: guard::looks_private(&request.url),
                    request,
                    reply,
                }));
        }
        reply
    }

    async fn exchange(&mut self, request: &Request, platform: &str) -> Reply {
        let reply = match &self.access.replay {
            Some(recording) => {
                self.was_private |= recording.was_private(&request.url);
                recording.answer(&request.url, &self.network.platforms.catalogue)
            }
            None => self.ask(request, platform).await,
        };
        match &reply {
            Ok(response) => {
                tracing::debug!(
                    "GET {} -> {}, {} bytes",
                    request.url,
                    response.status,
                    response.body.len()
                )
            }
            Err(obstacle) => tracing::debug!("GET {} -> {}", request.url, obstacle.cause),
        }
        if self.access.record {
            self.exchanges.push(Exchange {
                request: request.clone(),
                reply: reply.clone(),
                is_private: self.was_private && !self.access.public_only,
            });
        }
        reply
    }

    async fn ask(&mut self, request: &Request, platform: &str) -> Reply {
        let (network, host) = (self.network, host_of(&request.url));
        if self.access.public_only && guard::looks_private(&request.url) {
            return Err(Obstacle::new(guard::refusal(host)));
        }
        if let Some((_, obstacle)) = self.stalled.iter().find(|(stalled, _)| stalled == host) {
            return Err(obstacle.clone());
        }
        let mut pauses = retry::pauses();
        loop {
            network
                .pacer
                .turn(host, network.rate(&request.url, platform))
                .await?;
            let last = match network.http.get(request, self.access.public_only).await {
                Ok((response, is_private)) => {
                    self.was_private |= is_private;
                    // From the first public answer on, nothing may lead back inside.
                    self.access.public_only |= !is_private;
                    // Some challenges come as a 503, with a script.
                    self.was_answered |= !retry::is_transient(&response)
                        || (response.status == 503
                            && response.header("retry-after").is_none()
                            && !response.body.is_empty());
                    if !retry::is_transient(&response) {
                        return Ok(response);
                    }
                    if let Some(wait) = response
                        .header("retry-after")
                        .and_then(|value| retry::retry_after(value, SystemTime::now()))
                    {
                        network.pacer.hold(host, wait);
                        if wait > LONGEST_WAIT {
                            self.pauses.push((host.to_owned(), wait));
                            let wait = words::span(wait.try_into().unwrap_or_default());
                            return Err(Obstacle::wall(format!(
                                "{host} answered HTTP {} and asked for a pause of {wait} (Retry-After)",
                                response.status
                            )));
                        }
                    }
                    Ok(response)
                }
                Err(Failure::Transient(cause)) => Err(Obstacle::new(cause)),
                Err(Failure::Lasting(cause)) => return Err(Obstacle::new(cause)),
                Err(Failure::Stalled(cause)) => {
                    self.stalled.push((host.to_owned(), Obstacle::new(&cause)));
                    return Err(Obstacle::new(cause));
                }
            };
            let Some(pause) = pauses.next() else {
                return last;
            };
            tokio::time::sleep(pause).await;
        }
    }
}
