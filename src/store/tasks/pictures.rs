//! A task's screenshots, and the owner's own pictures.

use jiff::Timestamp;

use super::{find, task_from};
use crate::{
    domain::{
        error::Result,
        id::TaskId,
        message::{Message, Stored},
        task::picture::{Caption, Occasion, Picture},
    },
    store::{
        Store, settings,
        sql::{SqlResult, SqlRow, SqlValue, Tx, doc, values},
    },
};

const KEEP: &str = "INSERT INTO pictures (task, kept_from, doc, content) VALUES (?1, ?2, ?3, ?4)";

pub(super) fn keep(
    tx: Tx<'_>,
    task: TaskId,
    Picture { caption, content }: &Picture,
) -> SqlResult<()> {
    tx.run(
        KEEP,
        values![
            task,
            caption.at,
            doc(caption),
            SqlValue::Bytes(content.clone())
        ],
    )
}

/// The picture of the dismissal that was made `at` that time.
pub(super) fn forget_owner_s(tx: Tx<'_>, task: TaskId, at: Timestamp) -> SqlResult<()> {
    for row in tx.query(
        "SELECT id, doc FROM pictures WHERE task = ?1",
        values![task],
    )? {
        let caption = row.json::<Caption>("doc");
        if caption.is_ok_and(|caption| caption.occasion == Occasion::Owner && caption.at == at) {
            tx.run(
                "DELETE FROM pictures WHERE id = ?1",
                values![row.get::<i64>("id")?],
            )?;
        }
    }
    Ok(())
}

fn failure_setting(task: TaskId) -> String {
    format!("screenshot failure {task}")
}

fn forget_those_of(tx: Tx<'_>, id: TaskId, before: Timestamp) -> SqlResult<()> {
    let Some(task) = find(tx, id)?.and_then(|row| task_from(&row).ok()) else {
        return Ok(());
    };
    let expired = "task = ?1 AND kept_from < ?2";
    if task.watch_until < before {
        return tx.run(
            &format!("DELETE FROM pictures WHERE {expired}"),
            values![id, before],
        );
    }
    let put_off = format!("UPDATE pictures SET kept_from = ?3 WHERE {expired}");
    tx.run(&put_off, values![id, before, task.watch_until])
}

impl Store {
    pub async fn keep_picture(&self, task: TaskId, picture: Picture) -> Result<()> {
        self.write(move |tx| {
            settings::remove(tx, &failure_setting(task))?;
            keep(tx, task, &picture)
        })
        .await
    }

    pub async fn note_screenshot_failure(&self, task: TaskId, cause: Message) -> Result<()> {
        let cause = Stored(cause);
        self.write(move |tx| settings::save(tx, &failure_setting(task), &cause))
            .await
    }

    /// Why its last screenshot could not be taken, unless one has been since.
    pub async fn screenshot_failure(&self, task: TaskId) -> Result<Option<Message>> {
        let cause = self.read(move |tx| settings::load::<Stored>(tx, &failure_setting(task)));
        Ok(cause.await?.map(|Stored(cause)| cause))
    }

    /// Oldest first, and without any that cannot be read.
    pub async fn captions(&self, task: TaskId) -> Result<Vec<Caption>> {
        self.read(move |tx| {
            let rows = tx.query(
                "SELECT doc FROM pictures WHERE task = ?1 ORDER BY id",
                values![task],
            )?;
            Ok(rows.iter().filter_map(|row| row.json("doc").ok()).collect())
        })
        .await
    }

    /// In the order of [`Self::captions`].
    pub async fn pictures(&self, task: TaskId) -> Result<Vec<Picture>> {
        let picture = |row: &SqlRow| {
            Some(Picture {
                caption: row.json("doc").ok()?,
                content: row.get("content").ok()?,
            })
        };
        self.read(move |tx| {
            let rows = tx.query(
                "SELECT doc, content FROM pictures WHERE task = ?1 ORDER BY id",
                values![task],
            )?;
            Ok(rows.iter().filter_map(picture).collect())
        })
        .await
    }

    /// Those that were taken before this time, of tasks whose watch had ended by then too.
    pub async fn forget_pictures(&self, before: Timestamp) -> Result<()> {
        self.write(move |tx| {
            let tasks: Vec<TaskId> = tx.column(
                "SELECT DISTINCT task FROM pictures WHERE kept_from < ?1",
                values![before],
            )?;
            tasks
                .into_iter()
                .try_for_each(|id| forget_those_of(tx, id, before))
        })
        .await
    }
}
