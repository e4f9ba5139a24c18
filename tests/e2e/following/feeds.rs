//! Following any site: a reading covers the time since the last or says so.

mod spellings;

use std::ops::{Deref, RangeInclusive};

use wiremock::ResponseTemplate;

use super::*;
use crate::world::{Site, eventually, redirect};

const SITE: &str = "http://blog.example";
const WORDPRESS: &str = "<generator>https://wordpress.org/?v=6.1</generator>";
const LONG_AGO: i64 = -100 * 24 * 60;

fn time(minutes: i64) -> Timestamp {
    START.parse::<Timestamp>().unwrap() + SignedDuration::from_mins(minutes)
}

fn item(path: &str, title: &str, inside: &str) -> String {
    format!("<item><title>{title}</title><link>{SITE}{path}</link>{inside}</item>")
}

fn dated(minutes: i64) -> String {
    format!("<pubDate>{}</pubDate>", time(minutes))
}

/// Newest first. Post 0 is old, and each other is published that many minutes after the start.
fn items(numbers: RangeInclusive<i64>) -> Vec<String> {
    let post = |number| {
        let minutes = if number == 0 { LONG_AGO } else { number };
        item(
            &format!("/p/{number}"),
            &format!("Post {number}"),
            &dated(minutes),
        )
    };
    numbers.rev().map(post).collect()
}

fn rss(head: &str, items: &[String]) -> ResponseTemplate {
    html(format!(
        "<rss><channel>{head}{}</channel></rss>",
        items.concat()
    ))
}

fn sitemap(root: &str, paths: impl IntoIterator<Item = impl AsRef<str>>) -> ResponseTemplate {
    let name = if root == "urlset" { "url" } else { "sitemap" };
    let entries = paths
        .into_iter()
        .map(|path| format!("<{name}><loc>{SITE}{}</loc></{name}>", path.as_ref()));
    html(format!("<{root}>{}</{root}>", entries.collect::<String>()))
}

fn page(title: &str, head: &str) -> ResponseTemplate {
    html(article(title, PROSE).replace("<nav>", &format!("{head}<nav>")))
}

fn page_dated(minutes: i64) -> String {
    format!(
        "<meta property=article:published_time content={}>",
        time(minutes)
    )
}

struct Blog(Watch);

impl Deref for Blog {
    type Target = Watch;

    fn deref(&self) -> &Watch {
        &self.0
    }
}

impl Blog {
    fn at(path: &str) -> Self {
        let blog = Self(Watch::with(&format!(
            "[[account]]\nname = 'blog'\nplatform = 'web'\nfollow = true\nfeed = '{SITE}{path}'"
        )));
        blog.web.answer("/p/", |request| {
            page(
                &format!("Post {}", request.url.path().trim_start_matches("/p/")),
                "",
            )
        });
        blog
    }

    /// After a first reading that had only an old post.
    fn followed() -> Self {
        let blog = Self::at("/feed");
        blog.show(&items(0..=0));
        blog.tick("0s");
        blog
    }

    fn show(&self, items: &[String]) {
        self.web.serve("/feed", rss("", items));
    }

    /// Ten posts a page, as WordPress gives them.
    fn show_paged(&self, items: &[String]) {
        self.web.serve("paged=", status(404));
        for (at, page) in items.chunks(10).enumerate() {
            let route = if at == 0 {
                "/feed$".into()
            } else {
                format!("paged={}$", at + 1)
            };
            self.web.serve(&route, rss(WORDPRESS, page));
        }
    }

    fn paths(&self) -> Vec<String> {
        let tasks = self.run(&["list", "--json"]).lines();
        tasks
            .iter()
            .map(|task| task["url"].as_str().unwrap().replace(SITE, ""))
            .collect()
    }

    fn told_of_list(&self) -> Vec<String> {
        let mut told = self.told();
        told.retain(|name| name.starts_with("list."));
        told
    }

    fn doctor(&self) -> Value {
        self.run(&["doctor"]).out.into()
    }
}

fn paths(numbers: RangeInclusive<i64>) -> Vec<String> {
    numbers.map(|number| format!("/p/{number}")).collect()
}

