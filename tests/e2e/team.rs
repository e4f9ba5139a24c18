//! Jobs, the watchdog, reviews and the nightly chain.

mod nightly;
mod reviews;

use serde_json::{Value, json};

use crate::{
    figures::{SNAPSHOT, TEAM, example_store},
    pages::*,
    watching::Watch,
    world::{Ran, Site, assert_says, status},
};

/// Runs a command whose words are parted by spaces, and which must succeed.
fn say(watch: &Watch, command: &str) -> Value {
    watch.ok(&command.split(' ').collect::<Vec<_>>())
}

fn told_of_jobs(watch: &Watch) -> Vec<String> {
    let events = watch
        .events()
        .into_iter()
        .filter(|event| !event["job"].is_null());
    events
        .map(|event| {
            format!(
                "{} {}",
                event["job"]["id"].as_str().unwrap(),
                event["type"].as_str().unwrap()
            )
        })
        .collect()
}

#[test]
fn an_agent_that_only_says_it_has_notified_is_reported_once_and_one_that_did_is_not() {
    let watch = Watch::new();
    for id in ["1", "2"] {
        say(&watch, "job start --name 写周报 --agent writer");
        say(
            &watch,
            &format!("job notified {id} --kind ack --message-id a{id}"),
        );
        say(&watch, &format!("job finish {id} --receipt 已通知"));
    }
    say(&watch, "job notified 2 --message-id d2");
    watch.tick("179s");
    assert!(watch.events().is_empty());
    watch.tick("1s");
    watch.ticks(2, "30h");
    assert_eq!(told_of_jobs(&watch), ["1 job.done"]);
}

#[test]
fn silence_is_reported_once_after_any_downtime_and_no_notice_silences_an_error() {
    let watch = Watch::new();
    say(&watch, "job start --name n --agent writer --due 2h");
    say(&watch, "job notified 1 --kind error --message-id m");
    watch.ticks(2, "900h");
    assert_eq!(told_of_jobs(&watch), ["1 job.started", "1 job.overdue"]);

    assert_eq!(say(&watch, "job delegate 1 --to editor")["agent"], "editor");
    say(&watch, "job fail 1 --reason 登录过期");
    say(&watch, "job fail 1 --reason 登录过期");
    assert_eq!(
        told_of_jobs(&watch)[2..],
        ["1 job.delegated", "1 job.failed"]
    );
    assert_eq!(watch.run(&["job", "finish", "1"]).code, 1);
}

/// A finished job that expects CSDN and Juejin, begun ten minutes before the fixtures' publication time.
fn publishing(more: &str) -> Watch {
    let watch = Watch::with(&format!(
        "{more}\n[platform.csdn]\nskip = ['search']\n[platform.juejin]\nskip = ['search']"
    ));
    watch.play(&["juejin", "wechat"]);
    watch.pass("-18m");
    say(
        &watch,
        "job start --name 发文 --agent other --expect csdn --expect juejin --due 48h",
    );
    say(&watch, "job notified 1 --kind ack --message-id m");
    watch.web.serve("details/101", csdn("101", 1, ""));
    watch.web.serve("/post/", juejin(2));
    assert_eq!(say(&watch, "job finish 1")["status"], "verifying");
    watch
}

#[test]
fn a_publishing_job_is_done_only_when_both_posts_are_verified() {
    let watch = publishing(TEAM);
    watch.add(CSDN, &["--job", "1"]);
    say(&watch, "job notified 1 --kind done --message-id early");
    watch.tick("20m");
    assert_eq!(
        say(&watch, "job show 1")["reason"],
        "Juejin: no link has been added for this job"
    );
    watch.add(JUEJIN, &["--job", "1"]);
    watch.ticks(2, "5m");
    assert_eq!(told_of_jobs(&watch), ["1 job.incomplete", "1 job.done"]);
    assert_eq!(say(&watch, "job show 1")["status"], "done");

    say(&watch, "job start --name 再发 --agent other --expect csdn");
    assert!(
        watch
            .run(&["add", CSDN, "--job", "2"])
            .err
            .contains("serves another job")
    );
    say(&watch, "job finish 2");
    watch.tick("24h");
    assert_says(
        &watch.events().last().unwrap()["text"],
        "failed: CSDN: no link has been added",
    );
}

