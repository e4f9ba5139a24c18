//! Which of a list's entries are new posts.
//!
//! An entry that the list has shown before is never new, whatever its date now is. Of the others, the page's own date
//! decides where it has one, then the list's, and then the fact that the address was not there last time.

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{AuthorList, ListedPage, ListedPost, PostPage, WEB};

use super::{
    FAR_AHEAD, Following, KEPT_FOR,
    identity::{Marks, SAME_DATE, Shared, Spellings, digest, is_its_page},
};
use crate::domain::{
    id::TaskId,
    task::{Origin, Task},
    time::after,
};

/// More new addresses than this, with no date or all with one, are a site that was rebuilt or moved.
pub(crate) const MOST_AT_ONCE: usize = 100;
/// More new addresses than this whose paths are like no post's are what they look like.
const MOST_SET_ASIDE: usize = 20;
/// The dates that one build gives its pages lie this close together.
const BUILD_TAKES: SignedDuration = SignedDuration::from_mins(10);
const SAME_MOMENT: SignedDuration = SignedDuration::from_secs(30);
/// One or two odd dates are chance. This many have a cause: a schedule, a build, or our own clock.
pub(super) const SEVERAL: usize = 3;

/// What earlier readings have kept of an entry.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Seen {
    /// When it was first listed.
    pub at: Option<Timestamp>,
    pub task: Option<TaskId>,
    /// Whether its page has yet to tell how old it is.
    pub is_undecided: bool,
}

/// Every entry that a list has shown, under each of its marks.
pub(crate) type ListHistory = HashMap<String, Seen>;

/// What the list alone says of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Novelty {
    /// It has been dealt with, or is from before the following began.
    Old,
    /// Left for a later reading, as if it had not been listed.
    Early,
    /// Taken, unless its page is old.
    New,
    /// Taken only if its page is recent.
    Doubtful,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Listed {
    AsPost,
    /// Under a path like no post's.
    Aside,
    /// On the sitemap that was read to make up for a gap in the feed.
    InGap,
}

/// One address of one reading.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub post: ListedPost,
    pub novelty: Novelty,
    /// The task that it has, under any spelling.
    pub task: Option<Task>,
    pub seen: Option<Seen>,
    listed: Listed,
    marks: Marks,
    page: Option<PostPage>,
    /// Whether its page has been read, and has no date.
    is_undatable: bool,
}

impl Entry {
    fn new(post: &ListedPost, listed: Listed, shared: &Shared) -> Self {
        Self {
            post: post.clone(),
            novelty: Novelty::Old,
            task: None,
            seen: None,
            listed,
            marks: Marks::of(post, shared),
            page: None,
            is_undatable: false,
        }
    }

    /// Whether it may become a task, if it has none.
    pub fn is_candidate(&self) -> bool {
        matches!(self.novelty, Novelty::New | Novelty::Doubtful)
    }

    /// A platform's list gives each post's id and true date, so only other sites' pages have anything to add.
    pub fn needs_page(&self) -> bool {
        let is_unsure = match self.novelty {
            Novelty::New => self.post.target.platform == WEB,
            novelty => novelty == Novelty::Doubtful,
        };
        is_unsure && self.task.is_none()
    }

    pub fn spellings(&self) -> Spellings {
        Spellings::of(&self.post, self.page.as_ref())
    }

    /// Takes what stands at its address. Nothing from before `oldest` is new.
    pub fn take_page(&mut self, page: &ListedPage, oldest: Timestamp) {
        let page = match page {
            ListedPage::Post(page) if is_its_page(&self.post, page) => page,
            ListedPage::Other if self.novelty == Novelty::Doubtful => {
                self.novelty = Novelty::Old;
                return;
            }
            _ => return,
        };
        self.page = Some(PostPage::clone(page));
        let Some(own) = page.published_at else {
            self.is_undatable = true;
            return;
        };
        let is_near = |listed: Timestamp| listed.duration_since(own).abs() < SAME_DATE;
        if !self.post.published_at.is_some_and(is_near) {
            self.date(own);
        }
        let is_recent = self.post.latest_time() >= Some(oldest);
        self.novelty = if is_recent {
            Novelty::New
        } else {
            Novelty::Old
        };
    }

    fn date(&mut self, time: Timestamp) {
        self.post.published_at = Some(time);
        self.post.day = None;
    }

    /// Whether the list dates it after the time when it was first listed.
    fn is_redated(&self) -> bool {
        let first_listed = self.seen.and_then(|seen| seen.at);
        first_listed.is_some_and(|at| self.post.earliest_time() > Some(at))
    }

    /// Gives a redated post a date that an awaited title cannot take for today's.
    pub fn restore_date(&mut self, oldest: Timestamp) {
        if self.is_redated() && !self.is_candidate() {
            self.date(self.task.as_ref().map_or(oldest, |task| task.published_at));
        }
    }

