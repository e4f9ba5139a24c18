//! Every state of each platform, and the traps in its pages.

use serde_json::json;

use crate::{pages::*, world::*};

const LONG_AGO: [&str; 2] = ["--published-at", "2027-01-01"];

#[test]
fn csdn_post_in_search_is_verified_with_its_counts() {
    let world = World::new();
    world.web.serve("details/101", csdn("101", 9181, ""));
    world.web.serve("so.csdn.net", csdn_search(&["7", "101"]));
    let verdict = world.check(
        &format!("发布成功！链接：{CSDN}?spm=1.2，请查收"),
        &["--title", TITLE],
    );
    assert_eq!(
        (&verdict["status"], &verdict["url"], &verdict["post_id"]),
        (&json!("verified"), &json!(CSDN), &json!("101"))
    );
    assert_eq!(
        (&verdict["author"], &verdict["published_at"]),
        (&json!("写作者"), &json!("2027-01-05T07:52:00Z"))
    );
    assert_eq!(counts(&verdict), json!([9181, 6, 5, 0, null, 83]));
}

#[test]
fn csdn_states() {
    let gate = |inside: &str| {
        csdn(
            "101",
            1,
            &format!("<div class=hide-article-box>{inside}</div>"),
        )
    };
    let missing =
        "<p>啊哦~你想找的内容离你而去了哦</p><li>内容还在审核中</li><li>作者删除了内容</li>";
    World::new().assert_states(
        CSDN,
        "details/101",
        &["--title", TITLE],
        vec![
            ("live", gate("展开阅读全文")),
            (
                "restricted",
                gate("<a class=fans_read_more>关注博主即可阅读全文</a>"),
            ),
            ("restricted", gate("<div class=vip-mask></div>")),
            ("mismatch", csdn("102", 1, "")),
            ("not_found", html(missing)),
            ("not_found", status(404)),
            ("removed", status(410)),
            ("unknown", html_with(521, missing)),
            (
                "unknown",
                html("<title>请进行安全验证(Security Verification)</title>"),
            ),
            (
                "unknown",
                html(r#"<script>eval("qo=eval;qo(po);")</script>"#),
            ),
            (
                "unknown",
                html(format!(
                    "<script>var articleId = 101</script>\
            <h1 id=articleContentId>{TITLE}</h1><div id=content_views></div>"
                )),
            ),
            (
                "unknown",
                csdn("101", 1, "<script>var currentUserName = 'writer'</script>"),
            ),
            ("unknown", blog()),
        ],
    );
}

#[test]
fn a_miss_in_search_takes_three_pages_of_two_queries_and_ignores_a_repost() {
    let world = World::new();
    world.web.serve("details/101", csdn("101", 1, ""));
    world.web.serve("so.csdn.net", csdn_search(&["7", "1010"]));
    let verdict = world.check(CSDN, &["--published-at", "2027-01-05 15:52"]);
    assert_eq!(
        (&verdict["state"], &verdict["status"]),
        (&json!("live"), &json!("pending"))
    );
    assert_says(&verdict["reason"], "22 min of grace left");
    let queries: Vec<String> = world
        .web
        .requests("so.csdn")
        .iter()
        .map(|request| request.url.query_pairs().next().unwrap().1.into())
        .collect();
    assert_eq!(
        queries,
        [[TITLE; 3], [format!("{TITLE} 写作者").as_str(); 3]].concat()
    );
    assert_eq!(world.check(CSDN, &LONG_AGO)["state"], "hidden");
}

#[test]
fn a_search_that_failed_is_unknown_and_can_be_skipped() {
    let world = World::new();
    world.web.serve("details/101", csdn("101", 1, ""));
    for reply in [
        status(403),
        json(json!({})),
        json(json!({"result_vos": [{"renamed": "101"}]})),
        html("<title>请进行安全验证</title>"),
    ] {
        world.web.serve("so.csdn.net", reply);
        let verdict = world.check(CSDN, &LONG_AGO);
        assert_eq!(
            (&verdict["state"], &verdict["status"]),
            (&json!("live"), &json!("unknown"))
        );
    }
    let verdict = world.check(CSDN, &["--skip", "search"]);
    assert_eq!(
        (&verdict["status"], &verdict["skipped"]),
        (&json!("verified"), &json!(["search"]))
    );
    assert_eq!(world.web.requests("so.csdn").len(), 4);
}

#[test]
fn juejin_is_read_from_its_script_and_polled_at_its_public_address() {
    let world = World::new();
    world.web.serve("/post/", juejin(2));
    world
        .web
        .serve("search_api", juejin_search("7400000000000000001"));
    let verdict = world.check(
        &JUEJIN.replace("/post/", "/spost/"),
        &["--title", TITLE, "--text", PROSE],
    );
    assert_eq!(verdict["status"], "verified");
    assert_eq!(counts(&verdict), json!([3162, 5, 5, 0, null, 3606]));
    world
        .web
        .serve("search_api", json(json!({"err_no": 2, "data": null})));
    assert_eq!(world.check(JUEJIN, &LONG_AGO)["status"], "unknown");
}

#[test]
fn juejin_states() {
    let world = World::new();
    world
        .web
        .serve("search_api", juejin_search("7400000000000000002"));
    world.assert_states(
        JUEJIN,
        "/post/",
        &LONG_AGO,
        vec![
            ("hidden", juejin(2)),
            ("under_review", juejin(1)),
            ("unknown", juejin(-1)),
            (
                "not_found",
                html_with(404, "<title>找不到页面 - 掘金</title>"),
            ),
            (
                "unknown",
                html("<body onload='readygo()'><script>_wafchallengeid</script>"),
            ),
            ("unknown", html("<title>验证码中间页</title>")),
        ],
    );
}

#[test]
fn weibo_is_read_on_whichever_road_is_open() {
    let post = weibo_post(WEIBO_ID, "下午好<img alt=\"[困]\">");
    let drawn = "<a class=head-info_time_1x href=//weibo.com/77/R3tkChYfq></a>\
        <div class=detail_wbtext_2y>下午好</div><p hidden class=woo-tip-text>用户不存在</p>";
    for (route, response) in [
        (
            "cn/detail/",
            html(format!(
                "<script>var config = {{login: [][0]}}; var $render_data = [{}][0] || {{}};</script>",
                json!({"status": post})
            )),
        ),
        ("ajax/statuses/show", json(post.clone())),
        ("cn/statuses/show", json(json!({"ok": 1, "data": post}))),
        ("com/77/", html(drawn)),
    ] {
        let world = World::new();
        world
            .web
            .serve("weibo", html("<title>Sina Visitor System</title>"));
        world.web.serve(
            "containerid=10760377",
            weibo_timeline(&[(WEIBO_ID, "Tue Jan 05")]),
        );
        world.web.serve(route, response);
        let verdict = world.check(WEIBO, &["--text", "下午好[困]", "--title", "no such thing"]);
        assert_eq!(verdict["status"], "verified", "{route}");
        assert_eq!(
            verdict["counts"]["followers"],
            json!({"value": 1_455_000, "precision": "rounded"})
        );
        assert_says(&verdict["warnings"], "no title");
    }
}

#[test]
fn weibo_states() {
    let error = |words: &str| json(json!({"ok": 0, "message": words}));
    let with = |key: &str, value| {
        let mut post = weibo_post(WEIBO_ID, "转发");
        post[key] = value;
        json(post)
    };
    World::new().assert_states(
        WEIBO,
        "ajax/statuses/show",
        &[],
        vec![
            (
                "live",
                with(
                    "retweeted_status",
                    json!({"text": "抱歉，此微博已被作者删除。", "deleted": "1"}),
                ),
            ),
            (
                "live",
                with("text", json!("博文涉及营销推广正在审核中，暂时无法传播")),
            ),
            ("restricted", with("visible", json!({"type": 10}))),
            ("restricted", error("暂无查看权限")),
            ("mismatch", with("mid", json!("5308277384283173"))),
            (
                "under_review",
                error("博文涉及营销推广正在审核中，暂时无法传播"),
            ),
            ("removed", error("抱歉，此微博已被作者删除。")),
            ("not_found", error("该微博不存在")),
            (
                "not_found",
                html("<p class=h5-4con>微博不存在或暂无查看权限!</p>"),
            ),
            ("unknown", html("<p class=h5-4con>抱歉，网络繁忙</p>")),
            ("unknown", json(json!({"ok": -100}))),
            ("unknown", json(json!({}))),
            ("unknown", status(432)),
            ("unknown", status(404)),
        ],
    );
}

#[test]
fn weibo_long_text_is_unfolded_before_it_is_compared() {
    let world = World::new();
    let mut post = weibo_post(WEIBO_ID, "开头 ...<span class=\"expand\">展开</span>");
    post["isLongText"] = true.into();
    world.web.serve("ajax/statuses/show", json(post));
    let options = ["--text", "开头\n结尾", "--skip", "profile"];
    assert_eq!(world.check(WEIBO, &options)["status"], "unknown");
    let whole = |text: &str| json(json!({"ok": 1, "data": {"longTextContent": text}}));
    world.assert_states(
        WEIBO,
        "statuses/extend",
        &options,
        vec![
            ("mismatch", whole("开头<br />中间")),
            ("live", whole("开头<br />结尾")),
        ],
    );
    assert_eq!(world.check(WEIBO, &options)["status"], "verified");
}

#[test]
fn a_timeline_proves_a_miss_only_if_it_reaches_back_past_the_post() {
    let world = World::new();
    world
        .web
        .serve("ajax/statuses/show", json(weibo_post(WEIBO_ID, "下午好")));
    world.assert_states(
        WEIBO,
        "getIndex",
        &LONG_AGO,
        vec![
            ("live", weibo_timeline(&[("9", "Wed Jan 06")])),
            (
                "live",
                json(json!({"ok": 0, "msg": "这里还没有内容", "data": {"cards": []}})),
            ),
            (
                "hidden",
                weibo_timeline(&[("9", "Wed Jan 06"), ("8", "Mon Jan 04")]),
            ),
        ],
    );
}

#[test]
fn a_short_link_is_followed_to_its_post_even_when_that_ends_at_a_wall() {
    let world = World::new();
    world.web.serve("t.cn/A1", redirect(WEIBO));
    world.web.serve(
        "com/77/",
        redirect("http://passport.weibo.com/visitor/visitor"),
    );
    world
        .web
        .serve("ajax/statuses/show", json(weibo_post(WEIBO_ID, "下午好")));
    let verdict = world.check("http://t.cn/A1", &["--skip", "profile"]);
    assert_eq!(
        (&verdict["status"], &verdict["post_id"]),
        (&json!("verified"), &json!(WEIBO_ID))
    );

    world.web.serve("t.cn/A2", redirect(BLOG));
    world.web.serve("blog.example", blog());
    let verdict = world.check("http://t.cn/A2", &["--title", TITLE]);
    assert_eq!(
        (&verdict["status"], &verdict["platform"]),
        (&json!("verified"), &json!("web"))
    );
}

#[test]
fn toutiao_states() {
    let world = World::new();
    world.web.serve(
        "www.toutiao",
        html("<body></body><script>__ac_signature</script>"),
    );
    let short_post = json(
        json!({"success": true, "data": {"gid": "7600000000000000001", "group_source": 5,
            "content": "", "thread": {"thread_base": {"content": "一条微头条"}}}}),
    );
    world.assert_states(
        TOUTIAO,
        "/info/",
        &["--title", TITLE],
        vec![
            ("not_found", toutiao_missing()),
            ("not_found", json(json!({"success": true, "data": {"gid": "7600000000000000001", "group_source": 578}}))),
            ("unknown", toutiao_info(148)),
            ("unknown", html_with(404, "<title>404错误页</title>")),
            ("live", short_post),
            ("live", toutiao_info(2)),
        ],
    );
    let verdict = world.check(TOUTIAO, &[]);
    assert_eq!(counts(&verdict), json!([3285, 11, null, 4, 0, 40]));
    assert_says(&verdict["warnings"], "cached");
}

#[test]
fn toutiao_page_outranks_its_cached_record() {
    let world = World::new();
    world.web.serve("/info/", toutiao_info(2));
    let page = |data: serde_json::Value| {
        let encoded = percent_encoding::utf8_percent_encode(
            &json!({"data": data}).to_string(),
            percent_encoding::NON_ALPHANUMERIC,
        )
        .to_string();
        html(format!(
            "<script id=RENDER_DATA type=application/json>{encoded}</script>\
                <script>byted_acrawler.init({{aid:24}})</script>"
        ))
    };
    world.assert_states(
        TOUTIAO,
        "www.toutiao",
        &[],
        vec![
            ("not_found", html("<title>404错误页</title>")),
            (
                "mismatch",
                page(json!({"itemId": "7600000000000000002", "title": TITLE, "content": PROSE})),
            ),
            (
                "live",
                page(
                    json!({"itemId": "7600000000000000001", "title": TITLE, "content": PROSE,
            "likeData": {"count": 12}}),
                ),
            ),
        ],
    );
    let verdict = world.check(TOUTIAO, &[]);
    assert_eq!(
        (counts(&verdict), &verdict["warnings"]),
        (json!([3285, 12, null, 4, 0, 40]), &json!([]))
    );
}

#[test]
fn zhihu_answer_is_picked_from_its_page_by_id() {
    let world = World::new();
    let answer = |id: u64, votes: u64| {
        json!({"id": id, "content": PROSE, "voteupCount": votes,
        "question": {"title": TITLE, "visitCount": 99}})
    };
    let state = json!({"initialState": {"entities": {"answers": {"1": answer(1, 104),
        "2047878874239963147": answer(2_047_878_874_239_963_147, 1)}}}});
    world.web.serve(
        "/answer/",
        html(format!("<div class=SignFlow>登录/注册</div><script id=js-initialData type=text/json>{state}</script>")),
    );
    let verdict = world.check(
        "http://www.zhihu.com/question/5/answer/2047878874239963147",
        &["--title", TITLE],
    );
    assert_eq!(
        (&verdict["status"], counts(&verdict)),
        (&json!("verified"), json!([null, 1, null, null, null, null]))
    );
    assert_eq!(
        world.check("http://www.zhihu.com/question/5/answer/3", &[])["state"],
        "unknown"
    );
}

#[test]
fn zhihu_states() {
    let world = World::new();
    let url = "http://zhuanlan.zhihu.com/p/58";
    world.assert_states(
        url,
        "zhuanlan",
        &[],
        vec![
            (
                "not_found",
                html("<title>你似乎来到了没有知识存在的荒原 - 知乎</title>"),
            ),
            ("unknown", status(410)),
            ("unknown", html("<title>安全验证 - 知乎</title>")),
            ("unknown", html_with(403, "<meta id=zh-zse-ck>")),
        ],
    );
    let with = |key: &str, value| {
        json(
            json!({"id": "58", "title": TITLE, "content": PROSE, "state": "published", key: value}),
        )
    };
    let error = |code: u16, error| status(code).set_body_json(json!({"error": error}));
    world.assert_states(
        url,
        "api/v4/articles/58",
        &["--title", TITLE],
        vec![
            ("live", with("pv_count", json!(0))),
            ("mismatch", with("title", json!("别的标题"))),
            ("restricted", with("is_collapsed", json!(true))),
            ("restricted", with("suggest_edit", json!({"status": true}))),
            ("unknown", with("state", json!("draft"))),
            ("not_found", error(404, json!({"code": 4041}))),
            ("removed", error(410, json!({"name": "UserRegulateError"}))),
            ("unknown", error(403, json!({"code": 40362}))),
        ],
    );
    let pin = |key: &str, value| {
        json(json!({"id": "9", "state": "normal", "content_html": PROSE, key: value}))
    };
    world.assert_states(
        "http://www.zhihu.com/pin/9",
        "api/v4/pins/9",
        &["--text", PROSE],
        vec![
            ("live", pin("view_permission", json!("all"))),
            ("restricted", pin("view_permission", json!("self"))),
            ("removed", pin("is_deleted", json!(true))),
        ],
    );
}

#[test]
fn wechat_states() {
    World::new().assert_states(
        WECHAT,
        "mp.weixin",
        &[],
        vec![
            ("live", wechat_article()),
            (
                "live",
                wechat(
                    "",
                    "<div id=js_content><p class=weui-msg__title>该内容已被发布者删除</p></div>",
                ),
            ),
            (
                "live",
                wechat("item_show_type: '8' * 1, picture_page_info_list: [{}],", ""),
            ),
            (
                "live",
                wechat(
                    "item_show_type: '10' * 1, \
            text_page_info: {content: JsDecode('账号迁移了'), is_user_title: '0' * 1},",
                    "",
                ),
            ),
            (
                "live",
                wechat(
                    "",
                    "<div id=js_content></div><a id=js_share_source data-url=x></a>",
                ),
            ),
            ("unknown", wechat("", "<div id=js_content></div>")),
            ("removed", wechat_notice("该内容已被发布者删除")),
            (
                "removed",
                wechat_notice("The content has been deleted by the author."),
            ),
            ("removed", wechat_notice("此内容因违规无法查看")),
            ("removed", wechat_notice("此账号已被屏蔽, 内容无法查看")),
            ("rejected", wechat_notice("此内容发送失败无法查看")),
            ("under_review", wechat_notice("内容审核中")),
            (
                "restricted",
                html("<div id=app></div><script src=//res.example/assets/private.a1.js></script>"),
            ),
            ("not_found", wechat_notice("参数错误")),
            ("unknown", wechat_notice("链接已过期")),
            ("unknown", wechat_captcha()),
        ],
    );
}

#[test]
fn wechat_shows_no_counts_and_must_be_the_post_that_the_link_names() {
    let world = World::new();
    world.web.serve("mp.weixin", wechat_article());
    let verdict = world.check(WECHAT, &["--title", TITLE]);
    assert_eq!(
        (&verdict["post_id"], counts(&verdict)),
        (
            &json!("MzA=_22_1"),
            json!([null, null, null, null, null, null])
        )
    );
    assert_eq!(
        world.check(
            "http://mp.weixin.qq.com/s?__biz=MzA=&mid=22&idx=2&sn=a",
            &[]
        )["state"],
        "mismatch"
    );
    assert_says(
        &world.check("http://mp.weixin.qq.com/s?src=11&signature=x", &[])["warnings"],
        "temporary",
    );
}

#[test]
fn a_moved_wechat_account_is_followed() {
    let world = World::new();
    world.web.serve(
        "/s/A",
        html(
            "<p class=weui-msg__title>该公众号已迁移</p>\
        <script>var transferTargetLink = 'http://mp.weixin.qq.com/s/B';</script>",
        ),
    );
    world.web.serve("/s/B", wechat_article());
    assert_eq!(
        world.check(WECHAT, &["--title", TITLE])["status"],
        "verified"
    );
}
