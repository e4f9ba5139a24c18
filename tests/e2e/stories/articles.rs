//! Articles and their jobs, from the hand-in to the owner's last word.

use serde_json::{Value, json};

use crate::{
    pages::{PROSE, TITLE, article, csdn},
    watching::Watch,
    world::{assert_says, html, html_with, status},
};

const ACCOUNTS: &str = "
    agent = [{ name = 'writer', role = 'platform' }, { name = 'media', role = 'director' }]
    account = [
        { name = 'blog', platform = 'web', agent = 'writer', every_article = true },
        { name = 'main', platform = 'csdn', agent = 'writer', profile = 'http://blog.csdn.net/writer' },
    ]
    platform.csdn.skip = ['search']
";

fn serve(watch: &Watch, slug: &str, title: &str) -> String {
    let page = html(article(title, &PROSE.repeat(2)));
    watch.web.serve(&format!("/{slug}$"), page);
    format!("http://blog.example/2027/{slug}")
}

fn publish(watch: &Watch, slug: &str, title: &str) -> String {
    watch.add(
        &serve(watch, slug, title),
        &["--account", "blog", "--title", title],
    )
}

fn article_of(watch: &Watch, id: &str) -> Value {
    let article = watch.task(id)["article"].clone();
    assert!(article.is_string());
    article
}

/// It starts before the time that CSDN's page gives.
fn start_job(watch: &Watch, expect: &str) {
    watch.pass("-10m");
    watch.ok(&[
        "job", "start", "--as", "media", "--name", "n", "--title", TITLE, "--expect", expect,
    ]);
    watch.pass("10m");
}

fn finish_job(watch: &Watch) {
    watch.ok(&["job", "finish", "1", "--as", "media"]);
}

fn job_status(watch: &Watch) -> Value {
    watch.ok(&["job", "show", "1"])["status"].clone()
}

/// How the copies stood in each `article.settled`.
fn settlements(watch: &Watch) -> Value {
    let standings = |event: &Value| {
        let copies = event["article"]["copies"].as_array()?;
        Some(Value::from_iter(
            copies.iter().map(|copy| copy["standing"].clone()),
        ))
    };
    watch.events().iter().filter_map(standings).collect()
}

#[test]
fn the_issues_of_a_series_and_titles_that_differ_in_a_sign_are_different_articles() {
    let watch = Watch::with(ACCOUNTS);
    let first = publish(&watch, "monday", "每日速览");
    let plus = publish(&watch, "plus", "C++ 入门");
    let sharp = watch.add(
        &serve(&watch, "sharp", "C# 入门").replace("blog.", "other."),
        &["--title", "C# 入门"],
    );
    let copy = watch.add("http://other.example/2027/monday", &["--title", "每日速览"]);
    watch.tick("24h");
    let second = publish(&watch, "tuesday", "每日速览");
    assert_eq!(article_of(&watch, &copy), article_of(&watch, &first));
    assert_ne!(article_of(&watch, &second), article_of(&watch, &first));
    assert_ne!(article_of(&watch, &sharp), article_of(&watch, &plus));
}

#[test]
fn a_retitled_copy_stays_with_its_article() {
    let watch = Watch::with(ACCOUNTS);
    let own = publish(&watch, "first", TITLE);
    let copy = watch.add("http://other.example/2027/first", &["--title", TITLE]);
    watch.tick("20m");
    publish(&watch, "first", "换了个标题");
    watch.tick("20m");
    assert_eq!(watch.standing(&own), "verified live");
    assert_eq!(article_of(&watch, &own), article_of(&watch, &copy));
}

#[test]
fn a_rejected_copy_that_is_sent_again_takes_its_place() {
    let watch = Watch::with(ACCOUNTS);
    let rejected = publish(&watch, "first", TITLE);
    watch.web.serve("/first$", html_with(410, "gone"));
    watch.ticks(3, "10m");
    assert_eq!(watch.task(&rejected)["status"], "failed");
    watch.tick("30h");
    let again = publish(&watch, "second", TITLE);
    watch.ticks(2, "10m");
    assert_eq!(article_of(&watch, &again), article_of(&watch, &rejected));
    assert_eq!(settlements(&watch), json!([["failed"], ["verified"]]));
}

#[test]
fn a_missing_copy_shows_with_no_job() {
    let watch = Watch::with(ACCOUNTS);
    watch.web.serve("details/101", csdn("101", 3, ""));
    watch.add("101", &["--account", "main", "--title", TITLE]);
    watch.ticks(2, "10m");
    assert_eq!(settlements(&watch), json!([]));
    watch.tick("6h");
    assert_eq!(settlements(&watch), json!([["verified", "missing"]]));
}

#[test]
fn a_stranger_s_post_finishes_no_job() {
    let watch = Watch::with(ACCOUNTS);
    start_job(&watch, "csdn");
    watch.web.serve("details/101", csdn("101", 52_000, ""));
    let link = "http://blog.csdn.net/stranger/article/details/101";
    watch.add(link, &["--job", "1", "--as", "writer"]);
    finish_job(&watch);
    watch.ticks(2, "10m");
    assert!(watch.told().contains(&"post.another_author".into()));
    watch.tick("25h");
    assert_eq!(job_status(&watch), "failed");
}

#[test]
fn a_post_with_another_title_than_its_job_s_finishes_nothing() {
    for (shown, expected) in [(TITLE, "done"), ("随手测试", "verifying")] {
        let watch = Watch::with(ACCOUNTS);
        start_job(&watch, "web");
        watch.add(
            &serve(&watch, "first", shown),
            &["--job", "1", "--as", "writer"],
        );
        finish_job(&watch);
        watch.ticks(3, "10m");
        assert_eq!(job_status(&watch), expected);
    }
}

#[test]
fn a_job_behind_a_wall_is_unconfirmed_until_the_wall_opens() {
    let watch = Watch::with(ACCOUNTS);
    start_job(&watch, "web");
    let link = serve(&watch, "first", TITLE);
    watch.web.serve("/first$", status(403));
    watch.add(&link, &["--job", "1", "--as", "writer"]);
    finish_job(&watch);
    watch.ticks(14, "2h");
    let job = watch.ok(&["job", "show", "1"]);
    assert_eq!(
        json!([job["status"], job["unchecked"]]),
        json!(["unconfirmed", ["web"]])
    );
    assert!(!watch.told().contains(&"job.failed".into()));

    serve(&watch, "first", TITLE);
    watch.ticks(2, "2h");
    assert_eq!(job_status(&watch), "done");
}

#[test]
fn an_ended_watch_says_when_it_last_saw_its_post_and_an_add_renews_it() {
    let watch = Watch::new();
    let link = serve(&watch, "first", TITLE);
    let id = watch.add(&link, &["--title", TITLE, "--watch-for", "2d"]);
    watch.tick("20m");
    watch.ticks(3, "24h");
    assert_eq!(watch.task(&id)["watch_ended"], true);
    for command in [&["show", &id][..], &["list"]] {
        assert_says(&watch.run(command).out.into(), "last seen up on 2027-01-07");
    }

    watch.web.serve("/first$", html_with(410, "gone"));
    watch.pass("1000h");
    assert_eq!(
        watch.ok(&["add", &link, "--title", TITLE])["status"],
        "pending"
    );
    watch.ticks(4, "10m");
    assert_eq!(watch.task(&id)["status"], "lost");
}
