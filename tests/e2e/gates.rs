//! Citations, the lint and envelopes, as an agent with a shell uses them.

use serde_json::{Value, json};

use crate::world::{Ran, World, assert_says};

/// A folder with the example's snapshot in it.
fn with_snapshot(language: &str) -> World {
    let world = World::new();
    world.configure(&format!("language = '{language}'"));
    world.write("input.json", include_str!("../../examples/kpi-input.json"));
    world.write(
        "snapshot.json",
        world.ok(&["kpi", "compute", "input.json"]).to_string(),
    );
    world
}

fn lint(world: &World, report: &str, options: &[&str]) -> Ran {
    world.write("report.md", report);
    world.run(
        &[
            &["lint", "report.md", "--snapshot", "snapshot.json"],
            options,
        ]
        .concat(),
    )
}

fn render(world: &World, text: &str) -> Ran {
    world.run(&["kpi", "render", text, "--snapshot", "snapshot.json"])
}

fn rules(ran: &Ran) -> Vec<Value> {
    let failures = ran.json()["failures"].take();
    failures
        .as_array()
        .unwrap()
        .iter()
        .map(|failure| failure["rule"].clone())
        .collect()
}

#[test]
fn a_citation_is_rendered_with_its_own_name_and_window() {
    let world = with_snapshot("zh");
    let cited = "{{followers.actual_daily_gain}}，节奏领先。";
    world.write("report.md", cited);

    assert_eq!(
        render(&world, cited).out,
        "实际日均涨粉 15.7（近 3 天），节奏领先。\n"
    );
    assert_eq!(render(&world, "report.md").out, render(&world, cited).out);
    assert!(!world.path("store.db").exists());
}

#[test]
fn every_listed_path_can_be_cited_and_passes_the_strict_lint() {
    let world = with_snapshot("en");
    let listed = world
        .run(&["kpi", "paths", "--snapshot", "snapshot.json", "--json"])
        .lines();
    let line = |citable: &Value, key: &str| citable[key].as_str().unwrap().to_owned();
    let report: String = listed
        .iter()
        .map(|citable| format!("{{{{{}}}}}\n", line(citable, "path")))
        .collect();
    let expected: String = listed
        .iter()
        .map(|citable| line(citable, "text") + "\n")
        .collect();

    assert!(report.contains("{{content.posts[1].reads}}"));
    assert_eq!(lint(&world, &report, &["--strict"]).code, 0);
    assert_eq!(render(&world, "report.md").out, expected);
}

#[test]
fn a_citation_of_no_figure_is_neither_rendered_nor_passed() {
    let world = with_snapshot("en");
    for ran in [
        lint(&world, "{{period.reads}}", &[]),
        render(&world, "{{period.reads}}"),
    ] {
        assert_eq!(ran.code, 1);
        assert_eq!(rules(&ran), ["citation"]);
    }
}

#[test]
fn a_bent_snapshot_renders_nothing() {
    let world = with_snapshot("en");
    world.write(
        "snapshot.json",
        world
            .read("snapshot.json")
            .replace("\"gap\":326", "\"gap\":26"),
    );
    assert_eq!(rules(&render(&world, "{{followers.gap}}")), ["figures"]);
}

#[test]
fn only_the_strict_lint_refuses_a_true_figure_that_is_typed() {
    let world = with_snapshot("en");
    assert_eq!(lint(&world, "日均涨粉 15.7", &[]).code, 0);
    assert_eq!(
        rules(&lint(&world, "日均涨粉 15.7", &["--strict"])),
        ["typed_figure"]
    );
}

#[test]
fn a_failure_is_told_in_chinese_and_stays_english_in_json() {
    let ran = lint(&with_snapshot("zh"), "这周新增关注 47 人", &[]);
    assert!(
        ran.err
            .contains("第 1 行：“这周新增关注 47 人”：快照统计的是 3 天的数据"),
        "{}",
        ran.err
    );
    assert_says(
        &ran.json()["failures"][0]["message"],
        "the snapshot covers 3 days",
    );
}

#[test]
fn an_empty_report_is_bad_input() {
    lint(&with_snapshot("en"), "\n \n", &[]).assert_refused(&["report.md", "empty"]);
}

#[test]
fn an_envelope_with_no_snapshot_is_told_just_that() {
    let world = with_snapshot("en");
    let envelope = json!({
        "schema_version": 1,
        "from_agent": "zhihu",
        "to_agent": "media",
        "agent_interpretation": {"status": "ahead_of_required_pace", "evidence_paths": ["followers.pace_ratio"]},
        "requested_decision": "keep",
        "executed_actions": [],
    });
    world.write("envelope.json", envelope.to_string());

    let ran = world.run(&["handoff", "verify", "envelope.json"]);
    assert_eq!(rules(&ran), ["shape"]);
    assert_says(&ran.json()["failures"][0]["message"], "has no snapshot");
}
