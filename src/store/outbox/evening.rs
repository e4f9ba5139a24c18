//! What the evening's message waits for, and the marks that keep it from going out twice.

use jiff::{SignedDuration, Timestamp};

use super::enqueue;
use crate::{
    domain::{
        chat::evening::Night, error::Result, event::Event, id::ReviewId, job::Job,
        review::request::Review, time::after,
    },
    store::{PageRange, Store, Whose, page::list, settings},
};

const LAST_REVIEW: &str = "last review told";
/// The night's jobs and reviews are among this many of the latest.
const LATEST: usize = 300;
/// A chat that has never been told of a review hears of none that is older.
const RECENT: SignedDuration = SignedDuration::from_hours(24);

/// One message, with all that it settles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evening {
    /// Daily chores, each with the day that it is now done for.
    pub marks: Vec<(String, String)>,
    /// The newest review that it tells of.
    pub last_review: Option<ReviewId>,
    pub events: Vec<Event>,
}

impl Store {
    /// The reviews that no message has told of, oldest first.
    pub async fn untold_reviews(&self, now: Timestamp) -> Result<Vec<Review>> {
        self.read(move |tx| {
            let last: Option<i64> =
                settings::get(tx, LAST_REVIEW)?.and_then(|mark| mark.parse().ok());
            let page = PageRange {
                after: last,
                most: LATEST,
                newest_first: last.is_none(),
            };
            let mut reviews: Vec<Review> = list(tx, "reviews", &Whose::default(), page)?;
            reviews.retain(|review| last.is_some() || after(review.submitted_at, RECENT) > now);
            reviews.sort_by_key(|review| review.id);
            Ok(reviews)
        })
        .await
    }

    /// These reviews, with the nightly jobs of the latest day that has any.
    pub async fn night(&self, reviews: Vec<Review>) -> Result<Night> {
        let mut jobs = self
            .jobs(Whose::default(), PageRange::newest(LATEST))
            .await?;
        jobs.retain(Job::is_nightly);
        let day = jobs.first().map(|job| job.request["to"].clone());
        jobs.retain(|job| Some(&job.request["to"]) == day.as_ref());
        Ok(Night { jobs, reviews })
    }

    /// Queues its events, unless another runner has got there first.
    pub async fn close_evening(&self, evening: Evening) -> Result<()> {
        self.write(move |tx| {
            let mut is_first = false;
            for (name, day) in &evening.marks {
                is_first |= settings::advance_mark(tx, name, day)?;
            }
            if let Some(ReviewId(id)) = evening
                .last_review
                .filter(|_| is_first || evening.marks.is_empty())
            {
                // Marks sort as text.
                is_first |= settings::advance_mark(tx, LAST_REVIEW, &format!("{id:020}"))?;
            }
            let mut events = evening.events.iter().filter(|_| is_first);
            events.try_for_each(|event| enqueue(tx, event))
        })
        .await
    }
}
