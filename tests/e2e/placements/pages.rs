//! What the dashboard's pages show and answer.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::{
    dashboard::Session,
    figures::example_store,
    pages::*,
    serving::{Serving, token},
    watching::Watch,
    world::{html, html_with},
};

fn submit_review(watch: &Watch) {
    let snapshot = watch.ok(&["report", "--account", "main"]);
    watch.write("snapshot.json", snapshot.to_string());
    let build = "handoff build --snapshot snapshot.json --from writer --to media --status steady \
        --evidence followers.current --request 继续观察";
    let envelope = watch.ok(&Vec::from_iter(build.split_whitespace()));
    watch.write("envelope.json", envelope.to_string());
    watch.ok(&["review", "submit", "envelope.json", "--as", "writer"]);
}

/// Every page that links lead to from the first one, by its address. None may be refused.
fn reachable_pages(session: &Session<'_>) -> BTreeMap<String, String> {
    let link = Regex::new(r##"<a [^>]*href="(/[^"#]*)"##).unwrap();
    let (mut waiting, mut seen) = (vec!["/".to_owned()], BTreeSet::new());
    let mut pages = BTreeMap::new();
    while let Some(path) = waiting.pop() {
        if !seen.insert(path.clone()) {
            continue;
        }
        let answer = session.get(&path);
        if let Some(next) = answer.headers.get("location") {
            waiting.push(next.to_str().unwrap().into());
            continue;
        }
        assert_eq!(answer.status, 200, "{path}: {}", answer.text);
        if !answer.headers.contains_key("content-disposition") {
            let links = link.captures_iter(&answer.text);
            waiting.extend(links.map(|found| found[1].replace("&amp;", "&")));
            pages.insert(path, answer.text);
        }
    }
    pages
}

#[test]
fn no_role_lands_on_a_page_that_it_may_not_see_or_is_led_to_one() {
    let watch = example_store("");
    submit_review(&watch);
    let server = Serving::start(&watch);
    for (agent, role, own_page) in [
        ("boss", "owner", "/posts/1/correct"),
        ("media", "director", "/reviews"),
        ("writer", "platform", "/posts/1"),
        ("thinker", "analyst", "/report"),
        ("fetcher", "collector", "/import"),
        ("gateway", "hook", "/"),
    ] {
        let session = Session::of(&server, &token(&watch, agent, role));
        assert!(reachable_pages(&session).contains_key(own_page), "{role}");
    }
}

#[test]
fn chinese_pages_hold_no_flag_english_sentence_markup_or_hash() {
    let watch = example_store("language = 'zh'");
    watch
        .web
        .serve("/s/", html_with(403, "<html>Access is denied</html>"));
    watch
        .web
        .serve("gone", html_with(410, "<html>It is gone</html>"));
    watch.add(WECHAT, &[]);
    watch.add("http://gone.example/2027/a-post", &[]);
    watch.ticks(3, "10m");
    submit_review(&watch);
    watch.ok(&["review", "approve", "1", "--as", "media"]);
    let server = Serving::start(&watch);

    // An agent's MCP settings are for a program.
    let markup = Regex::new(r"(?s)<pre.*?</pre>|<[^>]*>").unwrap();
    let foreign = Regex::new(r"--[a-z]|`|\[\[|&lt;|[0-9a-f]{32}|[a-z]+ [a-z]+ [a-z]+").unwrap();
    let pages = reachable_pages(&Session::of(&server, &token(&watch, "boss", "owner")));
    let mut faults = BTreeMap::new();
    for (path, page) in &pages {
        let text = markup.replace_all(page, "\n");
        let lines = text.lines().filter(|line| foreign.is_match(line));
        faults.extend(lines.map(|line| (line.to_owned(), path)));
    }
    assert!(
        pages.contains_key("/jobs/1") && faults.is_empty(),
        "{faults:#?}"
    );
}

#[test]
fn a_decision_is_confirmed_in_place_and_a_second_tap_changes_nothing() {
    let watch = example_store("");
    submit_review(&watch);
    let server = Serving::start(&watch);
    let director = Session::of(&server, &token(&watch, "media", "director"));

    let refused = director.submit("/reviews/1", "decision=approved&note=阅读涨了 87654");
    assert!(refused.status == 403 && refused.text.contains("87654</textarea>"));
    for _ in 0..2 {
        let answer = director.submit("/reviews/1", "decision=approved");
        assert_eq!(answer.headers["location"], "/reviews?decided=1#review-1");
    }
    let page = director.get("/reviews?decided=1").text;
    assert!(page.contains("Your decision is saved: approved"), "{page}");
    assert_eq!(page.matches("id=\"review-1\"").count(), 1);
    assert_eq!(watch.run(&["job", "list", "--json"]).lines().len(), 1);
    assert_eq!(director.act("/reviews/1", "decision=rejected"), 403);
    assert_eq!(director.act("/reviews/2", "decision=rejected"), 404);
}

#[test]
fn the_report_fills_its_dates_offers_last_week_and_downloads() {
    let watch = example_store("");
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let page = owner.get("/report?account=main").text;
    for part in [
        "name=\"from\" value=\"2026-12-30\"",
        "name=\"to\" value=\"2027-01-05\"",
        "from=2026-12-28&amp;to=2027-01-03&amp;account=main\">Last week",
    ] {
        assert!(page.contains(part), "{part} not in {page}");
    }
    let file = owner.get("/report/download?file=report.html&from=2027-01-04");
    let name = file.headers["content-disposition"].to_str().unwrap();
    assert!(
        name.contains("2027%2D01%2D04") && file.text.contains("1474"),
        "{name}"
    );
    assert!(
        owner
            .get("/report/download?file=report.xlsx")
            .text
            .starts_with("PK")
    );
    let refused = owner.get("/report?from=2027-01-05&to=2027-01-01");
    assert!(refused.status == 400 && refused.text.contains("value=\"2027-01-01\""));
}

#[test]
fn an_alarm_is_answered_with_one_tap_or_two() {
    let watch = Watch::new();
    watch.web.serve("example", html(article(TITLE, PROSE)));
    watch.add(BLOG, &["--title", "完全不同的另一个题目"]);
    for host in ["second", "third"] {
        watch.add(&format!("http://{host}.example/2027/a-post"), &[]);
    }
    watch.ticks(2, "10m");
    for host in ["second", "third"] {
        watch.web.serve(host, html_with(410, "gone"));
    }
    watch.tick("2h");
    watch.tick("10m");
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));

    let offer = format!("“{TITLE}” is the right title");
    assert!(owner.get("/posts/1").text.contains(&offer));
    assert!(owner.get("/posts/2").text.contains("I deleted it"));
    for _ in 0..2 {
        assert_eq!(
            owner.act("/posts/1", &format!("action=retitle&title={TITLE}")),
            303
        );
        assert_eq!(owner.act("/posts/2", "action=deleted"), 303);
        assert_eq!(owner.act("/posts/3", "action=seen"), 303);
    }
    assert!(!owner.get("/posts/1").text.contains(&offer));
    assert_eq!(watch.task("1")["title"], TITLE);
    assert_eq!(
        ["2", "3"].map(|id| watch.task(id)["status"].clone()),
        ["cancelled", "lost"]
    );
    assert!(owner.get("/").text.contains("Nothing needs attention"));
    let proof = owner.get("/download?file=proof.html").text;
    assert_eq!(proof.matches("<blockquote>").count(), 2);
}

