//! What the client is shown.

use calamine::{Reader, Xlsx};
use regex::Regex;
use serde_json::{Value, json};

use super::{DEAL, as_agreed, guest_post};
use crate::{
    browser::with_browser,
    pages::*,
    watching::Watch,
    world::{World, finish, html, html_with, status},
};

const LABELS: [&str; 4] = ["--label", "Client=Acme甲", "--label", "成本=87654"];
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

fn proof(world: &World, options: &[&str]) -> String {
    let ran = world.run(&[&["proof", "proof.html"], options].concat());
    assert_eq!(ran.code, 0, "{}", ran.err);
    world.read("proof.html")
}

/// The kind of each day in its strips.
fn strip(page: &str) -> String {
    let day = Regex::new(r#"class="day (\w+)" title"#).unwrap();
    Vec::from_iter(day.captures_iter(page).map(|found| found[1].to_owned())).join(" ")
}

fn occasions(world: &World) -> Value {
    let story = world.run(&["show", "--json", "1"]).json();
    story["pictures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|picture| picture["occasion"].clone())
        .collect()
}

#[test]
fn days_off_are_no_downtime_and_downtime_does_not_hide_behind_a_final_verified() {
    let watch = Watch::new();
    watch.web.serve("blog", as_agreed());
    watch.add(BLOG, &[&DEAL[..], &LABELS].concat());
    watch.tick("10m");
    watch.tick("72h");
    for page in [
        html_with(410, "gone"),
        guest_post("", "", ""),
        status(503),
        as_agreed(),
    ] {
        watch.web.serve("blog", page);
        watch.tick("24h");
        watch.tick("5m");
    }
    watch.ticks(5, "24h");

    let page = proof(&watch, &["--show", "client"]);
    assert_eq!(
        strip(&page),
        "up unseen unseen up down broken unsure up up up up up up"
    );
    for words in [
        "1 of 1 placement up",
        "1 of those had days down",
        "Acme甲",
        "blog.example",
        "价格",
        TITLE,
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("87654") && !page.contains("成本"));
    assert!(!proof(&watch, &[]).contains("Acme甲"));
    watch
        .run(&["proof", "proof.html", "--show", "clinet"])
        .assert_refused(&["clinet"]);
    watch
        .run(&["proof", "proof.pdf"])
        .assert_refused(&[".html or .xlsx"]);

    finish(
        watch
            .command(&["proof", "proof.xlsx", "--show", "client"])
            .env("LANG", "zh_CN.UTF-8"),
    );
    let mut book: Xlsx<_> = calamine::open_workbook(watch.path("proof.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["概要", "文章", "每日记录"]);
    let cells = format!("{:?}", book.worksheets());
    assert!(cells.contains("DateTime(") && !cells.contains("String(\"2027-"));
    assert!(cells.contains("未检查") && cells.contains("Acme甲") && !cells.contains("87654"));
}

#[test]
fn a_stopped_post_is_in_the_proof_as_it_stood_then() {
    let watch = Watch::new();
    watch.web.serve("blog", blog());
    let gone = "http://other.example/2027/gone";
    watch.web.serve("other", html_with(410, "gone"));
    for link in [BLOG, gone] {
        watch.add(link, &LABELS);
    }
    watch.ticks(3, "5m");
    for id in ["1", "2"] {
        watch.ok(&["cancel", id]);
    }
    let page = proof(&watch, &["--label", "client=acme甲"]);
    for words in [
        "<h1>Proof of placement · Acme甲</h1>",
        "1 of 2 placements up",
        "failed: 1",
        "stopped for 2",
        "HTTP 410",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("87654"));
}

#[test]
fn a_dismissal_is_the_owner_s_word_until_the_status_changes() {
    let watch = Watch::new();
    watch.web.serve("blog", html_with(410, "gone"));
    watch.add(BLOG, &[]);
    watch.ticks(2, "5m");
    watch.write("phone.png", PNG);
    watch.write("phone.svg", "<svg onload=alert(1)>");
    watch
        .run(&["dismiss", "1", "--attach", "phone.svg"])
        .assert_refused(&["PNG"]);

    let task = watch.ok(&[
        "dismiss",
        "1",
        "--note",
        "<b>在手机上看到了",
        "--attach",
        "phone.png",
    ]);
    assert!(task["status"] == "failed" && task["dismissed_at"].is_string());
    let page = proof(&watch, &[]);
    for words in [
        "0 of 1",
        "not checked by pubverify",
        "&lt;b&gt;在手机上看到了",
        "data:image/png",
    ] {
        assert!(page.contains(words), "{words}");
    }

    watch.web.serve("blog", blog());
    watch.tick("1h");
    assert_eq!(watch.task("1")["dismissed_at"], Value::Null);
}

#[test]
fn a_picture_outlasts_the_watch_by_keep_evidence() {
    let watch = Watch::with("keep_evidence = '2d'");
    watch.web.serve("blog", blog());
    watch.add(BLOG, &["--watch-for", "5d"]);
    watch.write("phone.png", PNG);
    watch.ok(&["dismiss", "1", "--attach", "phone.png"]);
    watch.ticks(6, "24h");
    assert_eq!(occasions(&watch), json!(["owner"]));
    watch.ticks(4, "24h");
    assert_eq!(occasions(&watch), json!([]));
}

#[test]
fn with_no_browser_screenshots_are_missed_and_nothing_else() {
    let watch = Watch::with("browser.path = 'no-such-browser'");
    watch.web.serve("blog", blog());
    assert!(
        watch
            .run(&["add", BLOG, "--screenshots"])
            .err
            .contains("no screenshot")
    );
    watch.tick("10m");
    assert_eq!(
        (watch.standing("1"), occasions(&watch)),
        ("verified live".into(), json!([]))
    );
}

#[test]
fn screenshots_are_taken_with_their_styles_on_three_occasions_and_never_of_a_wall() {
    let Some(world) = with_browser("") else {
        return;
    };
    let tick = |span| {
        world.pass(span);
        world.ok(&["run", "--once"]);
    };
    let dressed = || {
        guest_post(
            "<img src=/photo.png>",
            "<link rel=stylesheet href=/look.css>",
            "",
        )
    };
    world.web.serve_in_turn(
        "first-post",
        vec![dressed(), html("<p>请完成验证</p>"), dressed()],
    );
    world.ok(&[
        "add",
        BLOG,
        "--title",
        TITLE,
        "--screenshots",
        "--watch-for",
        "2d",
    ]);
    tick("10m");
    assert_eq!(occasions(&world), json!([]));
    tick("1h");
    tick("1h");
    assert_eq!(occasions(&world), json!(["verified"]));
    assert_eq!(
        ["look.css", "photo.png"].map(|name| world.web.requests(name).len()),
        [1, 1]
    );

    world.web.serve("first-post", html_with(410, "gone"));
    tick("1h");
    tick("5m");
    world.web.serve("first-post", dressed());
    tick("48h");
    assert_eq!(occasions(&world), json!(["verified", "loss", "closing"]));
    assert_eq!(proof(&world, &[]).matches("data:image/jpeg").count(), 3);
}
