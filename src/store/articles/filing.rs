//! Gives each post and each job its article.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use super::{insert, jobs_of, load_record, record_from, save, wake};
use crate::{
    domain::{
        article::{
            ArticleRecord,
            joining::{JOINS_WITHIN, SENT_AGAIN_WITHIN},
        },
        error::Error,
        id::{ArticleId, JobId},
        job::Job,
        message::message,
        task::{Task, title_key},
        time::after,
    },
    store::{
        damage::{self, RecordKind},
        page::record,
        sql::{SqlResult, SqlValue, Tx, placeholders, values},
        tasks::{host_name, task_from},
    },
};

/// The limits keep a list of thousands of posts with one title from taking quadratic time.
const MOST_NAMESAKES: i64 = 8;
const NAMESAKES: &str = "
    SELECT * FROM articles WHERE title_key = ?1 AND dated_at >= ?2 AND dated_at <= ?3
    ORDER BY dated_at DESC, id DESC LIMIT ?4";
const ON_PLATFORM: &str = "
    SELECT id, doc FROM tasks
    WHERE article = ?1 AND platform = ?2 AND merged_into IS NULL AND status <> 'cancelled' LIMIT 50";
const ON_HOST: &str = "
    SELECT id, doc FROM tasks
    WHERE article = ?1 AND platform = ?2 AND host = ?3 AND merged_into IS NULL AND status <> 'cancelled' LIMIT 50";
const ANOTHER_MEMBER: &str = "
    SELECT id FROM tasks WHERE article = ?1 AND id <> ?2 AND merged_into IS NULL
    UNION ALL SELECT id FROM jobs WHERE article = ?1 LIMIT 1";

/// The articles with this title that something sent at `time` may join, the nearest first.
fn namesakes(tx: Tx<'_>, title: Option<&str>, time: Timestamp) -> SqlResult<Vec<ArticleRecord>> {
    let key = title.and_then(title_key);
    let (from, to) = (after(time, -SENT_AGAIN_WITHIN), after(time, JOINS_WITHIN));
    let rows = tx.query(NAMESAKES, values![key.as_ref(), from, to, MOST_NAMESAKES])?;
    let mut found = rows
        .iter()
        .map(record_from)
        .collect::<SqlResult<Vec<_>>>()?;
    found.sort_by_key(|article| article.dated_at.duration_since(time).abs());
    Ok(found)
}

/// The article's other copies in the task's place.
fn beside(tx: Tx<'_>, article: ArticleId, task: &Task) -> SqlResult<Vec<Task>> {
    let rows = match task.web_host() {
        Some(_) => tx.query(ON_HOST, values![article, &task.platform, &host_name(task)])?,
        None => tx.query(ON_PLATFORM, values![article, &task.platform])?,
    };
    let mut present = damage::sound(RecordKind::Task, &rows, task_from);
    present.retain(|other| other.id != task.id && other.account == task.account);
    Ok(present)
}

/// A damaged job has no say.
fn sound_job(tx: Tx<'_>, id: Option<JobId>) -> SqlResult<Option<Job>> {
    let Some(id) = id else {
        return Ok(None);
    };
    let row = tx.first("SELECT id, doc FROM jobs WHERE id = ?1", values![id])?;
    Ok(row.and_then(|row| record(&row).ok()))
}

fn article_of_its_job(tx: Tx<'_>, task: &Task) -> SqlResult<Option<ArticleRecord>> {
    let job = sound_job(tx, task.job)?.filter(|job| !task.predates(job));
    match job.and_then(|job| job.article) {
        Some(id) => load_record(tx, id),
        None => Ok(None),
    }
}

fn article_by_title(tx: Tx<'_>, task: &Task) -> SqlResult<Option<ArticleRecord>> {
    for article in namesakes(tx, task.display_title(), task.sent_at())? {
        if article.takes_post(task, &beside(tx, article.id, task)?) {
            return Ok(Some(article));
        }
    }
    Ok(None)
}

fn new_article(task: &Task, now: Timestamp) -> ArticleRecord {
    ArticleRecord::planned(None, now).with_copy(task, now)
}

fn join(tx: Tx<'_>, task: &mut Task, article: &ArticleRecord, now: Timestamp) -> SqlResult<()> {
    task.article = Some(article.id);
    let joined = article.clone().with_copy(task, now);
    if joined == *article {
        return Ok(());
    }
    save(tx, &joined)
}

/// Files a task under its job's article, else a namesake, else a new one. With no job and no title it gets none.
pub(in crate::store) fn file_task(tx: Tx<'_>, task: &mut Task, now: Timestamp) -> SqlResult<()> {
    if let Some(article) = article_of_its_job(tx, task)? {
        return join(tx, task, &article, now);
    }
    if task.title_key().is_none() {
        task.article = None;
    } else if let Some(article) = article_by_title(tx, task)? {
        join(tx, task, &article, now)?;
    } else {
        task.article = insert(tx, &[new_article(task, now)])?.pop();
    }
    Ok(())
}

