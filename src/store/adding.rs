//! Wishes become tasks. New ones are written many to a statement, since a list may have 100,000 rows.

use std::{collections::HashSet, sync::Arc};

use indexmap::IndexMap;
use jiff::Timestamp;

use super::{
    Store,
    outbox::enqueue,
    sql::{Outcome, Tx, Value, holes, indexable, values},
    tasks::{
        COLUMNS, add_to_count, columns, label_rows, load_by_key, note_change, save, save_labels,
    },
};
use crate::{
    Config,
    error::Result,
    notify::Event,
    task::{Task, TaskStatus, Wish},
};

const AT_ONCE: usize = 1_000;

/// Those of the wishes' keys that have a task.
fn taken_keys(tx: Tx<'_>, wishes: &[Wish]) -> Outcome<HashSet<String>> {
    let keys: Vec<Value> = wishes
        .iter()
        .map(|wish| (&indexable(&wish.key)).into())
        .collect();
    let rows = tx.query(
        &format!(
            "SELECT post FROM task_keys WHERE post IN ({})",
            holes(0, keys.len())
        ),
        &keys,
    )?;
    Ok(rows.iter().map(|row| row.text(0)).collect())
}

fn create(tx: Tx<'_>, wishes: &[&Wish], config: &Config, now: Timestamp) -> Outcome<Vec<Task>> {
    let new = |&wish: &&Wish| {
        Task::new(
            wish.clone(),
            config.rules(&wish.platform, wish.account.as_deref()),
            now,
        )
    };
    let mut tasks: Vec<Task> = wishes.iter().map(new).collect();
    let made = tx.insert(
        &format!("tasks ({COLUMNS})"),
        tasks.iter().map(columns).collect(),
        "RETURNING id",
    )?;
    // Ids are given in the order of the rows, but not always returned in it.
    let mut ids: Vec<i64> = made.iter().map(|row| row.number(0)).collect();
    ids.sort_unstable();
    tasks
        .iter_mut()
        .zip(ids)
        .for_each(|(task, id)| task.id = id);

    let pending = TaskStatus::Pending.to_string();
    let keys = tasks
        .iter()
        .zip(wishes)
        .map(|(task, wish)| values![&indexable(&wish.key), task.id].to_vec());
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

fn amend(tx: Tx<'_>, before: Task, wish: &Wish, config: &Config, now: Timestamp) -> Outcome<Task> {
    let mut task = before.clone();
    let rules = config.rules(
        &wish.platform,
        wish.account.as_deref().or(before.account.as_deref()),
    );
    if let Some(why) = task.amend(wish.clone(), rules, now) {
        note_change(tx, &task, why, now)?;
    }
    if task != before {
        save(tx, &task)?;
        save_labels(tx, &task)?;
    }
    Ok(task)
}

impl Store {
    /// All of the wishes or none, with the one acknowledgement that `ack` makes of their tasks.
    /// `vet` may refuse to amend a task that exists.
    pub async fn add(
        &self,
        wishes: Vec<Wish>,
        config: Arc<Config>,
        now: Timestamp,
        vet: impl Fn(&Task, &Wish) -> Result<()> + Send + 'static,
        ack: fn(&[Task], Timestamp) -> Event,
    ) -> Result<Vec<Task>> {
        self.write(move |tx| {
            let mut tasks = IndexMap::new();
            for part in wishes.chunks(AT_ONCE) {
                let mut taken = taken_keys(tx, part)?;
                let is_new: Vec<bool> = part
                    .iter()
                    .map(|wish| taken.insert(indexable(&wish.key)))
                    .collect();
                let new: Vec<&Wish> = part
                    .iter()
                    .zip(&is_new)
                    .filter_map(|(wish, new)| new.then_some(wish))
                    .collect();
                let mut created = create(tx, &new, &config, now)?.into_iter();
                for (wish, is_new) in part.iter().zip(is_new) {
                    let task = if is_new {
                        created.next()
                    } else {
                        let existing = load_by_key(tx, &wish.key)?;
                        existing.iter().try_for_each(|task| vet(task, wish))?;
                        existing
                            .map(|task| amend(tx, task, wish, &config, now))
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
