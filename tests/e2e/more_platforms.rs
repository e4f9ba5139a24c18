//! The platforms that are a TOML file and nothing else, a user's own, and what happens when one changes.

mod hidden;
#[path = "news_platforms.rs"]
mod news_platforms;

use serde_json::{Value, json};

use crate::{
    pages::*,
    watching::Watch,
    world::{World, assert_says, counts, html, json, redirect, status},
};

fn with(mut object: Value, key: &str, value: Value) -> wiremock::ResponseTemplate {
    object[key] = value;
    json(object)
}

#[test]
fn xiaohongshu_needs_the_note_itself_and_its_token_for_a_no() {
    const ID: &str = "65a1b2c3d4e5f60718293a4b";
    let (world, bare) = (
        World::playing(&["xiaohongshu"]),
        format!("http://www.xiaohongshu.com/explore/{ID}"),
    );
    let (url, state) = (format!("{bare}?xsec_token=AB"), |data: &str| {
        html(format!("<script>window.__INITIAL_STATE__={data}</script>"))
    });
    let note = format!(
        r#"{{"noteId":"{ID}","title":"{TITLE}","desc":"好","time":1799135520000,"tag":undefined,
        "interactInfo":{{"likedCount":"2.7万","collectedCount":"9"}}}}"#
    );
    let notice = |words: &str| html(format!("<div class=error-wrapper>{words}</div>"));
    world.assert_states(
        &url,
        "explore",
        &["--title", TITLE],
        vec![
            (
                "unknown",
                state(r#"{"note":{"noteDetailMap":{"undefined":{"note":{}}}}}"#),
            ),
            ("unknown", notice("当前笔记暂时无法浏览")),
            ("unknown", status(461)),
            ("removed", notice("该笔记已被删除")),
            ("restricted", notice("仅作者可见")),
            ("not_found", notice("笔记不存在")),
        ],
    );
    assert_eq!(world.check(&bare, &[])["state"], "unknown");
    world.assert_states(
        &url,
        "explore",
        &["--title", TITLE],
        vec![
            (
                "live",
                state(&format!(
                    r#"{{"noteData":{{"data":{{"noteData":{note}}}}}}}"#
                )),
            ),
            (
                "live",
                state(&format!(
                    r#"{{"note":{{"noteDetailMap":{{"{ID}":{{"note":{note}}}}}}}}}"#
                )),
            ),
        ],
    );
    world.web.serve("xhslink", redirect(&url));
    assert_eq!(
        counts(&world.check("http://xhslink.com/a/Ab1", &[])),
        json!([null, 27000, 9, null, null, null])
    );
}

#[test]
fn bilibili_goes_by_its_codes() {
    let (world, url) = (
        World::playing(&["bilibili"]),
        "http://www.bilibili.com/video/BV1xx411c7mD/",
    );
    let video = json!({"bvid": "BV1xx411c7mD", "title": TITLE, "desc": "", "state": 0, "stat": {"view": 7}});
    let codes = [
        ("under_review", 62004),
        ("restricted", 62012),
        ("not_found", 62002),
        ("not_found", -404),
        ("unknown", -352),
    ];
    let mut cases: Vec<_> = codes
        .into_iter()
        .map(|(state, code)| (state, json(json!({"code": code}))))
        .collect();
    cases.push(("live", json(json!({"code": 0, "data": video}))));
    world.assert_states(url, "web-interface", &["--title", TITLE], cases);
    world.web.serve("b23.tv", redirect(url));
    for other in ["http://www.bilibili.com/video/av2", "http://b23.tv/abcDEF"] {
        let verdict = world.check(other, &[]);
        assert_eq!(
            json!([verdict["status"], verdict["post_id"]]),
            json!(["verified", "BV1xx411c7mD"])
        );
    }
}

