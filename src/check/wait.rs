//! Looks again and again, on the platform's schedule, until the answer is final or the time is up.

use std::time::Duration;

use pubverify_probes::State;
use tokio::{sync::Semaphore, time::Instant};

use super::{CheckResult, CheckSubject, Checker};
use crate::{
    domain::{
        time::after,
        verdict::{Outcome, Status, Verdict},
    },
    fetch::FetchOptions,
};

impl Checker {
    /// `progress` hears of each look that is not the last, with the pause that follows it.
    pub(crate) async fn wait(
        &self,
        mut subject: CheckSubject,
        access: FetchOptions,
        until: Instant,
        slots: &Semaphore,
        progress: impl Fn(&Verdict, Duration),
    ) -> CheckResult {
        let is_dated = subject.asked.published_at.is_some();
        let published = *subject
            .asked
            .published_at
            .get_or_insert_with(|| self.config.clock.now());
        loop {
            let slot = slots.acquire().await;
            let looked = Box::pin(self.look_politely(&subject, access.clone())).await;
            drop(slot);
            let verdict = &looked.verdict;
            let left = until.saturating_duration_since(Instant::now());
            if matches!(verdict.status, Status::Verified | Status::Failed) || left.is_zero() {
                return looked;
            }
            if verdict.state == State::Live && !is_dated {
                subject.asked.live_since.get_or_insert(verdict.checked_at);
            }
            subject.asked.was_listed |= verdict.listing() == Some(Outcome::Pass);

            let platform = self.config.platforms.get(&verdict.platform);
            let to_first_look =
                after(published, platform.first_look).duration_since(verdict.checked_at);
            let is_scheduled = published > verdict.checked_at;
            let pause = if is_scheduled
                || (to_first_look.is_positive() && to_first_look < platform.poll_every)
            {
                to_first_look
            } else {
                platform.poll_every
            };
            let asked_for = looked.pauses.iter().map(|(_, pause)| *pause).max();
            let pause = pause
                .unsigned_abs()
                .max(asked_for.unwrap_or_default())
                .min(left);
            progress(verdict, pause);
            drop(looked);
            tokio::time::sleep(pause).await;
        }
    }
}
