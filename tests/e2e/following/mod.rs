//! Following an account, and waiting for a post by its title.

mod awaiting;
mod feeds;
mod finding;
mod for_jobs;

use std::sync::{Arc, Mutex};

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::{
    pages::*,
    watching::Watch,
    world::{START, World, assert_says, html, json, status},
};

const PROFILE: &str = "http://blog.csdn.net/writer";
const ACCOUNT: &str = "
    [[agent]]
    name = 'writer'
    role = 'platform'
    [[account]]
    name = 'main'
    platform = 'csdn'
    agent = 'writer'
    profile = 'http://blog.csdn.net/writer'
";

fn link(id: u32) -> String {
    format!("{PROFILE}/article/details/{id}")
}

/// An author on CSDN whose feed and profile are walled, and whose JSON list has 20 posts a page.
struct Author {
    watch: Watch,
    /// In the list's order.
    listed: Arc<Mutex<Vec<Value>>>,
}

impl std::ops::Deref for Author {
    type Target = Watch;

    fn deref(&self) -> &Watch {
        &self.watch
    }
}

impl Author {
    fn new(keys: &str) -> Self {
        let author = Self {
            watch: Watch::with(&format!(
                "[platform.csdn]\nskip = ['search']\n{ACCOUNT}{keys}"
            )),
            listed: Arc::default(),
        };
        author.serve_list();
        author.publish(1, "很久以前的文章", "-9000h");
        author
    }

    fn followed() -> Self {
        Self::new("follow = true")
    }

    fn serve_list(&self) {
        let listed = self.listed.clone();
        self.web.answer("get-business-list", move |request| {
            let (_, page) = request
                .url
                .query_pairs()
                .find(|(name, _)| name == "page")
                .unwrap();
            let listed = listed.lock().unwrap();
            let page = listed.chunks(20).nth(page.parse::<usize>().unwrap() - 1);
            json(json!({"code": 200, "data": {"list": page.unwrap_or_default()}}))
        });
    }

    fn wall_list(&self) {
        self.web.serve("get-business-list", status(521));
    }

    /// Puts a post on top of the list, dated `offset` from now.
    fn publish(&self, id: u32, title: &str, offset: &str) {
        let time = START.parse::<Timestamp>().unwrap()
            + self.elapsed()
            + offset.parse::<SignedDuration>().unwrap();
        let local = (time + SignedDuration::from_hours(8))
            .strftime("%F %T")
            .to_string();
        let item = json!({"url": link(id), "title": title, "postTime": local, "top": false});
        self.listed.lock().unwrap().insert(0, item);
        self.web
            .serve(&format!("details/{id}$"), csdn(&id.to_string(), 100, ""));
    }

    fn tasks(&self) -> Vec<Value> {
        self.run(&["list", "--json"]).lines()
    }

    fn links(&self) -> Vec<Value> {
        self.tasks()
            .iter()
            .map(|task| task["url"].clone())
            .collect()
    }

    fn snapshot(&self) -> Value {
        let days = ["--from", "2027-01-05", "--to", "2027-01-05"];
        self.ok(&[&["kpi", "snapshot", "--account", "main"], &days[..]].concat())
    }
}

#[test]
fn a_post_that_nobody_reported_is_found_verified_and_counted() {
    let author = Author::followed();
    author.tick("0s");
    author.publish(2, TITLE, "10m");
    author.tick("30m");
    assert!(author.tasks().is_empty());

    author.tick("30m");
    let task = author.task(&link(2));
    assert_eq!(task["origin"], "found");
    assert_eq!(task["account"], "main");
    assert_eq!(task["published_at"], "2027-01-05T08:10:00Z");
    assert_eq!(author.told(), ["post.found", "post.verified"]);
    assert_eq!(author.events()[0]["kind"], "ack");
    assert_eq!(author.snapshot()["content"]["total_reads"], 100);
}

#[test]
fn the_first_reading_takes_thirty_days_with_one_notification_and_no_old_pinned_post() {
    let author = Author::followed();
    author.publish(2, TITLE, "-721h");
    author.publish(3, TITLE, "-719h");
    author.publish(4, TITLE, "-1h");
    author.publish(5, "置顶的旧文", "-5000h");
    author.listed.lock().unwrap()[0]["top"] = true.into();
    author.tick("0s");
    author.tick("1h");

    assert_eq!(author.links(), [link(3), link(4)]);
    assert_eq!(
        author.told(),
        ["post.found", "post.verified", "post.verified"]
    );
    assert_says(&author.events()[0]["text"], "found 2 posts");
}

#[test]
fn forty_five_new_posts_across_three_pages_are_all_found_and_then_one_page_is_enough() {
    let author = Author::followed();
    author.tick("0s");
    for id in 10..55 {
        author.publish(id, TITLE, &format!("{id}m"));
    }
    author.tick("1h");
    assert_eq!(author.links(), (10..55).map(link).collect::<Vec<_>>());

    author.tick("100h");
    let asked = author.web.requests("get-business-list").len();
    author.tick("1h");
    assert_eq!(author.web.requests("get-business-list").len(), asked + 1);
}

