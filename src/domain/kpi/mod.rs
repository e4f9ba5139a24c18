//! Counts become a snapshot by fixed formulas: version 1 for an account, version 2 for a team.
//!
//! [`gather`] turns the store's records into an input, and the formulas turn an input into figures.
//! Within a `schema_version` nothing that an input gives may change, not even a reason's English:
//! stored snapshots are verified by computing them again.

mod account;
mod canonical;
mod content;
mod filing;
mod followers;
mod gate;
pub(crate) mod gather;
mod growth;
pub(crate) mod import;
pub(crate) mod input;
mod label;
mod ledger;
mod publishing;
mod reading;
pub(crate) mod team;
#[cfg(test)]
pub(crate) mod tests;
mod window;

use schemars::JsonSchema;
use serde_json::{Value, json};

pub(crate) use self::{
    account::Snapshot,
    canonical::{leaves, sha256},
    filing::{ChangedBy, Filing, Refiling},
    followers::Followers,
    gate::{Failure, Gate, verify},
    import::{Imported, PostName},
    input::Input,
    label::{Span, Unit, label},
    ledger::{Figure, Remark, decimal},
    reading::{Coverage, ImportView, Reading, latest_import},
    window::{Window, first_of},
};
use crate::domain::error::Result;

pub(crate) const SOURCE: &str = "deterministic-script";

/// A snapshot of version 1 or 2.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes JSON")]
pub(crate) enum AnySnapshot {
    Account(Box<Snapshot>),
    Team(Box<team::Snapshot>),
}

/// The version 1 snapshot of an input, or the path of the field that is wrong.
pub(crate) fn compute(input: &Value) -> Result<Value> {
    Snapshot::of(input).map(|snapshot| json!(snapshot))
}

/// Whether the snapshot is of version 2.
pub(crate) fn is_team(snapshot: &Value) -> bool {
    snapshot["schema_version"].as_f64() == Some(team::VERSION.into())
}

/// The names of the accounts that a snapshot covers.
pub(crate) fn accounts(snapshot: &Value) -> Vec<&str> {
    match snapshot["accounts"].as_object() {
        Some(accounts) => accounts.keys().map(String::as_str).collect(),
        None => Vec::from_iter(snapshot["account"].as_str()),
    }
}

/// A snapshot's unknowns and then its caveats, as messages. JSON has only their English, so they are computed again.
pub(crate) fn remarks(snapshot: &Value) -> Vec<Remark> {
    let inputs = &snapshot["inputs"];
    let remarks = if is_team(snapshot) {
        team::Snapshot::of(inputs).map(|team| [team.unknowns, team.caveats])
    } else {
        Snapshot::of(inputs).map(|account| [account.unknowns, account.caveats])
    };
    remarks.unwrap_or_default().concat()
}
