//! The closing reading: one look at each of an account's posts in the evening, so that a day's reads are measured.

use futures_util::{TryStreamExt, stream};

use crate::{
    check::batch::lanes,
    domain::{error::Result, id::TaskId, review::closing::ClosingReading, team::Account},
    service::{App, Stop},
};

impl App {
    pub(super) fn closing_of(&self, account: &Account) -> ClosingReading {
        let review_at = self.config.nightly.as_ref().map(|nightly| nightly.at.0);
        ClosingReading::latest(&account.name, review_at, self.config.zone(), self.now())
    }

    /// Makes the looks that it still owes. They are made beside the queue of due looks, and so keep none waiting.
    pub(super) async fn take_closing_reading(&self, account: &Account, stop: &Stop) -> Result<()> {
        let closing = self.closing_of(account);
        let lanes = lanes(
            self.config
                .platforms
                .get(&account.platform)
                .requests_per_second,
        );
        let mut beyond = TaskId::default();
        while !stop.is_asked() {
            let owed = self.store.owed_looks(&closing, beyond, self.now()).await?;
            let Some(&last) = owed.last() else {
                break;
            };
            beyond = last;
            stream::iter(owed.into_iter().map(Ok))
                .try_for_each_concurrent(lanes, |task| self.read_post(&closing, task, stop))
                .await?;
        }
        Ok(())
    }

    /// One post's own fault keeps no other from being read.
    async fn read_post(&self, closing: &ClosingReading, task: TaskId, stop: &Stop) -> Result<()> {
        if stop.is_asked() {
            return Ok(());
        }
        match self.look_if_owed(closing, task, stop).await {
            Err(error) if !error.is_transient() => {
                tracing::error!("the look at task {task} failed: {error}");
                Ok(())
            }
            looked => looked,
        }
    }

    async fn look_if_owed(
        &self,
        closing: &ClosingReading,
        task: TaskId,
        stop: &Stop,
    ) -> Result<()> {
        let Some(claim) = self.store.claim_task(task, self.now()).await? else {
            return Ok(());
        };
        // Asked under the lease, since another runner may have read it meanwhile.
        if !self.store.owes_look(closing, task, self.now()).await? {
            return self.store.release(&claim, claim.task.next_check_at).await;
        }
        Box::pin(self.look_at(claim, None, stop)).await.map(drop)
    }
}
