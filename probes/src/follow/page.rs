//! Reads one page of an author's list.

use jiff::Timestamp;
use pubverify_messages::message;
use url::Url;

use super::{ListedPost, Profile};
use crate::{
    Catalogue, Feed, FeedEntry, Obstacle, Response, decode,
    kit::{one_line, time::parse_time},
    layout::rooted,
    page::charset,
    read::{obstacle, with_scope},
    spec::{
        follow::ListSpec,
        source::{Scope, Sources},
        template::{self, Vars},
    },
};

/// Words that, in the path of a sitemap or of a page in it, stand for pages that are no posts.
const NO_POSTS: [&str; 14] = [
    "about",
    "archive",
    "archives",
    "author",
    "authors",
    "categories",
    "category",
    "page",
    "pages",
    "search",
    "tag",
    "tags",
    "taxonomies",
    "users",
];

#[derive(Default)]
pub(super) struct ListPage {
    /// The author's own, in the page's order.
    pub posts: Vec<ListedPost>,
    /// With the reposts.
    pub items: usize,
    /// Whether it says that there are no more.
    pub is_last: bool,
    /// What the request for the next page needs.
    pub next: Vars,
    /// The feed that a page names, or the sitemaps in an index.
    pub leads_to: Vec<Url>,
}

impl ListPage {
    /// The time at which it ends, if it runs from new to old. Its first posts may be pinned with no mark.
    pub fn reach(&self) -> Option<Timestamp> {
        let unpinned = self.posts.iter().filter(|post| !post.is_pinned);
        let times: Vec<Timestamp> = unpinned.filter_map(ListedPost::time).collect();
        let falls = times.windows(2).filter(|pair| pair[0] > pair[1]).count();
        let rises = times.windows(2).filter(|pair| pair[0] < pair[1]).count();
        times.last().copied().filter(|_| falls >= rises)
    }
}

/// What a list says of one post.
#[derive(Default)]
struct Item {
    entry: FeedEntry,
    text: Option<String>,
    is_pinned: bool,
}

pub(super) struct Reader<'a> {
    pub catalogue: &'a Catalogue,
    pub profile: &'a Profile,
    pub spec: &'a ListSpec,
    pub response: &'a Response,
}

