//! Events, and their delivery to each channel: at least once, with a receipt.

use crate::config::channel::Channel;
use crate::domain::id::TaskId;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use super::{
    LEASE, Store, new_lease,
    sql::{Access, Row, SqlResult, Tx, Value, doc, values},
};
use crate::domain::{
    error::{Result, fault},
    event::Event,
    time::after,
};

/// A channel that is configured later still hears of what happened this shortly before.
const ROUTE_WITHIN: SignedDuration = SignedDuration::from_hours(3 * 24);
const DIGEST_EVERY: SignedDuration = SignedDuration::from_mins(1);
/// After this many failures in a row the channel is taken to be down, not its messages to be bad.
const FAILURES_WHEN_DOWN: i64 = 3;
const PAUSE_WHEN_DOWN: SignedDuration = SignedDuration::from_secs(30);
const LONG_QUEUE: usize = 20;
const DUE: &str = "SELECT event, batch, attempts, host FROM deliveries WHERE channel = ?1 AND status = 'waiting' AND at <= ?2";

/// One message to send, under the channel's lease.
#[derive(Clone, Debug)]
pub(crate) struct Parcel {
    pub events: Vec<Event>,
    /// The tries before this one.
    pub attempts: usize,
    channel: String,
    batch: i64,
    lease: String,
}

/// What is to become of a parcel, with the receipt or the error.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Settlement {
    Delivered(String),
    Retry {
        error: String,
        at: Timestamp,
        channel_paused_until: Timestamp,
    },
    Parked(String),
    /// Parks this and all that follows, until `notify retry`.
    Closed(String),
}

/// An event with where it stands on each channel.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Notification {
    #[serde(flatten)]
    pub event: Event,
    pub deliveries: Vec<Delivery>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Delivery {
    pub channel: String,
    /// `waiting`, `delivered` or `parked`.
    pub status: String,
    pub attempts: i64,
    pub delivered_at: Option<Timestamp>,
    pub receipt: Option<String>,
    pub next_try_at: Option<Timestamp>,
    pub error: Option<String>,
}

pub(super) fn enqueue(tx: Tx<'_>, event: &Event) -> SqlResult<()> {
    // A transaction that is run again after a lost answer makes no second copy.
    let sql = "INSERT INTO events (name, task, job, routed, doc) VALUES (?1, ?2, ?3, 0, ?4) ON CONFLICT (name) DO NOTHING";
    tx.run(
        sql,
        values![&event.id, event.task_id(), event.job_id(), doc(event)],
    )
}

fn address(tx: Tx<'_>, event: i64, channel: &str, now: Timestamp) -> SqlResult<()> {
    tx.run(
        "INSERT INTO channels (name) VALUES (?1) ON CONFLICT (name) DO NOTHING",
        values![channel],
    )?;
    let sql = "INSERT INTO deliveries (event, channel, status, attempts, at, host) VALUES (?1, ?2, 'waiting', 0, ?3, ?4) ON CONFLICT (event, channel) DO NOTHING";
    let host = tx.first(
        "SELECT host FROM tasks WHERE id = (SELECT task FROM events WHERE id = ?1)",
        values![event],
    )?;
    tx.run(
        sql,
        values![
            event,
            channel,
            now,
            &host.map(|row| row.text(0)).unwrap_or_default()
        ],
    )
}

/// The oldest. In a long queue the hosts take turns instead, so that one's thousands hold up no other's news.
fn next_delivery(
    tx: Tx<'_>,
    channel: &str,
    last_host: Option<String>,
    now: Timestamp,
) -> SqlResult<Option<Row>> {
    let mut oldest = tx.query(
        &format!("{DUE} ORDER BY event LIMIT {LONG_QUEUE}"),
        values![channel, now],
    )?;
    // What is about no one post, such as a list's acknowledgement, keeps its place.
    let Some(last_host) =
        last_host.filter(|_| oldest.len() == LONG_QUEUE && !oldest[0].text(3).is_empty())
    else {
        return Ok(oldest.drain(..).next());
    };
    match tx.first(
        &format!("{DUE} AND host > ?3 ORDER BY host, event LIMIT 1"),
        values![channel, now, &last_host],
    )? {
        None => tx.first(
            &format!("{DUE} ORDER BY host, event LIMIT 1"),
            values![channel, now],
        ),
        next => Ok(next),
    }
}

pub(super) fn notifications(
    tx: Tx<'_>,
    condition: &str,
    parameters: &[Value],
) -> SqlResult<Vec<Notification>> {
    let mut found = Vec::new();
    for row in tx.query(
        &format!("SELECT id, doc FROM events WHERE {condition}"),
        parameters,
    )? {
        let rows = tx.query(
            "SELECT channel, status, attempts, at, detail FROM deliveries WHERE event = ?1 ORDER BY channel",
            values![row.number(0)],
        )?;
        let deliveries = rows.iter().map(|row| {
            let (status, detail) = (row.text(1), row.optional_text(4).map(String::from));
            let is_delivered = status == "delivered";
            Delivery {
                channel: row.text(0),
                attempts: row.number(2),
                delivered_at: is_delivered.then(|| row.time(3)),
                receipt: detail.clone().filter(|_| is_delivered),
                next_try_at: (status == "waiting").then(|| row.time(3)),
                error: detail.filter(|_| !is_delivered),
                status,
            }
        });
        found.push(Notification {
            event: row.doc(1)?,
            deliveries: deliveries.collect(),
        });
    }
    Ok(found)
}

