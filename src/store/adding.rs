//! Wishes become tasks. New ones are written many to a statement, since a list may have 100,000 rows.

use crate::domain::id::TaskId;
use std::{collections::HashSet, sync::Arc};

use indexmap::IndexMap;
use jiff::Timestamp;

use super::{
    Store,
    outbox::enqueue,
    sql::{SqlResult, Tx, Value, indexable, placeholders, values},
    tasks::{
        COLUMNS, add_to_count, columns, label_rows, load_by_key, note_change, save, save_labels,
    },
};
use crate::{
    config::Config,
    domain::{
        error::Result,
        event::Event,
        task::{Task, TaskStatus, WatchRequest},
    },
};

const AT_ONCE: usize = 1_000;

/// Those of the requests' keys that have a task.
fn taken_keys(tx: Tx<'_>, requests: &[WatchRequest]) -> SqlResult<HashSet<String>> {
    let keys: Vec<Value> = requests
        .iter()
        .map(|request| (&indexable(&request.key)).into())
        .collect();
    let rows = tx.query(
        &format!(
            "SELECT post FROM task_keys WHERE post IN ({})",
            placeholders(0, keys.len())
        ),
        &keys,
    )?;
    Ok(rows.iter().map(|row| row.text(0)).collect())
}

fn create(
    tx: Tx<'_>,
    requests: &[&WatchRequest],
    config: &Config,
    now: Timestamp,
) -> SqlResult<Vec<Task>> {
    let new = |&request: &&WatchRequest| {
        Task::new(
            request.clone(),
            config.rules(&request.platform, request.account.as_deref()),
            now,
        )
    };
    let mut tasks: Vec<Task> = requests.iter().map(new).collect();
    let made = tx.insert(
        &format!("tasks ({COLUMNS})"),
        tasks.iter().map(columns).collect(),
        "RETURNING id",
    )?;
    // Ids are given in the order of the rows, but not always returned in it.
    let mut ids: Vec<TaskId> = made
        .iter()
        .map(|row| row.only())
        .collect::<SqlResult<_>>()?;
    ids.sort_unstable();
    tasks
        .iter_mut()
        .zip(ids)
        .for_each(|(task, id)| task.id = id);

    let pending = TaskStatus::Pending.to_string();
    let keys = tasks
        .iter()
        .zip(requests)
        .map(|(task, request)| values![&indexable(&request.key), task.id].to_vec());
    tx.insert("task_keys (post, task)", keys.collect(), "")?;
    tx.insert(
        "labels (task, name, value)",
        tasks.iter().flat_map(label_rows).collect(),
        "",
    )?;
    let changes = tasks
        .iter()
        .map(|task| values![task.id, now, &pending, "added"].to_vec());
    tx.insert("changes (task, at, status, reason)", changes.collect(), "")?;
    add_to_count(tx, &pending, tasks.len() as i64)?;
    Ok(tasks)
}

fn amend(
    tx: Tx<'_>,
    before: Task,
    request: &WatchRequest,
    config: &Config,
    now: Timestamp,
) -> SqlResult<Task> {
    let mut task = before.clone();
    let rules = config.rules(
        &request.platform,
        request.account.as_deref().or(before.account.as_deref()),
    );
    if let Some(why) = task.amend(request.clone(), rules, now) {
        note_change(tx, &task, why, now)?;
    }
    if task != before {
        save(tx, &task)?;
        save_labels(tx, &task)?;
    }
    Ok(task)
}

impl Store {
    /// All of the requests or none, with the one acknowledgement that `ack` makes of their tasks.
    /// `vet` may refuse to amend a task that exists.
    pub async fn add(
        &self,
        requests: Vec<WatchRequest>,
        config: Arc<Config>,
        now: Timestamp,
        vet: impl Fn(&Task, &WatchRequest) -> Result<()> + Send + 'static,
        ack: fn(&[Task], Timestamp) -> Event,
    ) -> Result<Vec<Task>> {
        self.write(move |tx| {
            let mut tasks = IndexMap::new();
            for part in requests.chunks(AT_ONCE) {
                let mut taken = taken_keys(tx, part)?;
                let is_new: Vec<bool> = part
                    .iter()
                    .map(|request| taken.insert(indexable(&request.key)))
                    .collect();
                let new: Vec<&WatchRequest> = part
                    .iter()
                    .zip(&is_new)
                    .filter_map(|(request, new)| new.then_some(request))
                    .collect();
                let mut created = create(tx, &new, &config, now)?.into_iter();
                for (request, is_new) in part.iter().zip(is_new) {
                    let task = if is_new {
                        created.next()
                    } else {
                        let existing = load_by_key(tx, &request.key)?;
                        existing.iter().try_for_each(|task| vet(task, request))?;
                        existing
                            .map(|task| amend(tx, task, request, &config, now))
                            .transpose()?
                    };
                    tasks.extend(task.map(|task| (task.id, task)));
                }
            }
            let tasks: Vec<Task> = tasks.into_values().collect();
            enqueue(tx, &ack(&tasks, now))?;
            Ok(tasks)
        })
        .await
    }
}
