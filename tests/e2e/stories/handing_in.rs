//! What publishers give in place of a public link.

use serde_json::{Value, json};

use crate::{
    pages::*,
    serving::{Serving, token},
    watching::Watch,
    world::{assert_says, html, json, status},
};

const ACCOUNTS: &str = "
    agent = [{ name = 'writer', role = 'platform' }, { name = 'other', role = 'platform' }]
    account = [
        { name = 'main', platform = 'csdn', agent = 'writer', profile = 'http://blog.csdn.net/writer' },
        { name = 'second', platform = 'csdn', agent = 'other', profile = 'http://blog.csdn.net/other' },
        { name = 'gzh', platform = 'wechat', agent = 'writer' },
        { name = 'notes', platform = 'xiaohongshu' },
    ]
    platform.csdn.skip = ['search']
";
const CSDN_DRAFT: &str = "https://editor.csdn.net/md?articleId=101";
const WECHAT_DRAFT: &str = "https://mp.weixin.qq.com/s?__biz=MzA=&tempkey=SECRET";

/// The account's list has an old post, and these.
fn list(watch: &Watch, ids: &[u32]) {
    let item = |id: u32, title: &str, time: &str| {
        let link = format!("http://blog.csdn.net/writer/article/details/{id}");
        format!(
            "<item><title>{title}</title><link>{link}</link><pubDate>{time} GMT</pubDate></item>"
        )
    };
    let mut items = String::new();
    for &id in ids {
        items += &item(id, TITLE, "Tue, 05 Jan 2027 07:52:00");
        watch
            .web
            .serve(&format!("details/{id}"), csdn(&id.to_string(), 3, ""));
    }
    items += &item(1, "旧文", "Tue, 01 Sep 2026 00:00:00");
    let feed = format!("<rss version='2.0'><channel><title>t</title>{items}</channel></rss>");
    watch
        .web
        .serve("rss.csdn", status(200).set_body_string(feed));
}

#[test]
fn an_id_or_the_editor_s_last_page_becomes_a_link_by_the_agent_s_own_account() {
    let watch = Watch::with(ACCOUNTS);
    assert_eq!(watch.ok(&["add", "101", "--account", "main"])["url"], CSDN);
    let last_page = "https://mp.csdn.net/mp_blog/creation/success/102";
    let task = watch.ok(&["add", last_page, "--as", "other"]);
    assert_eq!(
        task["url"],
        "http://blog.csdn.net/other/article/details/102"
    );
    watch
        .run(&["add", "103"])
        .assert_refused(&["holds no link"]);
}

#[test]
fn a_draft_is_verified_once_it_is_on_the_list_and_fails_if_it_never_is() {
    for (ids, expected) in [(&[101][..], "verified"), (&[], "failed")] {
        let watch = Watch::with(ACCOUNTS);
        list(&watch, &[]);
        let id = watch.add(CSDN_DRAFT, &["--title", TITLE, "--as", "writer"]);
        watch.tick("10m");
        assert_says(&watch.task(&id)["reason"], "only a draft");
        list(&watch, ids);
        watch.ticks(7, "5h");
        assert_eq!(watch.task(&id)["status"], expected);
    }
}

#[test]
fn a_draft_in_a_sheet_is_awaited_with_its_row_s_labels_and_a_plan_is_not() {
    let watch = Watch::with(ACCOUNTS);
    let rows = format!(
        "{CSDN_DRAFT},{TITLE},main,acme\n未发,Next week,main,acme\n{CSDN_DRAFT}2,,main,acme\n"
    );
    watch.write("posts.csv", format!("url,title,account,client\n{rows}"));
    let ran = watch.run(&["add", "--from", "posts.csv"]);
    assert!(
        ran.err.contains("row 3") && ran.err.contains("row 4"),
        "{}",
        ran.err
    );
    let task = watch.ok(&["list"]);
    assert_eq!(
        json!([task["draft"], task["account"], task["labels"]]),
        json!([true, "main", {"client": "acme"}])
    );
}

#[test]
fn with_no_list_a_draft_is_called_one_and_gives_way_to_its_link() {
    let watch = Watch::with(ACCOUNTS);
    watch.play(&["wechat"]);
    watch
        .run(&["add", WECHAT_DRAFT])
        .assert_refused(&["draft", "title"]);
    let id = watch.add(WECHAT_DRAFT, &["--title", TITLE]);
    watch.tick("20m");
    let task = watch.task(&id);
    assert_eq!(
        json!([task["status"], task["draft"], task["account"]]),
        json!(["failed", true, "gzh"])
    );
    assert!(!task.to_string().contains("SECRET") && watch.web.requests("").is_empty());

    watch.web.serve("weixin", wechat_article());
    watch.add(WECHAT, &["--title", TITLE, "--account", "gzh"]);
    watch.ticks(3, "1h");
    assert_eq!(watch.ok(&["list"])["status"], "verified");
}

#[test]
fn with_no_list_a_title_is_a_copy_that_cannot_be_seen() {
    let watch = Watch::with(ACCOUNTS);
    let id = watch.ok(&["add", "--account", "notes", "--title", TITLE])["id"].clone();
    watch.tick("20m");
    assert_eq!(watch.task(id.as_str().unwrap())["status"], "unknown");
}