#[test]
fn a_stranger_s_post_and_yesterday_s_do_not_count() {
    let watch = publishing(&TEAM.replace("写作者", "另一个人"));
    watch.add(CSDN, &["--job", "1"]);
    watch.tick("24h");
    assert_says(&say(&watch, "job show 1")["reason"], "another author");

    say(
        &watch,
        "job start --name 今天 --agent writer --expect wechat",
    );
    watch.web.serve("/s/", wechat_article());
    watch.add(WECHAT, &["--job", "2"]);
    say(&watch, "job finish 2");
    watch.tick("5m");
    assert_says(
        &say(&watch, "job show 2")["reason"],
        "published before the job started",
    );
}

#[test]
fn a_job_whose_post_stays_unknown_ends_unconfirmed() {
    let watch = publishing("");
    watch.web.serve("/post/", status(403));
    for url in [CSDN, JUEJIN] {
        watch.add(url, &["--job", "1"]);
    }
    watch.tick("25h");
    watch.ticks(2, "5m");
    assert_eq!(told_of_jobs(&watch), ["1 job.unconfirmed"]);
    assert_says(
        &say(&watch, "job show 1")["reason"],
        "neither confirmed nor denied",
    );
}

#[test]
fn openclaw_s_sub_agents_are_covered_though_they_never_called() {
    let watch = Watch::new();
    let run = |id: &str, runtime: &str, status: &str, ended: Option<i64>| {
        json!({
            "taskId": id,
            "runtime": runtime,
            "task": "t",
            "status": status,
            "createdAt": 1_799_135_000_000_i64,
            "endedAt": ended,
        })
    };
    let now = Some(1_799_136_000_000);
    for first in [
        run("a", "subagent", "running", None),
        run("a", "subagent", "succeeded", now),
    ] {
        let runs = [
            first,
            run("b", "subagent", "timed_out", now),
            run("c", "cron", "failed", now),
            run("old", "subagent", "failed", Some(1)),
        ];
        watch.write("tasks.json", json!({"count": 4, "tasks": runs}).to_string());
        say(&watch, "job import tasks.json");
        watch.tick("4m");
    }
    assert_eq!(say(&watch, "job import tasks.json")["changed"], 0);
    assert_eq!(
        told_of_jobs(&watch),
        ["2 job.failed", "1 job.started", "1 job.done"]
    );
}

fn submit(watch: &Watch, snapshot: &Value, from: &str, to: &str, options: &[&str]) -> Ran {
    watch.write("snapshot.json", snapshot.to_string());
    let build = format!(
        "handoff build --snapshot snapshot.json --from {from} --to {to} --status ahead_of_required_pace \
         --evidence followers.pace_ratio --request keep --text {{{{followers.actual_daily_gain}}}} --blocker 验证码"
    );
    watch.write("envelope.json", say(watch, &build).to_string());
    watch.run(&[&["review", "submit", "--json", "envelope.json"], options].concat())
}