impl Store {
    /// Gives each new event a delivery for every channel that takes it. The runner does this, since
    /// the process that made the event may have had no configuration.
    pub async fn route(&self, channels: Vec<Channel>, now: Timestamp) -> Result<()> {
        const AT_ONCE: usize = 2_000;
        let mut has_more = self
            .read(|tx| tx.number("SELECT id FROM events WHERE routed = 0 LIMIT 1", &[]))
            .await?
            .is_some();
        // Not until none is left: a busy runner makes new ones all the time.
        while has_more {
            let channels = channels.clone();
            has_more = self
                .write(move |tx| {
                    let is_first_routing = tx.number("SELECT 1 FROM channels LIMIT 1", &[])?.is_none();
                    let rows = tx.query(
                        &format!("SELECT id, doc FROM events WHERE routed = 0 ORDER BY id LIMIT {AT_ONCE}"),
                        &[],
                    )?;
                    for row in &rows {
                        let event: Event = row.doc(1)?;
                        let is_history = is_first_routing && after(event.at, ROUTE_WITHIN) < now;
                        for channel in channels.iter().filter(|channel| channel.takes(event.kind) && !is_history) {
                            address(tx, row.number(0), &channel.name, now)?;
                        }
                        tx.run("UPDATE events SET routed = 1 WHERE id = ?1", values![row.number(0)])?;
                    }
                    Ok(rows.len() == AT_ONCE)
                })
                .await?;
        }
        Ok(())
    }

    /// The channel's next message: a digest of all that waits, or one event.
    pub async fn claim_outbox(
        &self,
        channel: String,
        as_digest: bool,
        now: Timestamp,
    ) -> Result<Option<Parcel>> {
        const FREE: &str = "SELECT closed_because, last_host FROM channels WHERE name = ?1 AND paused_until <= ?2 AND lease_until <= ?2 {unclaimed}";
        let name = channel.clone();
        if self
            .read(move |tx| {
                tx.number(
                    &format!("{DUE} ORDER BY event LIMIT 1"),
                    values![&name, now],
                )
            })
            .await?
            .is_none()
        {
            return Ok(None);
        }
        self.transact(Access::Claim, move |tx| {
            let Some(state) = tx.first(FREE, values![&channel, now])? else { return Ok(None) };
            if let Some(reason) = state.optional_text(0) {
                tx.run("UPDATE deliveries SET status = 'parked', detail = ?2 WHERE channel = ?1 AND status = 'waiting'", values![&channel, reason])?;
            }
            let Some(next) = next_delivery(tx, &channel, (!as_digest).then(|| state.text(1)), now)? else { return Ok(None) };
            let batch = next.optional_number(1).unwrap_or(next.number(0));
            let members = if as_digest { "channel = ?1 AND status = 'waiting' AND event >= ?2" } else { "channel = ?1 AND event = ?2" };
            if next.optional_number(1).is_none() {
                tx.run(&format!("UPDATE deliveries SET batch = ?2 WHERE {members} AND batch IS NULL"), values![&channel, batch])?;
            }
            let events = tx.docs(&format!("SELECT doc FROM events WHERE id IN (SELECT event FROM deliveries WHERE {members} AND batch = ?2) ORDER BY id"), values![&channel, batch])?;
            let lease = new_lease();
            // The minute is spent before the send, so that a crash cannot exceed it.
            let paused_until = if as_digest { after(now, DIGEST_EVERY) } else { now };
            tx.run("UPDATE channels SET lease = ?2, lease_until = ?3, paused_until = ?4, last_host = ?5 WHERE name = ?1", values![&channel, &lease, after(now, LEASE), paused_until, &next.text(3)])?;
            Ok(Some(Parcel { events, attempts: next.number(2) as usize, channel: channel.clone(), batch, lease }))
        })
        .await
    }

