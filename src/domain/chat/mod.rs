//! What a person reads on a phone, and when.
//!
//! A program gets every event, but a chat that did would be muted. `triage` decides which events a chat hears
//! and how soon, and `wording` turns those that go out together into lines.

pub(crate) mod evening;
mod item;
mod quiet;
mod sleep;
mod triage;
mod verdict;
mod wording;

use std::sync::Arc;

pub(crate) use self::{
    item::ChatEntry,
    quiet::QuietHours,
    sleep::Sleep,
    triage::{ChatMemory, Pace},
    wording::ChatWording,
};
use crate::domain::{
    article::{Article, Standing},
    event::{Event, EventType},
    job::Job,
    task::Task,
};

/// What the store knows of an event's subject now. A damaged record leaves the event to speak for itself.
#[derive(Debug, Default)]
pub(crate) struct Background {
    pub task: Option<Task>,
    pub job: Option<Job>,
    pub article: Option<Arc<Article>>,
    /// The task's earlier events, newest first.
    pub earlier: Vec<EventType>,
    /// Whether it is only about posts that an account's first reading found, which has had its one message.
    pub is_backlog: bool,
}

/// Whether readers cannot see the post as it was meant, and only the owner can change that.
fn is_post_alarm(name: EventType) -> bool {
    use EventType::*;
    matches!(
        name,
        PostFailed
            | PostLost
            | PostRefused
            | PostUnlisted
            | PostAnotherAuthor
            | PostMismatch
            | PostRestricted
    )
}

/// Whether it is worth knowing, though no reason to make a phone ring.
fn is_aside(name: EventType) -> bool {
    use EventType::*;
    matches!(
        name,
        PostNoReach
            | ReviewOverdue
            | ListDown
            | ListGap
            | ListPartial
            | ListRecovered
            | PlatformDrift
            | PlatformRecovered
            | CollectorRecovered
    )
}

impl Background {
    /// Whether the post had raised an alarm before `event`, since it was last verified or handed in.
    fn has_open_alarm(&self, event: &Event) -> bool {
        use EventType::*;
        // No event says that a post is back on the owner's list, or that the import which lacked it was undone.
        let is_still_unlisted = event.name != PostUnlisted
            && (self.task.as_ref()).is_some_and(|task| task.owner_unlisted_at.is_some());
        let is_open = |name: EventType| match name {
            PostUnlisted => is_still_unlisted,
            // A verification is no all-clear for this one.
            PostAnotherAuthor => event.name != PostVerified,
            name => is_post_alarm(name),
        };
        self.earlier
            .iter()
            .take_while(|name| !matches!(name, PostVerified | PostAdded))
            .any(|&name| is_open(name))
    }

    fn is_routine(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_routine)
    }

    /// The article whose line says all that `event` has to say.
    fn verdict(&self, event: &Event) -> Option<&Article> {
        let article = self.article.as_deref()?;
        let has = |wanted: fn(&Standing) -> bool| {
            article.copies.iter().any(|copy| wanted(&copy.standing))
        };
        let job = event.job.as_ref().filter(|job| !job.expect.is_empty());
        let is_verdict = match event.name {
            EventType::ArticleSettled => true,
            EventType::PostVerified => article.copies.len() > 1 && !self.has_open_alarm(event),
            EventType::JobDone | EventType::JobUnconfirmed => job.is_some(),
            EventType::JobIncomplete => has(|standing| *standing == Standing::Missing),
            // A job that its agent gave up, or never finished, is another matter.
            EventType::JobFailed => job?.failed_for_posts && has(|standing| standing.is_trouble()),
            EventType::JobOverdue => job?.finished_at.is_some(),
            _ => false,
        };
        is_verdict.then_some(article)
    }
}
