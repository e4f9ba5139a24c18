//! How an author's posts are listed: `[probe.follow]` and `[probe.list.NAME]`.

use indexmap::IndexMap;
use serde::Deserialize;

use super::{
    Wording,
    source::{Pattern, Sources},
};

/// How a link names an author.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FollowSpec {
    pub pattern: Option<Pattern>,
    pub query: IndexMap<String, Vec<String>>,
    /// A profile's link, for messages.
    pub example: Wording,
    /// Why no logged-out reader's program can read its lists.
    pub cannot: Option<Wording>,
    /// A road whose `finds` the lists need.
    pub look_up: Option<String>,
    /// Where only a browser gets the list: the road on which it is given a guest's cookies.
    pub guest_road: Option<String>,
}

/// One way to an author's posts. They are tried in order.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ListSpec {
    pub road: String,
    /// For the pages after the first. It has `{page}`, `{pages_read}` and the values of `next`.
    pub next_road: Option<String>,
    /// Where one has no value, there is no next page.
    pub next: IndexMap<String, Sources>,
    pub last_page: Sources,
    /// A page with fewer posts is the last.
    pub page_size: usize,

    /// The reply is a feed or a sitemap, and the keys after the next two are not needed.
    pub feed: bool,
    /// Where a page that is none of those names its feed.
    pub feed_link: Sources,
    /// Marks a page whose feeds list activity, though neither their titles nor their addresses say so.
    pub activity_feed: Sources,

    /// Proof that the reply is a list, even an empty one, and not an error.
    pub answered: Sources,
    /// With none, each key below finds a column: one value for every post, in their order.
    pub items: Vec<String>,
    pub url: Sources,
    /// In place of `url`: a template, which `parts` and the profile's groups fill.
    pub link: Option<String>,
    pub parts: IndexMap<String, Sources>,
    pub title: Sources,
    /// Where posts have no titles.
    pub text: Sources,
    pub published: Sources,
    pub pinned: Sources,
    /// Marks an item that is not the author's own post, such as a repost.
    pub skip: Sources,
}

impl FollowSpec {
    pub fn roads(&self) -> impl Iterator<Item = &String> {
        self.look_up.iter().chain(&self.guest_road)
    }
}

impl ListSpec {
    pub fn roads(&self) -> impl Iterator<Item = &String> {
        self.next_road.iter().chain([&self.road])
    }

    pub fn gives_links(&self) -> bool {
        self.feed || !self.url.is_empty() || self.link.is_some()
    }
}
