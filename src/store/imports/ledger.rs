//! The records of imports: kept, listed and undone.

use std::sync::Arc;

use jiff::Timestamp;

use super::witness;
use crate::{
    config::Config,
    domain::{
        access::audit::AuditEntry,
        error::{Error, Result},
        id::TaskId,
        kpi::import::ledger::Import,
        message::{Message, message},
        phrase,
        task::{
            amend::{self, Amended},
            requester::Requester,
        },
    },
    store::{
        Store,
        reviews::log,
        sql::{SqlResult, SqlRow, SqlValue, Tx, damaged, doc, values},
        tasks::{context, find, save_amended, task_from},
    },
};

/// A damaged document loses only what describes the import, which can then still be listed and undone.
fn import_from(row: &SqlRow) -> SqlResult<Import> {
    Ok(Import {
        id: row.get("id")?,
        account: row.get("account")?,
        imported_at: row.get("imported_at")?,
        ..row.json("doc").unwrap_or_default()
    })
}

fn select(tx: Tx<'_>, rest: &str, parameters: &[SqlValue]) -> SqlResult<Vec<Import>> {
    let sql = format!("SELECT id, account, imported_at, doc FROM imports WHERE {rest}");
    tx.query(&sql, parameters)?
        .iter()
        .map(import_from)
        .collect()
}

/// The imports, of any account, whose rows have this hash. Newest first.
pub(super) fn with_content(tx: Tx<'_>, sha256: &str) -> SqlResult<Vec<Import>> {
    let rest = "sha256 = ?1 AND undone_at IS NULL ORDER BY id DESC";
    select(tx, rest, values![sha256])
}

/// The imports that stand and found a post missing.
pub(super) fn with_alarms(tx: Tx<'_>) -> SqlResult<Vec<Import>> {
    let rest = r#"undone_at IS NULL AND doc NOT LIKE '%"unlisted":[]%'"#;
    select(tx, rest, &[])
}

/// Gives its id.
pub(super) fn insert(tx: Tx<'_>, import: &Import, sha256: &str) -> SqlResult<i64> {
    let sql = "
        INSERT INTO imports (account, sha256, imported_at, doc) VALUES (?1, ?2, ?3, ?4) RETURNING id";
    let row = values![&import.account, sha256, import.imported_at, doc(import)];
    tx.number(sql, row)?.ok_or_else(|| damaged(sha256))
}

pub(super) fn save(tx: Tx<'_>, import: &Import) -> SqlResult<()> {
    let sql = "UPDATE imports SET doc = ?2 WHERE id = ?1";
    tx.run(sql, values![import.id, doc(import)])
}

/// Gives the tasks that they were of.
pub(super) fn delete_rows(tx: Tx<'_>, id: i64) -> SqlResult<Vec<TaskId>> {
    let sql = "SELECT DISTINCT task FROM readings WHERE import_id = ?1 AND task IS NOT NULL";
    let tasks = tx.column(sql, values![id])?;
    tx.run("DELETE FROM readings WHERE import_id = ?1", values![id])?;
    Ok(tasks)
}

/// One undoing, by the owner.
struct Undoing {
    by: Requester,
    config: Arc<Config>,
    now: Timestamp,
}

impl Undoing {
    /// Gives the import, with only those of its `added` tasks that are cancelled now.
    fn undo(&self, tx: Tx<'_>, id: i64) -> SqlResult<Import> {
        let Some(mut import) = select(tx, "id = ?1 AND undone_at IS NULL", values![id])?.pop()
        else {
            let advice = phrase::advice(message!("import-see-list"));
            let cause = Message::clauses([message!("import-not-found", id), advice]);
            return Err(Error::new(cause).not_found().into());
        };
        let now = self.now;
        let sql = "UPDATE imports SET undone_at = ?2 WHERE id = ?1";
        tx.run(sql, values![id, now])?;
        let mut tasks = delete_rows(tx, id)?;
        tasks.extend(&import.unlisted);
        witness::recall_listings(tx, &tasks)?;
        witness::recall_alarms(tx, &tasks, &message!("import-history-withdrawn"), now)?;
        for task in std::mem::take(&mut import.added) {
            if self.take_back(tx, task, &import, true)? {
                import.added.push(task);
            }
        }
        for &task in &import.filed {
            self.take_back(tx, task, &import, false)?;
        }
        let entry = AuditEntry::new(&self.by.name, "import", import.describe_undoing(), now);
        log(tx, entry)?;
        Ok(import)
    }

    /// Takes a task out of the import's account, for past windows too, and cancels it if it `is_new`. One that a
    /// job, a list or an agent has claimed since stays as it is.
    fn take_back(&self, tx: Tx<'_>, id: TaskId, import: &Import, is_new: bool) -> SqlResult<bool> {
        let Some(before) = find(tx, id)?.and_then(|row| task_from(&row).ok()) else {
            return Ok(false);
        };
        let is_another = |one: &Requester| !one.is_owner() && one.name != import.by;
        let is_wanted = before.job.is_some() || before.requesters.iter().any(is_another);
        if before.id != id
            || before.account.as_ref() != Some(&import.account)
            || before.is_on_list
            || (is_new && is_wanted)
        {
            return Ok(false);
        }
        // Another import's rows need it, so it goes when that one is undone.
        let has_rows = "id = (SELECT MIN(import_id) FROM readings WHERE task = ?1)";
        if let Some(mut heir) = select(tx, has_rows, values![id])?.pop() {
            let own = if is_new {
                &mut heir.added
            } else {
                &mut heir.filed
            };
            own.push(id);
            return save(tx, &heir).map(|()| false);
        }
        let mut amended = if is_new {
            let context = context(&self.config, &before.platform, None, self.now);
            amend::cancel(&before, &self.by, context)?
        } else {
            let (task, history) = (before.clone(), Vec::new());
            Amended { task, history }
        };
        amended.task.account = None;
        let why = message!("import-history-taken-back", id = import.id);
        amended.history.push(why);
        save_amended(tx, &before, &amended, Some(&self.by), self.now)?;
        Ok(true)
    }
}

impl Store {
    /// The `most` latest imports that stand, of one account or of all. Newest first.
    pub async fn imports(&self, account: Option<String>, most: u32) -> Result<Vec<Import>> {
        let whose = account.as_ref().map_or("", |_| "account = ?1 AND");
        let rest = format!("{whose} undone_at IS NULL ORDER BY id DESC LIMIT {most}");
        let parameters = Vec::from_iter(account.iter().map(SqlValue::from));
        self.read(move |tx| select(tx, &rest, &parameters)).await
    }

    /// Takes an import's readings out again, with what they said of its posts and the tasks that it made.
    pub async fn undo_import(
        &self,
        id: i64,
        by: Requester,
        config: Arc<Config>,
        now: Timestamp,
    ) -> Result<Import> {
        let undoing = Undoing { by, config, now };
        self.write(move |tx| undoing.undo(tx, id)).await
    }
}