    /// Whether the list knows it under an address that it has not given before.
    pub fn is_respelled(&self, history: &ListHistory) -> bool {
        self.seen.is_some() && !history.contains_key(&self.marks.key)
    }

    /// Whether every post since an earlier reading is on this one, since this post is on both.
    pub fn joins_readings(&self) -> bool {
        let was_found = self
            .task
            .as_ref()
            .is_some_and(|task| task.origin == Origin::Found);
        self.post.place.is_oldest_read && (self.seen.is_some() || was_found)
    }

    fn is_unsettled(&self) -> bool {
        self.novelty == Novelty::Doubtful && self.task.is_none()
    }

    /// Whether it may be a new post that is not taken, and has not been told of.
    pub fn is_left_out(&self) -> bool {
        self.is_unsettled() && self.listed == Listed::AsPost && self.seen.is_none()
    }

    /// Whether it may be a post in the gap, and is not taken.
    pub fn keeps_gap_open(&self) -> bool {
        self.is_unsettled() && self.listed == Listed::InGap
    }

    /// What is to be kept of it, under each mark that lacks that.
    pub fn records(
        &self,
        task: Option<TaskId>,
        history: &ListHistory,
        now: Timestamp,
    ) -> Vec<(String, Seen)> {
        if self.novelty == Novelty::Early || self.listed == Listed::InGap {
            return Vec::new();
        }
        let seen = Seen {
            at: self.seen.and_then(|seen| seen.at).or(Some(now)),
            task: task.or(self.seen.and_then(|seen| seen.task)),
            is_undecided: self.is_unsettled()
                && self.listed == Listed::AsPost
                && !self.is_undatable,
        };
        // A link that changes at every reading must not add a row at each.
        let is_kept =
            |mark: &&String| !self.is_respelled(history) || self.marks.lasting.contains(mark);
        let marks = self.marks.all().filter(is_kept);
        let changed = marks.filter(|mark| history.get(*mark) != Some(&seen));
        changed.map(|mark| (mark.clone(), seen)).collect()
    }
}

/// The entries of one reading, oldest first.
pub(crate) fn entries(
    list: &AuthorList,
    following: &Following,
    history: &ListHistory,
    now: Timestamp,
) -> Vec<Entry> {
    let shared = Shared::among(&list.posts);
    let posts = list
        .posts
        .iter()
        .rev()
        .map(|post| Entry::new(post, Listed::AsPost, &shared));
    let set_aside = list
        .set_aside
        .iter()
        .map(|post| Entry::new(post, Listed::Aside, &shared));
    let mut entries: Vec<Entry> = posts.chain(set_aside).collect();
    drop_shared_marks(&mut entries);
    for entry in &mut entries {
        entry.seen = entry
            .marks
            .all()
            .find_map(|mark| history.get(mark))
            .copied();
    }

    let sorter = Sorter::new(&entries, following, now);
    for entry in &mut entries {
        entry.novelty = sorter.novelty(entry);
        // A new address is new whatever its `lastmod`, which then says nothing of its publication.
        let is_stale = entry.post.latest_time() < Some(following.since(now));
        if entry.novelty == Novelty::New && sorter.is_new_address(&entry.post) && is_stale {
            (entry.post.modified_at, entry.post.day) = (None, None);
        }
    }
    doubt_floods(&mut entries);
    entries
}

/// The addresses on a site's sitemap that may be the posts which its feed has dropped since `from`. `None` if the
/// sitemap cannot stand in for the feed.
pub(crate) fn entries_in_gap(
    feed: &AuthorList,
    sitemap: &AuthorList,
    history: &ListHistory,
    from: Timestamp,
) -> Option<Vec<Entry>> {
    let path = |post: &ListedPost| post.target.url.path().trim_end_matches('/').to_owned();
    let oldest = feed.posts.iter().rfind(|post| post.place.is_oldest_read)?;
    let is_fresh = sitemap.posts.iter().any(|post| path(post) == path(oldest));
    let on_feed: HashSet<String> = feed.posts.iter().map(|post| post.target.key()).collect();
    let candidates = sitemap.posts.iter().rev().filter(|post| {
        let key = post.target.key();
        post.latest_time().is_none_or(|edited| edited >= from)
            && !history.contains_key(&digest(&key))
            && !on_feed.contains(&key)
    });
    let entry = |post: &ListedPost| {
        // A `lastmod` is believed if it lies in the gap and is the page's own, not one that a build gave to many.
        let is_in_gap = post.time().is_some_and(|edited| {
            let times = sitemap.posts.iter().filter_map(ListedPost::time);
            let alike = times.filter(|time| time.duration_since(edited).abs() < SAME_MOMENT);
            edited <= feed.whole_since && alike.count() < SEVERAL
        });
        Entry {
            novelty: if is_in_gap {
                Novelty::New
            } else {
                Novelty::Doubtful
            },
            ..Entry::new(post, Listed::InGap, &Shared::default())
        }
    };
    let entries: Vec<Entry> = candidates.take(MOST_AT_ONCE + 1).map(entry).collect();
    (is_fresh && sitemap.gap.is_none() && entries.len() <= MOST_AT_ONCE).then_some(entries)
}

