//! Jobs, for one caller.

use super::Service;
use crate::domain::id::JobId;
use crate::domain::typed::Span;
use crate::{
    domain::{
        error::{Result, fault},
        review::{
            job::{Job, Step},
            roles::Action,
        },
        time::after,
    },
    store::{Page, Whose},
};
use schemars::JsonSchema;
use serde::Deserialize;

impl Service {
    pub(super) fn vet_job(&self, job: &Job) -> Result<()> {
        match self.caller.confined_to() {
            Some(name) if name != job.agent => {
                Err(fault!("that job is {}'s, not {name}'s", job.agent).refused())
            }
            _ => Ok(()),
        }
    }

    pub async fn start_job(
        &self,
        NewJob {
            name,
            agent,
            due,
            expect,
        }: NewJob,
    ) -> Result<Job> {
        self.audited(Action::Work, async {
            let (config, now) = (&self.app.config, self.app.now());
            let agent = agent
                .or(self.caller.agent().map(String::from))
                .filter(|agent| !agent.trim().is_empty() && !name.trim().is_empty());
            let mut job = Job::new(
                &name,
                &agent.ok_or_else(|| fault!("a job needs a name and an agent; give both"))?,
                self.caller.name(),
                now,
            );
            self.vet_job(&job)?;
            if let Some(typed) = due {
                let time = typed
                    .parse()
                    .map(|Span(length)| after(now, length))
                    .or_else(|_| crate::domain::typed::Written::parse(&typed)?.end(config.zone()));
                job.due_at = time.map_err(|error| error.at("due"))?;
            }
            for platform in expect {
                let platform = config
                    .platforms
                    .named(&platform.trim().to_lowercase())
                    .map_err(|error| error.at("expect"))?;
                job.expect
                    .extend((!job.expect.contains(&platform.name)).then(|| platform.name.clone()));
            }
            self.app.store.start_job(job, now).await
        })
        .await
    }

    /// Only a job's own agent gives its word on it. A director may hand it to another.
    pub async fn step_job(&self, id: JobId, step: Step) -> Result<Job> {
        let action = if matches!(step, Step::Notified { .. }) {
            Action::RecordDelivery
        } else {
            Action::Work
        };
        let is_anyone_s = action == Action::RecordDelivery
            || self.caller.is_owner()
            || (matches!(step, Step::Delegate { .. }) && self.caller.may(Action::Decide));
        let (actor, tells_now) = (
            self.caller.name().to_owned(),
            matches!(step, Step::Delegate { .. } | Step::Fail { .. }),
        );
        let job = self.audited(action, async {
            if matches!(
                step,
                Step::Delegate { .. } | Step::Fail { .. } | Step::Notified { .. }
            ) && step.describe().1.trim().is_empty()
            {
                return Err(fault!("the agent, reason or message id is empty; give one"));
            }
            let name = actor.clone();
            let vet = move |job: &Job| {
                if is_anyone_s || job.agent == name {
                    Ok(())
                } else {
                    Err(fault!("job {id} is {}'s, not {name}'s", job.agent).refused())
                }
            };
            self.app
                .store
                .step_job(id, step, actor, vet, self.app.now())
                .await
        });
        let job = job.await?;
        if tells_now {
            self.app.deliver_now().await;
        }
        Ok(job)
    }

    pub async fn job(&self, id: JobId) -> Result<Job> {
        self.audited(Action::ReadJobs, async {
            self.app
                .store
                .job(id)
                .await
                .and_then(|job| self.vet_job(&job).map(|()| job))
        })
        .await
    }

    /// The caller's jobs that are past their due time and have not ended, the newest first.
    pub async fn overdue_jobs(&self) -> Result<Vec<Job>> {
        let app = self.allow(Action::ReadJobs).await?;
        let mut jobs = app.store.overdue_jobs(app.now()).await?;
        jobs.retain(|job| self.vet_job(job).is_ok());
        Ok(jobs)
    }

    pub(super) fn whose(&self, statuses: impl IntoIterator<Item = impl ToString>) -> Whose {
        Whose {
            agent: self.caller.confined_to().map(String::from),
            statuses: statuses
                .into_iter()
                .map(|status| status.to_string())
                .collect(),
        }
    }

    pub async fn jobs(
        &self,
        statuses: Vec<crate::domain::review::job::JobStatus>,
        page: Page,
    ) -> Result<Vec<Job>> {
        self.allow(Action::ReadJobs)
            .await?
            .store
            .jobs(self.whose(statuses), page)
            .await
    }
}

#[derive(Deserialize, JsonSchema, clap::Args)]
pub(crate) struct NewJob {
    /// What is to be done
    #[arg(long)]
    pub name: String,
    /// Who does it; the default is the agent that asks
    #[arg(long)]
    pub agent: Option<String>,
    /// A time, or a length such as 2h; the default is 24h
    #[arg(long, value_name = "TIME")]
    pub due: Option<String>,
    /// A platform on which a post must be verified before the job is done
    #[arg(long, value_name = "PLATFORM", value_delimiter = ',')]
    #[serde(default)]
    pub expect: Vec<String>,
}
