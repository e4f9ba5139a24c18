//! What a chat needs beyond its events: their articles, what it has been told, and what may wait.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use jiff::Timestamp;

use super::{enqueue, parse_event};
use crate::{
    config::Config,
    domain::{
        article::Article,
        chat::{Background, ChatMemory, Pace, Sleep},
        error::Result,
        event::{Event, EventFilter, EventType, REPORT, Subscription, digest_order},
        id::{ArticleId, JobId, TaskId},
        identity::Roster,
        job::Job,
        task::{Origin, Task},
        time::after,
    },
    store::{
        LEASE, Store, articles,
        page::record,
        settings,
        sql::{SqlResult, Tx, values},
        tasks::{find, task_from},
    },
};

/// More would not fit in a message.
const MOST_BACKGROUNDS: usize = 300;
const SLEEP: &str = "last sleep";
/// The subject of a report that was held up. It is no message of its own, but joins the rest that was missed.
const MISSED: &str = "missed";

const EARLIER: &str = "
    SELECT doc FROM events WHERE task = ?1 AND id < (SELECT id FROM events WHERE name = ?2)
    ORDER BY id DESC LIMIT 20";
const FIRST_OF_TASK: &str = "SELECT doc FROM events WHERE task = ?1 ORDER BY id LIMIT 1";
const DEFER: &str = "
    UPDATE deliveries SET deferred = ?3, at = ?4, subject = ?5 WHERE channel = ?1 AND event = ?2 AND attempts = 0";
const RELEASE: &str = "
    UPDATE deliveries SET at = ?2
    WHERE channel = ?1 AND status = 'waiting' AND deferred > 0 AND attempts = 0 AND at > ?2";
/// Of the sleeps that only wait for a message to go with, the latest is enough.
const DROP_EARLIER_SLEEPS: &str = "
    DELETE FROM deliveries
    WHERE channel = ?1 AND status = 'waiting' AND subject = ?4 AND event < ?2 AND deferred = ?3 AND batch IS NULL";
/// A look in progress is due at its lease's end.
const LOOK_DUE: &str =
    "SELECT id FROM tasks WHERE due_at <= ?2 AND (due_at <= ?1 OR lease IS NOT NULL) LIMIT 1";
const OTHER_NEWS: &str = "
    SELECT event FROM deliveries
    WHERE channel = ?1 AND status = 'waiting' AND at <= ?2 AND subject <> ?3 LIMIT 1";

fn memory_name(channel: &str) -> String {
    format!("told to {channel}")
}

/// Any other post that was found has a `post.found` of its own.
fn is_of_first_reading(tx: Tx<'_>, task: &Task) -> SqlResult<bool> {
    if task.origin != Origin::Found {
        return Ok(false);
    }
    let first = tx.first(FIRST_OF_TASK, values![task.id])?;
    let first = first.as_ref().and_then(parse_event);
    Ok(first.is_none_or(|first| first.name != EventType::PostFound))
}

fn earlier(tx: Tx<'_>, task: Option<TaskId>, event: &Event) -> SqlResult<Vec<EventType>> {
    let Some(task) = task else {
        return Ok(Vec::new());
    };
    let rows = tx.query(EARLIER, values![task, &event.id])?;
    Ok(rows
        .iter()
        .filter_map(parse_event)
        .map(|event| event.name)
        .collect())
}

/// Loads the backgrounds of one chat's events. An article is loaded once, since it may have thousands of copies.
struct Loader<'a> {
    filter: &'a EventFilter,
    roster: Roster<'a>,
    articles: HashMap<ArticleId, Option<Arc<Article>>>,
    now: Timestamp,
}

impl<'a> Loader<'a> {
    fn new(
        tx: Tx<'_>,
        filter: &'a EventFilter,
        config: &'a Config,
        now: Timestamp,
    ) -> SqlResult<Self> {
        Ok(Self {
            filter,
            roster: articles::roster(tx, config)?,
            articles: HashMap::new(),
            now,
        })
    }

