//! The roads that are open to a guest, and how far each is believed.

use super::*;

#[test]
fn weibo_s_json_is_asked_first_and_as_its_page_asks() {
    let world = World::playing(&["weibo"]);
    let post = json!({"ok": 1, "data": weibo_post(WEIBO_ID, "下午好")});
    world.web.serve("cn/statuses/show", json(post));
    let options = ["--skip", "profile", "--save-har", "look.har"];
    assert_eq!(world.check(WEIBO, &options)["status"], "verified");
    let requests = world.web.requests("");
    assert_eq!(requests.len(), 1);
    let headers = &requests[0].headers;
    assert_eq!(headers["x-requested-with"], "XMLHttpRequest");
    assert_eq!(headers["mweibo-pwa"], "1");
    let accepted: Vec<_> = headers.get_all("accept").iter().collect();
    assert_eq!(accepted, ["application/json, text/plain, */*"]);
    assert!(world.read("look.har").contains("XMLHttpRequest"));

    let reason = &world.check(WEIBO, &[])["reason"];
    assert_says(reason, "readable; listing not confirmed");
    assert_says(reason, "--browser may get through");
}

#[test]
fn a_road_cannot_sign_in_or_break_a_header() {
    let world = World::new();
    for (headers, words) in [
        ("{ Cookie = 'SUB=1' }", "signed out"),
        ("{ authorization = 'Bearer a' }", "signed out"),
        ("{ X-A = \"a\\r\\nCookie: b\" }", "one line"),
        ("{ 'X A' = 'a' }", "one line"),
    ] {
        world.configure(&format!(
            "[platform.weibo.probe.road.page]\nheaders = {headers}"
        ));
        let ran = world.run(&["check", WEIBO]);
        ran.assert_refused(&["probe.road.page.headers", words]);
    }
}

#[test]
fn a_title_is_sought_in_the_text_of_a_post_that_has_none() {
    let world = World::playing(&["weibo"]);
    let mut post = weibo_post(WEIBO_ID, "【新版发布】开头");
    post["isLongText"] = true.into();
    world.web.serve("statuses/show", json(post));
    let whole = json!({"data": {"longTextContent": "【新版发布】开头，然后是结尾"}});
    world.web.serve("statuses/extend", json(whole));
    let check = |title| world.check(WEIBO, &["--skip", "profile", "--title", title]);
    assert_eq!(check("新版发布")["status"], "verified");
    assert_eq!(check("然后是结尾")["status"], "verified");
    let other = check("旧版下线");
    assert_eq!(other["status"], "unknown");
    assert_says(&other["reason"], "may be another post");
}

#[test]
fn zhihu_s_reader_page_proves_only_the_post_that_it_names() {
    let world = World::playing(&["zhihu"]);
    let reader = |link: &str| {
        let post = json!({"title": TITLE, "content": PROSE, "upvoted_count": 22,
            "deeplink_url": format!("https://oia.zhihu.com/{link}")});
        let data = json!({"renderHtml": post});
        html(format!("<script>window.g_initialProps = {data};</script>"))
    };
    for (url, own) in [
        ("http://zhuanlan.zhihu.com/p/58", "articles/58"),
        ("http://www.zhihu.com/question/5/answer/58", "question/58"),
    ] {
        let cases = vec![
            ("unknown", reader(&format!("{own}0"))),
            ("unknown", html("<div id=root></div>")),
            ("live", reader(own)),
        ];
        world.assert_states(url, "/tardis/", &["--title", TITLE], cases);
        let verdict = world.check(url, &[]);
        assert_eq!(verdict["counts"]["likes"]["value"], 22);
        assert_says(&verdict["reason"], "reader page alone");
    }
    let walled = world.check("http://www.zhihu.com/pin/9", &[]);
    assert!(!walled["reason"].to_string().contains("--browser"));
}

#[test]
fn xiaohongshu_is_asked_as_a_phone() {
    let world = World::playing(&["xiaohongshu"]);
    let id = "64f1a2b3c4d5e6f708192a3b";
    let note = json!({"noteId": id, "title": TITLE, "desc": PROSE});
    let state = json!({"noteData": {"data": {"noteData": note}}});
    world.web.answer("/explore/", move |request| {
        let agent = request.headers["user-agent"].to_str().unwrap();
        if agent.contains("Mobile") {
            html(format!("<script>window.__INITIAL_STATE__={state}</script>"))
        } else {
            redirect("http://www.xiaohongshu.com/login")
        }
    });
    for query in ["?xsec_token=AB", ""] {
        let url = format!("http://www.xiaohongshu.com/explore/{id}{query}");
        assert_eq!(world.check(&url, &[])["status"], "verified", "{url}");
    }
}

