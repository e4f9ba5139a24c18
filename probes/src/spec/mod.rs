//! A platform as data: the `[probe]` part of a file in `platforms/`.
//!
//! Every key has a default, so that a user's file with a single override can be checked on its own
//! and its mistakes reported with their lines. [`Probe::check`] then tests the merged whole.

mod check;
pub(crate) mod follow;
pub(crate) mod source;
pub(crate) mod template;
mod wording;

use indexmap::IndexMap;
use pubverify_messages::{Message, Stored, message};
use serde::Deserialize;
use serde_json::Value;

pub use self::wording::Wording;
use self::{
    follow::{FollowSpec, ListSpec},
    source::{Pattern, SourceScope, Sources},
};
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
    /// For hosts with old or varied pages: a link or a page that the file lacks goes to the probe for any site.
    pub(crate) else_any_site: bool,
    /// A post's link, for messages.
    pub example: Wording,
    /// Cookies that only a signed-in browser sends; a final `*` stands for any ending.
    pub(crate) login_cookies: Vec<String>,
    /// What a user can do about its walls.
    pub wall_advice: Wording,
    /// Whether a browser is known to get past its walls, and so is used unless it is turned off.
    pub browser_helps: bool,
    pub(crate) tracking: Vec<String>,
    pub(crate) utc_offset: Option<i8>,
    pub(crate) ids: Ids,
    pub(crate) count_ceiling: Option<u64>,
    pub(crate) link: IndexMap<String, LinkForm>,
    /// A post's link, from its `{id}` and the `{user}` of its author's profile.
    pub(crate) post_url: Option<String>,
    pub(crate) refuse: IndexMap<String, RefusedLink>,
    pub(crate) redirect: IndexMap<String, Redirect>,
    pub(crate) roads: Vec<String>,
    pub(crate) road: IndexMap<String, Road>,
    pub(crate) data: Sources,
    pub(crate) layout: IndexMap<String, Layout>,
    pub(crate) wall: IndexMap<String, Marker>,
    pub(crate) flag: IndexMap<String, Marker>,
    pub(crate) caution: IndexMap<String, Marker>,
    pub(crate) notice_in: Sources,
    pub(crate) notice: IndexMap<String, Marker>,
    pub(crate) moved_to: Sources,
    pub(crate) unfold: Unfold,
    pub(crate) listing: Option<ListingSpec>,
    pub(crate) followers: Option<FollowerSpec>,
    pub(crate) follow: Option<FollowSpec>,
    pub(crate) list: IndexMap<String, ListSpec>,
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
    /// Set where a platform numbers several kinds of post separately. It may have placeholders.
    pub kind: Option<String>,
    /// The public address, where it is not the link itself.
    pub url: Option<String>,
    pub roads: Vec<String>,
    /// For a kind of post that the file has no layout for.
    pub as_any_site: bool,
    pub warning: Option<Wording>,
}

/// An address that people mistake for a post's.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RefusedLink {
    pub pattern: Option<Pattern>,
    pub says: Wording,
    /// Set where a publishing tool may give it in place of the post's link.
    pub page: Option<crate::AuthorsPage>,
    /// The post's public address, from this one's groups and those of its author's profile.
    pub url: Option<String>,
}

/// An address through which a platform sends the links in its posts.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Redirect {
    /// Tried on `host/path?query`.
    pub pattern: Option<Pattern>,
    /// The query parameter that holds where it leads.
    pub parameter: String,
}

/// Links that a reply lists apart from the text.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LinkData {
    /// The path to each link, which the other keys start from.
    pub items: String,
    pub url: Sources,
    pub text: Sources,
    /// The short link that stands for it. With this key, it counts only if the text holds that.
    pub short: Sources,
}

/// One request that may show the post.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Road {
    /// Its key in the file. Filled in when a look takes it.
    #[serde(skip)]
    pub name: String,
    pub url: String,
    pub mobile: bool,
    pub referer: Option<String>,
    /// Constants that the site's own page sends. They have no placeholders.
    pub headers: IndexMap<String, String>,
    /// The fields of a JSON object to POST. Its texts may have placeholders.
    pub body: Option<serde_json::Map<String, Value>>,
    /// An API's 404 may mean that the API moved, so only its notices count.
    pub endpoint: bool,
    /// Its "no" proves nothing.
    pub positive_only: bool,
    /// For a site that gives browsers its not-found page for live posts too.
    pub positive_only_in_browser: bool,
    /// Asked for the counts that an earlier road did not show.
    pub adds_counts: bool,
    /// Makes it a look-up, which shows no post but finds values for the URLs of later roads.
    pub finds: IndexMap<String, Sources>,
    /// Why the road may be out of date. A verdict that rests on it says so, and it undoes no other road's "no".
    pub warning: Option<Wording>,
}

impl Road {
    pub fn request(&self, vars: &template::Vars) -> Option<Request> {
        let referer = self.referer.as_ref();
        let mut body = self.body.clone();
        for field in body.iter_mut().flat_map(|body| body.values_mut()) {
            if let Value::String(text) = field {
                *text = template::fill(text, |name| vars.get(name).cloned())?;
            }
        }
        Some(Request {
            body: body.map(|body| Value::from(body).to_string()),
            url: template::fill_url(&self.url, vars)?,
            mobile: self.mobile,
            headers: self.headers.clone().into_iter().collect(),
            referer: referer.and_then(|referer| Some(template::fill_url(referer, vars)?.into())),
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
    pub links: Vec<LinkData>,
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
    says: Wording,
}

impl Marker {
    /// The evidence, if the marker is on the page.
    pub fn evidence(&self, scope: SourceScope<'_>, notices: &[String]) -> Option<Message> {
        let says = self.says.message();
        let worded = notices
            .iter()
            .find(|notice| self.words.iter().any(|words| notice.contains(words)));
        let has_sign = worded.is_some()
            || self.any.any(scope)
            || (self.any.is_empty() && self.words.is_empty());
        (has_sign && self.all.all(scope)).then(|| match worded {
            Some(notice) => message!("probes-notice", says, words = quote(notice)),
            None => says.clone(),
        })
    }
}

/// Where the whole of a folded text is.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Unfold {
    pub roads: Vec<String>,
    pub body: Sources,
    pub links: Vec<LinkData>,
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

    /// Whether only a signed-in browser sends a cookie of this name.
    pub fn is_login_cookie(&self, name: &str) -> bool {
        is_among(name, &self.login_cookies)
    }
}

/// A message as the text of an error in serde, which the reader of the file turns back into the message.
fn through_serde(message: Message) -> String {
    serde_json::json!(Stored(message)).to_string()
}

/// Whether `name` is one of `known`, where a final `*` stands for any ending.
pub(crate) fn is_among(name: &str, known: &[String]) -> bool {
    known.iter().any(|known| match known.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => known == name,
    })
}