    fn article(&mut self, tx: Tx<'_>, id: ArticleId) -> SqlResult<Option<Arc<Article>>> {
        if let Some(known) = self.articles.get(&id) {
            return Ok(known.clone());
        }
        let mut article = articles::load(tx, id, &self.roster, self.now)?;
        if let Some(article) = article.as_mut().filter(|_| !self.filter.labels.is_empty()) {
            // A client may read this chat, and is to hear of no other's posts.
            let is_taken = |task: &Task| self.filter.takes_labels(&task.labels);
            article
                .copies
                .retain(|copy| copy.task.as_ref().is_some_and(is_taken));
            article.jobs.clear();
        }
        let article = article
            .filter(|article| !article.copies.is_empty())
            .map(Arc::new);
        self.articles.insert(id, article.clone());
        Ok(article)
    }

    fn background(&mut self, tx: Tx<'_>, event: &Event) -> SqlResult<Background> {
        let row = event
            .task_id()
            .map(|id| find(tx, id))
            .transpose()?
            .flatten();
        let task = row.and_then(|row| task_from(&row).ok());
        let job = |id: JobId| tx.first("SELECT id, doc FROM jobs WHERE id = ?1", values![id]);
        let row = event.job_id().map(job).transpose()?.flatten();
        let job = row.and_then(|row| record::<Job>(&row).ok());
        let id = (event.article.as_ref().map(|article| article.id))
            .or(task.as_ref().and_then(|task| task.article))
            .or(job.as_ref().and_then(|job| job.article));
        let article = id.map(|id| self.article(tx, id)).transpose()?.flatten();

        let posts = match article.as_ref().filter(|_| event.article.is_some()) {
            Some(article) => article
                .copies
                .iter()
                .map(|copy| copy.task.as_ref())
                .collect(),
            None => vec![task.as_ref()],
        };
        let mut is_backlog = true;
        for post in posts {
            is_backlog =
                is_backlog && post.map_or(Ok(false), |post| is_of_first_reading(tx, post))?;
        }
        Ok(Background {
            earlier: earlier(tx, event.task_id(), event)?,
            task,
            job,
            article,
            is_backlog,
        })
    }
}

/// How soon the chat hears of each of these events, if at all.
pub(super) fn triage(
    tx: Tx<'_>,
    subscription: &Subscription,
    events: &[&Event],
    config: &Config,
    now: Timestamp,
) -> SqlResult<Vec<Option<Pace>>> {
    let filter = &subscription.filter;
    let name = memory_name(&subscription.channel);
    let before: ChatMemory = settings::load(tx, &name)?.unwrap_or_default();
    let mut memory = before.clone();
    let sleep = settings::load(tx, SLEEP)?;
    let mut loader = Loader::new(tx, filter, config, now)?;
    let mut paces = Vec::new();
    for event in events {
        let background = loader.background(tx, event)?;
        let is_of_other_labels =
            event.article.is_some() && background.article.is_none() && !filter.labels.is_empty();
        paces.push(match is_of_other_labels {
            true => None,
            false => memory.triage(event, &background, filter, sleep),
        });
    }
    if memory != before {
        settings::save(tx, &name, &memory)?;
    }
    Ok(paces)
}

