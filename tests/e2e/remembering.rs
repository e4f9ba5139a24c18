//! What a watch knows that one check cannot: which post it verified, how long that was, and what its page has said.

use serde_json::{Value, json};

use crate::{pages::*, world::*};

const OTHER_PROSE: &str =
    "港口的冬季轮渡改了时刻表，两座岛上的居民都来信说明了各自的难处，董事会下周再议。";

/// The task after a run at the end of each pause.
fn after(world: &World, pauses: &[&str]) -> Value {
    for pause in pauses {
        world.pass(pause);
        assert_eq!(world.run(&["run", "--once"]).code, 0);
    }
    world.run(&["show", "1", "--json"]).json()
}

fn verified(url: &str, route: &str, page: wiremock::ResponseTemplate) -> World {
    let world = World::playing(&["toutiao"]);
    world.web.serve(route, page);
    world.ok(&["add", url, "--title", TITLE]);
    assert_eq!(after(&world, &["20m"])["status"], "verified");
    world
}

fn long(prose: &str) -> wiremock::ResponseTemplate {
    html(article(TITLE, &prose.repeat(8)))
}

#[test]
fn a_stub_under_the_headline_is_a_removal_until_the_text_is_back() {
    let world = verified(BLOG, "first-post", long(PROSE));
    world
        .web
        .serve("first-post", html(article(TITLE, OTHER_PROSE)));
    let task = after(&world, &["24h", "6m", "24h"]);
    assert_eq!(
        json!([task["status"], task["state"], task["days_confirmed"]]),
        json!(["lost", "removed", 1])
    );
    assert_says(&task["reason"], "only a line or two");
    world.web.serve("first-post", long(PROSE));
    assert_eq!(after(&world, &["24h"])["status"], "verified");
}

#[test]
fn a_redirect_is_a_move_with_the_same_text_and_a_namesake_with_another() {
    let world = verified(BLOG, "first-post", long(PROSE));
    let move_to = |slug: &str, prose| {
        world
            .web
            .serve("first-post$", redirect(&format!("{BLOG}{slug}")));
        world.web.serve(&format!("{slug}$"), long(prose));
        after(&world, &["1h", "6m"])
    };
    assert_eq!(move_to("-renamed", PROSE)["status"], "verified");
    assert_eq!(move_to("-renamed", OTHER_PROSE)["status"], "verified");
    assert_eq!(move_to("-again", PROSE)["status"], "lost");

    world.ok(&["cancel", "1"]);
    world.ok(&["add", BLOG]);
    assert_eq!(after(&world, &["20m"])["status"], "verified");
}

#[test]
fn a_post_that_was_given_no_title_is_known_at_another_slug_by_the_one_that_it_showed() {
    for (title, prose, confirmed) in [
        (TITLE, PROSE, 2),
        (TITLE, OTHER_PROSE, 1),
        ("港口的轮渡改了时刻表", OTHER_PROSE, 1),
    ] {
        let world = World::new();
        world.web.serve("first-post", long(PROSE));
        world.ok(&["add", BLOG]);
        assert_eq!(after(&world, &["20m"])["status"], "verified");
        let moved = BLOG.replace("first-post", "notes-on-something");
        world.web.serve("first-post", redirect(&moved));
        world
            .web
            .serve("notes-on", html(article(title, &prose.repeat(8))));
        assert_eq!(
            after(&world, &["24h"])["days_confirmed"],
            confirmed,
            "{title} {prose}"
        );
    }
}

#[test]
fn a_cached_road_does_not_undo_the_page_s_earlier_no() {
    let world = verified(TOUTIAO, "/info/", toutiao_info(2));
    assert_says(&after(&world, &[])["reason"], "cached copy");
    world
        .web
        .serve("www.toutiao", html("<title>404错误页</title>"));
    assert_eq!(after(&world, &["1h", "6m"])["status"], "lost");
    world.web.serve("www.toutiao", status(403));
    world
        .web
        .serve_in_turn("/info/", vec![toutiao_missing(), toutiao_info(2)]);
    assert_eq!(after(&world, &["1h", "24h"])["status"], "lost");
}

#[test]
fn a_cached_road_may_undo_its_own_no() {
    let world = verified(TOUTIAO, "/info/", toutiao_info(2));
    world.web.serve("/info/", toutiao_missing());
    assert_eq!(after(&world, &["1h", "6m"])["status"], "lost");
    world.web.serve("/info/", toutiao_info(2));
    assert_eq!(after(&world, &["1h"])["status"], "verified");
}

#[test]
fn a_page_that_answers_without_its_post_is_reported_in_hours_and_a_wall_is_not() {
    let blank = html("<title>Example</title><div id=app></div>");
    for (page, expected) in [(blank, "unknown"), (status(403), "verified")] {
        let world = verified(BLOG, "first-post", long(PROSE));
        after(&world, &["96h"]);
        world.web.serve("first-post", page);
        assert_eq!(after(&world, &["24h", "1h", "1h"])["status"], "verified");
        let task = after(&world, &["1h"]);
        assert_eq!(task["status"], expected);
        if expected == "unknown" {
            assert_says(&task["reason"], "has answered without it for 3 h");
        }
    }
}
