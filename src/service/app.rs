//! What the service and the runner work with.

use std::sync::Arc;

use jiff::Timestamp;

use crate::{check::Checker, config::Config, store::Store};

/// A configuration at work on a store.
#[derive(Clone)]
pub(crate) struct App {
    pub config: Arc<Config>,
    pub checker: Checker,
    pub store: Store,
    /// Held while the network is checked, so that many failing looks share one check.
    pub surveying: Arc<tokio::sync::Mutex<()>>,
}

impl App {
    pub fn new(config: Config, store: Store) -> Self {
        let checker = Checker::new(config);
        checker.network.pacer.share(store.clone());
        Self {
            config: checker.config.clone(),
            checker,
            store,
            surveying: Arc::default(),
        }
    }

    pub fn now(&self) -> Timestamp {
        self.config.clock.now()
    }
}
