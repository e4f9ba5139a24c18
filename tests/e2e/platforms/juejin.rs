//! Juejin.

use super::*;

#[test]
fn juejin_is_read_from_its_script_and_polled_at_its_public_address() {
    let world = World::playing(&["juejin"]);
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
    let world = World::playing(&["juejin"]);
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
