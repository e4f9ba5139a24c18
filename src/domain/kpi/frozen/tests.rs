use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::domain::{
    kpi::{leaves, sha256, verify, wording},
    message::{Language, Stored},
    review::{
        envelope::{self, Proposal},
        lint::Strictness,
    },
    typed::json,
};

pub(crate) fn example() -> Value {
    serde_json::from_str(include_str!("../../../../examples/kpi-input.json")).unwrap()
}

/// A version 2 snapshot of two accounts, whose reads earned fell from 1000 to 750.
pub(crate) fn team_example() -> Value {
    team::compute(&serde_json::from_str(include_str!("team/example.json")).unwrap()).unwrap()
}

/// Snapshots that must verify for ever. Those of version 1 use every input field and every reason.
fn released() -> Vec<Value> {
    include_str!("../../../../tests/data/snapshots-v1.jsonl")
        .lines()
        .chain(include_str!("team/issued.jsonl").lines())
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub(super) fn at<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    value
        .pointer_mut(&format!(
            "/{}",
            path.replace(['.', '['], "/").replace(']', "")
        ))
        .unwrap()
}

fn with(changes: &[(&str, Value)]) -> Result<Value> {
    let mut input = example();
    changes
        .iter()
        .for_each(|(path, value)| *at(&mut input, path) = value.clone());
    compute(&input)
}

fn wrap(snapshot: Value) -> Value {
    let proposal = Proposal {
        to: "media".into(),
        status: "ahead_of_required_pace".into(),
        evidence: vec!["followers.pace_ratio".into()],
        request: "keep".into(),
        text: None,
        blockers: Vec::new(),
    };
    envelope::build("zhihu".into(), snapshot, proposal)
}

#[test]
fn the_example_gives_its_figures() {
    let snapshot = compute(&example()).unwrap();
    let followers = json!({
        "target": 1800, "current": 1474, "previous": 1427, "period_gain": 47, "completion_pct": 81.9,
        "gap": 326, "required_daily_gain": 10.9, "actual_daily_gain": 15.7, "pace_ratio": 1.44,
    });
    assert_eq!(snapshot["followers"], followers);
    assert_eq!(snapshot["content"]["total_reads"], 9545);
    assert_eq!(snapshot["content"]["total_favorites"], 307);
    assert_eq!(snapshot["content"]["favorite_rate_pct"], 3.22);
    assert_eq!(snapshot["unknowns"], json!([]));
}

#[test]
fn ties_round_away_from_zero() {
    let daily = |current: u64| {
        with(&[
            ("followers.current", json!(current)),
            ("followers.days_elapsed", json!(20)),
        ])
        .unwrap()["followers"]["actual_daily_gain"]
            .clone()
    };
    assert_eq!(
        [1430, 1424, 1432].map(daily),
        [json!(0.2), json!(-0.2), json!(0.3)]
    );
    let snapshot = with(&[(
        "posts",
        json!([{"id": "a", "reads": 20_000, "favorites": 201}]),
    )])
    .unwrap();
    assert_eq!(snapshot["content"]["favorite_rate_pct"], 1.01);
}

#[test]
fn zero_a_value_and_unknown_give_three_results() {
    let content = |favorites: Value| {
        let snapshot = with(&[("posts[0].favorites", favorites)]).unwrap();
        json!([
            snapshot["content"]["total_favorites"],
            snapshot["content"]["favorite_rate_pct"],
            snapshot["caveats"][0]["reason"]
        ])
    };
    assert_eq!(
        [json!(0), json!(200), json!(null)].map(content),
        [
            json!([107, 1.12, null]),
            json!([307, 3.22, null]),
            json!([107, 3.02, "it leaves out 1 of 2 posts"])
        ]
    );
}

#[test]
fn released_snapshots_keep_their_bytes() {
    for snapshot in released() {
        assert_eq!(verify(&snapshot), []);
        let compute = if is_team(&snapshot) {
            team::compute
        } else {
            compute
        };
        assert_eq!(
            compute(&snapshot["inputs"]).unwrap().to_string(),
            snapshot.to_string()
        );
    }
}

/// Inputs that give the rarer sentences, each with the hash of the snapshot that the release made of it.
fn pinned() -> Vec<(Value, Value)> {
    let computed = |line: &str| {
        let mut pin: Value = serde_json::from_str(line).unwrap();
        let compute = if is_team(&pin["inputs"]) {
            team::compute
        } else {
            compute
        };
        (compute(&pin["inputs"]).unwrap(), pin["sha256"].take())
    };
    include_str!("pinned.jsonl").lines().map(computed).collect()
}

