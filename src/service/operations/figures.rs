//! The operations on snapshots and reports.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{
    Value, json,
    value::{RawValue, to_raw_value},
};

use super::{Endpoint, Operation};
use crate::{
    domain::{
        access::roles::Action,
        error::Result,
        kpi,
        message::Language,
        review::citation::{self, Citable, CitationFilter},
    },
    service::{
        Service,
        figures::{MadeReport, ReportRequest, markdown},
    },
};

const CITATIONS_A_PAGE: usize = 1_000;

#[derive(Deserialize, JsonSchema)]
struct WindowArguments {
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

#[derive(Deserialize, JsonSchema)]
struct SnapshotQuery {
    #[serde(flatten)]
    of: Hash,
    /// Only this account's citations.
    account: Option<String>,
    /// The `next` of the page of citations before.
    after: Option<String>,
}

/// A snapshot that the store issued, with the hash by which to name it.
#[derive(Serialize, JsonSchema)]
struct Issued {
    snapshot_sha256: String,
    /// The figures that a text may cite as {{path}}, with how each will read. Those of single posts come last.
    citations: Vec<Citable>,
    /// Give it to get_snapshot as `after` for more citations. Null on the last page.
    next: Option<String>,
    // It stands last, since some clients cut a result short. It is text, since a `Value` takes ten times the memory.
    #[schemars(with = "kpi::AnySnapshot")]
    snapshot: Box<RawValue>,
}

#[derive(Serialize, JsonSchema)]
struct IssuedReport {
    /// The report as the owner reads it, in the configured language.
    markdown: String,
    #[serde(flatten)]
    issued: Issued,
}

impl Issued {
    /// It takes a while for a large snapshot.
    fn of(
        snapshot: Value,
        sha256: String,
        selection: &CitationFilter,
        language: Language,
    ) -> Result<Self> {
        let citations = citation::list(&snapshot, selection, CITATIONS_A_PAGE, language)?;
        let last = citations.get(CITATIONS_A_PAGE - 1);
        Ok(Self {
            snapshot_sha256: sha256,
            // Any `Value` can be written.
            snapshot: to_raw_value(&snapshot).unwrap_or_default(),
            next: last.map(|last| last.path.clone()),
            citations,
        })
    }
}

async fn issued(
    service: &Service,
    MadeReport {
        snapshot, sha256, ..
    }: MadeReport,
) -> Result<Issued> {
    let language = service.config().language;
    let describe = move || {
        Issued::of(
            json!(snapshot),
            sha256,
            &CitationFilter::default(),
            language,
        )
    };
    service.run_gate(describe).await?
}

async fn make_report(service: Service, request: ReportRequest) -> Result<IssuedReport> {
    let report = service.report(&request).await?;
    Ok(IssuedReport {
        markdown: markdown(&report.document, service.config().language),
        issued: issued(&service, report).await?,
    })
}

async fn make_snapshot(service: Service, days: WindowArguments) -> Result<Issued> {
    let report = service.make_snapshot(&days.account, &days.from, &days.to);
    issued(&service, report.await?).await
}

async fn get_snapshot(
    service: Service,
    SnapshotQuery { of, account, after }: SnapshotQuery,
) -> Result<Issued> {
    let sha256 = of.snapshot_sha256.trim().to_lowercase();
    let snapshot = service.issued_snapshot(&sha256).await?;
    let (selection, language) = (CitationFilter { account, after }, service.config().language);
    let describe = move || Issued::of(snapshot, sha256, &selection, language);
    service.run_gate(describe).await?
}

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![
        Endpoint::new(
            Operation::MakeReport,
            "POST /reports",
            Action::ReadFigures,
            "Answer how the week went: reads earned, followers, articles and agents. \
             Cite figures by their paths in `citations`, and type none. Null is unknown, never 0.",
            make_report,
        ),
        Endpoint::new(
            Operation::MakeSnapshot,
            "POST /snapshots",
            Action::ReadFigures,
            "Compute one account's figures for these days, as a review needs them. \
             Cite figures by their paths in `citations`, and type none. Null is unknown, never 0.",
            make_snapshot,
        ),
        Endpoint::new(
            Operation::GetSnapshot,
            "GET /snapshots/{snapshot_sha256}",
            Action::ReadFigures,
            "Get a snapshot that a job or a review names, with the figures that you may cite.",
            get_snapshot,
        ),
    ]
}
