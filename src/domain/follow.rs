//! Following an account: when its list is read, and which of its posts are new.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{AuthorList, ListedPost};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    event::{Alert, Event},
    message::{Message, message},
    phrase,
    task::{Origin, Task, WatchRequest},
    time::after,
    words,
};

/// A little under an hour, so that an hourly cron job never just misses it.
const READ_EVERY: SignedDuration = SignedDuration::from_mins(58);
const FIRST_READING_TAKES: SignedDuration = SignedDuration::from_hours(30 * 24);
/// A post that passes review joins the list under the time when it was submitted.
const REVIEW_TAKES: SignedDuration = SignedDuration::from_hours(72);
/// Walls come and go, and the next good reading makes up for those before it.
const SILENT_BEFORE_ALERT: SignedDuration = SignedDuration::from_hours(6);
const FAILURES_BEFORE_ALERT: u32 = 3;
/// More new pages than this with no publication time are a site that was rebuilt or moved.
const MOST_UNDATED: usize = 100;

/// What is known of one list. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Following {
    /// When it first answered. Nothing is taken from over 30 days before that.
    started_at: Option<Timestamp>,
    /// When it last answered with no gap.
    read_through: Option<Timestamp>,
    tried_at: Option<Timestamp>,
    silence: Option<Silence>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Silence {
    since: Timestamp,
    failures: u32,
    #[serde(with = "super::message::stored")]
    cause: Message,
    was_told: bool,
}

impl Following {
    /// A time in the future is a wrong clock's.
    pub fn is_due(&self, now: Timestamp) -> bool {
        self.tried_at
            .is_none_or(|at| at > now || now >= after(at, READ_EVERY))
    }

    pub fn note_try(&mut self, now: Timestamp) {
        self.tried_at = Some(now);
        self.started_at = self.started_at.map(|at| at.min(now));
        self.read_through.take_if(|at| *at > now);
    }

    pub fn has_answered(&self) -> bool {
        self.started_at.is_some()
    }

    fn oldest_taken(&self, now: Timestamp) -> Timestamp {
        after(self.started_at.unwrap_or(now), -FIRST_READING_TAKES)
    }

    /// How far back the next reading must reach.
    pub fn since(&self, now: Timestamp) -> Timestamp {
        let lately = self.read_through.map(|at| after(at, -REVIEW_TAKES));
        lately.unwrap_or_else(|| self.oldest_taken(now))
    }

    /// The posts that are to be watched, oldest first. `undated` holds the [`page_id`]s of earlier readings' pages
    /// that had no publication time: an old page that is edited is no new post.
    pub fn recent<'a>(
        &self,
        list: &'a AuthorList,
        undated: &HashSet<String>,
        now: Timestamp,
    ) -> Vec<&'a ListedPost> {
        let is_recent = |post: &&ListedPost| match post.time() {
            Some(time) => time >= self.oldest_taken(now),
            None => self.has_answered(),
        };
        let mut posts: Vec<_> = list.posts.iter().rev().filter(is_recent).collect();
        posts.retain(|post| post.published_at.is_some() || !undated.contains(&page_id(post)));
        if posts
            .iter()
            .filter(|post| post.published_at.is_none())
            .count()
            > MOST_UNDATED
        {
            posts.retain(|post| post.published_at.is_some());
        }
        posts
    }

    pub fn note_answer(
        &mut self,
        account: &str,
        list: &AuthorList,
        now: Timestamp,
    ) -> Option<Alert> {
        self.started_at.get_or_insert(now);
        if list.gap.is_none() {
            self.read_through = Some(now);
        }
        let was_told = self.silence.take()?.was_told;
        was_told.then(|| Alert::done("list.recovered", message!("follow-list-recovered", account)))
    }

    pub fn note_failure(&mut self, account: &str, cause: Message, now: Timestamp) -> Option<Alert> {
        let silence = self.silence.get_or_insert_with(|| Silence {
            since: now,
            failures: 0,
            cause: Message::default(),
            was_told: false,
        });
        silence.since = silence.since.min(now);
        silence.failures += 1;
        silence.cause = cause;
        let is_long = silence.failures >= FAILURES_BEFORE_ALERT
            && now >= after(silence.since, SILENT_BEFORE_ALERT);
        if silence.was_told || !is_long {
            return None;
        }
        silence.was_told = true;
        Some(Alert::error("list.down", self.trouble(account, now)?))
    }

    /// Why its last reading failed, if it did.
    pub fn trouble(&self, account: &str, now: Timestamp) -> Option<Message> {
        let Silence { since, cause, .. } = self.silence.as_ref()?;
        let span = phrase::span(now.duration_since(*since));
        Some(message!("follow-list-down", account, span, cause))
    }
}

/// Short, since a sitemap has thousands of long addresses.
pub(crate) fn page_id(post: &ListedPost) -> String {
    words::hex(&Sha256::digest(post.target.key())[..16])
}

/// The request for a post that nobody reported. It gives no title: a list may word that otherwise than the page.
pub(crate) fn request_for(
    post: &ListedPost,
    account: &str,
    public_only: bool,
    now: Timestamp,
) -> WatchRequest {
    WatchRequest {
        origin: Origin::Found,
        account: Some(account.into()),
        published_at: post.time().map(|time| time.min(now)),
        public_only,
        ..WatchRequest::from(&post.target)
    }
}

/// What the owner hears of found posts: each by itself, but for those of a first reading.
pub(crate) fn announcements(
    tasks: &[Task],
    account: &str,
    is_first: bool,
    now: Timestamp,
) -> Vec<Event> {
    if is_first && tasks.len() > 1 {
        let text = message!("follow-found-first", account, count = tasks.len());
        return vec![Alert::ack("post.found", text).at(now)];
    }
    let announce =
        |task| Alert::ack("post.found", message!("follow-found", account)).about(task, now);
    tasks.iter().map(announce).collect()
}
