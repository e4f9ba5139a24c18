//! Bounds the bytes in flight: any look may read small bodies, and only a few at a time large ones.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Nearly every page is smaller.
pub(super) const SMALL_BODY: usize = 2 << 20;
const PERMITS: usize = 4;

pub(super) struct BodyBudget(Arc<Semaphore>);

/// A look's right to large bodies. It is taken at the first of them, and lasts as long as they do.
#[derive(Default)]
pub(crate) struct BodyPermit(Option<OwnedSemaphorePermit>);

impl Default for BodyBudget {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(PERMITS)))
    }
}

impl BodyBudget {
    /// A look that has its permit never waits again, so no two can wait for each other.
    pub async fn admit(&self, permit: &mut BodyPermit) {
        if permit.0.is_none() {
            permit.0 = self.0.clone().acquire_owned().await.ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_spent_budget_holds_up_only_newcomers_and_only_until_a_look_ends() {
        let budget = BodyBudget::default();
        let enters = |permit: &mut BodyPermit| budget.admit(permit).now_or_never().is_some();
        let mut permits: Vec<BodyPermit> = (0..PERMITS).map(|_| BodyPermit::default()).collect();
        assert!(permits.iter_mut().all(enters));
        assert!(!enters(&mut BodyPermit::default()));
        assert!(enters(&mut permits[0]));
        permits.pop();
        assert!(enters(&mut BodyPermit::default()));
    }
}
