//! Reviews and the audit log.

use crate::domain::id::ReviewId;
use jiff::Timestamp;

use super::{
    Page, Store, Whose, jobs,
    outbox::enqueue,
    page::{list, one},
    sql::{SqlResult, Tx, doc, values},
};
use crate::domain::{
    error::{Result, fault},
    review::{
        request::{Entry, Review, ReviewStatus},
        roles::Caller,
    },
};

pub(super) fn log(tx: Tx<'_>, entry: Entry) -> SqlResult<()> {
    tx.run("INSERT INTO audit (doc) VALUES (?1)", values![doc(&entry)])
}

fn announce(tx: Tx<'_>, review: &Review, entry: Entry) -> SqlResult<()> {
    review
        .alert()
        .into_iter()
        .try_for_each(|alert| enqueue(tx, &alert.at(entry.at)))?;
    log(
        tx,
        Entry {
            subject: format!("review {}", review.id),
            ..entry
        },
    )
}

impl Store {
    /// The same envelope, by its hash, gives the same review.
    pub async fn submit_review(&self, review: Review, sha256: String) -> Result<Review> {
        self.write(move |tx| {
            if let Some(earlier) = one(tx, "reviews", "sha256", &sha256)? {
                return Ok(earlier);
            }
            let sql = "INSERT INTO reviews (agent, status, sha256, doc) VALUES (?1, ?2, ?3, ?4) RETURNING id";
            let id = tx
                .number(sql, values![&review.from_agent, &review.status.to_string(), &sha256, doc(&review)])?
                .unwrap_or_default();
            let review = Review { id: id.to_string(), ..review.clone() };
            announce(
                tx,
                &review,
                Entry::new(
                    &review.from_agent,
                    "review.submit",
                    &format!("to {}: {}", review.to_agent, review.requested_decision),
                    review.submitted_at,
                ),
            )?;
            Ok(review)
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
            let mut review: Review = one(tx, "reviews", "id", id)?.ok_or_else(|| {
                fault!("there is no review {id}; `pubverify review list` shows them").not_found()
            })?;
            let job = review.decide(decision, note.clone(), &by, now)?;
            let action = match decision {
                ReviewStatus::Approved => "review.approve",
                ReviewStatus::Rejected => "review.reject",
                _ => "review.escalate",
            };
            announce(
                tx,
                &review,
                Entry::new(by.name(), action, note.as_deref().unwrap_or(""), now),
            )?;
            review.job = job
                .map(|job| jobs::start(tx, job, true, now))
                .transpose()?
                .map(|job| job.id);
            tx.run(
                "UPDATE reviews SET status = ?1, doc = ?2 WHERE id = ?3",
                values![&review.status.to_string(), doc(&review), id],
            )?;
            Ok(review)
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
