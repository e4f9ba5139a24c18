//! The nightly chain: collect, snapshot, validate, and hand over. A step that fails stops its account's chain.

use crate::domain::team::Account;
use futures_util::future::join_all;
use jiff::{SignedDuration, ToSpan, civil::Date};
use serde_json::json;

use super::App;
use crate::{
    config::Nightly,
    domain::{
        error::{Result, fault},
        event::Alert,
        kpi,
        review::job::Job,
        task::{Task, TaskStatus},
        time::after,
    },
    store::Filter,
};

/// A post that was read this lately is not read again.
const FRESH_ENOUGH: SignedDuration = SignedDuration::from_hours(1);

impl App {
    pub(super) async fn review_when_due(&self) -> Result<()> {
        let Some(nightly) = &self.config.nightly else {
            return Ok(());
        };
        let chain = |account| async move {
            let account: &Account = account;
            let name = format!("nightly review of {}", account.name);
            let Some(day) = self.due_daily(&name, nightly.at.0).await? else {
                return Ok(());
            };
            match self.prepare_review(account, nightly, day).await {
                Ok(job) => {
                    self.store
                        .start_job_once(name, day.to_string(), job, self.now())
                        .await
                }
                // The database being away is waited out, not reported as the account's fault.
                Err(error) if error.is_transient() => Err(error),
                Err(error) => {
                    let alert = Alert::error(
                        "nightly.failed",
                        format!("The nightly review of {} stopped: {error}", account.name).into(),
                    );
                    self.store
                        .reach(name, day.to_string(), Some(alert.at(self.now())))
                        .await
                        .map(drop)
                }
            }
        };
        join_all(self.config.accounts.iter().map(chain))
            .await
            .into_iter()
            .collect()
    }

    async fn prepare_review(&self, account: &Account, nightly: &Nightly, to: Date) -> Result<Job> {
        self.collect(account).await?;
        let from = to.saturating_sub(i64::from(nightly.days.get() - 1).days());
        let snapshot = self.snapshot(account, from, to).await?;
        if let Some(failure) = kpi::verify(&snapshot).first() {
            return Err(fault!("its snapshot does not verify: {}", failure.message));
        }
        let agent = account
            .agent
            .as_ref()
            .ok_or_else(|| fault!("no agent answers for it; give its [[account]] an `agent`"))?;
        let request = json!({"account": account.name, "from": from, "to": to, "snapshot_sha256": kpi::sha256(&snapshot)});
        Ok(Job {
            request,
            ..Job::new(
                &format!("Review {}, {from} to {to}", account.name),
                agent,
                "pubverify",
                self.now(),
            )
        })
    }

    async fn collect(&self, account: &Account) -> Result<()> {
        self.read_followers(account).await?;
        let filter = Filter {
            accounts: Some(vec![account.name.clone()]),
            statuses: vec![TaskStatus::Verified],
            ..Filter::default()
        };
        let is_stale = |task: &&Task| {
            task.last_confirmed_at
                .is_none_or(|at| after(at, FRESH_ENOUGH) < self.now())
        };
        for task in self.all_tasks(&filter).await?.iter().filter(is_stale) {
            if !self.is_resting(task).await? {
                self.try_look(task, None).await?;
            }
        }
        Ok(())
    }
}
