//! Loading and saving one task. `doc` holds it whole, and the other columns repeat what queries need.

mod accounts;
mod cancel;
mod derived;
mod edit;
mod history;
mod pictures;
mod rekey;
mod select;

use std::collections::BTreeMap;

use jiff::Timestamp;
use url::Url;

pub(crate) use self::history::HistoryEntry;
pub(super) use self::{
    accounts::remember_accounts,
    derived::{LABELS, derive_columns, label_rows},
    history::{history_of, note_change, note_changes},
    rekey::rekey_for_new_platforms,
    select::{article_ids, select},
};
use super::{
    Store, articles,
    damage::{self, RecordKind},
    figures::note_filing,
    sql::{SqlResult, SqlRow, SqlValue, Tx, damaged, doc, indexable, placeholders, values},
};
pub(crate) use crate::domain::task::filter::Filter;
use crate::{
    config::Config,
    domain::{
        error::Result,
        id::TaskId,
        kpi::ChangedBy,
        task::{
            Task, TaskStatus,
            amend::{Amended, ChangeContext},
            requester::Requester,
        },
    },
    fetch::host_of,
};

/// In the column `status`, where a task is to be counted under none of its own.
pub(super) const MERGED: &str = "merged";
pub(super) const DAMAGED: &str = "damaged";

pub(super) const COLUMNS: &str = "
    platform, host, account, job, status, held, published_at, confirmed_at,
    urgency, due_at, doc, added_by, article, title_key, listed_author, awaiting, lease,
    search, concern, concern_since";

const ADD_TO_COUNT: &str = "
    INSERT INTO task_counts (status, tasks) VALUES (?1, ?2)
    ON CONFLICT (status) DO UPDATE SET tasks = task_counts.tasks + excluded.tasks";

const SAVE_KEY: &str = "
    INSERT INTO task_keys (post, task) VALUES (?1, ?2)
    ON CONFLICT (post) DO UPDATE SET task = excluded.task";

/// What the configuration says of a change to a task on this platform and account.
pub(super) fn context<'a>(
    config: &'a Config,
    platform: &str,
    account: Option<&str>,
    now: Timestamp,
) -> ChangeContext<'a> {
    ChangeContext {
        team: config.team(),
        rules: config.rules(platform, account),
        now,
    }
}

/// From a row with `id` and `doc`.
pub(super) fn task_from(row: &SqlRow) -> SqlResult<Task> {
    let mut task: Task = row.json("doc")?;
    task.id = row.get("id")?;
    // Every field has a default, so even `{}` would pass for a task.
    Url::parse(&task.url).map_err(damaged)?;
    Ok(task)
}

/// The row of the task with this id or, if it was merged, of the one that it became.
pub(super) fn find(tx: Tx<'_>, mut id: TaskId) -> SqlResult<Option<SqlRow>> {
    let sql = "SELECT id, doc, merged_into FROM tasks WHERE id = ?1";
    while let Some(row) = tx.first(sql, values![id])? {
        let merged_into: Option<TaskId> = row.get("merged_into")?;
        // Always into an older task, so this ends.
        match merged_into.filter(|&older| older < id) {
            Some(older) => id = older,
            None => return Ok(Some(row)),
        }
    }
    Ok(None)
}

pub(super) fn find_by_key(tx: Tx<'_>, key: &str) -> SqlResult<Option<SqlRow>> {
    let sql = "SELECT task FROM task_keys WHERE post = ?1";
    match tx.value(sql, values![&indexable(key)])? {
        Some(id) => find(tx, id),
        None => Ok(None),
    }
}

pub(super) fn load(tx: Tx<'_>, id: TaskId) -> SqlResult<Option<Task>> {
    find(tx, id)?.as_ref().map(sound_task).transpose()
}

pub(super) fn load_by_key(tx: Tx<'_>, key: &str) -> SqlResult<Option<Task>> {
    find_by_key(tx, key)?.as_ref().map(sound_task).transpose()
}

fn sound_task(row: &SqlRow) -> SqlResult<Task> {
    damage::required(RecordKind::Task, row, task_from)
}

