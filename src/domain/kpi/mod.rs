//! Counts become a snapshot by fixed formulas, and a snapshot is verified by computing it again.

mod filing;
pub(crate) mod frozen;
mod gate;
pub(crate) mod gather;
mod hash;
pub(crate) mod import;
mod window;
pub(crate) mod wording;

use schemars::JsonSchema;
use serde_json::Value;

#[cfg(test)]
pub(crate) use self::frozen::tests;
pub(crate) use self::{
    filing::{ChangedBy, Filing, Refiling},
    frozen::{
        Remark, Snapshot,
        canonical::{leaves, sha256},
        compute, decimal,
        input::{self, Input},
        is_team, team,
    },
    gate::{Failure, Gate, remarks, verify},
    hash::sha256_of,
    import::{Imported, PostName},
    window::{Window, first_of},
};
pub(crate) use crate::domain::reading::{Coverage, Reading, latest_import};

/// A snapshot of any version.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes JSON")]
pub(crate) enum AnySnapshot {
    Current(Box<pubverify_figures::Snapshot>),
    Account(Box<Snapshot>),
    Team(Box<team::Snapshot>),
}

/// The names of the accounts that a snapshot covers.
pub(crate) fn accounts(snapshot: &Value) -> Vec<&str> {
    match snapshot["accounts"].as_object() {
        Some(accounts) => accounts.keys().map(String::as_str).collect(),
        None => Vec::from_iter(snapshot["account"].as_str()),
    }
}
