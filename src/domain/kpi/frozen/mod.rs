//! Snapshots of version 1, for an account, and of version 2, for a team.
//!
//! They are verified by computing them again, so nothing that an input gives here may ever change: no formula,
//! no order of remarks and no English. This module therefore shares none of those with today's version.

mod account;
pub(super) mod canonical;
mod content;
mod followers;
mod growth;
pub(crate) mod input;
mod ledger;
mod publishing;
mod sentences;
pub(crate) mod team;
#[cfg(test)]
pub(crate) mod tests;

use serde_json::{Value, json};

use self::followers::Followers;
pub(crate) use self::{
    account::{SOURCE, Snapshot},
    ledger::{Remark, decimal},
};
use crate::domain::error::Result;

/// The version 1 snapshot of an input, or the path of the field that is wrong.
pub(crate) fn compute(input: &Value) -> Result<Value> {
    Snapshot::of(input).map(|snapshot| json!(snapshot))
}

/// Whether the snapshot is of version 2.
pub(crate) fn is_team(snapshot: &Value) -> bool {
    snapshot["schema_version"].as_f64() == Some(team::VERSION.into())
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
