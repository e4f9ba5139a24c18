//! The lint, reviews and the audit log, for one caller.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::Service;
use crate::{
    domain::{
        error::{Error, Result},
        id::ReviewId,
        kpi::{self, Failure, Gate},
        message::{Message, message},
        review::{
            audit::Entry,
            citation,
            envelope::{self, Proposal},
            lint::{self, Strictness},
            request::{self, Review, ReviewStatus},
            roles::Action,
        },
        typed::json,
    },
    store::Page,
};

/// How many of an envelope's failures the audit log keeps.
const MOST_LOGGED: usize = 5;

/// The review, or every reason for which there is none.
pub(crate) type Submitted = std::result::Result<Review, Vec<Failure>>;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Linted {
    #[serde(flatten)]
    pub gate: Gate,
    /// The report with its citations filled in, if it passes and has any. Send this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl Service {
    /// What the owner asks of reviews.
    fn strictness(&self) -> Strictness {
        Strictness::strict_if(
            self.config()
                .nightly
                .as_ref()
                .is_some_and(|nightly| nightly.strict),
        )
    }

    /// Runs a gate off the runtime's own threads, since a long text takes a while.
    async fn run_gate<T: Send + 'static>(
        &self,
        gate: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let result = tokio::task::spawn_blocking(gate).await;
        result.map_err(|_| Error::new(message!("lint-broke")).internal())
    }

    /// A report is held to what a review would be, unless `strict` says otherwise.
    pub async fn lint(&self, report: String, sha256: &str, strict: Option<bool>) -> Result<Linted> {
        let snapshot = self.issued_snapshot(sha256).await?;
        let strictness = strict.map_or(self.strictness(), Strictness::strict_if);
        let language = self.config().language;
        self.run_gate(move || {
            let gate = Gate::from(lint::check(&report, &snapshot, strictness)?);
            let text = citation::render(&report, &snapshot, language).ok();
            let text = text.filter(|text| gate.pass && *text != report);
            Ok(Linted { gate, text })
        })
        .await?
    }

    /// Submits the caller's reading of a snapshot that this store issued.
    pub async fn propose(&self, sha256: &str, proposal: Proposal) -> Result<Submitted> {
        let snapshot = self.issued_snapshot(sha256).await?;
        self.submit(envelope::build(
            self.caller.name().into(),
            snapshot,
            proposal,
        ))
        .await
    }

    pub async fn submit(&self, envelope: Value) -> Result<Submitted> {
        let app = self.allow(Action::Propose).await?;
        let failures = self.failures_of(&envelope).await?;
        if !failures.is_empty() {
            let from = envelope["from_agent"].as_str().unwrap_or("");
            let causes = Message::clauses(
                failures
                    .iter()
                    .take(MOST_LOGGED)
                    .map(|failure| &failure.message),
            );
            let error = Error::new(message!("audit-envelope-refused", from, causes));
            app.store
                .log(Entry::refusal(
                    self.caller.name(),
                    Action::Propose,
                    &error,
                    app.now(),
                ))
                .await?;
            return Ok(Err(failures));
        }
        let review = Review::new(
            json::typed(&envelope)?,
            app.config.team(),
            app.config.language,
            app.now(),
        );
        let review = app
            .store
            .submit_review(review, kpi::sha256(&envelope))
            .await?;
        app.deliver_briefly().await;
        Ok(Ok(review))
    }

    async fn failures_of(&self, envelope: &Value) -> Result<Vec<Failure>> {
        let (given, strictness) = (envelope.clone(), self.strictness());
        let mut failures = self
            .run_gate(move || envelope::verify_with(&given, strictness))
            .await?;
        let snapshot = &envelope["snapshot"];
        if snapshot.is_object()
            && self
                .app
                .store
                .snapshot(kpi::sha256(snapshot))
                .await?
                .is_none()
        {
            failures.push(Failure::new("issued", message!("review-not-issued")));
        }
        failures.extend(request::wrong_parties(
            envelope,
            &self.caller,
            self.config().team(),
        ));
        Ok(failures)
    }

    pub async fn decide(
        &self,
        id: ReviewId,
        decision: ReviewStatus,
        note: Option<String>,
    ) -> Result<Review> {
        let deciding =
            self.app
                .store
                .decide_review(id, decision, note, self.caller.clone(), self.now());
        let review = self.audited(Action::Decide, deciding).await?;
        self.app.deliver_briefly().await;
        Ok(review)
    }

    pub async fn reviews(&self, statuses: Vec<ReviewStatus>, page: Page) -> Result<Vec<Review>> {
        let app = self.allow(Action::ReadReviews).await?;
        app.store.reviews(self.whose(&statuses), page).await
    }

    pub async fn audit(&self, page: Page) -> Result<Vec<Entry>> {
        self.allow(Action::ReadAudit).await?.store.audit(page).await
    }
}
