//! Spaces the requests to each host, and leaves a host alone when it asks for that or keeps walling.
//!
//! Every host has its own queue, so a slow one never holds up another.

use std::{
    collections::HashMap,
    sync::{Mutex, OnceLock, PoisonError},
    time::Duration,
};

use futures_util::future::BoxFuture;
use jiff::SignedDuration;
use pubverify_probes::Obstacle;
use tokio::time::Instant;

use crate::domain::{error::Error, look::WallStreak, message::message, phrase};

/// A longer wait is reported instead of sat out.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// Time for a shared turn to be committed before it begins.
const FIRST_LEAD: Duration = Duration::from_millis(20);
/// Processes wake a little late, each by its own amount.
const SHARED_MARGIN: f64 = 1.05;

/// A queue of turns that is kept outside this process.
pub(crate) trait SharedPace: Send + Sync {
    /// Books the host's next turn that is at least `lead` away, and keeps `gap` after it free.
    fn book(
        &self,
        host: &str,
        lead: Duration,
        gap: Duration,
    ) -> BoxFuture<'_, Result<Instant, Error>>;
}

#[derive(Default)]
pub(crate) struct Pacer {
    hosts: Mutex<HashMap<String, HostPace>>,
    shared: OnceLock<Box<dyn SharedPace>>,
}

struct HostPace {
    next_turn: Instant,
    held_until: Instant,
    /// Whether the hold is our own answer to its walls, and not a pause that it asked for.
    is_resting: bool,
    walls: WallStreak,
}

impl Pacer {
    fn with_host<T>(&self, name: &str, change: impl FnOnce(&mut HostPace, Instant) -> T) -> T {
        const TIDY_ABOVE: usize = 4_096;
        let now = Instant::now();
        let mut hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
        if hosts.len() > TIDY_ABOVE && hosts.len() == hosts.capacity() {
            hosts.retain(|_, host| host.next_turn.max(host.held_until) > now);
        }
        change(
            hosts.entry(name.to_owned()).or_insert(HostPace {
                next_turn: now,
                held_until: now,
                is_resting: false,
                walls: WallStreak::default(),
            }),
            now,
        )
    }

    /// From now on, turns are also taken from a queue that other processes share.
    pub fn share(&self, pace: impl SharedPace + 'static) {
        self.shared.get_or_init(|| Box::new(pace));
    }

    /// This process's next turn at the host.
    fn book(&self, name: &str, gap: Duration) -> Result<Instant, Obstacle> {
        self.with_host(name, |host, now| {
            let held_for = host.held_until.saturating_duration_since(now);
            if held_for > LONGEST_WAIT {
                let seconds = held_for.as_secs_f64().ceil() as i64;
                let left = phrase::span(SignedDuration::from_secs(seconds));
                return Err(Obstacle::new(if host.is_resting {
                    message!("fetch-host-resting", host = name, left)
                } else {
                    message!("fetch-host-held", host = name, left)
                }));
            }
            let turn = host.next_turn.max(host.held_until).max(now);
            host.next_turn = turn + gap;
            Ok(turn)
        })
    }

    /// Waits for the host's next turn.
    pub async fn turn(&self, name: &str, requests_per_second: f64) -> Result<(), Obstacle> {
        let gap = if requests_per_second > 0.0 {
            Duration::from_secs_f64(1.0 / requests_per_second)
        } else {
            Duration::ZERO
        };
        let mut lead = FIRST_LEAD;
        loop {
            let mut turn = self.book(name, gap)?;
            if let Some(shared) = self.shared.get().filter(|_| !gap.is_zero()) {
                let booked = shared.book(
                    name,
                    lead.max(turn.saturating_duration_since(Instant::now())),
                    gap.mul_f64(SHARED_MARGIN),
                );
                turn = booked.await.map_err(|error| {
                    tracing::error!("{error}");
                    Obstacle::new(message!("fetch-database-away"))
                })?;
                // A turn that came too late to be used on time would crowd the next one.
                if turn < Instant::now() {
                    lead = ((lead + turn.elapsed()) * 2).min(LONGEST_WAIT);
                    continue;
                }
            }
            if turn <= Instant::now() {
                return Ok(());
            }
            tokio::time::sleep_until(turn).await;
            // Another request may have been told to wait meanwhile.
            if self.with_host(name, |host, now| host.held_until <= now) {
                return Ok(());
            }
        }
    }

    /// Honours a `Retry-After`.
    pub fn hold(&self, name: &str, wait: Duration) {
        self.with_host(name, |host, now| {
            host.held_until = host.held_until.max(now + wait);
            host.is_resting = false;
        });
    }

    /// Counts the looks that ended at a wall, and rests the host once there are too many in a row.
    pub fn note_look(&self, name: &str, was_walled: bool) {
        self.with_host(name, |host, now| {
            if host.held_until > now {
                return;
            }
            if let Some(rest) = host.walls.note(was_walled) {
                host.held_until = now + rest;
                host.is_resting = true;
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn each_host_keeps_its_own_pace() {
        let (pacer, start) = (Pacer::default(), Instant::now());
        for _ in 0..3 {
            pacer.turn("slow", 0.5).await.unwrap();
            pacer.turn("free", 0.0).await.unwrap();
        }
        assert_eq!(start.elapsed(), Duration::from_secs(4));
    }

    #[tokio::test(start_paused = true)]
    async fn a_host_that_keeps_walling_rests_for_a_growing_while() {
        let pacer = Pacer::default();
        let refusal = async || {
            pacer
                .turn("walled", 1.0)
                .await
                .unwrap_err()
                .cause
                .to_string()
        };
        (0..5).for_each(|_| pacer.note_look("walled", true));
        assert!(refusal().await.contains("2 min"));
        assert_eq!(pacer.turn("other", 1.0).await, Ok(()));
        tokio::time::advance(Duration::from_mins(2)).await;
        pacer.note_look("walled", true);
        assert!(refusal().await.contains("4 min"));
    }
}
