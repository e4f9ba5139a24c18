//! Jobs across agents: briefs, parts, hand-overs, and what the night owes.

use serde_json::{Value, json};

use crate::{
    pages::*,
    watching::Watch,
    world::{Ran, assert_says},
};

const TEAM: &str = "
    agent = [
        { name = 'writer', role = 'platform' },
        { name = 'editor', role = 'platform' },
        { name = 'idle', role = 'platform' },
        { name = 'media', role = 'director' },
    ]
    account = [
        { name = 'blog', platform = 'web', agent = 'writer' },
        { name = 'news', platform = 'toutiao', agent = 'editor' },
    ]
";

fn run(watch: &Watch, line: &str) -> Ran {
    watch.run(&[&["--json"], &line.split(' ').collect::<Vec<_>>()[..]].concat())
}

#[track_caller]
fn say(watch: &Watch, line: &str) -> Value {
    watch.ok(&line.split(' ').collect::<Vec<_>>())
}

fn ids(watch: &Watch, line: &str) -> Vec<Value> {
    run(watch, line)
        .lines()
        .iter()
        .map(|job| job["id"].clone())
        .collect()
}

#[test]
fn each_agent_adds_its_own_post_to_one_job_and_none_adds_another_s() {
    let watch = Watch::with(TEAM);
    watch.play(&["toutiao"]);
    watch.web.serve("blog.example", blog());
    watch.web.serve("toutiao", toutiao_info(2));
    watch.pass("-10m");
    say(&watch, "job start --as media --name n --expect web,toutiao");
    watch.pass("10m");

    assert_eq!(ids(&watch, "job list --as editor"), ["1"]);
    assert_eq!(run(&watch, "job show 1 --as idle").code, 1);
    assert_eq!(
        run(&watch, &format!("add {BLOG} --job 1 --as idle")).code,
        1
    );
    assert_eq!(
        run(&watch, &format!("add {BLOG} --job 1 --as editor")).code,
        1
    );
    assert_eq!(run(&watch, "job finish 1 --as editor").code, 1);
    say(&watch, &format!("add {BLOG} --job 1 --as writer"));
    say(&watch, &format!("add {TOUTIAO} --job 1 --as editor"));
    say(&watch, "job finish 1 --as media");
    watch.tick("15m");
    assert_eq!(say(&watch, "job show 1")["status"], "done");
}

#[test]
fn a_brief_and_its_fields_pass_whole_through_hand_overs() {
    let watch = Watch::with(TEAM);
    let start =
        "job start --as writer --name n --brief 第一行\n第二行 --field reads=0 --needs reads,cover";
    run(&watch, start).assert_refused(&["cover"]);
    run(&watch, &format!("{start} --field cover=")).assert_refused(&["cover", "unknown"]);
    say(&watch, &format!("{start} --field cover=unknown"));

    run(
        &watch,
        "job delegate 1 --as writer --to editor --needs deadline",
    )
    .assert_refused(&["deadline"]);
    run(&watch, "job delegate 1 --as writer --to editor --brief 短")
        .assert_refused(&["cannot replace"]);
    say(
        &watch,
        "job delegate 1 --as writer --to editor --field deadline=周五",
    );
    say(&watch, "job delegate 1 --as editor --to idle");

    let job = &watch.events()[1]["job"];
    assert_eq!(job["brief"], "第一行\n第二行");
    assert_eq!(
        job["fields"],
        json!({"cover": "unknown", "deadline": "周五", "reads": "0"})
    );
    assert_says(&watch.run(&["job", "show", "1"]).out.into(), "reads = 0");
}

#[test]
fn a_parent_is_done_only_when_its_agent_finishes_it_after_its_children() {
    let watch = Watch::with(TEAM);
    say(&watch, "job start --as writer --name whole");
    assert_eq!(
        run(&watch, "job start --as idle --name part --parent 1").code,
        1
    );
    say(
        &watch,
        "job start --as writer --name draft --agent editor --parent 1",
    );
    say(
        &watch,
        "job start --as writer --name cover --agent idle --parent 1",
    );
    assert_eq!(say(&watch, "job show 1")["children"], json!(["2", "3"]));

    say(&watch, "job finish 2 --as editor");
    assert_eq!(run(&watch, "job finish 1 --as writer").code, 1);
    say(&watch, "job fail 3 --as idle --reason r");
    assert_eq!(watch.events().last().unwrap()["type"], "job.children_ended");
    assert_eq!(run(&watch, "job finish 1 --as writer").code, 1);

    assert_eq!(say(&watch, "job show 2 --as writer")["parent"], "1");
    say(&watch, "job cancel 3 --as writer");
    assert_eq!(say(&watch, "job show 1")["status"], "open");
    assert_eq!(say(&watch, "job finish 1 --as writer")["status"], "done");
    assert_eq!(
        run(&watch, "job start --as writer --name late --parent 1").code,
        1
    );
}

#[test]
fn a_cancel_takes_the_children_along_and_is_not_for_the_job_s_own_agent() {
    let watch = Watch::with(TEAM);
    say(&watch, "job start --as writer --name whole");
    say(&watch, "job start --as writer --name part --parent 1");
    say(&watch, "job start --as editor --name other");
    assert_eq!(run(&watch, "job cancel 1 --as writer").code, 1);
    say(&watch, "job cancel 1 --as media");
    assert_eq!(ids(&watch, "job list --status cancelled"), ["1", "2"]);
    assert_eq!(ids(&watch, "job list --agent editor --status open"), ["3"]);

    say(&watch, "job cancel 3");
    watch.tick("48h");
    assert_eq!(watch.told(), ["job.cancelled"; 3]);
}

