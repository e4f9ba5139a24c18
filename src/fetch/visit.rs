//! The requests of one look: redirects, retries and the guard, from the network or from a recording.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, SystemTime},
};

use pubverify_probes::{Obstacle, Reply, Request, Response};
use url::Url;

use super::{
    BodyPermit, Network, guard,
    har::Exchange,
    host_of,
    http::{FetchFailure, offered_cookies},
    pace::LONGEST_WAIT,
    replay::Recording,
    retry,
};
use crate::domain::{message::message, phrase};

pub(super) const MOST_REDIRECTS: usize = 10;

/// How a look gets its responses.
#[derive(Clone, Default)]
pub(crate) struct FetchOptions {
    /// Answer from this, and make no request.
    pub replay: Option<Arc<Recording>>,
    /// Keep every exchange, so that the look can be replayed.
    pub record: bool,
    /// Refuse a private address even as the link itself.
    pub public_only: bool,
    /// Never wait for a permit, since a look that has one may be waiting for this one.
    pub skips_body_budget: bool,
}

/// Nothing of it outlives the look.
pub(crate) struct Visit<'a> {
    network: &'a Network,
    access: FetchOptions,
    stalled: Vec<(String, Obstacle)>,
    pub exchanges: Vec<Exchange>,
    pub permit: BodyPermit,
    /// Whether a private address answered, which says nothing of what the public sees.
    pub was_private: bool,
    /// Whether any site answered with more than an overload, so that there was a wall or a page to draw.
    pub was_answered: bool,
    /// The pauses that hosts asked for and that were not sat out.
    pub pauses: Vec<(String, Duration)>,
}

impl<'a> Visit<'a> {
    pub fn new(network: &'a Network, access: FetchOptions) -> Self {
        Self {
            network,
            access,
            stalled: Vec::new(),
            exchanges: Vec::new(),
            permit: BodyPermit::default(),
            was_private: false,
            was_answered: false,
            pauses: Vec::new(),
        }
    }

    /// Whether it may go on to a private address, which it may not once a public one has answered.
    pub fn may_go_inside(&self) -> bool {
        self.was_private && !self.access.public_only
    }

    /// Follows the request's redirects to their end.
    pub async fn get(&mut self, mut request: Request, platform: &str) -> Reply {
        let mut trail: Vec<Url> = Vec::new();
        let mut cookies = HashSet::new();
        loop {
            request.url = guard::web_address(request.url)?;
            let mut response = self.exchange(&request, platform).await?;
            let Some(location) = location(&response) else {
                response.trail = trail;
                note_cookie_check(&mut response, cookies);
                return Ok(response);
            };
            if !matches!(response.status, 301 | 308) {
                cookies.extend(offered_cookies(&response).map(String::from));
            }
            let next = (request.url.join(location))
                .map_err(|_| Obstacle::new(message!("fetch-bad-redirect")))?;
            request
                .body
                .take_if(|_| !matches!(response.status, 307 | 308));
            trail.push(std::mem::replace(&mut request.url, next));
            let limit = MOST_REDIRECTS;
            if trail.iter().filter(|&seen| *seen == request.url).count() > 1 {
                return Err(Obstacle::needs_browser(message!(
                    "fetch-redirect-loop",
                    limit
                )));
            }
            if trail.len() > limit {
                return Err(Obstacle::new(message!("fetch-too-many-redirects", limit)));
            }
        }
    }

    /// Takes what a browser drew as the reply to `request`, in a form that replays the same.
    pub fn keep_drawn(&mut self, mut request: Request, mut reply: Reply) -> Reply {
        if let Ok(response) = &mut reply {
            let is_followed = |name: &str| ["set-cookie", "location", "refresh"].contains(&name);
            response.headers.retain(|(name, _)| !is_followed(name));
            if response.url != request.url {
                let moved = Response {
                    url: request.url.clone(),
                    trail: Vec::new(),
                    status: 302,
                    headers: vec![("location".into(), response.url.to_string())],
                    body: Vec::new(),
                };
                self.record(&request, &Ok(moved), guard::looks_private(&request.url));
                response.trail = vec![std::mem::replace(&mut request.url, response.url.clone())];
            }
        }
        self.record(&request, &reply, guard::looks_private(&request.url));
        reply
    }

