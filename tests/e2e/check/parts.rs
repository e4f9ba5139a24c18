//! Links to a part of a page, and posts that run over several.

use serde_json::Value;
use wiremock::ResponseTemplate;

use crate::{pages::*, world::*};

const WORDS: &str = "我们一直在用一个小脚本";

fn thread(replies: &str) -> ResponseTemplate {
    html(format!(
        "{}<section>{replies}</section>",
        article(TITLE, PROSE)
    ))
}

fn check_reply(replies: &str, options: &[&str]) -> Value {
    let world = World::new();
    world.web.serve("first-post", thread(replies));
    world.check(&format!("{BLOG}#post-12"), options)
}

#[test]
fn a_reply_is_verified_by_its_own_words() {
    for replies in [
        format!("<div id=post-12><p>{WORDS}</p></div>"),
        format!("<div><a name=post-12></a><p>{WORDS}</p></div><div><a name=post-13></a>别的</div>"),
    ] {
        let verdict = check_reply(&replies, &["--text", WORDS, "--title", TITLE]);
        assert_eq!(verdict["status"], "verified", "{replies}: {verdict}");
    }
}

#[test]
fn words_elsewhere_on_the_page_do_not_verify_a_reply() {
    let replies = format!("<div id=post-12>此楼已删除<div id=post-14>{WORDS}</div></div>");
    for text in [WORDS, PROSE, TITLE] {
        assert_eq!(
            check_reply(&replies, &["--text", text])["state"],
            "mismatch",
            "{text}"
        );
    }
}

#[test]
fn a_reply_is_not_verified_by_its_element_alone() {
    let verdict = check_reply("<div id=post-12>此楼已删除</div>", &["--title", TITLE]);
    assert_eq!(verdict["state"], "unknown");
    assert_says(&verdict["reason"], "some of its words");
}

#[test]
fn a_hidden_reply_is_not_seen() {
    let replies = format!("<div hidden><p id=post-12>{WORDS}</p></div>");
    assert_eq!(
        check_reply(&replies, &["--text", WORDS])["state"],
        "unknown"
    );
}

#[test]
fn a_reply_is_missing_only_between_its_neighbours() {
    let between = "<p id=post-11>一楼</p><p id=post-13>三楼</p>";
    assert_eq!(check_reply(between, &[])["state"], "not_found");
    let perhaps_on_page_two = check_reply("<p id=post-10>一楼</p><p id=post-11>二楼</p>", &[]);
    assert_eq!(perhaps_on_page_two["state"], "unknown");
    assert_says(&perhaps_on_page_two["reason"], "try --browser");
}

#[test]
fn an_anchor_on_the_article_itself_is_the_article() {
    let world = World::new();
    let page = article(TITLE, PROSE).replace("<article>", "<article id=post-12>");
    world.web.serve("first-post", html(page));
    let verdict = world.check(&format!("{BLOG}#post-12"), &["--title", TITLE]);
    assert_eq!(verdict["status"], "verified");
}

#[test]
fn a_reply_stays_one_through_a_redirect_and_on_a_platform() {
    let world = World::new();
    world.web.serve("first-post", blog());
    world
        .web
        .serve("/posts/12", redirect(&format!("{BLOG}#post-12")));
    world.web.serve("details/101", csdn("101", 1, ""));
    world.web.serve("short.example", redirect(CSDN));
    for link in [
        "http://blog.example/posts/12",
        &format!("{CSDN}#comments_12"),
        "http://short.example/a#comments_12",
    ] {
        let verdict = world.check(link, &["--title", TITLE, "--skip", "search"]);
        assert_says(&verdict["reason"], "the link names the reply");
    }
}

#[test]
fn replies_and_routes_are_tasks_of_their_own_and_places_in_a_page_are_not() {
    let world = World::new();
    let id =
        |link: &str, fragment: &str| world.ok(&["add", &format!("{link}{fragment}")])["id"].clone();
    let on_a_blog = ["", "#post-12", "#post-13", "#posts/1", "#posts/2", "#top"];
    assert_eq!(
        on_a_blog.map(|fragment| id(BLOG, fragment)),
        ["1", "2", "3", "4", "5", "1"]
    );
    let on_csdn = ["", "#comments_12", "#comments_13", "#t3"];
    assert_eq!(
        on_csdn.map(|fragment| id(CSDN, fragment)),
        ["6", "7", "8", "6"]
    );
}

#[test]
fn a_hash_route_is_not_verified_by_the_page_that_the_server_sends() {
    let world = World::new();
    world.web.serve("first-post", blog());
    let verdict = world.check(&format!("{BLOG}#/post/never-written"), &["--title", TITLE]);
    assert_eq!(verdict["state"], "unknown");
    assert_says(&verdict["reason"], "try --browser");
    assert_eq!(
        world.check(&format!("{BLOG}#/"), &["--title", TITLE])["status"],
        "verified"
    );
}

#[test]
fn a_text_that_goes_on_to_page_two_is_read_there() {
    const ENDING: &str = "最后一段给出了全文的结论。";
    let world = World::new();
    let pager = "</p><div class=pages><a rel=next href=/p/1_2.html>下一页</a></div><p>";
    world.web.serve(
        "/p/1.html",
        html(article(TITLE, &format!("{PROSE}{pager}"))),
    );
    let text = format!("{PROSE}\n{ENDING}");
    let cases = [
        ("unknown", status(403)),
        ("pending", html(article(TITLE, PROSE))),
        (
            "verified",
            html(article(TITLE, &format!("{PROSE}{ENDING}"))),
        ),
    ];
    for (expected, second_page) in cases {
        world.web.serve("/p/1_2.html", second_page);
        let verdict = world.check(
            "http://blog.example/p/1.html",
            &["--title", TITLE, "--text", &text],
        );
        assert_eq!(verdict["status"], expected, "{verdict}");
    }
}

#[test]
fn a_reply_needs_no_article_around_it() {
    let world = World::new();
    let page =
        format!("<title>{TITLE} - 论坛</title><p>登录后查看全文</p><p id=post-12>{WORDS}</p>");
    world.web.serve("first-post", html(page));
    let verdict = world.check(
        &format!("{BLOG}#post-12"),
        &["--title", TITLE, "--text", WORDS],
    );
    assert_eq!(verdict["status"], "verified", "{verdict}");
}
