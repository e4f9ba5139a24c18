//! WeChat.

use super::*;

#[test]
fn wechat_states() {
    World::playing(&["wechat"]).assert_states(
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
    let world = World::playing(&["wechat"]);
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
    let world = World::playing(&["wechat"]);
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
