//! Posts that a platform's API gives and readers do not get, and the other way round.

use serde_json::{Value, json};

use super::with;
use crate::{
    pages::*,
    world::{World, assert_says, counts, html, json, redirect, status},
};

const VIDEO: &str = "http://www.bilibili.com/video/BV1xx411c7mD/";
const DEV: &str = "http://dev.to/me/hello-1a";

fn video() -> Value {
    json!({"bvid": "BV1xx411c7mD", "title": TITLE, "desc": "", "state": 0, "stat": {"view": 7}})
}

fn video_page(video: &Value) -> wiremock::ResponseTemplate {
    html(format!(
        "<script>window.__INITIAL_STATE__={};(function(){{}})()</script>",
        json!({"videoData": video})
    ))
}

#[test]
fn a_bilibili_video_is_read_from_its_page_when_the_api_is_walled() {
    let world = World::playing(&["bilibili"]);
    world.web.serve("web-interface", status(412));
    world.web.serve("/video/", video_page(&video()));
    let verdict = world.check(VIDEO, &["--title", TITLE]);
    assert_eq!(verdict["status"], "verified");
    assert_eq!(counts(&verdict)[0], 7);

    world
        .web
        .serve("/video/", video_page(&json!({"stat": {}, "owner": {}})));
    assert_eq!(world.check(VIDEO, &[])["state"], "unknown");
}

#[test]
fn a_bilibili_video_for_paying_viewers_is_restricted_on_both_roads() {
    for (key, value) in [
        ("is_upower_exclusive", json!(true)),
        ("rights", json!({"ugc_pay": 1})),
    ] {
        let (world, mut video) = (World::playing(&["bilibili"]), video());
        video[key] = value;
        world.web.serve("/video/", video_page(&video));
        let cases = vec![
            ("restricted", json(json!({"code": 0, "data": video}))),
            ("restricted", status(412)),
        ];
        world.assert_states(VIDEO, "web-interface", &[], cases);
    }
}

#[test]
fn a_bilibili_link_with_a_bvid_is_that_video() {
    let world = World::new();
    let in_a_list = "http://www.bilibili.com/list/watchlater?oid=1&bvid=BV1xx411c7mD";
    assert_eq!(
        world.ok(&["add", in_a_list])["id"],
        world.ok(&["add", VIDEO])["id"]
    );
}

#[test]
fn a_bilibili_article_goes_to_the_probe_for_any_site() {
    let (world, article) = (
        World::playing(&["bilibili"]),
        "http://www.bilibili.com/read/cv12345678/",
    );
    world.web.serve("/read/", blog());
    world.web.serve("b23.tv", redirect(article));
    for link in [article, "http://b23.tv/abcDEF"] {
        let verdict = world.check(link, &["--title", TITLE]);
        assert_eq!(verdict["status"], "verified", "{verdict}");
        assert_eq!(verdict["platform"], "web");
    }
}

fn dev_with_api() -> World {
    let world = World::playing(&["devto"]);
    let article = json!({
        "slug": "hello-1a", "title": TITLE, "body_html": "<p>Hi</p>", "published_at": "2027-01-05T07:00:00Z",
        "user": {"name": "Me"}, "public_reactions_count": 29,
    });
    world.web.serve(
        "api/articles",
        status(404).set_body_json(json!({"error": "not found"})),
    );
    world.web.serve("api/articles/me/hello-1a", json(article));
    world
}

#[test]
fn a_dev_post_whose_page_is_404_is_missing_whatever_the_api_says() {
    let world = dev_with_api();
    world.web.serve("dev.to/me/", status(404));
    assert_eq!(world.check(DEV, &[])["state"], "not_found");
}

#[test]
fn a_verdict_on_dev_s_api_alone_carries_a_warning() {
    assert_says(&dev_with_api().check(DEV, &[])["warnings"], "API alone");
}

#[test]
fn a_dev_link_under_an_old_name_follows_the_site_s_redirect() {
    let world = dev_with_api();
    let page =
        format!("<header id=main-title><h1>{TITLE}</h1></header><div id=article-body>Hi</div>");
    world.web.serve("dev.to/me/", html(page));
    world.web.serve("dev.to/Old-Name/", redirect(DEV));
    let verdict = world.check("http://dev.to/Old-Name/hello-1a", &["--title", TITLE]);
    assert_eq!(verdict["status"], "verified");
    assert_eq!(verdict["warnings"], json!([]));
    assert_eq!(verdict["author"], "Me");
    assert_eq!(counts(&verdict)[1], 29);
}

