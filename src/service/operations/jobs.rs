//! The operations on jobs.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Endpoint, Operation, Paged,
    arguments::{Id, StatusQuery},
};
use crate::{
    domain::{
        access::roles::Action,
        error::Result,
        event::Kind,
        job::{Brief, JobStatus, JobStep, JobView},
    },
    service::{NewJob, Service},
};

#[derive(Deserialize, JsonSchema)]
struct OfJob<T> {
    /// The job's id.
    id: Id,
    #[serde(flatten)]
    more: T,
}

#[derive(Deserialize, JsonSchema)]
struct Nothing {}

#[derive(Deserialize, JsonSchema)]
struct Delegation {
    /// The agent that takes it over.
    to: String,
    #[serde(flatten)]
    brief: Brief,
}

#[derive(Deserialize, JsonSchema)]
struct JobQuery {
    /// Only this agent's.
    agent: Option<String>,
    #[serde(flatten)]
    rest: StatusQuery<JobStatus>,
}

#[derive(Deserialize, JsonSchema)]
struct Receipt {
    /// What you did.
    receipt: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct ReasonArguments {
    /// What went wrong.
    reason: String,
}

#[derive(Deserialize, JsonSchema)]
struct Delivered {
    /// The default is the message that the job owes now.
    kind: Option<Kind>,
    /// The id that the messaging service gave it.
    message_id: String,
}

async fn step(service: Service, id: Id, step: JobStep) -> Result<JobView> {
    Ok(service.step_job(id.number()?, step).await?.into())
}

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![
        Endpoint::new(
            Operation::StartJob,
            "POST /jobs",
            Action::Work,
            "Register work before you begin it. For publishing, give `expect` and `title`.",
            |service, job: NewJob| async move { service.start_job(job).await.map(JobView::from) },
        ),
        Endpoint::new(
            Operation::ListJobs,
            "GET /jobs",
            Action::ReadJobs,
            "List jobs.",
            |service, query: JobQuery| async move {
                let page = query.rest.paging.page()?;
                let statuses = Vec::from_iter(query.rest.status);
                let jobs = service.jobs(query.agent, statuses, page).await?;
                Ok(Paged::new(
                    jobs.into_iter().map(JobView::from).collect(),
                    page,
                ))
            },
        ),
        Endpoint::new(
            Operation::GetJob,
            "GET /jobs/{id}",
            Action::ReadJobs,
            "Get a job, with all that was asked.",
            |service, job: OfJob<Nothing>| async move {
                service.job(job.id.number()?).await.map(JobView::from)
            },
        ),
        Endpoint::new(
            Operation::AcceptJob,
            "POST /jobs/{id}/accept",
            Action::Work,
            "Take up a job that was made for you, within 10 minutes.",
            |service, job: OfJob<Nothing>| step(service, job.id, JobStep::Accept),
        ),
        Endpoint::new(
            Operation::DelegateJob,
            "POST /jobs/{id}/delegate",
            Action::Work,
            "Hand a job to another agent. The owner is told at once.",
            |service, job: OfJob<Delegation>| {
                let Delegation { to, brief } = job.more;
                step(service, job.id, JobStep::Delegate { to, brief })
            },
        ),
        Endpoint::new(
            Operation::FinishJob,
            "POST /jobs/{id}/finish",
            Action::Work,
            "Say that your part is finished. This sends no message, \
             and a job that expects posts is done only once they are verified.",
            |service, job: OfJob<Receipt>| {
                let Receipt { receipt } = job.more;
                step(service, job.id, JobStep::Finish { receipt })
            },
        ),
        Endpoint::new(
            Operation::FailJob,
            "POST /jobs/{id}/fail",
            Action::Work,
            "Give a job up. The owner is told at once.",
            |service, job: OfJob<ReasonArguments>| {
                let ReasonArguments { reason } = job.more;
                step(
                    service,
                    job.id,
                    JobStep::Fail {
                        reason: reason.into(),
                    },
                )
            },
        ),
        Endpoint::new(
            Operation::CancelJob,
            "POST /jobs/{id}/cancel",
            Action::Work,
            "Call a job off, with its parts. For a director, the owner, or the agent of its parent.",
            |service, job: OfJob<Nothing>| step(service, job.id, JobStep::Cancel),
        ),
        Endpoint::new(
            Operation::RecordDelivery,
            "POST /jobs/{id}/notified",
            Action::RecordDelivery,
            "For the agent runtime's hook only: a message about this job reached the owner.",
            |service, job: OfJob<Delivered>| {
                let Delivered { kind, message_id } = job.more;
                step(service, job.id, JobStep::Notified { kind, message_id })
            },
        ),
    ]
}
