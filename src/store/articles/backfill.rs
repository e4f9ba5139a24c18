//! Makes the articles of the jobs and tasks that an older version wrote.

use jiff::Timestamp;

use super::{file_job, file_task};
use crate::{
    domain::{job::Job, task::Origin},
    store::{
        PageRange,
        page::{Conditions, read_page, record},
        sql::{SqlResult, Tx, doc, values},
        tasks::task_from,
    },
};

const FILL_JOB: &str = "UPDATE jobs SET article = ?2, doc = ?3 WHERE id = ?1";
const FILL_TASK: &str =
    "UPDATE tasks SET article = ?2, title_key = ?3, listed_author = ?4, doc = ?5 WHERE id = ?1";

/// A damaged record is left as it is.
pub(in crate::store) fn backfill(tx: Tx<'_>) -> SqlResult<()> {
    let (jobs, _) = read_page(
        tx,
        "jobs",
        &Conditions::default(),
        PageRange::ALL,
        record::<Job>,
    )?;
    for mut job in jobs {
        file_job(tx, &mut job)?;
        if job.article.is_some() {
            tx.run(FILL_JOB, values![job.id, job.article, doc(&job.stored())])?;
        }
    }

    let mut page = PageRange {
        most: 1_000,
        ..PageRange::ALL
    };
    let mut unmerged = Conditions::default();
    unmerged.require("merged_into IS NULL");
    loop {
        let (tasks, _) = read_page(tx, "tasks", &unmerged, page, task_from)?;
        let Some(last) = tasks.last() else {
            return Ok(());
        };
        page.after = Some(last.id.0);
        for mut task in tasks {
            task.is_on_list = task.origin == Origin::Found;
            // As if long after: an upgrade announces nothing.
            file_task(tx, &mut task, Timestamp::MAX)?;
            let (key, author) = (task.title_key(), task.listed_author());
            let author = author.as_ref().map(doc);
            tx.run(
                FILL_TASK,
                values![task.id, task.article, key.as_ref(), author, doc(&task)],
            )?;
        }
    }
}