/// Gives an article of its own, many to a statement, to each of these new tasks that has nothing to join.
pub(in crate::store) fn file_alone<'a>(
    tx: Tx<'_>,
    tasks: impl Iterator<Item = &'a mut Task>,
    now: Timestamp,
) -> SqlResult<()> {
    let mut keys = HashSet::new();
    let mut in_place = HashMap::new();
    let (mut first, mut surplus) = (Vec::new(), Vec::new());
    for task in tasks.filter(|task| task.job.is_none()) {
        let Some(key) = task.title_key() else {
            continue;
        };
        let place = (task.platform.clone(), task.web_host(), task.account.clone());
        let count = in_place
            .entry((key.clone(), place, task.sent_at()))
            .or_insert(0);
        *count += i64::from(!task.awaiting_link);
        if keys.insert(key.clone()) {
            first.push((key, task));
        } else if *count > MOST_NAMESAKES && !task.awaiting_link {
            // Those before it fill its place in every article that it would be tried against.
            surplus.push((key, task));
        }
    }
    let mut taken = HashSet::new();
    for part in first.chunks(1_000) {
        let wanted: Vec<SqlValue> = part.iter().map(|(key, _)| key.into()).collect();
        let list = placeholders(0, wanted.len());
        let sql = format!("SELECT DISTINCT title_key FROM articles WHERE title_key IN ({list})");
        taken.extend(tx.column::<String>(&sql, &wanted)?);
    }
    first.retain(|(key, _)| !taken.contains(key));
    first.append(&mut surplus);
    let articles: Vec<_> = first
        .iter()
        .map(|(_, task)| new_article(task, now))
        .collect();
    for ((_, task), id) in first.into_iter().zip(insert(tx, &articles)?) {
        task.article = Some(id);
    }
    Ok(())
}

/// Moves a task to the article where it belongs after a change. A copy that is only retitled stays.
pub(in crate::store) fn refile(
    tx: Tx<'_>,
    before: &Task,
    task: &mut Task,
    now: Timestamp,
) -> SqlResult<()> {
    let Some(current) = task.article else {
        return file_task(tx, task, now);
    };
    let is_retitled = task.display_title() != before.display_title()
        && task
            .title_key()
            .is_some_and(|key| Some(key) != before.title_key());
    let is_redated = task.sent_at().duration_since(before.sent_at()).abs() > JOINS_WITHIN;
    let is_moved = task.job != before.job || task.article != before.article;
    if task.has_chosen_article || !(is_retitled || is_redated || is_moved) {
        return Ok(());
    }
    if let Some(article) = article_of_its_job(tx, task)? {
        join(tx, task, &article, now)?;
    } else if is_redated
        || (is_retitled
            && tx
                .first(ANOTHER_MEMBER, values![current, task.id])?
                .is_none())
    {
        file_task(tx, task, now)?;
    }
    wake(tx, Some(current))
}

/// Files a task where its owner says: under this article or, with none, under a new one.
pub(in crate::store) fn move_task(
    tx: Tx<'_>,
    task: &mut Task,
    to: Option<ArticleId>,
    now: Timestamp,
) -> SqlResult<()> {
    wake(tx, task.article)?;
    let Some(id) = to else {
        task.article = insert(tx, &[new_article(task, now)])?.pop();
        return Ok(());
    };
    let article =
        load_record(tx, id)?.ok_or_else(|| Error::new(message!("correct-no-such-article", id)))?;
    join(tx, task, &article, now)
}

/// Gives a job that publishes an article that article: its parent's, a namesake, or a new one.
pub(in crate::store) fn file_job(tx: Tx<'_>, job: &mut Job) -> SqlResult<()> {
    if job.title.is_none() && job.expect.is_empty() {
        return Ok(());
    }
    if job.title.is_none() {
        let parent = sound_job(tx, job.parent_id())?;
        job.article = parent.and_then(|parent| parent.article);
    }
    for article in namesakes(tx, job.title.as_deref(), job.started_at)? {
        let mut present = Vec::new();
        for platform in &job.expect {
            let rows = tx.query(ON_PLATFORM, values![article.id, platform])?;
            present.extend(damage::sound(RecordKind::Task, &rows, task_from));
        }
        if article.takes_job(job, &present, &jobs_of(tx, article.id)?) {
            job.article = Some(article.id);
            break;
        }
    }
    if job.article.is_none() {
        let planned = ArticleRecord::planned(job.title.clone(), job.started_at);
        job.article = insert(tx, &[planned])?.pop();
    }
    Ok(())
}
