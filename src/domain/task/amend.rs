//! What people may do to a task: add it, add it again, cancel it.

use crate::domain::id::JobId;
use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Listing, Target};

use super::{Memory, Rules, Task, TaskStatus};
use crate::domain::time::after;

const WATCH_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A request to watch a post. What it leaves out stays as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct WatchRequest {
    pub key: String,
    pub url: String,
    pub platform: String,
    pub post_id: Option<String>,
    pub title: Option<String>,
    pub text: Option<String>,
    pub published_at: Option<Timestamp>,
    pub skip: Vec<Listing>,
    /// Also where this post has no such listing.
    pub asks_to_skip: bool,
    pub browser: bool,
    pub account: Option<String>,
    pub added_by: Option<String>,
    pub job: Option<JobId>,
    pub labels: BTreeMap<String, String>,
    pub watch_for: Option<SignedDuration>,
    pub public_only: bool,
}

impl From<&Target> for WatchRequest {
    fn from(target: &Target) -> Self {
        Self {
            key: target.key(),
            url: target.url.to_string(),
            platform: target.platform.clone(),
            post_id: target.id.clone(),
            ..Self::default()
        }
    }
}

const NOT_LOOKED_AT: &str = "pending, not verified yet";

impl Task {
    pub fn new(request: WatchRequest, rules: Rules<'_>, now: Timestamp) -> Self {
        let mut task = Self {
            first_url: request.url.clone(),
            added_at: now,
            published_at: now,
            status_since: now,
            reason: NOT_LOOKED_AT.into(),
            public_only: request.public_only,
            ..Self::default()
        };
        task.amend(
            WatchRequest {
                watch_for: request.watch_for.or(Some(WATCH_FOR)),
                ..request
            },
            rules,
            now,
        );
        task
    }

    /// Updates what the request gives. Returns why the task is pending again, if it is.
    pub fn amend(
        &mut self,
        request: WatchRequest,
        rules: Rules<'_>,
        now: Timestamp,
    ) -> Option<&'static str> {
        let is_new = |given: &Option<String>, had: &Option<String>| given.is_some() && given != had;
        let reopened = match () {
            () if self.url.is_empty() => None,
            () if self.status == TaskStatus::Cancelled => Some("added again after a cancel"),
            () if is_new(&request.title, &self.title) => Some("added again with a new title"),
            () if is_new(&request.text, &self.text) => Some("added again with a new text"),
            () => None,
        };
        let asks_another_way = request.url != self.url
            || (request.browser && !self.browser)
            || (!request.skip.is_empty() && request.skip != self.skip);
        if request.url != self.url {
            self.public_only = request.public_only;
        }
        (self.url, self.platform) = (request.url, request.platform);
        self.post_id = request.post_id.or(self.post_id.take());
        self.title = request.title.or(self.title.take());
        self.text = request.text.or(self.text.take());
        self.account = request.account.or(self.account.take());
        self.job = self.job.or(request.job);
        self.added_by = self.added_by.take().or(request.added_by);
        self.published_at = request.published_at.unwrap_or(self.published_at);
        self.labels.extend(request.labels);
        self.browser |= request.browser;
        if !request.skip.is_empty() {
            self.skip = request.skip;
        }
        if let Some(length) = request
            .watch_for
            .or((reopened.is_some() && self.watch_until <= now).then_some(WATCH_FOR))
        {
            // A scheduled post is watched from when it appears.
            self.watch_until = after(now.max(self.published_at), length);
        }
        if let Some(why) = reopened {
            (
                self.status,
                self.status_since,
                self.reason,
                self.held,
                self.lost_at,
            ) = (
                TaskStatus::Pending,
                now,
                format!("{NOT_LOOKED_AT}: {why}").into(),
                false,
                None,
            );
            self.verified_at = None;
            self.memory = Memory {
                reopened_at: Some(now),
                last_confirmed_day: self.memory.last_confirmed_day,
                ..Memory::default()
            };
        }
        let first_look = after(self.published_at, rules.platform.first_look).max(now);
        let is_watched_again =
            self.next_check_at.is_none() && (self.watch_until > now || rules.watch_for_good);
        if self.state.is_none() && self.status == TaskStatus::Pending {
            let planned = self
                .next_check_at
                .filter(|_| request.published_at.is_none());
            self.next_check_at = planned.or(Some(first_look));
        } else if reopened.is_some()
            || is_watched_again
            || (asks_another_way && self.status != TaskStatus::Verified)
        {
            self.next_check_at = Some(first_look);
        }
        reopened
    }

    /// What this task was asked to do, for the older task that it turned out to repeat.
    pub fn as_wish(&self, older: &Self) -> WatchRequest {
        WatchRequest {
            url: self.url.clone(),
            platform: self.platform.clone(),
            post_id: self.post_id.clone(),
            title: self.title.clone(),
            text: self.text.clone(),
            skip: self.skip.clone(),
            browser: self.browser,
            // A short link must not be a way to take over another account's post.
            account: older.account.clone().or(self.account.clone()),
            job: self.job,
            added_by: self.added_by.clone(),
            labels: self.labels.clone(),
            public_only: self.public_only,
            ..WatchRequest::default()
        }
    }

    /// Returns whether it was not cancelled already.
    pub fn cancel(&mut self, now: Timestamp) -> bool {
        let was_active = self.status != TaskStatus::Cancelled;
        if was_active {
            (
                self.status,
                self.status_since,
                self.next_check_at,
                self.held,
            ) = (TaskStatus::Cancelled, now, None, false);
            self.reason = "cancelled, and no longer watched".into();
        }
        was_active
    }
}
