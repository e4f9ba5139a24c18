//! A status as a mark and a word, so that colour is never the only sign.

use maud::{Markup, html};

use super::session::Viewer;
use crate::domain::{
    message::{Message, message},
    phrase,
    review::request::ReviewStatus,
    task::{Task, TaskStatus, filter::Watch},
};

#[derive(Clone, Copy)]
pub(super) enum Tone {
    Good,
    Waiting,
    Unsure,
    Quiet,
    Bad,
}

impl Tone {
    /// Its mark, and its class in the style sheet.
    pub fn look(self) -> (char, &'static str) {
        match self {
            Self::Good => ('✓', "good"),
            Self::Waiting => ('…', "open"),
            Self::Unsure => ('?', "open"),
            Self::Quiet => ('–', "quiet"),
            Self::Bad => ('✗', "bad"),
        }
    }
}

pub(super) fn watch_label(watch: Watch) -> Message {
    message!("page-watch-state", name = watch.to_string())
}

impl Viewer {
    pub fn badge(&self, tone: Tone, word: Message) -> Markup {
        let (mark, class) = tone.look();
        html! { span.badge.(class) { span aria-hidden="true" { (mark) } " " (self.say(word)) } }
    }

    pub fn status_badge(&self, status: TaskStatus) -> Markup {
        let tone = match status {
            TaskStatus::Verified => Tone::Good,
            TaskStatus::Pending => Tone::Waiting,
            TaskStatus::Unknown => Tone::Unsure,
            TaskStatus::Cancelled => Tone::Quiet,
            TaskStatus::Failed | TaskStatus::Lost => Tone::Bad,
        };
        self.badge(tone, status.label())
    }

    /// A task that its last look did not confirm must not read as verified.
    pub fn task_badge(&self, task: &Task) -> Markup {
        if task.held {
            self.badge(Tone::Unsure, phrase::held())
        } else if task.status == TaskStatus::Verified && task.has_ended() {
            self.badge(Tone::Quiet, watch_label(Watch::Ended))
        } else if task.is_unconfirmed() {
            self.badge(Tone::Unsure, message!("page-unconfirmed"))
        } else {
            self.status_badge(task.status)
        }
    }

    /// When a reader or the owner's data last saw the post, where its badge cannot say that it is up now.
    pub fn last_seen(&self, task: &Task) -> Markup {
        let is_up = task.is_confirmed() && !task.has_ended();
        // The owner's data is the weaker witness, so it speaks only where no look has.
        let is_unsettled = matches!(task.status, TaskStatus::Pending | TaskStatus::Unknown);
        html! {
            @if let Some(at) = task.last_confirmed_at.filter(|_| !is_up) {
                p.quiet { (self.say(message!("proof-last-confirmed"))) " " (self.time(at)) }
            }
            @if task.owner_unlisted_at.is_some() && is_unsettled {
                p.bad { (self.say(message!("import-post-unlisted"))) }
            } @else if let Some(at) = task.owner_listed_at.filter(|_| is_unsettled) {
                p.quiet { (self.say(message!("page-owner-listed"))) " " (self.time(at)) }
            }
        }
    }

    pub fn review_badge(&self, status: ReviewStatus) -> Markup {
        let tone = match status {
            ReviewStatus::Approved => Tone::Good,
            ReviewStatus::Pending => Tone::Waiting,
            ReviewStatus::Escalated => Tone::Unsure,
            ReviewStatus::Rejected => Tone::Bad,
        };
        self.badge(tone, status.label())
    }
}
