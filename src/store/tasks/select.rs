//! The tasks that a filter picks.

use super::{Filter, derived::folded_label, task_from};
use crate::{
    domain::{
        error::Result,
        id::{ArticleId, TaskId},
        task::{Task, filter::Watch},
    },
    store::{
        PageRange, Store,
        page::{Conditions, read_count, read_distinct, read_latest, read_page},
        sql::{SqlResult, Tx, indexable},
    },
};

const AT_ONCE: usize = 1_000;

/// The tasks that match, and the ids of those that match and cannot be read.
pub(crate) struct TaskSelection {
    pub tasks: Vec<Task>,
    pub damaged: Vec<TaskId>,
}

impl TaskSelection {
    /// For a part of a list: whether none follows it.
    pub fn is_last(&self) -> bool {
        self.tasks.len() < AT_ONCE
    }
}

fn conditions(filter: &Filter) -> Conditions {
    let mut sql = Conditions::default();
    sql.require("merged_into IS NULL");
    if let Some(ids) = &filter.ids {
        let ids = sql.bind_all(ids.iter().copied());
        sql.require(format!("id IN ({ids})"));
    }
    if !filter.statuses.is_empty() {
        let names: Vec<String> = filter.statuses.iter().map(ToString::to_string).collect();
        let statuses = sql.bind_all(&names);
        sql.require(format!("status IN ({statuses})"));
    }
    if let Some(accounts) = &filter.accounts {
        let accounts = bind_names(&mut sql, accounts);
        sql.require(format!("account IN ({accounts})"));
    }
    if let Some((agent, accounts)) = &filter.of_agent {
        let agent = sql.bind(agent);
        let accounts = bind_names(&mut sql, accounts);
        sql.require(format!(
            "(account IS NULL AND added_by = {agent} OR account IN ({accounts}))"
        ));
    }
    for (name, value) in &filter.labels {
        let label = sql.bind(&folded_label(name, value));
        sql.require(format!(
            "id IN (SELECT task FROM labels WHERE folded = {label})"
        ));
    }
    for word in &filter.words {
        let literal = word
            .replace('!', "!!")
            .replace('%', "!%")
            .replace('_', "!_");
        let pattern = sql.bind(&format!("%{literal}%"));
        sql.require(format!("search LIKE {pattern} ESCAPE '!'"));
    }
    match filter.watch {
        Some(Watch::Current) => sql.require("held = 0 AND due_at IS NOT NULL"),
        Some(Watch::Held) => sql.require("held = 1"),
        Some(Watch::Ended) => sql.require("held = 0 AND due_at IS NULL"),
        None => {}
    }
    let concern = filter.concern.map(|concern| concern.to_string());
    sql.compare("concern =", concern.as_ref());
    sql.compare("platform =", filter.platform.as_ref());
    sql.compare("article =", filter.article);
    sql.compare("title_key =", filter.title_key.as_ref());
    sql.compare("job =", filter.job);
    sql.compare("published_at >=", filter.since);
    sql.compare("published_at <", filter.until);
    sql
}

fn bind_names(sql: &mut Conditions, names: &[String]) -> String {
    let names: Vec<String> = names.iter().map(|name| indexable(name)).collect();
    sql.bind_all(&names)
}

pub(super) fn selection(tx: Tx<'_>, filter: &Filter, page: PageRange) -> SqlResult<TaskSelection> {
    let (tasks, damaged) = read_page(tx, "tasks", &conditions(filter), page, task_from)?;
    let damaged = damaged.into_iter().map(TaskId).collect();
    Ok(TaskSelection { tasks, damaged })
}

/// Leaves the damaged ones out.
pub(in crate::store) fn select(
    tx: Tx<'_>,
    filter: &Filter,
    page: PageRange,
) -> SqlResult<Vec<Task>> {
    Ok(selection(tx, filter, page)?.tasks)
}

/// A page of the articles of the tasks that match, the newest first.
pub(in crate::store) fn article_ids(
    tx: Tx<'_>,
    filter: &Filter,
    page: PageRange,
) -> SqlResult<Vec<ArticleId>> {
    let mut conditions = conditions(filter);
    conditions.require("article IS NOT NULL");
    conditions.compare("article <", page.after);
    read_distinct(tx, "tasks", &conditions, "article", page.most)
}

impl Store {
    pub async fn tasks(&self, filter: Filter, page: PageRange) -> Result<Vec<Task>> {
        self.read(move |tx| select(tx, &filter, page)).await
    }

    pub async fn count_tasks(&self, filter: Filter) -> Result<usize> {
        self.read(move |tx| read_count(tx, "tasks", &conditions(&filter)))
            .await
    }

    /// Those whose concern began last, and how many match in all.
    pub async fn latest_concerns(&self, filter: Filter, most: usize) -> Result<(Vec<Task>, usize)> {
        self.read(move |tx| {
            read_latest(
                tx,
                "tasks",
                &conditions(&filter),
                "concern_since",
                most,
                task_from,
            )
        })
        .await
    }

    /// The next of those that match, oldest first. A long list is read in parts, so that it holds up no runner.
    pub async fn next_tasks(
        &self,
        filter: &Filter,
        after: Option<TaskId>,
    ) -> Result<TaskSelection> {
        let filter = filter.clone();
        let page = PageRange {
            after: after.map(|id| id.0),
            most: AT_ONCE,
            newest_first: false,
        };
        self.read(move |tx| selection(tx, &filter, page)).await
    }
}
