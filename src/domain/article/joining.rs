//! Which stored article a post or a job joins by its title.
//!
//! A title alone does not make an article, since the issues of a series share one. They differ in their time, and in
//! that each already has its own copy on the account.

use jiff::{SignedDuration, Timestamp};

use crate::domain::{
    id::ArticleId,
    job::{Job, JobStatus},
    task::{Task, TaskStatus},
    time::after,
};

/// Under a day, so that a daily column's next issue is another article.
pub(crate) const JOINS_WITHIN: SignedDuration = SignedDuration::from_hours(18);
/// A week, less the time within which a weekly column's next issue could be taken for a second try.
pub(crate) const SENT_AGAIN_WITHIN: SignedDuration = SignedDuration::from_hours(7 * 24 - 18);
/// A page may give only the day of its publication.
const DAY: SignedDuration = SignedDuration::from_hours(24);

/// What is stored of an article itself. Its copies and its jobs name it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArticleRecord {
    pub id: ArticleId,
    pub title: Option<String>,
    /// When its first copy was sent or, until then, when its job began.
    pub dated_at: Timestamp,
    pub is_sent: bool,
    /// Whether pubverify knew of it while it was being sent. An older one is no news, and expects nothing.
    pub is_fresh: bool,
    /// How many copies were verified when the owner last heard of it.
    pub told_verified: Option<usize>,
}

impl ArticleRecord {
    /// One that has no copy yet.
    pub fn planned(title: Option<String>, at: Timestamp) -> Self {
        Self {
            id: ArticleId::default(),
            title,
            dated_at: at,
            is_sent: false,
            is_fresh: false,
            told_verified: None,
        }
    }

    pub fn with_copy(mut self, task: &Task, now: Timestamp) -> Self {
        self.title = self.title.or(task.display_title().map(String::from));
        if !self.is_sent {
            self.is_sent = true;
            self.dated_at = task.sent_at();
            self.is_fresh = now.duration_since(self.dated_at) <= JOINS_WITHIN;
        }
        self
    }

    /// Whether something with its title that was sent at `time` belongs to it. `present` are its copies in that place.
    fn has_room(&self, time: Timestamp, present: &[Task]) -> bool {
        let is_second_try = !present.is_empty();
        let is_near = self.is_near(time);
        // A copy with no link may well be up, so a later post with its title is the next issue.
        let gives_way = |copy: &Task| copy.gives_way() || (copy.awaiting_link && is_near);
        (is_near || is_second_try) && present.iter().all(gives_way)
    }

    fn is_near(&self, time: Timestamp) -> bool {
        !self.is_sent || time.duration_since(self.dated_at).abs() <= JOINS_WITHIN
    }

    /// `present` are its copies in the task's place.
    pub fn takes_post(&self, task: &Task, present: &[Task]) -> bool {
        // A title that is handed in for a post that is there already will turn out to be that post.
        (task.awaiting_link && self.is_near(task.sent_at()))
            || self.has_room(task.sent_at(), present)
    }

    /// `present` are its copies on the job's platforms, and `others` its jobs so far.
    pub fn takes_job(&self, job: &Job, present: &[Task], others: &[Job]) -> bool {
        let does_the_same = |other: &Job| {
            !matches!(other.status, JobStatus::Failed | JobStatus::Cancelled)
                && job.parent_id() != Some(other.id)
                && other.expect.iter().any(|name| job.expect.contains(name))
        };
        self.has_room(job.started_at, present) && !others.iter().any(does_the_same)
    }
}

impl Task {
    /// As it was given, unless its page shows the post to be older.
    pub fn sent_at(&self) -> Timestamp {
        let long_before = after(self.published_at, -DAY);
        let shown = self.shown.published_at.filter(|&at| at < long_before);
        shown.unwrap_or(self.published_at)
    }

    /// Whether it is too old to be a copy of the job's article.
    pub fn predates(&self, job: &Job) -> bool {
        self.sent_at() < after(job.started_at, -DAY)
    }

    /// Whether another post may take its place in its article.
    fn gives_way(&self) -> bool {
        let has_not_come = self.first_readable_at.is_none() && self.is_in_doubt();
        matches!(self.status, TaskStatus::Failed | TaskStatus::Lost) || has_not_come
    }
}
