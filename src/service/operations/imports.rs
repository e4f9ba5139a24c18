//! The operation by which a collector hands in the owner's data.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Endpoint, Operation};
use crate::{
    domain::{access::roles::Action, error::Result, kpi::import::ledger::ImportOutcome},
    service::{Service, figures::ImportRequest},
};

#[derive(Deserialize, JsonSchema)]
struct ImportArguments {
    /// A configured account.
    account: String,
    /// Where the counts came from, such as 创作中心.
    source: String,
    /// The text of a CSV or JSON file, as the back end gave it.
    table: String,
    /// When the rows that have no date were read. The default is now.
    collected_at: Option<String>,
    /// Only say what would be imported.
    #[serde(default)]
    dry_run: bool,
}

async fn import_counts(service: Service, counts: ImportArguments) -> Result<ImportOutcome> {
    let request = ImportRequest {
        file: "table".into(),
        content: Some(counts.table.into_bytes()),
        account: counts.account,
        source: counts.source,
        collected_at: counts.collected_at,
        dry_run: counts.dry_run,
        ..ImportRequest::default()
    };
    service.import(request).await
}

pub(super) fn endpoints() -> Vec<Endpoint> {
    vec![Endpoint::new(
        Operation::ImportCounts,
        "POST /imports",
        Action::Import,
        "Store the counts that a platform's back end shows its owner. Pass its table unchanged, and make up no count. \
         Rows in `unplaced` were not stored.",
        import_counts,
    )]
}
