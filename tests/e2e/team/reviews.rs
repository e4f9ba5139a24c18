//! What an agent may write to a person, and how much a model is given.

use serde_json::{Value, json};

use crate::{
    pages::{BLOG, csdn},
    serving::{Serving, token},
    watching::Watch,
    world::{Ran, assert_says},
};

const TEAM: &str = "
[[agent]]
name = 'writer'
role = 'platform'
[[agent]]
name = 'media'
role = 'director'
[[account]]
name = 'main'
platform = 'csdn'
agent = 'writer'
[platform.csdn]
skip = ['search']
";

/// A week in which a post earned 600 reads, after 4000 in the week before.
fn falling_week(more: &str) -> Watch {
    let watch = Watch::with(&format!("{more}\n{TEAM}"));
    watch.pass("7h");
    watch.add(crate::pages::CSDN, &["--account", "main"]);
    for (span, reads) in [("0s", 1000), ("168h", 5000), ("168h", 5600)] {
        watch.pass(span);
        watch.web.serve("details/101", csdn("101", reads, ""));
        watch.ok(&["look", "1"]);
    }
    watch.write("snapshot.json", watch.ok(&["report"]).to_string());
    watch
}

/// Submits a sound envelope, with the field at `pointer` replaced.
fn submit(watch: &Watch, pointer: &str, value: Value) -> Ran {
    let build = "handoff build --snapshot snapshot.json --from writer --to media --status steady \
        --evidence period.reads --request keep --text 继续观察 --blocker 登录已过期";
    let mut envelope = watch.ok(&Vec::from_iter(build.split_whitespace()));
    *envelope.pointer_mut(pointer).unwrap() = value;
    watch.write("envelope.json", envelope.to_string());
    watch.run(&[
        "review",
        "submit",
        "--json",
        "envelope.json",
        "--as",
        "writer",
    ])
}

#[test]
fn no_field_of_a_review_carries_a_typed_figure_unless_the_owner_allows_true_ones() {
    let watch = falling_week("");
    let rule =
        |pointer, text| submit(&watch, pointer, json!(text)).json()["failures"][0]["rule"].clone();
    for pointer in [
        "/requested_decision",
        "/blockers/0",
        "/agent_interpretation/status",
        "/agent_interpretation/text",
    ] {
        assert_eq!(rule(pointer, "本周阅读 600"), "typed_figure", "{pointer}");
    }
    watch.configure(&format!(
        "nightly = {{ at = '22:00', strict = false }}\n{TEAM}"
    ));
    assert_eq!(
        rule("/requested_decision", "本周阅读 600，申请加预算"),
        Value::Null
    );
    assert_eq!(
        rule("/requested_decision", "本周阅读 9000，申请加预算"),
        "number_not_in_snapshot"
    );
}

#[test]
fn a_request_and_a_note_cite_their_figures_and_the_real_change_stands_beside_them() {
    let watch = falling_week("");
    let review = submit(
        &watch,
        "/requested_decision",
        json!("{{period.reads}}, so change the topics"),
    )
    .json();
    assert_says(&review["requested_decision"], "reads earned: 600");
    assert!(watch.run(&["review", "list"]).out.contains("-85"));

    let approve = |note| {
        watch.run(&[
            "review", "approve", "1", "--json", "--as", "media", "--note", note,
        ])
    };
    for note in ["阅读 9000，同意", "同意，流量明显上涨"] {
        assert_eq!(approve(note).code, 1, "{note}");
    }
    assert_says(
        &approve("已安排。{{period.reads_change_pct}}").json()["note"],
        "-85%",
    );
    assert!(
        watch
            .run(&["job", "show", "1"])
            .out
            .contains("-85% on the window before")
    );
}

