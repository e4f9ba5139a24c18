//! Changes to tasks that are named by their ids or by a filter.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Filter, context, load, pictures, save_amended, select::select};
use crate::{
    config::Config,
    domain::{
        error::Result,
        id::TaskId,
        task::{Task, amend::Edit, requester::Requester},
    },
    store::{
        PageRange, Store, articles,
        sql::{SqlResult, Tx, damaged},
    },
};

/// Makes the change with what goes with it, and says whether the task is any different.
fn apply(
    tx: Tx<'_>,
    before: &Task,
    edit: &Edit,
    requester: &Requester,
    config: &Config,
    now: Timestamp,
) -> SqlResult<bool> {
    let context = context(config, &before.platform, before.account.as_deref(), now);
    let mut amended = edit.apply(before, requester, context)?;
    match edit {
        Edit::Dismiss { picture, .. } => {
            picture
                .iter()
                .try_for_each(|new| pictures::keep(tx, before.id, new))?;
        }
        Edit::Reword {
            picture,
            drops_picture,
            at,
            ..
        } => {
            if *drops_picture || picture.is_some() {
                pictures::forget_owner_s(tx, before.id, *at)?;
            }
            picture
                .iter()
                .try_for_each(|new| pictures::keep(tx, before.id, new))?;
        }
        Edit::Withdraw { at } => pictures::forget_owner_s(tx, before.id, *at)?,
        Edit::MoveTo(article) => articles::move_task(tx, &mut amended.task, *article, now)?,
        Edit::Retitle(_) | Edit::Resume | Edit::Relabel { .. } => {}
    }
    save_amended(tx, before, &amended, Some(requester), now)?;
    Ok(!amended.history.is_empty())
}

impl Store {
    pub async fn amend_task(
        &self,
        id: TaskId,
        requester: Requester,
        config: Arc<Config>,
        now: Timestamp,
        edit: Edit,
    ) -> Result<()> {
        self.write(move |tx| {
            let before = load(tx, id)?.ok_or_else(|| damaged(id))?;
            apply(tx, &before, &edit, &requester, &config, now).map(drop)
        })
        .await
    }

    /// All that match, or none. Gives how many it changed.
    pub async fn amend_tasks(
        &self,
        filter: Filter,
        requester: Requester,
        config: Arc<Config>,
        now: Timestamp,
        edit: Edit,
    ) -> Result<usize> {
        self.write(move |tx| {
            let mut page = PageRange {
                most: 1_000,
                ..PageRange::ALL
            };
            // Resuming a list must not begin anew the watches that are still going on.
            let is_meant =
                |task: &Task| !matches!(edit, Edit::Resume) || task.next_check_at.is_none();
            let mut changed = 0;
            loop {
                let tasks = select(tx, &filter, page)?;
                let Some(last) = tasks.last() else {
                    return Ok(changed);
                };
                page.after = Some(last.id.0);
                for before in tasks.iter().filter(|task| is_meant(task)) {
                    changed += usize::from(apply(tx, before, &edit, &requester, &config, now)?);
                }
            }
        })
        .await
    }
}
