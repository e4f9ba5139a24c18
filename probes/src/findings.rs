//! What a look established. Every answer has three values: yes, no, and not confirmed.

use std::fmt;

use jiff::Timestamp;
use pubverify_messages::Message;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{Contents, Counts, Target, TermAnswers};

/// What a logged-out reader finds at a post's address.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum State {
    /// The post.
    Live,
    /// The post by its link, but not in search or on the profile, past the grace.
    Hidden,
    /// A notice that it is being reviewed.
    UnderReview,
    /// Nothing, and no reason given.
    NotFound,
    /// A post that is private, for followers, folded away or behind a paywall.
    Restricted,
    /// Another post, or this one with other text.
    Mismatch,
    /// A notice that it did not pass review.
    Rejected,
    /// A notice that it was taken down.
    Removed,
    /// A wall, an error or an unfamiliar page: no evidence either way.
    #[default]
    Unknown,
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A place where a public post should be listed.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Listing {
    /// The platform's own search.
    #[default]
    Search,
    /// The author's public timeline.
    Profile,
}

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// Why a look could not settle something.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Obstacle {
    /// What stood in the way, in words for people.
    pub cause: Message,
    /// Whether the host turned us away on purpose, so that asking again soon would be rude.
    pub is_wall: bool,
    /// Whether the platform answered well, with a page that no layout or marker knows.
    pub is_unfamiliar: bool,
    /// Whether the site spoke of this very post, and said neither yes nor no.
    pub is_notice: bool,
    /// Whether a browser was tried in vain, so that none is to be advised.
    pub browser_failed: bool,
    /// Whether scripts or a visitor's cookies would probably get past it.
    pub needs_browser: bool,
    /// Whether a request was made and got no whole reply.
    pub is_unreachable: bool,
    /// Whether that request never left this machine, for want of a network or of the proxy.
    pub is_offline: bool,
}

impl Obstacle {
    /// An error, a limit or a page that makes no sense.
    pub fn new(cause: impl Into<Message>) -> Self {
        Self {
            cause: cause.into(),
            ..Self::default()
        }
    }

    /// A challenge, a login or a rate limit.
    pub fn wall(cause: impl Into<Message>) -> Self {
        Self {
            is_wall: true,
            ..Self::new(cause)
        }
    }

    /// A good reply that no layout or marker knows.
    pub fn unfamiliar(cause: impl Into<Message>) -> Self {
        Self {
            is_unfamiliar: true,
            ..Self::new(cause)
        }
    }

    /// The site's own word on the post, where that may or may not mean that it is gone.
    pub fn notice(cause: impl Into<Message>) -> Self {
        Self {
            is_notice: true,
            ..Self::new(cause)
        }
    }

    /// A page that scripts draw, or one that insists on cookies.
    pub fn needs_browser(cause: impl Into<Message>) -> Self {
        Self {
            needs_browser: true,
            ..Self::new(cause)
        }
    }
}

/// What one look established about one condition, with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It holds.
    Pass(Message),
    /// It does not hold.
    Fail(Message),
    /// The look could not settle it.
    Unknown(Obstacle),
}

/// A post as its page shows it.
#[derive(Clone, Debug, Default)]
pub struct ShownPost {
    /// The id that the page itself gives.
    pub id: Option<String>,
    /// The id that a page of any other site declares. It tells two posts at one address apart, and names no task.
    pub declared_id: Option<String>,
    /// Its headline, where posts have one.
    pub title: Option<String>,
    /// Every text that the page offers as this post's own headline.
    pub headlines: Vec<String>,
    /// Its text, a line a paragraph.
    pub body: String,
    /// Whether `body` is only the preview of a longer text.
    pub folded: bool,
    /// Whether it has pictures or a video, to which its text may be only a caption.
    pub has_media: bool,
    /// Where its text goes on.
    pub next_page: Option<Url>,
    /// What its terms are judged by. Empty unless one was asked.
    pub contents: Contents,
    /// The author's display name.
    pub author: Option<String>,
    /// The author's id on the platform.
    pub author_id: Option<String>,
    /// When it was first published.
    pub published_at: Option<Timestamp>,
    /// The counts that the page shows.
    pub counts: Counts,
    /// Whether it links to another site, on platforms that hold such posts back.
    pub has_outside_link: bool,
    /// A flag of its own that keeps readers from it, with the evidence.
    pub restriction: Option<(State, Message)>,
    /// What proved that it is a post.
    pub evidence: Message,
    /// Things that its owner should know.
    pub warnings: Vec<Message>,
}

/// What stood at the post's address.
#[derive(Clone, Debug)]
pub enum Presence {
    /// The post.
    Post(Box<ShownPost>),
    /// Definitely not the post: the state, and the evidence for it.
    Absent(State, Message),
    /// No answer either way.
    Blocked(Obstacle),
}

/// All that one look found.
#[derive(Clone, Debug)]
pub struct Findings {
    /// The post's address, with short links resolved and the id filled in where the page gave it.
    pub target: Target,
    /// Whether the post is there.
    pub presence: Presence,
    /// The name of the road that settled `presence`.
    pub road: Option<String>,
    /// Why `presence` may be out of date, if it rests on a cached or unreliable road alone.
    pub caveat: Option<Message>,
    /// The title's comparison, if a title was given and there was a post to compare.
    pub title: Option<Answer>,
    /// The text's comparison, if a text was given and there was a post to compare.
    pub text: Option<Answer>,
    /// Whether the post keeps its terms.
    pub terms: TermAnswers,
    /// The listing's answer, if it was asked.
    pub listing: Option<Answer>,
    /// Things that the owner should know, whatever the verdict.
    pub warnings: Vec<Message>,
}

impl Findings {
    /// The post, if it was there.
    pub fn post(&self) -> Option<&ShownPost> {
        match &self.presence {
            Presence::Post(post) => Some(post),
            _ => None,
        }
    }

    /// What kept the look from telling whether the post is there.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        match &self.presence {
            Presence::Blocked(obstacle) => Some(obstacle),
            _ => None,
        }
    }

    /// A look that found nothing out.
    pub fn blocked(target: Target, obstacle: Obstacle) -> Self {
        let warnings = target.warning.iter().cloned().collect();
        Self {
            target,
            presence: Presence::Blocked(obstacle),
            road: None,
            caveat: None,
            title: None,
            text: None,
            terms: TermAnswers::default(),
            listing: None,
            warnings,
        }
    }
}