#[test]
fn twenty_five_posts_between_two_readings_are_found_on_wordpress_s_further_pages() {
    let blog = Blog::followed();
    blog.show_paged(&items(0..=25));
    blog.tick("1h");
    assert_eq!(blog.paths(), paths(1..=25));
    assert!(blog.told_of_list().is_empty());
}

#[test]
fn a_page_that_fails_is_told_once_and_made_up_for() {
    let blog = Blog::followed();
    let all = items(0..=12);
    blog.web.serve(
        "/feed",
        rss("<atom:link rel='next' href='/older'/>", &all[..10]),
    );
    blog.tick("1h");
    assert!(blog.told_of_list().is_empty());
    blog.ticks(2, "1h");
    assert_says(&blog.doctor(), "may have been missed");

    blog.web.serve("/older", rss("", &all[10..]));
    blog.tick("1h");
    assert_eq!(blog.paths().len(), 12);
    assert_eq!(blog.told_of_list(), ["list.gap", "list.recovered"]);
    assert!(!blog.doctor().to_string().contains("may have been missed"));
}

#[test]
fn a_feed_of_any_length_that_has_dropped_posts_says_so_once() {
    for (head, length) in [("", 3), ("", 10), (WORDPRESS, 10)] {
        let blog = Blog::followed();
        blog.web.serve("/feed", rss(head, &items(1..=12)[..length]));
        blog.web.serve("paged=", status(404));
        blog.ticks(2, "1h");
        assert_eq!(blog.told_of_list(), ["list.gap"], "{head} {length}");
    }
}

#[test]
fn a_busy_feed_that_meets_its_last_reading_has_no_gap_though_it_gives_only_days() {
    let blog = Blog::at("/feed");
    let post = |number| {
        item(
            &format!("/p/{number}"),
            &format!("Post {number}"),
            "<pubDate>2027-01-05</pubDate>",
        )
    };
    for newest in [10, 12] {
        blog.show(&Vec::from_iter((newest - 9..=newest).rev().map(post)));
        blog.tick("1h");
    }
    assert_eq!(blog.paths(), paths(1..=12));
    assert!(blog.told_of_list().is_empty());
    assert_says(&blog.events()[0]["text"], "Not all of the last 30 days");
}

#[test]
fn the_site_s_sitemap_makes_up_for_its_feed_and_brings_no_old_page() {
    let blog = Blog::followed();
    blog.show(&items(3..=5));
    blog.web.serve(
        "sitemap",
        sitemap("urlset", [paths(0..=5), vec!["/p/old".into()]].concat()),
    );
    for (path, minutes) in [("1", 1), ("2", 2), ("old", LONG_AGO)] {
        blog.web.serve(
            &format!("/p/{path}$"),
            page(&format!("Post {path}"), &page_dated(minutes)),
        );
    }
    blog.tick("1h");
    let mut found = blog.paths();
    found.sort();
    assert_eq!(found, paths(1..=5));
    assert!(blog.told_of_list().is_empty());
}

#[test]
fn a_broken_sitemap_hides_no_other_and_its_old_pages_are_not_new_once_it_answers() {
    let blog = Blog::at("/index.xml");
    blog.web.serve(
        "index.xml",
        sitemap("sitemapindex", ["/a.xml", "/b.xml", "/c.xml"]),
    );
    blog.web.serve("/[ac].xml", sitemap("urlset", ["/p/0"]));
    blog.tick("0s");
    blog.web.serve("/a.xml", sitemap("urlset", paths(0..=1)));
    blog.ticks(2, "1h");
    assert_eq!(blog.paths(), ["/p/1"]);

    blog.web
        .serve("/b.xml", sitemap("urlset", ["/p/old", "/p/2"]));
    blog.web
        .serve("/p/old", page("Post old", &page_dated(LONG_AGO)));
    blog.web.serve("/p/2", page("Post 2", &page_dated(30)));
    blog.tick("1h");
    assert_eq!(blog.paths(), paths(1..=2));
    assert_eq!(
        blog.told_of_list(),
        ["list.partial", "list.gap", "list.recovered"]
    );
}

