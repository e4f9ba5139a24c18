//! One message at a time for each channel, under the channel's lease.

use jiff::Timestamp;

use super::{channels::KnownChannel, chat, read_event};
use crate::{
    domain::{
        error::Result,
        event::{DeliveryStatus, Event, REPORT, Sent},
        message::{Stored, message},
        time::after,
    },
    store::{
        LEASE, Store, new_lease,
        sql::{SqlResult, SqlRow, Tx, TxMode, doc, values},
    },
};

const LONG_QUEUE: usize = 20;

/// Deliveries that are due, and wait behind no older one of their subject.
const READY: &str = "
    SELECT event, batch, attempts, host, subject FROM deliveries AS this
    WHERE channel = ?1 AND status = 'waiting' AND at <= ?2 AND event <= (
        SELECT MIN(event) FROM deliveries
        WHERE channel = ?1 AND status = 'waiting' AND subject = this.subject
    )";
/// Everything from `?2` on, but for reports (`?3`) and for subjects that wait in another message.
const FORM_DIGEST: &str = "
    UPDATE deliveries SET batch = ?2
    WHERE channel = ?1 AND status = 'waiting' AND batch IS NULL AND event >= ?2 AND subject <> ?3
    AND subject NOT IN (
        SELECT subject FROM deliveries
        WHERE channel = ?1 AND status = 'waiting' AND (event < ?2 OR batch IS NOT NULL)
    )";
const PARK_ALL: &str = "
    UPDATE deliveries SET status = 'parked', detail = ?2, message = ?3
    WHERE channel = ?1 AND status = 'waiting'";
const SETTLE: &str = "UPDATE deliveries SET status = ?3, at = ?4, detail = ?5, message = ?6, attempts = attempts + ?7";

/// How a channel takes its events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    OneByOne,
    /// At most a message a minute, with all that is waiting.
    Digest,
}

/// The deliveries that one message carries.
#[derive(Clone, Copy, Debug)]
enum Members {
    Event(i64),
    /// Named for its first event, and fixed before the first try.
    Batch(i64),
}

impl Members {
    /// A condition on `deliveries`, where `?1` is the channel, with the value of its `?2`.
    fn condition(self) -> (&'static str, i64) {
        match self {
            Self::Event(event) => ("channel = ?1 AND status = 'waiting' AND event = ?2", event),
            Self::Batch(first) => (
                "channel = ?1 AND status = 'waiting' AND event >= ?2 AND batch = ?2",
                first,
            ),
        }
    }
}

/// One message to send.
#[derive(Clone, Debug)]
pub(crate) struct Parcel {
    /// Oldest first.
    pub events: Vec<Event>,
    earlier_tries: usize,
    channel: String,
    members: Members,
    lease: String,
}

fn oldest_ready(tx: Tx<'_>, channel: &str, most: usize, now: Timestamp) -> SqlResult<Vec<SqlRow>> {
    tx.query(
        &format!("{READY} ORDER BY event LIMIT {most}"),
        values![channel, now],
    )
}

/// The oldest. In a long queue the hosts take turns instead, so that one's thousands hold up no other's news.
fn next_in_turn(tx: Tx<'_>, channel: &KnownChannel, now: Timestamp) -> SqlResult<Option<SqlRow>> {
    let name = &channel.name;
    let oldest = oldest_ready(tx, name, LONG_QUEUE, now)?;
    // What is about no one post, such as a list's acknowledgement, keeps its place.
    if oldest.len() < LONG_QUEUE || oldest[0].get::<String>("host")?.is_empty() {
        return Ok(oldest.into_iter().next());
    }
    let next_host = format!("{READY} AND host > ?3 ORDER BY host, event LIMIT 1");
    match tx.first(&next_host, values![name, now, &channel.state.last_host])? {
        None => tx.first(
            &format!("{READY} ORDER BY host, event LIMIT 1"),
            values![name, now],
        ),
        next => Ok(next),
    }
}

/// The oldest. A message that goes out anyway takes along all that was put off.
fn next_for_digest(tx: Tx<'_>, channel: &str, now: Timestamp) -> SqlResult<Option<SqlRow>> {
    let Some(next) = oldest_ready(tx, channel, 1, now)?.pop() else {
        return Ok(None);
    };
    if next.get::<String>("subject")? == REPORT || next.get::<Option<i64>>("batch")?.is_some() {
        return Ok(Some(next));
    }
    chat::release(tx, channel, now)?;
    Ok(oldest_ready(tx, channel, 1, now)?.pop())
}

