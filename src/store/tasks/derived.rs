//! The columns that SQL cannot work out from a task's document: what is searched, and its labels.

use super::task_from;
use crate::{
    domain::{
        error::Result,
        task::{Task, filter::search_text},
        words::folded,
    },
    store::{
        PageRange, Store,
        page::{Conditions, read_page},
        sql::{SqlResult, SqlRow, SqlValue, Tx, indexable, values},
    },
};

pub(in crate::store) const LABELS: &str = "labels (task, name, value, folded)";

const DERIVE: &str = "UPDATE tasks SET search = ?2, concern = ?3, concern_since = ?4 WHERE id = ?1";
const COMMONEST_LABELS: &str = "
    SELECT MIN(name) AS name, MIN(value) AS value FROM labels
    GROUP BY folded ORDER BY COUNT(*) DESC, folded LIMIT 200";

/// For `search`, `concern` and `concern_since`.
pub(super) fn values(task: &Task) -> [SqlValue; 3] {
    let (concern, since) = task.concern().unzip();
    let concern = concern.map(|concern| concern.to_string());
    [
        (&search_text(task)).into(),
        concern.as_ref().into(),
        since.into(),
    ]
}

pub(super) fn folded_label(name: &str, value: &str) -> String {
    indexable(&folded(&format!("{name}={value}")))
}

/// In the order of [`LABELS`].
pub(in crate::store) fn label_rows(task: &Task) -> impl Iterator<Item = Vec<SqlValue>> {
    task.labels.iter().map(|(name, value)| {
        values![
            task.id,
            &indexable(name),
            &indexable(value),
            &folded_label(name, value)
        ]
        .to_vec()
    })
}

pub(super) fn save_labels(tx: Tx<'_>, task: &Task) -> SqlResult<()> {
    tx.run("DELETE FROM labels WHERE task = ?1", values![task.id])?;
    // Two names may be one once they are cut to the length of an index.
    let replacing = "ON CONFLICT (task, name) DO NOTHING";
    tx.insert(LABELS, label_rows(task).collect(), replacing)?;
    Ok(())
}

/// Fills them in for the tasks that an older version wrote.
pub(in crate::store) fn derive_columns(tx: Tx<'_>) -> SqlResult<()> {
    let mut page = PageRange {
        most: 1_000,
        ..PageRange::ALL
    };
    let mut unfilled = Conditions::default();
    unfilled.require("search IS NULL AND merged_into IS NULL");
    loop {
        let (tasks, _) = read_page(tx, "tasks", &unfilled, page, task_from)?;
        let Some(last) = tasks.last() else {
            return Ok(());
        };
        page.after = Some(last.id.0);
        for task in &tasks {
            tx.run(DERIVE, &[&[task.id.into()], &values(task)[..]].concat())?;
            save_labels(tx, task)?;
        }
    }
}

impl Store {
    /// The labels that most tasks have, each in one of its spellings.
    pub async fn commonest_labels(&self) -> Result<Vec<(String, String)>> {
        let label = |row: &SqlRow| Ok((row.get("name")?, row.get("value")?));
        self.read(move |tx| tx.query(COMMONEST_LABELS, &[])?.iter().map(label).collect())
            .await
    }
}
