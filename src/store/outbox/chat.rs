//! What a chat needs beyond its events: their articles, and which of them may wait for the next message.

use jiff::Timestamp;

use crate::{
    domain::{
        error::Result,
        event::{
            Article, Deferral, Event, EventFilter, KnownWalls, REPORT, Subscription,
            chat::Background, digest_order,
        },
        id::{JobId, TaskId},
        review::job::Job,
        task::{Task, filter::Filter},
    },
    store::{
        Page, Store,
        page::record,
        settings,
        sql::{SqlResult, Tx, values},
        tasks::{find, select, task_from},
    },
};

/// More would not fit in a message, nor be an article's copies.
const MOST_ARTICLES: usize = 300;
const MOST_COPIES: usize = 50;

const DEFER: &str = "UPDATE deliveries SET deferred = ?3, at = ?4 WHERE channel = ?1 AND event = ?2 AND attempts = 0";
const RELEASE: &str = "
    UPDATE deliveries SET at = ?2
    WHERE channel = ?1 AND status = 'waiting' AND deferred > 0 AND attempts = 0 AND at > ?2";
const COUNTED: &str = "
    SELECT name FROM events WHERE id IN (
        SELECT event FROM deliveries WHERE channel = ?1 AND status = 'waiting' AND deferred > 0 AND deferred = ?2
    )";

/// A damaged record leaves the event to speak for itself.
fn article(
    tx: Tx<'_>,
    task: Option<TaskId>,
    job: Option<JobId>,
    filter: &EventFilter,
) -> SqlResult<Option<Article>> {
    let row = task.map(|id| find(tx, id)).transpose()?.flatten();
    let task = row.and_then(|row| task_from(&row).ok());
    let job_id = job.or(task.as_ref().and_then(|task| task.job));
    let row = tx.first("SELECT id, doc FROM jobs WHERE id = ?1", values![job_id])?;
    let job = row
        .and_then(|row| record::<Job>(&row).ok())
        .filter(|job| !job.expect.is_empty());

    let mut copies = |wanted: Filter| -> SqlResult<Vec<Task>> {
        let mut copies = select(tx, &wanted, Page::newest(MOST_COPIES))?;
        copies.retain(|copy| filter.takes_labels(&copy.labels));
        copies.reverse();
        Ok(copies)
    };
    Ok(match (job.filter(|_| filter.labels.is_empty()), task) {
        (Some(job), _) => {
            let tasks = copies(Filter {
                job: Some(job.id),
                ..Filter::default()
            })?;
            Some(Article::of_job(&job, tasks))
        }
        (None, Some(task)) => {
            let namesakes = task.article().map(|article| {
                copies(Filter {
                    article: Some(article),
                    ..Filter::default()
                })
            });
            Some(Article::of_task(
                task,
                namesakes.transpose()?.unwrap_or_default(),
            ))
        }
        (None, None) => None,
    })
}

/// The task and the job whose article an event is about.
fn about(event: &Event) -> (Option<TaskId>, Option<JobId>) {
    (
        event.task_id(),
        event.job_id().filter(|_| event.is_of_article_job()),
    )
}

/// Puts off those of a chat's new deliveries that may wait. Any other takes all that wait along.
pub(super) fn defer<'a>(
    tx: Tx<'_>,
    subscription: &Subscription,
    events: impl Iterator<Item = (i64, &'a Event)>,
    now: Timestamp,
) -> SqlResult<()> {
    let Subscription {
        channel, filter, ..
    } = subscription;
    let setting = format!("walls known to {channel}");
    let before: KnownWalls = settings::load(tx, &setting)?.unwrap_or_default();
    let mut walls = before.clone();
    let mut is_urgent = false;
    for (number, event) in events {
        walls.note(event);
        if !filter.takes(event) {
            continue;
        }
        let (task, job) = about(event);
        // Once a message is due, good news need not be weighed: it goes along.
        let article = if job.is_some() || (event.name == "post.verified" && !is_urgent) {
            article(tx, task, job, filter)?
        } else {
            None
        };
        match walls.defer(event, article.as_ref(), filter) {
            Some(deferral) => tx.run(
                DEFER,
                values![channel, number, deferral as i64, deferral.ends_at(now)],
            )?,
            None => is_urgent |= event.subject() != REPORT,
        }
    }
    if is_urgent {
        release(tx, channel, now)?;
    }
    if walls != before {
        settings::save(tx, &setting, &walls)?;
    }
    Ok(())
}

pub(super) fn release(tx: Tx<'_>, channel: &str, now: Timestamp) -> SqlResult<()> {
    tx.run(RELEASE, values![channel, now])
}

impl Store {
    pub async fn chat_background(
        &self,
        subscription: Subscription,
        events: &[Event],
    ) -> Result<Background> {
        let wanted = digest_order(events).into_iter().take(MOST_ARTICLES);
        let wanted: Vec<_> = wanted
            .map(|event| (event.id.clone(), about(event)))
            .collect();
        self.read(move |tx| {
            let counted = tx.column(
                COUNTED,
                values![&subscription.channel, Deferral::Counted as i64],
            )?;
            let mut background = Background {
                counted: counted.into_iter().collect(),
                ..Background::default()
            };
            for (id, (task, job)) in &wanted {
                let article = article(tx, *task, *job, &subscription.filter)?;
                background
                    .articles
                    .extend(article.map(|article| (id.clone(), article)));
            }
            Ok(background)
        })
        .await
    }
}
