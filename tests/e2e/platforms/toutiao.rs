//! Toutiao.

use super::*;

#[test]
fn toutiao_states() {
    let world = World::playing(&["toutiao"]);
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
    let world = World::playing(&["toutiao"]);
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