pub(super) fn host_name(task: &Task) -> String {
    Url::parse(&task.url)
        .map(|url| host_of(&url).to_owned())
        .unwrap_or_default()
}

pub(super) fn add_to_count(tx: Tx<'_>, status: &str, tasks: i64) -> SqlResult<()> {
    tx.run(ADD_TO_COUNT, values![status, tasks])
}

/// Moves the task from the count of the status that it has to the count of `status`.
pub(super) fn recount(tx: Tx<'_>, id: TaskId, status: &str) -> SqlResult<()> {
    let before: Option<String> = tx.value("SELECT status FROM tasks WHERE id = ?1", values![id])?;
    let Some(before) = before.filter(|before| before != status) else {
        return Ok(());
    };
    add_to_count(tx, &before, -1)?;
    add_to_count(tx, status, 1)
}

/// In the order of [`COLUMNS`].
pub(super) fn columns(task: &Task) -> Vec<SqlValue> {
    let mut row = vec![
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
        task.article.into(),
        task.title_key().as_ref().into(),
        task.listed_author().as_ref().map(doc).into(),
        task.awaiting_link.into(),
        SqlValue::Null,
    ];
    row.extend(derived::values(task));
    row
}

/// Writes the task and ends any lease on it, so that a look begun before this change is refused.
pub(super) fn save(tx: Tx<'_>, task: &Task) -> SqlResult<()> {
    recount(tx, task.id, &task.status.to_string())?;
    let row = columns(task);
    let placeholders = placeholders(1, row.len());
    let sql = format!("UPDATE tasks SET ({COLUMNS}) = ({placeholders}) WHERE id = ?1");
    tx.run(&sql, &[vec![task.id.into()], row].concat())
}

/// Saves what someone has changed, with its lines of history. A merge is by nobody in particular.
pub(super) fn save_amended(
    tx: Tx<'_>,
    before: &Task,
    amended: &Amended,
    by: Option<&Requester>,
    now: Timestamp,
) -> SqlResult<()> {
    if amended.task == *before && amended.history.is_empty() {
        return Ok(());
    }
    let task = &mut amended.task.clone();
    articles::refile(tx, before, task, now)?;
    save(tx, task)?;
    articles::wake_for(tx, task)?;
    let changed_by = if by.is_some_and(Requester::is_owner) {
        ChangedBy::Owner
    } else {
        ChangedBy::Other
    };
    note_filing(tx, before, task, changed_by, now)?;
    if task.labels != before.labels {
        derived::save_labels(tx, task)?;
    }
    note_changes(tx, [amended], by, now)
}

pub(super) fn save_key(tx: Tx<'_>, key: &str, id: TaskId) -> SqlResult<()> {
    tx.run(SAVE_KEY, values![&indexable(key), id])
}

impl Store {
    pub async fn task(&self, id: TaskId) -> Result<Option<Task>> {
        self.read(move |tx| load(tx, id)).await
    }

    pub async fn task_by_key(&self, key: String) -> Result<Option<Task>> {
        self.read(move |tx| load_by_key(tx, &key)).await
    }

    /// The id that this one has now, after any merges. The task's record may be damaged.
    pub async fn current_task_id(&self, id: TaskId) -> Result<Option<TaskId>> {
        self.read(move |tx| find(tx, id)?.map(|row| row.get("id")).transpose())
            .await
    }

    pub async fn task_id_by_key(&self, key: String) -> Result<Option<TaskId>> {
        self.read(move |tx| find_by_key(tx, &key)?.map(|row| row.get("id")).transpose())
            .await
    }

    pub async fn count_by_status(&self) -> Result<BTreeMap<TaskStatus, i64>> {
        let sql =
            "SELECT status, tasks FROM task_counts WHERE status NOT IN (?1, ?2) AND tasks > 0";
        self.read(move |tx| {
            let count = |row: &SqlRow| Ok((row.variant("status")?, row.get("tasks")?));
            tx.query(sql, values![MERGED, DAMAGED])?
                .iter()
                .map(count)
                .collect()
        })
        .await
    }
}
