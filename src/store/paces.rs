//! Each host's next turn, which all the processes on a store take from one queue.

use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::Instant;

use super::{
    Store,
    sql::{SqlResult, Tx, TxMode, values},
};
use crate::{domain::error::Result, fetch::pace::SharedPace};

/// A turn further off than this many others and a minute was booked by a clock that has since been put back.
const LONGEST_QUEUE: i64 = 1_000;
const MINUTE: i64 = 60_000;

/// It updates nothing, but makes the row if need be and locks it.
const LOCK: &str = "
    INSERT INTO paces (host, next_turn) VALUES (?1, 0)
    ON CONFLICT (host) DO UPDATE SET next_turn = paces.next_turn
    RETURNING next_turn";
const BOOK: &str = "UPDATE paces SET next_turn = ?2 WHERE host = ?1";

fn milliseconds(span: Duration) -> i64 {
    span.as_micros()
        .div_ceil(1_000)
        .try_into()
        .unwrap_or(i64::MAX)
}

impl SharedPace for Store {
    fn book(&self, host: &str, lead: Duration, gap: Duration) -> BoxFuture<'_, Result<Instant>> {
        let host = host.to_owned();
        let lead = milliseconds(lead);
        let gap = milliseconds(gap);
        Box::pin(self.transact(TxMode::Claim, move |tx| book(tx, &host, lead, gap)))
    }
}

fn book(tx: Tx<'_>, host: &str, lead: i64, gap: i64) -> SqlResult<Instant> {
    let booked_until = tx.number(LOCK, values![host])?.unwrap_or(0);
    let now = tx.milliseconds()?;
    let here = Instant::now();
    let longest_wait = gap.saturating_mul(LONGEST_QUEUE).saturating_add(MINUTE);
    let queued = Some(booked_until - now).filter(|&queued| queued < longest_wait);
    let wait = queued.unwrap_or(0).max(lead);
    tx.run(BOOK, values![host, (now + wait).saturating_add(gap)])?;
    Ok(here + Duration::from_millis(wait.unsigned_abs()))
}

impl Store {
    pub async fn forget_past_turns(&self) -> Result<()> {
        self.write(|tx| {
            let long_ago = tx.milliseconds()? - MINUTE;
            tx.run("DELETE FROM paces WHERE next_turn < ?1", values![long_ago])
        })
        .await
    }
}
