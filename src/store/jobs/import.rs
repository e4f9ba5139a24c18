//! Jobs that are made of an agent runtime's own records.

use jiff::Timestamp;

use super::{children, save};
use crate::{
    domain::{error::Result, job::Job, review::openclaw::AgentRun},
    store::{
        PageRange, Store, Whose,
        page::{list, one},
        settings,
        sql::{SqlResult, Tx},
    },
};

/// The setting that holds when OpenClaw's runs were first imported.
const FIRST_IMPORT: &str = "first_openclaw_import";
/// A job that a run has started itself is among its agent's latest.
const LATEST: usize = 50;

/// Says whether anything was new.
fn import(tx: Tx<'_>, run: &AgentRun, first_import: Timestamp, now: Timestamp) -> SqlResult<bool> {
    let stored: Option<Job> = one(tx, "jobs", "origin", &run.task_id)?;
    let mut own = None;
    if stored.as_ref().is_none_or(Job::is_under_way) {
        let whose = Whose {
            agent: Some(run.agent().into()),
            ..Whose::default()
        };
        let latest: Vec<Job> = list(tx, "jobs", &whose, PageRange::newest(LATEST))?;
        own = latest
            .into_iter()
            .rfind(|job| run.may_have_started(job, now));
    }
    let children = stored.as_ref().map(|job| children(tx, job)).transpose()?;
    let changes = run.update(
        stored,
        own,
        &children.unwrap_or_default(),
        first_import,
        now,
    );
    let has_changed = !changes.is_empty();
    for change in changes {
        save(tx, change, now)?;
    }
    Ok(has_changed)
}

impl Store {
    /// Brings the job of each run up to date, and gives how many were new or changed.
    pub async fn import_runs(&self, runs: Vec<AgentRun>, now: Timestamp) -> Result<usize> {
        self.write(move |tx| {
            let first = settings::get(tx, FIRST_IMPORT)?
                .and_then(|time| time.parse().ok())
                .unwrap_or(now);
            settings::set(tx, FIRST_IMPORT, &first.to_string())?;
            let mut changed = 0;
            for run in &runs {
                changed += usize::from(import(tx, run, first, now)?);
            }
            Ok(changed)
        })
        .await
    }
}
