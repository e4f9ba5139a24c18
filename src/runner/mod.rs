//! Ties the stages to the store. The command line and the other faces all call this.

mod chores;
mod figures;
mod looking;
mod nightly;
mod outbox;
mod scheduler;
mod watching;

use std::sync::Arc;

use jiff::Timestamp;
use tokio::sync::watch;

pub(crate) use self::{
    outbox::{Courier, SEND_WITHIN},
    watching::Story,
};
use crate::{Checker, Config, store::Store};

/// A configuration at work on a store.
#[derive(Clone)]
pub(crate) struct App {
    pub config: Arc<Config>,
    pub checker: Checker,
    pub store: Store,
}

impl App {
    pub fn new(config: Config, store: Store) -> Self {
        let checker = Checker::new(config);
        checker.network.pacer.share(store.clone());
        Self {
            config: checker.config.clone(),
            checker,
            store,
        }
    }

    pub fn now(&self) -> Timestamp {
        self.config.clock.now()
    }
}

/// Tells long work that the process is to end.
#[derive(Clone)]
pub(crate) struct Stop(watch::Receiver<bool>);

impl Stop {
    /// Ctrl-C, and on Unix SIGTERM.
    pub fn on_signal() -> Self {
        let (sender, receiver) = watch::channel(false);
        #[cfg(unix)]
        let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
        tokio::spawn(async move {
            #[cfg(unix)]
            let terminated = async {
                match terminate {
                    Ok(mut signal) => drop(signal.recv().await),
                    Err(_) => std::future::pending().await,
                }
            };
            #[cfg(not(unix))]
            let terminated = std::future::pending::<()>();
            tokio::select! {
                Ok(()) = tokio::signal::ctrl_c() => {}
                () = terminated => {}
            }
            sender.send_replace(true);
        });
        Self(receiver)
    }

    /// Asked for by sending `true`.
    pub fn on_demand() -> (watch::Sender<bool>, Self) {
        let (sender, receiver) = watch::channel(false);
        (sender, Self(receiver))
    }

    pub fn never() -> Self {
        Self(watch::channel(false).1)
    }

    pub fn is_asked(&self) -> bool {
        *self.0.borrow()
    }

    pub async fn asked(&self) {
        if self.0.clone().wait_for(|&asked| asked).await.is_err() {
            std::future::pending::<()>().await;
        }
    }

    /// Sleeps, and says whether to go on.
    pub async fn pause(&self, length: std::time::Duration) -> bool {
        tokio::time::timeout(length, self.asked()).await.is_err()
    }
}