#[test]
fn a_page_that_reloads_itself_has_nothing_to_type_in() {
    let watch = Watch::with("platform.web.first_look = '10m'");
    watch.add(BLOG, &[]);
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    for (path, reloads) in [("/posts/1", true), ("/posts/1?edit=1", false)] {
        let page = owner.get(path).text;
        let has = |part| page.contains(part);
        assert_eq!(
            [has("\"refresh\""), has("<textarea"), has("name=\"title\"")],
            [reloads, !reloads, !reloads]
        );
    }
}

#[test]
fn a_post_s_page_says_that_screenshots_fail_and_when_an_ended_watch_last_saw_it() {
    let watch = Watch::with("browser.path = 'no-such-browser'");
    watch.web.serve("blog", blog());
    watch.add(
        BLOG,
        &["--screenshots", "--watch-for", "1d", "--title", TITLE],
    );
    watch.ticks(4, "12h");
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    assert!(
        owner
            .get("/posts/1")
            .text
            .contains("The last screenshot failed")
    );
    for path in [
        "/",
        "/posts",
        "/posts/1",
        "/articles",
        "/download?file=proof.html",
    ] {
        let page = owner.get(path).text.to_lowercase();
        assert!(
            page.contains("watch ended") && page.contains("last seen up"),
            "{path}"
        );
    }
}

#[test]
fn a_file_that_is_too_large_costs_nothing_that_was_typed() {
    let watch = Watch::new();
    watch.add(BLOG, &[]);
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let answer = owner.upload(
        "/posts/1/dismiss",
        &"x".repeat(33 << 20),
        &[("note", "看到了")],
    );
    assert_eq!(answer.status, 400);
    assert!(answer.text.contains("over 10 MiB") && answer.text.contains("看到了</textarea>"));
}

#[test]
fn the_sign_in_page_s_command_names_its_store() {
    let watch = Watch::new();
    let page = Serving::start(&watch).send("GET /sign-in", &[], "").text;
    let command = Regex::new(r"<code>pubverify --db \S.* token link --url ").unwrap();
    assert!(command.is_match(&page), "{page}");
}
