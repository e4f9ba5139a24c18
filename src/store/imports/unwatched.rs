//! The rows of posts that nobody watched when they were imported, for the account's figures.
//!
//! A row never moves to a task that appears later, so adding a post changes no closed window. It is given to that task
//! here, as it is loaded, so that no post counts twice.

use std::collections::HashMap;

use jiff::tz::TimeZone;

use crate::{
    domain::{
        id::TaskId,
        kpi::{
            PostName, Reading,
            import::{
                UnwatchedPost,
                matching::{bucket, titles},
                same_posts,
            },
        },
        task::{Task, TaskStatus},
    },
    store::{
        damage::{self, RecordKind},
        sql::{SqlResult, SqlRow, SqlValue, Tx, placeholders, values},
        tasks::find_by_key,
    },
};

/// The latest row of each, which has its name.
const NAMES: &str = "
    SELECT id, post, doc FROM readings WHERE id IN (
        SELECT MAX(id) FROM readings WHERE task IS NULL AND account = ?1 AND post IS NOT NULL GROUP BY post
    )";

/// The keys whose rows a later import has put on a task.
const WATCHED_SINCE: &str = "
    SELECT DISTINCT post, task FROM readings
    WHERE import_id IN (SELECT id FROM imports WHERE account = ?1) AND task IS NOT NULL
    AND post IN (SELECT post FROM readings WHERE task IS NULL AND account = ?1)";

/// Two rows of one import are two posts.
const SHARES_AN_IMPORT: &str = "
    SELECT 1 AS found FROM readings WHERE task = ?1
    AND import_id IN (SELECT import_id FROM readings WHERE task IS NULL AND account = ?2 AND post = ?3)
    LIMIT 1";

/// An account's unwatched posts. Only their names are held; their rows are read a post at a time.
pub(in crate::store) struct Unwatched {
    account: String,
    zone: TimeZone,
    /// The names of each post, or none once a task has taken it.
    posts: Vec<Vec<PostName>>,
    by_task: HashMap<TaskId, Vec<usize>>,
    by_title: HashMap<String, Vec<usize>>,
}

impl Unwatched {
    pub fn load(tx: Tx<'_>, account: &str, zone: &TimeZone) -> SqlResult<Self> {
        let name = |row: &SqlRow| Ok(PostName::stored(row.get("post")?, &row.json("doc")?));
        let names = damage::sound(
            RecordKind::Reading,
            &tx.query(NAMES, values![account])?,
            name,
        );
        let mut unwatched = Self {
            account: account.into(),
            zone: zone.clone(),
            posts: same_posts(names, zone),
            by_task: HashMap::new(),
            by_title: HashMap::new(),
        };
        if unwatched.posts.is_empty() {
            return Ok(unwatched);
        }
        let mut watched: HashMap<String, TaskId> = HashMap::new();
        for row in tx.query(WATCHED_SINCE, values![account])? {
            watched.insert(row.get("post")?, row.get("task")?);
        }
        for (at, names) in unwatched.posts.iter().enumerate() {
            let exact = &names[0];
            let mut task = names
                .iter()
                .find_map(|name| watched.get(&name.key).copied());
            if task.is_none() && !exact.is_only_titled() {
                let row = find_by_key(tx, &exact.key)?;
                task = row.map(|row| row.get("id")).transpose()?;
            }
            match (task, &exact.title) {
                (Some(task), _) => unwatched.by_task.entry(task).or_default().push(at),
                (None, Some(title)) => unwatched
                    .by_title
                    .entry(bucket(title))
                    .or_default()
                    .push(at),
                (None, None) => {}
            }
        }
        Ok(unwatched)
    }

    /// The rows of the task's post from times when it was not watched, oldest first. That post is then no longer
    /// among these.
    pub fn take(&mut self, tx: Tx<'_>, task: &Task) -> SqlResult<Vec<Reading>> {
        let own = match self.by_task.remove(&task.id) {
            Some(own) => own,
            None => Vec::from_iter(self.nearest(tx, task)?),
        };
        let names = own
            .into_iter()
            .map(|at| std::mem::take(&mut self.posts[at]));
        let names = Vec::from_iter(names.flatten());
        self.readings(tx, &names)
    }

    /// Gives `visit` each post that no task has taken.
    pub fn each(self, tx: Tx<'_>, mut visit: impl FnMut(UnwatchedPost)) -> SqlResult<()> {
        for names in self.posts.iter().filter(|names| !names.is_empty()) {
            let readings = self.readings(tx, names)?;
            visit(UnwatchedPost {
                key: names[0].key.clone(),
                title: names.iter().find_map(|name| name.title.clone()),
                url: readings.iter().find_map(|reading| reading.url.clone()),
                published_at: names.iter().find_map(|name| name.published_at),
                readings,
            });
        }
        Ok(())
    }

    /// The post with the task's title that was published nearest to it.
    fn nearest(&self, tx: Tx<'_>, task: &Task) -> SqlResult<Option<usize>> {
        // A twin that failed or was called off has the post's title too.
        let is_twin = matches!(task.status, TaskStatus::Failed | TaskStatus::Cancelled);
        if self.by_title.is_empty() || is_twin {
            return Ok(None);
        }
        let alike = titles(task).filter_map(|title| self.by_title.get(&bucket(title)));
        let apart =
            |&at: &usize| Some((self.posts[at].first()?.distance_to(task, &self.zone)?, at));
        let Some((_, at)) = alike.flatten().filter_map(apart).min() else {
            return Ok(None);
        };
        let key = &self.posts[at][0].key;
        let shared = tx.first(SHARES_AN_IMPORT, values![task.id, &self.account, key])?;
        Ok(shared.is_none().then_some(at))
    }

    fn readings(&self, tx: Tx<'_>, names: &[PostName]) -> SqlResult<Vec<Reading>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let keys = placeholders(1, names.len());
        let sql = format!(
            "SELECT id, doc FROM readings WHERE task IS NULL AND account = ?1 AND post IN ({keys}) ORDER BY at, id"
        );
        let keys = names.iter().map(|name| &name.key);
        let parameters =
            Vec::from_iter([&self.account].into_iter().chain(keys).map(SqlValue::from));
        let rows = tx.query(&sql, &parameters)?;
        Ok(damage::sound(RecordKind::Reading, &rows, |row| {
            row.json("doc")
        }))
    }
}