#[test]
fn every_sentence_is_in_a_snapshot_that_keeps_its_hash() {
    let mut snapshots = released();
    for (snapshot, hash) in pinned() {
        assert_eq!(sha256(&snapshot), hash);
        snapshots.push(snapshot);
    }
    // No input that is accepted gives this one.
    let no_days = sentences::NO_DAYS_REMAIN();
    assert_eq!(no_days.to_string(), "no days remain");

    let said = snapshots
        .iter()
        .flat_map(remarks)
        .map(|remark| remark.reason);
    let codes = said
        .chain([no_days])
        .map(|sentence| json!(Stored(sentence))["code"].as_str().unwrap().to_owned());
    let catalogue = include_str!("../../../../messages/en/frozen.ftl").lines();
    let all = catalogue.filter_map(|line| Some(line.split_once(" = ")?.0.to_owned()));
    assert_eq!(BTreeSet::from_iter(codes), BTreeSet::from_iter(all));
}

/// The leaves of a snapshot that are figures, known or not.
fn figures(snapshot: &Value) -> Vec<(String, &Value)> {
    let mut all = leaves(snapshot);
    all.retain(|(path, value)| {
        (value.is_null() || value.is_number()) && path.contains('.') && !path.starts_with("inputs")
    });
    all
}

#[test]
fn every_null_is_explained() {
    for snapshot in released() {
        let nulls = figures(&snapshot)
            .into_iter()
            .filter(|(_, value)| value.is_null());
        let unknowns = snapshot["unknowns"].as_array().unwrap().iter();
        assert_eq!(
            BTreeSet::from_iter(nulls.map(|(path, _)| path)),
            unknowns
                .map(|unknown| unknown["path"].as_str().unwrap().to_owned())
                .collect()
        );
    }
}

#[test]
fn every_figure_has_a_name_in_both_languages() {
    for snapshot in released() {
        for (path, _) in figures(&snapshot) {
            let name = wording::name(&pubverify_figures::lookup(&path).expect(&path));
            assert!(!Language::Chinese.render(&name).is_ascii(), "{path}");
        }
    }
}

#[test]
fn growth_compares_only_exact_readings_of_the_same_posts() {
    let growth = json!({
        "post_count": 1, "previous_reads": 5000, "current_reads": 6000, "reads_gain": 1000,
        "reads_growth_pct": 20, "new_post_count": 1, "new_post_reads": 100_000,
    });
    assert_eq!(compute(&released()[0]["inputs"]).unwrap()["growth"], growth);
}

#[test]
fn every_input_field_reaches_the_snapshot_and_the_envelope() {
    let input = released()[0]["inputs"].clone();
    let original = wrap(compute(&input).unwrap());
    for (path, value) in leaves(&input)
        .into_iter()
        .filter(|(path, _)| path != "schema_version")
    {
        let mut changed = input.clone();
        *at(&mut changed, &path) = match value {
            Value::Number(number) => json!(number.as_f64().unwrap() + 1.0),
            Value::Bool(flag) => json!(!flag),
            Value::String(text) if text.starts_with("2027") => json!(text.replace("2027", "2028")),
            Value::String(text) if path.ends_with("precision") => {
                json!(if text == "exact" { "rounded" } else { "exact" })
            }
            Value::String(_) if path.ends_with("status") => json!("cancelled"),
            Value::String(text) => json!(format!("{text}x")),
            _ => json!(500),
        };
        match compute(&changed) {
            Ok(snapshot) => assert_ne!(
                wrap(snapshot)["snapshot_sha256"],
                original["snapshot_sha256"],
                "{path}"
            ),
            Err(error) => assert!(
                error.to_string().starts_with("posts[3].favorites"),
                "{error}"
            ),
        }
    }
}

