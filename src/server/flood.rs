//! Gives each caller its share of requests, so that one that floods starves no other.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::HttpError;
use crate::domain::message::message;

const ONE_EVERY: Duration = Duration::from_millis(20);
const BURST: u32 = 200;
const CHECKS_AT_ONCE: usize = 32;

pub(super) struct Flood {
    /// For each caller, when its requests so far will have been paid for.
    paid_at: Mutex<HashMap<String, Instant>>,
    checks: Semaphore,
}

impl Default for Flood {
    fn default() -> Self {
        Self {
            paid_at: Mutex::default(),
            checks: Semaphore::new(CHECKS_AT_ONCE),
        }
    }
}

fn too_many() -> HttpError {
    HttpError(
        StatusCode::TOO_MANY_REQUESTS,
        message!("server-too-many-requests"),
    )
}

impl Flood {
    pub fn admit(&self, caller: String, now: Instant) -> Result<(), HttpError> {
        let mut paid_at = self.paid_at.lock().unwrap_or_else(PoisonError::into_inner);
        if paid_at.len() == paid_at.capacity() {
            paid_at.retain(|_, paid| *paid > now);
        }
        let paid = paid_at.entry(caller).or_insert(now);
        if paid.saturating_duration_since(now) >= ONE_EVERY * BURST {
            return Err(too_many());
        }
        *paid = (*paid).max(now) + ONE_EVERY;
        Ok(())
    }

    /// For work that may wait on a site.
    pub fn slot(&self) -> Result<SemaphorePermit<'_>, HttpError> {
        self.checks.try_acquire().map_err(|_| too_many())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_refused_until_it_has_waited_and_others_are_not() {
        let (flood, now) = (Flood::default(), Instant::now());
        let admitted = |caller: &str, at| {
            (0..1000)
                .filter(|_| flood.admit(caller.into(), at).is_ok())
                .count()
        };
        assert_eq!(
            [
                admitted("a", now),
                admitted("b", now),
                admitted("a", now + Duration::from_secs(1))
            ],
            [200, 200, 50]
        );
    }
}
