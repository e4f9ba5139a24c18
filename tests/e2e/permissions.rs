//! Who may change a task: by an add, by a short link that merges, and through a job.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::{
    pages::{BLOG, CSDN, TITLE, blog, csdn},
    serving::{Serving, token},
    watching::Watch,
    world::{Daemon, assert_says, redirect, status},
};

const TEAM: &str = "
agent = [
    { name = 'writer', role = 'platform' },
    { name = 'rival', role = 'platform' },
    { name = 'media', role = 'director' },
]
account = [
    { name = 'main', platform = 'csdn', agent = 'writer' },
    { name = 'blog', platform = 'juejin', agent = 'writer' },
]
[platform.csdn]
skip = ['search']
";
const SHORT: &str = "http://t.example/x";

/// The team, with a live post on CSDN that `SHORT` leads to.
fn team() -> Watch {
    let watch = Watch::with(TEAM);
    watch.web.serve("t.example", redirect(CSDN));
    watch.web.serve("details/101", csdn("101", 3, ""));
    watch
}

fn refusals(watch: &Watch) -> Vec<Value> {
    let mut entries = watch.run(&["audit", "--json"]).lines();
    entries.retain(|entry| entry["refused"] == true);
    entries
}

/// The add is refused with these words and audited, and no task is any different.
#[track_caller]
fn assert_refused(watch: &Watch, agent: &str, add: &[&str], words: &str) {
    let tasks = watch.run(&["list", "--json"]).out;
    let earlier = refusals(watch).len();
    let ran = watch.run(&[&["add", "--as", agent], add].concat());
    assert_eq!(ran.code, 1, "{}{}", ran.out, ran.err);
    assert!(ran.err.contains(words), "{}", ran.err);
    assert_eq!(ran.out, "");
    assert_eq!(watch.run(&["list", "--json"]).out, tasks);
    assert_eq!(refusals(watch)[earlier]["actor"], agent);
}

