//! A logged-out Chromium, for pages that only scripts can open.
//!
//! The browser has no network of its own: it resolves no name, and each request that a page makes is
//! carried by the same client as plain requests. So proxies, certificates, pacing, limits and the
//! guard against private addresses cannot differ between the two, and it can call nobody unasked.
//! It is driven over a small part of the DevTools protocol, for which no generated client is needed.

mod devtools;
mod metadata;
mod process;
mod relay;
mod screenshot;
mod script_call;
mod tab;

use std::{
    path::PathBuf,
    sync::{Arc, Weak},
    time::Duration,
};

use pubverify_probes::Obstacle;
use tokio::sync::{Mutex, Semaphore};

use self::{devtools::DevTools, process::Process};
pub(crate) use self::{screenshot::Screenshot, tab::Tab};
use crate::config::browser::BrowserConfig;

const MOST_TABS: usize = 4;
const KEPT_WHEN_IDLE: Duration = Duration::from_mins(2);

/// Dropping it ends the process.
struct RunningBrowser {
    devtools: DevTools,
    _process: Process,
}

/// One process, started when it is first needed and again after it dies.
pub(crate) struct Browser {
    settings: BrowserConfig,
    running: Mutex<Weak<RunningBrowser>>,
    tabs: Arc<Semaphore>,
}

impl Browser {
    pub fn new(settings: BrowserConfig) -> Self {
        Self {
            settings,
            running: Mutex::default(),
            tabs: Arc::new(Semaphore::new(MOST_TABS)),
        }
    }

    async fn running(&self) -> Result<Arc<RunningBrowser>, Obstacle> {
        let mut slot = self.running.lock().await;
        if let Some(running) = slot.upgrade().filter(|running| running.devtools.is_open()) {
            return Ok(running);
        }
        let (process, address) = Process::start(&self.settings).await?;
        let running = Arc::new(RunningBrowser {
            devtools: DevTools::connect(&address).await?,
            _process: process,
        });
        *slot = Arc::downgrade(&running);
        Ok(running)
    }

    /// Its program, which is not started.
    pub fn find(&self) -> Result<PathBuf, Obstacle> {
        process::find(&self.settings)
    }

    pub fn is_installed_with_sandbox(&self) -> bool {
        process::has_sandbox() && self.find().is_ok()
    }

    /// Its name and version, which shows that it starts.
    pub async fn version(&self) -> Result<String, Obstacle> {
        let version = self
            .running()
            .await?
            .devtools
            .call(None, "Browser.getVersion", serde_json::json!({}))
            .await?;
        Ok(version["product"].as_str().unwrap_or("").into())
    }
}

/// Keeps the process for the next check, unless it has died.
async fn linger(running: Arc<RunningBrowser>) {
    drop(tokio::time::timeout(KEPT_WHEN_IDLE, running.devtools.closed()).await);
}
