//! The watchdog's round of the articles that may have settled.

use std::sync::Arc;

use jiff::Timestamp;

use super::{jobs_of, record_from, roster, save, tasks_of};
use crate::{
    config::Config,
    domain::{
        article::{Article, ArticleCopy},
        error::Result,
        id::ArticleId,
        task::Task,
    },
    store::{
        Store,
        outbox::enqueue,
        sql::{SqlResult, Tx, values},
    },
};

/// One transaction takes only so many, so that it holds up no look.
const WAKING: &str = "SELECT * FROM articles WHERE wake_at <= ?1 ORDER BY wake_at, id LIMIT 200";
const WAKE: &str = "UPDATE articles SET wake_at = 0 WHERE id = ?1 AND is_fresh = 1";
const WAKE_JOB: &str = "UPDATE jobs SET wake_at = 0 WHERE id = ?1 AND status = 'unconfirmed'";

/// Has the next round look at the article.
pub(in crate::store) fn wake(tx: Tx<'_>, article: Option<ArticleId>) -> SqlResult<()> {
    article.map_or(Ok(()), |id| tx.run(WAKE, values![id]))
}

/// Has the next round look at what rests on a task that has changed: its article, and a job that it could settle.
pub(in crate::store) fn wake_for(tx: Tx<'_>, task: &Task) -> SqlResult<()> {
    wake(tx, task.article)?;
    task.job.map_or(Ok(()), |id| tx.run(WAKE_JOB, values![id]))
}

fn tell(tx: Tx<'_>, config: &Config, now: Timestamp) -> SqlResult<()> {
    let roster = roster(tx, config)?;
    let place_of = |copy: &ArticleCopy| copy.site(config.platforms.get(&copy.platform));
    for row in tx.query(WAKING, values![now])? {
        let mut record = record_from(&row)?;
        let (jobs, tasks) = (jobs_of(tx, record.id)?, tasks_of(tx, record.id)?);
        let article = Article::new(&record, jobs, tasks, &roster, now);
        if let Some(event) = article.news(&record, place_of, now) {
            enqueue(tx, &event)?;
            record.told_verified = Some(article.verified());
            save(tx, &record)?;
        }
        let sql = "UPDATE articles SET wake_at = ?1 WHERE id = ?2";
        tx.run(sql, values![article.next_change(now), record.id])?;
    }
    Ok(())
}

impl Store {
    pub async fn watch_articles(&self, config: Arc<Config>, now: Timestamp) -> Result<()> {
        let is_due = move |tx: Tx<'_>| Ok(tx.first(WAKING, values![now])?.is_some());
        while self.read(is_due).await? {
            let config = config.clone();
            self.write(move |tx| tell(tx, &config, now)).await?;
        }
        Ok(())
    }
}
