//! A platform as data: the `[probe]` part of a file in `platforms/`.
//!
//! Every key has a default, so that a user's file with a single override can be checked on its own
//! and its mistakes reported with their lines. [`Probe::check`] then tests the merged whole.

pub(crate) mod source;
pub(crate) mod template;

use indexmap::IndexMap;
use serde::Deserialize;

use self::source::{Pattern, Scope, Sources};
use crate::{Listing, Request, State, kit::quote, web::Vocabulary};

/// The name of the platform that stands for every other site.
pub const WEB: &str = "web";

/// How to recognise one platform's links and read its pages.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Probe {
    /// The hosts that it answers for; `*.example.com` covers subdomains.
    pub hosts: Vec<String>,
    /// For software that anyone can host: its links are tried on every host that no platform names.
    pub(crate) any_host: bool,
    /// A post's link, for messages.
    pub example: String,
    /// Cookies that only a signed-in browser sends; a final `*` stands for any ending.
    pub login_cookies: Vec<String>,
    /// What a user can do about its walls.
    pub wall_advice: String,
    pub(crate) tracking: Vec<String>,
    pub(crate) utc_offset: Option<i8>,
    pub(crate) ids: Ids,
    pub(crate) count_ceiling: Option<u64>,
    pub(crate) link: IndexMap<String, LinkForm>,
    pub(crate) refuse: IndexMap<String, Refusal>,
    pub(crate) roads: Vec<String>,
    pub(crate) road: IndexMap<String, Road>,
    pub(crate) data: Sources,
    pub(crate) layout: IndexMap<String, Layout>,
    pub(crate) wall: IndexMap<String, Marker>,
    pub(crate) flag: IndexMap<String, Marker>,
    pub(crate) notice_in: Sources,
    pub(crate) notice: IndexMap<String, Marker>,
    pub(crate) moved_to: Sources,
    pub(crate) unfold: Unfold,
    pub(crate) listing: Option<ListingSpec>,
    pub(crate) followers: Option<FollowerSpec>,
    pub(crate) article: Vocabulary,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ids {
    #[default]
    AsWritten,
    Weibo,
}

/// One way to spell a post's address.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LinkForm {
    /// Tried on `host/path?query`. Its named groups fill templates.
    pub pattern: Option<Pattern>,
    /// Template names, each with the query parameters that may hold it.
    pub query: IndexMap<String, Vec<String>>,
    pub id: Option<String>,
    /// Set where a platform numbers several kinds of post separately. It may have holes.
    pub kind: Option<String>,
    /// The public address, where it is not the link itself.
    pub url: Option<String>,
    pub roads: Vec<String>,
    pub warning: Option<String>,
}

/// An address that people mistake for a post's.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Refusal {
    pub pattern: Option<Pattern>,
    pub says: String,
}

/// One request that may show the post.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Road {
    pub url: String,
    pub mobile: bool,
    pub referer: Option<String>,
    /// An API's 404 may mean that the API moved, so only its notices count.
    pub endpoint: bool,
    /// Its "no" proves nothing.
    pub positive_only: bool,
    /// Asked for the counts that an earlier road did not show.
    pub adds_counts: bool,
    /// Makes it a look-up, which shows no post but finds values for the URLs of later roads.
    pub finds: IndexMap<String, Sources>,
    /// Given with a verdict that rests on this road.
    pub warning: Option<String>,
}

impl Road {
    pub fn request(&self, vars: &template::Vars) -> Option<Request> {
        Some(Request {
            url: template::fill_url(&self.url, vars)?,
            mobile: self.mobile,
            referer: self.referer.clone(),
        })
    }
}

/// Where a post's parts stand in one kind of response.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Layout {
    /// Another layout, whose keys this one takes where it gives none. Filled in as the file is read.
    like: Option<String>,
    pub kind: Option<String>,
    pub root: Vec<String>,
    pub needs: Sources,
    pub id: Sources,
    /// For an id made of several values, which are joined with `_`.
    pub id_parts: Vec<Sources>,
    /// Empty where posts have no titles.
    pub title: Sources,
    pub body: Sources,
    /// Pictures or a video, which make a post that has no text.
    pub media: Sources,
    pub folded: Sources,
    pub author: Sources,
    pub author_id: Sources,
    pub published: Sources,
    pub outside_link: Sources,
    pub reads: Sources,
    pub likes: Sources,
    pub favorites: Sources,
    pub comments: Sources,
    pub shares: Sources,
    pub followers: Sources,
}

