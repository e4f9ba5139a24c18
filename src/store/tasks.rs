//! Finding, saving and cancelling tasks.

use crate::domain::id::{JobId, TaskId};
use std::collections::BTreeMap;

use jiff::Timestamp;
use url::Url;

use super::{
    Page, Store,
    outbox::enqueue,
    sql::{Row, SqlResult, Tx, Value, doc, indexable, placeholders, values},
};
use crate::{
    domain::{
        error::Result,
        event::Event,
        task::{Task, TaskStatus},
    },
    fetch::host_of,
};

/// Which tasks. Each part that is given narrows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Filter {
    pub ids: Option<Vec<TaskId>>,
    pub statuses: Vec<TaskStatus>,
    pub platform: Option<String>,
    pub accounts: Option<Vec<String>>,
    /// An agent and its accounts: their tasks, and those that it added with no account.
    pub of_agent: Option<(String, Vec<String>)>,
    pub labels: Vec<(String, String)>,
    pub job: Option<JobId>,
    pub article: Option<String>,
    pub held: bool,
    /// Of the publication time; the end is not included.
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
}

impl Filter {
    fn sql(&self) -> (String, Vec<Value>) {
        let (mut sql, mut parameters) = ("merged_into IS NULL".to_owned(), Vec::new());
        let mut require = |condition: &str, given: Vec<Value>| {
            let mut placeholders = (parameters.len() + 1..)
                .take(given.len())
                .map(|number| format!("?{number}"));
            let mut condition = condition.to_owned();
            while condition.contains("{}") {
                condition = condition.replacen("{}", &placeholders.next().unwrap_or_default(), 1);
            }
            let rest = placeholders.collect::<Vec<_>>().join(", ");
            sql += &format!(
                " AND {}",
                condition.replace("{..}", if rest.is_empty() { "NULL" } else { &rest })
            );
            parameters.extend(given);
        };
        self.ids
            .iter()
            .for_each(|ids| require("id IN ({..})", ids.iter().map(|&id| id.into()).collect()));
        if !self.statuses.is_empty() {
            require(
                "status IN ({..})",
                self.statuses
                    .iter()
                    .map(|status| (&status.to_string()).into())
                    .collect(),
            );
        }
        self.platform
            .iter()
            .for_each(|platform| require("platform = {}", vec![platform.into()]));
        self.accounts.iter().for_each(|accounts| {
            require(
                "account IN ({..})",
                accounts
                    .iter()
                    .map(|name| (&indexable(name)).into())
                    .collect(),
            )
        });
        self.labels.iter().for_each(|(name, value)| {
            require(
                "id IN (SELECT task FROM labels WHERE name = {} AND value = {})",
                vec![(&indexable(name)).into(), (&indexable(value)).into()],
            )
        });
        if let Some((agent, accounts)) = &self.of_agent {
            require(
                "(account IS NULL AND added_by = {} OR account IN ({..}))",
                std::iter::once(agent)
                    .chain(accounts)
                    .map(Value::from)
                    .collect(),
            );
        }
        self.article
            .iter()
            .for_each(|article| require("article = {}", vec![article.into()]));
        self.job
            .iter()
            .for_each(|&job| require("job = {}", vec![job.into()]));
        self.since
            .iter()
            .for_each(|&since| require("published_at >= {}", vec![since.into()]));
        self.until
            .iter()
            .for_each(|&until| require("published_at < {}", vec![until.into()]));
        if self.held {
            require("held = 1", Vec::new());
        }
        (sql, parameters)
    }
}

/// From a row that starts with `id, doc`.
pub(super) fn task_from(row: &Row) -> SqlResult<Task> {
    let mut task: Task = row.doc(1)?;
    task.id = TaskId(row.number(0));
    Ok(task)
}

/// The task with this id or, if it was merged, the one that it became.
pub(super) fn load(tx: Tx<'_>, mut id: TaskId) -> SqlResult<Option<Task>> {
    while let Some(row) = tx.first(
        "SELECT id, doc, merged_into FROM tasks WHERE id = ?1",
        values![id],
    )? {
        // Always into an older task, so this ends.
        match row
            .optional_number(2)
            .map(TaskId)
            .filter(|&older| older < id)
        {
            Some(older) => id = older,
            None => return task_from(&row).map(Some),
        }
    }
    Ok(None)
}

pub(super) fn load_by_key(tx: Tx<'_>, key: &str) -> SqlResult<Option<Task>> {
    tx.number(
        "SELECT task FROM task_keys WHERE post = ?1",
        values![&indexable(key)],
    )?
    .map_or(Ok(None), |id| load(tx, TaskId(id)))
}

pub(super) fn select(tx: Tx<'_>, filter: &Filter, page: Page) -> SqlResult<Vec<Task>> {
    let (condition, parameters) = filter.sql();
    tx.query(
        &format!("SELECT id, doc FROM tasks WHERE {condition} {}", page.sql()),
        &parameters,
    )?
    .iter()
    .map(task_from)
    .collect()
}

