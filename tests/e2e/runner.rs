//! The daemon: killed, stopped, and beside other processes.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use crate::{
    pages::*,
    watching::Watch,
    world::{eventually, status},
};

pub fn add_posts(watch: &Watch, count: usize, hosts: usize) {
    let rows = (0..count).map(|number| {
        format!(
            "http://site{}.example/2027/post-{number},{TITLE}\n",
            number % hosts
        )
    });
    watch.write(
        "posts.csv",
        format!("url,title\n{}", rows.collect::<String>()),
    );
    assert_eq!(
        watch
            .run(&[
                "add",
                "--from",
                "posts.csv",
                "--published-at",
                "2027-01-05T07:00:00Z"
            ])
            .code,
        0
    );
}

/// Every task is verified, and has one `done` id however often that was delivered.
pub fn assert_each_done_once(watch: &Watch, count: usize) {
    assert_eq!(
        watch
            .run(&["list", "--json", "--status", "verified"])
            .lines()
            .len(),
        count
    );
    let mut ids: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for event in watch
        .events()
        .iter()
        .filter(|event| event["type"] == "post.verified")
    {
        ids.entry(event["task"]["id"].to_string())
            .or_default()
            .insert(event["id"].to_string());
    }
    assert_eq!(ids.len(), count);
    assert!(ids.values().all(|ids| ids.len() == 1));
    assert_eq!(watch.run(&["notify", "list", "--json"]).out, "");
}

#[test]
fn a_runner_killed_again_and_again_loses_nothing_and_repeats_no_id() {
    let watch = Watch::new();
    watch
        .web
        .serve("example", blog().set_delay(Duration::from_millis(150)));
    add_posts(&watch, 300, 1);
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..25 {
        watch
            .hook
            .serve("", status(if (5..15).contains(&round) { 503 } else { 200 }));
        let runner = watch.start(&["run"]);
        std::thread::sleep(Duration::from_millis(random.u64(50..700)));
        drop(runner);
        watch.pass("61s");
    }
    watch.tick("10m");
    watch.tick("3h");
    assert_each_done_once(&watch, 300);
}

#[test]
fn two_runners_never_look_at_one_task_together() {
    let watch = Watch::new();
    watch
        .web
        .serve("example", blog().set_delay(Duration::from_millis(50)));
    add_posts(&watch, 60, 3);
    for mut runner in [
        watch.start(&["run", "--once"]),
        watch.start(&["run", "--once"]),
    ] {
        assert!(runner.0.wait().unwrap().success());
    }
    watch.tick("0s");
    assert_eq!(watch.web.requests("").len(), 60);
    assert_each_done_once(&watch, 60);
}

#[cfg(unix)]
#[test]
fn the_daemon_sees_new_tasks_and_ends_cleanly_on_sigterm() {
    let watch = Watch::new();
    watch.web.serve("example", blog());
    let runner = watch.start(&["run"]);
    add_posts(&watch, 1, 1);
    eventually("the notification", || watch.told() == ["post.verified"]);
    runner.stop();
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    let watch = Watch::new();
    for (name, sql, words) in [
        ("newer.db", "PRAGMA user_version = 99", "upgrade pubverify"),
        (
            "foreign.db",
            "CREATE TABLE notes (text)",
            "another program's",
        ),
    ] {
        rusqlite::Connection::open(watch.path(name))
            .unwrap()
            .execute_batch(sql)
            .unwrap();
        let before = std::fs::read(watch.path(name)).unwrap();
        watch
            .run(&["add", BLOG, "--db", name])
            .assert_refused(&[name, words]);
        assert_eq!(std::fs::read(watch.path(name)).unwrap(), before);
    }
}