#[test]
fn a_post_that_is_found_and_reported_is_one_task_and_a_cancelled_one_stays_cancelled() {
    let author = Author::followed();
    author.publish(2, TITLE, "-20m");
    author.publish(3, TITLE, "-10m");
    author.add(&link(3), &[]);
    author.tick("5m");
    assert_eq!(author.task(&link(3))["account"], "main");

    let heard = author.told().len();
    let report = ["--as", "writer", "--title", TITLE, "--published-at", START];
    let id = author.add(&link(2), &report);
    assert_eq!(author.task(&id)["origin"], "reported");
    assert_eq!(author.standing(&id), "verified live");

    author.ok(&["cancel", &id]);
    author.ticks(2, "1h");
    assert_eq!(author.tasks().len(), 2);
    assert_eq!(author.told()[heard..], ["post.cancelled"]);
}

#[test]
fn a_list_that_stops_answering_is_said_once_and_loses_no_post() {
    let author = Author::followed();
    author.tick("0s");
    author.wall_list();
    author.publish(2, TITLE, "1h");
    author.ticks(2, "2h");
    assert!(author.told().is_empty());
    author.ticks(3, "50h");
    assert_eq!(author.told(), ["list.down"]);
    assert_says(&author.run(&["doctor"]).out.into(), "has not answered");

    author.serve_list();
    author.tick("1h");
    assert_eq!(
        author.told()[1..],
        ["post.found", "list.recovered", "post.verified"]
    );
}

#[test]
fn a_weekend_asleep_is_no_gap_in_a_feed_that_still_covers_it_and_an_unsent_title_fails() {
    let author = Author::followed();
    author.wall_list();
    // A post a day, of which the feed has the latest 20.
    let show_until = |today: i64| {
        let item = |day: i64| {
            let time = START.parse::<Timestamp>().unwrap() + SignedDuration::from_hours(24 * day);
            let link = link((100 + day) as u32);
            format!(
                "<item><title>第{day}天</title><link>{link}</link><pubDate>{time}</pubDate></item>"
            )
        };
        let items: String = (today - 19..=today).rev().map(item).collect();
        author
            .web
            .serve("rss.csdn.net", html(format!("<rss>{items}</rss>")));
    };
    show_until(0);
    author.tick("0s");
    let unsent = author.ok(&["add", "--account", "main", "--title", "没发出去的草稿"]);
    show_until(2);
    author.tick("62h");
    author.tick("1h");

    assert_eq!(author.tasks().len(), 20 + 1 + 2);
    assert_eq!(
        author.standing(unsent["id"].as_str().unwrap()),
        "failed not_found"
    );
    assert!(!author.told().iter().any(|name| name.starts_with("list.")));
}

#[test]
fn a_clock_that_ran_ahead_leaves_no_reading_or_screenshot_in_the_future() {
    let author = Author::followed();
    // The rows are read from SQLite's file.
    if author.db.starts_with("postgres") {
        return;
    }
    let counts = json!({"achievementModule": {"fansCount": "12"}});
    let state = json!({"pageData": {"data": {"baseInfo": counts}}});
    author.web.serve(
        "/writer$",
        html(format!(
            "<script>window.__INITIAL_STATE__ = {state}</script>"
        )),
    );
    author.publish(2, TITLE, "-1h");
    author.tick("0s");
    author.tick("2400h");
    let store = rusqlite::Connection::open(&author.db).unwrap();
    let screenshot = "INSERT INTO pictures (task, kept_from, doc, content)
        SELECT 1, at, json_object('at', doc ->> 'at',
            'occasion', 'verified', 'sha256', '', 'format', 'png', 'bytes', 0), x''
        FROM readings ORDER BY at DESC LIMIT 1";
    store.execute_batch(screenshot).unwrap();
    let ahead = || {
        ["readings", "pictures"].map(|table| {
            let sql = format!("SELECT COUNT(*) > 0 FROM {table} WHERE doc ->> 'at' > '2027-01-06'");
            store
                .query_row(&sql, [], |row| row.get::<_, bool>(0))
                .unwrap()
        })
    };
    assert_eq!(ahead(), [true, true]);
    author.tick("-2399h");
    assert_eq!(ahead(), [false, false]);
}

#[test]
fn an_empty_list_takes_no_post_away() {
    let author = Author::followed();
    author.publish(2, TITLE, "-1h");
    author.tick("0s");
    author.listed.lock().unwrap().clear();
    author.ticks(2, "1h");
    assert_eq!(author.standing("1"), "verified live");
}