#[test]
fn a_paid_weibo_article_is_not_verified() {
    let world = World::playing(&["weibo"]);
    let article = |is_paid: u8| {
        let data = json!({
            "object_id": "1022:2309404962180771", "title": TITLE, "content": PROSE, "is_article_free": is_paid,
        });
        json(json!({"code": "100000", "data": data}))
    };
    let link = "http://weibo.com/ttarticle/p/show?id=2309404962180771";
    world.assert_states(
        link,
        "aj/detail",
        &[],
        vec![("live", article(0)), ("unknown", article(1))],
    );
    let referer = &world.web.requests("aj/detail")[0].headers["referer"];
    assert_eq!(
        referer,
        "http://card.weibo.com/article/m/show/id/2309404962180771"
    );
}

#[test]
fn weibo_s_json_is_asked_for_with_a_referer_and_its_432_is_no_rate_limit() {
    let world = World::playing(&["weibo"]);
    world.web.serve("weibo", status(432));
    let reason = world.check(WEIBO, &[])["reason"].to_string();
    assert!(reason.contains("visitor's cookie"), "{reason}");
    assert!(!reason.contains("later"), "{reason}");
    assert_eq!(
        world.web.requests("weibo.com/ajax")[0].headers["referer"],
        "http://weibo.com/"
    );
    assert_eq!(
        world.web.requests("weibo.cn/statuses")[0].headers["referer"],
        "http://m.weibo.cn/"
    );
}

#[test]
fn a_toutiao_video_is_read_from_its_page() {
    let world = World::playing(&["toutiao"]);
    let data = json!({"data": {"initialVideo": {"title": TITLE, "commentCount": 4}}});
    world.web.serve(
        "/video/",
        html(format!("<script id=RENDER_DATA>{data}</script>")),
    );
    let verdict = world.check(&TOUTIAO.replace("article", "video"), &["--title", TITLE]);
    assert_eq!(verdict["status"], "verified");
    assert_eq!(counts(&verdict)[3], 4);
}

const TOOT: &str = "http://social.example/@me/1146";

fn toot() -> Value {
    json!({"id": "1146", "visibility": "public", "content": "", "spoiler_text": "", "account": {"acct": "me"}})
}

#[test]
fn a_mastodon_poll_or_content_warning_needs_no_text() {
    let cases = vec![
        ("unknown", json(toot())),
        ("live", with(toot(), "poll", json!({"id": "1"}))),
        ("live", with(toot(), "spoiler_text", json!("Spoilers"))),
    ];
    World::new().assert_states(TOOT, "/api/", &[], cases);
}

#[test]
fn a_limited_mastodon_account_carries_a_warning() {
    let (world, mut toot) = (World::new(), toot());
    toot["account"]["limited"] = true.into();
    world
        .web
        .serve("/api/", with(toot, "content", json!("Hello")));
    assert_says(&world.check(TOOT, &[])["warnings"], "behind a warning");
}

#[test]
fn mastodon_s_rate_limit_spares_the_server_until_its_reset() {
    let world = World::new();
    let limited = status(429).insert_header("x-ratelimit-reset", "2100-01-01T00:00:00.000000Z");
    world.web.serve("social.example", limited);
    assert_says(&world.check(TOOT, &[])["reason"], "asked for a pause");
    assert_eq!(world.web.requests("").len(), 1);
}

#[test]
fn bluesky_s_hidden_media_carry_a_warning() {
    let world = World::playing(&["bluesky"]);
    let post = json!({"uri": "at://x/app.bsky.feed.post/3k", "record": {"text": "Hi"}, "labels": [{"val": "porn"}]});
    world
        .web
        .serve("getPostThread", json(json!({"thread": {"post": post}})));
    let verdict = world.check("http://bsky.app/profile/did:plc:x/post/3k", &[]);
    assert_says(&verdict["warnings"], "hidden by default");
}

#[test]
fn a_bluesky_handle_that_no_longer_resolves_is_named() {
    let world = World::playing(&["bluesky"]);
    let error = json!({"error": "InvalidRequest", "message": "Unable to resolve handle"});
    world
        .web
        .serve("resolveHandle", status(400).set_body_json(error));
    let verdict = world.check("http://bsky.app/profile/me.example/post/3k", &[]);
    assert_eq!(verdict["state"], "not_found");
    assert_says(&verdict["reason"], "handle names no account");
}
