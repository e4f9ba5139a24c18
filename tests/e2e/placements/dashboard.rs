//! The work that is done in the dashboard.

use serde_json::json;

use crate::{
    dashboard::Session,
    figures::example_store,
    pages::*,
    serving::{Serving, token},
    watching::Watch,
    world::{html, html_with, status},
};

fn attention(session: &Session<'_>) -> String {
    let overview = session.get("/").text;
    let (_, rest) = overview.split_once("Needs attention").unwrap();
    rest.split("Add posts").next().unwrap().into()
}

#[test]
fn a_fresh_loss_comes_first_a_doubt_shows_and_a_dismissed_post_leaves() {
    let watch = Watch::new();
    watch.web.serve("example", html_with(410, "gone"));
    watch.web.serve("blog", blog());
    watch
        .web
        .serve("walled", html(article("被拦住的\u{202e}文章", PROSE)));
    watch.add(BLOG, &["--title", TITLE]);
    watch.add("http://walled.example/2027/a-post", &[]);
    for number in 0..12 {
        watch.add(&format!("http://site{number}.example/a-post"), &[]);
    }
    watch.ticks(2, "10m");
    watch.web.serve("blog", html_with(410, "gone"));
    watch.web.serve("walled", status(403));
    watch.tick("1h");
    watch.tick("5m");

    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let shown = attention(&owner);
    assert!(
        shown.split("<li>").nth(1).unwrap().contains(TITLE),
        "{shown}"
    );
    for words in [
        "blog.example",
        "All 13 in trouble",
        "in doubt",
        "被拦住的文章",
    ] {
        assert!(shown.contains(words), "{words} not in {shown}");
    }
    assert!(!shown.contains("--browser"));
    assert_eq!(
        owner
            .upload("/posts/1/dismiss", "", &[("note", "已联系")])
            .status,
        303
    );
    assert!(!attention(&owner).contains(TITLE));
}

#[test]
fn an_upload_is_previewed_and_undoes_no_cancel_or_corrected_title_unless_asked() {
    let watch = Watch::new();
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let sheet = "链接,标题\nhttp://a.example/1,一\nhttp://a.example/2,二\n";
    assert!(owner.upload("/add", sheet, &[]).text.contains("2 new"));
    assert!(watch.run(&["list", "--json"]).lines().is_empty());

    let confirm = ("step", "confirm");
    owner.upload("/add", sheet, &[confirm]);
    owner.act("/posts/1", "action=retitle&title=corrected");
    owner.act("/posts/2", "action=cancel");
    let standing = || json!([watch.task("1")["title"], watch.task("2")["status"]]);
    assert!(
        owner
            .upload("/add", sheet, &[confirm])
            .text
            .contains("stays cancelled")
    );
    assert_eq!(standing(), json!(["corrected", "cancelled"]));
    owner.upload("/add", sheet, &[confirm, ("overrule", "on")]);
    assert_eq!(standing(), json!(["一", "pending"]));

    owner.act("/posts/2", "action=cancel");
    owner.act("/posts/2", "action=resume");
    assert_eq!(standing(), json!(["一", "pending"]));
}

#[test]
fn an_error_keeps_the_navigation_and_what_was_typed() {
    let watch = Watch::new();
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let fields = [("links", "http://a.example/typed"), ("labels", "no sign")];
    for (answer, typed) in [
        (owner.upload("/add", "", &fields), "http://a.example/typed"),
        (owner.get("/posts?label=typed"), "value=\"typed\""),
        (owner.get("/posts/99"), ""),
    ] {
        assert!(
            answer.status >= 400 && answer.text.contains("<nav>") && answer.text.contains(typed),
            "{}",
            answer.text
        );
    }
}

#[test]
fn counts_are_imported_and_the_report_and_the_pace_are_shown() {
    let watch = example_store("");
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let fields = [("account", "main"), ("source", "创作中心")];
    let imported = owner.upload("/import", "标题,阅读量\n第一篇文章,98765\n", &fields);
    assert!(
        imported.text.contains("Imported 1 reading"),
        "{}",
        imported.text
    );
    assert!(owner.get("/report").text.contains("1474"));
    assert!(owner.get("/accounts").text.contains("a day needed"));
    let sheet = owner.get("/download?file=posts.csv&search=第一篇");
    assert!(
        sheet.text.contains("98765") && sheet.text.lines().count() == 2,
        "{}",
        sheet.text
    );
}
