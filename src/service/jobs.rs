//! Jobs, for one caller.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Service;
use crate::{
    domain::{
        error::{Error, Result},
        event::Notification,
        id::JobId,
        message::message,
        review::{
            job::{Job, JobStatus, Step},
            openclaw::Run,
            roles::Action,
        },
        task::{Task, filter::Filter},
        time::after,
        typed::{Span, Written},
    },
    store::{Page, Whose},
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NewJob {
    /// What is to be done.
    pub name: String,
    /// Who does it. The default is the agent that asks.
    pub agent: Option<String>,
    /// A time, or a length such as 2h. The default is 24h.
    pub due: Option<String>,
    /// The platforms on which a post must be verified before the job is done.
    #[serde(default)]
    pub expect: Vec<String>,
}

/// A job, with the posts that were added for it and what the owner was sent about it.
pub(crate) struct JobStory {
    pub job: Job,
    pub tasks: Vec<Task>,
    pub notifications: Vec<Notification>,
}

#[derive(Serialize)]
pub(crate) struct ImportedRuns {
    pub runs: usize,
    pub changed: usize,
}

impl Service {
    /// Refuses a platform agent the jobs of others.
    pub(super) fn vet_job(&self, job: &Job) -> Result<()> {
        match self.caller.confined_to() {
            Some(name) if name != job.agent => {
                Err(Error::new(message!("job-is-not-yours", agent = job.agent, name)).refused())
            }
            _ => Ok(()),
        }
    }

    pub async fn start_job(&self, new: NewJob) -> Result<Job> {
        self.audited(Action::Work, async {
            let job = self.new_job(new)?;
            self.app.store.start_job(job, self.now()).await
        })
        .await
    }

    fn new_job(&self, new: NewJob) -> Result<Job> {
        let agent = new
            .agent
            .as_deref()
            .or(self.caller.agent())
            .unwrap_or_default();
        if agent.trim().is_empty() || new.name.trim().is_empty() {
            return Err(Error::new(message!("job-needs-name-and-agent")));
        }
        let mut job = Job::new(&new.name, agent, self.caller.name(), self.now());
        self.vet_job(&job)?;
        if let Some(due) = &new.due {
            job.due_at = self.due_time(due).map_err(|error| error.at("due"))?;
        }
        for typed in &new.expect {
            let platform = self.config().platforms.named(&typed.trim().to_lowercase());
            let name = &platform.map_err(|error| error.at("expect"))?.name;
            if !job.expect.contains(name) {
                job.expect.push(name.clone());
            }
        }
        Ok(job)
    }

    fn due_time(&self, typed: &str) -> Result<Timestamp> {
        match typed.parse() {
            Ok(Span(length)) => Ok(after(self.now(), length)),
            Err(_) => Written::parse(typed)?.end(self.config().zone()),
        }
    }

    pub async fn step_job(&self, id: JobId, step: Step) -> Result<Job> {
        let is_announced = step.is_announced();
        let job = self
            .audited(step.action(), async {
                step.check()?;
                self.app
                    .store
                    .step_job(id, step, self.caller.clone(), self.now())
                    .await
            })
            .await?;
        if is_announced {
            self.app.deliver_briefly().await;
        }
        Ok(job)
    }

    pub async fn import_runs(&self, runs: Vec<Run>) -> Result<ImportedRuns> {
        let app = self.allow(Action::Administer).await?;
        Ok(ImportedRuns {
            runs: runs.len(),
            changed: app.store.import_runs(runs, app.now()).await?,
        })
    }

    pub async fn job(&self, id: JobId) -> Result<Job> {
        self.audited(Action::ReadJobs, async {
            let job = self.app.store.job(id).await?;
            self.vet_job(&job)?;
            Ok(job)
        })
        .await
    }

    pub async fn job_story(&self, id: JobId) -> Result<JobStory> {
        let filter = Filter {
            job: Some(id),
            ..Filter::default()
        };
        Ok(JobStory {
            job: self.job(id).await?,
            tasks: self.tasks(filter, Page::ALL).await?,
            notifications: self.app.store.notifications_of_job(id).await?,
        })
    }

    pub async fn jobs(&self, statuses: Vec<JobStatus>, page: Page) -> Result<Vec<Job>> {
        let app = self.allow(Action::ReadJobs).await?;
        app.store.jobs(self.whose(&statuses), page).await
    }

    /// The caller's jobs that are past their due time and have not ended, the newest first.
    pub async fn overdue_jobs(&self) -> Result<Vec<Job>> {
        let app = self.allow(Action::ReadJobs).await?;
        let mut jobs = app.store.overdue_jobs(app.now()).await?;
        jobs.retain(|job| self.vet_job(job).is_ok());
        Ok(jobs)
    }

    /// The jobs or reviews that the caller may list.
    pub(super) fn whose(&self, statuses: &[impl ToString]) -> Whose {
        Whose {
            agent: self.caller.confined_to().map(String::from),
            statuses: statuses.iter().map(ToString::to_string).collect(),
        }
    }
}
