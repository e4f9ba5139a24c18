//! Makes `tests/released` with the first release's binary.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use super::{
    STORY_LASTS, answer, fixture, released_world,
    story::{play, run, write_sheets},
    surface::surface,
};
use crate::{
    cluster::Cluster,
    serving::token,
    world::{World, finish},
};

const QUESTIONS: &[&str] = &[
    "list",
    "list --label client=acme",
    "list --account main --status lost",
    "show 1",
    "show 2",
    "show 3",
    "show 4",
    "show 5",
    "show 6",
    "show 7",
    "show http://news.example/post/2",
    "notify list --all",
    "job list",
    "job show 1",
    "review list",
    "audit",
    "token list",
    "kpi verify snapshot.json",
    "handoff verify envelope.json",
];

pub(super) fn keep(name: &str, content: impl AsRef<[u8]>) {
    std::fs::write(fixture(name), content).unwrap();
}

fn keep_zipped(name: &str, content: &[u8]) {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::best());
    zipped.write_all(content).unwrap();
    keep(name, zipped.finish().unwrap());
}

/// `folder` is empty, or ends in a slash.
pub(super) fn keep_stores(world: &World, folder: &str) {
    let cluster = Cluster::start("", &[]).unwrap();
    run(world, &format!("db copy {}", cluster.url()));
    let mut dump = std::process::Command::new("pg_dump");
    let dump = finish(dump.args(["--inserts", "--no-owner", &cluster.url()])).out;
    // Backslashes start psql's own commands, which a server does not know.
    let statements: Vec<&str> = dump
        .lines()
        .filter(|line| !line.starts_with(['\\', '-']))
        .collect();
    keep_zipped(
        &format!("{folder}store.postgres.sql.gz"),
        statements.join("\n").as_bytes(),
    );
    keep_zipped(
        &format!("{folder}store.sqlite.gz"),
        &std::fs::read(&world.db).unwrap(),
    );
}

#[test]
#[ignore = "rewrites tests/released; set RELEASED_BINARY to a build of commit 59ad57e"]
fn record_the_first_release() {
    let mut world = released_world();
    world.binary = std::env::var_os("RELEASED_BINARY").unwrap().into();
    play(&world);
    assert_eq!(world.elapsed(), STORY_LASTS.parse().unwrap());

    let tokens = [
        token(&world, "writer", "platform"),
        token(&world, "old", "owner"),
    ];
    run(&world, "token revoke 2");
    keep("tokens.txt", tokens.join("\n") + "\n");
    keep_stores(&world, "");

    run(&world, "show 2 --save-har evidence.har");
    let envelope: serde_json::Value = serde_json::from_str(&world.read("envelope.json")).unwrap();
    let kept_snapshot = format!("kpi show {}", envelope["snapshot_sha256"].as_str().unwrap());
    let questions = QUESTIONS
        .iter()
        .copied()
        .chain([kept_snapshot.as_str(), "check --replay evidence.har"]);
    let answers = questions.map(|command| answer(&world, command).to_string() + "\n");
    keep("answers.jsonl", answers.collect::<String>());

    write_sheets(&world);
    for name in [
        "snapshot.json",
        "envelope.json",
        "evidence.har",
        "export.csv",
        "results.csv",
    ] {
        keep(name, world.read(name));
    }
    keep(
        "surface.txt",
        Vec::from_iter(surface(&world)).join("\n") + "\n",
    );
}
