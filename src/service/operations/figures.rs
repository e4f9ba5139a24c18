//! The operations on snapshots.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Operation;

use crate::domain::{
    kpi::{self},
    review::roles::Action,
};

#[derive(Deserialize, JsonSchema)]
pub(super) struct Days {
    /// A configured account.
    pub account: String,
    /// The first day, such as 2027-01-03.
    pub from: String,
    /// The last day.
    pub to: String,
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
    #[schemars(with = "kpi::Snapshot")]
    snapshot: Value,
}

fn issued(snapshot: Value) -> Value {
    json!(Issued {
        snapshot_sha256: kpi::sha256(&snapshot),
        snapshot
    })
}

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::new::<Issued, _, _>(
            "make_snapshot",
            "POST /snapshots",
            Action::ReadFigures,
            "Compute an account's figures for these days. Quote them as they are; null is unknown, never 0.",
            |service, days: Days| async move {
                service
                    .snapshot(&days.account, &days.from, &days.to)
                    .await
                    .map(issued)
            },
        ),
        Operation::new::<Issued, _, _>(
            "get_snapshot",
            "GET /snapshots/{snapshot_sha256}",
            Action::ReadFigures,
            "Get a snapshot that a job or a review names.",
            |service, of: Hash| async move {
                service.kept_snapshot(&of.snapshot_sha256).await.map(issued)
            },
        ),
    ]
}
