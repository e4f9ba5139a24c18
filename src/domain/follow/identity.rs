//! What makes two spellings one post: the list's own word for it, or the page's.

use std::collections::HashSet;

use jiff::SignedDuration;
use pubverify_probes::{ListedPost, PostPage, Target, same_title};
use sha2::{Digest, Sha256};
use url::Url;

use crate::domain::{task::Task, words};

/// A list and a page that date one post may differ by their zones, or by a time of day that one of them drops.
pub(super) const SAME_DATE: SignedDuration = SignedDuration::from_hours(24);

/// Short, since a sitemap has thousands of long addresses.
pub(super) fn digest(text: &str) -> String {
    words::hex(&Sha256::digest(text)[..16])
}

/// The hashes by which an entry is known again at a later reading. Any one of them is enough.
#[derive(Clone, Debug)]
pub(crate) struct EntryMarks {
    pub key: String,
    /// Of its address on any host, which outlasts a move to another domain.
    pub path: Option<String>,
    /// Those that outlast a change of its link.
    pub lasting: Vec<String>,
}

impl EntryMarks {
    pub(super) fn of(post: &ListedPost, shared: &SharedTraits) -> Self {
        let Target { url, id, .. } = &post.target;
        let key = digest(&post.target.key());
        // A platform's own id needs no help.
        if id.is_some() {
            return Self {
                key,
                path: None,
                lasting: Vec::new(),
            };
        }
        let title = post.title.as_deref().unwrap_or_default();
        let path = path(url);
        let query = url
            .query_pairs()
            .filter(|(name, _)| !shared.parameters.contains(&**name));
        let query: String = query
            .map(|(name, value)| format!("&{name}={value}"))
            .collect();
        let fragment = url.fragment().unwrap_or("");
        let mut lasting = Vec::new();
        // Some feeds number their entries by position, so an id counts only with the same title or date.
        if let Some(id) = &post.entry_id {
            // One such entry with a series' title may be its next issue, though the list holds no other.
            let is_position = id
                .parse()
                .is_ok_and(|number: usize| number.abs_diff(post.place.position) <= 1);
            if !title.is_empty() && !shared.titles.contains(title) && !is_position {
                lasting.push(format!("id {id}\ntitle {title}"));
            }
            let time = post.published_at.filter(|_| post.day.is_none());
            lasting.extend(time.map(|time| format!("id {id}\nat {time}")));
        }
        if let Some(time) = post.published_at {
            lasting.push(format!("path {path}\ntitle {title}\nat {time}"));
        }
        Self {
            key,
            path: Some(digest(&format!(
                "path {path}?{query}#{fragment}\ntitle {title}"
            ))),
            lasting: lasting.iter().map(|mark| digest(mark)).collect(),
        }
    }

    /// The surest first.
    pub fn all(&self) -> impl Iterator<Item = &String> {
        [&self.key]
            .into_iter()
            .chain(&self.lasting)
            .chain(&self.path)
    }
}

/// What the entries of one reading have alike, and so says nothing of which post one is.
#[derive(Default)]
pub(super) struct SharedTraits {
    parameters: HashSet<String>,
    /// Those of a series.
    titles: HashSet<String>,
}

impl SharedTraits {
    pub fn among(posts: &[ListedPost]) -> Self {
        let mut met = HashSet::new();
        let titles = posts.iter().filter_map(|post| post.title.clone());
        Self {
            parameters: tracking_parameters(posts),
            titles: titles.filter(|title| !met.insert(title.clone())).collect(),
        }
    }
}

/// The parameters that every link of a list has, where the paths alone tell its posts apart.
fn tracking_parameters(posts: &[ListedPost]) -> HashSet<String> {
    let urls = || posts.iter().map(|post| &post.target.url);
    let paths: HashSet<&str> = urls().map(path).collect();
    if paths.len() < posts.len().max(2) {
        return HashSet::new();
    }
    let names =
        |url: &Url| HashSet::from_iter(url.query_pairs().map(|(name, _)| name.into_owned()));
    let shared = urls()
        .map(names)
        .reduce(|shared: HashSet<String>, own| &shared & &own);
    shared.unwrap_or_default()
}

fn path(url: &Url) -> &str {
    url.path().trim_end_matches('/')
}

