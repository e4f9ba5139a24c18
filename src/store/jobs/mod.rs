//! Jobs. A change, its line in the audit log and the events that it owes are one transaction.

mod import;
mod watchdog;

use jiff::Timestamp;

use super::{
    PageRange, Store, Whose, articles,
    damage::{self, RecordKind},
    outbox::{enqueue, notifications},
    page::{list, one, record},
    reviews::{has_review_for, log},
    settings,
    sql::{SqlResult, Tx, doc, values},
};
use crate::domain::{
    access::roles::Caller,
    error::{Error, Result},
    event::Notification,
    id::JobId,
    job::{Job, JobChange, JobStatus, JobStep, Kin},
    message::message,
    review::{openclaw, watchdog::wake_at},
};

const INSERT: &str = "
    INSERT INTO jobs (agent, status, due_at, wake_at, doc, origin, expects, article)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
    RETURNING id";
const UPDATE: &str = "
    UPDATE jobs SET agent = ?1, status = ?2, due_at = ?3, wake_at = ?4, doc = ?5, origin = ?6, expects = ?7,
        article = ?8
    WHERE id = ?9";
const AHEAD: &str = "SELECT id, doc FROM jobs WHERE due_at > ?1 OR wake_at > ?1";
const OVERDUE: &str = "
    SELECT id, doc FROM jobs
    WHERE status IN ('open', 'accepted', 'verifying') AND due_at <= ?1
    ORDER BY id DESC LIMIT 1000";

pub(super) fn save(tx: Tx<'_>, change: JobChange, now: Timestamp) -> SqlResult<Job> {
    let JobChange {
        mut job,
        alerts,
        entry,
    } = change;
    if job.is_new() {
        articles::file_job(tx, &mut job)?;
    }
    let status = job.status.to_string();
    let mut row = values![
        &job.agent,
        &status,
        job.due_at,
        wake_at(&job),
        doc(&job.stored()),
        openclaw::origin(&job),
        &format!(",{},", job.expect.join(",")),
        job.article
    ]
    .to_vec();
    let before: Option<String> =
        tx.value("SELECT status FROM jobs WHERE id = ?1", values![job.id])?;
    if job.is_new() {
        job.id = tx.value(INSERT, &row)?.unwrap_or_default();
    } else {
        row.push(job.id.into());
        tx.run(UPDATE, &row)?;
    }
    for alert in alerts {
        enqueue(tx, &job.event(alert, now))?;
    }
    if let Some(entry) = entry {
        log(tx, entry.about("job", job.id))?;
    }
    if before.as_ref() != Some(&status) {
        articles::wake(tx, job.article)?;
    }
    if job.has_ended() && before.is_some_and(|before| before != status) {
        wind_up(tx, &job, now)?;
    }
    Ok(job)
}

/// What follows for other records when a job ends.
fn wind_up(tx: Tx<'_>, job: &Job, now: Timestamp) -> SqlResult<()> {
    watchdog::stop_searching(tx, job, now)?;
    if job.status == JobStatus::Cancelled {
        for mut child in children(tx, job)?
            .into_iter()
            .filter(|child| !child.has_ended())
        {
            let alerts = Vec::from_iter(child.take(JobStep::Cancel, now)?);
            save(
                tx,
                JobChange {
                    job: child,
                    alerts,
                    entry: None,
                },
                now,
            )?;
        }
    }
    if let Some(parent) = parent(tx, job)?
        && let Some(alert) = parent.children_ended(&children(tx, &parent)?)
    {
        enqueue(tx, &parent.event(alert, now))?;
    }
    Ok(())
}

fn parent(tx: Tx<'_>, job: &Job) -> SqlResult<Option<Job>> {
    job.parent_id().map(|id| load(tx, id)).transpose()
}

fn children(tx: Tx<'_>, job: &Job) -> SqlResult<Vec<Job>> {
    job.child_ids().map(|id| load(tx, id)).collect()
}

fn load(tx: Tx<'_>, id: JobId) -> SqlResult<Job> {
    let job = one(tx, "jobs", "id", id)?;
    Ok(job.ok_or_else(|| Error::new(message!("job-not-found", id)).not_found())?)
}

pub(super) fn rewind(tx: Tx<'_>, now: Timestamp) -> SqlResult<()> {
    for mut job in damage::sound(
        RecordKind::Job,
        &tx.query(AHEAD, values![now])?,
        record::<Job>,
    ) {
        job.rewind(now);
        save(tx, JobChange::quiet(job), now)?;
    }
    Ok(())
}

impl Store {
    pub async fn start_job(&self, change: JobChange, now: Timestamp) -> Result<Job> {
        self.write(move |tx| {
            let parent = parent(tx, &change.job)?;
            let job = save(tx, change.clone(), now)?;
            if let Some(parent) = parent {
                save(tx, parent.with_child(&job)?, now)?;
            }
            Ok(job)
        })
        .await
    }

    /// Hands `job` to its agent, unless this or another runner has reached the mark already.
    pub async fn start_job_once(
        &self,
        name: String,
        mark: String,
        job: Job,
        now: Timestamp,
    ) -> Result<()> {
        self.write(move |tx| {
            if settings::advance_mark(tx, &name, &mark)? {
                save(tx, job.clone().hand_out(), now)?;
            }
            Ok(())
        })
        .await
    }

    pub async fn step_job(
        &self,
        id: JobId,
        step: JobStep,
        caller: Caller,
        now: Timestamp,
    ) -> Result<Job> {
        self.write(move |tx| {
            let job = load(tx, id)?;
            let kin = Kin {
                parent: parent(tx, &job)?,
                children: children(tx, &job)?,
                has_review: job.is_nightly() && has_review_for(tx, &job)?,
            };
            match job.after(step.clone(), &caller, &kin, now)? {
                Some(change) => save(tx, change, now),
                None => Ok(job),
            }
        })
        .await
    }

    pub async fn job(&self, id: JobId) -> Result<Job> {
        self.read(move |tx| load(tx, id)).await
    }

    pub async fn jobs(&self, whose: Whose, page: PageRange) -> Result<Vec<Job>> {
        self.read(move |tx| list(tx, "jobs", &whose, page)).await
    }

    pub async fn overdue_jobs(&self, now: Timestamp) -> Result<Vec<Job>> {
        self.read(move |tx| {
            Ok(damage::sound(
                RecordKind::Job,
                &tx.query(OVERDUE, values![now])?,
                record,
            ))
        })
        .await
    }

    pub async fn notifications_of_job(&self, id: JobId) -> Result<Vec<Notification>> {
        self.read(move |tx| notifications(tx, "job = ?1 ORDER BY id", values![id]))
            .await
    }
}
