//! A followed blog, whose list overflows, respells its links, redates its posts and partly fails.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::Response;
use url::Url;

use super::{
    START,
    world::{article, respond},
};
use crate::domain::time::after;

pub(super) const ACCOUNT: &str = "blog";
pub(super) const HOST: &str = "followed.example";
/// Few, so that a handful of posts overflow it.
pub(super) const PAGE_SIZE: usize = 3;
/// They are from long before the following began.
pub(super) const OLD_POSTS: usize = 7;
const INDEX: &str = "<sitemapindex><sitemap><loc>/odd.xml</loc></sitemap>\
    <sitemap><loc>/even.xml</loc></sitemap></sitemapindex>";

/// What is served at the address that is followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ListKind {
    #[default]
    WordPress,
    /// A feed that links its next page.
    Linked,
    /// A feed with no further page.
    Plain,
    /// The same, on a site that has a sitemap.
    PlainWithSitemap,
    /// An index of two sitemaps.
    Index,
}

/// How a blog's software behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Software {
    pub list: ListKind,
    pub has_entry_ids: bool,
    pub dates_pages: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Install(Software),
    Publish,
    /// Every link in the feed gets another parameter.
    Respell,
    /// The post with this number, counted round, moves and leaves a redirect.
    Rename(usize),
    /// The list gives every post the present time.
    Rebuild,
    /// Whether all pages but the first, and the second sitemap, fail.
    Break(bool),
}

#[derive(Clone, Debug)]
struct Post {
    published_at: Timestamp,
    listed_at: Timestamp,
    renamings: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Blog {
    pub software: Software,
    posts: Vec<Post>,
    spelling: usize,
    is_broken: bool,
    pub was_ever_broken: bool,
    /// How many of its posts there were when its list was last served.
    served: usize,
    pub has_overflowed: bool,
}

pub(super) fn title(number: usize) -> String {
    format!("Essay on topic {number}")
}

/// The post that an address is, under any of its names.
pub(super) fn number_at(url: &Url) -> Option<usize> {
    url.path()
        .strip_prefix("/essays/")?
        .split('-')
        .next()?
        .parse()
        .ok()
}

impl Software {
    pub fn has_titles(self) -> bool {
        self.list != ListKind::Index
    }
}

impl Blog {
    pub fn post_count(&self) -> usize {
        self.posts.len()
    }

    pub fn change(&mut self, change: Change, now: Timestamp) {
        match change {
            Change::Install(software) => {
                self.software = software;
                for days_ago in (60..60 + OLD_POSTS as i64).rev() {
                    self.publish(after(START, SignedDuration::from_hours(-24 * days_ago)));
                }
                self.served = OLD_POSTS;
            }
            Change::Publish => self.publish(now),
            Change::Respell => self.spelling += 1,
            Change::Rename(number) => {
                let count = self.posts.len();
                self.posts[number % count].renamings += 1;
            }
            Change::Rebuild => self.posts.iter_mut().for_each(|post| post.listed_at = now),
            Change::Break(is_broken) => {
                self.is_broken = is_broken;
                self.was_ever_broken |= is_broken;
            }
        }
    }

    fn publish(&mut self, now: Timestamp) {
        self.posts.push(Post {
            published_at: now,
            listed_at: now,
            renamings: 0,
        });
    }

    pub fn link(&self, number: usize) -> String {
        let renamings = "re".repeat(self.posts[number].renamings);
        format!("http://{HOST}/essays/{number}-{renamings}named")
    }

    pub fn answer(&mut self, url: &Url) -> Response {
        if let Some(number) = number_at(url) {
            return self.page(url, number);
        }
        let paged = url.query_pairs().find(|(name, _)| name == "paged");
        let page: usize = paged.map_or(1, |(_, page)| page.parse().unwrap());
        let body = match (url.path(), self.software.list) {
            ("/feed", ListKind::Index) => Some(INDEX.into()),
            (path, _) if self.is_broken && (page > 1 || path == "/odd.xml") => {
                return respond(url, 403, "");
            }
            ("/feed", _) => self.feed(page),
            ("/even.xml", _) => Some(self.sitemap(|number| number % 2 == 0)),
            ("/odd.xml", _) => Some(self.sitemap(|number| number % 2 == 1)),
            ("/sitemap.xml", ListKind::PlainWithSitemap) => Some(self.sitemap(|_| true)),
            _ => None,
        };
        body.map_or_else(|| respond(url, 404, ""), |body| respond(url, 200, &body))
    }

    fn page(&self, url: &Url, number: usize) -> Response {
        let link = self.link(number);
        if !link.ends_with(url.path()) {
            return Response {
                headers: vec![("location".into(), link)],
                ..respond(url, 301, "")
            };
        }
        let mut head = format!("<link rel=canonical href={link}>");
        if self.software.dates_pages {
            let time = self.posts[number].published_at;
            head += &format!("<meta property=article:published_time content={time}>");
        }
        respond(url, 200, &(head + &article(&title(number), 100 + number)))
    }

    fn feed(&mut self, page: usize) -> Option<String> {
        let count = self.posts.len();
        self.has_overflowed |= count - self.served >= PAGE_SIZE;
        self.served = count;
        let item = |&number: &usize| {
            let (title, link, time) = (
                title(number),
                self.link(number),
                self.posts[number].listed_at,
            );
            let id = format!("<guid isPermaLink='false'>{number}</guid>");
            let id = if self.software.has_entry_ids { &id } else { "" };
            let spelling = self.spelling;
            format!(
                "<item><title>{title}</title><link>{link}?t={spelling}</link>{id}<pubDate>{time}</pubDate></item>"
            )
        };
        let numbers: Vec<usize> = (0..count).rev().collect();
        let items: String = numbers
            .chunks(PAGE_SIZE)
            .nth(page - 1)?
            .iter()
            .map(item)
            .collect();
        let head = match self.software.list {
            ListKind::WordPress => "<generator>WordPress</generator>".into(),
            ListKind::Linked if page * PAGE_SIZE < count => {
                format!("<atom:link rel='next' href='?paged={}'/>", page + 1)
            }
            _ => String::new(),
        };
        Some(format!("<rss><channel>{head}{items}</channel></rss>"))
    }

    fn sitemap(&self, holds: impl Fn(usize) -> bool) -> String {
        let entry = |number: usize| {
            let (link, time) = (self.link(number), self.posts[number].listed_at);
            format!("<url><loc>{link}</loc><lastmod>{time}</lastmod></url>")
        };
        let entries: String = (0..self.posts.len())
            .filter(|&number| holds(number))
            .map(entry)
            .collect();
        format!("<urlset><url><loc>/tags/essays</loc></url>{entries}</urlset>")
    }
}
