//! Counts become a snapshot by fixed formulas. Pure.
//!
//! Within a `schema_version` nothing that a snapshot holds may change, not even a reason's wording:
//! stored snapshots are verified by computing them again.

mod canonical;
mod content;
mod followers;
pub(crate) mod gather;
pub(crate) mod import;
mod input;
mod ledger;
mod markdown;
#[cfg(test)]
pub(crate) mod tests;

use crate::domain::typed::json;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub(crate) use self::{
    canonical::{leaves, sha256},
    input::Input,
    ledger::decimal,
    markdown::markdown,
};
use self::{
    content::{Content, Growth, Publishing, Sums},
    followers::Followers,
    ledger::{Ledger, Remark},
};
use crate::domain::error::Result;

pub(crate) const SOURCE: &str = "deterministic-script";
pub(crate) const SCHEMA_VERSION: u32 = 1;

/// Facts about one account, with the inputs from which anyone can compute them again.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Snapshot {
    schema_version: u32,
    /// Always `deterministic-script`.
    source: &'static str,
    account: String,
    followers: Followers,
    /// Only posts that were verified at the window's end.
    content: Content,
    /// Present when the posts have earlier readings.
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<Growth>,
    /// Imported counts of posts that could not be confirmed. They are no evidence.
    #[serde(skip_serializing_if = "Option::is_none")]
    unconfirmed: Option<Sums>,
    #[serde(skip_serializing_if = "Option::is_none")]
    publishing: Option<Publishing>,
    /// Why each null figure is null.
    unknowns: Vec<Remark>,
    /// The figures that leave something out or rest on inexact counts.
    caveats: Vec<Remark>,
    #[schemars(with = "Input")]
    inputs: Value,
}

/// The snapshot of an input, or the path of the field that is wrong.
pub(crate) fn compute(given: &Value) -> Result<Value> {
    let inputs = canonical::normalised(given)?;
    let input: Input = json::typed(&inputs)?;
    input.check()?;
    let mut ledger = Ledger::default();
    let snapshot = Snapshot {
        schema_version: SCHEMA_VERSION,
        source: SOURCE,
        followers: Followers::of(&input, &mut ledger),
        content: Content::of(&input, &mut ledger),
        growth: Growth::of(&input.posts, &mut ledger),
        unconfirmed: input
            .unconfirmed
            .as_ref()
            .filter(|posts| !posts.is_empty())
            .map(|posts| Sums::of("unconfirmed", posts, 0, &mut ledger)),
        publishing: input
            .submissions
            .as_ref()
            .map(|submissions| Publishing::of(submissions, &mut ledger)),
        unknowns: ledger.unknowns,
        caveats: ledger.caveats,
        account: input.account,
        inputs,
    };
    Ok(serde_json::to_value(snapshot).unwrap_or_default())
}

/// One reason for which a gate stays shut.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Failure {
    pub rule: &'static str,
    pub message: String,
    /// Of the report, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

impl Failure {
    pub fn new(rule: &'static str, message: impl ToString) -> Self {
        Self {
            rule,
            message: message.to_string(),
            line: None,
        }
    }
}

/// A gate's answer, with every failure.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Gate {
    pub pass: bool,
    pub failures: Vec<Failure>,
}

impl From<Vec<Failure>> for Gate {
    fn from(failures: Vec<Failure>) -> Self {
        Self {
            pass: failures.is_empty(),
            failures,
        }
    }
}

/// Every way in which `snapshot` is not what its own inputs give.
pub(crate) fn verify(snapshot: &Value) -> Vec<Failure> {
    let mut failures = Vec::new();
    if snapshot["source"] != SOURCE {
        failures.push(Failure::new(
            "source",
            format!(
                "the snapshot's source is {}, not \"{SOURCE}\"; make it with `pubverify kpi`",
                snapshot["source"]
            ),
        ));
    }
    let computed = match snapshot.get("inputs").map(compute) {
        Some(Ok(computed)) => computed,
        Some(Err(error)) => {
            return [
                failures,
                vec![Failure::new("inputs", format!("inputs.{error}"))],
            ]
            .concat();
        }
        None => {
            return [
                failures,
                vec![Failure::new(
                    "inputs",
                    "the snapshot has no `inputs`; make it with `pubverify kpi`",
                )],
            ]
            .concat();
        }
    };
    let differences = canonical::differences(snapshot, &computed)
        .into_iter()
        .filter(|(path, ..)| path != "source");
    failures.extend(differences.map(|(path, stated, right)| {
        let message = match (stated, right) {
            (Some(stated), Some(right)) => {
                format!("{path} is {stated}, but its inputs give {right}")
            }
            (None, Some(right)) => format!("{path} is missing; its inputs give {right}"),
            _ => format!(
                "{path} does not follow from the inputs; nothing may be added to a snapshot"
            ),
        };
        Failure::new("figures", crate::domain::words::shortened(&message, 300))
    }));
    failures
}
