//! Reads one page of an author's list.

use std::cmp::Reverse;

use jiff::{
    Timestamp,
    tz::{Offset, TimeZone},
};
use pubverify_messages::message;
use url::Url;

use super::{
    ListPosition, ListedPost, Profile,
    discovery::{NamedFeed, own_feed},
    sitemap::{is_front_page, may_be_post, may_hold_posts},
};
use crate::{
    Catalogue, Feed, FeedEntry, FeedKind, Obstacle, Response,
    decode::decode,
    feed::{WrittenTime, gunzip, xml_encoding},
    kit::{one_line, time::parse_time},
    layout::rooted,
    page::charset,
    read::{obstacle, with_scope},
    spec::{
        follow::ListSpec,
        source::{SourceScope, Sources},
        template::{self, Vars},
    },
};

/// A shorter value that a link shares with its feed's address, such as a language, is no secret.
const SHORTEST_TOKEN: usize = 12;
const MOST_NAMED_FEEDS: usize = 50;

/// What one reply to a request for a list is.
pub(super) enum ListContent {
    /// Some of the posts, with the latest on the first page.
    Posts(ListPage),
    Sitemap {
        posts: Vec<ListedPost>,
        /// Those whose paths are like no post's.
        set_aside: Vec<ListedPost>,
    },
    Index {
        /// Newest first.
        sitemaps: Vec<Url>,
        /// How many were left out, since their names are like those of no sitemap of posts.
        left_out: usize,
    },
    /// A page, and the feed that is its own.
    Link(Url),
}

pub(super) struct ListPage {
    /// The author's own, in the page's order.
    pub posts: Vec<ListedPost>,
    /// With the reposts.
    pub items: usize,
    pub next: Next,
}

/// How a list goes on after a page.
pub(super) enum Next {
    /// It says that there are no more.
    End,
    /// By the platform's road for further pages, if it has one, with these values.
    Road(Vars),
    Link(Url),
    /// By the parameter `paged`, until that gives a 404.
    WordPress,
}

impl ListPage {
    fn unpinned(&self) -> impl DoubleEndedIterator<Item = &ListedPost> {
        self.posts.iter().filter(|post| !post.is_pinned)
    }

    /// How many more of its steps go back in time than forward.
    fn descent(&self, time: impl Fn(&ListedPost) -> Option<Timestamp>) -> isize {
        let times: Vec<Timestamp> = self.unpinned().filter_map(time).collect();
        times
            .windows(2)
            .map(|pair| pair[0].cmp(&pair[1]) as isize)
            .sum()
    }

    pub fn runs_from_old_to_new(&self) -> bool {
        self.descent(ListedPost::time) < 0
    }

    /// The post at its old end, or at both where times show no direction. The posts at its new end may be pinned with
    /// no mark.
    pub fn oldest(&self) -> impl Iterator<Item = &ListedPost> {
        let descent = self.descent(ListedPost::time);
        let first = self.unpinned().next().filter(|_| descent <= 0);
        let last = self.unpinned().next_back().filter(|_| descent >= 0);
        first.into_iter().chain(last)
    }

    /// The time from which on it shows every post.
    pub fn reach(&self) -> Option<Timestamp> {
        // In a feed that is ordered by edits, an old post may stand above newer ones.
        let is_by_edits =
            self.descent(|post| post.modified_at) > self.descent(ListedPost::time).max(0);
        let mut times = self.unpinned().filter_map(|post| match post.modified_at {
            Some(edited) if is_by_edits => Some(edited),
            _ => post.latest_time(),
        });
        if self.runs_from_old_to_new() && !is_by_edits {
            times.next()
        } else {
            times.next_back()
        }
    }
}

/// What a list says of one post.
#[derive(Default)]
struct ListItem {
    entry: FeedEntry,
    text: Option<String>,
    is_pinned: bool,
}

pub(super) struct ListReader<'a> {
    pub catalogue: &'a Catalogue,
    pub profile: &'a Profile,
    pub spec: &'a ListSpec,
    /// For times that name no zone, where the platform has none either.
    pub zone: &'a TimeZone,
    pub response: &'a Response,
}

