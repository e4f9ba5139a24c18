//! When the owner hears how an article has fared, and what programs get.

use jiff::Timestamp;
use serde::Serialize;

use super::{
    Article, ArticleCopy, ArticleRecord, JUDGED_AFTER, Standing, joining::SENT_AGAIN_WITHIN,
};
use crate::domain::{
    event::{Alert, Event, EventType},
    message::{Message, message},
    time::after,
    words,
};

/// A press release may stand on thousands of sites. `list --article` has them all.
const MOST_COPIES_TOLD: usize = 50;

/// Why `article.settled` is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum SettledReason {
    Settled,
    /// It has not settled in time, and is told as it stands.
    Overdue,
    /// A late copy has made it whole.
    Completed,
}

/// An article in an event, whose fields are a promise to programs.
#[derive(Serialize)]
struct ArticleView<'a> {
    id: String,
    title: Option<&'a str>,
    jobs: Vec<String>,
    sent_at: Option<Timestamp>,
    settled: bool,
    occasion: SettledReason,
    copies: Vec<CopyView<'a>>,
}

#[derive(Serialize)]
struct CopyView<'a> {
    platform: &'a str,
    account: Option<&'a str>,
    standing: Standing,
    task: Option<String>,
    url: Option<&'a str>,
    author: Option<&'a str>,
}

impl ArticleCopy {
    fn view(&self) -> CopyView<'_> {
        let post = self.task.as_ref().filter(|task| !task.awaiting_link);
        CopyView {
            platform: &self.platform,
            account: self.account.as_deref(),
            standing: self.standing,
            task: self.task.as_ref().map(|task| task.id.to_string()),
            url: post.map(|task| task.url.as_str()),
            author: post.and_then(|task| task.shown.author.as_deref()),
        }
    }
}

impl Article {
    /// The `article.settled` that is owed now. Worse news after the first comes as its post's own alarm.
    pub fn news(
        &self,
        record: &ArticleRecord,
        place_of: impl Fn(&ArticleCopy) -> Message,
        now: Timestamp,
    ) -> Option<Event> {
        let occasion = self.occasion(record, now)?;
        let told = || self.copies.iter().take(MOST_COPIES_TOLD);
        let short = told().filter(|copy| copy.standing != Standing::Verified);
        let short = short.map(|copy| {
            message!(
                "at-place",
                place = place_of(copy),
                message = copy.standing.label()
            )
        });
        let tally = message!(
            "article-tally",
            title = words::shortened(self.title.as_deref().unwrap_or_default(), 80),
            verified = self.verified(),
            copies = self.copies.len()
        );
        let view = ArticleView {
            id: self.id.to_string(),
            title: self.title.as_deref(),
            jobs: self.jobs.iter().map(|job| job.id.to_string()).collect(),
            sent_at: self.sent_at,
            settled: self.is_settled(),
            occasion,
            copies: told().map(ArticleCopy::view).collect(),
        };
        let text = Message::clauses([tally].into_iter().chain(short));
        Some(Alert::new(EventType::ArticleSettled, text).about_article(&view, now))
    }

    fn occasion(&self, record: &ArticleRecord, now: Timestamp) -> Option<SettledReason> {
        let age = now.duration_since(self.sent_at.filter(|_| self.is_announced)?);
        let Some(told_verified) = record.told_verified else {
            let is_overdue = age >= JUDGED_AFTER;
            let settled = self.is_settled().then_some(SettledReason::Settled);
            return settled.or(is_overdue.then_some(SettledReason::Overdue));
        };
        let is_whole =
            self.is_settled() && !self.copies.iter().any(|copy| copy.standing.is_trouble());
        let is_news = self.verified() > told_verified && age <= SENT_AGAIN_WITHIN;
        (is_whole && is_news).then_some(SettledReason::Completed)
    }

    /// When the passing of time alone may next change it.
    pub fn next_change(&self, now: Timestamp) -> Option<Timestamp> {
        let judged_at = after(self.sent_at.filter(|_| self.is_announced)?, JUDGED_AFTER);
        let expected = self.copies.iter();
        let expected = expected.filter_map(|copy| copy.expectation?.missing_from);
        expected.chain([judged_at]).filter(|&at| at > now).min()
    }
}
