//! The jobs and tasks that were at work within a window.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Deserialize;

use super::past::past;
use crate::{
    domain::{
        error::Result,
        id::JobId,
        kpi::gather::{Activity, JobEvent, JobPast},
        review::job::Job,
    },
    store::{
        Store,
        damage::{self, Record},
        page::record,
        sql::{SqlResult, Tx, values},
        tasks::task_from,
    },
};

/// Those that changed within ?1..?2 and that an agent, an account or a job has, and any that went wrong then.
const CHANGED_TASKS: &str = "
    SELECT id, doc FROM tasks
    WHERE (merged_at IS NULL OR merged_at >= ?2) AND id IN (
        SELECT changes.task FROM changes JOIN tasks ON tasks.id = changes.task
        WHERE changes.at >= ?1 AND changes.at < ?2 AND (
            changes.status IN ('failed', 'lost')
            OR tasks.added_by IS NOT NULL OR tasks.account IS NOT NULL OR tasks.job IS NOT NULL
        )
    )";

const TASKS_OF_JOB: &str = "
    SELECT id, doc FROM tasks
    WHERE job = ?1 AND (merged_at IS NULL OR merged_at >= ?2)";

/// The little that figures need of a stored event.
#[derive(Deserialize)]
struct StoredEvent {
    #[serde(rename = "type")]
    name: String,
    at: Timestamp,
    job: JobInEvent,
}

#[derive(Deserialize)]
struct JobInEvent {
    agent: String,
}

fn events(tx: Tx<'_>, job: JobId) -> SqlResult<Vec<JobEvent>> {
    let rows = tx.query(
        "SELECT id, doc FROM events WHERE job = ?1 ORDER BY id",
        values![job],
    )?;
    Ok(damage::sound(Record::Event, &rows, |row| {
        let StoredEvent { name, at, job } = row.json("doc")?;
        Ok(JobEvent {
            name,
            at,
            agent: job.agent,
        })
    }))
}

/// The jobs that began before `end` and were not over by `since`.
fn jobs(tx: Tx<'_>, since: Timestamp, end: Timestamp) -> SqlResult<Vec<JobPast>> {
    let rows = tx.query("SELECT id, doc FROM jobs ORDER BY id", &[])?;
    let mut jobs = Vec::new();
    for job in damage::sound(Record::Job, &rows, record::<Job>) {
        if job.started_at >= end || job.finished_at.is_some_and(|at| at < since) {
            continue;
        }
        let claimed_at = job.claimed_at().filter(|&at| at < end);
        jobs.push(JobPast {
            id: job.id,
            name: job.name,
            claim: claimed_at.map(|at| (at, job.agent.clone())),
            expect: job.expect,
            events: events(tx, job.id)?,
        });
    }
    Ok(jobs)
}

impl Store {
    /// What was going on from `since` until just before `end`.
    pub async fn activity(&self, since: Timestamp, end: Timestamp) -> Result<Activity> {
        self.read(move |tx| {
            let jobs = jobs(tx, since, end)?;
            let mut rows = tx.query(CHANGED_TASKS, values![since, end])?;
            for job in jobs
                .iter()
                .filter(|job| job.claim.is_some() && !job.expect.is_empty())
            {
                rows.extend(tx.query(TASKS_OF_JOB, values![job.id, end])?);
            }
            let tasks = damage::sound(Record::Task, &rows, task_from);
            let distinct: BTreeMap<_, _> = tasks.iter().map(|task| (task.id, task)).collect();
            // Of their looks, only the last is needed.
            let posts = distinct.values().map(|task| past(tx, task, end, end));
            let posts = posts.collect::<SqlResult<_>>()?;
            Ok(Activity { posts, jobs })
        })
        .await
    }
}