#[test]
fn an_agent_types_no_figure_in_a_job_and_may_still_name_an_article() {
    let watch = Watch::with(TEAM);
    let code = |args: &[&str]| {
        watch
            .run(&[&["job"], args, &["--as", "writer"]].concat())
            .code
    };
    let title = "如何涨粉 1000 人";
    assert_eq!(code(&["start", "--name", "本周阅读 9000"]), 1);
    assert_eq!(
        code(&["start", "--name", &format!("发布{title}"), "--title", title]),
        0
    );
    assert_eq!(code(&["fail", "1", "--reason", "涨了 300% 之后被限流"]), 1);
    assert_eq!(
        code(&["finish", "1", "--receipt", "Done. Reads are at 9,000"]),
        1
    );
    assert_eq!(
        code(&[
            "finish",
            "1",
            "--receipt",
            "第 3 期已发到 6 个平台，重试了 2 次"
        ]),
        0
    );
}

#[test]
fn only_a_review_that_answers_the_nightly_job_is_routine() {
    let watch = falling_week("");
    assert_eq!(
        submit(&watch, "/requested_decision", json!("before")).json()["routine"],
        Value::Null
    );
    watch.configure(&format!("nightly = {{ at = '22:00' }}\n{TEAM}"));
    watch.tick("1m");
    assert_eq!(
        submit(&watch, "/requested_decision", json!("after")).json()["routine"],
        true
    );
}

/// The opening, the JSON of the text, and the structured content, once all are known to be within their limits.
fn call(server: &Serving, token: &str, name: &str, arguments: Value) -> (String, Value, Value) {
    let mut result = server.mcp(
        token,
        "tools/call",
        json!({"name": name, "arguments": arguments}),
    )["result"]
        .take();
    let [opening, text] =
        [0, 1].map(|part| result["content"][part]["text"].as_str().unwrap().to_owned());
    assert!(
        opening.chars().count() + text.chars().count() <= 20_000,
        "{name}"
    );
    assert!(
        result["structuredContent"].to_string().len() <= 400_000,
        "{name}"
    );
    (
        opening,
        serde_json::from_str(&text).unwrap(),
        result["structuredContent"].take(),
    )
}

#[test]
fn a_model_gets_a_large_result_in_pages_that_lose_nothing() {
    const POSTS: usize = 150;
    let watch = Watch::with("[[account]]\nname = 'main'\nplatform = 'web'");
    watch.web.serve("blog.example", crate::pages::blog());
    watch.write(
        "links.csv",
        String::from_iter((0..POSTS).map(|post| format!("{BLOG}-{post}\n"))),
    );
    assert_eq!(
        watch
            .run(&["add", "--from", "links.csv", "--account", "main"])
            .code,
        0
    );
    watch.tick("1m");
    let (owner, server) = (token(&watch, "me", "owner"), Serving::start(&watch));
    assert!(
        server
            .mcp(&owner, "tools/list", json!({}))
            .to_string()
            .len()
            < 60_000
    );

    let read_all = |name: &str, mut arguments: Value, list: &str| {
        let mut entries = Vec::new();
        loop {
            let (_, text, _) = call(&server, &owner, name, arguments.clone());
            entries.extend(text[list].as_array().unwrap().clone());
            if text["next"].is_null() {
                return entries;
            }
            arguments["after"] = text["next"].clone();
        }
    };
    assert_eq!(
        read_all("list_tasks", json!({"limit": 1000}), "items").len(),
        POSTS
    );

    let (opening, text, whole) = call(&server, &owner, "make_report", json!({}));
    assert!(opening.contains("ABRIDGED"), "{opening}");
    assert_eq!(
        text["snapshot"]["publishing"],
        whole["snapshot"]["publishing"]
    );
    let hash = whole["snapshot_sha256"].as_str().unwrap();
    watch.write(
        "snapshot.json",
        watch.ok(&["kpi", "show", hash]).to_string(),
    );
    let paths = watch
        .run(&["kpi", "paths", "--snapshot", "snapshot.json", "--json"])
        .lines();
    assert_eq!(
        read_all(
            "get_snapshot",
            json!({"snapshot_sha256": hash}),
            "citations"
        ),
        paths
    );
}
