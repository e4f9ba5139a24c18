//! A status as a mark and a word, so that colour is never the only sign.

use maud::{Markup, html};

use super::session::Viewer;
use crate::domain::{
    message::{Message, message},
    phrase,
    review::request::ReviewStatus,
    task::{Task, TaskStatus},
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
        self.badge(tone, phrase::task_status(status))
    }

    /// A task that its last look did not confirm must not read as verified.
    pub fn task_badge(&self, task: &Task) -> Markup {
        if task.held {
            self.badge(Tone::Unsure, phrase::held())
        } else if task.is_unconfirmed() {
            self.badge(Tone::Unsure, message!("page-unconfirmed"))
        } else {
            self.status_badge(task.status)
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
