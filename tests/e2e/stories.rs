//! Each platform's story, on a pinned clock.

mod articles;
mod handing_in;

use serde_json::json;

use crate::{
    pages::*,
    watching::Watch,
    world::{assert_says, html, html_with, json, redirect, status},
};

#[test]
fn csdn_is_missing_then_live_then_in_search() {
    let watch = Watch::new();
    let added = watch.run(&["add", CSDN, "--title", TITLE]);
    assert!(added.out.contains("pending, not verified yet") && added.err.contains("no runner"));
    watch.tick("4m");
    assert!(watch.web.requests("").is_empty());

    watch.web.serve("details/101", status(404));
    watch.tick("1m");
    assert_eq!(
        (watch.standing("1").as_str(), watch.run(&["show", "1"]).code),
        ("pending not_found", 3)
    );
    watch.web.serve("details/101", csdn("101", 3, ""));
    watch.web.serve("so.csdn.net", csdn_search(&["7"]));
    watch.tick("5m");
    assert_eq!(watch.standing(CSDN), "pending live");
    watch.web.serve("so.csdn.net", csdn_search(&["101"]));
    watch.tick("5m");

    let task = watch.task("1");
    assert_eq!(
        (&task["status"], &task["verified_at"]),
        (&json!("verified"), &json!("2027-01-05T08:15:00Z"))
    );
    assert_eq!(
        task["notifications"][1]["deliveries"][0]["receipt"],
        "HTTP 204"
    );
    assert_eq!(watch.told(), ["post.verified"]);
    let story = watch.run(&["show", "1", "--save-har", "proof.har"]).out;
    assert!(
        story.contains("18 min after publication") && story.contains("in search"),
        "{story}"
    );

    let searches = watch.web.requests("so.csdn.net").len();
    watch.tick("1h");
    assert_eq!(watch.web.requests("so.csdn.net").len(), searches);
    watch.web.clear();
    assert_eq!(
        watch.ok(&["check", "--replay", "proof.har"])["status"],
        "verified"
    );
}

#[test]
fn juejin_is_hidden_past_its_grace_and_recovers() {
    let watch = Watch::new();
    watch.play(&["juejin"]);
    watch.web.serve("/post/", juejin(2));
    watch.web.serve("search_api", juejin_search("2"));
    let id = watch.add(JUEJIN, &[]);
    watch.ticks(7, "5m");
    assert_eq!(watch.standing(&id), "pending live");
    watch.ticks(2, "5m");
    assert_eq!(
        (watch.standing(&id).as_str(), watch.run(&["wait", &id]).code),
        ("failed hidden", 1)
    );
    watch
        .web
        .serve("search_api", juejin_search("7400000000000000001"));
    watch.tick("5m");
    assert_eq!(watch.told(), ["post.failed", "post.verified"]);
}

fn weibo(text: &str, timeline: &[(&str, &str)]) -> Watch {
    let watch = Watch::new();
    watch.play(&["weibo"]);
    watch
        .web
        .serve("ajax/statuses/show", json(weibo_post(WEIBO_ID, text)));
    watch
        .web
        .serve("containerid=10760377", weibo_timeline(timeline));
    watch
}

#[test]
fn weibo_cut_short_warns_once_and_fails_at_the_deadline() {
    let watch = weibo("今天发了一篇长文", &[(WEIBO_ID, "Tue Jan 05")]);
    let id = watch.add(WEIBO, &["--text", "今天发了一篇长文，结尾在这里"]);
    watch.ticks(4, "5m");
    assert_eq!(
        (watch.standing(&id).as_str(), watch.told()),
        ("pending mismatch", vec!["post.mismatch".into()])
    );
    watch.tick("24h");
    assert_eq!(watch.told(), ["post.mismatch", "post.failed"]);
}

#[test]
fn weibo_absent_from_the_profile_is_hidden() {
    let watch = weibo("下午好", &[("5", "Mon Jan 04")]);
    let id = watch.add(WEIBO, &[]);
    watch.ticks(3, "20m");
    assert_eq!(watch.standing(&id), "failed hidden");
}

