//! Jobs. A change, its line in the audit log and the events that it owes are one transaction.

use crate::domain::id::JobId;
use std::sync::Arc;

use jiff::Timestamp;

use super::{
    Filter, Notification, Page, Store, Whose,
    outbox::{enqueue, notifications},
    page::{list, one, record},
    reviews::log,
    settings,
    sql::{SqlResult, Tx, doc, values},
    tasks::select,
};
use crate::{
    config::Config,
    domain::{
        error::{Result, fault},
        event::Alert,
        review::{
            job::{Job, Step},
            openclaw::Run,
            request::Entry,
            watchdog::{wake_at, watch},
        },
    },
};

pub(super) fn save(
    tx: Tx<'_>,
    job: &mut Job,
    alerts: impl IntoIterator<Item = Alert>,
    now: Timestamp,
) -> SqlResult<()> {
    let mut row = values![
        &job.agent,
        &job.status.to_string(),
        job.due_at,
        wake_at(job),
        doc(job)
    ]
    .to_vec();
    if job.id.is_empty() {
        row.push(job.request["openclaw_task"].as_str().into());
        let sql = "INSERT INTO jobs (agent, status, due_at, wake_at, doc, origin) VALUES (?1, ?2, ?3, ?4, ?5, ?6) RETURNING id";
        job.id = tx.number(sql, &row)?.unwrap_or_default().to_string();
    } else {
        row.push(job.number().into());
        tx.run("UPDATE jobs SET agent = ?1, status = ?2, due_at = ?3, wake_at = ?4, doc = ?5 WHERE id = ?6", &row)?;
    }
    alerts
        .into_iter()
        .try_for_each(|alert| enqueue(tx, &job.event(alert, now)))
}

/// A job that someone else made for its agent is announced, since its agent does not know of it yet.
pub(super) fn start(tx: Tx<'_>, mut job: Job, announce: bool, now: Timestamp) -> SqlResult<Job> {
    let alert = announce.then(|| job.handed_over());
    save(tx, &mut job, alert, now)?;
    log(
        tx,
        Entry {
            subject: format!("job {}", job.id),
            ..Entry::new(
                &job.started_by,
                "job.start",
                &format!("for {}: {}", job.agent, job.name),
                now,
            )
        },
    )?;
    Ok(job)
}

fn load(tx: Tx<'_>, id: JobId) -> SqlResult<Job> {
    Ok(one(tx, "jobs", "id", id)?.ok_or_else(|| {
        fault!("there is no job {id}; `pubverify job list` shows them").not_found()
    })?)
}

/// The job after a round of the watchdog, if that changes it.
fn watched(
    tx: Tx<'_>,
    before: &Job,
    config: &Config,
    now: Timestamp,
) -> SqlResult<Option<(Job, Vec<Alert>)>> {
    let mut job = before.clone();
    let alerts = watch(
        &mut job,
        &select(
            tx,
            &Filter {
                job: Some(before.number()),
                ..Filter::default()
            },
            Page::ALL,
        )?,
        config,
        now,
    );
    Ok((job != *before).then_some((job, alerts)))
}

impl Store {
    pub async fn start_job(&self, job: Job, now: Timestamp) -> Result<Job> {
        self.write(move |tx| start(tx, job.clone(), false, now))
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
                start(tx, job.clone(), true, now).map(drop)
            } else {
                Ok(())
            }
        })
        .await
    }

    /// `vet` may refuse the step, knowing the job as it stands.
    pub async fn step_job(
        &self,
        id: JobId,
        step: Step,
        actor: String,
        vet: impl Fn(&Job) -> Result<()> + Send + 'static,
        now: Timestamp,
    ) -> Result<Job> {
        self.write(move |tx| {
            let before = load(tx, id)?;
            vet(&before)?;
            let (mut job, (action, detail)) = (before.clone(), step.describe());
            let alert = job.take(step.clone(), now)?;
            if job != before {
                save(tx, &mut job, alert, now)?;
                log(
                    tx,
                    Entry {
                        subject: format!("job {id}"),
                        ..Entry::new(&actor, action, detail, now)
                    },
                )?;
            }
            Ok(job)
        })
        .await
    }

    /// One round of the watchdog. It writes only when there is something to say.
    pub async fn watch_jobs(&self, config: Arc<Config>, now: Timestamp) -> Result<()> {
        let reader = config.clone();
        let changing = self.read(move |tx| {
            let mut changing = Vec::new();
            for row in tx.query(
                "SELECT id, doc FROM jobs WHERE wake_at <= ?1 ORDER BY wake_at, id",
                values![now],
            )? {
                changing.extend(watched(tx, &record(&row)?, &reader, now)?.map(|_| row.number(0)));
            }
            Ok(changing)
        });
        let changing = changing.await?;
        let report = move |tx: Tx<'_>, id: JobId| {
            let job = load(tx, id)?;
            watched(tx, &job, &config, now)?
                .map_or(Ok(()), |(mut job, alerts)| save(tx, &mut job, alerts, now))
        };
        if changing.is_empty() {
            Ok(())
        } else {
            self.write(move |tx| changing.iter().try_for_each(|&id| report(tx, JobId(id))))
                .await
        }
    }

    /// Brings the job of each run up to date, and gives how many were new or changed.
    pub async fn import_runs(&self, runs: Vec<Run>, now: Timestamp) -> Result<usize> {
        const FIRST: &str = "first_openclaw_import";
        self.write(move |tx| {
            let first = settings::get(tx, FIRST)?
                .and_then(|time| time.parse().ok())
                .unwrap_or(now);
            settings::set(tx, FIRST, &first.to_string())?;
            let mut changed = 0;
            for run in &runs {
                let before: Option<Job> = one(tx, "jobs", "origin", &run.task_id)?;
                let Some(mut job) = before.clone().or_else(|| run.job(first)) else {
                    continue;
                };
                // A job that has ended stays as it is, whatever a later list says.
                let alert = run
                    .step()
                    .and_then(|step| job.take(step, run.ended_at().unwrap_or(now)).ok().flatten());
                if before.as_ref() != Some(&job) {
                    save(tx, &mut job, alert, now)?;
                    changed += 1;
                }
            }
            Ok(changed)
        })
        .await
    }

    pub async fn job(&self, id: JobId) -> Result<Job> {
        self.read(move |tx| load(tx, id)).await
    }

    pub async fn jobs(&self, whose: Whose, page: Page) -> Result<Vec<Job>> {
        self.read(move |tx| list(tx, "jobs", &whose, page)).await
    }

    pub async fn overdue_jobs(&self, now: Timestamp) -> Result<Vec<Job>> {
        let sql = "SELECT id, doc FROM jobs WHERE status IN ('open', 'accepted', 'verifying') AND due_at <= ?1 ORDER BY id DESC LIMIT 1000";
        self.read(move |tx| tx.query(sql, values![now])?.iter().map(record).collect())
            .await
    }

    pub async fn notifications_of_job(&self, id: JobId) -> Result<Vec<Notification>> {
        self.read(move |tx| notifications(tx, "job = ?1 ORDER BY id", values![id]))
            .await
    }
}
