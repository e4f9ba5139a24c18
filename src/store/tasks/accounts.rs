//! The accounts that tasks are filed under, across changes of the configuration.
//!
//! A renamed account looks just like a removed one. Its posts go on being read daily in either case,
//! since a day's counts cannot be read later, until the owner says which it was.

use std::sync::Arc;

use jiff::Timestamp;

use super::{DAMAGED, context, save, save_amended, task_from};
use crate::{
    config::Config,
    domain::{
        error::Result,
        id::TaskId,
        task::{amend, requester::Requester},
    },
    store::{
        Store,
        damage::{self, RecordKind},
        figures,
        sql::{SqlResult, SqlRow, Tx, doc, indexable, values},
    },
};

const IDLE: &str = "
    SELECT id, doc, (SELECT MAX(at) FROM looks WHERE task = tasks.id) AS last_look
    FROM tasks
    WHERE due_at IS NULL AND account IS NOT NULL AND account IN (SELECT name FROM known_accounts)
        AND merged_into IS NULL AND status NOT IN ('cancelled', ?1)";

const WATCHED: &str = "
    SELECT COUNT(*) FROM tasks WHERE account = ?1 AND merged_into IS NULL AND status <> 'cancelled'";

const FORGET: &str = "DELETE FROM known_accounts WHERE name = ?1 RETURNING name";

pub(in crate::store) fn remember_accounts(tx: Tx<'_>, config: &Config) -> SqlResult<()> {
    let names = config
        .accounts
        .iter()
        .map(|account| indexable(&account.name));
    let rows = names.map(|name| values![&name].to_vec()).collect();
    tx.insert(
        "known_accounts (name)",
        rows,
        "ON CONFLICT (name) DO NOTHING",
    )?;
    figures::note_goals(tx, config)
}

/// Gives how many it moved, not counting merged ones.
fn move_tasks(
    tx: Tx<'_>,
    old: &str,
    new: &str,
    requester: &Requester,
    config: &Config,
    now: Timestamp,
) -> SqlResult<usize> {
    let sql = "SELECT id, doc, merged_into FROM tasks WHERE account = ?1 ORDER BY id";
    let rows = tx.query(sql, values![&indexable(old)])?;
    let read = |row: &SqlRow| Ok((task_from(row)?, row.get::<Option<TaskId>>("merged_into")?));
    let mut moved = 0;
    for (before, merged_into) in damage::sound(RecordKind::Task, &rows, read) {
        let context = context(config, &before.platform, Some(new), now);
        let amended = amend::move_to_account(&before, new, requester, context)?;
        if merged_into.is_some() {
            // It still counts in the windows that ended before its merge.
            let sql = "UPDATE tasks SET doc = ?1 WHERE id = ?2";
            tx.run(sql, values![doc(&amended.task), before.id])?;
        } else {
            save_amended(tx, &before, &amended, Some(requester), now)?;
            moved += 1;
        }
    }
    // The merged ones, and the damaged, which are rebuilt from their columns.
    let sql = "UPDATE tasks SET account = ?1 WHERE account = ?2";
    tx.run(sql, values![&indexable(new), &indexable(old)])?;
    Ok(moved)
}

impl Store {
    /// Plans the next daily look of every post that has none, and whose account is or was configured.
    pub async fn wake_posts_of_accounts(&self, config: Arc<Config>, now: Timestamp) -> Result<()> {
        self.write(move |tx| {
            remember_accounts(tx, &config)?;
            for row in tx.query(IDLE, values![DAMAGED])? {
                let Some(mut task) = damage::readable(tx, RecordKind::Task, &row, task_from, now)?
                else {
                    continue;
                };
                let last_look = row.get::<Option<Timestamp>>("last_look")?;
                let rules = config.rules(&task.platform, task.account.as_deref());
                task.wake(rules, last_look.unwrap_or(task.added_at), now);
                save(tx, &task)?;
            }
            Ok(())
        })
        .await
    }

    /// The accounts that were once configured and are not now, each with how many posts are watched for it.
    pub async fn former_accounts(&self, config: Arc<Config>) -> Result<Vec<(String, i64)>> {
        self.read(move |tx| {
            let mut former = Vec::new();
            for name in tx.column::<String>("SELECT name FROM known_accounts ORDER BY name", &[])? {
                if config.account(&name).is_none() {
                    let posts = tx.number(WATCHED, values![&name])?;
                    former.extend(posts.filter(|&posts| posts > 0).map(|posts| (name, posts)));
                }
            }
            Ok(former)
        })
        .await
    }

    /// Moves the tasks and readings of the account `old` to `new`, and gives how many tasks it moved.
    /// `None` if the store has never heard of `old`.
    pub async fn rename_account(
        &self,
        old: String,
        new: String,
        requester: Requester,
        config: Arc<Config>,
        now: Timestamp,
    ) -> Result<Option<usize>> {
        self.write(move |tx| {
            let moved = move_tasks(tx, &old, &new, &requester, &config, now)?;
            figures::rename_account(tx, &old, &new)?;
            let was_known = tx.first(FORGET, values![&indexable(&old)])?.is_some();
            Ok((was_known || moved > 0).then_some(moved))
        })
        .await
    }
}
