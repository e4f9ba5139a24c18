//! What a look asks, which site it goes to, and how walls slow the next one.

use std::time::Duration;

use jiff::Timestamp;
use pubverify_probes::{Listing, Terms};
use serde::{Deserialize, Serialize};
use url::Url;

use super::{
    error::{Error, Result},
    message::message,
    terms,
};

const WALLS_BEFORE_REST: u32 = 5;

/// All that a verdict depends on besides the responses. Kept as `_pubverify` on the look's HAR page.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CheckOptions {
    pub url: String,
    pub title: Option<String>,
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Terms::is_empty")]
    pub terms: Terms,
    pub published_at: Option<Timestamp>,
    /// When the post was first found live, from which its grace runs.
    pub live_since: Option<Timestamp>,
    pub skip: Vec<Listing>,
    /// Whether an earlier look found it in its listing.
    pub was_listed: bool,
    /// The road that has said no since the post was last seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub denied_by: Option<String>,
    /// Whether a wall may be met with a browser, if not as its platform says. In a HAR: whether it was.
    pub browser: Option<bool>,
    /// Whether its link came from a public list, and so may not lead to a private address.
    #[serde(skip)]
    pub public_only: bool,
}

impl CheckOptions {
    /// An empty title or text is refused: it is usually a script's unset variable, and would verify anything.
    pub fn check(&self) -> Result<()> {
        for (name, given) in [("title", &self.title), ("text", &self.text)] {
            if given.as_ref().is_some_and(|given| given.trim().is_empty()) {
                return Err(Error::new(message!("check-empty-option", name)));
            }
        }
        terms::check(&self.terms, self.text.is_some())
    }

    pub fn used_browser(&self) -> bool {
        self.browser == Some(true)
    }

    /// A replay asks what the saved check asked, except where its caller says otherwise.
    pub fn or_as_saved(self, saved: Self) -> Self {
        Self {
            public_only: self.public_only,
            url: self.url,
            title: self.title.or(saved.title),
            text: self.text.or(saved.text),
            terms: terms::updated(saved.terms, self.terms),
            live_since: saved.live_since.filter(|_| self.published_at.is_none()),
            published_at: self.published_at.or(saved.published_at),
            skip: [self.skip, saved.skip].concat(),
            was_listed: saved.was_listed,
            denied_by: saved.denied_by,
            browser: self.browser,
        }
    }
}

/// How many looks in a row a host has walled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct WallStreak(u32);

impl WallStreak {
    /// Counts one look. Once there are too many walls, it gives the time for which to leave the host alone.
    pub fn note(&mut self, was_walled: bool) -> Option<Duration> {
        const FIRST: Duration = Duration::from_mins(2);
        const LONGEST: Duration = Duration::from_hours(1);
        self.0 = if was_walled {
            self.0.saturating_add(1)
        } else {
            0
        };
        let more = self.0.checked_sub(WALLS_BEFORE_REST)?;
        Some((FIRST * (1 << more.min(8))).min(LONGEST))
    }

    /// Whether it is more than bad luck.
    pub fn is_long(self) -> bool {
        self.0 >= WALLS_BEFORE_REST
    }
}

/// The domain that a site's hosts share, by the Public Suffix List, or the whole of an address that has none.
pub(crate) fn registrable_domain(url: &Url) -> &str {
    url.domain().map_or(url.authority(), pubverify_probes::site)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sites_under_one_public_suffix_are_apart() {
        for (url, domain) in [
            ("https://news.sina.com.cn/a", "sina.com.cn"),
            ("https://www.example.ne.jp/a", "example.ne.jp"),
            ("https://me.github.io/a", "me.github.io"),
            ("https://m.blog.example/a", "blog.example"),
            ("http://127.0.0.1:81/a", "127.0.0.1:81"),
        ] {
            assert_eq!(registrable_domain(&url.parse().unwrap()), domain);
        }
    }
}
