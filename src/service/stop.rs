//! How long work learns that it is to end.

use std::time::Duration;

use tokio::sync::watch;

/// How often waiting work looks at the store again.
pub(crate) const TICK: Duration = Duration::from_millis(250);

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
                    Ok(mut signal) => _ = signal.recv().await,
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
    pub async fn pause(&self, length: Duration) -> bool {
        tokio::time::timeout(length, self.asked()).await.is_err()
    }
}
