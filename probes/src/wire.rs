//! Requests and responses as plain data, whatever carries them.

use url::{Position, Url};

use crate::Obstacle;

/// A request that a probe wants made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// What to fetch.
    pub url: Url,
    /// Whether to ask as a phone's browser, which some hosts answer differently.
    pub mobile: bool,
    /// The `Referer` to send, where an endpoint is known to be called with one.
    pub referer: Option<String>,
    /// Constant headers that the site's own page sends with it.
    pub headers: Vec<(String, String)>,
    /// JSON, which makes it a POST.
    pub body: Option<String>,
}

impl Request {
    /// A desktop GET with no referer.
    pub fn new(url: Url) -> Self {
        Self {
            url,
            mobile: false,
            referer: None,
            headers: Vec::new(),
            body: None,
        }
    }

    /// Whether only a page's script could make it: a navigation has no headers or body of its own.
    pub fn is_script_call(&self) -> bool {
        !self.headers.is_empty() || self.body.is_some()
    }

    /// `GET` or `POST`.
    pub fn method(&self) -> &'static str {
        if self.body.is_some() { "POST" } else { "GET" }
    }
}

/// The answer at the end of a request's redirects.
#[derive(Clone, Debug)]
pub struct Response {
    /// The URL that answered.
    pub url: Url,
    /// The URLs that redirected on the way, the requested one first.
    pub trail: Vec<Url>,
    /// The HTTP status.
    pub status: u16,
    /// Header names and values.
    pub headers: Vec<(String, String)>,
    /// The body, decompressed.
    pub body: Vec<u8>,
}

pub(crate) struct Refresh {
    pub seconds: u32,
    pub to: Url,
}

impl Response {
    /// A header that the fetcher adds when a temporary redirect on the way set a cookie of its own.
    pub const COOKIE_ON_THE_WAY: &str = "x-pubverify-cookie-on-the-way";

    /// The first header of this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self
            .headers
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Every URL on the way, the one that answered last.
    pub(crate) fn stops(&self) -> impl Iterator<Item = &Url> {
        self.trail.iter().chain([&self.url])
    }

    /// Its `Refresh` header, unless that only reloads the page.
    pub(crate) fn refresh(&self) -> Option<Refresh> {
        let (delay, link) = self.header("refresh")?.split_once([';', ','])?;
        let link = match link.split_once('=') {
            Some((name, value)) if name.trim().eq_ignore_ascii_case("url") => value,
            _ => link,
        };
        let to = self.url.join(link.trim().trim_matches(['\'', '"'])).ok()?;
        let seconds = delay.trim().split('.').next()?.parse().ok()?;
        (to[..Position::AfterQuery] != self.url[..Position::AfterQuery])
            .then_some(Refresh { seconds, to })
    }

    /// A 206 or 204 is not the whole page, so neither can prove a post.
    pub(crate) fn is_ok(&self) -> bool {
        matches!(self.status, 200 | 203)
    }
}

/// A response, or why there was none.
pub type Reply = Result<Response, Obstacle>;
