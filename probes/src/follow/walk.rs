//! The way through one list: back through its pages, or through the sitemaps of an index.

use std::{collections::VecDeque, sync::Arc};

use indexmap::IndexMap;
use jiff::{Timestamp, tz::TimeZone};
use pubverify_messages::message;
use url::Url;

use super::{
    ListedPost, Profile,
    discovery::is_whole_site_s,
    page::{self, ListContent, ListPage, ListReader, Next},
};
use crate::{
    Catalogue, Obstacle, Reply, Request, Response, WEB,
    read::{obstacle, with_scope},
    spec::{Road, follow::ListSpec},
};

/// For each list, on the way back to a given time.
const MOST_PAGES: usize = 100;
/// For each list, when only the latest posts are asked for.
const RECENT_PAGES: usize = 5;
/// As many as one sitemap may hold.
const MOST_POSTS: usize = 50_000;
/// An index may name indexes, and those their sitemaps. Anything deeper is a circle.
const DEEPEST_INDEX: usize = 2;

/// What the lists of one reading have given so far.
#[derive(Default)]
pub(super) struct PartialList {
    /// By their keys.
    pub posts: IndexMap<String, ListedPost>,
    pub set_aside: IndexMap<String, ListedPost>,
    pub sitemaps_left_out: usize,
    pub unread_sitemaps: Vec<Url>,
    pub was_interrupted: bool,
    pub whole_since: Option<Timestamp>,
    pub sitemap: Option<Url>,
}

impl PartialList {
    pub fn is_empty(&self) -> bool {
        self.posts.is_empty() && self.set_aside.is_empty()
    }

    fn add(&mut self, mut post: ListedPost) {
        post.place.position = self.posts.len();
        self.posts.entry(post.target.key()).or_insert(post);
    }

    fn cover(&mut self, since: Timestamp) {
        self.whole_since = Some(self.whole_since.map_or(since, |whole| whole.min(since)));
    }
}

/// A request that is still to be made.
struct QueuedRequest {
    request: Request,
    /// For a sitemap of an index: the sitemaps that lead to it, and itself.
    sitemaps: Arc<[Url]>,
}

/// One list of one profile, and how far it has been read.
pub(super) struct ListWalk {
    catalogue: Arc<Catalogue>,
    profile: Profile,
    spec: ListSpec,
    since: Option<Timestamp>,
    zone: TimeZone,
    look_up: Option<Road>,
    queue: VecDeque<QueuedRequest>,
    replies: usize,
    pages_read: usize,
    /// The first post of the last page. A server that ignores paging sends it again.
    last_opening: Option<String>,
    /// How many items its first page had.
    first_page_size: usize,
    /// Whether it goes by WordPress's pages, which end with a 404.
    is_wordpress: bool,
    /// Why the first of the sitemaps that failed did so.
    broken_sitemap: Option<Obstacle>,
}

impl ListWalk {
    /// One for each of the profile's lists that can be asked for.
    pub fn each(
        catalogue: &Arc<Catalogue>,
        profile: &Profile,
        since: Option<Timestamp>,
        zone: &TimeZone,
    ) -> Vec<Self> {
        let probe = &profile.probe;
        let look_up = probe
            .follow
            .as_ref()
            .and_then(|spec| probe.road.get(spec.look_up.as_ref()?));
        let walk = |spec: &ListSpec| {
            let first = look_up.or(probe.road.get(&spec.road))?;
            let mut walk = Self {
                catalogue: catalogue.clone(),
                profile: profile.clone(),
                spec: spec.clone(),
                since,
                zone: zone.clone(),
                look_up: look_up.cloned(),
                queue: VecDeque::new(),
                replies: 0,
                pages_read: 0,
                last_opening: None,
                first_page_size: 0,
                is_wordpress: false,
                broken_sitemap: None,
            };
            walk.ask(first.request(&profile.vars)?);
            Some(walk)
        };
        probe.list.values().filter_map(walk).collect()
    }

    pub fn request(&self) -> Option<&Request> {
        self.queue.front().map(|queued| &queued.request)
    }

    pub fn content(&self, response: &Response) -> Result<ListContent, Obstacle> {
        let reader = ListReader {
            catalogue: &self.catalogue,
            profile: &self.profile,
            spec: &self.spec,
            zone: &self.zone,
            response,
        };
        reader.read()
    }

