//! The lint, reviews and the audit log, for one caller.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::Service;
use crate::{
    domain::{
        access::{audit::AuditEntry, roles::Action},
        error::{Error, Result},
        id::ReviewId,
        kpi::{self, Failure, Gate},
        message::{Message, message},
        review::{
            citation,
            envelope::{self, Proposal},
            lint::{self, Strictness},
            request::{self, Review, ReviewStatus},
        },
        typed::json,
    },
    store::PageRange,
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
    /// What the owner asks of agents.
    fn strictness(&self) -> Strictness {
        let nightly = self.config().nightly.as_ref();
        Strictness::strict_if(nightly.is_none_or(|nightly| nightly.strict))
    }

    /// Refuses an agent a typed figure in a field of a job, since the owner would read it as a fact.
    pub(super) async fn vet_job_text(&self, field: &str, text: String) -> Result<()> {
        if self.caller.is_owner() || self.strictness() != Strictness::CitedOnly {
            return Ok(());
        }
        match self
            .run_gate(move || lint::typed_figures(&text))
            .await?
            .first()
        {
            Some(failure) => {
                let message = message!("review-job-text-refused", field, cause = failure.message);
                Err(Error::new(message).refused())
            }
            None => Ok(()),
        }
    }

    /// An agent's note is held to the review's snapshot, as the request was.
    async fn vetted_note(&self, id: ReviewId, note: String) -> Result<String> {
        let is_owner = self.caller.is_owner();
        if is_owner && !citation::is_in(&note) {
            return Ok(note);
        }
        let store = &self.app.store;
        let snapshot = store
            .snapshot(store.review(id).await?.snapshot_sha256)
            .await?
            .unwrap_or_default();
        let (strictness, language) = (self.strictness(), self.config().language);
        self.run_gate(move || {
            let failures = if is_owner {
                Vec::new()
            } else {
                lint::check_note(&note, &snapshot, strictness)
            };
            if failures.is_empty() {
                return Ok(citation::filled(&note, &snapshot, language));
            }
            let causes = Message::clauses(failures.iter().map(|failure| &failure.message));
            Err(Error::new(message!("review-note-refused", causes)).refused())
        })
        .await?
    }

    /// Runs a gate off the runtime's own threads, since a long text takes a while.
    pub(super) async fn run_gate<T: Send + 'static>(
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
        let from = self.caller.name().to_owned();
        let build = move || envelope::build(from, snapshot, proposal);
        self.submit(self.run_gate(build).await?).await
    }

    pub async fn submit(&self, envelope: Value) -> Result<Submitted> {
        let app = self.allow(Action::Propose).await?;
        let envelope = Arc::new(envelope);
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
                .log(AuditEntry::refusal(
                    self.caller.name(),
                    Action::Propose,
                    &error,
                    app.now(),
                ))
                .await?;
            return Ok(Err(failures));
        }
        let (config, now) = (app.config.clone(), app.now());
        let accept = move || {
            let review = Review::new(json::typed(&envelope)?, config.team(), config.language, now);
            Result::Ok((review, kpi::sha256(&envelope)))
        };
        let (review, sha256) = self.run_gate(accept).await??;
        let review = app.store.submit_review(review, sha256).await?;
        app.deliver_briefly().await;
        Ok(Ok(review))
    }

    async fn failures_of(&self, envelope: &Arc<Value>) -> Result<Vec<Failure>> {
        let (given, strictness) = (envelope.clone(), self.strictness());
        let check = move || {
            let snapshot = Some(&given["snapshot"]).filter(|snapshot| snapshot.is_object());
            (
                envelope::verify(&given, strictness),
                snapshot.map(kpi::sha256),
            )
        };
        let (mut failures, sha256) = self.run_gate(check).await?;
        if let Some(sha256) = sha256
            && !self.app.store.has_snapshot(sha256).await?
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
        let deciding = async {
            let note = match note {
                Some(note) => Some(self.vetted_note(id, note).await?),
                None => None,
            };
            let by = self.caller.clone();
            self.app
                .store
                .decide_review(id, decision, note, by, self.now())
                .await
        };
        let review = self.audited(Action::Decide, deciding).await?;
        self.app.deliver_briefly().await;
        Ok(review)
    }

    pub async fn reviews(
        &self,
        statuses: Vec<ReviewStatus>,
        page: PageRange,
    ) -> Result<Vec<Review>> {
        let app = self.allow(Action::ReadReviews).await?;
        app.store.reviews(self.whose(&statuses), page).await
    }

    pub async fn audit(&self, page: PageRange) -> Result<Vec<AuditEntry>> {
        self.allow(Action::ReadAudit).await?.store.audit(page).await
    }
}
