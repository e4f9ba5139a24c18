//! One address of one reading, with what earlier readings and its own page say of it.

use std::collections::HashMap;

use jiff::Timestamp;
use pubverify_probes::{ListedPage, ListedPost, PostPage, WEB};

use super::identity::{EntryMarks, SAME_DATE, SharedTraits, Spellings, is_its_page};
use crate::domain::{
    id::TaskId,
    task::{Origin, Task},
};

/// One or two odd dates are chance. This many have a cause: a schedule, a build, or our own clock.
pub(super) const SEVERAL: usize = 3;

/// What earlier readings have kept of an entry.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct EntryRecord {
    /// When it was first listed.
    pub at: Option<Timestamp>,
    pub task: Option<TaskId>,
    /// Whether its page has yet to tell how old it is.
    pub is_undecided: bool,
}

/// Every entry that a list has shown, under each of its marks.
pub(crate) type ListHistory = HashMap<String, EntryRecord>;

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
pub(super) enum ListedAs {
    AsPost,
    /// Under a path like no post's.
    Aside,
    /// On the sitemap that was read to make up for a gap in the feed.
    InGap,
}

/// One address of one reading.
#[derive(Clone, Debug)]
pub(crate) struct FollowedEntry {
    pub post: ListedPost,
    pub novelty: Novelty,
    /// The task that it has, under any spelling.
    pub task: Option<Task>,
    pub seen: Option<EntryRecord>,
    pub(super) listed: ListedAs,
    pub(super) marks: EntryMarks,
    pub(super) page: Option<PostPage>,
    /// Whether its page has been read, and has no date.
    pub(super) is_undatable: bool,
}

impl FollowedEntry {
    pub(super) fn new(post: &ListedPost, listed: ListedAs, shared: &SharedTraits) -> Self {
        Self {
            post: post.clone(),
            novelty: Novelty::Old,
            task: None,
            seen: None,
            listed,
            marks: EntryMarks::of(post, shared),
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
    pub(super) fn is_redated(&self) -> bool {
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
        self.is_unsettled() && self.listed == ListedAs::AsPost && self.seen.is_none()
    }

    /// Whether it may be a post in the gap, and is not taken.
    pub fn keeps_gap_open(&self) -> bool {
        self.is_unsettled() && self.listed == ListedAs::InGap
    }

    /// What is to be kept of it, under each mark that lacks that.
    pub fn records(
        &self,
        task: Option<TaskId>,
        history: &ListHistory,
        now: Timestamp,
    ) -> Vec<(String, EntryRecord)> {
        if self.novelty == Novelty::Early || self.listed == ListedAs::InGap {
            return Vec::new();
        }
        let seen = EntryRecord {
            at: self.seen.and_then(|seen| seen.at).or(Some(now)),
            task: task.or(self.seen.and_then(|seen| seen.task)),
            is_undecided: self.is_unsettled()
                && self.listed == ListedAs::AsPost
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