#[test]
fn a_review_needs_the_store_s_snapshot_and_an_approval_makes_a_job() {
    let watch = example_store("");
    let snapshot = watch.ok(&SNAPSHOT);
    let mut inputs: Value =
        serde_json::from_str(include_str!("../../examples/kpi-input.json")).unwrap();
    inputs["account"] = json!("main");
    watch.write("invented.json", inputs.to_string());
    let invented = say(&watch, "kpi compute invented.json");
    for (ran, rule) in [
        (submit(&watch, &invented, "writer", "media", &[]), "issued"),
        (submit(&watch, &snapshot, "other", "media", &[]), "sender"),
        (
            submit(&watch, &snapshot, "writer", "media", &["--as", "other"]),
            "sender",
        ),
        (
            submit(&watch, &snapshot, "writer", "other", &[]),
            "receiver",
        ),
    ] {
        assert_eq!(ran.code, 1);
        assert_eq!(ran.json()["failures"][0]["rule"], rule);
    }
    (0..2).for_each(|_| {
        assert_eq!(
            submit(&watch, &snapshot, "writer", "media", &["--as", "writer"]).json()["id"],
            "1"
        )
    });
    assert_eq!(
        say(&watch, "review list --as media")["figures"]["followers"]["pace_ratio"],
        1.44
    );

    say(&watch, "review escalate 1 --as media");
    assert_eq!(
        watch.run(&["review", "approve", "1", "--as", "media"]).code,
        1
    );
    assert_eq!(
        say(&watch, "review approve 1 --as boss --note 可以")["job"],
        "1"
    );
    assert_eq!(
        watch.run(&["review", "approve", "1", "--as", "boss"]).code,
        1
    );
    let request = &say(&watch, "job accept 1 --as writer")["request"]["review"];
    assert_eq!(
        json!([
            request["requested_decision"],
            request["agent_interpretation"]["text"],
            request["blockers"],
            request["note"]
        ]),
        json!([
            "keep",
            "{{followers.actual_daily_gain}}",
            ["验证码"],
            "可以"
        ])
    );
    assert_eq!(watch.run(&["job", "finish", "1", "--as", "media"]).code, 1);
    say(&watch, "job finish 1 --as writer --receipt 完成");

    let (refused, done): (Vec<Value>, Vec<Value>) = watch
        .run(&["audit", "--json"])
        .lines()
        .into_iter()
        .partition(|entry| entry["refused"] == true);
    let done: Vec<String> = done
        .iter()
        .map(|entry| {
            format!(
                "{} {}",
                entry["actor"].as_str().unwrap(),
                entry["action"].as_str().unwrap()
            )
        })
        .collect();
    assert_eq!(
        done,
        [
            "writer review.submit",
            "media review.escalate",
            "boss review.approve",
            "boss job.start",
            "writer job.accept",
            "writer job.finish"
        ]
    );
    assert_eq!(refused.len(), 7);
}

#[test]
fn nobody_approves_their_own_request() {
    let watch = example_store("");
    watch.write(
        "config.toml",
        watch
            .read("config.toml")
            .replace("agent = 'writer'", "agent = 'boss'"),
    );
    assert_eq!(
        submit(&watch, &watch.ok(&SNAPSHOT), "boss", "media", &[]).code,
        0
    );
    assert!(
        watch
            .run(&["review", "approve", "1", "--as", "boss"])
            .err
            .contains("their own request")
    );
}

const STAFF: &str = "
[[agent]]
name = 'ana'
role = 'analyst'
[[agent]]
name = 'clerk'
role = 'collector'
";

fn code(watch: &Watch, command: &str) -> i32 {
    watch.run(&command.split(' ').collect::<Vec<_>>()).code
}

#[test]
fn an_analyst_reviews_any_account_and_the_account_s_agent_does_the_work() {
    let watch = example_store(STAFF);
    let snapshot = watch.ok(&[&SNAPSHOT[..], &["--as", "ana"]].concat());
    assert_eq!(
        submit(&watch, &snapshot, "ana", "media", &["--as", "ana"]).code,
        0
    );

    say(&watch, "review approve 1 --as media");
    assert_eq!(say(&watch, "job show 1")["agent"], "writer");
}

#[test]
fn an_analyst_and_a_collector_do_nothing_but_their_part() {
    let watch = example_store(STAFF);
    let import = "counts import export.csv --account main --source s";
    for (agent, command) in [("ana", import), ("clerk", &SNAPSHOT.join(" "))] {
        for command in [
            command,
            "list",
            "audit",
            "job list",
            "job start --name n",
            "review approve 1",
        ] {
            assert_eq!(
                code(&watch, &format!("{command} --as {agent}")),
                1,
                "{agent}: {command}"
            );
        }
    }
    assert_eq!(code(&watch, &format!("{import} --as clerk")), 0);
}

#[test]
fn a_review_s_figures_carry_their_caveats() {
    let watch = example_store("language = 'zh'");
    watch.add(&format!("{BLOG}-c"), &["--account", "main"]);
    submit(&watch, &watch.ok(&SNAPSHOT), "writer", "media", &[]);

    let caveat =
        json!({"path": "content.total_reads", "reason": "leaves out 1 post for lack of readings"});
    assert!(
        say(&watch, "review list")["caveats"]
            .as_array()
            .unwrap()
            .contains(&caveat)
    );
    let table = watch.run(&["review", "list"]).out;
    assert!(table.contains("9545*"), "{table}");
    assert!(table.contains("* 复盘 1，累计阅读："), "{table}");
    assert!(!table.contains("leaves out"), "{table}");
}

