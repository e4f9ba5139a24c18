//! A gate's answer, and the gate that computes a snapshot again.

use pubverify_figures::{InputFault, Invalid, Note};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::frozen::{self, Remark, SOURCE, canonical, is_team, team};
use crate::domain::{
    error::{self, Error},
    kpi::wording,
    message::{Message, message},
    typed::json,
    words,
};

/// One reason for which a gate stays shut.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Failure {
    pub rule: &'static str,
    pub message: Message,
    /// Of the report, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

impl Failure {
    pub fn new(rule: &'static str, message: impl Into<Message>) -> Self {
        Self {
            rule,
            message: message.into(),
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

/// Every way in which `snapshot`, of any version, is not what its own inputs give.
pub(crate) fn verify(snapshot: &Value) -> Vec<Failure> {
    let mut failures = Vec::new();
    if snapshot["source"] != SOURCE {
        let source = quoted(&snapshot["source"]);
        let message = message!("verify-source", source, expected = SOURCE);
        failures.push(Failure::new("source", message));
    }
    match recomputed(snapshot) {
        Ok(computed) if computed == *snapshot => {}
        Ok(computed) => failures.extend(wrong_figures(snapshot, &computed)),
        Err(message) => failures.push(Failure::new("inputs", message)),
    }
    failures
}

fn recomputed(snapshot: &Value) -> Result<Value, Message> {
    let inputs = snapshot
        .get("inputs")
        .ok_or_else(|| message!("verify-no-inputs"))?;
    let computed = if is_current(snapshot) {
        compute_current(inputs)
    } else if is_team(snapshot) {
        team::compute(inputs)
    } else {
        frozen::compute(inputs)
    };
    computed.map_err(|error| message!("verify-bad-inputs", error = error.message()))
}

fn is_current(snapshot: &Value) -> bool {
    snapshot["schema_version"].as_f64() == Some(pubverify_figures::VERSION.into())
}

fn compute_current(inputs: &Value) -> error::Result<Value> {
    // Another program may have written 6000 as 6000.0.
    let input: pubverify_figures::Input = json::typed(&canonical::normalised(inputs)?)?;
    let given = input.schema_version;
    let snapshot = pubverify_figures::compute(input).map_err(|Invalid { path, fault }| {
        let message = match fault {
            InputFault::Version => message!(
                "kpi-other-version",
                given,
                expected = pubverify_figures::VERSION
            ),
            InputFault::Empty => message!("kpi-empty"),
            InputFault::Twice => message!("gate-input-twice"),
            InputFault::Backwards => message!("gate-input-backwards"),
        };
        Error::new(message).at(path)
    })?;
    Ok(json!(snapshot))
}

/// The unknowns and then the caveats of a verified snapshot of any version.
pub(crate) fn remarks(snapshot: &Value) -> Vec<Remark> {
    if !is_current(snapshot) {
        return frozen::remarks(snapshot);
    }
    let notes = |list: &str| Vec::<Note>::deserialize(&snapshot[list]).unwrap_or_default();
    let remark = |note: Note| Remark {
        reason: wording::reason(&note),
        path: note.path,
    };
    ["unknowns", "caveats"]
        .into_iter()
        .flat_map(notes)
        .map(remark)
        .collect()
}

fn wrong_figures(snapshot: &Value, computed: &Value) -> Vec<Failure> {
    let mut failures = Vec::new();
    for (path, stated, right) in canonical::differences(snapshot, computed) {
        if path == "source" {
            continue;
        }
        let path = words::shortened(&path, 100);
        let message = match (stated.map(quoted), right.map(quoted)) {
            (Some(stated), Some(right)) => message!("verify-differs", path, stated, right),
            (None, Some(right)) => message!("verify-missing", path, right),
            (_, None) => message!("verify-added", path),
        };
        failures.push(Failure::new("figures", message));
    }
    failures
}

fn quoted(value: &Value) -> String {
    words::shortened(&value.to_string(), 100)
}
