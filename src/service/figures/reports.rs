//! Snapshots, and the reports that are made from them.

use std::collections::HashMap;

use jiff::{Timestamp, civil::Date};
use pubverify_figures::{Input, Snapshot, VERSION};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{App, Service, day};
use crate::{
    config::Config,
    domain::{
        access::roles::Action,
        error::{Error, Result},
        event::{Event, EventType, Notification},
        kpi::{self, gather::Scope},
        message::{Message, message},
        report::{self, Asides, Document},
        typed::json,
    },
    store::figures::Packed,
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

pub(crate) struct MadeReport {
    /// As the store keeps it. As a `Value` it would take several times the memory.
    pub snapshot: Snapshot,
    pub sha256: String,
    pub document: Document,
    /// Its short form, for a chat.
    pub brief: Vec<Message>,
}

/// Gives `read` the report of a snapshot.
fn present<T>(
    config: &Config,
    snapshot: &Snapshot,
    asides: &Asides,
    read: impl FnOnce(report::Report<'_>) -> T,
) -> T {
    read(report::Report {
        snapshot,
        platform: &|name| config.platforms.get(name).label(),
        zone: config.zone(),
        asides,
    })
}

fn compute(input: Input) -> Result<Snapshot> {
    pubverify_figures::compute(input).map_err(|invalid| {
        let error = Error::new(message!("report-bad-input", path = invalid.path));
        error.internal()
    })
}

impl Service {
    pub async fn report(&self, request: &ReportRequest) -> Result<MadeReport> {
        self.audited(Action::ReadFigures, async {
            let scope = self.scope(&request.accounts)?;
            let to = match &request.to {
                Some(typed) => day("to", typed)?,
                None => self.app.today(),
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
        let accounts = self.visible_accounts();
        if accounts.is_empty() {
            return Ok(HashMap::new());
        }
        let window = app.last_days(USUAL_DAYS)?;
        let input = window.input();
        let followed = app.store.followers(&accounts, window, app.config.clone());
        let snapshot = compute(Input {
            schema_version: VERSION,
            window: input,
            accounts: followed
                .await?
                .into_iter()
                .map(|(input, _)| input)
                .collect(),
            ..Input::default()
        })?;
        let paces = |report: report::Report<'_>| report.paces().collect();
        Ok(present(&app.config, &snapshot, &Asides::default(), paces))
    }

    /// Queues the report's short form for every channel that takes it, and delivers what may be sent now.
    pub async fn send_report(&self, report: &MadeReport) -> Result<Notification> {
        self.send_now(Event::report(
            EventType::ReportSent,
            report.brief.clone(),
            self.app.now(),
        ))
        .await
    }

    /// A kept snapshot of any version, for people.
    pub fn snapshot_document(&self, snapshot: &Value) -> Result<Document> {
        if snapshot["schema_version"] != VERSION {
            return report::of_frozen(snapshot);
        }
        let computed = compute(json::typed(&snapshot["inputs"])?)?;
        let document = |report: report::Report<'_>| report.document(&kpi::sha256(snapshot));
        Ok(present(
            self.config(),
            &computed,
            &Asides::default(),
            document,
        ))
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
    /// Computes the snapshot for these days, and keeps it by its hash.
    pub async fn report(&self, scope: &Scope<'_>, from: Date, to: Date) -> Result<MadeReport> {
        self.report_since(scope, from, to, Timestamp::MAX).await
    }

    /// The same, but its short form also names what went wrong between `told_until` and the window's start.
    pub async fn report_since(
        &self,
        scope: &Scope<'_>,
        from: Date,
        to: Date,
        told_until: Timestamp,
    ) -> Result<MadeReport> {
        if scope.accounts.is_empty() {
            return Err(Error::new(message!("report-no-accounts")));
        }
        let window = self.window(from, to)?;
        // Exports come once a week, so a shorter window lacks none.
        let mut reminders = Vec::new();
        if from <= kpi::first_of(USUAL_DAYS, to) {
            reminders = self.missing_imports(&scope.accounts, window.end).await?;
        }
        let config = self.config.clone();
        let gathered = self
            .store
            .gather(scope, window, told_until, config.clone())
            .await?;
        let asides = Asides {
            untold: gathered.untold,
            unidentified: gathered.unidentified,
            reminders,
        };
        let input = gathered.input;
        // A large one takes a second or two, which no other request may wait for.
        let work = tokio::task::spawn_blocking(move || {
            let snapshot = compute(input)?;
            let sha256 = kpi::sha256_of(&snapshot);
            let forms = |report: report::Report<'_>| (report.document(&sha256), report.brief());
            let (document, brief) = present(&config, &snapshot, &asides, forms);
            let packed = Packed::of(&snapshot);
            let report = MadeReport {
                snapshot,
                sha256,
                document,
                brief,
            };
            Result::Ok((report, packed))
        });
        let broke = |_| Error::new(message!("report-broke")).internal();
        let (report, packed) = work.await.map_err(broke)??;
        self.store
            .keep_snapshot(&report.sha256, packed, self.now())
            .await?;
        Ok(report)
    }
}
