//! Which channel is owed which event.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{
    AbsentChannel,
    channels::{self, KnownChannel},
    chat, parse_event, read_event,
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        event::{Event, MOST_TRIES, Subscription},
        message::message,
        time::after,
    },
    store::{
        Store,
        sql::{SqlResult, SqlValue, Tx, values},
    },
};

/// A new channel still hears of what happened this shortly before.
const RECENT: SignedDuration = SignedDuration::from_hours(3 * 24);
const AT_ONCE: usize = 2_000;

const EVENTS: &str = "
    SELECT id, name, doc, COALESCE((SELECT host FROM tasks WHERE tasks.id = events.task), '') AS host
    FROM events";
const STRANDED: &str =
    "id IN (SELECT event FROM deliveries WHERE status <> 'delivered' AND channel = ?1) ORDER BY id";
/// Never the last try, which many new events could otherwise use up within minutes.
const HURRY_SUBJECT: &str = "
    UPDATE deliveries SET at = ?3
    WHERE channel = ?1 AND subject = ?2 AND status = 'waiting' AND at > ?3 AND attempts + 1 < ?4";
/// A message that may have arrived keeps its members and its id; a parked one is made anew.
const QUEUE_AGAIN: &str = "
    UPDATE deliveries
    SET batch = CASE WHEN status = 'parked' THEN NULL ELSE batch END, status = 'waiting', attempts = 0, at = ?2
    WHERE channel = ?1 AND status <> 'delivered' AND event BETWEEN ?3 AND ?4
    RETURNING event";

/// An event, with what its deliveries need.
struct QueuedEvent {
    number: i64,
    host: String,
    event: Event,
}

impl QueuedEvent {
    fn select(tx: Tx<'_>, condition: &str, parameters: &[SqlValue]) -> SqlResult<Vec<Self>> {
        let rows = tx.query(&format!("{EVENTS} WHERE {condition}"), parameters)?;
        rows.iter()
            .map(|row| {
                Ok(Self {
                    number: row.get("id")?,
                    host: row.get("host")?,
                    event: read_event(tx, row)?,
                })
            })
            .collect()
    }

    fn suits(&self, subscription: &Subscription) -> bool {
        subscription.filter.takes(&self.event)
    }
}

/// Gives the channel a delivery of each event that it never had.
fn address<'a>(
    tx: Tx<'_>,
    channel: &str,
    events: impl Iterator<Item = &'a QueuedEvent>,
    now: Timestamp,
) -> SqlResult<()> {
    let row = |queued: &QueuedEvent| {
        let subject = queued.event.subject();
        values![
            queued.number,
            channel,
            "waiting",
            0_i64,
            now,
            &queued.host,
            &subject
        ]
        .to_vec()
    };
    tx.insert(
        "deliveries (event, channel, status, attempts, at, host, subject)",
        events.map(row).collect(),
        "ON CONFLICT (event, channel) DO NOTHING",
    )
    .map(drop)
}

fn newest_event(tx: Tx<'_>) -> SqlResult<i64> {
    Ok(tx
        .value("SELECT id FROM events ORDER BY id DESC LIMIT 1", &[])?
        .unwrap_or(0))
}

/// The newest event that is not recent.
fn end_of_history(tx: Tx<'_>, now: Timestamp) -> SqlResult<i64> {
    const PAGE: &str = "SELECT id, doc FROM events WHERE id < ?1 ORDER BY id DESC LIMIT 200";
    let mut last = i64::MAX;
    loop {
        let rows = tx.query(PAGE, values![last])?;
        if rows.is_empty() {
            return Ok(0);
        }
        for row in &rows {
            last = row.get("id")?;
            if parse_event(row).is_some_and(|event| after(event.at, RECENT) < now) {
                return Ok(last);
            }
        }
    }
}

