//! What a look asks, and how walls slow the next one.

use std::time::Duration;

use jiff::Timestamp;
use pubverify_probes::{Listing, Terms};
use serde::{Deserialize, Serialize};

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
    /// Whether a wall may be met with a browser, if not as its platform says. In a HAR: whether it was.
    pub browser: Option<bool>,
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
            url: self.url,
            title: self.title.or(saved.title),
            text: self.text.or(saved.text),
            terms: terms::updated(saved.terms, self.terms),
            live_since: saved.live_since.filter(|_| self.published_at.is_none()),
            published_at: self.published_at.or(saved.published_at),
            skip: [self.skip, saved.skip].concat(),
            was_listed: saved.was_listed,
            browser: self.browser,
        }
    }
}

/// How long to leave a host alone after this many walled looks in a row.
pub(crate) fn rest_after(walls: u32) -> Option<Duration> {
    const FIRST: Duration = Duration::from_mins(2);
    const LONGEST: Duration = Duration::from_hours(1);
    walls
        .checked_sub(WALLS_BEFORE_REST)
        .map(|more| (FIRST * (1 << more.min(8))).min(LONGEST))
}
