//! How long work learns that it is to end.

use std::time::Duration;

use tokio::sync::watch;

use crate::domain::error::Result;

/// How often waiting work looks at the store again.
pub(crate) const TICK: Duration = Duration::from_millis(250);

/// SIGTERM. It is caught from the call on, and not only once the future is polled.
#[cfg(unix)]
fn system_ending() -> impl Future<Output = Option<()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let terminate = signal(SignalKind::terminate());
    async { terminate.ok()?.recv().await }
}

/// The window is closed, or the machine shuts down. Windows then allows a few seconds.
#[cfg(windows)]
fn system_ending() -> impl Future<Output = Option<()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_close, ctrl_shutdown};
    let signals = (ctrl_break(), ctrl_close(), ctrl_shutdown());
    async {
        let (mut broken, mut closed, mut shut_down) =
            (signals.0.ok()?, signals.1.ok()?, signals.2.ok()?);
        tokio::select! {
            signal = broken.recv() => signal,
            signal = closed.recv() => signal,
            signal = shut_down.recv() => signal,
        }
    }
}

/// Tells long work that the process is to end.
#[derive(Clone)]
pub(crate) struct Stop(watch::Receiver<bool>);

impl Stop {
    /// Ctrl-C, or the system's own request to end.
    pub fn on_signal() -> Self {
        let (sender, receiver) = watch::channel(false);
        let ending = system_ending();
        tokio::spawn(async move {
            tokio::select! {
                Ok(()) = tokio::signal::ctrl_c() => {}
                Some(()) = ending => {}
                else => return,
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

    /// Does the work, unless it is asked to end first. That is no error.
    pub async fn unless_asked(&self, work: impl Future<Output = Result<()>>) -> Result<()> {
        tokio::select! {
            biased;
            () = self.asked() => Ok(()),
            done = work => done,
        }
    }

    /// Sleeps, and says whether to go on.
    pub async fn pause(&self, length: Duration) -> bool {
        tokio::time::timeout(length, self.asked()).await.is_err()
    }
}