#[test]
fn of_a_flood_of_addresses_only_those_with_recent_pages_are_taken_and_the_owner_is_told() {
    let blog = Blog::at("/sitemap.xml");
    blog.web.serve("sitemap", sitemap("urlset", ["/p/0"]));
    blog.tick("0s");
    blog.web.serve("sitemap", sitemap("urlset", paths(0..=101)));
    blog.web.serve("/p/7$", page("Post 7", &page_dated(7)));
    blog.ticks(2, "1h");
    assert_eq!(blog.paths(), ["/p/7"]);
    assert_eq!(blog.told_of_list(), ["list.partial", "list.gap"]);
}

#[test]
fn a_rebuild_publishes_nothing_though_further_pages_come_into_reach() {
    let blog = Blog::at("/feed");
    let redated = |minutes: fn(i64) -> i64| {
        let post = |number| {
            item(
                &format!("/p/{number}"),
                &format!("Post {number}"),
                &dated(minutes(number)),
            )
        };
        blog.show_paged(&Vec::from_iter((0..25).map(post)));
    };
    redated(|number| LONG_AGO - number);
    blog.tick("0s");
    redated(|_| 55);
    blog.ticks(2, "1h");
    assert!(blog.paths().is_empty() && blog.told().is_empty());
}

#[test]
fn the_page_s_own_date_outranks_the_list_s() {
    let blog = Blog::followed();
    blog.show(&items(0..=1));
    blog.web
        .serve("/p/1", page("Post 1", &page_dated(LONG_AGO)));
    blog.tick("1h");
    assert!(blog.paths().is_empty());
}

#[test]
fn a_bare_date_covers_its_own_day_and_not_the_next() {
    for (day, standing) in [
        ("2027-01-05", "verified live"),
        ("2027-01-06", "pending unknown"),
    ] {
        let blog = Blog::at("/feed");
        blog.show(&[item("/p/1", "Post 1", &format!("<pubDate>{day}</pubDate>"))]);
        blog.ok(&["add", "--account", "blog", "--title", "Post 1"]);
        blog.tick("10m");
        assert_eq!(blog.standing("1"), standing);
    }
}

#[test]
fn a_wrong_clock_takes_in_no_past_and_fails_no_awaited_post() {
    let blog = Blog::followed();
    blog.ok(&["add", "--account", "blog", "--title", "Post 1"]);
    for span in ["-4000h", "8000h", "5m", "-4000h"] {
        blog.tick(span);
    }
    blog.show(&items(0..=1));
    blog.tick("5m");
    assert_eq!(blog.paths(), ["/p/1"]);
    assert_eq!(blog.told(), ["post.verified"]);
}

#[test]
fn a_wall_before_a_weekend_asleep_and_two_after_it_are_no_alarm() {
    let blog = Blog::followed();
    blog.web.serve("/feed", status(403));
    for span in ["1h", "62h", "1h"] {
        blog.tick(span);
    }
    assert!(blog.told().is_empty());
}

#[test]
fn a_feed_s_token_is_shown_nowhere() {
    const TOKEN: &str = "key=0123456789abcdef";
    let blog = Blog::at(&format!("/feed?{TOKEN}"));
    blog.show(&[
        item(&format!("/p/1?{TOKEN}"), "Post 1", &dated(-1)),
        items(0..=0).concat(),
    ]);
    blog.ok(&["add", "--account", "blog", "--title", "Never sent"]);
    blog.ticks(2, "25h");
    assert_eq!(blog.paths(), ["/", "/p/1"]);
    assert!(blog.told().contains(&"post.failed".into()));
    blog.web
        .serve("/feed", redirect(&format!("/login?{TOKEN}")));
    blog.ticks(3, "3h");
    assert_eq!(blog.told_of_list(), ["list.down"]);
    assert!(!json!(blog.events()).to_string().contains(TOKEN));
}

#[test]
fn a_due_look_does_not_wait_for_a_list_that_stalls() {
    let blog = Blog::at("/feed");
    blog.web.serve(
        "/feed",
        status(200).set_delay(std::time::Duration::from_hours(1)),
    );
    blog.web.serve("other.example", page("Post 1", ""));
    let id = blog.add("http://other.example/p/1", &[]);
    blog.pass("10m");
    let _run = blog.start(&["run", "--once"]);
    eventually("the look", || blog.standing(&id) == "verified live");
    assert!(!blog.doctor().to_string().contains("has not answered"));
}

