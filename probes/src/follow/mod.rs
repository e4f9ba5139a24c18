//! Reads an author's public posts: each of the platform's lists in turn, page by page, until one
//! reaches far enough back. An empty list proves nothing, since platforms send one when they throttle.

mod page;
mod profile;

use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

use indexmap::IndexMap;
use jiff::Timestamp;
use pubverify_messages::message;

use self::page::{ListPage, Reader};
pub use self::profile::Profile;
use crate::{
    Catalogue, Obstacle, Reply, Request, Response, Target,
    kit::{text::opens_with, title::same_title},
    read::{obstacle, with_scope},
    spec::{Road, follow::ListSpec},
};

/// For each list, on the way back to a given time.
const MOST_PAGES: usize = 100;
/// For each list, when only the latest posts are asked for.
const RECENT_PAGES: usize = 5;
/// As many as one sitemap may hold.
const MOST_POSTS: usize = 50_000;

/// A post on its author's list.
#[derive(Clone, Debug)]
pub struct ListedPost {
    /// Its address.
    pub target: Target,
    /// As the list shows it.
    pub title: Option<String>,
    /// Its text or the start of that, where posts have no titles.
    pub text: Option<String>,
    /// As the list shows it.
    pub published_at: Option<Timestamp>,
    /// Its last edit, which is the only time that a sitemap gives.
    pub modified_at: Option<Timestamp>,
    pub(crate) is_pinned: bool,
}

