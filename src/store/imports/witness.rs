//! What the owner's list does to tasks: it dates their last listing, gives awaited ones their links, and raises the
//! alarm for those that have left it.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;

use super::{Submission, latest_imports, ledger, placing::RowPlacer};
use crate::{
    config::Config,
    domain::{
        event::{Alert, EventType},
        id::TaskId,
        kpi::{
            Reading,
            import::{
                Export,
                ledger::Import,
                matching::{RowMatch, publication},
                witness::{OwnerListEntry, OwnersList, is_expected, lists_every_post},
            },
        },
        message::{Message, message},
        task::Task,
    },
    store::{
        articles::wake_for,
        damage::{self, RecordKind},
        following::awaited::link_awaited,
        outbox::enqueue,
        sql::{SqlResult, SqlRow, Tx, indexable, values},
        tasks::{find, note_change, save, task_from},
    },
};

/// A row of today's is dated at the day's end, which may be hours after it was imported.
const LAST_LISTING: &str = "
    SELECT MAX(CASE WHEN readings.at < imported_at THEN readings.at ELSE imported_at END) AS at
    FROM readings JOIN imports ON imports.id = import_id WHERE task = ?1";

/// Leaves the rows of such tables as have every post of their time.
const OF_WHOLE_LISTS: &str =
    r#"AND (readings.doc LIKE '%"kind":"total"%' OR readings.doc LIKE '%"kind":"first_days"%')"#;

const LATEST_ROWS: &str = "
    SELECT id, import_id, task, post, doc FROM readings
    WHERE task = ?1 AND import_id IS NOT NULL ORDER BY at DESC, id DESC LIMIT 50";

const ROWS_OF_IMPORT: &str =
    "SELECT id, import_id, task, post, doc FROM readings WHERE import_id = ?1";

