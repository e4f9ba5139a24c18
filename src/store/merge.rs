//! Applies what the domain decides when a look reveals which post a link is.

use jiff::Timestamp;

use super::{
    articles,
    damage::{self, RecordKind},
    figures::move_counts,
    outbox::enqueue,
    reviews::log,
    sql::{SqlResult, Tx, values},
    tasks::{MERGED, context, find_by_key, recount, save_amended, save_key, task_from},
};
use crate::{
    config::Config,
    domain::{
        access::audit::AuditEntry,
        id::TaskId,
        task::{
            Task,
            merge::{self, Merge},
            permission::Refusal,
        },
        verdict::Verdict,
    },
};

const RETIRE: &str = "
    UPDATE tasks SET merged_into = ?1, merged_at = ?2, status = ?3, held = 0, awaiting = 0, due_at = NULL, lease = NULL
    WHERE id = ?4";

/// What a look has shown a task to be.
pub(super) enum Identified {
    /// A task of its own, which the look may now move.
    Own(Task),
    /// A repeat. This is the task that stands for both, which is saved and due.
    Merged(Task),
    /// A post that its requester may not add. It is cancelled and saved.
    Refused(Task),
}

/// `key` is the post's, as the look found it.
pub(super) fn identify(
    tx: Tx<'_>,
    before: Task,
    verdict: &Verdict,
    key: &str,
    config: &Config,
    now: Timestamp,
) -> SqlResult<Identified> {
    let Some(link) = merge::identified(&before, verdict) else {
        return Ok(Identified::Own(before));
    };
    settle(tx, &before, link, key, config, now)
}

/// `link` is `before`, now that it is known to be the post with this key.
pub(super) fn settle(
    tx: Tx<'_>,
    before: &Task,
    link: Task,
    key: &str,
    config: &Config,
    now: Timestamp,
) -> SqlResult<Identified> {
    let Some(row) = find_by_key(tx, key)? else {
        save_key(tx, key, link.id)?;
        return Ok(Identified::Own(link));
    };
    let known = damage::readable(tx, RecordKind::Task, &row, task_from, now)?;
    let Some(known) = known.filter(|known| known.id != link.id) else {
        return Ok(Identified::Own(link));
    };

    let account = known.account.as_deref().or(link.account.as_deref());
    match merge::merge(
        &link,
        &known,
        context(config, &known.platform, account, now),
    ) {
        Merge::Merged { survivor, absorbed } => {
            let older = if absorbed == link.id { &known } else { before };
            save_amended(tx, older, &survivor, None, now)?;
            save_key(tx, key, older.id)?;
            retire(tx, absorbed, older.id, now)?;
            articles::wake(tx, link.article)?;
            Ok(Identified::Merged(survivor.task))
        }
        Merge::Refused {
            cancelled,
            refusal,
            event,
        } => {
            save_amended(tx, before, &cancelled, None, now)?;
            audit(tx, &refusal, known.id, now)?;
            enqueue(tx, &event)?;
            Ok(Identified::Refused(cancelled.task))
        }
        Merge::Apart(refusal) => {
            audit(tx, &refusal, link.id, now)?;
            Ok(Identified::Own(link))
        }
    }
}

/// Leaves only a pointer to the survivor, which gets all that was found and told.
fn retire(tx: Tx<'_>, absorbed: TaskId, survivor: TaskId, now: Timestamp) -> SqlResult<()> {
    recount(tx, absorbed, MERGED)?;
    tx.run(RETIRE, values![survivor, now, MERGED, absorbed])?;
    move_counts(tx, absorbed, survivor)?;
    for table in ["evidence", "pictures", "events"] {
        let sql = format!("UPDATE {table} SET task = ?1 WHERE task = ?2");
        tx.run(&sql, values![survivor, absorbed])?;
    }
    Ok(())
}

/// `task` is the one that the merge would have changed.
fn audit(tx: Tx<'_>, refusal: &Refusal, task: TaskId, now: Timestamp) -> SqlResult<()> {
    let entry =
        AuditEntry::new(&refusal.of, "task.merge", refusal.reason.clone(), now).about("task", task);
    log(
        tx,
        AuditEntry {
            refused: true,
            ..entry
        },
    )
}
