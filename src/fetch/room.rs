//! Bounds the bytes in flight: any look may read small bodies, and only a few at a time large ones.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Nearly every page is smaller.
pub(super) const SMALL_BODY: usize = 2 << 20;
const SEATS: usize = 4;

pub(super) struct BodyBudget(Arc<Semaphore>);

/// A look's right to large bodies. It is taken at the first of them, and lasts as long as they do.
#[derive(Default)]
pub(crate) struct BodyPermit {
    permit: Option<OwnedSemaphorePermit>,
}

impl Default for BodyBudget {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(SEATS)))
    }
}

impl BodyBudget {
    /// A look that has its seat never waits again, so no two can wait for each other.
    pub async fn admit(&self, seat: &mut BodyPermit) {
        if seat.permit.is_none() {
            seat.permit = self.0.clone().acquire_owned().await.ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_full_room_holds_up_only_newcomers_and_only_until_a_look_ends() {
        let room = BodyBudget::default();
        let enters = |seat: &mut BodyPermit| room.admit(seat).now_or_never().is_some();
        let mut seats: Vec<BodyPermit> = (0..SEATS).map(|_| BodyPermit::default()).collect();
        assert!(seats.iter_mut().all(enters));
        assert!(!enters(&mut BodyPermit::default()));
        assert!(enters(&mut seats[0]));
        seats.pop();
        assert!(enters(&mut BodyPermit::default()));
    }
}
