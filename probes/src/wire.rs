//! Requests and responses as plain data, whatever carries them.

use url::Url;

use crate::Obstacle;

/// A GET that a probe wants made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// What to fetch.
    pub url: Url,
    /// Whether to ask as a phone's browser, which some hosts answer differently.
    pub mobile: bool,
    /// The `Referer` to send, where an endpoint is known to be called with one.
    pub referer: Option<String>,
}

impl Request {
    /// A desktop request with no referer.
    pub fn new(url: Url) -> Self {
        Self {
            url,
            mobile: false,
            referer: None,
        }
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

impl Response {
    /// The first header of this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self
            .headers
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// A 206 or 204 is not the whole page, so neither can prove a post.
    pub(crate) fn is_ok(&self) -> bool {
        matches!(self.status, 200 | 203)
    }
}

/// A response, or why there was none.
pub type Reply = Result<Response, Obstacle>;
