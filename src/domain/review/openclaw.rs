//! OpenClaw's own records of sub-agents' runs, as jobs.

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::domain::{
    error::Result,
    event::Kind,
    job::{Job, JobChange, JobStep},
    message::{Message, message},
    time::{after, from_seconds},
    typed::json::typed,
};

/// OpenClaw keeps a week of runs, and a first import should not report them all.
const FIRST_IMPORT_REACHES_BACK: SignedDuration = SignedDuration::from_hours(24);
/// Who starts the jobs that are made of runs.
const IMPORTER: &str = "openclaw";

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AgentRun {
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
    /// Where a real Gateway puts the answer of a run that succeeded.
    progress_summary: Option<String>,
    delivery_status: Option<String>,
}

/// The sub-agents in the output of `openclaw tasks list --json`. Cron runs are left out: the import is one.
pub(crate) fn runs(list: &Value) -> Result<Vec<AgentRun>> {
    #[derive(Deserialize)]
    struct RunList {
        tasks: Vec<AgentRun>,
    }
    let mut runs = typed::<RunList>(list)?.tasks;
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

impl AgentRun {
    pub fn agent(&self) -> &str {
        self.agent_id.as_deref().unwrap_or(IMPORTER)
    }

    /// Whether the run may have registered this job itself: its agent did, while it ran.
    pub fn may_have_started(&self, job: &Job, now: Timestamp) -> bool {
        let while_running = time(self.created_at)..=self.ended_at.map_or(now, time);
        job.started_by == self.agent()
            && job.agent == self.agent()
            && job.request.is_null()
            && while_running.contains(&job.started_at)
    }

    /// The changes that bring the run's job up to date. `stored` was made of the run, and `own` is one
    /// that it [may have started](Self::may_have_started), which then takes that one's place.
    /// `children` are those of `stored`.
    pub fn update(
        &self,
        stored: Option<Job>,
        own: Option<Job>,
        children: &[Job],
        first_import: Timestamp,
        now: Timestamp,
    ) -> Vec<JobChange> {
        let mut changes = Vec::new();
        let is_replaceable = |job: &Job| job.started_by == IMPORTER && job.is_under_way();
        let before = match own.filter(|_| stored.as_ref().is_none_or(is_replaceable)) {
            Some(own) => {
                changes.extend(stored.map(|twin| JobChange::quiet(twin.replaced_by(&own, now))));
                Some(own)
            }
            None => stored,
        };
        let Some(mut job) = before.clone().or_else(|| self.job(first_import)) else {
            return changes;
        };
        job.request = json!({"openclaw_task": self.task_id});
        let at = self.ended_at.map_or(now, time);
        let mut alerts = Vec::new();
        for step in self.steps(&job, children) {
            // A job that has ended stays as it is, whatever a later list says.
            alerts.extend(job.take(step, at).ok().flatten());
        }
        if before.as_ref() != Some(&job) {
            changes.push(JobChange {
                job,
                alerts,
                entry: None,
            });
        }
        changes
    }

    fn steps(&self, job: &Job, children: &[Job]) -> Vec<JobStep> {
        let mut steps = Vec::from_iter(self.step());
        // The job may be its requester's, which goes on. Only its agent can call that finished.
        let is_requester_s = job.started_by != IMPORTER;
        if job.is_under_way() && (is_requester_s || !children.iter().all(Job::is_settled_part)) {
            steps.retain(|step| !matches!(step, JobStep::Finish { .. }));
        } else if self.status == "succeeded" && self.delivery_status.as_deref() == Some("delivered")
        {
            steps.push(JobStep::Notified {
                kind: Some(Kind::Done),
                message_id: format!("openclaw:{}", self.task_id),
            });
        }
        steps
    }

    fn summary(&self) -> Option<&String> {
        self.terminal_summary
            .as_ref()
            .or(self.progress_summary.as_ref())
    }

    /// `None` for a run that was history before imports began.
    fn job(&self, first_import: Timestamp) -> Option<Job> {
        let is_news = |ended| after(time(ended), FIRST_IMPORT_REACHES_BACK) >= first_import;
        let name = self.label.as_ref().unwrap_or(&self.task);
        let job = || Job::new(name, self.agent(), IMPORTER, time(self.created_at));
        self.ended_at.is_none_or(is_news).then(job)
    }

    /// A run that "succeeded" only ended cleanly, and may have been blocked.
    fn step(&self) -> Option<JobStep> {
        match (self.status.as_str(), self.terminal_outcome.as_deref()) {
            ("running", _) => Some(JobStep::Accept),
            ("succeeded", Some(how @ "blocked"))
            | (how @ ("failed" | "timed_out" | "cancelled" | "lost"), _) => Some(JobStep::Fail {
                reason: self.ending(how),
            }),
            ("succeeded", _) => Some(JobStep::Finish {
                receipt: self.summary().cloned(),
            }),
            _ => None,
        }
    }

    fn ending(&self, how: &str) -> Message {
        let ending = message!("job-openclaw-ended", how);
        match self.error.as_ref().or(self.summary()) {
            Some(detail) => message!("at-place", place = ending, message = detail),
            None => ending,
        }
    }
}