/// The message that `next` goes out in.
fn pack(tx: Tx<'_>, channel: &str, next: &SqlRow, packing: Packing) -> SqlResult<Members> {
    let event = next.get("event")?;
    let subject: String = next.get("subject")?;
    if packing == Packing::OneByOne || subject == REPORT {
        return Ok(Members::Event(event));
    }
    if let Some(batch) = next.get("batch")? {
        return Ok(Members::Batch(batch));
    }
    tx.run(FORM_DIGEST, values![channel, event, REPORT])?;
    // Even if later events of its subject wait in another message, as after `notify retry`.
    tx.run(
        "UPDATE deliveries SET batch = ?2 WHERE channel = ?1 AND event = ?2",
        values![channel, event],
    )?;
    Ok(Members::Batch(event))
}

fn events_of(tx: Tx<'_>, channel: &str, members: Members) -> SqlResult<Vec<Event>> {
    let (condition, key) = members.condition();
    let carried = format!("SELECT event FROM deliveries WHERE {condition}");
    let sql = format!("SELECT id, name, doc FROM events WHERE id IN ({carried}) ORDER BY id");
    let rows = tx.query(&sql, values![channel, key])?;
    rows.iter().map(|row| read_event(tx, row)).collect()
}

fn claim(tx: Tx<'_>, name: &str, packing: Packing, now: Timestamp) -> SqlResult<Option<Parcel>> {
    let channel = KnownChannel::take(tx, name, "{unclaimed}", now)?;
    let Some(mut channel) = channel.filter(|channel| channel.state.is_free(now)) else {
        return Ok(None);
    };
    if let Some(reason) = &channel.state.closed_because {
        let message = Stored(message!("notify-switched-off"));
        tx.run(PARK_ALL, values![name, reason, doc(&message)])?;
        return Ok(None);
    }
    let next = match packing {
        Packing::OneByOne => next_in_turn(tx, &channel, now)?,
        Packing::Digest => next_for_digest(tx, name, now)?,
    };
    let Some(next) = next else { return Ok(None) };
    let members = pack(tx, name, &next, packing)?;

    let lease = new_lease();
    channel.state.lease = Some(lease.clone());
    channel.state.lease_until = after(now, LEASE);
    channel.state.last_host = next.get("host")?;
    if packing == Packing::Digest {
        channel.state.spend_minute(now);
    }
    channel.save(tx)?;
    Ok(Some(Parcel {
        events: events_of(tx, name, members)?,
        earlier_tries: next.get::<i64>("attempts")? as usize,
        channel: name.into(),
        members,
        lease,
    }))
}

fn settle(
    tx: Tx<'_>,
    parcel: &Parcel,
    sent: &Sent,
    now: Timestamp,
) -> SqlResult<Option<DeliveryStatus>> {
    let channel = KnownChannel::take(tx, &parcel.channel, "{locked}", now)?;
    let held = channel.filter(|channel| channel.state.lease.as_ref() == Some(&parcel.lease));
    let Some(mut channel) = held else {
        return Ok(None);
    };
    let settlement = channel.state.settle(sent, parcel.earlier_tries, now);
    let (condition, key) = parcel.members.condition();
    tx.run(
        &format!("{SETTLE} WHERE {condition}"),
        values![
            &parcel.channel,
            key,
            &settlement.status.to_string(),
            settlement.at,
            &sent.detail().to_string(),
            doc(&Stored(sent.detail().clone())),
            settlement.counts_as_try,
        ],
    )?;
    if settlement.ends_outage {
        channel.make_all_due(tx, now)?;
    }
    channel.save(tx)?;
    Ok(Some(settlement.status))
}

impl Store {
    /// The channel's next message, if it may send one now.
    pub async fn claim_outbox(
        &self,
        channel: String,
        packing: Packing,
        now: Timestamp,
    ) -> Result<Option<Parcel>> {
        let name = channel.clone();
        if self
            .read(move |tx| oldest_ready(tx, &name, 1, now))
            .await?
            .is_empty()
        {
            return Ok(None);
        }
        self.transact(TxMode::Claim, move |tx| claim(tx, &channel, packing, now))
            .await
    }

    /// Records how the try ended. `None` if the lease has gone to another runner.
    pub async fn settle(
        &self,
        parcel: Parcel,
        sent: Sent,
        now: Timestamp,
    ) -> Result<Option<DeliveryStatus>> {
        self.write(move |tx| settle(tx, &parcel, &sent, now)).await
    }
}
