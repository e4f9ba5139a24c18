//! What one agent hands to another: facts, interpretation, request and actions, each in its own field.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    facts::{Facts, SnapshotSection},
    lint::{self, Strictness, TextKind},
};
use crate::domain::{
    kpi::{self, Failure},
    message::{Message, message},
    words,
};

const SCHEMA_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Envelope {
    pub schema_version: u32,
    pub from_agent: String,
    pub to_agent: String,
    #[schemars(with = "kpi::AnySnapshot")]
    pub snapshot: Value,
    /// SHA-256, in lower-case hex, of the snapshot in RFC 8785 form.
    pub snapshot_sha256: String,
    pub agent_interpretation: Interpretation,
    pub requested_decision: String,
    /// Always empty: an agent proposes, and acts only once that is approved.
    pub executed_actions: Vec<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blockers: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Interpretation {
    /// Such as `ahead_of_required_pace` or `behind_required_pace`.
    pub status: String,
    /// The figures that it rests on, such as `followers.pace_ratio`.
    pub evidence_paths: Vec<String>,
    /// An explanation, which must pass the report linter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// What an agent says about a snapshot.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Proposal {
    /// The agent that decides.
    pub to: String,
    /// Your reading in a word. Of pace, say only ahead_of_required_pace or behind_required_pace.
    pub status: String,
    /// The figures that it rests on, such as followers.pace_ratio.
    pub evidence: Vec<String>,
    /// The decision that you ask for. Here and below, type no figure: cite it, as in {{followers.gap}}.
    pub request: String,
    /// An explanation, which must pass lint_report.
    pub text: Option<String>,
    /// What stands in your way.
    #[serde(default)]
    pub blockers: Vec<String>,
}

pub(crate) fn build(from: String, snapshot: Value, proposal: Proposal) -> Value {
    json!(Envelope {
        schema_version: SCHEMA_VERSION,
        from_agent: from,
        to_agent: proposal.to,
        snapshot_sha256: kpi::sha256(&snapshot),
        snapshot,
        agent_interpretation: Interpretation {
            status: proposal.status,
            evidence_paths: proposal.evidence,
            text: proposal.text,
        },
        requested_decision: proposal.request,
        executed_actions: Vec::new(),
        blockers: proposal.blockers,
    })
}

/// Every failure. It reads raw JSON, so that one missing field hides no other fault.
pub(crate) fn verify(envelope: &Value, strictness: Strictness) -> Vec<Failure> {
    let snapshot = &envelope["snapshot"];
    let reading = &envelope["agent_interpretation"];
    let mut failures = Vec::new();
    failures.extend(under("shape", shape(envelope)));
    if snapshot.is_object() {
        failures.extend(under("hash", hash(envelope)));
        failures.extend(kpi::verify(snapshot));
    }
    failures.extend(under("agents", parties(envelope)));
    failures.extend(under(
        "executed_actions",
        actions(&envelope["executed_actions"]),
    ));
    // With no snapshot, every figure would be called wrong, and the one real fault lost among them.
    if snapshot.is_object() {
        let facts = Facts::of(snapshot);
        failures.extend(under(
            "evidence",
            evidence(&reading["evidence_paths"], &facts),
        ));
        let status = reading["status"].as_str().unwrap_or("");
        failures.extend(lint::status::check(status, &facts, strictness));
        failures.extend(texts(envelope, &facts, strictness));
    }
    failures
}

fn under(
    rule: &'static str,
    causes: impl IntoIterator<Item = Message>,
) -> impl Iterator<Item = Failure> {
    causes
        .into_iter()
        .map(move |cause| Failure::new(rule, cause))
}

/// JSON from outside, short enough to quote.
fn quoted(value: &Value) -> String {
    words::shortened(&value.to_string(), 200)
}

fn shape(envelope: &Value) -> Vec<Message> {
    const FIELDS: &[&str] = &[
        "schema_version",
        "from_agent",
        "to_agent",
        "snapshot",
        "snapshot_sha256",
        "agent_interpretation",
        "requested_decision",
        "executed_actions",
        "blockers",
    ];
    let reading = &envelope["agent_interpretation"];
    let mut causes = Vec::new();
    if envelope["schema_version"].as_f64() != Some(SCHEMA_VERSION.into()) {
        causes.push(message!("envelope-version", version = SCHEMA_VERSION));
    }
    if !envelope["snapshot"].is_object() {
        causes.push(message!("envelope-no-snapshot"));
    }
    for (path, value) in [
        ("from_agent", &envelope["from_agent"]),
        ("to_agent", &envelope["to_agent"]),
        ("requested_decision", &envelope["requested_decision"]),
        ("agent_interpretation.status", &reading["status"]),
    ] {
        if value.as_str().is_none_or(|text| text.trim().is_empty()) {
            causes.push(message!("envelope-no-text", path));
        }
    }
    causes.extend(strays(envelope, "", FIELDS));
    causes.extend(strays(
        reading,
        "agent_interpretation.",
        &["status", "evidence_paths", "text"],
    ));
    if !reading["text"].is_null() && !reading["text"].is_string() {
        causes.push(message!("envelope-text-is-no-text"));
    }
    let is_of_texts = |list: &Value| {
        list.as_array()
            .is_some_and(|items| items.iter().all(Value::is_string))
    };
    if !envelope.get("blockers").is_none_or(is_of_texts) {
        causes.push(message!("envelope-blockers-are-no-texts"));
    }
    causes
}

fn strays(object: &Value, prefix: &str, known: &[&str]) -> Vec<Message> {
    let keys = object
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.keys());
    let strays = keys.filter(|key| !known.contains(&key.as_str()));
    strays
        .map(|key| message!("envelope-stray-field", path = format!("{prefix}{key}")))
        .collect()
}