#[cfg(unix)]
#[test]
fn a_reading_that_is_stopped_is_made_again_at_once() {
    for args in [&["run"][..], &["run", "--once"]] {
        let blog = Blog::at("/feed");
        let stalled = status(200).set_delay(std::time::Duration::from_hours(1));
        blog.web.serve("/feed", stalled);
        blog.pass("10m");
        let runner = blog.start(args);
        eventually("the reading", || !blog.web.requests("/feed").is_empty());
        runner.stop();
        blog.show(&items(1..=1));
        blog.tick("0s");
        assert_eq!(blog.task("1")["url"], format!("{SITE}/p/1"));
    }
}

#[test]
fn a_public_feed_leads_to_no_private_address() {
    let (blog, inside) = (Blog::at("/feed"), Site::start());
    let link = format!("<item><link>{}/p/1</link>{}</item>", inside.url(), dated(0));
    blog.show(&[link]);
    let feed = format!("{SITE}/feed");
    assert_says(&blog.run(&["check", "--from", &feed]).out.into(), "private");
    blog.run(&["add", "--from", &feed]);
    blog.tick("10m");
    assert!(inside.requests("").is_empty() && blog.web.requests("127.0.0.1").is_empty());
}

#[test]
fn a_private_page_that_names_a_public_feed_opens_no_way_inside() {
    let inside = Site::start();
    let blog = Blog(Watch::with(&format!(
        "[[account]]\nname = 'blog'\nplatform = 'web'\nfollow = true\nfeed = '{}/'",
        inside.url()
    )));
    inside.serve(
        "",
        html(format!(
            "<link rel=alternate type=application/rss+xml href={SITE}/feed>"
        )),
    );
    let link = format!("<item><link>{}/p/1</link>{}</item>", inside.url(), dated(0));
    let next = format!("<atom:link rel='next' href='{}/p/older'/>", inside.url());
    blog.web.serve("/feed", rss(&next, &[link]));
    blog.tick("10m");
    assert_eq!(blog.web.requests("/feed").len(), 1);
    assert!(inside.requests("/p/").is_empty() && blog.web.requests("/p/").is_empty());
}

#[test]
fn feeds_in_any_declared_encoding_and_gzipped_sitemaps_are_read_by_find_and_as_lists() {
    let world = World::new();
    let text = format!(
        "<?xml version='1.0' encoding='big5'?><rss>{}</rss>",
        item("/p/1", "發布", "")
    );
    world.web.serve(
        "/feed",
        status(200).set_body_bytes(encoding_rs::BIG5.encode(&text).0),
    );
    let feed = format!("{SITE}/feed");
    assert_eq!(world.ok(&["find", &feed])["title"], "發布");
    assert_eq!(world.ok(&["add", "--from", &feed])["title"], "發布");

    let text = format!("<urlset><url><loc>{BLOG}</loc></url></urlset>");
    let zipped = flate2::read::GzEncoder::new(text.as_bytes(), flate2::Compression::fast());
    let zipped: Vec<u8> = std::io::Read::bytes(std::io::BufReader::new(zipped))
        .flatten()
        .collect();
    world
        .web
        .serve("xml.gz", status(200).set_body_bytes(zipped));
    assert_eq!(
        world.ok(&["find", &format!("{SITE}/sitemap.xml.gz")])["url"],
        BLOG
    );
}

#[test]
fn init_refuses_a_single_post_but_not_a_feed_that_looks_like_one() {
    let world = World::new();
    for post in [
        WECHAT,
        CSDN,
        "https://blog.example/2027/01/05/a-post/",
        "https://blog.example/?p=12",
    ] {
        world
            .run(&["init", "--follow", post])
            .assert_refused(&["is one post"]);
    }
    for list in [
        "https://dev.to/feed/me",
        "https://blog.example/posts/index.xml",
        "https://blog.example/posts/",
    ] {
        assert_eq!(world.run(&["init", "--follow", list]).code, 0, "{list}");
    }
}
