//! Retries, limits and the guard against private addresses.

mod wire;

use std::{io::Write, time::Duration};

use crate::{pages::*, world::*};

fn reason_for(response: wiremock::ResponseTemplate) -> (serde_json::Value, usize) {
    let world = World::new();
    world.web.serve("blog.example", response);
    let verdict = world.check(BLOG, &[]);
    assert_eq!(verdict["state"], "unknown");
    (verdict["reason"].clone(), world.web.requests("").len())
}

#[test]
fn only_passing_errors_are_retried() {
    let world = World::new();
    world.web.serve_in_turn(
        "blog.example",
        vec![
            status(502),
            status(429).insert_header("retry-after", "1"),
            blog(),
        ],
    );
    assert_eq!(world.check(BLOG, &[])["status"], "verified");
    let agent = world.web.requests("")[0].headers["user-agent"]
        .to_str()
        .unwrap()
        .to_owned();
    assert!(
        agent.starts_with("Mozilla/5.0")
            && agent.ends_with(concat!("pubverify/", env!("CARGO_PKG_VERSION")))
    );
    assert_eq!(reason_for(status(403)).1, 1);
    assert_eq!(reason_for(status(503)).1, 3);
}

#[test]
fn a_long_retry_after_is_reported_and_spares_the_host() {
    let world = World::playing(&["weibo"]);
    world
        .web
        .serve("weibo.cn", status(429).insert_header("retry-after", "3600"));
    assert_says(&world.check(WEIBO, &[])["reason"], "1 h (Retry-After)");
    assert_eq!(world.web.requests("weibo.cn").len(), 1);
}

#[test]
fn a_stall_ends_at_the_timeout_and_is_not_retried() {
    let world = World::new();
    world.configure("request_timeout = '1s'");
    world
        .web
        .serve("blog.example", blog().set_delay(Duration::from_secs(30)));
    assert_says(&world.check(BLOG, &[])["reason"], "timed out");
    assert_eq!(world.web.requests("").len(), 1);
}

#[test]
fn endless_redirects_name_their_limit() {
    let (looping, _) = reason_for(redirect(BLOG));
    assert_says(&looping, "redirect loop");
    assert_says(&looping, "try --browser");
    let world = World::new();
    world.web.answer("blog.example", |request| {
        redirect(&format!("{}x", request.url))
    });
    assert_says(&world.check(BLOG, &[])["reason"], "10 redirects");
    world.web.answer("blog.example", |request| {
        html(format!(
            "<meta http-equiv=refresh content='0;url={}x'>",
            request.url
        ))
    });
    assert_says(&world.check(BLOG, &[])["reason"], "10 redirects");
}

#[test]
fn oversized_and_overnested_bodies_name_their_limit() {
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&vec![b' '; 20 << 20]).unwrap();
    let bomb = status(200)
        .set_body_raw(zipped.finish().unwrap(), "text/html")
        .insert_header("content-encoding", "gzip");
    assert_says(&reason_for(bomb).0, "16 MiB");
    assert_says(
        &reason_for(html("<div>".repeat(200_000))).0,
        "nesting limit",
    );
    assert_says(&reason_for(html("[".repeat(200_000) + "]")).0, "nesting");
    assert_says(
        &reason_for(html(format!("<p {}>", "a ".repeat(200_000)))).0,
        "attributes",
    );
}

#[test]
fn a_very_long_article_is_still_live() {
    let world = World::new();
    let body = format!("{}</p><p>", PROSE.repeat(10)).repeat(3_700);
    assert!(body.len() > 8_000_000);
    world.web.serve("blog.example", html(article(TITLE, &body)));
    assert_eq!(world.check(BLOG, &["--title", TITLE])["status"], "verified");
}

#[test]
fn a_public_page_cannot_lead_to_a_private_address() {
    let (world, inside) = (World::new(), Site::start());
    inside.serve("", blog());
    let by_address = format!("{}/2027/first-post", inside.url());
    let by_name = by_address.replace("127.0.0.1", "localhost");
    for response in [
        redirect(&by_address),
        redirect(&by_name),
        html(format!(
            "<meta http-equiv=refresh content='0;url={by_address}'>"
        )),
    ] {
        world.web.serve("blog.example", response);
        assert_says(&world.check(BLOG, &[])["reason"], "private or loopback");
    }
    assert!(inside.requests("").is_empty());

    let typed = world.check(&by_address, &[]);
    assert_eq!(typed["status"], "verified");
    assert_says(&typed["warnings"], "says nothing of what the public sees");
}

#[test]
fn a_refresh_header_is_followed_unless_the_page_is_the_post() {
    let world = World::new();
    world.web.serve("/2027/second-post", blog());
    world.web.serve("/home", status(404));
    let cases = vec![
        (
            "live",
            html("").insert_header("refresh", "0; url=/2027/second-post"),
        ),
        (
            "live",
            html("Moved").insert_header("refresh", "5;URL='/2027/second-post'"),
        ),
        (
            "unknown",
            html("").insert_header("refresh", "600; url=/home"),
        ),
        ("live", blog().insert_header("refresh", "600; url=/home")),
        ("live", blog().insert_header("refresh", "0; url=first-post")),
        ("not_found", blog().insert_header("refresh", "0; url=/home")),
        (
            "not_found",
            status(404).insert_header("refresh", "0; url=/2027/second-post"),
        ),
    ];
    world.assert_states(BLOG, "first-post", &["--title", TITLE], cases);
}
