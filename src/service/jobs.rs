//! Jobs, for one caller.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Service, operations::Id};
use crate::{
    domain::{
        access::roles::{Action, Caller},
        error::{Error, Result},
        event::Notification,
        id::JobId,
        job::{Brief, DEEPEST, Job, JobStatus, JobStep},
        message::{Message, message},
        review::openclaw::AgentRun,
        task::{Task, filter::Filter},
        time::after,
        typed::{Span, Written},
    },
    store::{PageRange, Whose},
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
    /// The article's title, by which its posts are looked for on followed accounts.
    pub title: Option<String>,
    #[serde(flatten)]
    pub brief: Brief,
    /// The job that this one is a part of. That can be finished only once this is done.
    pub parent: Option<Id>,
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

fn not_yours(job: &Job, name: &str) -> Error {
    Error::new(message!("job-is-not-yours", agent = job.agent, name)).refused()
}

impl Service {
    /// Refuses a platform agent a job in which it has no part. It has one in the parts of its own.
    pub(super) async fn vet_job(&self, job: &Job) -> Result<()> {
        let Some(name) = self.caller.confined_to() else {
            return Ok(());
        };
        if job.involves(name, self.config().team()) || self.leads_parent_of(job).await? {
            return Ok(());
        }
        Err(not_yours(job, name))
    }

    async fn leads_parent_of(&self, job: &Job) -> Result<bool> {
        match job.parent_id() {
            Some(id) => Ok(self.app.store.job(id).await?.agent == self.caller.name()),
            None => Ok(false),
        }
    }

    pub async fn start_job(&self, new: NewJob) -> Result<Job> {
        let change = self.audited(Action::Work, async {
            let job = self.new_job(new)?;
            self.vet_new_job(&job).await?;
            let title = job.title.as_deref().unwrap_or_default();
            self.vet_job_text("name", job.name.to_string().replace(title, ""))
                .await?;
            Ok(job.start_as(&self.caller))
        });
        let change = change.await?;
        let is_announced = !change.alerts.is_empty();
        let job = self
            .audited(Action::Work, self.app.store.start_job(change, self.now()))
            .await?;
        if is_announced {
            self.app.deliver_briefly().await;
        }
        Ok(job)
    }

    /// A platform agent starts jobs for itself, and hands out parts of its own to anyone.
    async fn vet_new_job(&self, job: &Job) -> Result<()> {
        let mut ancestors = Vec::new();
        while let Some(id) = ancestors.last().unwrap_or(job).parent_id() {
            if ancestors.len() == DEEPEST {
                return Err(Error::new(message!("job-too-deep", most = DEEPEST)));
            }
            ancestors.push(self.app.store.job(id).await?);
        }
        let decisive = ancestors.first().unwrap_or(job);
        match self.caller.confined_to() {
            Some(name) if name != decisive.agent => Err(not_yours(decisive, name)),
            _ => self.vet_agent(&job.agent).await,
        }
    }

    /// An agent exists by the configuration or by a token. Where the configuration names none, any name goes.
    async fn vet_agent(&self, name: &str) -> Result<()> {
        let config = self.config();
        if config.agents.is_empty() || config.agent(name).is_some() || name == Caller::Local.name()
        {
            return Ok(());
        }
        if self
            .app
            .store
            .tokens()
            .await?
            .iter()
            .any(|token| token.agent == name)
        {
            return Ok(());
        }
        let known = Message::list(config.agents.iter().map(|agent| &agent.name));
        Err(Error::new(message!("job-no-such-agent", name, known)))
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
        job.title = new.title.map(|title| title.trim().into());
        if job.title.as_ref().is_some_and(String::is_empty) {
            return Err(Error::new(message!("check-empty-option", name = "title")));
        }
        job.brief = Brief::default().with(new.brief)?;
        let parent = new.parent.map(|id| id.number::<JobId>()).transpose()?;
        job.parent = parent.map(|id| id.to_string());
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

    pub async fn step_job(&self, id: JobId, step: JobStep) -> Result<Job> {
        let is_announced = step.is_announced();
        let job = self
            .audited(step.action(), async {
                step.check()?;
                match &step {
                    JobStep::Delegate { to, .. } => self.vet_agent(to).await?,
                    JobStep::Finish {
                        receipt: Some(receipt),
                    } => self.vet_job_text("receipt", receipt.clone()).await?,
                    JobStep::Fail { reason } => {
                        self.vet_job_text("reason", reason.to_string()).await?
                    }
                    _ => {}
                }
                self.app
                    .store
                    .step_job(id, step, self.caller.clone(), self.now())
                    .await
            })
            .await?;
        if is_announced || (job.parent.is_some() && job.has_ended()) {
            self.app.deliver_briefly().await;
        }
        Ok(job)
    }

    pub async fn import_runs(&self, runs: Vec<AgentRun>) -> Result<ImportedRuns> {
        let app = self.allow(Action::Administer).await?;
        Ok(ImportedRuns {
            runs: runs.len(),
            changed: app.store.import_runs(runs, app.now()).await?,
        })
    }

    pub async fn job(&self, id: JobId) -> Result<Job> {
        self.audited(Action::ReadJobs, async {
            let job = self.app.store.job(id).await?;
            self.vet_job(&job).await?;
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
            tasks: self.tasks(filter, PageRange::ALL).await?,
            notifications: self.app.store.notifications_of_job(id).await?,
        })
    }

    /// With no `agent`, a platform agent gets its own and those that expect a post on its platforms.
    pub async fn jobs(
        &self,
        agent: Option<String>,
        statuses: Vec<JobStatus>,
        page: PageRange,
    ) -> Result<Vec<Job>> {
        let app = self.allow(Action::ReadJobs).await?;
        let mut whose = self.whose(&statuses);
        match (self.caller.confined_to(), agent) {
            (Some(own), Some(agent)) if own != agent => return Ok(Vec::new()),
            (_, Some(agent)) => whose.agent = Some(agent),
            (Some(own), None) => {
                whose.platforms = app.config.team().platforms_of(own).cloned().collect()
            }
            (None, None) => {}
        }
        app.store.jobs(whose, page).await
    }

    /// The caller's jobs that are past their due time and have not ended, the newest first.
    pub async fn overdue_jobs(&self) -> Result<Vec<Job>> {
        let app = self.allow(Action::ReadJobs).await?;
        let mut jobs = app.store.overdue_jobs(app.now()).await?;
        jobs.retain(|job| {
            self.caller
                .confined_to()
                .is_none_or(|name| job.involves(name, app.config.team()))
        });
        Ok(jobs)
    }

    /// The jobs or reviews that the caller may list.
    pub(super) fn whose(&self, statuses: &[impl ToString]) -> Whose {
        Whose {
            agent: self.caller.confined_to().map(String::from),
            platforms: Vec::new(),
            statuses: statuses.iter().map(ToString::to_string).collect(),
        }
    }
}
