//! The operations on snapshots and reports.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Operation;
use crate::{
    domain::{
        error::Result,
        kpi,
        review::{
            citation::{self, Citable},
            roles::Action,
        },
    },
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
struct Issued<Snapshot> {
    snapshot_sha256: String,
    snapshot: Snapshot,
    /// Every figure that a text may cite as {{path}}, with how it will read.
    citations: Vec<Citable>,
}

#[derive(Serialize, JsonSchema)]
struct IssuedReport<Snapshot> {
    #[serde(flatten)]
    issued: Issued<Snapshot>,
    /// The report as the owner reads it, in the configured language.
    markdown: String,
}

fn issued(service: &Service, snapshot: Value) -> Issued<Value> {
    Issued {
        snapshot_sha256: kpi::sha256(&snapshot),
        citations: citation::list(&snapshot, service.config().language),
        snapshot,
    }
}

async fn make_report(service: Service, request: ReportRequest) -> Result<Value> {
    let report = service.report(&request).await?;
    Ok(json!(IssuedReport {
        markdown: markdown(&report.document, service.config().language),
        issued: issued(&service, report.snapshot),
    }))
}

async fn make_snapshot(service: Service, days: Days) -> Result<Value> {
    let snapshot = service
        .make_snapshot(&days.account, &days.from, &days.to)
        .await?;
    Ok(json!(issued(&service, snapshot)))
}

async fn get_snapshot(service: Service, of: Hash) -> Result<Value> {
    let snapshot = service.issued_snapshot(&of.snapshot_sha256).await?;
    Ok(json!(issued(&service, snapshot)))
}

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::new::<IssuedReport<kpi::team::Snapshot>, _, _>(
            "make_report",
            "POST /reports",
            Action::ReadFigures,
            "Answer how the week went: reads earned, followers, articles and agents. \
             Cite figures by their paths in `citations`, and type none. Null is unknown, never 0.",
            make_report,
        ),
        Operation::new::<Issued<kpi::Snapshot>, _, _>(
            "make_snapshot",
            "POST /snapshots",
            Action::ReadFigures,
            "Compute an account's running totals for these days; for traffic, use make_report. \
             Cite figures by their paths in `citations`, and type none. Null is unknown, never 0.",
            make_snapshot,
        ),
        Operation::new::<Issued<kpi::AnySnapshot>, _, _>(
            "get_snapshot",
            "GET /snapshots/{snapshot_sha256}",
            Action::ReadFigures,
            "Get a snapshot that a job or a review names, with the figures that you may cite.",
            get_snapshot,
        ),
    ]
}