impl Reader<'_> {
    pub fn read(&self) -> Result<ListPage, Obstacle> {
        if self.spec.feed && self.response.is_ok() {
            let body = &self.response.body;
            let (text, ..) = decode(
                body,
                charset::label(body, self.response.header("content-type")),
            );
            if let Some(feed) = Feed::parse(&text, Some(self.response.url.as_str())) {
                return Ok(self.feed_page(feed.map_err(Obstacle::new)?));
            }
        }
        with_scope(&self.profile.probe, self.response, |whole| {
            let page = match self.response.is_ok() {
                true if self.spec.feed => self.feed_link(whole),
                true if self.spec.answered.all(whole) => Some(self.list_page(whole)?),
                _ => None,
            };
            page.ok_or_else(|| self.obstacle(whole))
        })
    }

    fn obstacle(&self, whole: Scope<'_>) -> Obstacle {
        let (_, own) = self.catalogue.serving(&self.profile.url);
        let example = own.follow.as_ref().map(|spec| spec.example.message());
        let cause = match example.filter(|example| !example.is_empty()) {
            _ if self.spec.feed_link.is_empty() => message!("probes-not-a-list"),
            Some(example) => message!("follow-not-a-profile", example),
            None => message!("follow-no-feed"),
        };
        let own = obstacle(&self.profile.probe, whole, cause.clone());
        if own.is_wall {
            return own;
        }
        obstacle(&self.catalogue.web, whole, cause)
    }

    fn feed_link(&self, whole: Scope<'_>) -> Option<ListPage> {
        let link = self.spec.feed_link.first(whole)?;
        Some(ListPage {
            leads_to: vec![self.response.url.join(&link).ok()?],
            ..ListPage::default()
        })
    }

    fn feed_page(&self, feed: Feed) -> ListPage {
        let posts = |entries: Vec<FeedEntry>| {
            let items = entries.into_iter().map(|entry| Item {
                entry,
                ..Item::default()
            });
            items.filter_map(|item| self.post(item)).collect::<Vec<_>>()
        };
        let mut page = ListPage::default();
        match feed {
            Feed::Posts(entries) => {
                page.items = entries.len();
                page.posts = posts(entries);
            }
            Feed::Sitemap(entries) => {
                page.items = entries.len();
                page.posts = posts(entries);
                page.posts.retain(|post| may_be_post(&post.target.url));
                page.is_last = true;
            }
            Feed::Sitemaps(entries) => {
                let links = entries
                    .iter()
                    .filter_map(|entry| self.response.url.join(&entry.link).ok());
                page.leads_to = links.filter(may_hold_posts).collect();
            }
        }
        page
    }

    fn list_page(&self, whole: Scope<'_>) -> Result<ListPage, Obstacle> {
        let unfamiliar = || Obstacle::new(message!("probes-unfamiliar-list"));
        let (count, own) = if self.spec.items.is_empty() {
            let items = self.columns(whole).ok_or_else(unfamiliar)?;
            (items.len(), items)
        } else {
            let mut scopes = rooted(whole, &self.spec.items, &self.profile.vars);
            scopes.retain(|item| item.data.is_object());
            let own = scopes.iter().filter(|&&item| !self.spec.skip.any(item));
            (scopes.len(), own.map(|&item| self.item(item)).collect())
        };
        let has_own = !own.is_empty();
        let posts: Vec<_> = own.into_iter().filter_map(|item| self.post(item)).collect();
        if has_own && posts.is_empty() {
            return Err(unfamiliar());
        }
        let next = values(&self.spec.next, whole);
        Ok(ListPage {
            posts,
            items: count,
            is_last: next.is_none() || self.spec.last_page.any(whole),
            next: next.unwrap_or_default(),
            leads_to: Vec::new(),
        })
    }

    fn item(&self, item: Scope<'_>) -> Item {
        let spec = self.spec;
        let built = || {
            let mut vars = self.profile.vars.clone();
            vars.extend(values(&spec.parts, item)?);
            template::fill_url(spec.link.as_ref()?, &vars).map(String::from)
        };
        Item {
            entry: FeedEntry {
                link: spec.url.first(item).or_else(built).unwrap_or_default(),
                title: spec.title.first(item),
                published_at: spec
                    .published
                    .values(item)
                    .find_map(|time| self.time(&time)),
                modified_at: None,
            },
            text: spec.text.first(item),
            is_pinned: spec.pinned.any(item),
        }
    }

    /// `None` unless the columns are equally long, since a post would else get another's title or time.
    fn columns(&self, whole: Scope<'_>) -> Option<Vec<Item>> {
        let column = |sources: &Sources| sources.values(whole).collect::<Vec<_>>();
        let links = column(&self.spec.url);
        let [titles, times, pins] =
            [&self.spec.title, &self.spec.published, &self.spec.pinned].map(column);
        if titles.len() != links.len() || times.len() != links.len() {
            return None;
        }
        let rows = links.into_iter().zip(titles).zip(times).enumerate();
        let items = rows.map(|(at, ((link, title), time))| Item {
            entry: FeedEntry {
                link,
                title: Some(title),
                published_at: self.time(&time),
                modified_at: None,
            },
            text: None,
            // Pinned posts come first.
            is_pinned: at < pins.len(),
        });
        Some(items.collect())
    }

    fn time(&self, text: &str) -> Option<Timestamp> {
        parse_time(text, self.profile.probe.utc_offset)
    }

    /// `None` if its link is no public post's.
    fn post(
        &self,
        Item {
            entry,
            text,
            is_pinned,
        }: Item,
    ) -> Option<ListedPost> {
        let url = self.response.url.join(&entry.link).ok()?;
        let is_public = matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().is_none();
        if entry.link.is_empty() || !is_public {
            return None;
        }
        Some(ListedPost {
            target: self.catalogue.identify(&url).ok()?,
            title: entry
                .title
                .map(|title| one_line(&title))
                .filter(|title| !title.is_empty()),
            text,
            published_at: entry.published_at,
            modified_at: entry.modified_at,
            is_pinned,
        })
    }
}

/// `None` if one of them has no value.
pub(super) fn values(
    wanted: &indexmap::IndexMap<String, Sources>,
    scope: Scope<'_>,
) -> Option<Vars> {
    let value = |(name, sources): (&String, &Sources)| Some((name.clone(), sources.first(scope)?));
    wanted.iter().map(value).collect()
}

fn may_hold_posts(sitemap: &Url) -> bool {
    let mut words = sitemap
        .path()
        .split(|letter: char| !letter.is_ascii_alphabetic());
    !words.any(|word| NO_POSTS.contains(&word))
}

/// `/archives/` lists posts, and `/archives/12` is one.
fn may_be_post(url: &Url) -> bool {
    let steps: Vec<&str> = url
        .path()
        .split('/')
        .filter(|step| !step.is_empty())
        .collect();
    let Some((last, folders)) = steps.split_last() else {
        return url.query().is_some();
    };
    let is_index = |folder: &&str| NO_POSTS.contains(folder) && !folder.starts_with("archive");
    !NO_POSTS.contains(&last.trim_end_matches(".html")) && !folders.iter().any(is_index)
}
