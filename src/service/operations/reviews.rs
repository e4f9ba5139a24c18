//! The operations on reviews and the audit log.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Endpoint, Operation, Paged,
    arguments::{Id, Paging, StatusQuery},
    figures::Hash,
};
use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        message::{Message, message},
        review::{
            envelope::Proposal,
            request::{Review, ReviewStatus},
        },
    },
    service::{Service, reviews::Submitted},
};

#[derive(Deserialize, JsonSchema)]
struct LintArguments {
    /// What you wrote, in Chinese or English. Cite each figure by its path, as in {{followers.gap}}.
    report: String,
    /// Whether to refuse every figure that is typed. The default is the owner's setting for reviews.
    strict: Option<bool>,
    #[serde(flatten)]
    of: Hash,
}

#[derive(Deserialize, JsonSchema)]
struct NewReview {
    #[serde(flatten)]
    of: Hash,
    #[serde(flatten)]
    proposal: Proposal,
}

#[derive(Deserialize, JsonSchema)]
struct Enveloped {
    /// An envelope, as `pubverify handoff build` prints it.
    envelope: serde_json::Map<String, Value>,
}

#[derive(Deserialize, JsonSchema)]
struct DecisionArguments {
    /// The review's id.
    id: Id,
    /// Why. Type no figure: cite it, as in {{followers.gap}}.
    note: Option<String>,
}

/// A program takes a refused review as an error.
fn accepted(submitted: Submitted) -> Result<Review> {
    let failures = match submitted {
        Ok(review) => return Ok(review),
        Err(failures) => failures,
    };
    let causes = failures
        .iter()
        .map(|failure| message!("at-place", place = failure.rule, message = failure.message));
    Err(Error::new(message!("review-refused", causes = Message::lines(causes))).refused())
}

async fn decide(
    service: Service,
    DecisionArguments { id, note }: DecisionArguments,
    decision: ReviewStatus,
) -> Result<Review> {
    service.decide(id.number()?, decision, note).await
}

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![
        Endpoint::new(
            Operation::LintReport,
            "POST /lint",
            Action::ReadFigures,
            "Check a report against a snapshot before you send it, and get it back with its citations filled in. \
             Type no figure: write a path from the snapshot's `citations` in double braces.",
            |service, LintArguments { report, strict, of }| async move {
                service.lint(report, &of.snapshot_sha256, strict).await
            },
        ),
        Endpoint::new(
            Operation::SubmitReview,
            "POST /reviews",
            Action::Propose,
            "Ask the director for a decision, on a snapshot of your own account. Do nothing until it is approved.",
            |service, NewReview { of, proposal }| async move {
                accepted(service.propose(&of.snapshot_sha256, proposal).await?)
            },
        ),
        Endpoint::new(
            Operation::SubmitEnvelope,
            "POST /envelopes",
            Action::Propose,
            "The same as submit_review, for an envelope that is built already.",
            |service, Enveloped { envelope }| async move {
                accepted(service.submit(envelope.into()).await?)
            },
        ),
        Endpoint::new(
            Operation::ListReviews,
            "GET /reviews",
            Action::ReadReviews,
            "List reviews, each with the same figures of its account, and their caveats.",
            |service, query: StatusQuery<ReviewStatus>| async move {
                let page = query.paging.page()?;
                Ok(Paged::new(
                    service.reviews(Vec::from_iter(query.status), page).await?,
                    page,
                ))
            },
        ),
        Endpoint::new(
            Operation::ApproveReview,
            "POST /reviews/{id}/approve",
            Action::Decide,
            "Approve a request, which makes a job of it.",
            |service, decision| decide(service, decision, ReviewStatus::Approved),
        ),
        Endpoint::new(
            Operation::RejectReview,
            "POST /reviews/{id}/reject",
            Action::Decide,
            "Reject a request.",
            |service, decision| decide(service, decision, ReviewStatus::Rejected),
        ),
        Endpoint::new(
            Operation::EscalateReview,
            "POST /reviews/{id}/escalate",
            Action::Decide,
            "Leave a request to the owner.",
            |service, decision| decide(service, decision, ReviewStatus::Escalated),
        ),
        Endpoint::new(
            Operation::ListAudit,
            "GET /audit",
            Action::ReadAudit,
            "List who proposed, approved and executed, and what was refused.",
            |service, paging: Paging| async move {
                let page = paging.page()?;
                Ok(Paged::new(service.audit(page).await?, page))
            },
        ),
    ]
}
