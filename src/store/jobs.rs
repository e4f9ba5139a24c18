//! Jobs. A change, its line in the audit log and the events that it owes are one transaction.

use std::sync::Arc;

use jiff::Timestamp;

use super::{
    Page, Store, Whose,
    damage::{self, Record},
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
        error::{Error, Result},
        event::Notification,
        id::JobId,
        message::message,
        review::{
            job::{Job, JobChange, Step},
            openclaw::{self, Run},
            roles::Caller,
            watchdog::{Watchdog, wake_at},
        },
        task::filter::Filter,
    },
};

const INSERT: &str = "
    INSERT INTO jobs (agent, status, due_at, wake_at, doc, origin)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6)
    RETURNING id";
const UPDATE: &str = "
    UPDATE jobs SET agent = ?1, status = ?2, due_at = ?3, wake_at = ?4, doc = ?5
    WHERE id = ?6";
const WAKING: &str = "SELECT id, doc FROM jobs WHERE wake_at <= ?1 ORDER BY wake_at, id";
const AHEAD: &str = "SELECT id, doc FROM jobs WHERE due_at > ?1 OR wake_at > ?1";
const OVERDUE: &str = "
    SELECT id, doc FROM jobs
    WHERE status IN ('open', 'accepted', 'verifying') AND due_at <= ?1
    ORDER BY id DESC LIMIT 1000";

/// The setting that holds when OpenClaw's runs were first imported.
const FIRST_IMPORT: &str = "first_openclaw_import";

pub(super) fn save(tx: Tx<'_>, change: JobChange, now: Timestamp) -> SqlResult<Job> {
    let JobChange {
        mut job,
        alerts,
        entry,
    } = change;
    let status = job.status.to_string();
    let mut row = values![
        &job.agent,
        &status,
        job.due_at,
        wake_at(&job),
        doc(&job.stored())
    ]
    .to_vec();
    if job.is_new() {
        row.push(openclaw::origin(&job).into());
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
    Ok(job)
}

fn load(tx: Tx<'_>, id: JobId) -> SqlResult<Job> {
    let job = one(tx, "jobs", "id", id)?;
    Ok(job.ok_or_else(|| Error::new(message!("job-not-found", id)).not_found())?)
}

pub(super) fn rewind(tx: Tx<'_>, now: Timestamp) -> SqlResult<()> {
    for mut job in damage::sound(Record::Job, &tx.query(AHEAD, values![now])?, record::<Job>) {
        job.rewind(now);
        save(tx, JobChange::quiet(job), now)?;
    }
    Ok(())
}

/// What a round of the watchdog makes of the job.
fn watch(tx: Tx<'_>, job: &Job, config: &Config, now: Timestamp) -> SqlResult<Option<JobChange>> {
    let filter = Filter {
        job: Some(job.id),
        ..Filter::default()
    };
    let watchdog = Watchdog {
        team: config.team(),
        platform_label: &|name| config.platforms.get(name).label(),
        zone: config.zone(),
        now,
    };
    Ok(watchdog.watch(job, &select(tx, &filter, Page::ALL)?))
}

/// The jobs that the watchdog would change. A damaged one is among them, so that it is set aside.
fn changing(tx: Tx<'_>, config: &Config, now: Timestamp) -> SqlResult<Vec<JobId>> {
    let mut ids = Vec::new();
    for row in tx.query(WAKING, values![now])? {
        let changes = match record(&row) {
            Ok(job) => watch(tx, &job, config, now)?.is_some(),
            Err(_) => true,
        };
        if changes {
            ids.push(row.get("id")?);
        }
    }
    Ok(ids)
}

fn watch_and_save(tx: Tx<'_>, id: JobId, config: &Config, now: Timestamp) -> SqlResult<()> {
    for row in tx.query("SELECT id, doc FROM jobs WHERE id = ?1", values![id])? {
        if let Some(job) = damage::readable(tx, Record::Job, &row, record, now)?
            && let Some(change) = watch(tx, &job, config, now)?
        {
            save(tx, change, now)?;
        }
    }
    Ok(())
}

impl Store {
    pub async fn start_job(&self, job: Job, now: Timestamp) -> Result<Job> {
        self.write(move |tx| save(tx, job.clone().start(), now))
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
        step: Step,
        caller: Caller,
        now: Timestamp,
    ) -> Result<Job> {
        self.write(move |tx| {
            let job = load(tx, id)?;
            match job.after(step.clone(), &caller, now)? {
                Some(change) => save(tx, change, now),
                None => Ok(job),
            }
        })
        .await
    }

    /// One round of the watchdog. It writes only when there is something to say.
    pub async fn watch_jobs(&self, config: Arc<Config>, now: Timestamp) -> Result<()> {
        let reader = config.clone();
        let ids = self.read(move |tx| changing(tx, &reader, now)).await?;
        if ids.is_empty() {
            return Ok(());
        }
        self.write(move |tx| {
            ids.iter()
                .try_for_each(|&id| watch_and_save(tx, id, &config, now))
        })
        .await
    }

    /// Brings the job of each run up to date, and gives how many were new or changed.
    pub async fn import_runs(&self, runs: Vec<Run>, now: Timestamp) -> Result<usize> {
        self.write(move |tx| {
            let first = settings::get(tx, FIRST_IMPORT)?
                .and_then(|time| time.parse().ok())
                .unwrap_or(now);
            settings::set(tx, FIRST_IMPORT, &first.to_string())?;
            let mut changed = 0;
            for run in &runs {
                if let Some(change) =
                    run.update(one(tx, "jobs", "origin", &run.task_id)?, first, now)
                {
                    save(tx, change, now)?;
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
        self.read(move |tx| {
            Ok(damage::sound(
                Record::Job,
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
