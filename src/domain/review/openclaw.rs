//! OpenClaw's own records of sub-agents' runs, as jobs.

use crate::domain::typed::json::typed;
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};

use super::job::{Job, Step};
use crate::domain::{error::Result, time::after};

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
    Ok(typed::<List>(list)?
        .tasks
        .into_iter()
        .filter(|run| ["subagent", "acp"].contains(&run.runtime.as_str()))
        .collect())
}

fn time(milliseconds: f64) -> Timestamp {
    crate::domain::time::from_seconds((milliseconds / 1000.0) as i64)
}

impl Run {
    pub fn ended_at(&self) -> Option<Timestamp> {
        self.ended_at.map(time)
    }

    /// `None` for a run that was history before imports began.
    pub fn job(&self, first_import: Timestamp) -> Option<Job> {
        let job = Job::new(
            self.label.as_ref().unwrap_or(&self.task),
            self.agent_id.as_deref().unwrap_or("openclaw"),
            "openclaw",
            time(self.created_at),
        );
        let is_news = self
            .ended_at()
            .is_none_or(|ended| after(ended, FIRST_IMPORT_REACHES_BACK) >= first_import);
        is_news.then(|| Job {
            request: json!({"openclaw_task": self.task_id}),
            ..job
        })
    }

    /// A run that "succeeded" only ended cleanly, and may have been blocked.
    pub fn step(&self) -> Option<Step> {
        let detail = self
            .error
            .as_ref()
            .or(self.terminal_summary.as_ref())
            .map(|detail| format!(": {detail}"))
            .unwrap_or_default();
        match (self.status.as_str(), self.terminal_outcome.as_deref()) {
            ("running", _) => Some(Step::Accept),
            ("succeeded", Some(how @ "blocked"))
            | (how @ ("failed" | "timed_out" | "cancelled" | "lost"), _) => Some(Step::Fail {
                reason: format!("OpenClaw ended its run as {how}{detail}"),
            }),
            ("succeeded", _) => Some(Step::Finish {
                receipt: self.terminal_summary.clone(),
            }),
            _ => None,
        }
    }
}
