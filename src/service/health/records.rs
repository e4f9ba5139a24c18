//! What the store says of the work: late looks, undelivered events, damage and drift.

use jiff::SignedDuration;

use super::{Finding, Health};
use crate::{
    domain::{
        error::Result,
        event::Backlog,
        message::{Message, message},
        review::roles::Action,
        time::after,
    },
    service::{App, Service, courier::describe_absence, database::Database},
};

/// A look that has waited this long shows that the runner is not keeping up.
const LATE_AFTER: SignedDuration = SignedDuration::from_mins(15);

impl Service {
    /// An examination that fails is a finding too, and keeps no other from being made.
    pub async fn examine_records(&self, database: &Database) -> Result<Vec<Finding>> {
        let app = self.allow(Action::Administer).await?;
        let examinations = [
            ("database", writing(app, database).await),
            (
                "records",
                app.damaged_records().await.map(failures("records")),
            ),
            (
                "accounts",
                app.account_differences().await.map(failures("accounts")),
            ),
            ("runner", runner(app).await),
            ("channels", absent_channels(app).await),
            ("outbox", outbox(app).await),
            ("platforms", drift(app).await),
        ];
        let mut findings = Vec::new();
        for (check, found) in examinations {
            findings.extend(found.unwrap_or_else(|error| vec![Finding::failed(check, &error)]));
        }
        Ok(findings)
    }
}

fn failures(check: &str) -> impl Fn(Vec<Message>) -> Vec<Finding> {
    move |faults| {
        faults
            .into_iter()
            .map(|fault| Finding::new(check, Health::Failed, fault))
            .collect()
    }
}

async fn writing(app: &App, database: &Database) -> Result<Vec<Finding>> {
    app.check_health().await?;
    Ok(vec![Finding::new(
        "database",
        Health::Ok,
        database.to_string().into(),
    )])
}

async fn runner(app: &App) -> Result<Vec<Finding>> {
    let late = app.count_due_by(after(app.now(), -LATE_AFTER)).await?;
    let minutes = LATE_AFTER.as_mins();
    let (status, detail) = match (app.has_runner().await?, late) {
        (true, 0) => (Health::Ok, message!("doctor-runner-current")),
        (true, _) => (
            Health::Warning,
            message!("doctor-runner-behind", late, minutes),
        ),
        (false, 0) => (Health::Warning, message!("doctor-runner-idle")),
        (false, _) => (
            Health::Failed,
            message!("doctor-runner-missing", late, minutes),
        ),
    };
    Ok(vec![Finding::new("runner", status, detail)])
}

async fn absent_channels(app: &App) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for channel in app.absent_channels().await? {
        let status = if channel.undelivered > 0 {
            Health::Failed
        } else {
            Health::Warning
        };
        findings.push(Finding::new("channels", status, describe_absence(&channel)));
    }
    Ok(findings)
}

async fn outbox(app: &App) -> Result<Vec<Finding>> {
    let Backlog { waiting, parked } = app.store.outbox_backlog().await?;
    let (status, detail) = match (waiting, parked) {
        (0, 0) => (Health::Ok, message!("doctor-outbox-empty")),
        (_, 0) => (Health::Warning, message!("doctor-outbox", waiting, parked)),
        _ => (Health::Failed, message!("doctor-outbox", waiting, parked)),
    };
    Ok(vec![Finding::new("outbox", status, detail)])
}

async fn drift(app: &App) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for platform in app.config.platforms.iter() {
        let drift = app.store.drift(platform.name.clone()).await?;
        let parts = Message::list(drift.lacks().map(|part| message!("doctor-part", part)));
        if !parts.is_empty() {
            findings.push(Finding::of_platform(
                platform,
                Health::Failed,
                message!("doctor-drift", parts),
            ));
        }
    }
    Ok(findings)
}