    /// Takes the reply to its request, and queues what is still to be asked. An error ends the walk.
    pub fn take(&mut self, reply: Reply, gathered: &mut PartialList) -> Result<(), Obstacle> {
        let Some(QueuedRequest { sitemaps, .. }) = self.queue.pop_front() else {
            return Ok(());
        };
        self.replies += 1;
        if let Some(road) = self.look_up.take() {
            return self.take_look_up(&road, &reply?);
        }
        let is_missing = reply.as_ref().is_ok_and(|response| response.status == 404);
        let read = reply.and_then(|response| Ok((self.content(&response)?, response.url)));
        // A short feed was likely to have no further page, however the site says so.
        let was_short = self.first_page_size < self.spec.page_size;
        if self.is_wordpress && (is_missing || (was_short && read.is_err())) {
            return Ok(());
        }
        gathered.was_interrupted |= read.is_err();
        match read {
            _ if !sitemaps.is_empty() => {
                let content = read.map(|(content, _)| content);
                let taken =
                    content.and_then(|content| self.take_sitemap(content, &sitemaps, gathered));
                if let Err(obstacle) = taken {
                    gathered.unread_sitemaps.extend(sitemaps.last().cloned());
                    self.broken_sitemap.get_or_insert(obstacle);
                }
            }
            Err(obstacle) => return Err(obstacle),
            Ok((ListContent::Posts(page), url)) => return self.take_page(page, &url, gathered),
            Ok((ListContent::Link(feed), _)) if self.replies == 1 => {
                self.ask(Request::new(feed));
                return Ok(());
            }
            Ok((content, _)) => self.take_sitemap(content, &sitemaps, gathered)?,
        }
        self.after_sitemap(gathered)
    }

    fn take_look_up(&mut self, road: &Road, response: &Response) -> Result<(), Obstacle> {
        let probe = &self.profile.probe;
        let found = with_scope(probe, response, |scope| {
            let found = page::values(&road.finds, scope).filter(|_| response.is_ok());
            found.ok_or_else(|| obstacle(probe, scope, message!("follow-no-such-author")))
        })?;
        self.profile.vars.extend(found);
        self.ask(self.by_road(&self.spec.road)?);
        Ok(())
    }

    fn by_road(&self, road: &str) -> Result<Request, Obstacle> {
        let road = self.profile.probe.road.get(road);
        let request = road.and_then(|road| road.request(&self.profile.vars));
        request.ok_or_else(|| Obstacle::new(message!("probes-no-road")))
    }

    fn ask(&mut self, request: Request) {
        let sitemaps = Arc::default();
        self.queue.push_back(QueuedRequest { request, sitemaps });
    }

    /// `way` is the sitemaps that lead to it.
    fn take_sitemap(
        &mut self,
        content: ListContent,
        way: &Arc<[Url]>,
        gathered: &mut PartialList,
    ) -> Result<(), Obstacle> {
        let (posts, set_aside) = match content {
            ListContent::Index { sitemaps, left_out } if way.len() < DEEPEST_INDEX => {
                gathered.sitemaps_left_out += left_out;
                self.queue
                    .extend(sitemaps.into_iter().map(|url| QueuedRequest {
                        sitemaps: way.iter().chain([&url]).cloned().collect(),
                        request: Request::new(url),
                    }));
                return Ok(());
            }
            ListContent::Sitemap { posts, set_aside } => (posts, set_aside),
            // The protocol lets a feed stand as a sitemap.
            ListContent::Posts(page) => (page.posts, Vec::new()),
            ListContent::Index { .. } | ListContent::Link(_) => {
                return Err(Obstacle::new(message!("probes-not-a-list")));
            }
        };
        let placed = |mut post: ListedPost| {
            post.place.is_on_sitemap = true;
            post.place.sitemaps = way.clone();
            post
        };
        for post in posts {
            gathered.add(placed(post));
        }
        let keyed = set_aside
            .into_iter()
            .map(|post| (post.target.key(), placed(post)));
        gathered.set_aside.extend(keyed);
        Ok(())
    }

    /// Sitemaps are in no order of time, so they cover all of it or none.
    fn after_sitemap(&mut self, gathered: &mut PartialList) -> Result<(), Obstacle> {
        if !self.queue.is_empty() {
            if self.replies <= MOST_PAGES && gathered.posts.len() < MOST_POSTS {
                return Ok(());
            }
            let count = self.queue.len();
            let unread = self.queue.drain(..).map(|queued| queued.request.url);
            gathered.unread_sitemaps.extend(unread);
            return Err(Obstacle::new(message!("follow-too-many-sitemaps", count)));
        }
        if let Some(obstacle) = self.broken_sitemap.take() {
            let count = gathered.unread_sitemaps.len();
            return Err(Obstacle {
                cause: message!("follow-sitemaps-unread", count, cause = obstacle.cause),
                ..obstacle
            });
        }
        if gathered.is_empty() {
            return Err(Obstacle::new(message!("follow-empty-list")));
        }
        gathered.cover(Timestamp::MIN);
        Ok(())
    }

