//! Finds what each post of an export is to the account.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::ReadingSubject;
use crate::{
    config::Config,
    domain::{
        id::TaskId,
        identity::Authorship,
        kpi::{
            PostName, Reading,
            import::{
                Export,
                matching::{RowMatch, RowMatcher},
            },
        },
        task::{Task, TaskStatus, filter::Filter},
    },
    store::{
        PageRange,
        articles::roster,
        sql::{SqlResult, Tx},
        tasks::{find_by_key, select, task_from},
    },
};

/// A reading as it is to be stored, with the post that its row names.
pub(super) type PlacedReading<'a> = (Option<&'a PostName>, Reading);

pub(super) struct RowPlacer<'a> {
    account: &'a str,
    /// The account's, but for the cancelled ones, which nobody watches.
    pub tasks: BTreeMap<TaskId, Task>,
    /// Each post once, by its key.
    pub posts: IndexMap<&'a str, (&'a PostName, RowMatch)>,
}

/// The task that has this link, unless it is damaged.
pub(super) fn task_with_key(tx: Tx<'_>, key: &str) -> SqlResult<Option<Task>> {
    Ok(find_by_key(tx, key)?.and_then(|row| task_from(&row).ok()))
}

impl<'a> RowPlacer<'a> {
    pub fn of(
        tx: Tx<'_>,
        export: &'a Export,
        account: &'a str,
        config: &Config,
    ) -> SqlResult<Self> {
        let filter = Filter {
            accounts: Some(vec![account.into()]),
            ..Filter::default()
        };
        let is_watched = |task: &Task| task.status != TaskStatus::Cancelled;
        let watched = select(tx, &filter, PageRange::ALL)?
            .into_iter()
            .filter(is_watched);
        let tasks: BTreeMap<TaskId, Task> = watched.map(|task| (task.id, task)).collect();
        let names: IndexMap<&str, &PostName> = export
            .posts()
            .map(|post| (post.key.as_str(), post))
            .collect();

        // A stranger's copy has the same title, and a row on it would make it the account's own.
        let roster = roster(tx, config)?;
        let is_own = |task: &&Task| roster.authorship(task) != Authorship::Another;
        let own = tasks.values().filter(is_own);
        let matcher = RowMatcher::new(own, names.values().copied(), config.zone());
        let mut posts = IndexMap::new();
        for (&key, &post) in &names {
            let linked = match post.target {
                Some(_) => task_with_key(tx, key)?,
                None => None,
            };
            let found = match linked {
                None => matcher.find(post),
                Some(task) if tasks.contains_key(&task.id) => RowMatch::Certain(task.id),
                Some(task) => match task.account.clone().filter(|_| is_watched(&task)) {
                    Some(account) => RowMatch::Another {
                        task: task.id,
                        account,
                    },
                    None => RowMatch::Unwatched,
                },
            };
            posts.insert(key, (post, found));
        }
        Ok(Self {
            account,
            tasks,
            posts,
        })
    }

    pub fn match_of(&self, post: &PostName) -> &RowMatch {
        let found = self.posts.get(post.key.as_str());
        found.map_or(&RowMatch::Unwatched, |(_, found)| found)
    }

    pub fn task_of(&self, post: &PostName) -> Option<&Task> {
        self.tasks.get(&self.match_of(post).task()?)
    }

    /// What the counts of a row that names `post`, or none, are of.
    pub fn subject(&self, post: Option<&'a PostName>) -> ReadingSubject<'a> {
        let account = self.account;
        match post.map(|post| (&post.key, self.match_of(post).task())) {
            Some((_, Some(task))) => ReadingSubject::Task(task),
            Some((key, None)) => ReadingSubject::Unwatched { account, key },
            None => ReadingSubject::Account(account),
        }
    }
}
