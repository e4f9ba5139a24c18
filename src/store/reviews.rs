//! Reviews and the audit log.

use jiff::Timestamp;

use super::{
    Page, Store, Whose, jobs,
    outbox::enqueue,
    page::{list, one},
    sql::{SqlResult, Tx, doc, values},
};
use crate::domain::{
    error::{Error, Result},
    id::ReviewId,
    message::message,
    review::{
        audit::Entry,
        request::{Review, ReviewChange, ReviewStatus},
        roles::Caller,
    },
};

const INSERT: &str =
    "INSERT INTO reviews (agent, status, sha256, doc) VALUES (?1, ?2, ?3, ?4) RETURNING id";
const UPDATE: &str = "UPDATE reviews SET status = ?1, doc = ?2 WHERE id = ?3";

pub(super) fn log(tx: Tx<'_>, entry: Entry) -> SqlResult<()> {
    tx.run(
        "INSERT INTO audit (doc) VALUES (?1)",
        values![doc(&entry.stored())],
    )
}

/// For a review that has its row.
fn save(tx: Tx<'_>, change: ReviewChange) -> SqlResult<Review> {
    let ReviewChange {
        mut review,
        entry,
        job,
    } = change;
    let now = entry.at;
    if let Some(alert) = review.alert() {
        enqueue(tx, &alert.at(now))?;
    }
    log(tx, entry.about("review", review.id))?;
    if let Some(job) = job {
        review.set_job(jobs::save(tx, job, now)?.id);
    }
    tx.run(
        UPDATE,
        values![&review.status.to_string(), doc(&review.stored()), review.id],
    )?;
    Ok(review)
}

impl Store {
    /// The same envelope, by its hash, gives the same review.
    pub async fn submit_review(&self, review: Review, sha256: String) -> Result<Review> {
        self.write(move |tx| {
            if let Some(earlier) = one(tx, "reviews", "sha256", &sha256)? {
                return Ok(earlier);
            }
            let row = values![
                &review.from_agent,
                &review.status.to_string(),
                &sha256,
                doc(&review.stored())
            ];
            let id = tx.value(INSERT, row)?.unwrap_or_default();
            save(
                tx,
                Review {
                    id,
                    ..review.clone()
                }
                .submit(),
            )
        })
        .await
    }

    pub async fn decide_review(
        &self,
        id: ReviewId,
        decision: ReviewStatus,
        note: Option<String>,
        by: Caller,
        now: Timestamp,
    ) -> Result<Review> {
        self.write(move |tx| {
            let review: Option<Review> = one(tx, "reviews", "id", id)?;
            let review =
                review.ok_or_else(|| Error::new(message!("review-not-found", id)).not_found())?;
            save(tx, review.decide(decision, note.clone(), &by, now)?)
        })
        .await
    }

    pub async fn reviews(&self, whose: Whose, page: Page) -> Result<Vec<Review>> {
        self.read(move |tx| list(tx, "reviews", &whose, page)).await
    }

    pub async fn log(&self, entry: Entry) -> Result<()> {
        self.write(move |tx| log(tx, entry.clone())).await
    }

    pub async fn audit(&self, page: Page) -> Result<Vec<Entry>> {
        self.read(move |tx| list(tx, "audit", &Whose::default(), page))
            .await
    }
}
