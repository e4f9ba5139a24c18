//! Each term kept, broken from the start, broken later and restored.

use serde_json::{Value, json};
use wiremock::ResponseTemplate;

use super::{DEAL, GOOD_LINK, as_agreed, guest_post};
use crate::{
    figures::TEAM,
    pages::*,
    serving::{Serving, token},
    watching::Watch,
    world::{World, assert_says, html},
};

/// Each way of breaking the deal, with the condition that it fails.
fn breaches() -> Vec<(&'static str, ResponseTemplate)> {
    let with_link = |link: &str| guest_post(&format!("我们用的是 Acme，详见{link}。"), "", "");
    let moved_to = |beside: String| guest_post("我们用的是 Acme。", "", &beside);
    let kept = format!("我们用的是 Acme，详见{GOOD_LINK}。");
    vec![
        (
            "mention",
            guest_post(&format!("详见{GOOD_LINK}。"), "", "<aside>Acme</aside>"),
        ),
        ("link", with_link("官网")),
        (
            "link",
            with_link(&GOOD_LINK.replace("<a", "<a rel=sponsored")),
        ),
        (
            "link",
            with_link(&GOOD_LINK.replace("acme.test", "acme.test.evil.example")),
        ),
        (
            "link",
            moved_to(format!("<aside class=sidebar>{GOOD_LINK}</aside>")),
        ),
        (
            "link",
            moved_to(format!("<div id=comments><p>同意，见{GOOD_LINK}</p></div>")),
        ),
        (
            "indexable",
            guest_post(&kept, "<meta name=robots content=noindex>", ""),
        ),
    ]
}

fn failing(verdict: &Value) -> Vec<&str> {
    let conditions = verdict["conditions"].as_array().unwrap().iter();
    let failed = conditions.filter(|one| one["outcome"] != "pass");
    failed.map(|one| one["name"].as_str().unwrap()).collect()
}

fn types(watch: &Watch) -> Vec<Value> {
    watch
        .events()
        .iter()
        .map(|event| event["type"].clone())
        .collect()
}

#[test]
fn a_check_names_the_term_that_is_broken() {
    let world = World::new();
    world.web.serve("blog", as_agreed());
    let kept = world.check(BLOG, &[&DEAL[..], &["--save-har", "look.har"]].concat());
    assert_eq!(kept["status"], "verified");
    assert_says(&kept["conditions"][4], "价格");
    assert_eq!(world.ok(&["check", "--replay", "look.har"]), kept);

    for (term, page) in breaches() {
        world.web.serve("blog", page);
        let verdict = world.check(BLOG, &DEAL);
        assert_eq!(verdict["state"], "mismatch", "{verdict:#}");
        assert_eq!(failing(&verdict), [term], "{verdict:#}");
    }
}

#[test]
fn terms_that_could_prove_nothing_are_refused() {
    let world = World::new();
    for (flags, words) in [
        (&["--dofollow"][..], "asked of no link"),
        (&["--any-title"], "nothing is left"),
        (&["--mention", " "], "is empty"),
        (&["--link", "官网"], "neither a web address nor a domain"),
    ] {
        world
            .run(&[&["check", BLOG], flags].concat())
            .assert_refused(&[words]);
    }
}

#[test]
fn a_post_that_never_kept_its_terms_is_never_verified() {
    let watch = Watch::new();
    watch.web.serve("blog", guest_post("", "", ""));
    let id = watch.add(BLOG, &DEAL);
    watch.ticks(3, "10m");
    assert_eq!(watch.standing(&id), "pending mismatch");
    watch.ticks(2, "48h");
    assert_eq!(
        types(&watch),
        ["post.added", "post.mismatch", "post.failed"]
    );
    assert_says(&watch.task(&id)["reason"], "does not mention");
    assert_says(&watch.task(&id)["reason"], "no link to");
}

#[test]
fn a_term_that_breaks_later_alerts_and_stops_the_days_until_it_is_restored() {
    let watch = Watch::new();
    watch.web.serve("blog", as_agreed());
    let id = watch.add(BLOG, &DEAL);
    watch.tick("10m");
    let days = || watch.task(&id)["days_confirmed"].as_u64().unwrap();

    let mut expected = vec!["post.added", "post.verified"];
    for (_, page) in breaches() {
        let before = days();
        watch.web.serve("blog", page);
        watch.tick("24h");
        assert_eq!(watch.standing(&id), "verified mismatch");
        watch.tick("5m");
        assert_eq!(watch.standing(&id), "failed mismatch");
        assert_says(&watch.task(&id)["reason"], "no longer keeps its terms");
        assert_eq!(days(), before);

        watch.web.serve("blog", as_agreed());
        watch.tick("24h");
        assert_eq!(
            (watch.standing(&id), days()),
            ("verified live".into(), before + 1)
        );
        expected.extend(["post.failed", "post.verified"]);
    }
    assert_eq!(types(&watch), expected);
}

#[test]
fn a_term_that_cannot_be_seen_neither_restores_a_post_nor_counts_as_a_day() {
    let watch = Watch::new();
    watch.web.serve("blog", as_agreed());
    let id = watch.add(BLOG, &DEAL);
    watch.tick("10m");
    watch
        .web
        .serve("blog", guest_post("我们用的是 Acme。", "", ""));
    watch.ticks(2, "1h");
    let shortened = r#"我们用的是 Acme，详见<a href="https://bit.ly/x">这里</a>。"#;
    watch.web.serve("blog", guest_post(shortened, "", ""));
    watch.ticks(2, "24h");
    let task = watch.task(&id);
    assert_eq!(
        json!([task["status"], task["days_confirmed"]]),
        json!(["failed", 1])
    );
}

#[test]
fn any_title_lets_a_retitled_post_pass_and_no_other_article() {
    let watch = Watch::new();
    let titled =
        |title: &str, body: &str| html(article(title, &format!("{body}{body}我们用的是 Acme。")));
    watch.web.serve("blog", titled("编辑改过的标题", PROSE));
    let id = watch.add(
        BLOG,
        &["--title", TITLE, "--mention", "Acme", "--any-title"],
    );
    watch.tick("10m");
    assert_eq!(watch.standing(&id), "verified live");

    let other = "春天适合种番茄，先把土翻松，再埋下底肥，苗与苗之间留出半米，浇透水以后盖上一层干草，两周后就能看到新叶，入夏便可以摘果子了。";
    watch.web.serve("blog", titled("阳台种菜入门", other));
    watch.ticks(2, "1h");
    assert_eq!(watch.standing(&id), "lost mismatch");
}

#[test]
fn an_agent_may_add_terms_through_the_api_and_may_not_loosen_them() {
    let watch = Watch::with(TEAM);
    let writer = token(&watch, "writer", "platform");
    let server = Serving::start(&watch);
    let add = |mention: Value| {
        server.api(
            &writer,
            "POST /tasks",
            json!({"url": CSDN, "mention": mention}),
        )
    };
    assert_eq!(add(json!(["甲"])).json()["terms"]["mention"], json!(["甲"]));
    assert_eq!(add(json!([])).json()["terms"]["mention"], json!(["甲"]));
    assert_eq!(add(json!(["甲", "乙"])).status, 200);
    assert_eq!(add(json!(["乙"])).status, 403);
}