    /// Records how the try ended, unless the lease has gone to another runner.
    pub async fn settle(
        &self,
        parcel: Parcel,
        settlement: Settlement,
        now: Timestamp,
    ) -> Result<()> {
        self.write(move |tx| {
            let channel = &parcel.channel;
            let Some(state) = tx.first("SELECT failures, paused_until FROM channels WHERE name = ?1 AND lease = ?2 {locked}", values![channel, &parcel.lease])? else { return Ok(()) };
            let (mut failures, mut paused_until, mut closed) = (0, state.time(1), None);
            let (status, at, detail) = match &settlement {
                Settlement::Delivered(receipt) => ("delivered", now, receipt),
                Settlement::Parked(error) => ("parked", now, error),
                Settlement::Closed(error) => ("parked", now, *closed.insert(error)),
                Settlement::Retry { error, at, channel_paused_until } => {
                    failures = state.number(0) + 1;
                    let when_down = if failures >= FAILURES_WHEN_DOWN { after(now, PAUSE_WHEN_DOWN) } else { now };
                    paused_until = paused_until.max(*channel_paused_until).max(when_down);
                    ("waiting", *at, error)
                }
            };
            // Members never come before their batch, and a webhook's batch is its one event.
            let last = if parcel.events.len() == 1 { parcel.batch } else { i64::MAX };
            let sql = "UPDATE deliveries SET status = ?3, at = ?4, detail = ?5, attempts = attempts + 1 WHERE channel = ?1 AND status = 'waiting' AND event BETWEEN ?2 AND ?6 AND batch = ?2";
            tx.run(sql, values![channel, parcel.batch, status, at, detail, last])?;
            if status == "delivered" && state.number(0) >= FAILURES_WHEN_DOWN {
                // It is back, so what failed while it was down need not sit out its delay.
                tx.run("UPDATE deliveries SET at = ?2 WHERE channel = ?1 AND status = 'waiting' AND at > ?2", values![channel, now])?;
            }
            tx.run("UPDATE channels SET lease = NULL, lease_until = 0, failures = ?2, paused_until = ?3, closed_because = ?4 WHERE name = ?1", values![channel, failures, paused_until, closed])
        })
        .await
    }

    pub async fn notifications_of_task(&self, id: TaskId) -> Result<Vec<Notification>> {
        self.read(move |tx| notifications(tx, "task = ?1 ORDER BY id", values![id]))
            .await
    }

    /// The newest notifications, or only those that some channel has not accepted.
    pub async fn notifications(
        &self,
        only_undelivered: bool,
        most: usize,
    ) -> Result<Vec<Notification>> {
        let undelivered = format!(
            "id IN (SELECT event FROM (SELECT event FROM deliveries WHERE status <> 'delivered' ORDER BY event DESC LIMIT {most}) AS failed \
             UNION SELECT id FROM (SELECT id FROM events WHERE routed = 0 ORDER BY id DESC LIMIT {most}) AS unrouted)"
        );
        let condition = format!(
            "{} ORDER BY id DESC LIMIT {most}",
            if only_undelivered {
                &undelivered
            } else {
                "1 = 1"
            }
        );
        self.read(move |tx| notifications(tx, &condition, &[]))
            .await
    }

    /// The newest notifications that a channel has tried and not accepted.
    pub async fn failed_notifications(&self, most: usize) -> Result<Vec<Notification>> {
        let failed = "SELECT event FROM deliveries WHERE status <> 'delivered' AND detail IS NOT NULL ORDER BY event DESC";
        self.read(move |tx| {
            notifications(
                tx,
                &format!("id IN ({failed} LIMIT {most}) ORDER BY id DESC"),
                &[],
            )
        })
        .await
    }

    /// How many deliveries are waiting, and how many are parked.
    pub async fn backlog(&self) -> Result<(i64, i64)> {
        let sql = "SELECT COUNT(*) FROM deliveries WHERE status <> 'delivered' AND status = ?1";
        self.read(move |tx| {
            Ok((
                tx.number(sql, values!["waiting"])?.unwrap_or(0),
                tx.number(sql, values!["parked"])?.unwrap_or(0),
            ))
        })
        .await
    }

    /// Makes undelivered events due again: these, or all. Named events also go to a channel that never had them.
    pub async fn retry(
        &self,
        events: Vec<String>,
        channels: Vec<String>,
        now: Timestamp,
    ) -> Result<usize> {
        self.write(move |tx| {
            let mut spans = if events.is_empty() { vec![(0, i64::MAX)] } else { Vec::new() };
            for name in &events {
                let id = tx.number("SELECT id FROM events WHERE name = ?1", values![name])?.ok_or_else(|| fault!("there is no event {name}; `pubverify notify list` shows their ids"))?;
                channels.iter().try_for_each(|channel| address(tx, id, channel, now))?;
                spans.push((id, id));
            }
            let mut count = 0;
            for channel in &channels {
                tx.run("UPDATE channels SET closed_because = NULL, failures = 0 WHERE name = ?1", values![channel])?;
                // A message that may have arrived keeps its members and its id; a parked one is made anew.
                let sql = "UPDATE deliveries SET batch = CASE WHEN status = 'parked' THEN NULL ELSE batch END, status = 'waiting', attempts = 0, at = ?2 \
                           WHERE channel = ?1 AND status <> 'delivered' AND event BETWEEN ?3 AND ?4 RETURNING event";
                for &(first, last) in &spans {
                    count += tx.query(sql, values![channel, now, first, last])?.len();
                }
            }
            Ok(count)
        })
        .await
    }
}