pub(super) fn host_name(task: &Task) -> String {
    Url::parse(&task.url)
        .map(|url| host_of(&url).to_owned())
        .unwrap_or_default()
}

pub(super) fn add_to_count(tx: Tx<'_>, status: &str, tasks: i64) -> SqlResult<()> {
    let sql = "INSERT INTO task_counts (status, tasks) VALUES (?1, ?2) ON CONFLICT (status) DO UPDATE SET tasks = task_counts.tasks + excluded.tasks";
    tx.run(sql, values![status, tasks])
}

/// Moves the task from the count of the status that it has to the count of `status`.
pub(super) fn recount(tx: Tx<'_>, id: TaskId, status: &str) -> SqlResult<()> {
    let before = tx
        .first("SELECT status FROM tasks WHERE id = ?1", values![id])?
        .map(|row| row.text(0));
    let Some(before) = before.filter(|before| before != status) else {
        return Ok(());
    };
    add_to_count(tx, &before, -1)?;
    add_to_count(tx, status, 1)
}

pub(super) const COLUMNS: &str = "platform, host, account, job, status, held, published_at, confirmed_at, urgency, due_at, doc, added_by, article, lease";

/// In the order of [`COLUMNS`].
pub(super) fn columns(task: &Task) -> Vec<Value> {
    vec![
        (&task.platform).into(),
        (&host_name(task)).into(),
        task.account.as_deref().map(indexable).as_ref().into(),
        task.job.into(),
        (&task.status.to_string()).into(),
        task.held.into(),
        task.published_at.into(),
        task.last_confirmed_at.into(),
        (task.status != TaskStatus::Pending).into(),
        task.next_check_at.into(),
        doc(task),
        task.added_by.as_ref().into(),
        task.article().as_ref().into(),
        Value::Null,
    ]
}

/// Writes the task and ends any lease on it, so that a look begun before this change is refused.
pub(super) fn save(tx: Tx<'_>, task: &Task) -> SqlResult<()> {
    recount(tx, task.id, &task.status.to_string())?;
    let row = columns(task);
    let sql = format!(
        "UPDATE tasks SET ({COLUMNS}) = ({}) WHERE id = ?1",
        placeholders(1, row.len())
    );
    tx.run(&sql, &[vec![task.id.into()], row].concat())
}

pub(super) fn label_rows(task: &Task) -> impl Iterator<Item = Vec<Value>> {
    task.labels
        .iter()
        .map(|(name, value)| values![task.id, &indexable(name), &indexable(value)].to_vec())
}

pub(super) fn save_labels(tx: Tx<'_>, task: &Task) -> SqlResult<()> {
    let replacing = "ON CONFLICT (task, name) DO UPDATE SET value = excluded.value";
    tx.insert(
        "labels (task, name, value)",
        label_rows(task).collect(),
        replacing,
    )
    .map(drop)
}

pub(super) fn save_key(tx: Tx<'_>, key: &str, id: TaskId) -> SqlResult<()> {
    tx.run(
        "INSERT INTO task_keys (post, task) VALUES (?1, ?2) ON CONFLICT (post) DO UPDATE SET task = excluded.task",
        values![&indexable(key), id],
    )
}

pub(super) fn note_change(tx: Tx<'_>, task: &Task, reason: &str, now: Timestamp) -> SqlResult<()> {
    tx.run(
        "INSERT INTO changes (task, at, status, reason) VALUES (?1, ?2, ?3, ?4)",
        values![task.id, now, &task.status.to_string(), reason],
    )
}

impl Store {
    pub async fn task(&self, id: TaskId) -> Result<Option<Task>> {
        self.read(move |tx| load(tx, id)).await
    }

    pub async fn task_by_key(&self, key: String) -> Result<Option<Task>> {
        self.read(move |tx| load_by_key(tx, &key)).await
    }

    pub async fn tasks(&self, filter: Filter, page: Page) -> Result<Vec<Task>> {
        self.read(move |tx| select(tx, &filter, page)).await
    }

    /// Returns the tasks that it cancelled. Each owes the event that `tell` makes.
    pub async fn cancel(
        &self,
        filter: Filter,
        now: Timestamp,
        tell: fn(&Task, Timestamp) -> Event,
    ) -> Result<Vec<Task>> {
        self.write(move |tx| {
            let mut tasks = select(tx, &filter, Page::ALL)?;
            tasks.retain_mut(|task| task.cancel(now));
            for task in &tasks {
                save(tx, task)?;
                note_change(tx, task, &task.reason.to_string(), now)?;
                enqueue(tx, &tell(task, now))?;
            }
            Ok(tasks)
        })
        .await
    }

    pub async fn count_by_status(&self) -> Result<BTreeMap<TaskStatus, i64>> {
        self.read(|tx| {
            let rows = tx.query(
                "SELECT status, tasks FROM task_counts WHERE status <> 'merged' AND tasks > 0",
                &[],
            )?;
            rows.iter()
                .map(|row| Ok((row.named(0)?, row.number(1))))
                .collect()
        })
        .await
    }
}
