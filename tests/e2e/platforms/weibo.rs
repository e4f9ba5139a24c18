//! Weibo, its timeline and its short links.

use super::*;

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
        (
            "com/77/",
            html(drawn.replace("head-info", "").replace("detail", "")),
        ),
    ] {
        let world = World::playing(&["weibo"]);
        world
            .web
            .serve("weibo", html("<title>Sina Visitor System</title>"));
        world.web.serve(
            "containerid=10760377",
            weibo_timeline(&[(WEIBO_ID, "Tue Jan 05")]),
        );
        world.web.serve(route, response);
        let verdict = world.check(WEIBO, &["--text", "下午好[困]", "--title", "下午好"]);
        assert_eq!(verdict["status"], "verified", "{route}");
        assert_eq!(
            verdict["counts"]["followers"],
            json!({"value": 1_455_000, "precision": "rounded"})
        );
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
    World::playing(&["weibo"]).assert_states(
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
            (
                "restricted",
                error("由于作者隐私设置，你没有权限查看此微博"),
            ),
            ("restricted", error("抱歉，该内容暂时无法查看")),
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
    let world = World::playing(&["weibo"]);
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
    let world = World::playing(&["weibo"]);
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
    let world = World::playing(&["weibo"]);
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
