//! A round of the watchdog, which writes only when there is something to do.

use std::sync::Arc;

use jiff::Timestamp;

use super::save;
use crate::{
    config::Config,
    domain::{
        error::Result,
        id::JobId,
        job::{Job, JobChange, JobStatus},
        message::{Message, message},
        review::watchdog::{Lead, Watchdog},
        task::{Task, WatchRequest, amend, filter::Filter, title_key},
        team::Account,
    },
    store::{
        PageRange, Store, adding, articles,
        damage::{self, RecordKind},
        page::record,
        sql::{SqlResult, Tx, values},
        tasks::{context, save_amended, select},
    },
};

const WAKING: &str = "SELECT id, doc FROM jobs WHERE wake_at <= ?1 ORDER BY wake_at, id";
const MOST_COPIES: usize = 100;

fn tasks_of(tx: Tx<'_>, job: &Job) -> SqlResult<Vec<Task>> {
    let filter = Filter {
        job: Some(job.id),
        ..Filter::default()
    };
    select(tx, &filter, PageRange::ALL)
}

/// The latest tasks that have the job's title.
fn copies_of(tx: Tx<'_>, job: &Job) -> SqlResult<Vec<Task>> {
    let filter = Filter {
        title_key: job.title.as_deref().and_then(title_key),
        ..Filter::default()
    };
    match filter.title_key {
        Some(_) => select(tx, &filter, PageRange::newest(MOST_COPIES)),
        None => Ok(Vec::new()),
    }
}

/// Ends the waits that the watchdog began for a job that no longer needs them.
pub(super) fn stop_searching(tx: Tx<'_>, job: &Job, now: Timestamp) -> SqlResult<()> {
    for task in tasks_of(tx, job)? {
        if let Some(stopped) = amend::stop_search(&task, now) {
            save_amended(tx, &task, &stopped, None, now)?;
        }
    }
    Ok(())
}

struct Round<'a> {
    config: &'a Config,
    watchdog: Watchdog<'a>,
}

impl Round<'_> {
    /// The jobs that it would change. A damaged one is among them, so that it is set aside.
    fn changing(&self, tx: Tx<'_>) -> SqlResult<Vec<JobId>> {
        let mut ids = Vec::new();
        for row in tx.query(WAKING, values![self.watchdog.now])? {
            if record(&row).map_or(Ok(true), |job| self.would_change(tx, &job))? {
                ids.push(row.get("id")?);
            }
        }
        Ok(ids)
    }

    fn would_change(&self, tx: Tx<'_>, job: &Job) -> SqlResult<bool> {
        // It was woken by a change to one of its posts, and must at least be put back to sleep.
        if job.status == JobStatus::Unconfirmed {
            return Ok(true);
        }
        let tasks = tasks_of(tx, job)?;
        let copies = copies_of(tx, job)?;
        let has_leads = !self.watchdog.leads(job, &tasks, &copies).is_empty();
        Ok(has_leads || self.watchdog.watch(job, &tasks).is_some())
    }

    fn watch(&self, tx: Tx<'_>, id: JobId) -> SqlResult<()> {
        let now = self.watchdog.now;
        let Some(row) = tx.first("SELECT id, doc FROM jobs WHERE id = ?1", values![id])? else {
            return Ok(());
        };
        let Some(mut job) = damage::readable(tx, RecordKind::Job, &row, record, now)? else {
            return Ok(());
        };
        let copies = copies_of(tx, &job)?;
        for lead in self.watchdog.leads(&job, &tasks_of(tx, &job)?, &copies) {
            match lead {
                Lead::Task(task) => save_amended(tx, task, &amend::adopt(task, job.id), None, now)?,
                Lead::List(account) => self.search(tx, &mut job, account)?,
            }
        }
        let change = self.watchdog.watch(&job, &tasks_of(tx, &job)?);
        save(tx, change.unwrap_or_else(|| JobChange::quiet(job)), now).map(drop)
    }

    fn search(&self, tx: Tx<'_>, job: &mut Job, account: &Account) -> SqlResult<()> {
        let now = self.watchdog.now;
        let request = WatchRequest {
            url: account.list(&self.config.platforms)?.url.into(),
            awaiting_link: true,
            platform: account.platform.clone(),
            account: Some(account.name.clone()),
            title: job.title.clone(),
            published_at: Some(job.started_at),
            job: Some(job.id),
            ..WatchRequest::default()
        };
        let context = context(self.config, &account.platform, Some(&account.name), now);
        let added = amend::by_itself(
            request,
            message!("job-history-searching", job = job.id),
            context,
        );
        let key = format!("awaited:{}:job {}", account.name, job.id);
        adding::insert(tx, vec![added], [key.as_str()], None, now)?;
        job.searched.insert(account.platform.clone());
        save(tx, JobChange::quiet(job.clone()), now)?;
        Ok(())
    }
}

fn in_round<T>(
    tx: Tx<'_>,
    config: &Config,
    now: Timestamp,
    work: impl FnOnce(Tx<'_>, &Round<'_>) -> SqlResult<T>,
) -> SqlResult<T> {
    let platform_label = |name: &str| -> Message { config.platforms.get(name).label() };
    let roster = articles::roster(tx, config)?;
    let watchdog = Watchdog {
        roster: &roster,
        platform_label: &platform_label,
        zone: config.zone(),
        now,
    };
    work(tx, &Round { config, watchdog })
}

impl Store {
    pub async fn watch_jobs(&self, config: Arc<Config>, now: Timestamp) -> Result<()> {
        let reader = config.clone();
        let changing = move |tx: Tx<'_>| in_round(tx, &reader, now, |tx, round| round.changing(tx));
        let ids = self.read(changing).await?;
        if ids.is_empty() {
            return Ok(());
        }
        self.write(move |tx| {
            in_round(tx, &config, now, |tx, round| {
                ids.iter().try_for_each(|&id| round.watch(tx, id))
            })
        })
        .await
    }
}
