//! Several workers on PostgreSQL, and copies of a store.

#[cfg(unix)]
mod full_disk;
mod tls;

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    cluster::Cluster,
    figures::{SNAPSHOT, example_store},
    pages::*,
    runner::{add_posts, assert_each_done_once},
    serving::{Serving, token},
    watching::Watch,
    world::eventually,
};

#[test]
fn three_workers_outlive_a_kill_and_a_restart_and_keep_one_pace() {
    const RATE: usize = 10;
    let Some(cluster) = Cluster::start("", &[]) else {
        return;
    };
    let mut watch = Watch::with(&format!("platform.web.requests_per_second = {RATE}"));
    watch.world.db = cluster.url();
    let requests = Arc::new(Mutex::new(Vec::new()));
    let log = requests.clone();
    watch.web.answer("example", move |request| {
        log.lock()
            .unwrap()
            .push((request.url.host_str().unwrap().to_owned(), Instant::now()));
        blog()
    });
    add_posts(&watch, 600, 3);
    watch.pass("10m");
    let mut workers = vec![
        watch.start(&["run"]),
        watch.start(&["serve", "--listen", "127.0.0.1:0"]),
        watch.start(&["run"]),
    ];
    let reach = |count| eventually("more looks", || requests.lock().unwrap().len() >= count);
    reach(100);
    workers.pop();
    reach(200);
    cluster.switch(false);
    std::thread::sleep(Duration::from_secs(2));
    cluster.switch(true);
    // The dead worker may hold a lease for each of its lanes.
    reach(500);
    assert!(
        workers
            .iter_mut()
            .all(|worker| worker.0.try_wait().unwrap().is_none())
    );
    // The pinned clock of a new worker is past the leases that were left behind.
    watch.pass("2m");
    workers.push(watch.start(&["run"]));
    eventually("all verified and told", || {
        watch
            .run(&["list", "--json", "--status", "pending"])
            .out
            .is_empty()
            && watch.run(&["notify", "list", "--json"]).out.is_empty()
    });
    assert_each_done_once(&watch, 600);

    let requests = requests.lock().unwrap();
    for (host, start) in requests.iter() {
        // Over five seconds, since a busy machine delays single requests on their way.
        let span = *start..*start + Duration::from_secs(5);
        let seen = requests
            .iter()
            .filter(|(other, at)| other == host && span.contains(at))
            .count();
        assert!(seen <= 5 * RATE + 1, "{host} saw {seen} requests in 5 s");
    }
}

#[test]
fn a_runner_waits_for_its_database_and_a_command_says_what_is_wrong() {
    let Some(cluster) = Cluster::start("", &[]) else {
        return;
    };
    let mut watch = Watch::new();
    watch.world.db = cluster.url();
    watch.web.serve("example", blog());
    add_posts(&watch, 1, 1);
    for (right, wrong, words) in [
        ("s3cret", "guess", "password"),
        ("/postgres", "/other", "createdb"),
    ] {
        watch
            .run(&["list", "--db", &cluster.url().replace(right, wrong)])
            .assert_refused(&[words]);
    }
    cluster.switch(false);
    let _runner = watch.start(&["run"]);
    let refused = watch.run(&["list"]);
    refused.assert_refused(&["postgres://me@127.0.0.1", "is running"]);
    assert!(!refused.err.contains("s3cret"));
    std::thread::sleep(Duration::from_secs(1));
    cluster.switch(true);
    eventually("the notification", || watch.told() == ["post.verified"]);
}

/// All that the commands show of a store.
fn contents(watch: &Watch, db: &str) -> Vec<String> {
    let commands: [&[&str]; 6] = [
        &["list"],
        &["show", "1"],
        &["token", "list"],
        &["job", "list"],
        &["audit"],
        &SNAPSHOT,
    ];
    commands
        .map(|command| watch.run(&[command, &["--json", "--db", db]].concat()).out)
        .into()
}

fn busy_store() -> (Watch, Vec<String>) {
    let watch = example_store("");
    token(&watch, "writer", "platform");
    watch.ok(&["job", "start", "--name", "Publish", "--agent", "writer"]);
    let before = contents(&watch, &watch.db);
    assert!(before.iter().all(|shown| !shown.is_empty()));
    (watch, before)
}

#[test]
fn a_store_moves_to_postgres_whole() {
    let Some(cluster) = Cluster::start("", &[]) else {
        return;
    };
    let (watch, before) = busy_store();
    let copied = watch.ok(&["db", "copy", &cluster.url()]);
    assert_eq!(copied["rows"]["tasks"], 2);
    assert!(!copied.to_string().contains("s3cret"));
    assert_eq!(contents(&watch, &cluster.url()), before);
    assert_eq!(watch.add(BLOG, &["--db", &cluster.url()]), "3");
    watch
        .run(&["db", "copy", "--to", &cluster.url()])
        .assert_refused(&["already holds"]);
    watch
        .run(&["db", "backup", "b.db", "--db", &cluster.url()])
        .assert_refused(&["pg_dump"]);
}

#[test]
fn a_backup_is_taken_while_the_store_is_in_use_and_replaces_nothing_unasked() {
    let (watch, _) = busy_store();
    let _server = Serving::start(&watch);
    let before = contents(&watch, &watch.db);
    assert_eq!(
        watch.ok(&["db", "backup", "备份.db"]),
        json!({"backup": "备份.db"})
    );
    watch
        .run(&["db", "backup", "备份.db"])
        .assert_refused(&["--force"]);
    watch
        .run(&["db", "backup", &watch.db, "--force"])
        .assert_refused(&["itself"]);
    watch
        .run(&["db", "backup", "b.db", "--db", "typo.db"])
        .assert_refused(&["no database at typo.db"]);
    assert_eq!(
        watch.run(&["db", "backup", "b.db", "--as", "writer"]).code,
        1
    );
    assert_eq!(contents(&watch, "备份.db"), before);
}

#[test]
fn once_every_command_has_ended_the_one_file_holds_everything() {
    let (watch, before) = busy_store();
    std::fs::copy(&watch.db, watch.path("moved.db")).unwrap();
    assert_eq!(contents(&watch, "moved.db"), before);
}
