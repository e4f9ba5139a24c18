//! Stored articles, and the identities of the accounts that their copies are on.

mod backfill;
mod claims;
mod filing;
mod news;

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;

pub(super) use self::{
    backfill::backfill,
    claims::claims,
    filing::{file_alone, file_job, file_task, move_task, refile},
    news::{wake, wake_for},
};
use super::{
    PageRange, Store,
    damage::{self, RecordKind},
    page::record,
    sql::{SqlResult, SqlRow, SqlValue, Tx, placeholders, values},
    tasks::{Filter, select},
};
use crate::{
    config::Config,
    domain::{
        article::{Article, ArticleRecord},
        error::Result,
        id::ArticleId,
        identity::Roster,
        job::Job,
        task::{Task, title_key},
    },
};

const COLUMNS: &str = "title, title_key, dated_at, is_sent, is_fresh, told_verified";

/// It steps from one author to the next in the index. `DISTINCT` would read every post, at each post's first look.
const LISTED_AUTHORS: &str = "
    WITH RECURSIVE authors (author) AS (
        SELECT MIN(listed_author) FROM tasks WHERE account = ?1 AND listed_author IS NOT NULL
        UNION ALL
        SELECT (SELECT MIN(listed_author) FROM tasks WHERE account = ?1 AND listed_author > author)
        FROM authors WHERE author IS NOT NULL
    ) SELECT author FROM authors WHERE author IS NOT NULL";

/// In the order of [`COLUMNS`].
fn columns(article: &ArticleRecord) -> Vec<SqlValue> {
    let key = article.title.as_deref().and_then(title_key);
    values![
        article.title.as_ref(),
        key.as_ref(),
        article.dated_at,
        article.is_sent,
        article.is_fresh,
        article.told_verified.map(|count| count as i64),
    ]
    .to_vec()
}

fn record_from(row: &SqlRow) -> SqlResult<ArticleRecord> {
    let told_verified: Option<i64> = row.get("told_verified")?;
    Ok(ArticleRecord {
        id: row.get("id")?,
        title: row.get("title")?,
        dated_at: row.get("dated_at")?,
        is_sent: row.get("is_sent")?,
        is_fresh: row.get("is_fresh")?,
        told_verified: told_verified.and_then(|count| count.try_into().ok()),
    })
}

fn load_record(tx: Tx<'_>, id: ArticleId) -> SqlResult<Option<ArticleRecord>> {
    let row = tx.first("SELECT * FROM articles WHERE id = ?1", values![id])?;
    row.as_ref().map(record_from).transpose()
}

/// Saves new articles, and gives their ids in the same order.
fn insert(tx: Tx<'_>, articles: &[ArticleRecord]) -> SqlResult<Vec<ArticleId>> {
    let rows = articles.iter().map(columns).collect();
    tx.insert_for_ids(&format!("articles ({COLUMNS})"), rows)
}

fn save(tx: Tx<'_>, article: &ArticleRecord) -> SqlResult<()> {
    let row = columns(article);
    let placeholders = placeholders(1, row.len());
    let sql = format!("UPDATE articles SET ({COLUMNS}) = ({placeholders}) WHERE id = ?1");
    tx.run(&sql, &[vec![article.id.into()], row].concat())
}

fn jobs_of(tx: Tx<'_>, id: ArticleId) -> SqlResult<Vec<Job>> {
    let sql = "SELECT id, doc FROM jobs WHERE article = ?1 ORDER BY id";
    let rows = tx.query(sql, values![id])?;
    Ok(damage::sound(RecordKind::Job, &rows, record))
}

fn tasks_of(tx: Tx<'_>, id: ArticleId) -> SqlResult<Vec<Task>> {
    let filter = Filter {
        article: Some(id),
        ..Filter::default()
    };
    select(tx, &filter, PageRange::ALL)
}

/// The team, with what the accounts' own posts have shown of their identities.
pub(super) fn roster<'a>(tx: Tx<'_>, config: &'a Config) -> SqlResult<Roster<'a>> {
    let mut listed = Vec::new();
    for account in &config.accounts {
        for row in tx.query(LISTED_AUTHORS, values![&account.name])? {
            listed.extend(
                row.json("author")
                    .ok()
                    .map(|author| (account.name.clone(), author)),
            );
        }
    }
    Ok(Roster::new(
        config.team(),
        &config.platforms.catalogue,
        &listed,
    ))
}

/// The article as it stands.
pub(super) fn load(
    tx: Tx<'_>,
    id: ArticleId,
    roster: &Roster<'_>,
    now: Timestamp,
) -> SqlResult<Option<Article>> {
    let Some(record) = load_record(tx, id)? else {
        return Ok(None);
    };
    let (jobs, tasks) = (jobs_of(tx, id)?, tasks_of(tx, id)?);
    Ok(Some(Article::new(&record, jobs, tasks, roster, now)))
}

/// The titles of those that have one.
pub(super) fn titles(tx: Tx<'_>, ids: &[ArticleId]) -> SqlResult<HashMap<ArticleId, String>> {
    let mut titles = HashMap::new();
    for part in ids.chunks(1_000) {
        let wanted = placeholders(0, part.len());
        let sql =
            format!("SELECT id, title FROM articles WHERE title IS NOT NULL AND id IN ({wanted})");
        let parameters: Vec<SqlValue> = part.iter().map(|&id| id.into()).collect();
        for row in tx.query(&sql, &parameters)? {
            titles.insert(row.get("id")?, row.get("title")?);
        }
    }
    Ok(titles)
}

impl Store {
    /// Those of the articles that exist, in the order given.
    pub async fn articles(
        &self,
        ids: Vec<ArticleId>,
        config: Arc<Config>,
        now: Timestamp,
    ) -> Result<Vec<Article>> {
        self.read(move |tx| {
            let roster = roster(tx, &config)?;
            let loaded = ids.iter().map(|&id| load(tx, id, &roster, now));
            loaded.filter_map(SqlResult::transpose).collect()
        })
        .await
    }

    /// A page of the articles that have a task which passes the filter, the newest first.
    pub async fn article_ids(&self, filter: Filter, page: PageRange) -> Result<Vec<ArticleId>> {
        self.read(move |tx| super::tasks::article_ids(tx, &filter, page))
            .await
    }
}
