//! The operations on jobs.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Operation, Paged,
    arguments::{Id, StatusQuery},
    paged,
};
use crate::{
    domain::{
        error::Result,
        event::Kind,
        review::{
            job::{Brief, Job, JobStatus, Step},
            roles::Action,
        },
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
struct Reason {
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

async fn step(service: Service, id: Id, step: Step) -> Result<Value> {
    Ok(json!(service.step_job(id.number()?, step).await?))
}

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::new::<Job, _, _>(
            "start_job",
            "POST /jobs",
            Action::Work,
            "Register work before you begin it. For publishing, give `expect` and `title`.",
            |service, job: NewJob| async move { Ok(json!(service.start_job(job).await?)) },
        ),
        Operation::new::<Paged<Job>, _, _>(
            "list_jobs",
            "GET /jobs",
            Action::ReadJobs,
            "List jobs.",
            |service, query: JobQuery| async move {
                let page = query.rest.paging.page()?;
                let statuses = Vec::from_iter(query.rest.status);
                Ok(paged(
                    service.jobs(query.agent, statuses, page).await?,
                    page,
                ))
            },
        ),
        Operation::new::<Job, _, _>(
            "get_job",
            "GET /jobs/{id}",
            Action::ReadJobs,
            "Get a job, with all that was asked.",
            |service, job: OfJob<Nothing>| async move {
                Ok(json!(service.job(job.id.number()?).await?))
            },
        ),
        Operation::new::<Job, _, _>(
            "accept_job",
            "POST /jobs/{id}/accept",
            Action::Work,
            "Take up a job that was made for you, within 10 minutes.",
            |service, job: OfJob<Nothing>| step(service, job.id, Step::Accept),
        ),
        Operation::new::<Job, _, _>(
            "delegate_job",
            "POST /jobs/{id}/delegate",
            Action::Work,
            "Hand a job to another agent. The owner is told at once.",
            |service, job: OfJob<Delegation>| {
                let Delegation { to, brief } = job.more;
                step(service, job.id, Step::Delegate { to, brief })
            },
        ),
        Operation::new::<Job, _, _>(
            "finish_job",
            "POST /jobs/{id}/finish",
            Action::Work,
            "Say that your part is finished. This sends no message, \
             and a job that expects posts is done only once they are verified.",
            |service, job: OfJob<Receipt>| {
                let Receipt { receipt } = job.more;
                step(service, job.id, Step::Finish { receipt })
            },
        ),
        Operation::new::<Job, _, _>(
            "fail_job",
            "POST /jobs/{id}/fail",
            Action::Work,
            "Give a job up. The owner is told at once.",
            |service, job: OfJob<Reason>| {
                let Reason { reason } = job.more;
                step(
                    service,
                    job.id,
                    Step::Fail {
                        reason: reason.into(),
                    },
                )
            },
        ),
        Operation::new::<Job, _, _>(
            "cancel_job",
            "POST /jobs/{id}/cancel",
            Action::Work,
            "Call a job off, with its parts. For a director, the owner, or the agent of its parent.",
            |service, job: OfJob<Nothing>| step(service, job.id, Step::Cancel),
        ),
        Operation::new::<Job, _, _>(
            "record_delivery",
            "POST /jobs/{id}/notified",
            Action::RecordDelivery,
            "For the agent runtime's hook only: a message about this job reached the owner.",
            |service, job: OfJob<Delivered>| {
                let Delivered { kind, message_id } = job.more;
                step(service, job.id, Step::Notified { kind, message_id })
            },
        ),
    ]
}