/// A sign on a page: one of `any` or `words`, together with all of `all`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Marker {
    any: Sources,
    all: Sources,
    /// Looked for in the platform's `notice_in` places only.
    words: Vec<String>,
    /// For a wall whose signs a real post may show too.
    pub unless_post: bool,
    pub state: State,
    says: String,
}

impl Marker {
    /// The evidence, if the marker is on the page.
    pub fn seen(&self, scope: Scope<'_>, notices: &[String]) -> Option<String> {
        let worded = notices
            .iter()
            .find(|notice| self.words.iter().any(|words| notice.contains(words)));
        let has_sign = worded.is_some()
            || self.any.any(scope)
            || (self.any.is_empty() && self.words.is_empty());
        (has_sign && self.all.all(scope)).then(|| match worded {
            Some(notice) => format!("{}: {}", self.says, quote(notice)),
            None => self.says.clone(),
        })
    }
}

/// Where the whole of a folded text is.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Unfold {
    pub roads: Vec<String>,
    pub body: Sources,
}

/// A search or a timeline.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ListingSpec {
    pub condition: Listing,
    pub road: String,
    /// Proof that the reply is a list, even an empty one, and not an error.
    pub answered: Sources,
    pub items: Vec<String>,
    pub id: Sources,
    pub last_page: Sources,
    pub cursor: Sources,
    pub pinned: Sources,
    pub published: Sources,
    pub followers: Sources,
}

/// Where an account's public profile shows its followers.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FollowerSpec {
    pub pattern: Option<Pattern>,
    pub road: String,
    pub root: Vec<String>,
    pub needs: Sources,
    pub count: Sources,
}

impl Probe {
    /// The listing that a post must be in, if any.
    pub fn listing(&self) -> Option<Listing> {
        self.listing.as_ref().map(|listing| listing.condition)
    }

    /// What is missing or contradictory, once all overrides are in.
    pub fn check(&self) -> Result<(), String> {
        let named = (self.roads.iter().chain(&self.unfold.roads))
            .chain(self.link.values().flat_map(|form| &form.roads))
            .chain(self.listing.iter().map(|listing| &listing.road))
            .chain(self.followers.iter().map(|followers| &followers.road));
        for name in named {
            let road = self.road.get(name).ok_or(format!(
                "the road `{name}` is used, but there is no [probe.road.{name}]"
            ))?;
            let url = template::fill(&road.url, |hole| {
                Some(
                    if hole == "url" || hole == "origin" {
                        "https://a.example/"
                    } else {
                        "a"
                    }
                    .into(),
                )
            });
            if !url.is_some_and(|url| url.starts_with("http://") || url.starts_with("https://")) {
                return Err(format!(
                    "probe.road.{name}.url must start with https://, http:// or {{url}}"
                ));
            }
        }
        if self.hosts.is_empty() && !self.any_host && !self.layout.is_empty() {
            return Err("a platform needs `probe.hosts`, or `probe.any_host = true`".into());
        }
        if self.roads.is_empty() || self.link.is_empty() {
            return Err("a platform needs `probe.roads` and at least one [probe.link.NAME]".into());
        }
        if let Some((name, _)) = self.layout.iter().find(|(_, layout)| {
            layout.body.is_empty() || (layout.id.is_empty() && layout.id_parts.is_empty())
        }) {
            return Err(format!(
                "probe.layout.{name} needs `id` and `body`, which prove that a page is the post"
            ));
        }
        if let Some(like) = self
            .layout
            .values()
            .filter_map(|layout| layout.like.as_ref())
            .find(|like| !self.layout.contains_key(*like))
        {
            return Err(format!(
                "a layout is `like = \"{like}\"`, but there is no [probe.layout.{like}]"
            ));
        }
        for (name, marker) in self.wall.iter().chain(&self.flag).chain(&self.notice) {
            if marker.any.is_empty() && marker.all.is_empty() && marker.words.is_empty() {
                return Err(format!("the marker `{name}` needs `any`, `all` or `words`"));
            }
            if matches!(marker.state, State::Live | State::Hidden) {
                return Err(format!(
                    "the marker `{name}` cannot give `{}`: only a layout proves a post",
                    marker.state
                ));
            }
        }
        Ok(())
    }
}
