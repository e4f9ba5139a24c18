//! The posts that a closing reading still owes a look.
//!
//! The looks themselves are its only record. So any number of runners share one reading, and whichever runs next
//! takes up one that was stopped or missed.

use jiff::Timestamp;

use crate::{
    domain::{
        error::Result,
        id::TaskId,
        review::closing::{ClosingReading, RETRY_EVERY, RETRY_FOR},
        time::after,
    },
    store::{
        Store,
        sql::{SqlValue, indexable, values},
    },
};

const AT_ONCE: usize = 1_000;

const OWED: &str = "
    SELECT id FROM tasks
    WHERE account = ?1 AND status = 'verified' AND merged_into IS NULL
        AND (confirmed_at IS NULL OR confirmed_at < ?2)
        AND NOT EXISTS (SELECT 1 FROM hosts WHERE name = tasks.host AND rest_until > ?3)
        AND NOT EXISTS (SELECT 1 FROM looks WHERE task = tasks.id AND at >= ?2 AND (at > ?4 OR at <= ?5))";

fn parameters(closing: &ClosingReading, now: Timestamp, last: SqlValue) -> Vec<SqlValue> {
    let (lately, long_ago) = (after(now, -RETRY_EVERY), after(now, -RETRY_FOR));
    let account = indexable(&closing.account);
    values![&account, closing.since, now, lately, long_ago, last].to_vec()
}

impl Store {
    /// The next of the posts that it owes a look, beyond the task `beyond`.
    pub async fn owed_looks(
        &self,
        closing: &ClosingReading,
        beyond: TaskId,
        now: Timestamp,
    ) -> Result<Vec<TaskId>> {
        let sql = format!("{OWED} AND id > ?6 ORDER BY id LIMIT {AT_ONCE}");
        let parameters = parameters(closing, now, beyond.into());
        self.read(move |tx| tx.column(&sql, &parameters)).await
    }

    pub async fn owes_look(
        &self,
        closing: &ClosingReading,
        task: TaskId,
        now: Timestamp,
    ) -> Result<bool> {
        self.owes_any("id = ?6", parameters(closing, now, task.into()))
            .await
    }

    /// Whether some runner is making one of its looks.
    pub async fn is_being_read(&self, closing: &ClosingReading, now: Timestamp) -> Result<bool> {
        let parameters = parameters(closing, now, now.into());
        self.owes_any("lease IS NOT NULL AND due_at > ?6", parameters)
            .await
    }

    async fn owes_any(&self, condition: &str, parameters: Vec<SqlValue>) -> Result<bool> {
        let sql = format!("{OWED} AND {condition} LIMIT 1");
        self.read(move |tx| Ok(tx.first(&sql, &parameters)?.is_some()))
            .await
    }
}
