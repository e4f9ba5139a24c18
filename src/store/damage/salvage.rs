//! A damaged task, put together again from what can still be read of it.

use std::fmt;

use jiff::Timestamp;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::{Map, Value as Json, json};
use url::Url;

use super::{RecordKind, keep};
use crate::{
    config::Config,
    domain::{
        id::TaskId,
        task::{Task, amend, requester::Requester},
    },
    store::{
        sql::{SqlResult, SqlRow, Tx, damaged, values},
        tasks::{context, history_of, save_amended},
    },
};

const COLUMNS: &str = "
    SELECT id, doc, platform, host, account, added_by, job, article, published_at FROM tasks WHERE id = ?1";

/// Replaces the record, of which a copy is kept. `link` is the post's, if the requester gave it.
pub(in crate::store) fn rebuild_task(
    tx: Tx<'_>,
    id: TaskId,
    link: Option<&str>,
    requester: &Requester,
    config: &Config,
    now: Timestamp,
) -> SqlResult<Task> {
    let row = tx.first(COLUMNS, values![id])?.ok_or_else(|| damaged(id))?;
    keep(tx, RecordKind::Task, &row, now)?;
    let mut task = sound_fields(&row);
    if Url::parse(&task.url).is_err() {
        let site = format!("https://{}/", row.get::<String>("host")?);
        task.url = link.map(String::from).or(link_of(tx, id)?).unwrap_or(site);
    }
    if task.first_url.is_empty() {
        task.first_url.clone_from(&task.url);
    }
    task.id = id;
    task.platform = row.get("platform")?;
    task.account = row.get("account")?;
    task.added_by = row.get("added_by")?;
    task.job = row.get("job")?;
    task.article = row.get("article")?;
    task.published_at = row.get("published_at")?;
    task.added_at = history_of(tx, id)?.first().map_or(now, |added| added.at);
    for label in tx.query(
        "SELECT name, value FROM labels WHERE task = ?1",
        values![id],
    )? {
        task.labels
            .entry(label.get("name")?)
            .or_insert(label.get("value")?);
    }

    let context = context(config, &task.platform, task.account.as_deref(), now);
    let rebuilt = amend::rebuild(task.clone(), requester, context)?;
    save_amended(tx, &task, &rebuilt, Some(requester), now)?;
    Ok(rebuilt.task)
}

/// A task of those fields of the document that can be read one by one.
fn sound_fields(row: &SqlRow) -> Task {
    let text: String = row.get("doc").unwrap_or_default();
    let mut fields = Map::new();
    // What comes before the error is all that is wanted.
    _ = serde_json::Deserializer::from_str(&text).deserialize_map(FieldsSoFar(&mut fields));
    fields.retain(|name, value| serde_json::from_value::<Task>(json!({name: value})).is_ok());
    serde_json::from_value(fields.into()).unwrap_or_default()
}

/// Keeps each field as it is read, so that a document that is cut short still gives its first ones.
struct FieldsSoFar<'a>(&'a mut Map<String, Json>);

impl<'de> Visitor<'de> for FieldsSoFar<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a task")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some((name, value)) = fields.next_entry()? {
            self.0.insert(name, value);
        }
        Ok(())
    }
}

/// The link in the newest event about the task or, where its key is an address, that.
fn link_of(tx: Tx<'_>, id: TaskId) -> SqlResult<Option<String>> {
    let sql = "SELECT doc FROM events WHERE task = ?1 ORDER BY id DESC LIMIT 1";
    let event = tx
        .first(sql, values![id])?
        .and_then(|row| row.json::<Json>("doc").ok());
    if let Some(link) = event
        .as_ref()
        .and_then(|event| event["task"]["url"].as_str())
    {
        return Ok(Some(link.into()));
    }
    let key = key_of(tx, id)?;
    Ok(key.and_then(|key| Some(format!("https://{}", key.strip_prefix("url:")?))))
}

fn key_of(tx: Tx<'_>, id: TaskId) -> SqlResult<Option<String>> {
    tx.value(
        "SELECT post FROM task_keys WHERE task = ?1 ORDER BY post",
        values![id],
    )
}

/// The task's link, or else its key, such as `csdn:101`.
pub(super) fn post_of(tx: Tx<'_>, id: TaskId) -> SqlResult<Option<String>> {
    Ok(link_of(tx, id)?.or(key_of(tx, id)?))
}