fn hash(envelope: &Value) -> Option<Message> {
    let hash = kpi::sha256(&envelope["snapshot"]);
    match &envelope["snapshot_sha256"] {
        stated if *stated == hash => None,
        Value::Null => Some(message!("envelope-no-hash", hash)),
        stated => Some(message!(
            "envelope-wrong-hash",
            stated = quoted(stated),
            hash
        )),
    }
}

fn parties(envelope: &Value) -> Option<Message> {
    let name = |field: &str| {
        envelope[field]
            .as_str()
            .map(|name| name.trim().to_lowercase())
    };
    (name("from_agent")? == name("to_agent")?).then(|| message!("envelope-same-agent"))
}

fn actions(actions: &Value) -> Option<Message> {
    match actions {
        Value::Array(actions) if actions.is_empty() => None,
        Value::Null => Some(message!("envelope-no-actions")),
        actions => Some(message!("envelope-has-acted", actions = quoted(actions))),
    }
}

fn evidence(paths: &Value, facts: &Facts<'_>) -> Vec<Message> {
    let Some(paths) = paths.as_array().filter(|paths| !paths.is_empty()) else {
        return vec![message!("envelope-no-evidence")];
    };
    let cause = |path: &Value| {
        let figure = path.as_str().and_then(|path| facts.figure(path));
        match figure.filter(|figure| figure.section != SnapshotSection::Inputs) {
            Some(figure) if figure.is_confirmed() => None,
            Some(_) => Some(message!(
                "envelope-unconfirmed-evidence",
                path = quoted(path)
            )),
            None => Some(message!("envelope-unknown-evidence", path = quoted(path))),
        }
    };
    paths.iter().filter_map(cause).collect()
}

/// The lint's failures in each text of the envelope.
fn texts(envelope: &Value, facts: &Facts<'_>, strictness: Strictness) -> Vec<Failure> {
    let explanation = &envelope["agent_interpretation"]["text"];
    let mut texts = vec![
        ("agent_interpretation.text", explanation, TextKind::Report),
        (
            "requested_decision",
            &envelope["requested_decision"],
            TextKind::Request,
        ),
    ];
    let blockers = envelope["blockers"].as_array().into_iter().flatten();
    texts.extend(blockers.map(|blocker| ("blockers", blocker, TextKind::Aside)));
    let mut failures = Vec::new();
    for (place, text, kind) in texts {
        for failure in lint::lint(text.as_str().unwrap_or(""), facts, kind, strictness) {
            let message = message!("at-place", place, message = failure.message);
            failures.push(Failure { message, ..failure });
        }
    }
    failures
}