impl ListedPost {
    /// The latest time at which it can have been published.
    pub fn time(&self) -> Option<Timestamp> {
        self.published_at.or(self.modified_at)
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

/// What an author's lists gave.
#[derive(Clone, Debug)]
pub struct AuthorList {
    /// Newest first, and never empty. They may be older than was asked for.
    pub posts: Vec<ListedPost>,
    /// Why some of those asked for may be missing.
    pub gap: Option<Obstacle>,
    /// From when on none is missing, gap or not.
    pub whole_since: Timestamp,
}

/// One list of one profile, and how far it has been read.
struct Walk {
    profile: Profile,
    spec: ListSpec,
    look_up: Option<Road>,
    requests: VecDeque<Request>,
    pages_read: usize,
    /// The first post of the last page. A server that ignores paging sends it again.
    last_opening: Option<String>,
}

/// A reading in progress: fetch each [`Self::request`] and give its reply to [`Self::read`].
pub struct ListLook {
    catalogue: Arc<Catalogue>,
    platform: String,
    since: Option<Timestamp>,
    walks: VecDeque<Walk>,
    posts: IndexMap<String, ListedPost>,
    obstacle: Option<Obstacle>,
    is_complete: bool,
    whole_since: Timestamp,
}

fn walks(profile: &Profile) -> impl Iterator<Item = Walk> {
    let probe = &profile.probe;
    let look_up = probe
        .follow
        .as_ref()
        .and_then(|spec| probe.road.get(spec.look_up.as_ref()?));
    probe.list.values().map(move |spec| {
        let first = look_up.or(probe.road.get(&spec.road));
        Walk {
            profile: profile.clone(),
            spec: spec.clone(),
            look_up: look_up.cloned(),
            requests: first
                .and_then(|road| road.request(&profile.vars))
                .into_iter()
                .collect(),
            pages_read: 0,
            last_opening: None,
        }
    })
}

impl ListLook {
    /// Reads back to `since`, or else the latest few pages.
    pub fn new(catalogue: Arc<Catalogue>, profile: &Profile, since: Option<Timestamp>) -> Self {
        let mut all: VecDeque<Walk> = walks(profile).collect();
        // The link may only look like that platform's.
        if profile.probe.any_host {
            all.extend(walks(&catalogue.as_feed(&profile.url)));
        }
        all.retain(|walk| !walk.requests.is_empty());
        Self {
            catalogue,
            platform: profile.platform.clone(),
            since,
            walks: all,
            posts: IndexMap::new(),
            obstacle: None,
            is_complete: false,
            whole_since: Timestamp::MAX,
        }
    }

    /// The platform whose pace its requests keep.
    pub fn platform(&self) -> &str {
        &self.platform
    }

    /// `None` once the reading is over.
    pub fn request(&self) -> Option<Request> {
        self.walks.front()?.requests.front().cloned()
    }

    /// Whether the response is the list that it waits for, and no wall before it.
    pub fn recognises(&self, response: &Response) -> bool {
        let walk = self.walks.front();
        walk.is_some_and(|walk| walk.read_page(&self.catalogue, response).is_ok())
    }

    /// Takes the reply to the last request.
    pub fn read(&mut self, reply: Reply) {
        let Some(mut walk) = self.walks.pop_front() else {
            return;
        };
        walk.requests.pop_front();
        match reply.and_then(|response| self.take(&mut walk, &response)) {
            Ok(()) if walk.requests.is_empty() => {
                self.is_complete = true;
                self.walks.clear();
            }
            Ok(()) => self.walks.push_front(walk),
            Err(obstacle) => self.give_up_list(obstacle),
        }
    }

    /// Keeps the first wall, else the first obstacle.
    fn give_up_list(&mut self, obstacle: Obstacle) {
        let says_more = |first: &Obstacle| obstacle.is_wall && !first.is_wall;
        if self.obstacle.as_ref().is_none_or(says_more) {
            self.obstacle = Some(obstacle);
        }
        if self.since.is_none() && !self.posts.is_empty() {
            self.walks.clear();
        }
    }

    /// Leaves in the walk what is still to be asked.
    fn take(&mut self, walk: &mut Walk, response: &Response) -> Result<(), Obstacle> {
        if let Some(road) = walk.look_up.take() {
            return walk.take_look_up(&road, response);
        }
        let page = walk.read_page(&self.catalogue, response)?;
        walk.pages_read += 1;
        let keyed = page
            .posts
            .iter()
            .map(|post| (post.target.key(), post.clone()));
        for (key, post) in keyed {
            self.posts.entry(key).or_insert(post);
        }
        self.whole_since = self.whole_since.min(page.reach().unwrap_or(Timestamp::MAX));
        walk.plan(&page, self.since)?;

        let is_empty = self.posts.is_empty() || (walk.pages_read == 1 && page.items == 0);
        if walk.requests.is_empty() && is_empty {
            return Err(Obstacle::new(message!("follow-empty-list")));
        }
        let most = if self.since.is_none() && !walk.spec.feed {
            RECENT_PAGES
        } else {
            MOST_PAGES
        };
        if !walk.requests.is_empty() && (walk.pages_read >= most || self.posts.len() >= MOST_POSTS)
        {
            return Err(Obstacle::new(message!(
                "follow-too-many-pages",
                most = walk.pages_read
            )));
        }
        Ok(())
    }

    /// The posts, or why there are none to tell of.
    pub fn finish(self) -> Result<AuthorList, Obstacle> {
        let obstacle = self
            .obstacle
            .unwrap_or_else(|| Obstacle::new(message!("probes-no-road")));
        if self.posts.is_empty() {
            return Err(obstacle);
        }
        let mut posts: Vec<ListedPost> = self.posts.into_values().collect();
        posts.sort_by_key(|post| Reverse(post.time()));
        let asked_since = self.since.filter(|_| self.is_complete);
        Ok(AuthorList {
            posts,
            whole_since: self.whole_since.min(asked_since.unwrap_or(Timestamp::MAX)),
            gap: (!self.is_complete).then_some(obstacle),
        })
    }
}

impl Walk {
    fn read_page(&self, catalogue: &Catalogue, response: &Response) -> Result<ListPage, Obstacle> {
        let reader = Reader {
            catalogue,
            profile: &self.profile,
            spec: &self.spec,
            response,
        };
        reader.read()
    }

    fn take_look_up(&mut self, road: &Road, response: &Response) -> Result<(), Obstacle> {
        let probe = &self.profile.probe;
        let found = with_scope(probe, response, |scope| {
            let found = page::values(&road.finds, scope).filter(|_| response.is_ok());
            found.ok_or_else(|| obstacle(probe, scope, message!("follow-no-such-author")))
        })?;
        self.profile.vars.extend(found);
        self.ask(&self.spec.road.clone())
    }

    fn ask(&mut self, road: &str) -> Result<(), Obstacle> {
        let road = self.profile.probe.road.get(road);
        let request = road.and_then(|road| road.request(&self.profile.vars));
        self.requests
            .push_back(request.ok_or_else(|| Obstacle::new(message!("probes-no-road")))?);
        Ok(())
    }

    /// Asks for what comes after `page`, if more is wanted.
    fn plan(&mut self, page: &ListPage, since: Option<Timestamp>) -> Result<(), Obstacle> {
        // A page may name an index, and that its sitemaps. Anything deeper is a circle.
        if self.pages_read <= 2 {
            self.requests
                .extend(page.leads_to.iter().cloned().map(Request::new));
        }
        let has_ended = page.is_last || page.items < self.spec.page_size.max(1);
        if has_ended || since.is_some_and(|since| page.reach().is_some_and(|reach| reach < since)) {
            return Ok(());
        }
        let opening = page.posts.first().map(|post| post.target.key());
        let is_repeat = opening.is_some() && opening == self.last_opening;
        self.last_opening = opening;
        let Some(road) = self.spec.next_road.clone().filter(|_| !is_repeat) else {
            return match since {
                Some(_) => Err(Obstacle::new(message!(
                    "follow-list-too-short",
                    count = page.items
                ))),
                None => Ok(()),
            };
        };
        let vars = &mut self.profile.vars;
        vars.extend(page.next.clone());
        vars.insert("page".into(), (self.pages_read + 1).to_string());
        vars.insert("pages_read".into(), self.pages_read.to_string());
        self.ask(&road)
    }
}
