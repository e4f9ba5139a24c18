//! The operations on snapshots and reports.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Operation;
use crate::{
    domain::{error::Result, kpi, review::roles::Action},
    service::{
        Service,
        figures::{ReportRequest, markdown},
    },
};

#[derive(Deserialize, JsonSchema)]
struct Days {
    /// A configured account.
    account: String,
    /// The first day, such as 2027-01-03.
    from: String,
    /// The last day.
    to: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Hash {
    /// The hash of a snapshot that this store issued.
    pub snapshot_sha256: String,
}

/// A snapshot that the store issued, with the hash by which to name it.
#[derive(Serialize, JsonSchema)]
struct Issued {
    snapshot_sha256: String,
    /// Of version 1 or 2. `pubverify kpi schema` describes both.
    #[schemars(with = "Map<String, Value>")]
    snapshot: Value,
}

impl Issued {
    fn new(snapshot: Value) -> Self {
        Self {
            snapshot_sha256: kpi::sha256(&snapshot),
            snapshot,
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct IssuedReport {
    #[serde(flatten)]
    issued: Issued,
    /// The report as the owner reads it, in the configured language.
    markdown: String,
}

async fn make_report(service: Service, request: ReportRequest) -> Result<Value> {
    let report = service.report(&request).await?;
    Ok(json!(IssuedReport {
        markdown: markdown(&report.document, service.app.config.language),
        issued: Issued::new(report.snapshot),
    }))
}

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::new::<IssuedReport, _, _>(
            "make_report",
            "POST /reports",
            Action::ReadFigures,
            "Answer how the week went: reads earned, followers, articles and agents. Null is unknown, never 0.",
            make_report,
        ),
        Operation::new::<Issued, _, _>(
            "make_snapshot",
            "POST /snapshots",
            Action::ReadFigures,
            "Compute an account's figures for these days. Quote them as they are; null is unknown, never 0.",
            |service, days: Days| async move {
                let snapshot = service
                    .make_snapshot(&days.account, &days.from, &days.to)
                    .await?;
                Ok(json!(Issued::new(snapshot)))
            },
        ),
        Operation::new::<Issued, _, _>(
            "get_snapshot",
            "GET /snapshots/{snapshot_sha256}",
            Action::ReadFigures,
            "Get a snapshot that a job or a review names.",
            |service, of: Hash| async move {
                let snapshot = service.issued_snapshot(&of.snapshot_sha256).await?;
                Ok(json!(Issued::new(snapshot)))
            },
        ),
    ]
}
