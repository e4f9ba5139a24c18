//! Requests become tasks. New ones are written many to a statement, since a list may have 100,000 rows.

use std::{collections::HashSet, sync::Arc};

use indexmap::IndexMap;
use jiff::Timestamp;

use super::{
    Store, articles, damage,
    outbox::enqueue,
    sql::{SqlResult, SqlValue, StoreError, Tx, damaged, indexable, placeholders, values},
    tasks::{
        COLUMNS, LABELS, add_to_count, columns, context, find_by_key, label_rows, load,
        note_changes, rekey_for_new_platforms, remember_accounts, save, save_amended, task_from,
    },
};
use crate::{
    config::Config,
    domain::{
        error::Result,
        id::TaskId,
        task::{
            Task, TaskStatus,
            amend::{self, Addition, Amended},
            permission::Refusal,
            request::WatchRequest,
            requester::Requester,
        },
    },
};

const AT_ONCE: usize = 1_000;

impl From<Refusal> for StoreError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}

/// One add: who makes it, and when.
struct Adding {
    requester: Requester,
    config: Arc<Config>,
    now: Timestamp,
}

impl Adding {
    /// One for each request, in their order.
    fn add(&self, tx: Tx<'_>, requests: &[WatchRequest]) -> SqlResult<Vec<Addition>> {
        let mut taken = taken_keys(tx, requests)?;
        let is_first = |request: &WatchRequest| taken.insert(indexable(&request.key));
        let is_new: Vec<bool> = requests.iter().map(is_first).collect();
        let marked = || requests.iter().zip(is_new.iter().copied());
        let new: Vec<_> = marked()
            .filter_map(|(request, is_new)| is_new.then_some(request))
            .collect();

        let mut created = self.create(tx, &new)?.into_iter();
        let mut additions = Vec::new();
        for (request, is_new) in marked() {
            if is_new {
                additions.extend(created.next().map(Addition::new));
            } else {
                additions.push(self.add_again(tx, request)?);
            }
        }
        Ok(additions)
    }

    /// What [`Self::add`] would give. A damaged task would start afresh, as a new one does.
    fn preview(&self, tx: Tx<'_>, request: &WatchRequest) -> SqlResult<Addition> {
        let row = find_by_key(tx, &request.key)?;
        Ok(match row.and_then(|row| task_from(&row).ok()) {
            Some(before) => self.amended(&before, request)?.0,
            None => Addition::new(self.new_task(request)?.task),
        })
    }

    fn new_task(&self, request: &WatchRequest) -> std::result::Result<Amended, Refusal> {
        let context = context(
            &self.config,
            &request.platform,
            request.account.as_deref(),
            self.now,
        );
        amend::add(request.clone(), &self.requester, context)
    }

    fn amended(
        &self,
        before: &Task,
        request: &WatchRequest,
    ) -> std::result::Result<(Addition, Amended), Refusal> {
        let account = request.account.as_deref().or(before.account.as_deref());
        let context = context(&self.config, &request.platform, account, self.now);
        Addition::again(before, request.clone(), &self.requester, context)
    }

    fn create(&self, tx: Tx<'_>, requests: &[&WatchRequest]) -> SqlResult<Vec<Task>> {
        let mut added = Vec::new();
        for &request in requests {
            added.push(self.new_task(request)?);
        }
        let keys = requests.iter().map(|request| request.key.as_str());
        insert(tx, added, keys, Some(&self.requester), self.now)
    }

    fn add_again(&self, tx: Tx<'_>, request: &WatchRequest) -> SqlResult<Addition> {
        let Self {
            requester,
            config,
            now,
        } = self;
        let row = find_by_key(tx, &request.key)?.ok_or_else(|| damaged(&request.key))?;
        let before = match task_from(&row) {
            Ok(task) => task,
            Err(_) => damage::rebuild_task(
                tx,
                row.get("id")?,
                Some(&request.url),
                requester,
                config,
                *now,
            )?,
        };
        let (mut addition, amended) = self.amended(&before, request)?;
        save_amended(tx, &before, &amended, Some(requester), *now)?;
        if amended.task != before {
            // Saving may have moved it to another article.
            addition.task.article = load(tx, before.id)?.and_then(|task| task.article);
        }
        Ok(addition)
    }
}