#[test]
fn toutiao_passes_review_after_four_hours() {
    let watch = Watch::new();
    watch.play(&["toutiao"]);
    watch.web.serve("/info/", toutiao_missing());
    let id = watch.add(TOUTIAO, &[]);
    watch.ticks(3, "1h");
    assert_eq!(watch.standing(&id), "pending not_found");
    watch.web.serve("/info/", toutiao_info(2));
    watch.tick("1h");
    assert_eq!(watch.told(), ["post.verified"]);
}

#[test]
fn toutiao_warns_once_when_its_review_is_slow() {
    let watch = Watch::new();
    watch.play(&["toutiao"]);
    watch.web.serve("/info/", toutiao_missing());
    watch.add(TOUTIAO, &[]);
    watch.ticks(3, "4h");
    assert_eq!(watch.told(), ["post.slow_review"]);
}

#[test]
fn wechat_is_removed_on_day_three() {
    let watch = Watch::new();
    watch.play(&["wechat"]);
    watch.web.serve("/s/", wechat_article());
    let id = watch.add(WECHAT, &["--label", "客户=甲"]);
    watch.tick("1m");
    watch.ticks(2, "24h");
    watch
        .web
        .serve("/s/", wechat_notice("该内容已被发布者删除"));
    watch.tick("24h");
    assert_eq!(watch.told(), ["post.verified"]);
    watch.tick("5m");
    assert_eq!(
        (
            watch.standing(&id).as_str(),
            &watch.task(&id)["days_confirmed"]
        ),
        ("lost removed", &json!(3))
    );
    assert_eq!(watch.told(), ["post.verified", "post.lost"]);
}

#[test]
fn a_captcha_between_two_good_looks_alerts_no_one() {
    let watch = Watch::new();
    watch.play(&["wechat"]);
    watch.web.serve_in_turn(
        "/s/",
        vec![wechat_article(), wechat_captcha(), wechat_article()],
    );
    let id = watch.add(WECHAT, &[]);
    watch.ticks(2, "1h");
    assert_eq!(watch.task(&id)["last_confirmed_at"], "2027-01-05T09:00:00Z");
    watch.tick("1h");
    assert_eq!(
        (watch.standing(&id).as_str(), watch.told()),
        ("verified live", vec!["post.verified".into()])
    );
}

#[test]
fn a_whole_site_answering_404_alerts_once() {
    let watch = Watch::new();
    watch.web.serve("blog.example", blog());
    let ids = ["a", "b", "c"].map(|name| watch.add(&format!("{BLOG}-{name}"), &["--title", TITLE]));
    watch.tick("1m");
    watch.web.serve("blog.example", status(404));
    watch.ticks(4, "1h");
    assert_eq!(watch.told()[3..], ["host.down"]);
    assert_eq!(
        (
            &watch.task(&ids[0])["state"],
            watch.run(&["show", &ids[0]]).code
        ),
        (&json!("not_found"), 4)
    );

    watch.web.serve("post-[ab]", blog());
    watch.ticks(3, "5m");
    assert_eq!(
        watch.told()[3..],
        ["host.down", "host.recovered", "post.lost"]
    );
    assert_eq!(
        ids.map(|id| watch.standing(&id)),
        ["verified live", "verified live", "lost not_found"]
    );
}

#[test]
fn an_edit_warns_once_and_another_post_in_its_place_is_a_loss() {
    let watch = Watch::new();
    watch.web.serve("blog.example", blog());
    let id = watch.add(BLOG, &["--title", TITLE]);
    watch.tick("1m");
    watch.web.serve(
        "blog.example",
        html(article("换了一个标题", &PROSE.repeat(3))),
    );
    watch.ticks(2, "1h");
    assert_eq!(watch.told(), ["post.verified", "post.changed"]);
    watch.web.serve(
        "blog.example",
        html(article(
            "招聘启事",
            &"我们正在寻找愿意一起做事的同伴，薪水面议，地点不限。".repeat(9),
        )),
    );
    watch.ticks(2, "1h");
    assert_eq!(watch.standing(&id), "lost mismatch");
}

