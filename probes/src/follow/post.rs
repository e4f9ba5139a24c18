//! A post as a list shows it, and what its own page adds to that.

use std::{ops::RangeInclusive, sync::Arc};

use jiff::Timestamp;
use url::Url;

use crate::{
    Catalogue, Findings, Presence, Response, Target,
    kit::{text::opens_with, title::same_title},
    page::Page,
};

/// A post on its author's list.
#[derive(Clone, Debug)]
pub struct ListedPost {
    /// Its address.
    pub target: Target,
    /// What a feed knows it by.
    pub entry_id: Option<String>,
    /// As the list shows it.
    pub title: Option<String>,
    /// Its text or the start of that, where posts have no titles.
    pub text: Option<String>,
    /// As the list shows it.
    pub published_at: Option<Timestamp>,
    /// Its last edit, which is the only time that a sitemap gives.
    pub modified_at: Option<Timestamp>,
    /// The day that its time stands for, where the list gives no time of day.
    pub day: Option<RangeInclusive<Timestamp>>,
    /// Where it stands.
    pub place: ListPosition,
    pub(crate) is_pinned: bool,
}

/// Where a post stands on its list.
#[derive(Clone, Debug, Default)]
pub struct ListPosition {
    /// How many posts come before it.
    pub position: usize,
    /// Whether it stands on the second page or a later one.
    pub is_on_later_page: bool,
    /// Whether it ends an unbroken run, so that every post which came after it was read too.
    pub is_oldest_read: bool,
    /// Whether it stands on a sitemap, which has every page in no order.
    pub is_on_sitemap: bool,
    /// The sitemaps that lead to it from an index.
    pub sitemaps: Arc<[Url]>,
}

impl ListedPost {
    /// One of which no more than this is known.
    pub fn new(target: Target, title: Option<String>, published_at: Option<Timestamp>) -> Self {
        Self {
            target,
            entry_id: None,
            title,
            text: None,
            published_at,
            modified_at: None,
            day: None,
            place: ListPosition::default(),
            is_pinned: false,
        }
    }

    /// When the list says that it was published or, failing that, last edited.
    pub fn time(&self) -> Option<Timestamp> {
        self.published_at.or(self.modified_at)
    }

    /// Its time or, where that stands for a whole day, the start of the day.
    pub fn earliest_time(&self) -> Option<Timestamp> {
        self.day.as_ref().map(|day| *day.start()).or(self.time())
    }

    /// The latest time at which it can have been published.
    pub fn latest_time(&self) -> Option<Timestamp> {
        self.day.as_ref().map(|day| *day.end()).or(self.time())
    }

    /// Its time, for comparing with `other`. A whole day matches any time in it, and else stands for its middle, so
    /// that a daily column's next issue is not near.
    pub fn time_near(&self, other: Timestamp) -> Option<Timestamp> {
        match &self.day {
            Some(day) if day.contains(&other) => Some(other),
            Some(day) if *day.end() < other => Some(*day.end()),
            Some(day) => day
                .start()
                .checked_add(day.end().duration_since(*day.start()) / 2)
                .ok(),
            None => self.time(),
        }
    }

    /// Whether this is its title or, if it has none, the start of its text.
    pub fn is_titled(&self, title: &str) -> bool {
        match (&self.title, &self.text) {
            (Some(own), _) => same_title(title, own),
            (None, Some(text)) => opens_with(text, title),
            (None, None) => false,
        }
    }
}

/// What stands at a listed address.
#[derive(Clone, Debug)]
pub enum ListedPage {
    /// An article.
    Post(Box<PostPage>),
    /// A page of another kind, or none.
    Other,
    /// A wall, an error or an empty shell.
    Unread,
}

/// What a post's own page says of which post it is.
#[derive(Clone, Debug)]
pub struct PostPage {
    /// Its headline.
    pub title: Option<String>,
    /// When it was first published.
    pub published_at: Option<Timestamp>,
    /// The end of its redirects.
    pub landed: Option<Target>,
    /// Its canonical link, which some sites set alike on all their pages.
    pub canonical: Option<Target>,
}

impl ListedPage {
    /// `last` is the last response of the look that gave these findings.
    pub fn new(findings: &Findings, last: Option<&Response>, catalogue: &Catalogue) -> Self {
        let answered = last.filter(|response| response.is_ok());
        let post = match &findings.presence {
            Presence::Post(post) => post,
            Presence::Blocked(obstacle)
                if answered.is_none() || obstacle.is_wall || obstacle.needs_browser =>
            {
                return Self::Unread;
            }
            _ => return Self::Other,
        };
        let target = |url: &Url| catalogue.identify(url).ok();
        Self::Post(Box::new(PostPage {
            title: post.title.clone(),
            published_at: post.published_at,
            landed: answered.and_then(|response| target(&response.url)),
            canonical: answered.and_then(|response| target(&canonical(response)?)),
        }))
    }
}

fn canonical(response: &Response) -> Option<Url> {
    let page = Page::parse(response).ok()?;
    page.related("canonical").next()
}
