//! Whose a post is and when it appeared, as that stood at any time.
//!
//! Adds, merges and looks overwrite these facts in the task. The store keeps what they replaced,
//! so that a window which has closed is always computed from the same facts.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::domain::{
    id::{ArticleId, JobId},
    task::Task,
};

/// The changeable facts of a task that figures rest on. Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Filing {
    /// Stored in a column of its own.
    #[serde(skip)]
    pub account: Option<String>,
    pub added_by: Option<String>,
    pub job: Option<JobId>,
    pub article: Option<ArticleId>,
    pub platform: String,
    /// The list that stood for its link while it waited for that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub awaited_on: Option<String>,
    pub title: Option<String>,
    /// As it was given, else when the post was added.
    pub published_at: Timestamp,
    pub shown_author: Option<String>,
    pub shown_published_at: Option<Timestamp>,
}

/// The owner's change of an account, an article or a publication time is a correction, and holds for the past too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ChangedBy {
    Owner,
    Other,
}

/// One change of a task's filing. Stored as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Refiling {
    /// Stored in a column of its own.
    #[serde(skip)]
    pub at: Timestamp,
    pub by: ChangedBy,
    pub before: Filing,
}

impl Filing {
    pub fn of(task: &Task) -> Self {
        Self {
            account: task.account.clone(),
            added_by: task.added_by.clone(),
            job: task.job,
            article: task.article,
            platform: task.platform.clone(),
            awaited_on: task.awaiting_link.then(|| task.url.clone()),
            title: task.display_title().map(String::from),
            published_at: task.published_at,
            shown_author: task.shown.author.clone(),
            shown_published_at: task.shown.published_at,
        }
    }

    /// Puts it back into the task that it was of.
    pub fn restore(&self, task: &mut Task) {
        let Self {
            account,
            added_by,
            job,
            article,
            platform,
            awaited_on,
            title,
            published_at,
            shown_author,
            shown_published_at,
        } = self.clone();
        (task.account, task.added_by) = (account, added_by);
        (task.job, task.article) = (job, article);
        (task.platform, task.awaiting_link) = (platform, awaited_on.is_some());
        (task.title, task.published_at) = (title, published_at);
        (task.shown.author, task.shown.published_at) = (shown_author, shown_published_at);
    }

    /// Whether a page has given it an author or a date that `earlier` lacks.
    pub fn shows_more_than(&self, earlier: &Self) -> bool {
        (self.shown_author.is_some() && earlier.shown_author.is_none())
            || (self.shown_published_at.is_some() && earlier.shown_published_at.is_none())
    }

    /// What this filing was just before `end`, given all its `changes`, oldest first.
    pub fn rewound(self, changes: &[Refiling], end: Timestamp) -> Self {
        let (earlier, later) = changes.split_at(changes.partition_point(|change| change.at < end));
        let mut filing = self;
        let mut corrected_account = None;
        let mut corrected_time = None;
        let mut corrected_article = None;
        for change in later.iter().rev() {
            if change.by == ChangedBy::Owner && change.before.account != filing.account {
                corrected_account.get_or_insert(filing.account);
            }
            if change.by == ChangedBy::Owner && change.before.published_at != filing.published_at {
                corrected_time.get_or_insert(filing.published_at);
            }
            if change.by == ChangedBy::Owner && change.before.article != filing.article {
                corrected_article.get_or_insert(filing.article);
            }
            filing = change.before.clone();
        }
        filing.account = corrected_account.unwrap_or(filing.account);
        filing.article = corrected_article.unwrap_or(filing.article);
        filing.published_at = corrected_time.unwrap_or(filing.published_at);

        // Not every road to a post shows its author, and some pages move their date at each edit.
        let replaced = || earlier.iter().rev().map(|change| &change.before);
        if filing.shown_author.is_none() {
            filing.shown_author = replaced().find_map(|before| before.shown_author.clone());
        }
        let shown_times = replaced().filter_map(|before| before.shown_published_at);
        filing.shown_published_at = shown_times.chain(filing.shown_published_at).min();
        filing
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::time::from_seconds;

    fn filed(account: Option<&str>, published_at: i64) -> Filing {
        Filing {
            account: account.map(String::from),
            published_at: from_seconds(published_at),
            ..Filing::default()
        }
    }

    fn change(at: i64, by: ChangedBy, before: Filing) -> Refiling {
        let at = from_seconds(at);
        Refiling { at, by, before }
    }

    #[test]
    fn a_change_counts_only_from_when_it_was_made() {
        let changes = [change(100, ChangedBy::Other, filed(None, 10))];
        let at = |end| filed(Some("main"), 999).rewound(&changes, from_seconds(end));
        assert_eq!(at(100), filed(None, 10));
        assert_eq!(at(101), filed(Some("main"), 999));
    }

    #[test]
    fn the_owners_correction_reaches_back_and_takes_no_other_change_along() {
        let changes = [
            change(100, ChangedBy::Other, filed(None, 10)),
            change(200, ChangedBy::Owner, filed(None, 999)),
        ];
        let rewound = filed(Some("main"), 999).rewound(&changes, from_seconds(50));
        assert_eq!(rewound, filed(Some("main"), 10));
    }
}