/// A mark that two entries have, such as an id that a feed gives them all, tells neither.
fn drop_shared_marks(entries: &mut [Entry]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for mark in entries.iter().flat_map(|entry| entry.marks.all().skip(1)) {
        *counts.entry(mark.clone()).or_default() += 1;
    }
    for Entry { marks, .. } in entries {
        marks.lasting.retain(|mark| counts[mark] == 1);
        marks.path.take_if(|mark| counts[&*mark] > 1);
    }
}

fn is_of_one_build(one: Timestamp, other: Timestamp) -> bool {
    one.duration_since(other).abs() <= BUILD_TAKES
}

/// Where too many come at once, only their pages can tell which are new.
fn doubt_floods(entries: &mut [Entry]) {
    let new = entries.iter().filter(|entry| entry.novelty == Novelty::New);
    let times: Vec<Timestamp> = new.filter_map(|entry| entry.post.published_at).collect();
    let middle = times.get(times.len() / 2).copied();
    let is_in_flood = |entry: &Entry| {
        let is_dateless = entry
            .post
            .published_at
            .zip(middle)
            .is_none_or(|(time, middle)| {
                is_of_one_build(time, middle) && entry.post.target.platform == WEB
            });
        entry.novelty == Novelty::New && is_dateless
    };
    if entries.iter().filter(|entry| is_in_flood(entry)).count() > MOST_AT_ONCE {
        for entry in entries.iter_mut().filter(|entry| is_in_flood(entry)) {
            entry.novelty = Novelty::Doubtful;
        }
    }
    let is_aside = |entry: &Entry| entry.listed == Listed::Aside && entry.is_candidate();
    if entries.iter().filter(|entry| is_aside(entry)).count() > MOST_SET_ASIDE {
        for entry in entries.iter_mut().filter(|entry| is_aside(entry)) {
            entry.novelty = Novelty::Old;
        }
    }
}

/// What a whole reading says of each of its entries.
struct Sorter<'a> {
    following: &'a Following,
    now: Timestamp,
    /// The position of the last entry that an earlier reading had too.
    last_seen: Option<usize>,
    /// The date that a build has given to such entries.
    build: Option<Timestamp>,
    has_schedule: bool,
}

impl<'a> Sorter<'a> {
    fn new(entries: &[Entry], following: &'a Following, now: Timestamp) -> Self {
        let seen = entries.iter().filter(|entry| entry.seen.is_some());
        let position = |entry: &&Entry| entry.post.place.position;
        let redated = seen.clone().filter(|entry| entry.is_redated());
        let ahead = entries
            .iter()
            .filter(|entry| is_far_ahead(&entry.post, now));
        Self {
            following,
            now,
            last_seen: seen.map(|entry| position(&entry)).max(),
            build: redated
                .max_by_key(position)
                .and_then(|entry| entry.post.time()),
            has_schedule: ahead.count() >= SEVERAL,
        }
    }

    fn novelty(&self, entry: &Entry) -> Novelty {
        let post = &entry.post;
        if let Some(seen) = entry.seen {
            let is_in_time = seen.at.is_some_and(|at| self.now < after(at, KEPT_FOR));
            return if seen.is_undecided && is_in_time {
                Novelty::Doubtful
            } else {
                Novelty::Old
            };
        }
        if self.has_schedule && is_far_ahead(post, self.now) {
            return Novelty::Early;
        }
        let oldest = self.following.oldest_taken(self.now);
        let novelty = match post.latest_time() {
            _ if self.is_behind_seen(post) => Novelty::Old,
            _ if self.is_new_address(post) => Novelty::New,
            Some(time) if time >= oldest => Novelty::New,
            None if self.following.has_answered() && post.place.is_on_sitemap => Novelty::Doubtful,
            None if self.following.has_answered() => Novelty::New,
            _ => Novelty::Old,
        };
        match novelty {
            Novelty::New if entry.listed == Listed::Aside => Novelty::Doubtful,
            novelty => novelty,
        }
    }

    /// Whether it is on a sitemap that has been read without it.
    fn is_new_address(&self, post: &ListedPost) -> bool {
        post.place.is_on_sitemap
            && post.published_at.is_none()
            && self.following.has_read(&post.place.sitemaps)
    }

    /// Whether it has no true date, and only further pages have brought it up from behind the posts that are known.
    fn is_behind_seen(&self, post: &ListedPost) -> bool {
        self.last_seen.is_some_and(|position| {
            let is_of_build = |time| self.build.is_some_and(|build| is_of_one_build(time, build));
            post.place.is_on_later_page
                && post.place.position > position
                && post.time().is_none_or(is_of_build)
        })
    }
}

fn is_far_ahead(post: &ListedPost, now: Timestamp) -> bool {
    post.published_at > Some(after(now, FAR_AHEAD))
}
