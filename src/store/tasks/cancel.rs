//! Ending the watch of tasks.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Filter, context, save_amended, select::selection};
use crate::{
    config::Config,
    domain::{
        error::Result,
        task::{Task, amend, requester::Requester},
    },
    store::{PageRange, Store, damage, outbox::enqueue},
};

impl Store {
    /// Returns the tasks that it cancelled, damaged ones among them.
    pub async fn cancel(
        &self,
        filter: Filter,
        requester: Requester,
        config: Arc<Config>,
        now: Timestamp,
    ) -> Result<Vec<Task>> {
        self.write(move |tx| {
            let mut matching = selection(tx, &filter, PageRange::ALL)?;
            for id in matching.damaged {
                let rebuilt = damage::rebuild_task(tx, id, None, &requester, &config, now)?;
                matching.tasks.push(rebuilt);
            }
            let mut cancelled = Vec::new();
            for before in matching.tasks {
                let context = context(&config, &before.platform, before.account.as_deref(), now);
                let amended = amend::cancel(&before, &requester, context)?;
                if !amended.history.is_empty() {
                    save_amended(tx, &before, &amended, Some(&requester), now)?;
                    enqueue(tx, &amend::cancellation(&amended.task, now))?;
                    cancelled.push(amended.task);
                }
            }
            Ok(cancelled)
        })
        .await
    }
}