#[test]
fn a_title_that_comes_late_finds_its_post_and_a_namesake_is_another_task() {
    let watch = Watch::with(&ACCOUNTS.replace(
        "writer' },\n        { name = 'second'",
        "writer', follow = true },\n{ name = 'second'",
    ));
    list(&watch, &[101, 102]);
    watch.ticks(2, "3h");
    watch.ok(&["add", "--account", "main", "--title", TITLE]);
    watch.ticks(3, "10h");
    let tasks = watch.run(&["list", "--json"]).lines();
    assert_eq!(
        Value::from_iter(tasks.iter().map(|task| task["status"].clone())),
        json!(["verified", "verified"])
    );
}

#[test]
fn a_reply_gives_its_posts_and_never_a_link_from_their_text() {
    let watch = Watch::with(ACCOUNTS);
    watch.play(&["juejin"]);
    let text = format!("详见 {BLOG}");
    let with_text = [
        json!({"success": true, "data": {"title": TITLE, "content": text, "status": "发布完成"}}).to_string(),
        json!([{"id": "c1", "content": text, "releaseURL": null, "state": "ERROR", "integration": {"picture": BLOG}}])
            .to_string(),
        format!("结果：\n```json\n{}\n```", json!({"content": text})),
        format!(r#"{{"success": true, "content": "{text} 未完"#),
        format!("内容发布成功: &{{Title:{TITLE} Content:{text}}}"),
    ];
    for reply in &with_text {
        assert_eq!(watch.run(&["check", reply]).code, 2, "{reply}");
    }
    let task = watch.ok(&["add", &with_text[0], "--account", "notes"]);
    assert_eq!(
        json!([task["title"], task["awaiting_link"]]),
        json!([TITLE, true])
    );
    assert!(watch.web.requests("").is_empty());

    let results = json!({"results": [
        {"platform": "weixin", "success": true, "postId": "7", "postUrl": WECHAT_DRAFT, "draftOnly": true},
        {"platform": "zhihu", "success": false, "error": "未登录"},
        {"platform": "juejin", "success": true, "postId": "7400000000000000001"},
    ]});
    watch.write("reply.json", results.to_string());
    let added = watch.run(&["add", "--from", "reply.json", "--title", TITLE, "--json"]);
    added.assert_refused(&["zhihu", "未登录"]);
    let tasks = added.lines();
    assert_eq!(
        json!([tasks[0]["draft"], tasks[1]["url"]]),
        json!([true, JUEJIN])
    );
}

#[test]
fn a_post_that_has_no_title_is_not_held_to_its_job_s() {
    let watch = Watch::with("platform.weibo.skip = ['profile']");
    watch.play(&["weibo"]);
    watch.web.serve(
        "ajax/statuses/show",
        json(weibo_post(WEIBO_ID, "新文章写完了")),
    );
    watch.ok(&[
        "job", "start", "--agent", "a", "--name", "n", "--title", TITLE,
    ]);
    let id = watch.add(WEIBO, &["--job", "1"]);
    watch.ticks(3, "10m");
    assert_eq!(watch.standing(&id), "verified live");
    assert!(!watch.told().contains(&"post.mismatch".into()));
}

#[test]
fn a_post_that_withholds_its_title_for_a_while_is_still_held_to_its_job_s() {
    let watch = Watch::with("platform.csdn.skip = ['search']");
    let page = |inside: &str| html(format!("<script>var articleId = 101;</script>{inside}"));
    let paywall = "<div class='column-mask'></div>";
    watch.web.serve("details/101", page(paywall));
    watch.ok(&[
        "job", "start", "--agent", "a", "--name", "n", "--title", TITLE,
    ]);
    let id = watch.add(CSDN, &["--job", "1"]);
    watch.tick("10m");
    assert_eq!(watch.standing(&id), "pending restricted");

    let another = "<h1 id='articleContentId'>另一篇</h1><div id='content_views'>正文</div>";
    watch.web.serve("details/101", page(another));
    watch.tick("10m");
    assert_eq!(watch.standing(&id), "pending mismatch");
}

#[test]
fn the_api_gives_the_warnings_of_an_add_and_filters_by_every_label() {
    let watch = Watch::with(ACCOUNTS);
    let server = Serving::start(&watch);
    let owner = token(&watch, "me", "owner");
    let add = |body| server.api(&owner, "POST /tasks", body);
    let draft = add(json!({"url": WECHAT_DRAFT, "title": TITLE, "labels": {"a": "1", "b": "2"}}));
    assert_says(&draft.json()["warnings"], "a draft is not published");
    add(json!({"url": BLOG, "labels": {"b": "2"}}));
    let found = server
        .api(&owner, "GET /tasks?label=a=1&label=b=2", Value::Null)
        .json();
    assert_eq!(found["items"].as_array().unwrap().len(), 1);

    let months = add(json!({"url": BLOG, "watch_for": "6m"}));
    assert_eq!(months.status, 400);
    assert_says(&months.json(), "180d");
}

#[test]
fn a_word_is_no_id_and_a_failed_batch_keeps_the_post_that_went_out() {
    let watch = Watch::with("account = [{ name = 'w', platform = 'weibo' }]");
    let task = watch.ok(&["add", "undefined", "--account", "w", "--title", TITLE]);
    assert_eq!(task["awaiting_link"], true);
    let batch = json!({"success": false, "results": [{"status": "published", "url": BLOG}]});
    assert_eq!(watch.ok(&["add", &batch.to_string()])["url"], BLOG);
}

#[test]
fn yesterday_s_copy_with_no_link_does_not_take_today_s_into_its_article() {
    let watch = Watch::with(ACCOUNTS);
    let add = || watch.ok(&["add", "--account", "notes", "--title", TITLE]);
    let yesterday = add();
    watch.tick("24h");
    assert_ne!(add()["article"], yesterday["article"]);
}
