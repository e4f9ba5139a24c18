//! The work that nobody asks for: due looks, the outbox, the watchdog and the nightly chain.

mod chores;
mod closing;
mod evening;
mod nightly;
mod scheduler;
#[cfg(test)]
mod simulation;
mod summary;

use crate::{
    domain::{access::roles::Action, error::Result},
    service::{App, Courier, SEND_WITHIN, Service, Stop},
};

/// The right to do that work, which only the owner has.
#[derive(Clone)]
pub(crate) struct Runner {
    app: App,
}

impl Runner {
    pub async fn new(service: &Service) -> Result<Self> {
        let app = service.allow(Action::Administer).await?.clone();
        Ok(Self { app })
    }

    /// Does all that is due now, delivers the outbox, and returns the number of looks.
    pub async fn run_once(&self, stop: &Stop) -> Result<usize> {
        self.app.run_once(stop).await
    }

    /// Runs until stopped. An error is logged and waited out, since nobody is there to restart it.
    pub async fn run_until(&self, stop: &Stop) -> Result<()> {
        self.app.run_until(stop).await
    }
}
