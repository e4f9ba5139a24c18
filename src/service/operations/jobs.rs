//! The operations on jobs.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Operation, Paged,
    arguments::{Id, StatusQuery},
    paged,
};
use crate::domain::{
    error::Result,
    review::{
        job::{Job, JobStatus, Step},
        roles::Action,
    },
};
use crate::service::Service;
use crate::{domain::event::Kind, service::NewJob};

#[derive(Deserialize, JsonSchema)]
pub(super) struct OfJob<T> {
    /// The job's id.
    pub id: Id,
    #[serde(flatten)]
    pub more: T,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Nothing {}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Delegation {
    /// The agent that takes it over.
    pub to: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Receipt {
    /// What you did.
    pub receipt: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Reason {
    /// What went wrong.
    pub reason: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Delivered {
    /// The default is the message that the job owes now.
    pub kind: Option<Kind>,
    /// The id that the messaging service gave it.
    pub message_id: String,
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
            "Register work before you begin it. For publishing, give `expect`.",
            |service, job: NewJob| async move { Ok(json!(service.start_job(job).await?)) },
        ),
        Operation::new::<Paged<Job>, _, _>(
            "list_jobs",
            "GET /jobs",
            Action::ReadJobs,
            "List jobs.",
            |service, query: StatusQuery<JobStatus>| async move {
                let page = query.paging.page()?;
                Ok(paged(
                    service.jobs(Vec::from_iter(query.status), page).await?,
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
            "Take up a job that was made for you.",
            |service, job: OfJob<Nothing>| step(service, job.id, Step::Accept),
        ),
        Operation::new::<Job, _, _>(
            "delegate_job",
            "POST /jobs/{id}/delegate",
            Action::Work,
            "Hand a job to another agent. The owner is told at once.",
            |service, job: OfJob<Delegation>| {
                step(service, job.id, Step::Delegate { to: job.more.to })
            },
        ),
        Operation::new::<Job, _, _>(
            "finish_job",
            "POST /jobs/{id}/finish",
            Action::Work,
            "Say that your part is finished. This sends no message, and a job that expects posts is done only once they are verified.",
            |service, job: OfJob<Receipt>| {
                step(
                    service,
                    job.id,
                    Step::Finish {
                        receipt: job.more.receipt,
                    },
                )
            },
        ),
        Operation::new::<Job, _, _>(
            "fail_job",
            "POST /jobs/{id}/fail",
            Action::Work,
            "Give a job up. The owner is told at once.",
            |service, job: OfJob<Reason>| {
                step(
                    service,
                    job.id,
                    Step::Fail {
                        reason: job.more.reason,
                    },
                )
            },
        ),
        Operation::new::<Job, _, _>(
            "record_delivery",
            "POST /jobs/{id}/notified",
            Action::RecordDelivery,
            "For the agent runtime's hook only: a message about this job reached the owner.",
            |service, job: OfJob<Delivered>| {
                step(
                    service,
                    job.id,
                    Step::Notified {
                        kind: job.more.kind,
                        message_id: job.more.message_id,
                    },
                )
            },
        ),
    ]
}