#[test]
fn bad_inputs_are_refused_with_their_path() {
    for (path, value, named) in [
        ("posts[1].reads", json!(-1), "posts[1].reads"),
        ("posts[1].reads", json!("3545"), "posts[1].reads"),
        (
            "posts[1].reads",
            json!(9_007_199_254_740_993u64),
            "posts[1].reads",
        ),
        ("posts[1].favorites", json!(4000), "posts[1].favorites"),
        ("posts[1].id", json!("a"), "posts[1].id"),
        (
            "posts[1]",
            json!({"id": "b", "reads": 1}),
            "posts[1].favorites",
        ),
        (
            "posts[1]",
            json!({"id": "b", "reads": 1, "favorites": 1, "views": 1}),
            "posts[1].views",
        ),
        ("followers.target", json!(0), "followers.target"),
        ("followers.days_elapsed", json!(0), "followers.days_elapsed"),
        (
            "followers.days_remaining",
            json!(-2),
            "followers.days_remaining",
        ),
        (
            "followers",
            json!({"target": 1, "current": 1, "previous": 1, "days_elapsed": 1}),
            "followers.days_remaining",
        ),
        (
            "benchmarks",
            json!([{"name": "n", "value": 1, "source": " ", "date": "2027"}]),
            "benchmarks[0].source",
        ),
        (
            "benchmarks",
            json!([{"name": "n", "value": 1, "source": "s"}]),
            "benchmarks[0].date",
        ),
    ] {
        let error = with(&[(path, value)]).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{named}: ")), "{error}");
    }
    assert!(
        json::parse(r#"{"a": {"b": 1, "b": 2}}"#)
            .unwrap_err()
            .to_string()
            .contains("`b` stands twice")
    );
}

#[test]
fn each_drill_stops_an_envelope_with_its_cause() {
    let sound = wrap(compute(&example()).unwrap());
    assert_eq!(envelope::verify(&sound, Strictness::TypedOrCited), []);
    type Bend = fn(&mut Value);
    let drills: Vec<(Bend, &str, &str)> = vec![
        (
            |bent| bent["snapshot"]["followers"]["gap"] = json!(26),
            "figures",
            "followers.gap is 26, but its inputs give 326",
        ),
        (
            |bent| {
                drop(
                    bent["snapshot"]["content"]
                        .as_object_mut()
                        .unwrap()
                        .remove("total_reads"),
                )
            },
            "figures",
            "content.total_reads is missing",
        ),
        (
            |bent| bent["snapshot"]["content"]["industry_rate"] = json!(2),
            "figures",
            "content.industry_rate",
        ),
        (
            |bent| bent["snapshot"]["inputs"]["posts"][0]["favorites"] = json!(7000),
            "inputs",
            "more favourites than reads",
        ),
        (
            |bent| bent["snapshot"]["source"] = json!("model"),
            "source",
            "deterministic-script",
        ),
        (
            |bent| bent["executed_actions"] = json!(["published"]),
            "executed_actions",
            "published",
        ),
        (
            |bent| drop(bent.as_object_mut().unwrap().remove("executed_actions")),
            "executed_actions",
            "missing",
        ),
        (
            |bent| bent["agent_interpretation"]["text"] = json!("新文章已发布"),
            "claimed_action",
            "已发布",
        ),
        (
            |bent| bent["blockers"] = json!(["被限流 5 天", "日增 47"]),
            "wrong_name",
            "blockers",
        ),
        (
            |bent| bent["to_agent"] = json!("Zhihu "),
            "agents",
            "the same",
        ),
        (
            |bent| bent["summary"] = json!("日增 47"),
            "shape",
            "summary",
        ),
        (
            |bent| bent["agent_interpretation"]["evidence_paths"] = json!([]),
            "evidence",
            "empty",
        ),
        (
            |bent| {
                bent["agent_interpretation"]["evidence_paths"] =
                    json!(["content.posts[1].reads", "inputs.followers.target"])
            },
            "evidence",
            "names no figure",
        ),
        (
            |bent| bent["agent_interpretation"]["status"] = json!("behind_required_pace"),
            "pace",
            "1.44",
        ),
    ];
    for (bend, rule, words) in drills {
        let mut bent = sound.clone();
        bend(&mut bent);
        bent["snapshot_sha256"] = sha256(&bent["snapshot"]).into();
        let failures = envelope::verify(&bent, Strictness::TypedOrCited);
        assert!(
            failures.len() == 1
                && failures[0].rule == rule
                && failures[0].message.to_string().contains(words),
            "{rule}: {failures:?}"
        );
    }
    let mut unknown = wrap(with(&[("followers.previous", json!(null))]).unwrap());
    unknown["snapshot_sha256"] = json!("0");
    assert_eq!(
        envelope::verify(&unknown, Strictness::TypedOrCited)
            .iter()
            .map(|failure| failure.rule)
            .collect::<Vec<_>>(),
        ["hash", "evidence", "pace"]
    );
}

#[test]
fn canonical_json_sorts_by_utf16_and_writes_numbers_as_javascript_does() {
    let value =
        json::parse(r#"{"\ufb33": 4.50, "😂": [1E30, 2e-3, -0.0], "a": "\u000f\/"}"#).unwrap();
    assert_eq!(
        canonical::canonical(&value),
        "{\"a\":\"\\u000f/\",\"😂\":[1e+30,0.002,0],\"\u{fb33}\":4.5}"
    );
}

#[test]
#[ignore = "needs the public RFC 8785 test vectors: set RFC8785_VECTORS to their folder"]
fn canonical_json_passes_the_public_vectors() {
    let folder = std::path::PathBuf::from(std::env::var("RFC8785_VECTORS").unwrap());
    let files: Vec<_> = std::fs::read_dir(folder.join("input"))
        .unwrap()
        .flatten()
        .collect();
    assert!(!files.is_empty());
    for file in files {
        let value = json::parse(&std::fs::read_to_string(file.path()).unwrap()).unwrap();
        assert_eq!(
            canonical::canonical(&value),
            std::fs::read_to_string(folder.join("output").join(file.file_name())).unwrap()
        );
    }
}
