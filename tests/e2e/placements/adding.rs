//! A list that is added again, and finding its posts.

use serde_json::json;

use crate::{
    dashboard::Session,
    serving::{Serving, token},
    world::World,
};

const FIRST: &str = "链接,标题\nhttp://a.example/1,一\nhttp://a.example/2,二\n";
const SECOND: &str = "链接,标题\nhttp://a.example/1,一\nhttp://a.example/2,二（改）\n\
    http://a.example/3,三\nhttp://a.example/3?utm_source=x,叁\n";

#[test]
fn a_dry_run_says_what_the_add_then_does() {
    let world = World::new();
    world.write("first.csv", FIRST);
    world.write("second.csv", SECOND);
    world.run(&["add", "--from", "first.csv"]);
    let before = world.run(&["list", "--json"]).out;
    let tally = "1 new, 1 unchanged, 1 changed, 1 doubled";

    let dry_run = ["add", "--from", "second.csv", "--dry-run"];
    assert!(world.run(&dry_run).out.contains(tally));
    let lines = world.run(&[&dry_run[..], &["--json"]].concat()).lines();
    let effects = Vec::from_iter(lines.iter().map(|line| json!([line["id"], line["effect"]])));
    assert_eq!(
        json!(effects),
        json!([["1", "unchanged"], ["2", "changed"], [null, "new"]])
    );
    assert_eq!(world.run(&["list", "--json"]).out, before);

    let added = world.run(&["add", "--from", "second.csv"]);
    assert!((added.out + &added.err).contains(tally));
    // The two rows of one post do not undo each other.
    assert!(
        world
            .run(&dry_run)
            .out
            .contains("0 new, 3 unchanged, 0 changed, 1 doubled")
    );
}

#[test]
fn posts_are_found_by_a_word_of_their_title_or_link_and_by_a_label_in_any_case() {
    let world = World::new();
    world.write(
        "list.csv",
        "链接,标题,Client\nhttp://a.example/部署,Rust 入门指南,ACME\nhttp://b.example/2,省下100%的钱,Acme\n\
         http://b.example/3,省下1000的钱,其他\n",
    );
    world.run(&["add", "--from", "list.csv"]);
    for (flag, typed, ids) in [
        ("--search", "入门 ＲＵＳＴ", json!(["1"])),
        ("--search", "部署", json!(["1"])),
        ("--search", "B.example", json!(["2", "3"])),
        ("--search", "100%", json!(["2"])),
        ("--search", "入门 省下", json!([])),
        ("--label", "client=acme", json!(["1", "2"])),
    ] {
        let found = world.run(&["list", "--json", flag, typed]).lines();
        assert_eq!(
            json!(Vec::from_iter(found.iter().map(|task| &task["id"]))),
            ids,
            "{typed}"
        );
    }
}

#[test]
fn two_rows_for_one_post_keep_both_links_and_only_a_replacement_drops_a_term() {
    let world = World::new();
    let post = "http://a.example/1";
    world.write(
        "list.csv",
        format!("url,link_to,dofollow\n{post},acme.test,yes\n{post},other.test,\n"),
    );
    let terms = world.ok(&["add", "--from", "list.csv"])["terms"].clone();
    assert_eq!(
        json!([terms["link"], terms["dofollow"]]),
        json!([["acme.test", "other.test"], true])
    );
    assert_eq!(world.ok(&["add", post])["terms"], terms);

    let terms = world.ok(&["add", post, "--link", "acme.test", "--replace-terms"])["terms"].clone();
    assert_eq!(
        json!([terms["link"], terms["dofollow"]]),
        json!([["acme.test"], false])
    );
}

#[test]
fn the_old_sheet_undoes_no_relabelling_and_its_preview_shows_the_labels() {
    let world = World::new();
    let server = Serving::start(&world);
    let owner = Session::of(&server, &token(&world, "me", "owner"));
    let sheet = "链接,客户\nhttp://a.example/1,甲\n";
    assert!(owner.upload("/add", sheet, &[]).text.contains("客户=甲"));
    owner.upload("/add", sheet, &[("step", "confirm")]);
    world.ok(&["add", "http://a.example/1", "--label", "客户=乙"]);

    let again = owner.upload("/add", sheet, &[("step", "confirm")]);
    assert!(again.text.contains("its corrected labels stay"));
    assert_eq!(world.ok(&["list"])["labels"], json!({"客户": "乙"}));
    owner.upload("/add", sheet, &[("step", "confirm"), ("overrule", "on")]);
    assert_eq!(world.ok(&["list"])["labels"], json!({"客户": "甲"}));
}

#[test]
fn a_pasted_list_s_address_is_offered_for_following_and_a_refused_form_is_kept() {
    let world = World::new();
    let server = Serving::start(&world);
    let owner = Session::of(&server, &token(&world, "me", "owner"));
    for list in [
        "http://blog.example/feed.xml",
        "http://blog.csdn.net/writer",
    ] {
        let answer = owner.upload("/add", "", &[("links", list)]);
        let place = answer.headers["location"].to_str().unwrap();
        assert!(place.starts_with("/settings/follow?link=http"), "{place}");
    }
    let labels = ("labels", "客户=留着");
    let too_large = "x".repeat((2 << 20) + 1);
    for (sheet, length) in [(FIRST, "6m"), (&too_large, "30d")] {
        let refused = owner.upload("/add", sheet, &[labels, ("watch_for", length)]);
        assert_eq!(refused.status, 400);
        assert!(refused.text.contains(labels.1));
    }
    assert_eq!(world.run(&["list", "--json"]).out, "");
}
