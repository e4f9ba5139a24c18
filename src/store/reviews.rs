//! Reviews and the audit log.

use jiff::Timestamp;

use super::{
    PageRange, Store, Whose, jobs,
    outbox::enqueue,
    page::{list, one, record},
    sql::{SqlResult, Tx, doc, values},
};
use crate::domain::{
    access::{audit::AuditEntry, roles::Caller},
    error::{Error, Result},
    id::ReviewId,
    job::{Job, JobStatus},
    message::message,
    review::request::{Review, ReviewChange, ReviewStatus},
};

const INSERT: &str = "
    INSERT INTO reviews (agent, status, sha256, doc, remind_at)
    VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id";
const UPDATE: &str = "UPDATE reviews SET status = ?1, doc = ?2 WHERE id = ?3";
const TO_REMIND_OF: &str = "SELECT id, doc FROM reviews WHERE remind_at <= ?1 ORDER BY id";
const SET_REMINDER: &str = "UPDATE reviews SET remind_at = ?1 WHERE id = ?2";
/// A nightly job's review is among its agent's latest.
const LATEST: usize = 100;

pub(super) fn has_review_for(tx: Tx<'_>, job: &Job) -> SqlResult<bool> {
    let whose = Whose {
        agent: Some(job.agent.clone()),
        ..Whose::default()
    };
    let reviews: Vec<Review> = list(tx, "reviews", &whose, PageRange::newest(LATEST))?;
    Ok(reviews.iter().any(|review| review.answers(job)))
}

fn answers_nightly_job(tx: Tx<'_>, review: &Review) -> SqlResult<bool> {
    let whose = Whose {
        agent: Some(review.from_agent.clone()),
        statuses: [JobStatus::Open, JobStatus::Accepted]
            .map(|status| status.to_string())
            .into(),
        ..Whose::default()
    };
    let jobs: Vec<Job> = list(tx, "jobs", &whose, PageRange::newest(LATEST))?;
    Ok(jobs
        .iter()
        .any(|job| job.is_nightly() && review.answers(job)))
}

fn load(tx: Tx<'_>, id: ReviewId) -> SqlResult<Review> {
    let review = one(tx, "reviews", "id", id)?;
    Ok(review.ok_or_else(|| Error::new(message!("review-not-found", id)).not_found())?)
}

fn remind(tx: Tx<'_>, now: Timestamp) -> SqlResult<()> {
    for row in tx.query(TO_REMIND_OF, values![now])? {
        let review = record::<Review>(&row).ok();
        let mut remind_at = review.as_ref().and_then(Review::remind_at);
        if let Some((review, _)) = review.zip(remind_at.take_if(|at| *at <= now)) {
            enqueue(tx, &review.reminder().at(now))?;
        }
        tx.run(SET_REMINDER, values![remind_at, row.get::<i64>("id")?])?;
    }
    Ok(())
}

pub(super) fn log(tx: Tx<'_>, entry: AuditEntry) -> SqlResult<()> {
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
                doc(&review.stored()),
                review.remind_at()
            ];
            let id = tx.value(INSERT, row)?.unwrap_or_default();
            if let Some(alert) = review.blocked() {
                enqueue(tx, &alert.at(review.submitted_at))?;
            }
            let routine = answers_nightly_job(tx, &review)?;
            save(
                tx,
                Review {
                    id,
                    routine,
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
            let review = load(tx, id)?;
            save(tx, review.decide(decision, note.clone(), &by, now)?)
        })
        .await
    }

    /// Raises, once, each review that has been undecided for too long.
    pub async fn remind_of_reviews(&self, now: Timestamp) -> Result<()> {
        if self
            .read(move |tx| tx.first(TO_REMIND_OF, values![now]))
            .await?
            .is_none()
        {
            return Ok(());
        }
        self.write(move |tx| remind(tx, now)).await
    }

    pub async fn review(&self, id: ReviewId) -> Result<Review> {
        self.read(move |tx| load(tx, id)).await
    }

    pub async fn reviews(&self, whose: Whose, page: PageRange) -> Result<Vec<Review>> {
        self.read(move |tx| list(tx, "reviews", &whose, page)).await
    }

    pub async fn log(&self, entry: AuditEntry) -> Result<()> {
        self.write(move |tx| log(tx, entry.clone())).await
    }

    pub async fn audit(&self, page: PageRange) -> Result<Vec<AuditEntry>> {
        self.read(move |tx| list(tx, "audit", &Whose::default(), page))
            .await
    }
}