/// The last event that a channel new to the store does not hear of.
fn starting_point(
    tx: Tx<'_>,
    known: &[KnownChannel],
    subscriptions: &[Subscription],
    now: Timestamp,
) -> SqlResult<i64> {
    let joined = known
        .iter()
        .filter(|channel| channel.is_among(subscriptions));
    if let Some(told) = joined.map(|channel| channel.routed_to).max() {
        return Ok(told);
    }
    let history = end_of_history(tx, now)?;
    let told_elsewhere = known.iter().map(|channel| channel.routed_to).max();
    Ok(told_elsewhere.map_or(history, |told| told.min(history)))
}

fn register(tx: Tx<'_>, subscriptions: &[Subscription], now: Timestamp) -> SqlResult<()> {
    let known = KnownChannel::all(tx)?;
    for Subscription { channel, .. } in subscriptions {
        if known.iter().all(|known| known.name != *channel) {
            let start = starting_point(tx, &known, subscriptions, now)?;
            tx.run(
                "INSERT INTO channels (name, routed_to) VALUES (?1, ?2)",
                values![channel, start],
            )?;
        }
    }
    Ok(())
}

fn is_routed(tx: Tx<'_>, subscriptions: &[Subscription], now: Timestamp) -> SqlResult<bool> {
    let newest = newest_event(tx)?;
    let is_current = |channel: &KnownChannel| {
        channel.is_among(subscriptions)
            && channel.fingerprint.is_some()
            && channel.routed_to >= newest
            && !channel.state.is_ahead_of(now)
    };
    Ok(KnownChannel::all(tx)?
        .into_iter()
        .filter(is_current)
        .count()
        == subscriptions.len())
}

/// Gives a chat a delivery of each event that it is to hear, and says which those are.
fn address_to_chat<'a>(
    tx: Tx<'_>,
    subscription: &Subscription,
    events: &'a [QueuedEvent],
    config: &Config,
    now: Timestamp,
) -> SqlResult<Vec<&'a QueuedEvent>> {
    // An article's labels are its copies', which only the store knows.
    let may_suit = |queued: &&QueuedEvent| match queued.event.article {
        Some(_) => subscription.filter.takes_type(queued.event.name),
        None => queued.suits(subscription),
    };
    let offered = Vec::from_iter(events.iter().filter(may_suit));
    let events = Vec::from_iter(offered.iter().map(|queued| &queued.event));
    let paces = chat::triage(tx, subscription, &events, config, now)?;
    let taken = || {
        offered
            .iter()
            .zip(&paces)
            .filter_map(|(queued, pace)| Some((*queued, (*pace)?)))
    };
    let channel = &subscription.channel;
    address(tx, channel, taken().map(|(queued, _)| queued), now)?;
    let deliveries = taken().map(|(queued, pace)| (queued.number, &queued.event, pace));
    chat::defer(tx, channel, deliveries, config, now)?;
    Ok(taken().map(|(queued, _)| queued).collect())
}

/// Offers the channel its next events, and says whether more are left.
fn route_some(
    tx: Tx<'_>,
    subscription: &Subscription,
    config: &Config,
    now: Timestamp,
) -> SqlResult<bool> {
    let name = &subscription.channel;
    let Some(mut channel) = KnownChannel::take(tx, name, "{locked}", now)? else {
        return Ok(false);
    };
    let events = QueuedEvent::select(
        tx,
        "id > ?1 ORDER BY id LIMIT ?2",
        values![channel.routed_to, AT_ONCE as i64],
    )?;
    let taken = if subscription.is_chat {
        address_to_chat(tx, subscription, &events, config, now)?
    } else {
        let taken = Vec::from_iter(events.iter().filter(|queued| queued.suits(subscription)));
        address(tx, name, taken.iter().copied(), now)?;
        taken
    };
    if channel.state.failures > 0 {
        // News must not wait for hours behind an older event of its subject, when the channel may be back.
        for queued in taken {
            tx.run(
                HURRY_SUBJECT,
                values![name, &queued.event.subject(), now, MOST_TRIES],
            )?;
        }
    }
    channel.routed_to = events.last().map_or(channel.routed_to, |last| last.number);
    channel.fingerprint = Some(subscription.fingerprint.clone());
    channel.save(tx)?;
    Ok(events.len() == AT_ONCE)
}

