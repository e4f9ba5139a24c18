//! The channels that the store knows, which need not be those of any one configuration.

use jiff::Timestamp;

use crate::{
    domain::{
        error::Result,
        event::{ChannelState, Subscription},
    },
    store::{
        Store,
        sql::{SqlResult, SqlRow, Tx, values},
    },
};

const COLUMNS: &str = "
    name, routed_to, fingerprint, paused_until, lease, lease_until, failures, closed_because, last_host, written_at";
const SAVE: &str = "
    UPDATE channels
    SET routed_to = ?2, fingerprint = ?3, paused_until = ?4, lease = ?5, lease_until = ?6, failures = ?7,
        closed_because = ?8, last_host = ?9, written_at = ?10
    WHERE name = ?1";
const MAKE_DUE: &str =
    "UPDATE deliveries SET at = ?2 WHERE channel = ?1 AND status = 'waiting' AND at > ?2";
const COUNT_UNDELIVERED: &str =
    "SELECT COUNT(*) FROM deliveries WHERE status <> 'delivered' AND channel = ?1";

/// A row of `channels`.
pub(super) struct KnownChannel {
    pub name: String,
    /// The last event that it was offered. Each channel has its own, so no runner can take another's events.
    pub routed_to: i64,
    /// `None` while no runner is known to serve it.
    pub fingerprint: Option<String>,
    pub state: ChannelState,
}

/// A channel that a runner has served, and that the configuration lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AbsentChannel {
    pub name: String,
    pub undelivered: i64,
}

impl KnownChannel {
    fn read(row: &SqlRow) -> SqlResult<Self> {
        Ok(Self {
            name: row.get("name")?,
            routed_to: row.get("routed_to")?,
            fingerprint: row.get("fingerprint")?,
            state: ChannelState {
                paused_until: row.get("paused_until")?,
                lease: row.get("lease")?,
                lease_until: row.get("lease_until")?,
                failures: row.get("failures")?,
                closed_because: row.get("closed_because")?,
                last_host: row.get("last_host")?,
                written_at: row.get("written_at")?,
            },
        })
    }

    pub fn all(tx: Tx<'_>) -> SqlResult<Vec<Self>> {
        let rows = tx.query(
            &format!("SELECT {COLUMNS} FROM channels ORDER BY name"),
            &[],
        )?;
        rows.iter().map(Self::read).collect()
    }

    /// The channel, to be changed and saved. `lock` is `{locked}` or `{unclaimed}`.
    pub fn take(tx: Tx<'_>, name: &str, lock: &str, now: Timestamp) -> SqlResult<Option<Self>> {
        let sql = format!("SELECT {COLUMNS} FROM channels WHERE name = ?1 {lock}");
        let Some(row) = tx.first(&sql, values![name])? else {
            return Ok(None);
        };
        let mut channel = Self::read(&row)?;
        if channel.state.set_clock(now) {
            channel.make_all_due(tx, now)?;
            channel.save(tx)?;
        }
        Ok(Some(channel))
    }

    pub fn make_all_due(&self, tx: Tx<'_>, now: Timestamp) -> SqlResult<()> {
        tx.run(MAKE_DUE, values![&self.name, now])
    }

    pub fn save(&self, tx: Tx<'_>) -> SqlResult<()> {
        let state = &self.state;
        tx.run(
            SAVE,
            values![
                &self.name,
                self.routed_to,
                self.fingerprint.as_ref(),
                state.paused_until,
                state.lease.as_ref(),
                state.lease_until,
                state.failures,
                state.closed_because.as_ref(),
                &state.last_host,
                state.written_at,
            ],
        )
    }

    pub fn is_among(&self, subscriptions: &[Subscription]) -> bool {
        subscriptions
            .iter()
            .any(|subscription| subscription.channel == self.name)
    }
}

/// The last event that all of `names` were offered or, if none of them is known, that any channel was.
pub(super) fn offered_to_all(tx: Tx<'_>, names: &[String]) -> SqlResult<i64> {
    let known = KnownChannel::all(tx)?;
    let named = known.iter().filter(|channel| names.contains(&channel.name));
    let by_all = named.map(|channel| channel.routed_to).min();
    let by_any = known.iter().map(|channel| channel.routed_to).max();
    Ok(by_all.or(by_any).unwrap_or(0))
}

pub(super) fn absent(tx: Tx<'_>, configured: &[String]) -> SqlResult<Vec<AbsentChannel>> {
    let mut absent = Vec::new();
    for KnownChannel {
        name, fingerprint, ..
    } in KnownChannel::all(tx)?
    {
        if configured.contains(&name) {
            continue;
        }
        let undelivered = tx.value(COUNT_UNDELIVERED, values![&name])?.unwrap_or(0);
        if undelivered > 0 || fingerprint.is_some() {
            absent.push(AbsentChannel { name, undelivered });
        }
    }
    Ok(absent)
}

/// Each old name with its new one.
fn renames(tx: Tx<'_>, subscriptions: &[Subscription]) -> SqlResult<Vec<(String, String)>> {
    let known = KnownChannel::all(tx)?;
    let (present, mut absent): (Vec<_>, Vec<_>) = known
        .into_iter()
        .partition(|channel| channel.is_among(subscriptions));
    let mut renames = Vec::new();
    for new in subscriptions {
        let is_known = present.iter().any(|channel| channel.name == new.channel);
        let same = absent
            .iter()
            .position(|old| old.fingerprint.as_ref() == Some(&new.fingerprint));
        if let Some(position) = same.filter(|_| !is_known) {
            renames.push((absent.remove(position).name, new.channel.clone()));
        }
    }
    Ok(renames)
}

impl Store {
    pub async fn absent_channels(&self, configured: Vec<String>) -> Result<Vec<AbsentChannel>> {
        self.read(move |tx| absent(tx, &configured)).await
    }

    /// Gives a channel that differs from a known one only by its name all that is that one's. Returns both names.
    pub async fn follow_renames(
        &self,
        subscriptions: Vec<Subscription>,
    ) -> Result<Vec<(String, String)>> {
        let asked = subscriptions.clone();
        if self.read(move |tx| renames(tx, &asked)).await?.is_empty() {
            return Ok(Vec::new());
        }
        self.write(move |tx| {
            let renames = renames(tx, &subscriptions)?;
            for (old, new) in &renames {
                tx.run(
                    "UPDATE channels SET name = ?2 WHERE name = ?1",
                    values![old, new],
                )?;
                tx.run(
                    "UPDATE deliveries SET channel = ?2 WHERE channel = ?1",
                    values![old, new],
                )?;
            }
            Ok(renames)
        })
        .await
    }
}