#[test]
fn jianshu_and_cnblogs_are_read_from_their_pages() {
    let jianshu = |paid: &str| {
        let note = json!({"status": "success", "data": {"slug": "0123456789ab",
            "public_title": TITLE, "free_content": format!("<p>{PROSE}</p>"), "paid_type": paid}});
        html(format!(
            "<script id=__NEXT_DATA__>{}</script>",
            json!({"props": {"initialState": {"note": note}}, "trialing": "文章正在审核中..."})
        ))
    };
    let cases = vec![
        ("live", jianshu("free")),
        ("unknown", jianshu("paid")),
        ("not_found", html("<h3>您要找的页面不存在</h3>")),
    ];
    World::playing(&["cnblogs", "jianshu"]).assert_states(
        "http://www.jianshu.com/p/0123456789ab",
        "/p/",
        &["--text", PROSE],
        cases,
    );

    let cnblogs = |id: u32| {
        html(format!(
            "<script>var cb_entryId = {id};</script><a id=cb_post_title_url>{TITLE}</a>\
                <div id=cnblogs_post_body>{PROSE}</div>"
        ))
    };
    let cases = vec![
        ("live", cnblogs(5)),
        ("mismatch", cnblogs(6)),
        ("not_found", html("<title>404_页面不存在 - 博客园</title>")),
    ];
    World::playing(&["cnblogs", "jianshu"]).assert_states(
        "http://www.cnblogs.com/me/p/5.html",
        "/p/",
        &["--title", TITLE],
        cases,
    );
}

#[test]
fn dev_and_hacker_news_are_read_from_their_apis() {
    let world = World::playing(&["devto", "hackernews"]);
    let article = json!({"slug": "hello-1a", "title": TITLE, "body_html": "<p>Hi</p>",
        "published_at": "2027-01-05T07:00:00Z"});
    world.assert_states(
        "http://dev.to/me/hello-1a",
        "api/articles/me/hello-1a",
        &["--title", TITLE],
        vec![
            ("live", json(article.clone())),
            ("unknown", with(article, "published_at", Value::Null)),
            // The API alone cannot tell a missing post from a renamed author.
            (
                "unknown",
                status(404).set_body_json(json!({"error": "not found"})),
            ),
            ("unknown", status(404)),
        ],
    );
    world
        .run(&["check", "http://dev.to/me/hello-temp-slug-1?preview=abc"])
        .assert_refused(&["draft"]);

    let story = json!({"id": 8, "type": "story", "title": "Q&amp;A", "url": "http://a.example/", "score": 1});
    world.assert_states(
        "http://news.ycombinator.com/item?id=8",
        "item/8.json",
        &["--title", "Q&A"],
        vec![
            ("live", json(story.clone())),
            (
                "live",
                json(json!({"id": 8, "type": "comment", "text": "Agreed"})),
            ),
            ("restricted", with(story, "dead", json!(true))),
            (
                "restricted",
                json(json!({"id": 8, "type": "story", "dead": true, "score": 1})),
            ),
            (
                "removed",
                json(json!({"id": 8, "type": "story", "deleted": true})),
            ),
            ("not_found", json(Value::Null)),
        ],
    );
}

#[test]
fn mastodon_is_any_host_that_answers_as_one() {
    let (world, url) = (World::new(), "http://social.example/@me/1146");
    let status_of = json!({"id": "1146", "visibility": "public",
        "content": "<p>#<span>Rust</span> 好</p>", "account": {"acct": "me"}});
    let error = |code: u16| status(code).set_body_json(json!({"error": "Not Found"}));
    world.web.serve("/@me/", html("<div id=mastodon></div>"));
    world.assert_states(
        url,
        "/api/v1/statuses/1146",
        &["--text", "#Rust 好"],
        vec![
            ("live", json(status_of.clone())),
            (
                "restricted",
                with(status_of, "visibility", json!("private")),
            ),
            ("unknown", error(401)),
            ("unknown", status(404)),
            ("not_found", error(404)),
        ],
    );
    world.web.serve("/@me/", blog());
    let verdict = world.check(url, &["--title", TITLE]);
    assert_eq!(
        json!([verdict["status"], verdict["platform"]]),
        json!(["verified", "web"])
    );
    let ids = [
        url,
        "http://other.example/@me/1146",
        "http://social.example/users/me/statuses/1146",
    ]
    .map(|url| world.ok(&["add", url])["id"].clone());
    assert_eq!(ids, ["1", "2", "1"]);
}

