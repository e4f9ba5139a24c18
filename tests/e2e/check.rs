//! The `check` command itself: its output, exit codes, waiting and configuration.

mod chinese;
mod parts;

use serde_json::json;

use crate::{pages::*, world::*};

#[test]
fn json_has_every_field_of_a_verdict() {
    let world = World::new();
    let verdict = world.check(BLOG, &["--title", TITLE]);
    let fields: Vec<&str> = verdict
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect();
    assert_eq!(
        fields.join(" "),
        "schema_version url platform post_id checked_at status state title author published_at \
            reason conditions counts skipped browser warnings"
    );
    assert_eq!(
        verdict["conditions"][0],
        json!({"name": "reachable", "outcome": "unknown", "evidence": "the site refused the request (HTTP 403)"})
    );
}

#[test]
fn people_get_the_answer_first_and_no_escape_from_a_page() {
    let world = World::new();
    world.web.serve(
        "blog.example",
        html(article("Red\u{1b}[31m \u{202e}alert today", PROSE)),
    );
    let ran = world.run(&["check", BLOG]);
    assert!(
        ran.out
            .starts_with("✅ verified  Web  Red[31m alert today\n   ✓ reachable"),
        "{}",
        ran.out
    );
    assert!(!ran.out.contains(['\u{1b}', '\u{202e}']));
}

#[test]
fn a_missing_post_is_pending_until_its_deadline() {
    let world = World::new();
    world.web.serve("blog.example", status(404));
    let fresh = world.check(BLOG, &[]);
    assert_eq!(fresh["status"], "pending");
    assert_says(&fresh["reason"], "not there now: in review, or gone");
    assert_eq!(
        world.check(BLOG, &["--published-at", "2027-01-04 16:01"])["status"],
        "pending"
    );
    assert_eq!(
        world.check(BLOG, &["--published-at", "2027-01-04 15:59"])["status"],
        "failed"
    );
}

#[test]
fn many_posts_keep_their_order_and_give_the_gravest_code() {
    let world = World::new();
    world.web.serve(
        "/live",
        blog().set_delay(std::time::Duration::from_millis(200)),
    );
    world.web.serve("/missing", status(404));
    world.web.serve("/gone", status(410));
    let links = [
        "http://a.example/live",
        "http://b.example/missing",
        "http://c.example/walled",
        "http://d.example/gone",
        "nonsense",
    ];
    for (count, code) in [(1, 0), (2, 3), (3, 4), (4, 1), (5, 2)] {
        let ran = world.run(&[&["check", "--json"], &links[..count]].concat());
        assert_eq!(ran.code, code);
        assert_eq!(
            ran.lines()
                .iter()
                .map(|verdict| verdict["url"].as_str().unwrap())
                .collect::<Vec<_>>(),
            links[..count.min(4)]
        );
    }
}

#[test]
fn wait_goes_on_through_pending_and_unknown() {
    let world = World::new();
    world.configure("[platform.web]\npoll_every = '50ms'");
    world
        .web
        .serve_in_turn("blog.example", vec![status(404), status(403), blog()]);
    let ran = world.run(&["check", "--json", BLOG, "--wait", "1m"]);
    assert_eq!((ran.code, &ran.json()["status"]), (0, &json!("verified")));
    assert_eq!(
        ran.err
            .lines()
            .map(|line| line.split(' ').next().unwrap())
            .collect::<Vec<_>>(),
        ["pending", "unknown"]
    );
}

#[test]
fn wait_looks_once_more_at_its_end() {
    let world = World::new();
    world.web.serve("blog.example", status(404));
    assert_eq!(world.run(&["check", BLOG, "--wait", "3s"]).code, 3);
    assert_eq!(world.web.requests("").len(), 2);
}

#[test]
fn a_list_that_is_slow_to_come_does_not_use_up_the_wait() {
    let world = World::new();
    world.web.serve("blog.example", status(404));
    let list = html(BLOG).set_delay(std::time::Duration::from_secs(3));
    world.web.serve("lists.example", list);
    let ran = world.run(&[
        "check",
        "--from",
        "http://lists.example/a.txt",
        "--wait",
        "3s",
    ]);
    assert_eq!(ran.code, 3, "{}", ran.err);
    assert_eq!(world.web.requests("blog.example").len(), 2);
}