    fn record(&mut self, request: &Request, reply: &Reply, is_private: bool) {
        if self.access.record {
            self.exchanges.push(Exchange {
                request: request.clone(),
                reply: reply.clone(),
                is_private,
            });
        }
    }

    async fn exchange(&mut self, request: &Request, platform: &str) -> Reply {
        let (method, url) = (request.method(), &request.url);
        let reply = match &self.access.replay {
            Some(recording) => {
                self.was_private |= recording.was_private(url);
                recording.answer(url, &self.network.platforms.catalogue)
            }
            None => self.ask(request, platform).await,
        };
        match &reply {
            Ok(Response { status, body, .. }) => {
                tracing::debug!("{method} {url} -> {status}, {} bytes", body.len());
            }
            Err(obstacle) => tracing::debug!("{method} {url} -> {}", obstacle.cause),
        }
        self.record(request, &reply, self.may_go_inside());
        reply
    }

    async fn ask(&mut self, request: &Request, platform: &str) -> Reply {
        #[cfg(test)]
        if let Some(answer) = self.network.stand_in.get() {
            return answer(request);
        }
        let (network, host) = (self.network, host_of(&request.url));
        if self.access.public_only && guard::looks_private(&request.url) {
            return Err(Obstacle::new(guard::refusal(host)));
        }
        if let Some((_, obstacle)) = self.stalled.iter().find(|(stalled, _)| stalled == host) {
            return Err(obstacle.clone());
        }
        let rate = network.rate(&request.url, platform);
        let mut pauses = retry::pauses();
        loop {
            network.pacer.turn(host, rate).await?;
            let permit = (!self.access.skips_body_budget).then_some(&mut self.permit);
            let last = match network
                .http
                .get(request, self.access.public_only, permit)
                .await
            {
                Ok((response, is_private)) => {
                    self.note_answer(&response, is_private);
                    if !retry::is_transient(&response) {
                        return Ok(response);
                    }
                    self.honour_pause(host, &response)?;
                    Ok(response)
                }
                Err(FetchFailure::Transient(obstacle)) => Err(obstacle),
                Err(FetchFailure::Lasting(obstacle)) => return Err(obstacle),
                Err(FetchFailure::Stalled(obstacle)) => {
                    self.stalled.push((host.to_owned(), obstacle.clone()));
                    return Err(obstacle);
                }
            };
            let Some(pause) = pauses.next() else {
                return last;
            };
            tokio::time::sleep(pause).await;
        }
    }

    fn note_answer(&mut self, response: &Response, is_private: bool) {
        self.was_private |= is_private;
        // From the first public answer on, nothing may lead back inside.
        self.access.public_only |= !is_private;
        let may_be_challenge = response.status == 503
            && response.header("retry-after").is_none()
            && !response.body.is_empty();
        self.was_answered |= may_be_challenge || !retry::is_transient(response);
    }

    /// Holds the host for as long as it asks. A pause that is too long to sit out ends the request.
    fn honour_pause(&mut self, host: &str, response: &Response) -> Result<(), Obstacle> {
        let Some((header, wait)) = retry::pause_asked(response, SystemTime::now()) else {
            return Ok(());
        };
        self.network.pacer.hold(host, wait);
        if wait <= LONGEST_WAIT {
            return Ok(());
        }
        self.pauses.push((host.to_owned(), wait));
        let (status, wait) = (
            response.status,
            phrase::span(wait.try_into().unwrap_or_default()),
        );
        Err(Obstacle::wall(message!(
            "fetch-pause-asked",
            host,
            status,
            wait,
            header
        )))
    }
}

/// A temporary redirect that sets a cookie may let its reader through the next time. A cookie that the
/// last page offers too is one that every visitor gets.
fn note_cookie_check(response: &mut Response, mut on_the_way: HashSet<String>) {
    for name in offered_cookies(response) {
        on_the_way.remove(name);
    }
    if !on_the_way.is_empty() {
        let note = (Response::COOKIE_ON_THE_WAY.into(), "1".into());
        response.headers.push(note);
    }
}

fn location(response: &Response) -> Option<&str> {
    let is_redirect = matches!(response.status, 301 | 302 | 303 | 307 | 308);
    response.header("location").filter(|_| is_redirect)
}
