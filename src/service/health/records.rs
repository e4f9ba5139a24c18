//! What the store says of the work: late looks, undelivered events, damage and drift.

use jiff::SignedDuration;

use super::{Finding, Health};
use crate::{
    domain::{
        access::roles::Action,
        error::Result,
        event::Undelivered,
        message::{Message, message},
        platform::Platform,
        time::after,
    },
    service::{App, Service, courier::describe_absence, database::StoreAddress},
};

/// A look that has waited this long shows that the runner is not keeping up.
const LATE_AFTER: SignedDuration = SignedDuration::from_mins(15);

impl Service {
    /// An examination that fails is a finding too, and keeps no other from being made.
    pub async fn examine_records(&self, database: &StoreAddress) -> Result<Vec<Finding>> {
        let app = self.allow(Action::Administer).await?;
        let examinations = [
            ("database", writing(app, database).await),
            ("records", app.damaged_records().await.map(failures)),
            ("accounts", app.account_differences().await.map(failures)),
            ("accounts", app.list_troubles().await.map(warnings)),
            ("accounts", app.collector_troubles().await.map(warnings)),
            ("clock", clock(app).await),
            ("network", app.outage().await.map(failures)),
            ("runner", runner(app).await),
            ("channels", absent_channels(app).await),
            ("outbox", outbox(app).await),
        ];
        let mut findings = Vec::new();
        for (check, results) in examinations {
            let results = results.unwrap_or_else(|error| failures([error.message().clone()]));
            findings.extend(
                results
                    .into_iter()
                    .map(|(status, detail)| Finding::new(check, status, detail)),
            );
        }
        for platform in app.config.platforms.iter() {
            let fault = drift(app, platform)
                .await
                .unwrap_or_else(|error| Some(error.message().clone()));
            findings
                .extend(fault.map(|fault| Finding::of_platform(platform, Health::Failed, fault)));
        }
        Ok(findings)
    }
}

/// What one examination found.
type Examination = Vec<(Health, Message)>;

fn failures(faults: impl IntoIterator<Item = Message>) -> Examination {
    faults
        .into_iter()
        .map(|fault| (Health::Failed, fault))
        .collect()
}

fn warnings(doubts: Vec<Message>) -> Examination {
    doubts
        .into_iter()
        .map(|doubt| (Health::Warning, doubt))
        .collect()
}

async fn writing(app: &App, database: &StoreAddress) -> Result<Examination> {
    app.check_health().await?;
    Ok(vec![(Health::Ok, database.to_string().into())])
}

/// A leap ahead may be no more than a long sleep, so only a time that went back is a failure.
async fn clock(app: &App) -> Result<Examination> {
    let timeline = app.store.timeline().await?;
    let status = if timeline.is_ahead_of(app.now()) {
        Health::Failed
    } else {
        Health::Warning
    };
    let trouble = timeline.trouble(app.now());
    Ok(trouble
        .map(|trouble| (status, trouble))
        .into_iter()
        .collect())
}

async fn runner(app: &App) -> Result<Examination> {
    let late = app.count_due_by(after(app.now(), -LATE_AFTER)).await?;
    let minutes = LATE_AFTER.as_mins();
    Ok(vec![match (app.has_runner().await?, late) {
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
    }])
}

async fn absent_channels(app: &App) -> Result<Examination> {
    let mut results = Examination::new();
    for channel in app.absent_channels().await? {
        let status = if channel.undelivered > 0 {
            Health::Failed
        } else {
            Health::Warning
        };
        results.push((status, describe_absence(&channel)));
    }
    Ok(results)
}

async fn outbox(app: &App) -> Result<Examination> {
    let Undelivered { waiting, parked } = app.store.outbox_backlog().await?;
    Ok(vec![match (waiting, parked) {
        (0, 0) => (Health::Ok, message!("doctor-outbox-empty")),
        (_, 0) => (Health::Warning, message!("doctor-outbox", waiting, parked)),
        _ => (Health::Failed, message!("doctor-outbox", waiting, parked)),
    }])
}

async fn drift(app: &App, platform: &Platform) -> Result<Option<Message>> {
    let parts = app
        .store
        .drift(platform.name.clone())
        .await?
        .lacks_in_words();
    Ok((!parts.is_empty()).then(|| message!("doctor-drift", parts)))
}
