//! The nightly chain: collect, snapshot, validate, and hand over. A step that fails stops its account's chain.
//! The owner's reports follow, from the counts that it collected.

use futures_util::{TryStreamExt, future::join_all, stream};
use jiff::{
    SignedDuration, Timestamp, ToSpan,
    civil::{Date, Time, Weekday},
};
use serde_json::json;

use crate::{
    check::batch::lanes,
    config::Nightly,
    domain::{
        error::{Error, Result},
        event::{Alert, Event},
        kpi::{self, gather::Scope},
        message::{Message, message},
        review::job::Job,
        task::{Task, TaskStatus, filter::Filter},
        team::Account,
        time::after,
    },
    service::App,
};

/// A post that was read this lately is not read again.
const FRESH_ENOUGH: SignedDuration = SignedDuration::from_hours(1);
/// A report that goes out earlier in the day ends with yesterday.
const NOON: Time = Time::constant(12, 0, 0, 0);

impl App {
    pub(super) async fn review_when_due(&self) -> Result<()> {
        let Some(nightly) = &self.config.nightly else {
            return Ok(());
        };
        let chains = self
            .config
            .accounts
            .iter()
            .map(|account| self.review_if_due(account, nightly));
        join_all(chains).await.into_iter().collect::<Result<()>>()?;
        if nightly.daily_report {
            self.daily_report(nightly.at.0).await?;
        }
        if let Some(weekday) = nightly.weekly_report {
            self.weekly_report(nightly.at.0, weekday.0).await?;
        }
        Ok(())
    }

    async fn review_if_due(&self, account: &Account, nightly: &Nightly) -> Result<()> {
        let name = format!("nightly review of {}", account.name);
        let Some(day) = self.due_daily(&name, nightly.at.0).await? else {
            return Ok(());
        };
        let event = match self.prepare_review(account, nightly, day).await {
            Ok(Some(job)) => {
                return self
                    .store
                    .start_job_once(name, day.to_string(), job, self.now())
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
                Some(self.failure(text))
            }
        };
        self.store.reach(name, day.to_string(), event).await?;
        Ok(())
    }

    fn failure(&self, text: Message) -> Event {
        Alert::error("nightly.failed", text).at(self.now())
    }

    /// `None` for an account that has no agent, if the chain serves the owner's reports too.
    async fn prepare_review(
        &self,
        account: &Account,
        nightly: &Nightly,
        to: Date,
    ) -> Result<Option<Job>> {
        self.collect(account).await?;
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
        let snapshot = self.report(&scope, from, to).await?.snapshot;
        if let Some(failure) = kpi::verify(&snapshot).first() {
            return Err(Error::new(message!(
                "nightly-unverified",
                failure = failure.message
            )));
        }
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
            "snapshot_sha256": kpi::sha256(&snapshot),
        });
        Ok(Some(job))
    }

    async fn collect(&self, account: &Account) -> Result<()> {
        self.read_followers(account).await?;
        let filter = Filter {
            accounts: Some(vec![account.name.clone()]),
            statuses: vec![TaskStatus::Verified],
            ..Filter::default()
        };
        let mut stale = self.all_tasks(&filter).await?;
        stale.retain(|task| {
            task.last_confirmed_at
                .is_none_or(|at| after(at, FRESH_ENOUGH) < self.now())
        });
        let platform = self.config.platforms.get(&account.platform);
        stream::iter(stale.into_iter().map(Ok))
            .try_for_each_concurrent(lanes(platform.requests_per_second), |task| {
                self.refresh(task)
            })
            .await
    }

    async fn refresh(&self, task: Task) -> Result<()> {
        if !self.is_resting(&task).await? {
            self.try_look(&task, None).await?;
        }
        Ok(())
    }

    async fn daily_report(&self, at: Time) -> Result<()> {
        const NAME: &str = "daily report";
        if let Some(day) = self.due_daily(NAME, at).await? {
            let last = self.last_done(NAME).await?;
            let event = self.report_event("report.daily", 1, day, last, at).await?;
            self.store
                .reach(NAME.into(), day.to_string(), Some(event))
                .await?;
        }
        Ok(())
    }

    /// A runner that was down on the day sends it when it is back.
    async fn weekly_report(&self, at: Time, weekday: Weekday) -> Result<()> {
        const NAME: &str = "weekly report";
        let Some(day) = self.due_daily(NAME, at).await? else {
            return Ok(());
        };
        let latest_by = |day: Date| day.saturating_sub(day.weekday().since(weekday).days());
        let report_day = latest_by(day);
        let last = self.last_done(NAME).await?.map(latest_by);
        let is_owed = match last {
            Some(last) => last < report_day,
            None => report_day == day,
        };
        let event = match is_owed {
            true => Some(
                self.report_event("report.weekly", 7, report_day, last, at)
                    .await?,
            ),
            false => None,
        };
        self.store
            .reach(NAME.into(), day.to_string(), event)
            .await?;
        Ok(())
    }

    async fn last_done(&self, chore: &str) -> Result<Option<Date>> {
        let mark = self.store.mark(chore.into()).await?;
        Ok(mark.and_then(|mark| mark.parse().ok()))
    }

    /// The short form of the report that is due on `day` at the time `at`, or why there is none.
    /// The one before it was due on `last`.
    async fn report_event(
        &self,
        name: &'static str,
        days: i64,
        day: Date,
        last: Option<Date>,
        at: Time,
    ) -> Result<Event> {
        let (to, covered_until) = if at < NOON {
            (day.saturating_sub(1.day()), Time::midnight())
        } else {
            (day, at)
        };
        // The rest of the last report's day, and any days that a stopped runner missed, are in no other report.
        let zone = self.config.zone();
        let told_until =
            last.and_then(|last| zone.to_timestamp(last.to_datetime(covered_until)).ok());
        let told_until = told_until.unwrap_or(Timestamp::MAX);
        let scope = Scope {
            accounts: self.config.accounts.iter().collect(),
            is_whole_team: true,
        };
        let from = kpi::first_of(days, to);
        match self.report_since(&scope, from, to, told_until).await {
            Ok(report) => Ok(Event::report(name, report.brief, self.now())),
            Err(error) if error.is_transient() => Err(error),
            Err(error) => {
                let text = message!(
                    "nightly-report-stopped",
                    day = to.to_string(),
                    error = error.message()
                );
                Ok(self.failure(text))
            }
        }
    }
}