fn host(url: &Url) -> &str {
    url.host_str().unwrap_or("").trim_start_matches("www.")
}

/// Whether two addresses differ at most in their query and in `www.`.
pub(crate) fn is_same_place(one: &Url, other: &Url) -> bool {
    host(one) == host(other) && path(one) == path(other)
}

/// The keys under which a listed post may have a task.
#[derive(Debug, Default)]
pub(crate) struct Spellings {
    /// Its own, with and without `www.`, and that of the end of its redirects.
    pub sure: Vec<String>,
    /// Its canonical link's. Some sites give all their pages the same, so this counts only if the titles agree.
    pub canonical: Option<String>,
    /// Whether the canonical link only drops parameters, and so cannot be another post's.
    pub is_canonical_plain: bool,
    title: Option<String>,
}

impl Spellings {
    pub fn of(post: &ListedPost, page: Option<&PostPage>) -> Self {
        let landed = page.and_then(|page| page.landed.as_ref());
        let landed = landed.unwrap_or(&post.target);
        let canonical = page.and_then(|page| page.canonical.as_ref());
        let is_plain = |canonical: &Target| {
            let mut kept = canonical.url.query_pairs();
            is_same_place(&canonical.url, &landed.url)
                && kept.all(|pair| landed.url.query_pairs().any(|own| own == pair))
        };
        let key = post.target.key();
        let other_host = match key.strip_prefix("url:www.") {
            Some(bare) => Some(format!("url:{bare}")),
            None => key
                .strip_prefix("url:")
                .map(|bare| format!("url:www.{bare}")),
        };
        Self {
            sure: [key, landed.key()].into_iter().chain(other_host).collect(),
            canonical: canonical.map(Target::key),
            is_canonical_plain: canonical.is_some_and(is_plain),
            title: page.and_then(|page| page.title.clone()),
        }
    }

    /// Whether `task`, which has the canonical link's key, is this post's. A copy that names its original on another
    /// account is a post of its own.
    pub fn accepts(&self, task: &Task, account: &str) -> bool {
        let shown = [task.shown.title.as_ref(), task.title.as_ref()];
        let mut titles = shown.into_iter().flatten().peekable();
        let agrees = match (&self.title, titles.peek()) {
            (Some(own), Some(_)) => titles.any(|title| same_title(title, own)),
            _ => self.is_canonical_plain,
        };
        agrees && (self.is_canonical_plain || task.account.as_deref() == Some(account))
    }

    /// Whether `old`, which stands at a task's address, has moved to this post's.
    pub fn is_reached_from(&self, old: &PostPage) -> bool {
        let [landed, canonical] =
            [&old.landed, &old.canonical].map(|to| to.as_ref().map(Target::key));
        // A redirect leads to the plain address, without what the list adds to its links.
        let is_at_plain = self.is_canonical_plain && landed == self.canonical;
        is_at_plain
            || landed
                .iter()
                .chain(&canonical)
                .any(|key| self.sure.contains(key))
    }

    /// The keys under which the post is to be found from now on.
    pub fn into_aliases(self) -> impl Iterator<Item = String> {
        let canonical = self.canonical.filter(|_| self.is_canonical_plain);
        self.sure.into_iter().chain(canonical)
    }
}

/// Whether `page` may be taken for the listed post's. A hotel's portal or a parked domain answers for any address.
pub(super) fn is_its_page(post: &ListedPost, page: &PostPage) -> bool {
    let own = &post.target.url;
    let is_titled = page
        .title
        .as_ref()
        .is_some_and(|title| post.is_titled(title));
    let is_near =
        |landed: &Target| host(&landed.url) == host(own) || path(&landed.url) == path(own);
    is_titled || page.landed.as_ref().is_none_or(is_near)
}

/// Whether `task`, which its list no longer shows, is worth asking if it has moved to `page`.
pub(crate) fn may_have_moved(task: &Task, page: &PostPage) -> bool {
    let titles = task.shown.title.as_ref().zip(page.title.as_ref());
    let is_titled = titles.is_some_and(|(old, new)| same_title(old, new));
    match task.shown.published_at.zip(page.published_at) {
        Some((old, new)) => old == new || (is_titled && old.duration_since(new).abs() < SAME_DATE),
        None => is_titled,
    }
}