#[test]
fn an_agent_s_own_words_and_name_reach_a_chinese_reader_untouched() {
    const REASON: &str = "git push failed: rejected; error: 3 comments";
    let chat = Site::start();
    chat.serve("", status(200).set_body_string("ok"));
    let channel = format!(
        "[[channel]]\nname = 'chat'\nkind = 'slack'\nurl = '{}/chat'",
        chat.url()
    );
    let watch = Watch::with(&format!("language = 'zh'\n{channel}"));
    say(&watch, "job start --name verified --agent search");
    watch.ok(&["job", "fail", "1", "--reason", REASON]);

    let sent = chat.requests("")[0].body_json::<Value>().unwrap();
    assert_says(&sent["text"], &format!("工单失败：{REASON}"));
    assert_says(&sent["text"], "“verified”（工单 1，search）");
    assert_eq!(say(&watch, "job show 1")["reason"], REASON);
    for command in [&["job", "show", "1"][..], &["audit"]] {
        let shown = watch.run(command).out;
        assert!(shown.contains(REASON), "{shown}");
        assert!(shown.contains("search"), "{shown}");
    }
}

#[test]
fn stored_reasons_and_refusals_are_read_in_chinese_and_stay_english_in_json() {
    let watch = publishing(&format!("language = 'zh'\n{TEAM}"));
    watch.tick("1m");
    let refused = watch.run(&["job", "finish", "1", "--as", "writer"]);

    assert!(
        refused
            .err
            .contains("工单 1 由 other 承办，writer 无权处理"),
        "{}",
        refused.err
    );
    assert!(watch.run(&["audit"]).out.contains("writer 无权处理"));
    assert!(
        watch
            .run(&["job", "show", "1"])
            .out
            .contains("还没有为这个工单提交文章链接")
    );
    let entries = watch.run(&["audit", "--json"]).lines();
    assert_eq!(
        entries.last().unwrap()["detail"],
        "job 1 is other's, not writer's"
    );
    assert_says(
        &say(&watch, "job show 1")["reason"],
        "CSDN: no link has been added",
    );
}

#[test]
fn the_nightly_chain_hands_out_snapshots_once_and_a_failure_stops_only_its_account() {
    let watch = example_store(
        "[nightly]\nat = '22:00'\ndays = 3\ndaily_report = false\n[[account]]\nname = 'orphan'\nplatform = 'web'",
    );
    watch.tick("6h");
    watch.tick("1m");
    let job = say(&watch, "job list --as writer");
    let snapshot = watch.ok(&[
        "kpi",
        "show",
        job["request"]["snapshot_sha256"].as_str().unwrap(),
    ]);
    assert_eq!(snapshot["followers"]["period_gain"], 47);
    assert_eq!(watch.task("1")["last_confirmed_at"], "2027-01-05T14:01:00Z");
    let mut told = watch.told().split_off(2);
    told.sort();
    assert_eq!(told, ["job.delegated", "job.delegated", "nightly.failed"]);
}

#[cfg(unix)]
#[test]
fn the_example_runs_a_whole_night() {
    let mut script = std::process::Command::new("bash");
    let ran = crate::world::finish(
        script
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/night.sh"))
            .env("PUBVERIFY", env!("CARGO_BIN_EXE_pubverify")),
    );
    assert!(
        ran.code == 0
            && ran.out.contains("followers.actual_daily_gain is 15.7")
            && ran.out.contains("job.done"),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[test]
fn init_writes_the_files_for_openclaw_and_spares_changed_ones() {
    let watch = Watch::new();
    say(&watch, "init openclaw out");
    assert!(
        watch
            .read("out/skills/pubverify/SKILL.md")
            .starts_with("---\nname: pubverify")
    );
    watch.write("out/cron.sh", "mine");
    watch
        .run(&["init", "openclaw", "out"])
        .assert_refused(&["cron.sh", "--force"]);
}