#[test]
fn bad_usage_names_the_place_and_the_cure_before_any_request() {
    let world = World::new();
    world
        .run(&["check", "https://juejin.cn/editor/drafts/1"])
        .assert_refused(&["draft", "public link"]);
    world
        .run(&["check", BLOG, "--title", " "])
        .assert_refused(&["title is empty"]);
    world
        .run(&["check", BLOG, "--skip", "reachable"])
        .assert_refused(&["only search and profile"]);
    world
        .run(&["check", BLOG, "--published-at", "01/02/2027"])
        .assert_refused(&["--published-at", "either way round"]);
    world
        .run(&["check", BLOG, "--text-file", "absent.md"])
        .assert_refused(&["absent.md"]);
    world
        .run(&["check", BLOG, "--save-har", "no/such/folder.har"])
        .assert_refused(&["cannot write"]);
    assert!(world.web.requests("").is_empty());
}

#[test]
fn bad_configuration_names_its_line() {
    let world = World::new();
    for (toml, words) in [
        (
            "[platform.csdn]\npoll_evry = '5m'",
            &["config.toml, line 3", "poll_every"][..],
        ),
        (
            "[platform.csdn]\npoll_every = 'soon'",
            &["line 3", "like 90s"],
        ),
        ("[platform.csdn]\nskip = ['title']", &["line 3", "search"]),
        (
            "[platform.csdn]\nrequests_per_second = -1",
            &["line 3", "at least"],
        ),
        (
            "[platform.csdn]\npoll_every = “5m”",
            &["line 3", "curly quotes"],
        ),
        ("[platform.csnd]", &["csnd", "csdn, juejin"]),
    ] {
        world.configure(toml);
        world.run(&["platforms"]).assert_refused(words);
    }
}

#[test]
fn a_user_s_file_overrides_one_key_and_keeps_the_rest() {
    let world = World::new();
    world.web.serve(
        "details/101",
        csdn("101", 1, "<b class=new-likes>1.2万</b>"),
    );
    world.write(
        "platforms/csdn.toml",
        "skip = ['search']\n[probe.layout.article]\nlikes = [{ css = '.new-likes' }]",
    );
    let verdict = world.check(CSDN, &[]);
    assert_eq!(
        (&verdict["status"], counts(&verdict)),
        (&json!("verified"), json!([1, 12_000, 5, 0, null, 83]))
    );
    world.write(
        "platforms/csdn.toml",
        "[probe.layout.article]\n\nlikes = [{ css = '>>' }]",
    );
    world
        .run(&["platforms"])
        .assert_refused(&["csdn.toml, line 3", "not a CSS selector"]);
}

#[test]
fn platforms_lists_each_terminal_state() {
    let listed = World::new().run(&["platforms", "--json"]).lines();
    let csdn = listed
        .iter()
        .find(|platform| platform["name"] == "csdn")
        .unwrap();
    assert_eq!(
        (&csdn["conditions"], &csdn["first_look_seconds"]),
        (&json!(["reachable", "moderation", "search"]), &json!(300))
    );
    assert_eq!(listed.last().unwrap()["name"], "web");
}

#[test]
fn a_text_that_holds_a_link_warns_that_links_are_not_compared() {
    let world = World::new();
    world.web.serve("blog.example", blog());
    let linked = world.check(
        BLOG,
        &["--text", &format!("{PROSE} https://client.example/offer")],
    );
    assert_eq!(linked["status"], "verified");
    assert_says(&linked["warnings"], "links are not compared");
    assert_eq!(world.check(BLOG, &["--text", PROSE])["warnings"], json!([]));
}

#[test]
fn check_knows_its_caller_and_opens_no_database() {
    let world = World::new();
    world.configure("[[agent]]\nname = 'writer'\nrole = 'platform'");
    world.web.serve("blog.example", blog());
    world
        .run(&["check", BLOG, "--as", "nobody"])
        .assert_refused(&["nobody"]);
    let ran = world.run(&["check", BLOG, "--as", "writer", "--db", "unused.db"]);
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert!(!world.path("unused.db").exists());
}