    /// `url` is the address that answered.
    fn take_page(
        &mut self,
        page: ListPage,
        url: &Url,
        gathered: &mut PartialList,
    ) -> Result<(), Obstacle> {
        self.pages_read += 1;
        if self.pages_read == 1 {
            self.first_page_size = page.items;
            if self.is_any_site() && self.profile.platform == WEB && is_whole_site_s(url) {
                gathered.sitemap = url.join("/sitemap.xml").ok();
            }
        }
        for mut post in page.posts.iter().cloned() {
            post.place.is_on_later_page = self.pages_read > 1;
            gathered.add(post);
        }
        // Where further pages hold newer posts, none is covered before the last.
        let has_newer = page.runs_from_old_to_new() && self.spec.next_road.is_some();
        let reach = page.reach().filter(|_| !has_newer);
        for oldest in page.oldest().filter(|_| !has_newer) {
            gathered.posts[&oldest.target.key()].place.is_oldest_read = true;
        }
        if let Some(reach) = reach {
            gathered.cover(reach);
        }
        let is_far_enough = reach
            .zip(self.since)
            .is_some_and(|(reach, since)| reach < since);
        if self.pages_read == 1 && page.items == 0 {
            gathered.was_interrupted = true;
            return Err(Obstacle::new(message!("follow-empty-list")));
        }
        if !is_far_enough {
            self.page_on(page, url, gathered)?;
        }
        if self.queue.is_empty() && gathered.is_empty() {
            return Err(Obstacle::new(message!("follow-empty-list")));
        }
        let most = self.since.map_or(RECENT_PAGES, |_| MOST_PAGES);
        if !self.queue.is_empty() && (self.pages_read >= most || gathered.posts.len() >= MOST_POSTS)
        {
            let most = self.pages_read;
            return Err(Obstacle::new(message!("follow-too-many-pages", most)));
        }
        Ok(())
    }

    /// Any site may set its feed to any length, so there the end of one is only likely to be the end of the posts.
    pub fn is_any_site(&self) -> bool {
        Arc::ptr_eq(&self.profile.probe, &self.catalogue.web)
    }

    /// Asks for what comes after `page`, or notes that nothing does.
    fn page_on(
        &mut self,
        page: ListPage,
        url: &Url,
        gathered: &mut PartialList,
    ) -> Result<(), Obstacle> {
        let opening = page.posts.first().map(|post| post.target.key());
        let is_repeat = opening.is_some() && opening == self.last_opening;
        self.last_opening = opening;
        let is_short = page.items < self.spec.page_size.max(1);
        let has_ended = match page.next {
            Next::End => true,
            Next::Link(_) => page.items == 0,
            Next::WordPress => page.items < self.first_page_size,
            // A feed that has linked further pages ends where it links none.
            Next::Road(_) if self.is_any_site() => self.pages_read > 1 && !is_repeat,
            Next::Road(_) => is_short,
        };
        if has_ended {
            if !self.is_any_site() {
                gathered.cover(Timestamp::MIN);
            }
            return Ok(());
        }
        let request = match (page.next, self.spec.next_road.clone()) {
            (Next::Link(next), _) if !is_repeat => Request::new(next),
            (Next::WordPress, _) if !is_repeat => {
                self.is_wordpress = true;
                Request::new(with_page(url, self.pages_read + 1))
            }
            (Next::Road(values), Some(road)) if !is_repeat => {
                let vars = &mut self.profile.vars;
                vars.extend(values);
                vars.insert("page".into(), (self.pages_read + 1).to_string());
                vars.insert("pages_read".into(), self.pages_read.to_string());
                self.by_road(&road)?
            }
            _ if is_short || self.since.is_none() => return Ok(()),
            _ => {
                let count = page.items;
                return Err(Obstacle::new(message!("follow-list-too-short", count)));
            }
        };
        self.ask(request);
        Ok(())
    }
}

fn with_page(feed: &Url, page: usize) -> Url {
    let others = feed.query_pairs().filter(|(name, _)| name != "paged");
    let mut url = feed.clone();
    url.query_pairs_mut()
        .clear()
        .extend_pairs(others)
        .append_pair("paged", &page.to_string());
    url
}