/// Saves new tasks, each under its key, and gives them with their ids.
pub(super) fn insert<'a>(
    tx: Tx<'_>,
    mut added: Vec<Amended>,
    keys: impl IntoIterator<Item = &'a str>,
    by: Option<&Requester>,
    now: Timestamp,
) -> SqlResult<Vec<Task>> {
    articles::file_alone(tx, added.iter_mut().map(|added| &mut added.task), now)?;
    let rows = added.iter().map(|added| columns(&added.task)).collect();
    let ids: Vec<TaskId> = tx.insert_for_ids(&format!("tasks ({COLUMNS})"), rows)?;

    let mut key_rows = Vec::new();
    for ((added, key), id) in added.iter_mut().zip(keys).zip(ids) {
        added.task.id = id;
        key_rows.push(values![&indexable(key), id].to_vec());
    }
    tx.insert("task_keys (post, task)", key_rows, "")?;
    let labels = added.iter().flat_map(|added| label_rows(&added.task));
    tx.insert(LABELS, labels.collect(), "")?;
    note_changes(tx, &added, by, now)?;
    add_to_count(tx, &TaskStatus::Pending.to_string(), added.len() as i64)?;
    let mut tasks: Vec<Task> = added.into_iter().map(|added| added.task).collect();
    // One at a time, since each may take a place that the next would have had.
    for task in tasks.iter_mut().filter(|task| task.article.is_none()) {
        articles::file_task(tx, task, now)?;
        if task.article.is_some() {
            save(tx, task)?;
            articles::wake_for(tx, task)?;
        }
    }
    Ok(tasks)
}

/// Those of the requests' keys that have a task.
fn taken_keys(tx: Tx<'_>, requests: &[WatchRequest]) -> SqlResult<HashSet<String>> {
    let key = |request: &WatchRequest| SqlValue::from(&indexable(&request.key));
    let keys: Vec<SqlValue> = requests.iter().map(key).collect();
    let sql = format!(
        "SELECT post FROM task_keys WHERE post IN ({})",
        placeholders(0, keys.len())
    );
    Ok(tx.column(&sql, &keys)?.into_iter().collect())
}

impl Store {
    /// All of the requests or none, with one acknowledgement. Gives each post's task once.
    pub async fn add_tasks(
        &self,
        requests: Vec<WatchRequest>,
        requester: Requester,
        config: Arc<Config>,
        now: Timestamp,
    ) -> Result<Vec<Addition>> {
        let adding = Adding {
            requester,
            config,
            now,
        };
        self.write(move |tx| {
            remember_accounts(tx, &adding.config)?;
            rekey_for_new_platforms(tx, &adding.config)?;
            let mut by_id = IndexMap::new();
            for part in requests.chunks(AT_ONCE) {
                let added = adding.add(tx, part)?.into_iter();
                by_id.extend(added.map(|addition| (addition.task.id, addition)));
            }
            let additions: Vec<Addition> = by_id.into_values().collect();
            enqueue(tx, &amend::acknowledgement(&additions, now))?;
            Ok(additions)
        })
        .await
    }

    /// What [`Self::add_tasks`] would do. A new task has no id.
    pub async fn preview_add(
        &self,
        requests: Vec<WatchRequest>,
        requester: Requester,
        config: Arc<Config>,
        now: Timestamp,
    ) -> Result<Vec<Addition>> {
        let adding = Adding {
            requester,
            config,
            now,
        };
        self.read(move |tx| {
            requests
                .iter()
                .map(|request| adding.preview(tx, request))
                .collect()
        })
        .await
    }
}
