//! The nightly chain of each account: the closing reading, a snapshot, and the hand-over to its agent.
//! A step that fails stops its account's chain. The evening's message follows once every chain has ended.

use std::time::Duration;

use futures_util::future::join_all;
use jiff::civil::Date;
use serde_json::json;
use tokio::sync::Mutex;

use crate::{
    config::Nightly,
    domain::{
        error::{Error, Result},
        event::{Alert, EventType},
        job::Job,
        kpi::{self, gather::Scope},
        message::message,
        team::Account,
    },
    service::{App, Stop},
};

const EVERY: Duration = Duration::from_secs(30);

/// The chains take turns at their snapshots, so that only one is in memory at a time.
type Turn = Mutex<()>;

fn review_mark(account: &Account) -> String {
    format!("nightly review of {}", account.name)
}

impl App {
    /// Does what is due of every account's chain.
    pub(super) async fn run_chains(&self, stop: &Stop) -> Result<()> {
        let turn = Turn::default();
        let accounts = self.config.accounts.iter();
        let chains = accounts.map(|account| self.run_chain(account, &turn, stop));
        join_all(chains).await.into_iter().collect()
    }

    /// Each in a loop of its own, so that an account with many posts holds up no other.
    pub(super) async fn keep_up_chains(&self, stop: &Stop) {
        let turn = &Turn::default();
        let loops = self.config.accounts.iter().map(|account| async move {
            loop {
                if let Err(error) = self.run_chain(account, turn, stop).await {
                    tracing::error!("{error}");
                }
                if !stop.pause(EVERY).await {
                    return;
                }
            }
        });
        join_all(loops).await;
    }

    /// Whether some account's chain has yet to end.
    pub(super) async fn is_review_due(&self) -> Result<bool> {
        for account in &self.config.accounts {
            if self.review_due(account).await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) async fn review_when_due(&self) -> Result<()> {
        match &self.config.nightly {
            Some(nightly) if !self.is_review_due().await? => self.evening_message(nightly).await,
            _ => Ok(()),
        }
    }

    async fn review_due(&self, account: &Account) -> Result<Option<(&Nightly, Date)>> {
        let Some(nightly) = &self.config.nightly else {
            return Ok(None);
        };
        let day = self.due_daily(&review_mark(account), nightly.at.0).await?;
        Ok(day.map(|day| (nightly, day)))
    }

    async fn run_chain(&self, account: &Account, turn: &Turn, stop: &Stop) -> Result<()> {
        // Asked first, so that a review which falls due during a reading waits for its own.
        let due = self.review_due(account).await?;
        self.take_closing_reading(account, stop).await?;
        let Some((nightly, day)) = due else {
            return Ok(());
        };
        // Of runners that share a reading, the last to finish goes on.
        if self
            .store
            .is_being_read(&self.closing_of(account), self.now())
            .await?
        {
            return Ok(());
        }
        stop.unless_asked(self.hand_over(account, nightly, day, turn))
            .await
    }

    async fn hand_over(
        &self,
        account: &Account,
        nightly: &Nightly,
        day: Date,
        turn: &Turn,
    ) -> Result<()> {
        let mark = review_mark(account);
        let event = match self.prepare_review(account, nightly, day, turn).await {
            Ok(Some(job)) => {
                return self
                    .store
                    .start_job_once(mark, day.to_string(), job, self.now())
                    .await;
            }
            Ok(None) => None,
            // The database being away is waited out, not reported as the account's fault.
            Err(error) if error.is_transient() => return Err(error),
            Err(error) => {
                let text = message!(
                    "nightly-stopped",
                    account = account.name,
                    error = error.message()
                );
                Some(Alert::new(EventType::NightlyFailed, text).at(self.now()))
            }
        };
        self.store.reach(mark, day.to_string(), event).await?;
        Ok(())
    }

    /// `None` for an account that has no agent, if the chain serves the owner's reports too.
    async fn prepare_review(
        &self,
        account: &Account,
        nightly: &Nightly,
        to: Date,
        turn: &Turn,
    ) -> Result<Option<Job>> {
        let followers = format!("nightly followers of {}", account.name);
        if self.store.reach(followers, to.to_string(), None).await? {
            self.read_followers(account).await?;
        }
        let agent = match &account.agent {
            Some(agent) => agent,
            None if nightly.daily_report || nightly.weekly_report.is_some() => return Ok(None),
            None => return Err(Error::new(message!("nightly-no-agent"))),
        };
        let from = kpi::first_of(nightly.days.get().into(), to);
        let scope = Scope {
            accounts: vec![account],
            is_whole_team: false,
        };
        let _turn = turn.lock().await;
        let sha256 = self.report(&scope, from, to).await?.sha256;
        let name = message!(
            "nightly-job",
            account = account.name,
            from = from.to_string(),
            to = to.to_string()
        );
        let mut job = Job::new(name, agent, "pubverify", self.now());
        job.request = json!({
            "account": account.name,
            "from": from,
            "to": to,
            "snapshot_sha256": sha256,
        });
        Ok(Some(job))
    }
}
