//! Every operation that a program can call. The API's routes, its OpenAPI document and the MCP tools are made from this list.

use std::sync::LazyLock;

use futures_util::future::BoxFuture;
use schemars::{JsonSchema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{Service, arguments::*};
use crate::{
    domain::{
        error::{Result, fault},
        kpi::{self, Gate},
        review::{
            envelope,
            job::{Job, JobStatus, Step},
            lint,
            request::{Entry, Review, ReviewStatus},
            roles::Action,
        },
        task::{Task, TaskView},
        verdict::Verdict,
    },
    input::{self, json::typed},
    store::{Filter, Page},
};

type Call = Box<dyn Fn(Service, Value) -> BoxFuture<'static, Result<Value>> + Send + Sync>;

pub(crate) struct Operation {
    pub name: &'static str,
    pub summary: &'static str,
    pub action: Action,
    /// `GET` or `POST`.
    pub method: &'static str,
    /// Below `/api/v1`.
    pub path: &'static str,
    pub input: Value,
    pub output: Value,
    call: Call,
}

fn schema<T: JsonSchema>(settings: SchemaSettings) -> Value {
    // Formats such as uint32 make MCP clients warn.
    let plain = RecursiveTransform(|schema: &mut schemars::Schema| drop(schema.remove("format")));
    let settings = settings
        .with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None))
        .with_transform(plain);
    settings.into_generator().into_root_schema_for::<T>().into()
}

impl Operation {
    /// `Output` describes what `call` gives.
    fn new<Output: JsonSchema, Input: DeserializeOwned + JsonSchema + Send + 'static, Work>(
        name: &'static str,
        route: &'static str,
        action: Action,
        summary: &'static str,
        call: fn(Service, Input) -> Work,
    ) -> Self
    where
        Work: Future<Output = Result<Value>> + Send + 'static,
    {
        let (method, path) = route.split_once(' ').unwrap_or_default();
        let mut input = schema::<Input>(SchemaSettings::draft2020_12());
        input["additionalProperties"] = false.into();
        input
            .as_object_mut()
            .into_iter()
            .for_each(|input| input.retain(|key, _| key != "title" && key != "description"));
        let call: Call = Box::new(move |service, arguments| {
            Box::pin(async move { call(service, typed(&arguments)?).await })
        });
        Self {
            name,
            summary,
            action,
            method,
            path,
            input,
            output: schema::<Output>(SchemaSettings::draft2020_12().for_serialize()),
            call,
        }
    }

    pub async fn call(&self, service: Service, arguments: Value) -> Result<Value> {
        service.allow(self.action).await?;
        let known = self.input["properties"]
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.keys().map(String::as_str))
            .collect::<Vec<_>>();
        let fields = arguments
            .as_object()
            .ok_or_else(|| fault!("give one JSON object"))?;
        // A misspelt `title` would otherwise verify any post.
        match fields.keys().find(|key| !known.contains(&key.as_str())) {
            Some(stray) => Err(fault!(
                "`{}` is not an argument here; use {}",
                crate::domain::words::shortened(stray, 40),
                known.join(", ")
            )),
            None => (self.call)(service, arguments).await,
        }
    }

    pub fn is_read_only(&self) -> bool {
        self.method == "GET" || matches!(self.name, "check_post" | "lint_report")
    }

    pub fn reaches_sites(&self) -> bool {
        matches!(self.action, Action::Check | Action::Watch)
    }
}

/// One page of a list, oldest first.
#[derive(Serialize, JsonSchema)]
struct Paged<T> {
    items: Vec<T>,
    /// Give it as `after` for the next page. Null on the last.
    next: Option<String>,
}

fn paged<T: Serialize>(items: Vec<T>, page: Page) -> Value {
    let last = items
        .last()
        .filter(|_| items.len() == page.most)
        .and_then(|last| json!(last)["id"].as_str().map(String::from));
    json!(Paged { items, next: last })
}

/// A snapshot that the store issued, with the hash by which to name it.
#[derive(Serialize, JsonSchema)]
struct Issued {
    snapshot_sha256: String,
    #[schemars(with = "kpi::Snapshot")]
    snapshot: Value,
}

fn issued(snapshot: Value) -> Value {
    json!(Issued {
        snapshot_sha256: kpi::sha256(&snapshot),
        snapshot
    })
}

fn one_task(tasks: &[Task]) -> Value {
    json!(tasks.first().map(Task::view))
}

async fn submit(service: &Service, envelope: Value) -> Result<Value> {
    let causes = |failures: Vec<kpi::Failure>| {
        failures
            .iter()
            .map(|failure| format!("\n{}: {}", failure.rule, failure.message))
            .collect::<String>()
    };
    service
        .submit(envelope)
        .await?
        .map(|review| json!(review))
        .map_err(|failures| {
            fault!(
                "the review was refused, and nothing was submitted:{}",
                causes(failures)
            )
            .refused()
        })
}

async fn decide(
    service: Service,
    Decision { id, note }: Decision,
    decision: ReviewStatus,
) -> Result<Value> {
    Ok(json!(service.decide(id.number()?, decision, note).await?))
}

async fn step(service: Service, id: Id, step: Step) -> Result<Value> {
    Ok(json!(service.step_job(id.number()?, step).await?))
}