/// Saves the task if `change` changes it. A damaged one is left as it is.
fn update(
    tx: Tx<'_>,
    id: TaskId,
    change: impl FnOnce(Tx<'_>, &mut Task) -> SqlResult<()>,
) -> SqlResult<()> {
    let Some(before) = find(tx, id)?.and_then(|row| task_from(&row).ok()) else {
        return Ok(());
    };
    let mut task = before.clone();
    change(tx, &mut task)?;
    if task == before {
        return Ok(());
    }
    // Its article tells a copy that the owner's list has from one that nobody has seen.
    if task.owner_listed_at.is_some() != before.owner_listed_at.is_some() {
        wake_for(tx, &task)?;
    }
    save(tx, &task)
}

/// Sets when the owner's data last listed each task, by the rows that it has now.
pub(super) fn recall_listings(tx: Tx<'_>, tasks: &[TaskId]) -> SqlResult<()> {
    tasks.iter().try_for_each(|&id| {
        update(tx, id, |tx, task| {
            let last: Option<Option<Timestamp>> = tx.value(LAST_LISTING, values![task.id])?;
            task.owner_listed_at = last.flatten();
            Ok(())
        })
    })
}

/// Sets since when each task has been missing, by the imports that stand now. `why_not` is for the history of one
/// that is missing no longer.
pub(super) fn recall_alarms(
    tx: Tx<'_>,
    tasks: &[TaskId],
    why_not: &Message,
    now: Timestamp,
) -> SqlResult<()> {
    let imports = ledger::with_alarms(tx)?;
    let mut missed_by: HashMap<TaskId, Vec<&Import>> = HashMap::new();
    for import in &imports {
        for &task in &import.unlisted {
            missed_by.entry(task).or_default().push(import);
        }
    }
    let last_whole_listing = format!("{LAST_LISTING} {OF_WHOLE_LISTS}");
    tasks.iter().try_for_each(|&id| {
        update(tx, id, |tx, task| {
            let mut since = None;
            if let Some(imports) = missed_by.get(&id) {
                let last: Option<Option<Timestamp>> =
                    tx.value(&last_whole_listing, values![task.id])?;
                let is_own = |import: &&&Import| task.account.as_ref() == Some(&import.account);
                let times = imports.iter().filter(is_own).map(|import| import.at);
                since = last
                    .flatten()
                    .and_then(|last| times.filter(|&at| at > last).min());
            }
            match (std::mem::replace(&mut task.owner_unlisted_at, since), since) {
                (Some(_), None) => note_change(tx, task, why_not, now),
                (None, Some(_)) => note_change(tx, task, message!("import-post-unlisted"), now),
                _ => Ok(()),
            }
        })
    })
}

/// Lets each task see its newest total, which may show that nobody reads it.
pub(super) fn note_totals(tx: Tx<'_>, tasks: &[TaskId], now: Timestamp) -> SqlResult<()> {
    let latest = latest_imports(tx, tasks)?;
    for (&id, reading) in tasks.iter().filter_map(|id| Some((id, latest.get(id)?))) {
        let Some(reads) = reading.counts.reads.filter(|_| reading.is_total()) else {
            continue;
        };
        update(tx, id, |tx, task| {
            let alert = task.note_imported_reads(reads, reading.at.min(now));
            alert.map_or(Ok(()), |alert| enqueue(tx, &alert.about(task, now)))
        })?;
    }
    Ok(())
}

/// The export as a list of posts. It is empty if the export makes no claim to have them all.
pub(super) fn entries(export: &Export, placement: &RowPlacer<'_>) -> Vec<OwnerListEntry> {
    let rows = export.rows.iter();
    let whole = rows.filter(|row| lists_every_post(row.reading.coverage));
    let mut posts = Vec::from_iter(whole.filter_map(|row| row.post.as_ref()));
    if !posts.is_empty() {
        posts.extend(&export.uncounted);
    }
    let entries = posts.into_iter().map(|post| {
        let task = placement.task_of(post);
        OwnerListEntry {
            task: task.map(|task| task.id),
            key: indexable(&post.key),
            published_at: post.published_at.or(task.map(publication)),
        }
    });
    entries.collect()
}

/// The stored rows that `sql` selects and that are of a whole list of posts, each with its import.
fn stored_entries(
    tx: Tx<'_>,
    sql: &str,
    id: i64,
    placement: &RowPlacer<'_>,
) -> SqlResult<Vec<(i64, OwnerListEntry)>> {
    let read = |row: &SqlRow| -> SqlResult<Option<(i64, OwnerListEntry)>> {
        let reading: Reading = row.json("doc")?;
        let (task, key): (Option<TaskId>, Option<String>) = (row.get("task")?, row.get("post")?);
        if !lists_every_post(reading.coverage) || (task.is_none() && key.is_none()) {
            return Ok(None);
        }
        let known = task.and_then(|task| placement.tasks.get(&task));
        let entry = OwnerListEntry {
            task,
            key: key.unwrap_or_default(),
            published_at: reading.published_at.or(known.map(publication)),
        };
        Ok(Some((row.get("import_id")?, entry)))
    };
    let entries = damage::sound(RecordKind::Reading, &tx.query(sql, values![id])?, read);
    Ok(entries.into_iter().flatten().collect())
}

/// Raises the alarm for each task that has left the list, and gives those.
pub(super) fn note_missing(
    tx: Tx<'_>,
    entries: &[OwnerListEntry],
    placement: &RowPlacer<'_>,
    import: &Import,
    config: &Config,
    now: Timestamp,
) -> SqlResult<Vec<TaskId>> {
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let list = OwnersList::new(entries, config.zone());
    let named: HashSet<TaskId> = (placement.posts.values())
        .filter_map(|(_, found)| found.task())
        .collect();
    // Each missing task is judged by the last list that had it.
    let mut missing: BTreeMap<i64, HashSet<TaskId>> = BTreeMap::new();
    for task in placement.tasks.values() {
        if is_expected(task, import.at)
            && !named.contains(&task.id)
            && let Some((last, entry)) =
                stored_entries(tx, LATEST_ROWS, task.id.0, placement)?.first()
            && list.lacks(entry)
        {
            missing.entry(*last).or_default().insert(task.id);
        }
    }
    let mut gone = Vec::new();
    for (last, mut tasks) in missing {
        let rows = stored_entries(tx, ROWS_OF_IMPORT, last, placement)?;
        let earlier = Vec::from_iter(rows.into_iter().map(|(_, entry)| entry));
        let departed = list.departed_since(&OwnersList::new(&earlier, config.zone()));
        gone.extend(departed.into_iter().filter(|task| tasks.remove(task)));
    }
    for &id in &gone {
        update(tx, id, |tx, task| {
            task.owner_unlisted_at = Some(import.at);
            let text = message!("import-post-unlisted");
            note_change(tx, task, &text, now)?;
            enqueue(
                tx,
                &Alert::new(EventType::PostUnlisted, text).about(task, now),
            )
        })?;
    }
    Ok(gone)
}

/// Gives each task that was added by its title the link that the owner's list has for it.
pub(super) fn link_awaited_posts(
    tx: Tx<'_>,
    submission: &Submission,
    config: &Config,
    now: Timestamp,
) -> SqlResult<()> {
    let account = &submission.account;
    let sql = "SELECT id, doc FROM tasks WHERE awaiting = 1 AND account = ?1 ORDER BY id";
    let rows = tx.query(sql, values![&indexable(&account.name)])?;
    let awaited = damage::sound(RecordKind::Task, &rows, task_from);
    if awaited.is_empty() {
        return Ok(());
    }
    let placement = RowPlacer::of(tx, &submission.export, &account.name, config)?;
    let mut linked = HashSet::new();
    for (post, found) in placement.posts.values() {
        if let RowMatch::ByTitle(id) = found
            && let Some(task) = awaited.iter().find(|task| task.id == *id)
            && let Some(target) = &post.target
            && target.platform == account.platform
            && linked.insert(task.id)
        {
            link_awaited(tx, task, target, submission.public_only, config, now)?;
        }
    }
    Ok(())
}
