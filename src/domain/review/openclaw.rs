//! OpenClaw's own records of sub-agents' runs, as jobs.

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};

use super::job::{Job, JobChange, Step};
use crate::domain::{
    error::Result,
    message::{Message, message},
    time::{after, from_seconds},
    typed::json::typed,
};

/// OpenClaw keeps a week of runs, and a first import should not report them all.
const FIRST_IMPORT_REACHES_BACK: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Run {
    pub task_id: String,
    runtime: String,
    task: String,
    status: String,
    created_at: f64,
    ended_at: Option<f64>,
    agent_id: Option<String>,
    label: Option<String>,
    error: Option<String>,
    terminal_summary: Option<String>,
    terminal_outcome: Option<String>,
}

/// The sub-agents in the output of `openclaw tasks list --json`. Cron runs are left out: the import is one.
pub(crate) fn runs(list: &Value) -> Result<Vec<Run>> {
    #[derive(Deserialize)]
    struct List {
        tasks: Vec<Run>,
    }
    let mut runs = typed::<List>(list)?.tasks;
    runs.retain(|run| ["subagent", "acp"].contains(&run.runtime.as_str()));
    Ok(runs)
}

/// The id of the run that a job was made of.
pub(crate) fn origin(job: &Job) -> Option<&str> {
    job.request["openclaw_task"].as_str()
}

fn time(milliseconds: f64) -> Timestamp {
    from_seconds((milliseconds / 1000.0) as i64)
}

impl Run {
    /// Brings the run's job up to date. `None` if there is nothing new.
    pub fn update(
        &self,
        stored: Option<Job>,
        first_import: Timestamp,
        now: Timestamp,
    ) -> Option<JobChange> {
        let mut job = stored.clone().or_else(|| self.job(first_import))?;
        let at = self.ended_at.map_or(now, time);
        // A job that has ended stays as it is, whatever a later list says.
        let alert = self
            .step()
            .and_then(|step| job.take(step, at).ok().flatten());
        (stored.as_ref() != Some(&job)).then(|| JobChange {
            job,
            alerts: Vec::from_iter(alert),
            entry: None,
        })
    }

    /// `None` for a run that was history before imports began.
    fn job(&self, first_import: Timestamp) -> Option<Job> {
        let is_news = |ended| after(time(ended), FIRST_IMPORT_REACHES_BACK) >= first_import;
        let name = self.label.as_ref().unwrap_or(&self.task);
        let agent = self.agent_id.as_deref().unwrap_or("openclaw");
        self.ended_at.is_none_or(is_news).then(|| Job {
            request: json!({"openclaw_task": self.task_id}),
            ..Job::new(name, agent, "openclaw", time(self.created_at))
        })
    }

    /// A run that "succeeded" only ended cleanly, and may have been blocked.
    fn step(&self) -> Option<Step> {
        match (self.status.as_str(), self.terminal_outcome.as_deref()) {
            ("running", _) => Some(Step::Accept),
            ("succeeded", Some(how @ "blocked"))
            | (how @ ("failed" | "timed_out" | "cancelled" | "lost"), _) => Some(Step::Fail {
                reason: self.ending(how),
            }),
            ("succeeded", _) => Some(Step::Finish {
                receipt: self.terminal_summary.clone(),
            }),
            _ => None,
        }
    }

    fn ending(&self, how: &str) -> Message {
        let ending = message!("job-openclaw-ended", how);
        match self.error.as_ref().or(self.terminal_summary.as_ref()) {
            Some(detail) => message!("at-place", place = ending, message = detail),
            None => ending,
        }
    }
}
