//! A task's JSON, whose fields are a promise to programs.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use pubverify_probes::{Counts, Listing, State, Terms};
use serde::Serialize;

use super::{Origin, Task, TaskStatus};
use crate::domain::{
    event::{Alert, Event, Payload},
    message::{Message, message},
    reading::{ImportView, Reading},
    words,
};

/// A task as programs read it.
#[derive(Serialize, schemars::JsonSchema)]
pub(crate) struct TaskView<'a> {
    pub id: String,
    pub url: &'a str,
    pub awaiting_link: bool,
    /// Only a draft was handed in, and no post has been found for it.
    pub draft: bool,
    pub origin: Origin,
    pub platform: &'a str,
    pub post_id: Option<&'a str>,
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub account: Option<&'a str>,
    pub job: Option<String>,
    /// The article that it is a copy of.
    pub article: Option<String>,
    pub labels: &'a BTreeMap<String, String>,
    pub terms: &'a Terms,
    pub status: TaskStatus,
    pub state: Option<State>,
    pub held: bool,
    /// Only a cached or unreliable road showed it when it was last seen.
    pub cached_only: bool,
    /// When the owner dismissed its present status. That is the owner's word, and verifies nothing.
    #[schemars(with = "Option<String>")]
    pub dismissed_at: Option<Timestamp>,
    pub reason: &'a Message,
    pub skipped: BTreeSet<Listing>,
    #[schemars(with = "String")]
    pub added_at: Timestamp,
    #[schemars(with = "String")]
    pub published_at: Timestamp,
    #[schemars(with = "Option<String>")]
    pub first_readable_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub listed_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub verified_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub last_confirmed_at: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub lost_at: Option<Timestamp>,
    /// When the owner's own data last listed it. That verifies nothing.
    #[schemars(with = "Option<String>")]
    pub owner_listed_at: Option<Timestamp>,
    pub days_confirmed: u32,
    #[schemars(with = "String")]
    pub watch_until: Timestamp,
    #[schemars(with = "Option<String>")]
    pub next_check_at: Option<Timestamp>,
    /// It is looked at no more, and its status is that of its last look. See `last_confirmed_at`.
    pub watch_ended: bool,
    pub counts: Counts,
    pub imported: Option<ImportView<'a>>,
}

impl Task {
    pub fn view(&self) -> TaskView<'_> {
        TaskView {
            id: self.id.to_string(),
            url: &self.url,
            awaiting_link: self.awaiting_link,
            draft: self.is_draft,
            origin: self.origin,
            platform: &self.platform,
            post_id: self.post_id.as_deref(),
            title: self.display_title(),
            author: self.shown.author.as_deref(),
            account: self.account.as_deref(),
            job: self.job.map(|job| job.to_string()),
            article: self.article.map(|id| id.to_string()),
            labels: &self.labels,
            terms: &self.terms,
            status: self.status,
            state: self.state,
            held: self.held,
            cached_only: self.rests_on_cache(),
            dismissed_at: self.dismissal().map(|dismissal| dismissal.at),
            reason: &self.reason,
            skipped: self.skip.iter().chain(&self.skipped).copied().collect(),
            added_at: self.added_at,
            published_at: self.published_at,
            first_readable_at: self.first_readable_at,
            listed_at: self.listed_at,
            verified_at: self.verified_at,
            last_confirmed_at: self.last_confirmed_at,
            lost_at: self.lost_at,
            owner_listed_at: self.owner_listed_at,
            days_confirmed: self.days_confirmed,
            watch_until: self.watch_until,
            next_check_at: self.next_check_at,
            watch_ended: self.has_ended(),
            counts: self.counts,
            imported: self.imported.as_ref().map(Reading::view),
        }
    }
}

impl Alert {
    /// The event, with the task as it stands and its title and link in the text.
    pub fn about(self, task: &Task, at: Timestamp) -> Event {
        let (url, id) = (&task.url, task.id);
        let post = match task.display_title() {
            Some(title) => message!(
                "notify-titled-post",
                title = words::shortened(title, 80),
                url,
                id
            ),
            None => message!("notify-post", url, id),
        };
        let text = Message::lines([self.text, post]);
        Event {
            task: Payload::of(&task.view()),
            ..Self { text, ..self }.at(at)
        }
    }
}
