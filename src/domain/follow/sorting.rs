//! Which of a list's entries are new posts.
//!
//! An entry that the list has shown before is never new, whatever its date now is. Of the others, the page's own date
//! decides where it has one, then the list's, and then the fact that the address was not there last time.

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{AuthorList, ListedPost, WEB};

use super::{
    FAR_AHEAD, Following,
    entry::{FollowedEntry, ListHistory, ListedAs, Novelty, SEVERAL},
    gap::KEPT_FOR,
    identity::{SharedTraits, digest},
};
use crate::domain::time::after;

/// More new addresses than this, with no date or all with one, are a site that was rebuilt or moved.
pub(crate) const MOST_AT_ONCE: usize = 100;

/// More new addresses than this whose paths are like no post's are what they look like.
const MOST_SET_ASIDE: usize = 20;

/// The dates that one build gives its pages lie this close together.
const BUILD_TAKES: SignedDuration = SignedDuration::from_mins(10);

const SAME_MOMENT: SignedDuration = SignedDuration::from_secs(30);

/// The entries of one reading, oldest first.
pub(crate) fn entries(
    list: &AuthorList,
    following: &Following,
    history: &ListHistory,
    now: Timestamp,
) -> Vec<FollowedEntry> {
    let shared = SharedTraits::among(&list.posts);
    let posts = list
        .posts
        .iter()
        .rev()
        .map(|post| FollowedEntry::new(post, ListedAs::AsPost, &shared));
    let set_aside = list
        .set_aside
        .iter()
        .map(|post| FollowedEntry::new(post, ListedAs::Aside, &shared));
    let mut entries: Vec<FollowedEntry> = posts.chain(set_aside).collect();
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
) -> Option<Vec<FollowedEntry>> {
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
        FollowedEntry {
            novelty: if is_in_gap {
                Novelty::New
            } else {
                Novelty::Doubtful
            },
            ..FollowedEntry::new(post, ListedAs::InGap, &SharedTraits::default())
        }
    };
    let entries: Vec<FollowedEntry> = candidates.take(MOST_AT_ONCE + 1).map(entry).collect();
    (is_fresh && sitemap.gap.is_none() && entries.len() <= MOST_AT_ONCE).then_some(entries)
}

/// A mark that two entries have, such as an id that a feed gives them all, tells neither.
fn drop_shared_marks(entries: &mut [FollowedEntry]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for mark in entries.iter().flat_map(|entry| entry.marks.all().skip(1)) {
        *counts.entry(mark.clone()).or_default() += 1;
    }
    for FollowedEntry { marks, .. } in entries {
        marks.lasting.retain(|mark| counts[mark] == 1);
        marks.path.take_if(|mark| counts[&*mark] > 1);
    }
}

fn is_of_one_build(one: Timestamp, other: Timestamp) -> bool {
    one.duration_since(other).abs() <= BUILD_TAKES
}

/// Where too many come at once, only their pages can tell which are new.
fn doubt_floods(entries: &mut [FollowedEntry]) {
    let new = entries.iter().filter(|entry| entry.novelty == Novelty::New);
    let times: Vec<Timestamp> = new.filter_map(|entry| entry.post.published_at).collect();
    let middle = times.get(times.len() / 2).copied();
    let is_in_flood = |entry: &FollowedEntry| {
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
    let is_aside = |entry: &FollowedEntry| entry.listed == ListedAs::Aside && entry.is_candidate();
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
    fn new(entries: &[FollowedEntry], following: &'a Following, now: Timestamp) -> Self {
        let seen = entries.iter().filter(|entry| entry.seen.is_some());
        let position = |entry: &&FollowedEntry| entry.post.place.position;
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

    fn novelty(&self, entry: &FollowedEntry) -> Novelty {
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
            Novelty::New if entry.listed == ListedAs::Aside => Novelty::Doubtful,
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
