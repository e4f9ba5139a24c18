//! Inputs that once exhausted the process, under the limits of a small machine.
#![cfg(target_os = "linux")]

use std::{process::Command, time::Duration};

use calamine::{Reader, Xlsx};
use serde_json::json;

use crate::{
    lists::rows,
    pages::{PROSE, TITLE, article},
    world::{Ran, Site, World, finish, html},
};

/// Memory that can be written to, in KiB.
const MEMORY: &str = "-d 400000";
/// macOS's default.
const FILES: &str = "-n 256";

fn run_within(limit: &str, world: &World, args: &[&str]) -> Ran {
    let free = world.command(args);
    let mut limited = Command::new("sh");
    limited
        .args(["-c", &format!(r#"ulimit {limit} && exec "$0" "$@""#)])
        .arg(free.get_program())
        .args(free.get_args())
        .current_dir(world.path(""))
        .env_clear()
        .envs(
            free.get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
    finish(&mut limited)
}

fn write_links(world: &World, count: usize, link: impl Fn(usize) -> String) {
    let lines = (0..count).map(|number| link(number) + "\n");
    world.write("list.txt", String::from_iter(lines));
}

/// A post that is mostly a comment, which takes little time to read.
fn large_post(megabytes: usize) -> String {
    let padding = "x".repeat(megabytes * 1_000_000);
    format!("{}<!--{padding}-->", article(TITLE, PROSE))
}

#[test]
fn many_large_pages_at_once_fit() {
    let world = World::new();
    // Late, so that all of them arrive together.
    let post = html(large_post(10)).set_delay(Duration::from_secs(3));
    world.web.serve("/post", post);
    world.configure("request_timeout = '3m'");
    write_links(&world, 48, |host| format!("http://site{host}.example/post"));
    let ran = run_within(MEMORY, &world, &["check", "--from", "list.txt"]);
    assert!(ran.out.contains("48 verified"), "{}", ran.err);
}

#[test]
fn a_runner_with_more_large_pages_than_seats_keeps_the_evidence_of_each() {
    let world = World::new();
    world.web.serve("/post", html(large_post(3)));
    write_links(&world, 8, |host| format!("http://site{host}.example/post"));
    assert_eq!(world.run(&["add", "--from", "list.txt"]).code, 0);
    world.pass("1h");
    assert_eq!(run_within(MEMORY, &world, &["run", "--once"]).code, 0);
    let verified = world.run(&["--json", "list", "--status", "verified"]);
    assert_eq!(verified.lines().len(), 8);
    assert_eq!(world.run(&["show", "8", "--save-har", "a.har"]).code, 0);
    assert_eq!(world.run(&["check", "--replay", "a.har"]).code, 0);
}

#[test]
fn more_hosts_than_open_files_are_all_checked() {
    let world = World::new();
    world.web.serve("/post", html(article(TITLE, PROSE)));
    write_links(&world, 300, |host| {
        format!("http://site{host}.example/post")
    });
    let ran = run_within(FILES, &world, &["check", "--from", "list.txt"]);
    assert!(ran.out.contains("300 verified"), "{}", ran.out);
}

#[test]
fn a_list_longer_than_the_checks_run_ahead_keeps_its_order_in_every_file() {
    let (world, site) = (World::new(), Site::start());
    site.serve("/post", html(article(TITLE, PROSE)));
    // Rows that name no post need no request, which keeps this quick.
    let link = |number: usize| match number % 500 {
        499 => format!("{}/{number}/post", site.url()),
        _ => format!("http://a.example/{number}/edit"),
    };
    write_links(&world, 2_500, link);
    let links = Vec::from_iter((0..2_500).map(link));
    for results in ["results.csv", "results.xlsx"] {
        let args = [
            "check",
            "--from",
            "list.txt",
            "-o",
            results,
            "--save-har",
            "a.har",
        ];
        assert!(
            world
                .run(&args)
                .out
                .contains("5 verified, 2495 not checked")
        );
    }

    let sheet = rows(&world.read("results.csv"));
    assert!(sheet[1..].iter().map(|row| &row[0]).eq(&links));
    assert_eq!(sheet[2_500][1], "verified");
    let mut book: Xlsx<_> = calamine::open_workbook(world.path("results.xlsx")).unwrap();
    let tab = book.worksheet_range_at(0).unwrap().unwrap();
    assert!(tab.rows().skip(1).map(|row| row[0].to_string()).eq(links));
    let replayed = world.run(&["--json", "check", "--replay", "a.har"]).lines();
    let urls = replayed
        .iter()
        .map(|verdict| verdict["url"].as_str().unwrap());
    assert!(urls.eq([499, 999, 1_499, 1_999, 2_499].map(link)));
}

#[test]
fn more_tasks_than_are_read_at_once_are_listed_and_exported_whole() {
    let world = World::new();
    write_links(&world, 1_000, |number| {
        format!("http://a.example/p/{number}")
    });
    assert_eq!(world.run(&["add", "--from", "list.txt"]).code, 0);
    world.ok(&["add", "http://a.example/last", "--label", "client=acme"]);

    let listed = world.run(&["list"]).out;
    assert_eq!(listed.lines().count(), 1 + 1_001);
    assert_eq!(world.run(&["export", "tasks.csv"]).code, 0);
    let sheet = rows(&world.read("tasks.csv"));
    let client = sheet[0].iter().position(|name| name == "client").unwrap();
    assert_eq!((sheet.len(), &*sheet[1_001][client]), (1 + 1_001, "acme"));
}

#[test]
fn a_large_har_is_kept_once() {
    let world = World::new();
    let entry = |url: &str, text: &str| {
        let response = json!({"status": 200, "content": {"text": text}});
        json!({"request": {"url": url}, "response": response}).to_string()
    };
    let film = entry("http://a.example/film", &"x".repeat(1_000_000)) + ",";
    let post = entry("http://a.example/post", &article(TITLE, PROSE));
    let entries = film.repeat(60) + &post;
    world.write("a.har", format!(r#"{{"log":{{"entries":[{entries}]}}}}"#));
    let args = ["check", "http://a.example/post", "--replay", "a.har"];
    let ran = run_within("-d 150000", &world, &args);
    assert_eq!(ran.code, 0, "{}{}", ran.out, ran.err);
}

#[test]
fn a_file_past_its_limit_is_refused_by_its_size() {
    let world = World::new();
    let file = std::fs::File::create(world.path("huge")).unwrap();
    file.set_len(2 << 30).unwrap();
    let link = "http://a.example/post";
    for (args, limit) in [
        (&["check", "--from", "huge"][..], "256 MiB"),
        (&["check", link, "--replay", "huge"], "1024 MiB"),
        (&["check", link, "--text-file", "huge"], "4 MiB"),
        (&["check", link, "--config", "huge"], "4 MiB"),
        (&["kpi", "verify", "huge"], "128 MiB"),
    ] {
        run_within(MEMORY, &world, args).assert_refused(&["huge", limit]);
    }
}

#[test]
fn a_file_that_is_no_list_or_too_long_a_one_is_refused_with_the_cure() {
    let world = World::new();
    let (header, rule) = ("|a".repeat(500), "|-".repeat(500));
    let wide_table = format!(
        "{header}\n{rule}\n{}",
        "[a](http://a.example/1)\n".repeat(6_000)
    );
    for (content, cure) in [
        ("a step of the job ended\n".repeat(5_000), "holds no links"),
        (",".repeat(5 << 20), "line 1 is over 4 MiB"),
        (wide_table, "2500000 cells"),
        ("a.example/1\n".repeat(250_001), "250000 rows"),
        (format!("[\"a\"{}]", ",1".repeat(250_000)), "250000 rows"),
        (
            format!("<rss>{}</rss>", "<item/>".repeat(50_001)),
            "50000 entries",
        ),
        (
            format!("<table><tr><td>{}", "<div>".repeat(5_000)),
            "save it as CSV",
        ),
    ] {
        world.write("list", content);
        run_within(MEMORY, &world, &["add", "--from", "list"]).assert_refused(&["list", cure]);
    }
}

#[test]
fn json_of_millions_of_values_is_refused_before_it_is_parsed() {
    let world = World::new();
    world.write("a.json", format!("[0{}]", ",0".repeat(8_000_000)));
    run_within(MEMORY, &world, &["kpi", "verify", "a.json"]).assert_refused(&["4000000 values"]);
}
