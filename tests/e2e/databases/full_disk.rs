//! A limit on the size of files fails writes as a full disk does, and needs no root.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Command, Stdio},
};

use flate2::read::GzDecoder;
use serde_json::Value;

use super::{busy_store, contents};
use crate::{
    pages::*,
    runner::{add_posts, assert_each_done_once},
    watching::Watch,
    world::{Daemon, eventually, finish},
};

/// The command, unable to write past that many blocks of any file.
fn cramped(watch: &Watch, blocks: usize, args: &[&str]) -> Command {
    let inner = watch.command(args);
    let variables = inner
        .get_envs()
        .filter_map(|(name, value)| Some((name, value?)));
    let mut shell = Command::new("sh");
    shell
        .args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""),
            "sh",
        ])
        .arg(inner.get_program())
        .args(args)
        .current_dir(watch.path(""))
        .env_clear()
        .envs(variables);
    shell
}

#[test]
fn a_full_disk_loses_nothing_that_was_acknowledged() {
    let watch = Watch::new();
    watch.web.serve("example", blog());
    add_posts(&watch, 20, 1);
    let label = format!("note={}", "words ".repeat(5_000));
    let add = |number| {
        finish(&mut cramped(
            &watch,
            1_000,
            &["add", &format!("{BLOG}-{number}"), "--label", &label],
        ))
    };
    let (accepted, refusal) = (0..200)
        .map(add)
        .enumerate()
        .find(|(_, ran)| ran.code != 0)
        .unwrap();
    refusal.assert_refused(&["disk is full", "nothing stored earlier is lost"]);
    assert!(accepted > 0);
    assert!(refusal.out.is_empty());
    finish(&mut cramped(&watch, 1_000, &["run", "--once"])).assert_refused(&["disk is full"]);

    watch.ticks(2, "10m");
    assert_each_done_once(&watch, 20 + accepted);
}

#[test]
fn a_store_is_read_with_no_room_at_all_and_the_doctor_says_so() {
    let (watch, before) = busy_store();
    let run = |args: &[&str]| finish(&mut cramped(&watch, 0, args));
    assert_eq!(run(&["list", "--json"]).out, before[0]);
    assert_eq!(run(&["show", "1", "--json"]).out, before[1]);
    run(&["add", BLOG]).assert_refused(&["disk is full"]);

    let doctor = run(&["doctor"]);
    assert_eq!(doctor.code, 1);
    assert!(doctor.out.contains("disk is full"), "{}", doctor.out);
    assert_eq!(contents(&watch, &watch.db), before);
}

#[test]
fn a_backup_writes_nothing_to_its_source_not_even_an_upgrade() {
    let watch = Watch::new();
    let mut released = Vec::new();
    GzDecoder::new(&include_bytes!("../../released/store.sqlite.gz")[..])
        .read_to_end(&mut released)
        .unwrap();
    watch.write("old.db", &released);
    watch.ok(&["db", "backup", "backup.db", "--db", "old.db"]);
    assert!(std::fs::read(watch.path("old.db")).unwrap() == released);
    assert!(!watch.run(&["list", "--db", "backup.db"]).out.is_empty());
}

fn health(url: &str) -> String {
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    let mut stream = TcpStream::connect(address).unwrap();
    write!(
        stream,
        "GET /healthz HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\n\r\n"
    )
    .unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn a_server_that_can_store_nothing_is_not_healthy() {
    let (watch, _) = busy_store();
    // Room for the log's index, and for little of the log.
    let mut command = cramped(&watch, 100, &["serve", "--json", "--listen", "127.0.0.1:0"]);
    let mut server = Daemon(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let line = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let greeting: Value = serde_json::from_str(&line).unwrap();
    eventually("a 503", || {
        health(greeting["url"].as_str().unwrap()).starts_with("HTTP/1.1 503")
    });
}
