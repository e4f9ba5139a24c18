//! `--save-har` and `--replay`.

use serde_json::{Value, json};

use crate::{pages::*, world::*};

#[test]
fn a_saved_check_gives_the_same_verdict_later_and_offline() {
    let world = World::playing(&["juejin"]);
    world.web.serve("details/101", csdn("101", 7, ""));
    world.web.serve("so.csdn.net", csdn_search(&["7"]));
    world
        .web
        .serve("first-post", redirect("/moved/first-post/"));
    world.web.serve(
        "moved",
        status(200).set_body_raw(
            encoding_rs::GBK
                .encode(&article(TITLE, PROSE))
                .0
                .into_owned(),
            "text/html; charset=gbk",
        ),
    );
    world
        .web
        .serve("juejin", status(429).insert_header("retry-after", "3600"));
    let saved = world.run(&[
        "check",
        "--json",
        CSDN,
        BLOG,
        JUEJIN,
        "--title",
        TITLE,
        "--published-at",
        START,
        "--save-har",
        "saved.har",
    ]);
    assert_eq!(
        saved
            .lines()
            .iter()
            .map(|verdict| verdict["status"].clone())
            .collect::<Value>(),
        json!(["pending", "verified", "unknown"])
    );
    assert!(!world.read("saved.har").contains("guest=1"));

    world.web.clear();
    world.pass("48h");
    let replayed = world.run(&["check", "--json", "--replay", "saved.har"]);
    assert_eq!((replayed.code, replayed.out), (saved.code, saved.out));
    assert_eq!(
        world.check(BLOG, &["--replay", "saved.har", "--title", "another"])["state"],
        "mismatch"
    );
    assert!(world.web.requests("").is_empty());
}

fn browser_har(cookies: &str) -> String {
    let entry = |url: &str, text: String| {
        json!({"startedDateTime": "2027-01-05T15:59:00.123+08:00", "request": {"method": "GET",
            "url": url, "headers": [{"name": "Cookie", "value": cookies}]},
               "response": {"status": 200, "headers": [], "content": {"mimeType": "text/html", "text": text}}})
    };
    let entries = [
        entry(WEIBO, "<title>Sina Visitor System</title>".into()),
        entry(
            "https://weibo.com/ajax/statuses/show?id=R3tkChYfq&locale=zh-CN",
            weibo_post(WEIBO_ID, "下午好").to_string(),
        ),
    ];
    format!("\u{feff}{}", json!({"log": {"entries": entries}}))
}

#[test]
fn a_guest_s_har_is_judged_and_a_signed_in_one_refused() {
    let world = World::new();
    world.write("guest.har", browser_har("SUB=guest; WBPSESS=guest"));
    let verdict = world.check(WEIBO, &["--replay", "guest.har", "--skip", "profile"]);
    assert_eq!(
        (&verdict["status"], &verdict["checked_at"]),
        (&json!("verified"), &json!("2027-01-05T07:59:00Z"))
    );
    assert_eq!(
        world.check(BLOG, &["--replay", "guest.har"])["state"],
        "unknown"
    );

    world.write("author.har", browser_har("SUB=a; SSOLoginState=hush"));
    let refused = world.run(&["check", WEIBO, "--replay", "author.har"]);
    refused.assert_refused(&["author.har", "SSOLoginState", "private window"]);
    assert!(!refused.err.contains("hush"));

    world.write(
        "other.har",
        browser_har("sessionid=hush").replace("weibo.com", "blog.example"),
    );
    world
        .run(&["check", BLOG, "--replay", "other.har"])
        .assert_refused(&["sessionid"]);
    world
        .run(&["check", BLOG, "--replay", "config.toml"])
        .assert_refused(&["not a HAR file"]);
}

fn entry(url: &str, header: (&str, &str), content: Value) -> Value {
    json!({
        "request": {"method": "GET", "url": url, "headers": [{"name": header.0, "value": header.1}]},
        "response": {"status": 200, "content": content},
    })
}

fn post_entry(header: (&str, &str)) -> Value {
    entry(BLOG, header, json!({"text": article(TITLE, PROSE)}))
}

const PLAIN: (&str, &str) = ("Accept", "*/*");

fn replay(entries: &[Value], options: &[&str]) -> Ran {
    let world = World::new();
    let har = json!({"log": {"entries": entries}}).to_string();
    world.write("saved.har", har.replace("LONE", r"\ud83d"));
    world.run(&[&["check", "--json", BLOG, "--replay", "saved.har"], options].concat())
}

#[test]
fn only_a_login_on_the_post_s_own_site_refuses_a_har() {
    let token = ("Authorization", "Bearer public");
    let guest = [
        post_entry(("Cookie", "_uetsid=1; ajs_user_id=null")),
        entry("http://ads.example/", token, json!({})),
        entry(
            "http://video.example/",
            ("Cookie", "sessionid=1"),
            json!({}),
        ),
    ];
    assert_eq!(replay(&guest, &[]).json()["status"], "verified");

    let author = [
        post_entry(PLAIN),
        entry("http://api.blog.example/me", token, json!({})),
    ];
    replay(&author, &[]).assert_refused(&["api.blog.example", "Authorization"]);
}

#[test]
fn a_login_where_the_link_redirects_to_refuses_a_har() {
    let moved = "http://other.example/first-post";
    let entries = [
        json!({"request": {"url": BLOG}, "response": {"status": 301, "redirectURL": moved}}),
        entry(
            moved,
            ("Cookie", "sessionid=1"),
            json!({"text": article(TITLE, PROSE)}),
        ),
    ];
    replay(&entries, &[]).assert_refused(&["other.example", "sessionid"]);
}

#[test]
fn a_body_that_the_browser_cut_is_no_mismatch() {
    let cut = json!({"size": 1_500_000, "text": article(TITLE, PROSE)});
    let verdict = replay(&[entry(BLOG, PLAIN, cut)], &["--text", "结尾"]).json();
    assert_eq!(verdict["state"], "unknown");
    assert_says(&verdict["reason"], "responseBodyLimit");
}

#[test]
fn a_later_entry_with_no_body_does_not_hide_the_page() {
    let entries = [post_entry(PLAIN), entry(BLOG, PLAIN, json!({"size": 0}))];
    assert_eq!(replay(&entries, &[]).json()["status"], "verified");
}

#[test]
fn half_an_emoji_does_not_spoil_a_har() {
    let script = entry(
        "http://blog.example/a.js",
        ("X-Note", "LONE"),
        json!({"text": "'LONE'"}),
    );
    assert_eq!(
        replay(&[post_entry(PLAIN), script], &[]).json()["status"],
        "verified"
    );
}

#[test]
fn a_gbk_page_that_a_browser_saved_as_text_keeps_its_title() {
    let page = format!("<meta charset=gbk>{}", article(TITLE, PROSE));
    let content = json!({"mimeType": "text/html; charset=gbk", "text": page});
    let verdict = replay(&[entry(BLOG, PLAIN, content)], &["--title", TITLE]).json();
    assert_eq!(verdict["status"], "verified", "{verdict}");
}
