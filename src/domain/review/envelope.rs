//! What one agent hands to another: facts, interpretation, request and actions, each in its own field.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::lint::{self, Kind};
use crate::domain::kpi::{self, Failure};

const SCHEMA_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Envelope {
    pub schema_version: u32,
    pub from_agent: String,
    pub to_agent: String,
    #[schemars(with = "kpi::Snapshot")]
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
#[derive(Clone, Debug, Deserialize, JsonSchema, clap::Args)]
pub(crate) struct Proposal {
    /// The agent that decides
    #[arg(long, value_name = "AGENT")]
    pub to: String,
    /// Your reading, such as ahead_of_required_pace or behind_required_pace
    #[arg(long)]
    pub status: String,
    /// The figures that it rests on, such as followers.pace_ratio
    #[arg(long, required = true, num_args = 1.., value_delimiter = ',', value_name = "PATH")]
    pub evidence: Vec<String>,
    /// The decision that you ask for
    #[arg(long, value_name = "DECISION")]
    pub request: String,
    /// An explanation, which must pass the report linter
    #[arg(long, allow_hyphen_values = true)]
    pub text: Option<String>,
    /// Something that stands in your way; may be repeated
    #[arg(long = "blocker", value_name = "TEXT")]
    #[serde(default)]
    pub blockers: Vec<String>,
}

pub(crate) fn build(
    from: String,
    snapshot: Value,
    Proposal {
        to,
        status,
        evidence,
        request,
        text,
        blockers,
    }: Proposal,
) -> Value {
    let envelope = Envelope {
        schema_version: SCHEMA_VERSION,
        from_agent: from,
        to_agent: to,
        snapshot_sha256: kpi::sha256(&snapshot),
        snapshot,
        agent_interpretation: Interpretation {
            status,
            evidence_paths: evidence,
            text,
        },
        requested_decision: request,
        executed_actions: Vec::new(),
        blockers,
    };
    serde_json::to_value(envelope).unwrap_or_default()
}

/// Every failure. It reads raw JSON, so that one missing field hides no other fault.
pub(crate) fn verify(envelope: &Value) -> Vec<Failure> {
    let (snapshot, reading) = (&envelope["snapshot"], &envelope["agent_interpretation"]);
    let mut failures = shape(envelope);
    let hash = kpi::sha256(snapshot);
    if envelope["snapshot_sha256"] != hash {
        failures.push(Failure::new(
            "hash",
            format!(
                "snapshot_sha256 is {}, but the snapshot's hash is {hash}; the snapshot was changed",
                envelope["snapshot_sha256"]
            ),
        ));
    }
    failures.extend(kpi::verify(snapshot));
    let name = |field: &str| {
        envelope[field]
            .as_str()
            .map(|name| name.trim().to_lowercase())
    };
    if name("from_agent").is_some() && name("from_agent") == name("to_agent") {
        failures.push(Failure::new(
            "agents",
            "from_agent and to_agent are the same; nobody reviews their own figures",
        ));
    }
    match &envelope["executed_actions"] {
        Value::Array(actions) if actions.is_empty() => {}
        Value::Null => {
            failures.push(Failure::new("executed_actions", "executed_actions is missing; it must be there, and empty"))
        }
        actions => failures.push(Failure::new(
            "executed_actions",
            format!(
                "executed_actions is {actions}; it must be an empty list, since nothing may be done before approval"
            ),
        )),
    }
    failures.extend(evidence(&reading["evidence_paths"], snapshot));
    failures.extend(
        reading["status"]
            .as_str()
            .and_then(|status| pace(status, snapshot)),
    );

    let blockers = envelope["blockers"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|blocker| ("blockers", blocker, Kind::Aside));
    let texts = [
        ("agent_interpretation.text", &reading["text"], Kind::Report),
        (
            "agent_interpretation.status",
            &reading["status"],
            Kind::Aside,
        ),
        (
            "requested_decision",
            &envelope["requested_decision"],
            Kind::Request,
        ),
    ];
    for (field, text, kind) in texts.into_iter().chain(blockers) {
        let found = lint::lint(text.as_str().unwrap_or(""), snapshot, kind);
        failures.extend(found.into_iter().map(|failure| Failure {
            message: format!("{field}: {}", failure.message).into(),
            ..failure
        }));
    }
    failures
}

fn shape(envelope: &Value) -> Vec<Failure> {
    const FIELDS: [&str; 9] = [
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
    let mut faults = Vec::new();
    if envelope["schema_version"].as_f64() != Some(SCHEMA_VERSION.into()) {
        faults.push(format!("schema_version must be {SCHEMA_VERSION}"));
    }
    for (path, value) in [
        ("from_agent", &envelope["from_agent"]),
        ("to_agent", &envelope["to_agent"]),
        ("requested_decision", &envelope["requested_decision"]),
        ("agent_interpretation.status", &reading["status"]),
    ] {
        faults.extend(
            value
                .as_str()
                .is_none_or(|text| text.trim().is_empty())
                .then(|| format!("{path} is missing or empty; it must be a text")),
        );
    }
    for (prefix, object, known) in [
        ("", envelope, &FIELDS[..]),
        (
            "agent_interpretation.",
            reading,
            &["status", "evidence_paths", "text"],
        ),
    ] {
        let strays = object
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.keys())
            .filter(|key| !known.contains(&key.as_str()));
        faults.extend(
            strays.map(|key| format!("{prefix}{key} is no field of an envelope; remove it")),
        );
    }
    faults.extend(
        (!reading["text"].is_null() && !reading["text"].is_string())
            .then(|| "agent_interpretation.text must be a text".into()),
    );
    let is_list_of_texts = |blockers: &Value| {
        blockers
            .as_array()
            .is_some_and(|items| items.iter().all(Value::is_string))
    };
    faults.extend(
        envelope
            .get("blockers")
            .filter(|blockers| !is_list_of_texts(blockers))
            .map(|_| "blockers must be a list of texts".into()),
    );
    faults
        .into_iter()
        .map(|fault| Failure::new("shape", fault))
        .collect()
}

fn evidence(paths: &Value, snapshot: &Value) -> Vec<Failure> {
    let Some(paths) = paths.as_array().filter(|paths| !paths.is_empty()) else {
        return vec![Failure::new(
            "evidence",
            "agent_interpretation.evidence_paths is missing or empty; name a figure, such as followers.pace_ratio",
        )];
    };
    let fault = |path: &Value| {
        let text = path.as_str().unwrap_or("");
        let is_figure = [
            "followers.",
            "content.",
            "growth.",
            "publishing.",
            "unconfirmed.",
        ]
        .iter()
        .any(|section| text.starts_with(section));
        match snapshot
            .pointer(&format!(
                "/{}",
                text.replace(['.', '['], "/").replace(']', "")
            ))
            .filter(|_| is_figure)
        {
            Some(Value::Number(_)) if !text.starts_with("unconfirmed.") => None,
            Some(Value::Null | Value::Number(_)) => {
                Some(format!("{path} is not confirmed, so it is no evidence"))
            }
            _ => Some(format!("{path} names no figure of the snapshot")),
        }
    };
    paths
        .iter()
        .filter_map(fault)
        .map(|fault| Failure::new("evidence", fault))
        .collect()
}

/// Any spelling of a pace counts, or a typo would get past the check.
fn pace(status: &str, snapshot: &Value) -> Option<Failure> {
    let words = status.to_lowercase().replace(['_', '-'], " ");
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    let claims_ahead = match (
        says(&["ahead", "on track", "on pace", "领先", "超前"]),
        says(&["behind", "off track", "落后"]),
    ) {
        (ahead, behind) if ahead != behind => ahead != words.starts_with("not "),
        _ => return None,
    };
    let ratio = &snapshot["followers"]["pace_ratio"];
    let agrees = ratio
        .as_f64()
        .is_some_and(|ratio| (ratio >= 1.0) == claims_ahead);
    (!agrees).then(|| Failure::new("pace", format!("the status {status} does not agree with followers.pace_ratio, which is {ratio}; ahead is 1 or more, and null is neither")))
}