impl ListReader<'_> {
    pub fn read(&self) -> Result<ListContent, Obstacle> {
        if self.spec.feed && self.response.is_ok() {
            let body = gunzip(self.response.body.as_slice().into()).map_err(Obstacle::new)?;
            // A server's charset is often just its default, and the declaration is the author's word.
            let in_header = || charset::label(&[], self.response.header("content-type"));
            let (text, ..) = decode(&body, xml_encoding(&body).or_else(in_header));
            if let Some(feed) = Feed::parse(&text, Some(&self.response.url)) {
                return Ok(self.feed(feed.map_err(Obstacle::new)?));
            }
        }
        with_scope(&self.profile.probe, self.response, |whole| {
            let content = match self.response.is_ok() {
                true if self.spec.feed => self.feed_link(whole)?.map(ListContent::Link),
                true if self.spec.answered.all(whole) => {
                    Some(ListContent::Posts(self.list_page(whole)?))
                }
                _ => None,
            };
            content.ok_or_else(|| self.obstacle(whole))
        })
    }

    fn obstacle(&self, whole: SourceScope<'_>) -> Obstacle {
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

    /// `None` if the page names no feed.
    fn feed_link(&self, whole: SourceScope<'_>) -> Result<Option<Url>, Obstacle> {
        let tags = || whole.page.elements();
        let named = |link: String| {
            let tag = tags().find(|tag| tag.attr("href") == Some(&link));
            Some(NamedFeed {
                url: self.response.url.join(&link).ok()?,
                title: tag.and_then(|tag| tag.attr("title")).unwrap_or("").into(),
            })
        };
        let links = self.spec.feed_link.values(whole).take(MOST_NAMED_FEEDS);
        let named: Vec<NamedFeed> = links.filter_map(named).collect();
        if named.is_empty() {
            return Ok(None);
        }
        if self.spec.activity_feed.any(whole) {
            return Err(Obstacle::new(message!("follow-no-feed-of-posts")));
        }
        own_feed(self.response, &named).map(Some)
    }

    fn feed(&self, feed: Feed) -> ListContent {
        let items = feed.entries.len();
        let posts = |entries: Vec<FeedEntry>| {
            entries.into_iter().filter_map(|entry| {
                self.post(ListItem {
                    entry,
                    ..ListItem::default()
                })
            })
        };
        match feed.kind {
            FeedKind::Posts => ListContent::Posts(ListPage {
                posts: posts(feed.entries).collect(),
                items,
                next: match feed.next.and_then(|link| link.parse().ok()) {
                    Some(url) => Next::Link(url),
                    None if feed.is_wordpress => Next::WordPress,
                    None => Next::Road(Vars::new()),
                },
            }),
            FeedKind::Sitemap => {
                let pages = posts(feed.entries).filter(|post| !is_front_page(&post.target.url));
                let (posts, set_aside) = pages.partition(|post| may_be_post(&post.target.url));
                ListContent::Sitemap { posts, set_aside }
            }
            FeedKind::Sitemaps => self.index(feed.entries),
        }
    }

    fn index(&self, mut entries: Vec<FeedEntry>) -> ListContent {
        // With no times, sites add their new sitemaps at the end.
        entries.reverse();
        entries
            .sort_by_key(|entry| Reverse(entry.modified.and_then(|time| time.instant(self.zone))));
        let links = entries.iter().filter_map(|entry| entry.link.parse().ok());
        let (sitemaps, others): (Vec<Url>, Vec<Url>) = links.partition(may_hold_posts);
        // Then the names mean something else, as in `sitemap-page-2.xml`.
        if sitemaps.is_empty() {
            return ListContent::Index {
                sitemaps: others,
                left_out: 0,
            };
        }
        ListContent::Index {
            sitemaps,
            left_out: others.len(),
        }
    }

    fn list_page(&self, whole: SourceScope<'_>) -> Result<ListPage, Obstacle> {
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
        let next = values(&self.spec.next, whole).filter(|_| !self.spec.last_page.any(whole));
        Ok(ListPage {
            posts,
            items: count,
            next: next.map_or(Next::End, Next::Road),
        })
    }

    fn item(&self, item: SourceScope<'_>) -> ListItem {
        let spec = self.spec;
        let built = || {
            let mut vars = self.profile.vars.clone();
            vars.extend(values(&spec.parts, item)?);
            template::fill_url(spec.link.as_ref()?, &vars).map(String::from)
        };
        ListItem {
            entry: FeedEntry {
                link: spec.url.first(item).or_else(built).unwrap_or_default(),
                title: spec.title.first(item),
                published: spec
                    .published
                    .values(item)
                    .find_map(|time| self.time(&time)),
                ..FeedEntry::default()
            },
            text: spec.text.first(item),
            is_pinned: spec.pinned.any(item),
        }
    }

    /// `None` unless the columns are equally long, since a post would else get another's title or time.
    fn columns(&self, whole: SourceScope<'_>) -> Option<Vec<ListItem>> {
        let column = |sources: &Sources| sources.values(whole).collect::<Vec<_>>();
        let links = column(&self.spec.url);
        let [titles, times, pins] =
            [&self.spec.title, &self.spec.published, &self.spec.pinned].map(column);
        if titles.len() != links.len() || times.len() != links.len() {
            return None;
        }
        let rows = links.into_iter().zip(titles).zip(times).enumerate();
        let items = rows.map(|(at, ((link, title), time))| ListItem {
            entry: FeedEntry {
                link,
                title: Some(title),
                published: self.time(&time),
                ..FeedEntry::default()
            },
            text: None,
            // Pinned posts come first.
            is_pinned: at < pins.len(),
        });
        Some(items.collect())
    }

    fn time(&self, text: &str) -> Option<WrittenTime> {
        let instant = parse_time(text, self.profile.probe.utc_offset)?;
        // Read again as it is written, which keeps a bare date's day.
        let is_same = |written: &WrittenTime| written.instant(&self.zone()) == Some(instant);
        WrittenTime::parse(text, false)
            .filter(is_same)
            .or(Some(instant.into()))
    }

    fn zone(&self) -> TimeZone {
        let offset = self.profile.probe.utc_offset.map(Offset::from_hours);
        match offset {
            Some(Ok(offset)) => TimeZone::fixed(offset),
            _ => self.zone.clone(),
        }
    }

    /// A private feed may hand its token on to its links, where it would be shown, and sent by every look.
    fn without_token(&self, mut url: Url) -> Url {
        let of_feed = self.profile.url.query().unwrap_or("").split('&');
        let is_long = |pair: &&str| {
            pair.split_once('=')
                .is_some_and(|(_, value)| value.len() >= SHORTEST_TOKEN)
        };
        let tokens: Vec<&str> = of_feed.filter(is_long).collect();
        if let Some(query) = url.query().filter(|_| self.spec.feed && !tokens.is_empty()) {
            let kept: Vec<&str> = query
                .split('&')
                .filter(|pair| !tokens.contains(pair))
                .collect();
            let kept = kept.join("&");
            url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
        }
        url
    }

    /// `None` if its link is no public post's.
    fn post(
        &self,
        ListItem {
            entry,
            text,
            is_pinned,
        }: ListItem,
    ) -> Option<ListedPost> {
        let url = self.response.url.join(&entry.link).ok()?;
        let is_public = matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().is_none();
        if entry.link.is_empty() || !is_public {
            return None;
        }
        let zone = self.zone();
        let time = entry.published.or(entry.modified);
        Some(ListedPost {
            target: self.catalogue.identify(&self.without_token(url)).ok()?,
            entry_id: entry.id,
            title: entry
                .title
                .map(|title| one_line(&title))
                .filter(|title| !title.is_empty()),
            text,
            published_at: entry.published.and_then(|time| time.instant(&zone)),
            modified_at: entry.modified.and_then(|time| time.instant(&zone)),
            day: time.and_then(|time| time.whole_day(&zone)),
            place: ListPosition::default(),
            is_pinned,
        })
    }
}

/// `None` if one of them has no value.
pub(super) fn values(
    wanted: &indexmap::IndexMap<String, Sources>,
    scope: SourceScope<'_>,
) -> Option<Vars> {
    let value = |(name, sources): (&String, &Sources)| Some((name.clone(), sources.first(scope)?));
    wanted.iter().map(value).collect()
}
