//! Version 2 snapshots, and the reports that are made from them.

use std::collections::HashMap;

use jiff::{Timestamp, civil::Date};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{App, Service, day};
use crate::domain::{
    error::{Error, Result},
    event::{Event, Notification},
    kpi::{
        self, Window,
        gather::{self, Scope},
        team::{self, input::Problem},
    },
    message::{Message, message},
    report::{self, Document},
    review::roles::Action,
};

const USUAL_DAYS: i64 = 7;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ReportRequest {
    /// Configured accounts. The default is all that the caller may see.
    pub accounts: Vec<String>,
    /// The first day, such as 2027-01-03. The default makes the window 7 days long.
    pub from: Option<String>,
    /// The last day. The default is today.
    pub to: Option<String>,
}

pub(crate) struct Report {
    /// Version 2, as the store keeps it.
    pub snapshot: Value,
    pub document: Document,
    /// Its short form, for a chat.
    pub brief: Vec<Message>,
}

impl Service {
    pub async fn report(&self, request: &ReportRequest) -> Result<Report> {
        self.audited(Action::ReadFigures, async {
            let scope = self.scope(&request.accounts)?;
            let to = match &request.to {
                Some(typed) => day("to", typed)?,
                None => self.app.config.zone().to_datetime(self.app.now()).date(),
            };
            let from = match &request.from {
                Some(typed) => day("from", typed)?,
                None => kpi::first_of(USUAL_DAYS, to),
            };
            self.app.report(&scope, from, to).await
        })
        .await
    }

    /// Each of the caller's accounts against its goal, over the usual days. No snapshot is kept for it.
    pub async fn paces(&self) -> Result<HashMap<String, Message>> {
        let app = self.allow(Action::ReadFigures).await?;
        if self.visible_accounts().is_empty() {
            return Ok(HashMap::new());
        }
        let today = app.config.zone().to_datetime(app.now()).date();
        let window = app.window(kpi::first_of(USUAL_DAYS, today), today)?;
        let computed = app.compute(&self.scope(&[])?, &window).await?;
        let platform = |name: &str| app.config.platforms.get(name).label();
        Ok(report::Report::new(&computed, &platform).paces())
    }

    /// Queues the report's short form for every channel that takes it, and delivers what may be sent now.
    pub async fn send_report(&self, report: &Report) -> Result<Notification> {
        self.send_now(Event::report(
            "report.sent",
            report.brief.clone(),
            self.app.now(),
        ))
        .await
    }

    /// A kept snapshot of either version, for people.
    pub fn snapshot_document(&self, snapshot: &Value) -> Result<Document> {
        if kpi::is_team(snapshot) {
            let computed = team::Snapshot::of(&snapshot["inputs"])?;
            return Ok(self.app.present(&computed, &[]).document);
        }
        report::of_account(snapshot)
    }

    fn scope(&self, names: &[String]) -> Result<Scope<'_>> {
        for name in names {
            self.account_for_caller(name)?;
        }
        let mut accounts = self.visible_accounts();
        accounts.retain(|account| names.is_empty() || names.contains(&account.name));
        match self.caller.confined_to() {
            Some(agent) if accounts.is_empty() => {
                Err(Error::new(message!("report-no-own-accounts", agent)))
            }
            confined_to => Ok(Scope {
                accounts,
                is_whole_team: names.is_empty() && confined_to.is_none(),
            }),
        }
    }
}

impl App {
    /// Computes the version 2 snapshot for these days, and keeps it by its hash.
    pub async fn report(&self, scope: &Scope<'_>, from: Date, to: Date) -> Result<Report> {
        self.report_since(scope, from, to, Timestamp::MAX).await
    }

    /// The same, but its short form also names what went wrong between `told_until` and the window's start.
    pub async fn report_since(
        &self,
        scope: &Scope<'_>,
        from: Date,
        to: Date,
        told_until: Timestamp,
    ) -> Result<Report> {
        if scope.accounts.is_empty() {
            return Err(Error::new(message!("report-no-accounts")));
        }
        let window = self.window(from, to)?;
        let computed = self.compute(scope, &window).await?;
        let untold = self.problems_before(scope, &window, told_until).await?;
        let report = self.present(&computed, &untold);
        self.store
            .keep_snapshot(&report.snapshot, self.now())
            .await?;
        Ok(report)
    }

    async fn compute(&self, scope: &Scope<'_>, window: &Window) -> Result<team::Snapshot> {
        let since = window.previous()?.oldest_reading();
        let mut records = Vec::new();
        for account in &scope.accounts {
            records.push(self.records(account, since, window.end).await?);
        }
        let activity = self
            .store
            .activity(window.oldest_reading(), window.end)
            .await?;
        let benchmarks = self
            .config
            .benchmarks
            .iter()
            .map(|benchmark| benchmark.0.clone());
        let input = gather::team_input(&records, &activity, scope, benchmarks.collect(), window)?;
        team::Snapshot::of(&json!(input))
    }

    async fn problems_before(
        &self,
        scope: &Scope<'_>,
        window: &Window,
        since: Timestamp,
    ) -> Result<Vec<Problem>> {
        if since >= window.start {
            return Ok(Vec::new());
        }
        let longer = window.stretched_back(since);
        let activity = self
            .store
            .activity(longer.oldest_reading(), longer.end)
            .await?;
        let mut problems = activity.problems(scope, &longer);
        problems.retain(|problem| problem.date < window.from);
        Ok(problems)
    }

    fn present(&self, computed: &team::Snapshot, untold: &[Problem]) -> Report {
        let platform = |name: &str| self.config.platforms.get(name).label();
        let report = report::Report::new(computed, &platform);
        let snapshot = json!(computed);
        Report {
            document: report.document(&kpi::sha256(&snapshot)),
            brief: report::brief(&report, untold),
            snapshot,
        }
    }
}
