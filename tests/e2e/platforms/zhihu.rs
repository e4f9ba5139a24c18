//! Zhihu.

use super::*;

#[test]
fn zhihu_answer_is_picked_from_its_page_by_id() {
    let world = World::playing(&["zhihu"]);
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
    let world = World::playing(&["zhihu"]);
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
