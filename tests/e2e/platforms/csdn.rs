//! CSDN, and its search.

use super::*;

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
