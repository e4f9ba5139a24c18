//! The two promises: what a release stored opens whole, and what it offered is still offered.
//!
//! `tests/released` holds the first release's stores and files, and what it said of them. `record` made them.
//! `tests/released/2` holds the second's.

mod record;
mod second;
pub mod story;
mod surface;

use std::{io::Read, path::PathBuf};

use serde_json::Value;

use crate::{
    cluster::Cluster,
    serving::Serving,
    world::{World, html, status},
};

/// The length of the recorded story, after which its answers were taken.
const STORY_LASTS: &str = "96h";

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/released", name]
        .iter()
        .collect()
}

fn fixture_text(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

fn unzipped(name: &str) -> Vec<u8> {
    let file = std::fs::File::open(fixture(name)).unwrap();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(file)
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

/// A world with the released configuration and platform file, and no store yet.
pub fn released_world() -> World {
    let mut world = World::new();
    world.db = world.path("store.db").display().to_string();
    std::fs::remove_dir_all(world.path("platforms")).unwrap();
    std::fs::create_dir(world.path("platforms")).unwrap();
    for name in ["config.toml", "platforms/news.toml"] {
        world.write(name, fixture_text(name));
    }
    world
}

fn world_after_the_story() -> World {
    let world = released_world();
    world.write("store.db", unzipped("store.sqlite.gz"));
    for name in ["snapshot.json", "envelope.json", "evidence.har"] {
        world.write(name, fixture_text(name));
    }
    world.pass(STORY_LASTS);
    world
}

fn load_dump(cluster: &Cluster, name: &str) {
    let dump = String::from_utf8(unzipped(name)).unwrap();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let connected = tokio_postgres::connect(&cluster.url(), tokio_postgres::NoTls).await;
        let (client, connection) = connected.unwrap();
        tokio::spawn(connection);
        client.batch_execute(&dump).await.unwrap();
    });
}

fn serve_post(world: &World, id: u32, reads: u32) {
    let article = format!("<article id={id}><h1>第 {id} 篇</h1><p>正文</p></article>");
    let page = format!("{article}<b id=reads>{reads}</b>");
    world.web.serve(&format!("/post/{id}$"), html(page));
}

/// Later releases may add fields, and change nothing else.
#[track_caller]
fn assert_holds(now: &Value, released: &Value, place: &str) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            for (name, value) in released {
                let place = format!("{place}.{name}");
                let kept = now.get(name).unwrap_or_else(|| panic!("{place} is gone"));
                assert_holds(kept, value, &place);
            }
        }
        (Value::Array(now), Value::Array(released)) => {
            assert_eq!(now.len(), released.len(), "{place}");
            for (index, (kept, value)) in now.iter().zip(released).enumerate() {
                assert_holds(kept, value, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}

/// A command's exit code and JSON lines.
fn answer(world: &World, command: &str) -> Value {
    let words: Vec<&str> = command.split(' ').chain(["--json"]).collect();
    let ran = world.run(&words);
    assert_ne!(ran.code, 2, "{command}: {}", ran.err);
    serde_json::json!({"command": command, "exit": ran.code, "lines": ran.lines()})
}

fn assert_answers(world: &World, recorded: &str) {
    for line in fixture_text(recorded).lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let command = released["command"].as_str().unwrap();
        assert_holds(&answer(world, command), &released, command);
    }
}

fn assert_work_goes_on(world: &World) {
    world.web.serve("hooks.example", status(200));
    world.web.serve("/post/", status(403));
    serve_post(world, 1, 999);
    serve_post(world, 2, 5);
    world.pass("48h");
    world.ok(&["notify", "retry"]);
    world.ok(&["run", "--once"]);

    assert_eq!(world.ok(&["show", "1"])["counts"]["reads"]["value"], 999);
    assert_eq!(world.run(&["notify", "list", "--json"]).out, "");
    let added = world.run(&["add", "http://news.example/post/90", "--json"]);
    assert_eq!(added.json()["id"], "8");
}

#[test]
fn a_released_sqlite_store_opens_whole() {
    let world = world_after_the_story();
    assert_answers(&world, "answers.jsonl");
    assert_work_goes_on(&world);
}

#[test]
fn a_released_postgresql_store_opens_whole() {
    let Some(cluster) = Cluster::start("", &[]) else {
        return;
    };
    load_dump(&cluster, "store.postgres.sql.gz");
    let mut world = world_after_the_story();
    world.db = cluster.url();
    assert_answers(&world, "answers.jsonl");
    assert_work_goes_on(&world);
}

#[test]
fn released_tokens_are_still_good_or_still_revoked() {
    let world = world_after_the_story();
    let server = Serving::start(&world);
    let statuses: Vec<_> = fixture_text("tokens.txt")
        .lines()
        .map(|token| server.api(token, "GET /tasks", Value::Null).status)
        .collect();
    assert_eq!(statuses, [200, 401]);
}

#[test]
fn released_evidence_is_still_in_the_store() {
    let world = world_after_the_story();
    world.run(&["show", "2", "--save-har", "again.har"]);
    let entries =
        |har: String| serde_json::from_str::<Value>(&har).unwrap()["log"]["entries"].take();
    assert_holds(
        &entries(world.read("again.har")),
        &entries(fixture_text("evidence.har")),
        "entries",
    );
}

#[test]
fn sheets_keep_their_released_columns() {
    let world = world_after_the_story();
    story::write_sheets(&world);
    for name in ["export.csv", "results.csv"] {
        let header = |sheet: String| sheet.lines().next().unwrap().to_owned();
        let (now, released) = (header(world.read(name)), header(fixture_text(name)));
        assert!(now.starts_with(&released), "{name}:\n{now}\n{released}");
    }
}
