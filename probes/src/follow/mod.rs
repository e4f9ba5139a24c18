//! Reads an author's public posts: each of the platform's lists in turn, page by page, until one
//! reaches far enough back. A reading knows what it covered. An empty list proves nothing, since
//! platforms send one when they throttle.

mod discovery;
mod page;
mod post;
mod profile;
mod sitemap;
mod walk;

use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

use jiff::{Timestamp, tz::TimeZone};
use pubverify_messages::message;
use url::Url;

use self::walk::{ListWalk, PartialList};
pub use self::{
    post::{ListPosition, ListedPage, ListedPost, PostPage},
    profile::Profile,
};
use crate::{Catalogue, Obstacle, Reply, Request, Response};

/// What an author's lists gave.
#[derive(Clone, Debug)]
pub struct AuthorList {
    /// Newest first. They may be older than was asked for.
    pub posts: Vec<ListedPost>,
    /// A sitemap's addresses whose paths are like no post's. These and the posts are never both empty.
    pub set_aside: Vec<ListedPost>,
    /// How many sitemaps of an index were not asked for, since their names are like those of no sitemap of posts.
    pub sitemaps_left_out: usize,
    /// The sitemaps of an index that could not be read.
    pub unread_sitemaps: Vec<Url>,
    /// Why some of those asked for may be missing.
    pub gap: Option<Obstacle>,
    /// Whether a request failed, so that another reading may get further.
    pub was_interrupted: bool,
    /// From when on none is missing, gap or not.
    pub whole_since: Timestamp,
    /// Where the posts that have left a feed may be found. A site's sitemap stands for no single author's feed.
    pub sitemap: Option<Url>,
}

impl AuthorList {
    /// The latest posts, newest first and with none missing between them. `is_whole` if there are no older ones.
    pub fn latest(posts: Vec<ListedPost>, is_whole: bool) -> Self {
        let oldest = posts.iter().rev().find_map(ListedPost::time);
        let too_short = message!("follow-list-too-short", count = posts.len());
        Self {
            whole_since: if is_whole {
                Timestamp::MIN
            } else {
                oldest.unwrap_or(Timestamp::MAX)
            },
            gap: (!is_whole).then(|| Obstacle::new(too_short)),
            posts,
            set_aside: Vec::new(),
            sitemaps_left_out: 0,
            unread_sitemaps: Vec::new(),
            was_interrupted: false,
            sitemap: None,
        }
    }
}

/// A reading in progress: fetch each [`Self::request`] and give its reply to [`Self::read`].
pub struct ListLook {
    platform: String,
    is_for_latest: bool,
    walks: VecDeque<ListWalk>,
    gathered: PartialList,
    obstacle: Option<Obstacle>,
    is_complete: bool,
}

impl ListLook {
    /// Reads back to `since`, or else the latest few pages. Times that name no zone are in `zone`.
    pub fn new(
        catalogue: Arc<Catalogue>,
        profile: &Profile,
        since: Option<Timestamp>,
        zone: &TimeZone,
    ) -> Self {
        // The link may only look like that platform's.
        let as_feed = profile
            .probe
            .any_host
            .then(|| catalogue.as_feed(&profile.url));
        let profiles = [profile].into_iter().chain(&as_feed);
        let walks = profiles.flat_map(|profile| ListWalk::each(&catalogue, profile, since, zone));
        Self {
            platform: profile.platform.clone(),
            is_for_latest: since.is_none(),
            walks: walks.collect(),
            gathered: PartialList::default(),
            obstacle: None,
            is_complete: false,
        }
    }

    /// The platform whose pace its requests keep.
    pub fn platform(&self) -> &str {
        &self.platform
    }

    /// `None` once the reading is over.
    pub fn request(&self) -> Option<Request> {
        self.walks.front()?.request().cloned()
    }

    /// Whether the response is the list that it waits for, and no wall before it.
    pub fn recognises(&self, response: &Response) -> bool {
        let walk = self.walks.front();
        walk.is_some_and(|walk| walk.content(response).is_ok())
    }

    /// Takes the reply to the last request.
    pub fn read(&mut self, reply: Reply) {
        let Some(mut walk) = self.walks.pop_front() else {
            return;
        };
        let has_answered = reply.as_ref().is_ok_and(Response::is_ok);
        match walk.take(reply, &mut self.gathered) {
            Ok(()) if walk.request().is_none() => {
                self.is_complete = true;
                self.walks.clear();
            }
            Ok(()) => self.walks.push_front(walk),
            // A site's own page says more than the API of a platform that its link only looks like.
            Err(obstacle) if has_answered && walk.is_any_site() && self.gathered.is_empty() => {
                self.obstacle = Some(obstacle);
            }
            Err(obstacle) => self.give_up_list(obstacle),
        }
    }

    /// Keeps the first wall, else the first obstacle.
    fn give_up_list(&mut self, obstacle: Obstacle) {
        let says_more = |first: &Obstacle| obstacle.is_wall && !first.is_wall;
        if self.obstacle.as_ref().is_none_or(says_more) {
            self.obstacle = Some(obstacle);
        }
        if self.is_for_latest && !self.gathered.is_empty() {
            self.walks.clear();
        }
    }

    /// The posts, or why there are none to tell of.
    pub fn finish(self) -> Result<AuthorList, Obstacle> {
        let obstacle = self
            .obstacle
            .unwrap_or_else(|| Obstacle::new(message!("probes-no-road")));
        let gathered = self.gathered;
        if gathered.is_empty() {
            return Err(obstacle);
        }
        let mut posts: Vec<ListedPost> = gathered.posts.into_values().collect();
        posts.sort_by_key(|post| Reverse(post.time()));
        Ok(AuthorList {
            posts,
            set_aside: gathered.set_aside.into_values().collect(),
            sitemaps_left_out: gathered.sitemaps_left_out,
            unread_sitemaps: gathered.unread_sitemaps,
            gap: (!self.is_complete).then_some(obstacle),
            was_interrupted: gathered.was_interrupted && !self.is_complete,
            whole_since: gathered.whole_since.unwrap_or(Timestamp::MAX),
            sitemap: gathered.sitemap,
        })
    }
}
