//! The operations on reviews and the audit log.

use crate::domain::review::envelope::Proposal;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::figures::Hash;
use super::{
    Operation, Paged,
    arguments::{Id, Paging, StatusQuery},
    paged,
};
use crate::domain::{
    error::{Result, fault},
    kpi::{self, Gate},
    review::{
        envelope, lint,
        request::{Entry, Review, ReviewStatus},
        roles::Action,
    },
};
use crate::service::Service;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Report {
    /// What you wrote, in Chinese or English.
    pub report: String,
    #[serde(flatten)]
    pub of: Hash,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct NewReview {
    #[serde(flatten)]
    pub of: Hash,
    #[serde(flatten)]
    pub proposal: Proposal,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Enveloped {
    /// An envelope, as `pubverify handoff build` prints it.
    pub envelope: serde_json::Map<String, Value>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Decision {
    /// The review's id.
    pub id: Id,
    /// Why.
    pub note: Option<String>,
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

pub(super) fn operations() -> Vec<Operation> {
    vec![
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