fn history(watch: &Watch, id: &str) -> Vec<String> {
    let line = |entry: &Value| {
        let by = entry["by"].as_str().unwrap_or("-");
        format!("{by}: {}", entry["reason"].as_str().unwrap())
    };
    watch.task(id)["history"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

/// The result of one tool call to `pubverify mcp` with no `--as`.
fn as_guest(watch: &Watch, tool: &str, arguments: Value) -> Value {
    let mut command = watch.command(&["mcp"]);
    let mut server = Daemon(
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut input = server.0.stdin.take().unwrap();
    let mut answers = BufReader::new(server.0.stdout.take().unwrap()).lines();
    let mut ask = |method: &str, params: Value| {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        writeln!(input, "{request}").unwrap();
        serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()
    };
    let client = json!({"name": "test", "version": "1"});
    ask(
        "initialize",
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}),
    );
    ask("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take()
}

#[test]
fn a_short_link_cannot_retitle_another_agent_s_task() {
    let watch = team();
    let own = watch.add(CSDN, &["--as", "writer", "--title", TITLE]);
    watch.tick("5m");
    let short = watch.add(SHORT, &["--as", "rival", "--title", "别的标题"]);
    watch.ticks(3, "13h");

    assert_eq!(watch.task(&own)["title"], TITLE);
    assert_eq!(watch.task(&own)["status"], "verified");
    assert_eq!(watch.task(&short)["status"], "cancelled");
    assert_eq!(watch.told(), ["post.verified", "post.refused"]);
    let refusal = &refusals(&watch)[0];
    assert_eq!(refusal["actor"], "rival");
    assert_eq!(refusal["subject"], "task 1");
}

#[test]
fn a_short_link_planted_earlier_cannot_take_over_a_later_task() {
    let watch = team();
    let short = watch.add(SHORT, &["--as", "rival"]);
    let own = watch.add(CSDN, &["--label", "fee=900"]);
    watch.tick("5m");

    assert_eq!(watch.task(&own)["id"], own);
    assert_eq!(watch.task(&own)["status"], "verified");
    assert_eq!(watch.task(&short)["status"], "cancelled");
    assert!(
        !watch
            .run(&["list", "--json", "--as", "rival"])
            .out
            .contains("900")
    );
}

#[test]
fn an_agent_cannot_take_the_owner_s_short_link_by_adding_its_post_first() {
    let watch = team();
    let short = watch.add(SHORT, &["--label", "fee=900"]);
    let full = watch.add(CSDN, &["--as", "writer"]);
    watch.tick("5m");

    assert_eq!(watch.task(&short)["status"], "verified");
    assert_eq!(watch.task(&full)["status"], "verified");
    assert_eq!(watch.task(&full)["labels"], json!({}));
    assert_eq!(refusals(&watch)[0]["actor"], "writer");
}

#[test]
fn an_agent_s_own_short_link_merges_and_never_replaces_the_link_again() {
    let watch = team();
    let own = watch.add(CSDN, &["--as", "writer"]);
    let short = watch.add(SHORT, &["--as", "writer", "--label", "via=short"]);
    watch.tick("5m");
    assert_eq!(watch.task(&short)["id"], own);
    assert_eq!(watch.task(&own)["labels"], json!({"via": "short"}));

    let again = watch.ok(&["add", SHORT, "--as", "writer"]);
    assert_eq!(again["url"], CSDN);
    assert_eq!(again["platform"], "csdn");
    assert!(refusals(&watch).is_empty());
}

#[test]
fn a_merge_into_an_older_short_link_keeps_what_the_looks_have_found() {
    let watch = team();
    watch.web.serve("t.example", status(503));
    let short = watch.add(SHORT, &["--label", "via=short"]);
    let full = watch.add(CSDN, &["--title", TITLE]);
    watch.tick("5m");
    let verified_at = watch.task(&full)["verified_at"].clone();
    watch.web.serve("t.example", redirect(CSDN));
    watch.tick("2h");

    let merged = watch.task(&full);
    assert_eq!(merged["id"], short);
    assert_eq!(merged["verified_at"], verified_at);
    assert_eq!(merged["labels"], json!({"via": "short"}));
    assert_eq!(watch.told(), ["post.verified"]);
}

#[test]
fn an_agent_cannot_take_over_the_owner_s_task_that_has_no_account() {
    let watch = team();
    watch.add(BLOG, &["--label", "fee=900"]);
    watch.ok(&["job", "start", "--name", "n", "--as", "writer"]);
    for more in [
        &[][..],
        &["--watch-for", "1s"],
        &["--account", "main"],
        &["--job", "1"],
    ] {
        assert_refused(
            &watch,
            "writer",
            &[&[BLOG], more].concat(),
            "for someone else",
        );
    }
}

#[test]
fn only_the_owner_undoes_a_cancel() {
    let watch = team();
    let id = watch.add(CSDN, &["--as", "writer"]);
    watch.ok(&["cancel", &id]);
    for agent in ["writer", "media"] {
        assert_refused(&watch, agent, &[CSDN], "was cancelled");
    }
    watch.add(SHORT, &["--as", "writer"]);
    watch.tick("5m");
    assert_eq!(watch.task(&id)["status"], "cancelled");
    assert_eq!(watch.ok(&["add", CSDN])["status"], "pending");
}

#[test]
fn an_agent_cannot_put_off_its_failure_with_a_later_publication_time() {
    let watch = team();
    assert_refused(
        &watch,
        "writer",
        &[CSDN, "--published-at", "2036-01-01"],
        "schedule",
    );
    watch.add(CSDN, &["--as", "writer"]);
    for time in ["2036-01-01", "2027-01-06"] {
        assert_refused(
            &watch,
            "writer",
            &[CSDN, "--published-at", time],
            "put it later",
        );
    }
}

#[test]
fn an_agent_cannot_put_off_its_failure_with_new_titles() {
    let watch = team();
    watch.web.serve("details/101", status(404));
    let id = watch.add(CSDN, &["--as", "writer", "--title", "一"]);
    for title in ["二", "三"] {
        watch.tick("11h");
        watch.add(CSDN, &["--as", "writer", "--title", title]);
    }
    watch.tick("3h");
    assert_eq!(watch.task(&id)["status"], "failed");
}

#[test]
fn an_agent_cannot_shorten_move_or_backdate_even_its_own_task() {
    let watch = team();
    watch.add(CSDN, &["--as", "writer"]);
    assert_refused(&watch, "writer", &[CSDN, "--watch-for", "1s"], "shorten");
    assert_refused(&watch, "writer", &[CSDN, "--account", "blog"], "move it");
    assert_refused(
        &watch,
        "writer",
        &[CSDN, "--published-at", "2027-01-04"],
        "a day that is over",
    );
}

#[test]
fn an_agent_may_correct_its_own_task_and_each_change_has_a_line() {
    let watch = team();
    let id = watch.add(CSDN, &["--as", "writer", "--published-at", "2027-01-06"]);
    watch.ok(&["job", "start", "--name", "n", "--as", "writer"]);
    watch.add(
        CSDN,
        &[
            "--as",
            "writer",
            "--published-at",
            "2027-01-07",
            "--title",
            TITLE,
        ],
    );
    watch.add(
        CSDN,
        &["--as", "writer", "--job", "1", "--watch-for", "40d"],
    );
    watch.add(CSDN, &["--label", "客户=甲"]);
    watch.add(CSDN, &["--label", "客户=甲"]);
    assert_eq!(
        history(&watch, &id),
        [
            "writer: added",
            "writer: added again with a new title",
            "writer: its publication time is now 2027-01-07T00:00:00+08:00",
            "writer: now serves job 1",
            "writer: now watched until 2027-02-16T00:00:00+08:00",
            "owner: its labels are now 客户=甲",
        ]
    );
}

#[test]
fn a_guest_changes_its_own_tasks_and_no_agent_s() {
    let watch = team();
    watch.web.serve("blog.example", blog());
    let id = watch.add(CSDN, &["--as", "writer", "--title", TITLE]);
    let refused = as_guest(
        &watch,
        "watch_post",
        json!({"url": CSDN, "title": "别的标题"}),
    );
    assert_says(&refused["content"], "a guest may not change");
    as_guest(
        &watch,
        "watch_post",
        json!({"url": SHORT, "title": "别的标题"}),
    );
    watch.tick("5m");
    assert_eq!(watch.task(&id)["title"], TITLE);
    let actors: Vec<Value> = refusals(&watch)
        .iter()
        .map(|entry| entry["actor"].clone())
        .collect();
    assert_eq!(actors, ["guest", "guest"]);

    as_guest(&watch, "watch_post", json!({"url": BLOG, "title": "错字"}));
    let corrected = as_guest(&watch, "watch_post", json!({"url": BLOG, "title": TITLE}));
    assert_eq!(corrected["structuredContent"]["title"], TITLE);
}

#[test]
fn a_filter_finds_the_same_on_every_face() {
    let watch = team();
    watch.add(CSDN, &["--label", "客户=甲"]);
    watch.add(BLOG, &[]);
    let server = Serving::start(&watch);
    let token = token(&watch, "me", "owner");
    let listed = watch
        .run(&[
            "list",
            "--json",
            "--platform",
            "CSDN",
            "--status",
            "PENDING",
        ])
        .lines();
    assert_eq!(listed.len(), 1);

    let route = "GET /tasks?platform=CSDN&status=PENDING&until=2027-01-05";
    assert_eq!(
        server.api(&token, route, Value::Null).json()["items"],
        json!(listed)
    );
    let over_mcp = as_guest(
        &watch,
        "list_tasks",
        json!({"platform": "CSDN", "label": "客户＝甲"}),
    );
    assert_eq!(over_mcp["structuredContent"]["items"], json!(listed));
    assert_eq!(
        server
            .api(&token, "GET /tasks?platform=cdsn", Value::Null)
            .status,
        400
    );
}
