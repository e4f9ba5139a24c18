//! An account's `collect`.
#![cfg(unix)]

use super::imports;
use crate::{
    watching::Watch,
    world::{eventually, finish},
};

const REPLY: &str = r#"[{"title": "一", "date": "2027-01-05 15:58", "status": "已发布", "展现": "900", "阅读": "60"}]"#;

/// An account whose collector is the shell script `collect.sh`.
fn collecting(script: &str, settings: &str) -> Watch {
    let watch = Watch::with(&format!(
        "[[channel]]\nname = 'other'\nkind = 'webhook'\nurl = 'http://hook.example/'\nsecret_env = 'SIGNING'\n\
         events = ['job.done']\n\
         [[account]]\nname = 'main'\nplatform = 'toutiao'\ncollect = ['sh', 'collect.sh', '$HOME; x']\n{settings}"
    ));
    watch.write("collect.sh", script);
    watch.write("reply.json", REPLY);
    watch
}

fn tick(watch: &Watch, span: &str) {
    watch.pass(span);
    let mut run = watch.command(&["run", "--once"]);
    let secrets = [
        ("SIGNING", "s3cret"),
        ("PGPASSWORD", "s3cret"),
        ("PUBVERIFY_TOKEN", "s3cret"),
    ];
    let ran = finish(run.envs(secrets).env("ITS_OWN", "kept"));
    assert_eq!(ran.code, 0, "{}", ran.err);
}

fn doctor(watch: &Watch) -> String {
    finish(watch.command(&["doctor"]).env("SIGNING", "s3cret")).out
}

#[test]
fn it_runs_at_once_and_then_each_evening_with_no_shell_and_no_secret() {
    let watch = collecting("env > env.txt; echo \"$1\" >> runs.txt; cat reply.json", "");
    watch.play(&["toutiao"]);
    let link = "http://www.toutiao.com/article/7000000000000000001/";
    watch.add(link, &["--account", "main", "--title", "一"]);
    // From 16:00 to 17:00, 22:00, 10:00, 22:00, 23:00, 20:00 and 21:00.
    let runs = ["1h", "5h", "12h", "12h", "1h", "21h", "1h"].map(|span| {
        tick(&watch, span);
        watch.read("runs.txt").lines().count()
    });
    assert_eq!(runs, [1, 1, 2, 3, 3, 3, 4]);
    assert!(watch.read("runs.txt").starts_with("$HOME; x\n"));
    let environment = watch.read("env.txt");
    assert!(environment.contains("ITS_OWN=kept"));
    assert!(!environment.contains("s3cret") && !environment.contains("PUBVERIFY_DB"));

    let imported = &watch.task("1")["imported"];
    assert_eq!(imported["counts"]["reads"]["value"], 60);
    assert_eq!(imported["at"], "2027-01-07T13:00:00Z");
    assert_eq!(imports(&watch)[0]["source"], "sh");
}

#[test]
fn one_that_fails_for_a_day_is_said_once_and_so_is_its_recovery() {
    let watch = collecting("echo 'Chrome is not running' >&2; exit 3", "");
    (0..4).for_each(|_| tick(&watch, "6h"));
    assert_eq!(watch.told(), [] as [&str; 0]);
    assert!(doctor(&watch).contains("Chrome is not running"));
    (0..6).for_each(|_| tick(&watch, "6h"));
    assert_eq!(watch.told(), ["collector.down"]);

    watch.write("collect.sh", "cat reply.json");
    tick(&watch, "1h");
    assert_eq!(watch.told(), ["collector.down", "collector.recovered"]);
    assert!(!doctor(&watch).contains("not been collected"));
}

#[test]
fn one_that_floods_or_prints_no_counts_or_another_platform_s_stores_nothing() {
    for (script, cause) in [
        ("cat reply.json; head -c 20000000 /dev/zero", "over 16 MiB"),
        ("echo Please sign in", "no counts"),
        (
            "echo 日期,阅读,播放; echo 2027-01-04,5,0",
            "as zhihu exports it",
        ),
    ] {
        let watch = collecting(script, "");
        tick(&watch, "1m");
        assert!(doctor(&watch).contains(cause), "{}", doctor(&watch));
        assert_eq!(imports(&watch).len(), 0);
    }
}

#[test]
fn one_that_hangs_is_stopped_with_what_it_started() {
    let script = "mkfifo held; (exec 3<>held; exec sleep 600) & cat reply.json; wait";
    let watch = collecting(script, "collect_timeout = '2s'");
    tick(&watch, "1m");
    assert!(doctor(&watch).contains("stopped after"));
    assert_eq!(imports(&watch).len(), 0);
    // Reading the pipe ends only once nothing holds it open.
    let held = std::fs::OpenOptions::new()
        .read(true)
        .write(true)
        .open(watch.path("held"));
    let mut reader = std::fs::File::open(watch.path("held")).unwrap();
    drop(held);
    let reading = std::thread::spawn(move || std::io::copy(&mut reader, &mut std::io::sink()));
    eventually("its child has ended", || reading.is_finished());
}

#[test]
fn a_helper_that_it_leaves_running_holds_nothing_up() {
    let watch = collecting(
        "(while [ -e reply.json ]; do sleep 1; done) & cat reply.json",
        "",
    );
    tick(&watch, "1m");
    assert_eq!(imports(&watch).len(), 1);
}