#[test]
fn bluesky_resolves_the_handle_and_honours_labels() {
    let world = World::playing(&["bluesky"]);
    let thread = |label: &str| {
        json(
            json!({"thread": {"post": {"uri": "at://did:plc:x/app.bsky.feed.post/3k",
                "record": {"text": "Hello"}, "author": {"labels": [{"val": label}]}}}}),
        )
    };
    world
        .web
        .serve("resolveHandle", json(json!({"did": "did:plc:x"})));
    world.web.serve("getPosts", json(json!({"posts": []})));
    world.assert_states(
        "http://bsky.app/profile/me.example/post/3k",
        "getPostThread.*did%3Aplc%3Ax",
        &["--text", "Hello"],
        vec![
            ("live", thread("bot")),
            ("restricted", thread("!no-unauthenticated")),
            ("removed", thread("!takedown")),
            (
                "not_found",
                status(400).set_body_json(json!({"error": "NotFound"})),
            ),
            (
                "unknown",
                status(400).set_body_json(json!({"error": "InvalidRequest"})),
            ),
        ],
    );
}

#[test]
fn the_platform_in_the_guide_works_and_a_mistake_in_it_names_its_line() {
    let world = World::new();
    let file = include_str!("../../docs/adding-a-platform.md")
        .split("```toml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    world.write("platforms/notes.toml", file);
    world.assert_states(
        "http://notes.example.com/n/42",
        "/n/42",
        &["--title", TITLE],
        vec![
            (
                "live",
                html(format!(
                    "<article data-id=42><h1>{TITLE}</h1><div class=body>{PROSE}</div></article>"
                )),
            ),
            ("under_review", html("<p class=notice>内容审核中</p>")),
        ],
    );
    for (right, wrong) in [("article h1", "article >> h1"), ("reads =", "raeds =")] {
        world.write("platforms/notes.toml", file.replace(right, wrong));
        let line = file.lines().position(|line| line.contains(right)).unwrap() + 1;
        world
            .run(&["platforms"])
            .assert_refused(&[&format!("notes.toml, line {line}")]);
    }
}

fn three_verified_on_csdn() -> Watch {
    let watch = Watch::with("[platform.csdn]\nskip = ['search']");
    for id in ["101", "102", "103"] {
        watch.web.serve(&format!("details/{id}"), csdn(id, 5, ""));
        watch.add(&CSDN.replace("101", id), &[]);
    }
    watch.tick("5m");
    watch
}

#[test]
fn a_new_layout_is_one_alert_and_moves_no_task() {
    let watch = three_verified_on_csdn();
    assert_eq!(watch.run(&["doctor", "--online"]).code, 0);
    watch.web.serve(
        "details",
        html(format!("<main class=redesign>{PROSE}</main>")),
    );
    watch.ticks(5, "24h");
    assert_eq!(
        (&watch.told()[3..], &watch.task("1")["status"]),
        (&["platform.drift".to_owned()][..], &json!("verified"))
    );
    let doctor = watch.run(&["doctor", "--online"]);
    assert!(
        doctor.code == 1
            && doctor.out.contains("its pages are not recognised")
            && doctor.out.contains("page, on task 3: cannot tell"),
        "{}",
        doctor.out
    );

    watch.web.serve("details/101", csdn("101", 5, ""));
    watch.ok(&["look", "1"]);
    assert_eq!(watch.told()[3..], ["platform.drift", "platform.recovered"]);
}

#[test]
fn a_count_that_disappears_across_posts_is_one_alert() {
    let watch = three_verified_on_csdn();
    watch.configure(
        &watch
            .read("config.toml")
            .replace("timezone = \"Asia/Shanghai\"", "")
            .replace(
                "skip =",
                "probe.layout.article.reads = [{ css = '#moved' }]\nskip =",
            ),
    );
    watch.ticks(3, "1h");
    assert_eq!(watch.told()[3..], ["platform.drift"]);
    assert_says(&watch.events().last().unwrap()["text"], "reads");
}

#[test]
fn the_doctor_names_what_is_wrong() {
    let watch = Watch::with(
        "[[channel]]\nname = 'chat'\nkind = 'slack'\nurl_env = 'SLACK_URL'\n[browser]\npath = 'no-such-browser'",
    );
    watch.add(BLOG, &[]);
    watch.pass("1h");
    let ran = watch.run(&["doctor", "--json"]);
    let faults: Vec<Value> = ran
        .lines()
        .into_iter()
        .filter(|line| line["status"] != "ok")
        .map(|line| line["check"].clone())
        .collect();
    assert_eq!(
        (ran.code, json!(faults)),
        (1, json!(["channels", "browser", "runner"]))
    );
}