/// Moves what waits for `old` to the channels that take it or, if none does, to all that no label narrows.
fn hand_over(tx: Tx<'_>, old: &str, heirs: &[Subscription], now: Timestamp) -> SqlResult<()> {
    let Some(mut channel) = KnownChannel::take(tx, old, "{locked}", now)? else {
        return Ok(());
    };
    let events = QueuedEvent::select(tx, STRANDED, values![old])?;
    let suits_none = |queued: &QueuedEvent| !heirs.iter().any(|heir| queued.suits(heir));
    for heir in heirs {
        let taken = events.iter().filter(|queued| {
            queued.suits(heir) || (suits_none(queued) && heir.filter.labels.is_empty())
        });
        address(tx, &heir.channel, taken, now)?;
    }
    tx.run(
        "DELETE FROM deliveries WHERE status <> 'delivered' AND channel = ?1",
        values![old],
    )?;
    // Should another runner still serve it, that one is offered these events again.
    if let Some(first) = events.first() {
        channel.routed_to = channel.routed_to.min(first.number - 1);
    }
    channel.fingerprint = None;
    channel.save(tx)
}

fn find(tx: Tx<'_>, id: &str) -> SqlResult<QueuedEvent> {
    let found = QueuedEvent::select(tx, "name = ?1", values![id])?.pop();
    Ok(found.ok_or_else(|| Error::new(message!("notify-no-such-event", id)).not_found())?)
}

impl Store {
    /// Gives these channels a delivery of each event that they take and have not been offered.
    pub async fn route(
        &self,
        subscriptions: Vec<Subscription>,
        config: Arc<Config>,
        now: Timestamp,
    ) -> Result<()> {
        let asked = subscriptions.clone();
        let mut has_more = !self.read(move |tx| is_routed(tx, &asked, now)).await?;
        // Not until none is left: a busy runner makes new ones all the time.
        while has_more {
            let (subscriptions, config) = (subscriptions.clone(), config.clone());
            let route_all = move |tx: Tx<'_>| {
                register(tx, &subscriptions, now)?;
                let mut has_more = false;
                for subscription in &subscriptions {
                    has_more |= route_some(tx, subscription, &config, now)?;
                }
                Ok(has_more)
            };
            has_more = self.write(route_all).await?;
        }
        Ok(())
    }

    /// Hands what waits for channels that are not `configured` to `heirs`, and says which those were.
    pub async fn hand_over(
        &self,
        configured: Vec<String>,
        heirs: Vec<Subscription>,
        now: Timestamp,
    ) -> Result<Vec<AbsentChannel>> {
        self.write(move |tx| {
            let absent = channels::absent(tx, &configured)?;
            for channel in &absent {
                hand_over(tx, &channel.name, &heirs, now)?;
            }
            Ok(absent)
        })
        .await
    }

    /// Makes undelivered events due again: these, or all. Named events also go to a channel that never had them.
    pub async fn retry(
        &self,
        event_ids: Vec<String>,
        channels: Vec<String>,
        now: Timestamp,
    ) -> Result<usize> {
        self.write(move |tx| {
            let named: Vec<QueuedEvent> = event_ids
                .iter()
                .map(|id| find(tx, id))
                .collect::<SqlResult<_>>()?;
            let mut spans: Vec<_> = named
                .iter()
                .map(|queued| (queued.number, queued.number))
                .collect();
            if spans.is_empty() {
                spans.push((0, i64::MAX));
            }
            let mut queued = 0;
            for name in &channels {
                let Some(mut channel) = KnownChannel::take(tx, name, "{locked}", now)? else {
                    continue;
                };
                channel.state.closed_because = None;
                channel.state.failures = 0;
                channel.save(tx)?;
                address(tx, name, named.iter(), now)?;
                for &(first, last) in &spans {
                    queued += tx
                        .query(QUEUE_AGAIN, values![name, now, first, last])?
                        .len();
                }
            }
            Ok(queued)
        })
        .await
    }
}
