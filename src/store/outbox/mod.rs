//! Events, and their delivery to each channel: at least once, with a receipt.
//!
//! Whoever makes an event only queues it, since that process may have no configuration. A runner
//! routes it to its own channels, then claims, sends and settles one message at a time.

mod channels;
mod chat;
mod evening;
mod routing;
mod sending;
#[cfg(test)]
mod tests;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub(crate) use self::{channels::AbsentChannel, evening::Evening, sending::Packing};
use super::{
    Store,
    sql::{SqlResult, SqlRow, SqlValue, Tx, doc, values},
};
use crate::domain::{
    error::Result,
    event::{Alert, Delivery, DeliveryStatus, Event, EventType, Notification, Undelivered},
    id::TaskId,
    message::{Message, Stored, message},
};

/// A transaction that is run again after a lost answer makes no second copy.
const INSERT_EVENT: &str = "
    INSERT INTO events (name, task, job, doc) VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT (name) DO NOTHING";
const DELIVERIES_OF_EVENT: &str = "
    SELECT channel, status, attempts, at, detail, message FROM deliveries
    WHERE event = ?1 ORDER BY channel";
/// `?2` is the last event that every channel was offered.
const UNDELIVERED: &str = "
    id IN (
        SELECT event FROM (
            SELECT event FROM deliveries WHERE status <> 'delivered' ORDER BY event DESC LIMIT ?1
        ) AS unaccepted
        UNION SELECT id FROM (SELECT id FROM events WHERE id > ?2 ORDER BY id DESC LIMIT ?1) AS unrouted
    )
    ORDER BY id DESC LIMIT ?1";
const FAILED: &str = "
    id IN (
        SELECT event FROM deliveries WHERE status <> 'delivered' AND detail IS NOT NULL
        ORDER BY event DESC LIMIT ?1
    )
    ORDER BY id DESC";
const BACKLOG: &str = "
    SELECT COUNT(*) FILTER (WHERE status = 'waiting') AS waiting, COUNT(*) FILTER (WHERE status <> 'waiting') AS parked
    FROM deliveries WHERE status <> 'delivered' AND (deferred = 0 OR attempts > 0)";

/// An event's `doc`. Its `text` is English, and all that an event of store 1 has.
#[derive(Serialize, Deserialize)]
struct EventRecord {
    #[serde(flatten)]
    event: Event,
    /// Read apart, so that damage here costs only the translation.
    #[serde(default)]
    message: serde_json::Value,
}

pub(super) fn enqueue(tx: Tx<'_>, event: &Event) -> SqlResult<()> {
    let record = EventRecord {
        event: event.clone(),
        message: serde_json::json!(Stored(event.text.clone())),
    };
    tx.run(
        INSERT_EVENT,
        values![&event.id, event.task_id(), event.job_id(), doc(&record)],
    )
}

fn parse_event(row: &SqlRow) -> Option<Event> {
    let EventRecord { mut event, message } = row.json("doc").ok()?;
    if let Ok(Stored(message)) = serde_json::from_value(message) {
        event.text = message;
    }
    Some(event)
}

/// From a row with `id`, `name` and `doc`. A damaged event becomes an error that says so, under the
/// same id: the owner hears that something was lost, and nothing waits behind it.
fn read_event(tx: Tx<'_>, row: &SqlRow) -> SqlResult<Event> {
    const BEFORE: &str = "SELECT doc FROM events WHERE id < ?1 ORDER BY id DESC LIMIT 10";
    if let Some(event) = parse_event(row) {
        return Ok(event);
    }
    let number: i64 = row.get("id")?;
    let before = tx
        .query(BEFORE, values![number])?
        .iter()
        .find_map(parse_event);
    let text = match tx
        .value("SELECT task FROM events WHERE id = ?1", values![number])?
        .flatten()
    {
        Some(TaskId(task)) => message!("notify-damaged-about-task", task),
        None => message!("notify-damaged"),
    };
    Ok(Event {
        id: row.get("name")?,
        ..Alert::new(EventType::StoreDamaged, text)
            .at(before.map_or(Timestamp::UNIX_EPOCH, |event| event.at))
    })
}

fn read_delivery(row: &SqlRow) -> SqlResult<Delivery> {
    // A damaged status is never sent, and `notify retry` mends it: just like a parked one.
    let status = row.variant("status").unwrap_or(DeliveryStatus::Parked);
    let at: Timestamp = row.get("at")?;
    let english: Option<String> = row.get("detail")?;
    let detail: Option<Message> = row.json("message").ok().or(english.map(Message::from));
    let is_delivered = status == DeliveryStatus::Delivered;
    Ok(Delivery {
        channel: row.get("channel")?,
        status,
        attempts: row.get("attempts")?,
        delivered_at: is_delivered.then_some(at),
        receipt: detail.clone().filter(|_| is_delivered),
        next_try_at: (status == DeliveryStatus::Waiting).then_some(at),
        error: detail.filter(|_| !is_delivered),
    })
}

/// `condition` is on the table `events`, and may go on with an order.
pub(super) fn notifications(
    tx: Tx<'_>,
    condition: &str,
    parameters: &[SqlValue],
) -> SqlResult<Vec<Notification>> {
    let mut found = Vec::new();
    for row in tx.query(
        &format!("SELECT id, name, doc FROM events WHERE {condition}"),
        parameters,
    )? {
        let deliveries = tx.query(DELIVERIES_OF_EVENT, values![row.get::<i64>("id")?])?;
        found.push(Notification {
            event: read_event(tx, &row)?,
            deliveries: deliveries
                .iter()
                .map(read_delivery)
                .collect::<SqlResult<_>>()?,
        });
    }
    Ok(found)
}

impl Store {
    /// Queues an event that goes with no other change.
    pub async fn announce(&self, event: Event) -> Result<()> {
        self.write(move |tx| enqueue(tx, &event)).await
    }

    pub async fn notification(&self, event_id: String) -> Result<Option<Notification>> {
        self.read(move |tx| Ok(notifications(tx, "name = ?1", values![&event_id])?.pop()))
            .await
    }

    pub async fn notifications_of_task(&self, id: TaskId) -> Result<Vec<Notification>> {
        self.read(move |tx| notifications(tx, "task = ?1 ORDER BY id", values![id]))
            .await
    }

    /// Newest first, as in the next two.
    pub async fn all_notifications(&self, most: u32) -> Result<Vec<Notification>> {
        self.read(move |tx| {
            notifications(
                tx,
                "1 = 1 ORDER BY id DESC LIMIT ?1",
                values![i64::from(most)],
            )
        })
        .await
    }

    /// Those that some channel has not accepted, or that one of `channels` has yet to be offered.
    pub async fn undelivered_notifications(
        &self,
        channels: Vec<String>,
        most: u32,
    ) -> Result<Vec<Notification>> {
        self.read(move |tx| {
            let offered = channels::offered_to_all(tx, &channels)?;
            notifications(tx, UNDELIVERED, values![i64::from(most), offered])
        })
        .await
    }

    /// Those that a channel has tried and not accepted.
    pub async fn failed_notifications(&self, most: usize) -> Result<Vec<Notification>> {
        self.read(move |tx| notifications(tx, FAILED, values![most as i64]))
            .await
    }

    pub async fn outbox_backlog(&self) -> Result<Undelivered> {
        self.read(|tx| {
            let Some(row) = tx.first(BACKLOG, &[])? else {
                return Ok(Undelivered::default());
            };
            Ok(Undelivered {
                waiting: row.get("waiting")?,
                parked: row.get("parked")?,
            })
        })
        .await
    }
}