#[test]
fn a_job_that_nobody_takes_is_not_called_started() {
    let watch = Watch::with(TEAM);
    say(&watch, "job start --as media --name n --agent writer");
    watch.tick("9m");
    assert_eq!(watch.told(), ["job.delegated"]);
    watch.ticks(2, "1m");
    assert_eq!(watch.told()[1..], ["job.unaccepted"]);
    assert_eq!(watch.events()[1]["kind"], "error");

    say(&watch, "job delegate 1 --as media --to editor");
    watch.tick("9m");
    say(&watch, "job accept 1 --as editor");
    watch.tick("2m");
    assert_eq!(watch.told()[2..], ["job.delegated"]);
    watch.tick("1m");
    assert_eq!(watch.told()[3..], ["job.started"]);
}

#[test]
fn a_job_cannot_go_to_an_agent_that_does_not_exist() {
    let watch = Watch::with(TEAM);
    run(&watch, "job start --name n --agent wirter").assert_refused(&["wirter", "writer"]);
    say(&watch, "job start --name n --agent writer");
    run(&watch, "job delegate 1 --to nobody").assert_refused(&["nobody"]);
    say(&watch, "token create --agent remote --role platform");
    assert_eq!(say(&watch, "job delegate 1 --to remote")["agent"], "remote");
}

#[test]
fn a_receipt_with_figures_is_not_passed_on() {
    let watch = Watch::with(TEAM);
    let receipts = [
        "本周流量增长15%",
        "阅读翻了两倍",
        "已发到https://a.example/2027/1",
    ];
    for (id, receipt) in (1..).zip(receipts) {
        say(&watch, "job start --as writer --name n");
        say(&watch, &format!("job finish {id} --receipt {receipt}"));
    }
    watch.tick("3m");
    let texts: String = watch
        .events()
        .iter()
        .map(|event| event["text"].to_string())
        .collect();
    assert_eq!(
        receipts.map(|receipt| texts.contains(receipt)),
        [false, false, true]
    );
}

fn submit(watch: &Watch, options: &str) {
    watch.write(
        "snapshot.json",
        say(watch, "report --account blog").to_string(),
    );
    let build = format!(
        "handoff build --snapshot snapshot.json --from writer --to media --status insufficient_data \
         --evidence publishing.submitted --request keep{options}"
    );
    watch.write("envelope.json", say(watch, &build).to_string());
    say(watch, "review submit envelope.json --as writer");
}

#[test]
fn a_nightly_job_cannot_be_done_without_its_review() {
    let watch = Watch::with(&format!("{TEAM}\n[nightly]\nat = '16:00'"));
    watch.tick("0s");
    let job = ids(&watch, "job list --agent writer").remove(0);
    let finish = format!("job finish {} --as writer", job.as_str().unwrap());
    assert_says(&run(&watch, &finish).err.into(), "before its review");
    submit(&watch, "");
    assert_eq!(say(&watch, &finish)["status"], "done");
}

#[test]
fn a_blocker_is_an_error_at_once_and_an_undecided_review_is_raised_once() {
    let watch = Watch::with(TEAM);
    submit(&watch, " --blocker 登录已过期");
    submit(&watch, "-all");
    assert_eq!(watch.events()[0]["kind"], "error");
    assert_says(&watch.events()[0]["text"], "登录已过期");

    say(&watch, "review reject 2 --as media");
    let heard = watch.told().len();
    watch.tick("23h");
    assert_eq!(watch.told().len(), heard);
    watch.ticks(3, "24h");
    assert_eq!(watch.told()[heard..], ["review.overdue"]);
}

/// Imports one run of `writer`'s sub-agent, which began a minute before the tests' clock.
fn import_run(watch: &Watch, status: &str) {
    let run = json!({
        "taskId": "a", "runtime": "subagent", "agentId": "writer", "task": "t", "status": status,
        "createdAt": 1_799_135_940_000_i64, "endedAt": (status != "running").then_some(1_799_136_030_000_i64),
        "deliveryStatus": if status == "running" { "pending" } else { "delivered" }, "progressSummary": "Drafted.",
    });
    watch.write("tasks.json", json!({"tasks": [run]}).to_string());
    say(watch, "job import tasks.json");
}

#[test]
fn a_sub_agent_s_delivered_result_is_its_receipt_and_is_not_told_again() {
    let watch = Watch::with(TEAM);
    watch.pass("1m");
    import_run(&watch, "succeeded");
    watch.tick("10m");
    assert_eq!(say(&watch, "job show 1")["receipt"], "Drafted.");
    assert!(watch.told().is_empty());
}

#[test]
fn a_sub_agent_that_starts_its_own_job_has_only_that_one() {
    for is_imported_first in [false, true] {
        let watch = Watch::with(TEAM);
        if is_imported_first {
            import_run(&watch, "running");
        }
        let own = say(&watch, "job start --as writer --name own")["id"].clone();
        say(
            &watch,
            &format!("job finish {} --as writer", own.as_str().unwrap()),
        );
        watch.pass("1m");
        import_run(&watch, "succeeded");
        import_run(&watch, "succeeded");
        watch.tick("10m");
        assert_eq!(ids(&watch, "job list --status open,accepted,done"), [own]);
        assert!(watch.told().is_empty());
    }
}