/// Puts off those of a chat's new deliveries that may wait, or must. Any other takes all that wait along.
pub(super) fn defer<'a>(
    tx: Tx<'_>,
    channel: &str,
    deliveries: impl Iterator<Item = (i64, &'a Event, Pace)>,
    config: &Config,
    now: Timestamp,
) -> SqlResult<()> {
    let configured = config.channels.iter().find(|known| known.name == channel);
    let quiet_until = configured.and_then(|known| known.quiet_until(now, config.zone()));
    let earliest = quiet_until.unwrap_or(now);
    let sleep: Option<Sleep> = settings::load(tx, SLEEP)?;
    let is_held_up = quiet_until.is_some() || sleep.is_some_and(|sleep| sleep.is_catching_up(now));
    let mut is_urgent = false;
    for (number, event, pace) in deliveries {
        let subject = match event.subject() {
            subject if subject == REPORT && is_held_up => MISSED.into(),
            subject => subject,
        };
        if event.name == EventType::RunnerResumed {
            let unhurried = Pace::WithNextMessage as i64;
            tx.run(
                DROP_EARLIER_SLEEPS,
                values![channel, number, unhurried, &subject],
            )?;
        }
        is_urgent |= pace == Pace::Now && subject != REPORT;
        if pace != Pace::Now || is_held_up {
            let deferred = (pace as i64).max(quiet_until.is_some().into());
            let at = pace.due_at(now).max(earliest);
            tx.run(DEFER, values![channel, number, deferred, at, &subject])?;
        }
    }
    if is_urgent {
        release(tx, channel, earliest)?;
    }
    Ok(())
}

pub(super) fn release(tx: Tx<'_>, channel: &str, at: Timestamp) -> SqlResult<()> {
    tx.run(RELEASE, values![channel, at])
}

fn new_sleep(tx: Tx<'_>, now: Timestamp) -> SqlResult<Option<Sleep>> {
    let known = settings::load(tx, SLEEP)?;
    Ok(settings::last_run(tx)?.and_then(|last_run| Sleep::ending(last_run, now, known)))
}

impl Store {
    /// The backgrounds by their events' ids, and what the chat has been told.
    pub async fn chat_backgrounds(
        &self,
        subscription: Subscription,
        events: &[Event],
        config: Arc<Config>,
        now: Timestamp,
    ) -> Result<(BTreeMap<String, Background>, ChatMemory)> {
        let events = digest_order(events).into_iter().take(MOST_BACKGROUNDS);
        let events: Vec<Event> = events.cloned().collect();
        self.read(move |tx| {
            let mut loader = Loader::new(tx, &subscription.filter, &config, now)?;
            let mut backgrounds = BTreeMap::new();
            for event in &events {
                backgrounds.insert(event.id.clone(), loader.background(tx, event)?);
            }
            let memory = settings::load(tx, &memory_name(&subscription.channel))?;
            Ok((backgrounds, memory.unwrap_or_default()))
        })
        .await
    }

    /// Raises `runner.resumed`, once, if no runner has been at work for hours and a post was waiting for one.
    pub async fn note_sleep(&self, config: Arc<Config>, now: Timestamp) -> Result<()> {
        const WATCHED: &str = "SELECT id FROM tasks WHERE due_at IS NOT NULL LIMIT 1";
        if self.read(move |tx| new_sleep(tx, now)).await?.is_none() {
            return Ok(());
        }
        self.write(move |tx| {
            let Some(sleep) = new_sleep(tx, now)? else {
                return Ok(());
            };
            if tx.first(WATCHED, &[])?.is_some() {
                enqueue(tx, &sleep.event(config.zone()))?;
            }
            settings::save(tx, SLEEP, &sleep)
        })
        .await
    }

    pub async fn last_sleep(&self) -> Result<Option<Sleep>> {
        self.read(|tx| settings::load(tx, SLEEP)).await
    }

    /// Whether the chat should wait, so that what was missed in a sleep comes as one message.
    pub async fn is_catching_up(
        &self,
        channel: String,
        sleep: Sleep,
        awaits_report: bool,
        now: Timestamp,
    ) -> Result<bool> {
        self.read(move |tx| {
            let own_subject = EventType::RunnerResumed.family();
            let has_news = tx
                .first(OTHER_NEWS, values![&channel, now, own_subject])?
                .is_some();
            if has_news && !sleep.awaits_first_looks(now) {
                return Ok(false);
            }
            let due_by = if has_news { now } else { sleep.caught_up_at() };
            let look = tx.first(LOOK_DUE, values![due_by, after(due_by, LEASE)])?;
            Ok(awaits_report || look.is_some())
        })
        .await
    }
}