#[test]
fn a_sitemap_gives_its_new_pages_but_not_the_old_ones_that_are_edited() {
    let watch = Watch::with(
        "[[account]]\nname = 'blog'\nplatform = 'web'\nfollow = true\nfeed = 'http://blog.example/sitemap.xml'",
    );
    let serve = |pages: &[(&str, &str)]| {
        let entry = |(path, day): &(&str, &str)| {
            format!("<url><loc>http://blog.example/{path}</loc><lastmod>{day}</lastmod></url>")
        };
        let entries: String = pages.iter().map(entry).collect();
        watch
            .web
            .serve("sitemap", html(format!("<urlset>{entries}</urlset>")));
    };
    serve(&[
        ("", "2027-01-04"),
        ("old", "2020-01-01"),
        ("undated", ""),
        ("recent", "2027-01-01"),
    ]);
    watch.tick("0s");
    serve(&[
        ("old", "2027-01-05"),
        ("undated", ""),
        ("tags/rust", "2027-01-05"),
        ("new", ""),
    ]);
    watch.tick("1h");

    let tasks = watch.run(&["list", "--json"]).lines();
    let links: Vec<_> = tasks.iter().map(|task| &task["url"]).collect();
    assert_eq!(
        links,
        ["http://blog.example/recent", "http://blog.example/new"]
    );
}

#[test]
fn the_address_shown_after_publishing_becomes_the_public_one() {
    const SUCCESS: &str = "https://mp.csdn.net/mp_blog/creation/success/7";
    World::new()
        .run(&["add", SUCCESS])
        .assert_refused(&["after publishing"]);

    let other =
        "[[account]]\nname = 'other'\nplatform = 'csdn'\nprofile = 'http://blog.csdn.net/other'";
    let author = Author::new(other);
    author
        .run(&["add", SUCCESS])
        .assert_refused(&["after publishing"]);
    let task = author.ok(&["add", SUCCESS, "--account", "main"]);
    assert_eq!(task["url"], link(7));
}

#[test]
fn a_post_with_no_account_joins_the_one_whose_author_its_page_shows() {
    let author = Author::new("author = '写作者'");
    author.publish(2, TITLE, "0s");
    author.add(&link(2), &[]);
    author.tick("5m");
    assert_eq!(author.task("1")["account"], "main");
    assert_eq!(author.snapshot()["content"]["total_reads"], 100);

    let twins = Author::new(
        "author = '写作者'\n[[account]]\nname = 'twin'\nplatform = 'csdn'\nauthor = '写作者'",
    );
    twins.publish(2, TITLE, "0s");
    twins.add(&link(2), &[]);
    twins.tick("5m");
    assert_eq!(twins.task("1")["account"], Value::Null);
}

#[test]
fn a_task_of_any_site_carries_on_undoubled_once_that_site_has_a_file() {
    let watch = Watch::new();
    watch.web.serve("", blog());
    let id = watch.add("http://notes.example/n/42?from=feed", &[]);
    let odd = watch.add("http://notes.example/special", &[]);
    let file = "format = 1\n[probe]\nhosts = ['notes.example']\nroads = ['page']\nroad.page.url = '{url}'\n\
        link.post.pattern = '/n/(?<id>\\d+)'\n\
        layout.post = { id = [{ of = 'url', pattern = '\\d+' }], body = [{ css = 'article p' }] }";
    watch.write("platforms/notes.toml", file);

    assert_eq!(watch.task("http://notes.example/n/42?from=feed")["id"], id);
    assert_eq!(watch.add("http://notes.example/n/42", &[]), id);
    watch.tick("1m");
    assert_eq!(watch.standing(&id), "verified live");
    assert_eq!(watch.standing(&odd), "verified live");
}

#[test]
fn init_goes_from_profiles_to_followed_accounts_and_is_safe_to_repeat() {
    let world = World::new();
    let profiles = [
        PROFILE,
        "http://blog.csdn.net/other",
        "weibo.com/u/77",
        "https://www.zhihu.com/people/me",
        "blog.example",
    ];
    let init = [&["init", "--follow"], &profiles[..]].concat();
    assert_says(&world.run(&init).out.into(), "cannot be followed");
    let written = world.read("config.toml");
    assert_eq!(world.run(&init).code, 0);
    assert_eq!(world.read("config.toml"), written);

    let config: toml::Table = written.parse().unwrap();
    let accounts = config["account"].as_array().unwrap().iter();
    let accounts: Vec<_> = accounts
        .map(|account| {
            (
                account["name"].as_str().unwrap(),
                account.get("follow").is_some(),
            )
        })
        .collect();
    assert_eq!(
        accounts,
        [
            ("csdn", true),
            ("csdn-other", true),
            ("weibo", true),
            ("zhihu", false),
            ("blog-example", true)
        ]
    );
    assert_eq!(config["timezone"].as_str(), Some("Asia/Shanghai"));
    assert_eq!(config["platform"]["weibo"]["browser"].as_bool(), Some(true));
}

#[test]
fn following_an_account_with_no_readable_list_is_refused_as_the_file_loads() {
    let world = World::new();
    let account = "[[account]]\nname = 'a'\nplatform = 'zhihu'\nfollow = true\n";
    world.configure(account);
    world
        .run(&["list"])
        .assert_refused(&["`profile` or a `feed`"]);
    world.configure(&format!(
        "{account}profile = 'https://www.zhihu.com/people/me'"
    ));
    world.run(&["list"]).assert_refused(&["cannot be followed"]);
}