fn of_posts() -> Vec<Operation> {
    vec![
        Operation::new::<Verdict, _, _>(
            "check_post",
            "POST /check",
            Action::Check,
            "Look at a post once, now, as a logged-out reader. Only the status `verified` means that it is published.",
            |service, post: PostArguments| async move {
                Ok(json!(
                    service.check(post.subject(&service.app.config)?).await?
                ))
            },
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "watch_post",
            "POST /tasks",
            Action::Watch,
            "Call this after every publish. The task stays pending until the post is really live, and the owner is told either way.",
            |service, post: WatchArguments| async move {
                Ok(one_task(
                    &service
                        .watch(vec![post.request(&service.app.config)?])
                        .await?,
                ))
            },
        ),
        Operation::new::<Paged<TaskView<'_>>, _, _>(
            "list_tasks",
            "GET /tasks",
            Action::ReadTasks,
            "List the watched posts.",
            |service, query: TaskQuery| async move {
                let labels = query
                    .label
                    .map(|label| input::label(&label).map_err(|cure| fault!("label: {cure}")))
                    .transpose()?;
                let filter = Filter {
                    statuses: Vec::from_iter(query.list.status),
                    platform: query.platform,
                    accounts: query.account.map(|account| vec![account]),
                    labels: Vec::from_iter(labels),
                    ..Filter::default()
                };
                let page = query.list.paging.page()?;
                Ok(paged(
                    service
                        .tasks(filter, page)
                        .await?
                        .iter()
                        .map(Task::view)
                        .collect(),
                    page,
                ))
            },
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "get_task",
            "GET /tasks/{id}",
            Action::ReadTasks,
            "Get a watched post's status. Report that status, and no better one.",
            |service, task: TaskReference| async move {
                Ok(one_task(&[service.task(&task.text()?).await?]))
            },
        ),
        Operation::new::<TaskView<'_>, _, _>(
            "cancel_task",
            "POST /tasks/{id}/cancel",
            Action::OverruleTask,
            "Stop watching a post.",
            |service, task: TaskReference| async move {
                let reference = task.text()?;
                service.cancel(Some(&reference), Filter::default()).await?;
                Ok(one_task(&[service.task(&reference).await?]))
            },
        ),
    ]
}

fn of_reviews() -> Vec<Operation> {
    vec![
        Operation::new::<Issued, _, _>(
            "make_snapshot",
            "POST /snapshots",
            Action::ReadFigures,
            "Compute an account's figures for these days. Quote them as they are; null is unknown, never 0.",
            |service, days: Days| async move {
                service
                    .snapshot(&days.account, &days.from, &days.to)
                    .await
                    .map(issued)
            },
        ),
        Operation::new::<Issued, _, _>(
            "get_snapshot",
            "GET /snapshots/{snapshot_sha256}",
            Action::ReadFigures,
            "Get a snapshot that a job or a review names.",
            |service, of: Hash| async move {
                service.kept_snapshot(&of.snapshot_sha256).await.map(issued)
            },
        ),
        Operation::new::<Gate, _, _>(
            "lint_report",
            "POST /lint",
            Action::ReadFigures,
            "Check a report's numbers and claims against a snapshot, before you send it.",
            |service, Report { report, of }| async move {
                let snapshot = service.kept_snapshot(&of.snapshot_sha256).await?;
                let failures = service
                    .app
                    .checker
                    .parse(move || lint::against_verified(&report, &snapshot))
                    .await;
                Ok(json!(Gate::from(
                    failures.map_err(|obstacle| fault!("{}", obstacle.cause))?
                )))
            },
        ),
        Operation::new::<Review, _, _>(
            "submit_review",
            "POST /reviews",
            Action::Propose,
            "Ask the director for a decision, on a snapshot of your own account. Do nothing until it is approved.",
            |service, NewReview { of, proposal }| async move {
                submit(
                    &service,
                    envelope::build(
                        service.caller.name().into(),
                        service.kept_snapshot(&of.snapshot_sha256).await?,
                        proposal,
                    ),
                )
                .await
            },
        ),
        Operation::new::<Review, _, _>(
            "submit_envelope",
            "POST /envelopes",
            Action::Propose,
            "The same as submit_review, for an envelope that is built already.",
            |service, Enveloped { envelope }| async move { submit(&service, envelope.into()).await },
        ),
        Operation::new::<Paged<Review>, _, _>(
            "list_reviews",
            "GET /reviews",
            Action::ReadReviews,
            "List reviews, each with the same figures of its account.",
            |service, query: StatusQuery<ReviewStatus>| async move {
                let page = query.paging.page()?;
                Ok(paged(
                    service.reviews(Vec::from_iter(query.status), page).await?,
                    page,
                ))
            },
        ),
        Operation::new::<Review, _, _>(
            "approve_review",
            "POST /reviews/{id}/approve",
            Action::Decide,
            "Approve a request, which makes a job for its proposer.",
            |service, decision| decide(service, decision, ReviewStatus::Approved),
        ),
        Operation::new::<Review, _, _>(
            "reject_review",
            "POST /reviews/{id}/reject",
            Action::Decide,
            "Reject a request.",
            |service, decision| decide(service, decision, ReviewStatus::Rejected),
        ),
        Operation::new::<Review, _, _>(
            "escalate_review",
            "POST /reviews/{id}/escalate",
            Action::Decide,
            "Leave a request to the owner.",
            |service, decision| decide(service, decision, ReviewStatus::Escalated),
        ),
        Operation::new::<Paged<Entry>, _, _>(
            "list_audit",
            "GET /audit",
            Action::ReadAudit,
            "List who proposed, approved and executed, and what was refused.",
            |service, paging: Paging| async move {
                let page = paging.page()?;
                Ok(paged(service.app.store.audit(page).await?, page))
            },
        ),
    ]
}

fn of_jobs() -> Vec<Operation> {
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

pub(crate) static OPERATIONS: LazyLock<Vec<Operation>> = LazyLock::new(|| {
    [of_posts(), of_reviews(), of_jobs()]
        .into_iter()
        .flatten()
        .collect()
});
