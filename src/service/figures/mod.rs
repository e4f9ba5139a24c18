//! Counts, the snapshots that are made of them, and the owner's report.

mod followers;
mod imports;
mod reports;

use jiff::civil::Date;
use serde_json::Value;

pub(crate) use self::{
    followers::FollowerHistory,
    imports::ImportRequest,
    reports::{MadeReport, ReportRequest},
};
use super::{App, Service};
use crate::domain::{
    access::roles::Action,
    error::{Error, Result},
    kpi::{self, Window, gather::Scope},
    message::message,
    team::Account,
    typed::Written,
};
pub(crate) use crate::report::{ReportFile, STYLE, html_body, markdown, report_bytes, terminal};

/// `name` is the flag's or the argument's.
fn day(name: &str, typed: &str) -> Result<Date> {
    let written = Written::parse(typed).map_err(|error| error.at(name))?;
    Ok(written.date)
}

impl Service {
    /// Refuses a platform agent any account but its own.
    fn require_account(&self, account: &str) -> Result<()> {
        let answering = self.app.config.team().agent_of(account);
        if self
            .caller
            .confined_to()
            .is_none_or(|name| answering == Some(name))
        {
            return Ok(());
        }
        let agent = self.caller.name();
        Err(Error::new(message!("snapshot-not-own", agent, account)).refused())
    }

    fn account_for_caller(&self, name: &str) -> Result<&Account> {
        self.require_account(name)?;
        self.app.config.named_account(name)
    }

    fn visible_accounts(&self) -> Vec<&Account> {
        let all = self.app.config.accounts.iter();
        all.filter(|account| self.caller.sees(account)).collect()
    }

    /// Computes one account's snapshot for these days, and keeps it by its hash.
    pub async fn make_snapshot(&self, account: &str, from: &str, to: &str) -> Result<MadeReport> {
        self.audited(Action::ReadFigures, async {
            let scope = Scope {
                accounts: vec![self.account_for_caller(account)?],
                is_whole_team: false,
            };
            let (from, to) = (day("from", from)?, day("to", to)?);
            self.app.report(&scope, from, to).await
        })
        .await
    }

    /// A snapshot of any version that this store keeps.
    pub async fn issued_snapshot(&self, sha256: &str) -> Result<Value> {
        self.audited(Action::ReadFigures, async {
            let kept = self
                .app
                .store
                .snapshot(sha256.trim().to_lowercase())
                .await?;
            let snapshot =
                kept.ok_or_else(|| Error::new(message!("snapshot-not-issued")).not_found())?;
            for account in kpi::accounts(&snapshot) {
                self.require_account(account)?;
            }
            Ok(snapshot)
        })
        .await
    }
}

impl App {
    fn window(&self, from: Date, to: Date) -> Result<Window> {
        match &self.config.timezone {
            Some(zone) => Window::new(from, to, zone, self.now()),
            None => Err(Error::new(message!("snapshot-needs-zone"))),
        }
    }

    fn today(&self) -> Date {
        self.config.zone().to_datetime(self.now()).date()
    }

    /// So many days that end today. They are only shown, so this machine's zone will do if none is configured.
    fn last_days(&self, days: i64) -> Result<Window> {
        let today = self.today();
        Window::new(
            kpi::first_of(days, today),
            today,
            self.config.zone(),
            self.now(),
        )
    }
}