#[test]
fn juejin_s_api_stands_in_for_a_throttled_page_and_only_its_yes_counts() {
    let world = World::playing(&["juejin"]);
    let throttled = html("<p>Error</p>").insert_header("x-tt-system-error", "3");
    world.web.serve("/post/", throttled);
    let missing = json!({"err_no": 404, "data": null});
    world.web.serve("article/detail", json(missing));
    let verdict = world.check(JUEJIN, &[]);
    assert_eq!(verdict["state"], "unknown");
    assert_says(&verdict["reason"], "rate limit");

    let id = "7400000000000000001";
    let info = json!({"title": TITLE, "mark_content": PROSE, "audit_status": 2, "view_count": 9});
    let detail = json!({"err_no": 0, "data": {"article_id": id, "article_info": info}});
    world.web.serve("article/detail", json(detail));
    world.web.serve("search_api", juejin_search(id));
    let verdict = world.ok(&["check", JUEJIN, "--title", TITLE, "--save-har", "look.har"]);
    assert_eq!(verdict["counts"]["reads"]["value"], 9);
    assert_eq!(world.ok(&["check", "--replay", "look.har"]), verdict);
    let sent: serde_json::Value = world.web.requests("detail")[0].body_json().unwrap();
    assert_eq!(
        sent,
        json!({"article_id": id, "aid": 2608, "client_type": 2608})
    );
}

#[test]
fn a_wechat_link_that_lacks_a_part_is_told_so_and_not_told_to_wait() {
    let world = World::playing(&["wechat"]);
    let link = |rest| format!("http://mp.weixin.qq.com/s?__biz=MzA=&mid=22&idx=1{rest}");
    world.web.serve("mp.weixin", wechat_captcha());
    let reason = |rest| world.check(&link(rest), &[])["reason"].to_string();
    assert!(reason("&sn=a").contains("no chksm") && !reason("&sn=a").contains("later"));
    assert!(reason("&sn=a&chksm=b").contains("later"));
    assert!(world.run(&["add", &link("&sn=a")]).err.contains("no chksm"));

    world.web.serve("mp.weixin", wechat_notice("参数错误"));
    assert_eq!(world.check(&link(""), &[])["state"], "unknown");
    assert_eq!(world.check(&link("&sn=a"), &[])["state"], "not_found");
}

#[test]
fn oembed_does_not_overrule_a_player_that_will_not_play() {
    let world = World::playing(&["youtube"]);
    let embed = json!({"title": TITLE, "html": "<iframe src=/embed/abcDEF12_-3>"});
    world.web.serve("oembed", json(embed));
    let player = |status: &str, reason: &str| {
        let data = json!({"playabilityStatus": {"status": status, "reason": reason}});
        html(format!(
            "<script>var ytInitialPlayerResponse = {data};</script>"
        ))
    };
    let cases = vec![
        ("unknown", player("UNPLAYABLE", "For members")),
        ("unknown", player("LOGIN_REQUIRED", "Inicia sesión")),
        (
            "restricted",
            player("LOGIN_REQUIRED", "Please confirm your age"),
        ),
        (
            "live",
            player("LOGIN_REQUIRED", "Confirm you are not a bot"),
        ),
    ];
    let url = "http://www.youtube.com/watch?v=abcDEF12_-3";
    world.assert_states(url, "/watch", &[], cases);
}

#[test]
fn bilibili_s_videos_are_listed_without_a_signature() {
    let world = World::playing(&["bilibili"]);
    let video = json!({"bvid": "BV1xx411c7mD", "title": TITLE, "pubdate": 1_799_000_000});
    let list = json!({"code": 0, "data": {"archives": [video]}});
    world
        .web
        .serve(r"recArchivesByKeywords\?mid=7&", json(list));
    let found = world.ok(&["find", "http://space.bilibili.com/7"]);
    assert_eq!(
        json!([found["post_id"], found["title"]]),
        json!(["BV1xx411c7mD", TITLE])
    );
}