#[test]
fn reads_that_stay_at_zero_warn_once() {
    let watch = Watch::new();
    watch.web.serve("details/101", csdn("101", 0, ""));
    watch.add(CSDN, &["--skip", "search"]);
    watch.ticks(2, "5h");
    assert_eq!(watch.told(), ["post.verified"]);
    watch.ticks(2, "1h");
    assert_eq!(watch.told(), ["post.verified", "post.no_reach"]);
}

#[test]
fn a_weibo_outside_link_with_no_reactions_is_called_a_guess() {
    let watch = weibo(
        r#"看这里 <a href="http://t.cn/A6abcdef">网页链接</a>"#,
        &[(WEIBO_ID, "Tue Jan 05")],
    );
    watch.add(WEIBO, &[]);
    watch.ticks(2, "6h");
    assert_says(&watch.events()[2]["text"], "its reach is not known");
}

#[test]
fn an_export_proves_thirty_days_though_old_looks_are_thinned() {
    let watch = Watch::new();
    watch.web.serve("blog.example", blog());
    let id = watch.add(BLOG, &["--title", TITLE, "--label", "客户=甲"]);
    watch.add(
        CSDN,
        &["--label", "客户=乙", "--published-at", "2028-01-01"],
    );
    watch.ticks(5, "1h");
    watch.ticks(31, "24h");
    let task = watch.task(&id);
    assert_eq!(
        (
            &task["next_check_at"],
            task["looks"].as_array().unwrap().len()
        ),
        (&json!(null), 32)
    );

    assert_eq!(
        watch
            .run(&["export", "proof.csv", "--label", "客户=甲"])
            .code,
        0
    );
    let proof = watch.read("proof.csv");
    assert!(
        proof.lines().count() == 2 && proof.contains(",31,2027-01-05..2027-02-04,"),
        "{proof}"
    );
}

#[test]
fn spellings_and_short_links_give_one_task() {
    let watch = Watch::new();
    watch.web.serve("t.example", redirect(CSDN));
    watch.web.serve("details/101", csdn("101", 3, ""));
    let first = watch.add(CSDN, &["--skip", "search"]);
    assert_eq!(
        watch.add(
            "http://m.blog.csdn.net/writer/article/details/101?spm=1",
            &[]
        ),
        first
    );
    let short = watch.add("http://t.example/x", &["--label", "via=short"]);
    watch.tick("5m");
    assert_eq!(
        (&watch.task(&short)["id"], &watch.task(&first)["labels"]),
        (&json!(first), &json!({"via": "short"}))
    );
    assert_eq!(watch.told(), ["post.verified"]);
}

#[test]
fn a_cancelled_or_retitled_task_is_pending_again_when_added_again() {
    let watch = Watch::new();
    watch.web.serve("blog.example", blog());
    let id = watch.add(BLOG, &["--title", TITLE]);
    assert_eq!(watch.ok(&["look", &id])["status"], "verified");
    watch.add(BLOG, &["--title", "另一个标题"]);
    assert_says(&watch.task(&id)["history"], "added again with a new title");
    watch.run(&["cancel"]).assert_refused(&["give a task"]);
    assert_eq!(
        (
            watch.run(&["cancel", &id]).code,
            watch.run(&["show", &id]).code
        ),
        (0, 1)
    );
    watch.add(BLOG, &["--title", TITLE]);
    watch.pass("1m");
    assert_eq!(watch.ok(&["wait", &id])["status"], "verified");
}

#[test]
fn a_har_counts_as_a_look_and_is_marked() {
    let watch = Watch::new();
    watch.web.serve("blog.example", blog());
    watch.ok(&["check", BLOG, "--title", TITLE, "--save-har", "own.har"]);
    watch.web.serve(
        "blog.example",
        html_with(403, "<title>Just a moment...</title>"),
    );
    let id = watch.add(BLOG, &["--title", TITLE]);
    assert_eq!(watch.run(&["wait", &id, "--timeout", "0s"]).code, 3);
    watch.ok(&["look", &id, "--replay", "own.har"]);
    assert_eq!(watch.task(&id)["looks"][0]["source"], "har");
}

#[test]
fn the_daily_summary_comes_once_a_day() {
    let watch = Watch::with("daily_summary = '18:00'");
    watch.ticks(4, "1h");
    assert_eq!(watch.told(), ["summary.daily"]);
}
