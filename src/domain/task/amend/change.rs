//! The changes that people make to a task, as they are permitted and as its history tells them.

use jiff::Timestamp;

use crate::domain::{
    message::{Message, message},
    task::{Rules, Task, TaskStatus},
    team::Team,
    terms,
    verdict::ConditionName,
    words,
};

/// One thing that someone does to a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Add,
    /// Names a post that has a task, which shows that task to the requester.
    AddAgain,
    /// Undoes a cancel.
    Reopen,
    /// Begins another watch after one that has ended.
    Renew,
    Title,
    Text,
    Terms {
        are_looser: bool,
    },
    Link,
    Skip,
    Browser,
    Screenshots,
    Labels,
    Account,
    /// A platform agent reports a post that someone else had added.
    HandIn,
    Job,
    PublishedAt(Timestamp),
    WatchUntil(Timestamp),
    Cancel,
    Dismiss,
    /// Replaces a damaged record with what can be read of it.
    Rebuild,
}

impl Change {
    pub(super) fn between(before: &Task, after: &Task) -> Vec<Self> {
        let differences = [
            (before.status == TaskStatus::Cancelled, Self::Reopen),
            (before.has_ended(), Self::Renew),
            (before.title != after.title, Self::Title),
            (before.text != after.text, Self::Text),
            (
                before.terms != after.terms,
                Self::Terms {
                    are_looser: terms::is_looser(&before.terms, &after.terms),
                },
            ),
            (before.url != after.url, Self::Link),
            (before.skip != after.skip, Self::Skip),
            (before.browser != after.browser, Self::Browser),
            (before.screenshots != after.screenshots, Self::Screenshots),
            (before.labels != after.labels, Self::Labels),
            (before.account != after.account, Self::Account),
            (before.added_by != after.added_by, Self::HandIn),
            (before.job != after.job, Self::Job),
            (
                before.published_at != after.published_at,
                Self::PublishedAt(after.published_at),
            ),
            (
                before.watch_until != after.watch_until,
                Self::WatchUntil(after.watch_until),
            ),
        ];
        let made = differences.into_iter().filter(|(differs, _)| *differs);
        made.map(|(_, change)| change).collect()
    }

    /// Whether what earlier looks found no longer answers the question.
    pub(super) fn makes_pending(self) -> bool {
        matches!(
            self,
            Self::Reopen | Self::Renew | Self::Title | Self::Text | Self::Terms { .. }
        )
    }

    /// Its line in the history of `task`, which has had the change.
    pub(super) fn describe(self, task: &Task, context: ChangeContext<'_>) -> Message {
        let local = |time: Timestamp| {
            let offset = context.rules.zone.to_offset(time);
            time.display_with_offset(offset).to_string()
        };
        let or_blank = |name: &Option<String>| name.clone().unwrap_or_default();
        match self {
            Self::Add | Self::AddAgain => message!("tasks-history-added"),
            Self::Reopen => message!("tasks-history-reopened"),
            Self::Renew => message!("tasks-history-renewed"),
            Self::Title => message!("tasks-history-title"),
            Self::Text => message!("tasks-history-text"),
            Self::Terms { .. } if task.terms.is_empty() => message!("terms-history-dropped"),
            Self::Terms { .. } => message!("terms-history", terms = terms::describe(&task.terms)),
            Self::Link => message!("tasks-history-link", url = task.url),
            Self::Skip => {
                let listings = Message::list(
                    task.skip
                        .iter()
                        .map(|&listing| ConditionName::of_listing(listing).label()),
                );
                message!("tasks-history-skip", listings)
            }
            Self::Browser => message!("tasks-history-browser"),
            Self::Screenshots => message!("picture-history"),
            Self::Labels => {
                let pairs = task
                    .labels
                    .iter()
                    .map(|(name, value)| format!("{name}={value}"));
                let labels = words::shortened(&pairs.collect::<Vec<_>>().join(" · "), 200);
                message!("tasks-history-labels", labels)
            }
            Self::Account => message!("tasks-history-account", account = or_blank(&task.account)),
            Self::HandIn => message!("tasks-history-handed-in", agent = or_blank(&task.added_by)),
            Self::Job => message!("tasks-history-job", job = task.job.unwrap_or_default()),
            Self::PublishedAt(time) => message!("tasks-history-published-at", time = local(time)),
            Self::WatchUntil(time) => message!("tasks-history-watch-until", time = local(time)),
            Self::Cancel => message!("tasks-history-cancelled"),
            Self::Dismiss => message!("dismiss-history"),
            Self::Rebuild => message!("tasks-history-rebuilt"),
        }
    }
}

/// What a change to a task is judged by.
#[derive(Clone, Copy)]
pub(crate) struct ChangeContext<'a> {
    pub team: Team<'a>,
    pub rules: Rules<'a>,
    pub now: Timestamp,
}
