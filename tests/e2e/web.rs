//! The probe for any other site.

use crate::{pages::*, world::*};

const TITLED: [&str; 2] = ["--title", TITLE];

/// Furniture with more text than many articles have.
fn in_chrome(head: &str, main: &str) -> wiremock::ResponseTemplate {
    let filler = PROSE.repeat(6);
    html(format!(
        "{head}<div class=has-sidebar><main>{main}</main><aside><p>{filler}</p></aside></div>\
         <div id=comments><p>{filler}</p></div>"
    ))
}

#[test]
fn pages_that_are_no_article_are_told_apart_with_or_without_a_title() {
    let head = format!(
        "<title>{TITLE}</title><meta property=og:title content={TITLE}><meta property=og:type content=article>"
    );
    let under_title =
        |rest: &str| in_chrome(&head, &format!("<article><h1>{TITLE}</h1>{rest}</article>"));
    for options in [&TITLED[..], &[]] {
        World::new().assert_states(
            BLOG,
            "blog.example",
            options,
            vec![
                ("not_found", html_with(404, article(TITLE, PROSE))),
                (
                    "not_found",
                    in_chrome(
                        "<title>Page not found - Example</title>",
                        &format!("<h1>Oops! Page not found</h1><p>{}</p>", PROSE.repeat(9)),
                    ),
                ),
                ("not_found", under_title("<p>抱歉，您访问的文章不存在或已被删除</p>")),
                ("not_found", html("<script>window.location.href=\"/lander\"</script>")),
                ("removed", status(410)),
                ("removed", under_title("<p>该文章已被作者删除</p>")),
                ("under_review", under_title("<p>文章正在审核中，请稍后再来</p>")),
                ("rejected", under_title("<p>文章未通过审核</p>")),
                ("restricted", status(451)),
                ("restricted", under_title("<form><input name=post_password type=password></form>")),
                (
                    "restricted",
                    under_title(&format!("<p>{PROSE}</p><div class=site-paywall><p>Subscribe now</p></div>")),
                ),
                ("restricted", under_title(&format!("<p>{PROSE}</p><h2>This post is for paid subscribers</h2>"))),
                ("unknown", under_title("")),
                (
                    "unknown",
                    under_title(
                        "<p>You need to enable JavaScript to run this app, and to read what it has to show you.</p>",
                    ),
                ),
                ("unknown", under_title(&format!("<p hidden>{PROSE}</p>"))),
                ("unknown", html(format!("{head}<div id=app></div><script>var post = '{PROSE}'</script>"))),
                ("unknown", html(format!("{head}<script id=anubis_challenge>{{}}</script><p>{}</p>", PROSE.repeat(3)))),
                ("unknown", html("<title>Page not found</title><p>We are having technical difficulties.</p>")),
                ("unknown", html(article(TITLE, PROSE)).insert_header("cf-mitigated", "challenge")),
                ("unknown", status(200).set_body_raw(article(TITLE, PROSE), "application/pdf")),
                ("unknown", html_with(206, article(TITLE, PROSE))),
            ],
        );
    }
}

#[test]
fn alarm_words_around_or_inside_an_article_leave_it_live() {
    let quoting =
        format!("{PROSE}</p><blockquote>内容审核中</blockquote><code>_cf_chl_opt</code><p>{PROSE}");
    let around = [
        "<script src=/cdn-cgi/challenge-platform/scripts/jsd/main.js></script>",
        "<style>.gh-post-upgrade-cta{}</style>",
        "<aside>文章不存在 404 Access denied</aside><form><input type=password></form>",
        "<meta http-equiv=refresh content=300>",
        "<noscript><meta http-equiv=refresh content='0;url=/nojs'></noscript>",
    ];
    let mut pages = around
        .map(|extra| article(TITLE, &PROSE.repeat(2)) + extra)
        .to_vec();
    pages.push(article(TITLE, &quoting));
    pages.push(article(
        TITLE,
        &format!("{PROSE}</p><p class=paywall>{PROSE}"),
    ));
    for options in [&TITLED[..], &[]] {
        let cases = pages
            .iter()
            .map(|page| ("live", html(page.clone())))
            .collect();
        World::new().assert_states(BLOG, "blog.example", options, cases);
    }
}

#[test]
fn an_article_about_a_notice_is_live() {
    let world = World::new();
    for title in [
        "为什么文章一直显示“内容审核中”",
        "Fixing 404 page not found errors",
    ] {
        world.web.serve("blog.example", html(article(title, PROSE)));
        assert_eq!(
            world.check(BLOG, &["--title", title])["status"],
            "verified",
            "{title}"
        );
    }
}

#[test]
fn a_title_counts_only_as_the_page_s_own() {
    let world = World::new();
    let other = |extra: String| html(article("另一篇完全不同的文章", &PROSE.repeat(2)) + &extra);
    world.assert_states(
        BLOG,
        "blog.example",
        &TITLED,
        vec![
            ("mismatch", other(format!("<h1><a href=/2027/other>{TITLE}</a></h1>"))),
            (
                "mismatch",
                other(format!("<div class=related><h1>{TITLE}</h1></div><h2>{TITLE}</h2><input value={TITLE}>")),
            ),
            ("mismatch", html(article(&format!("{TITLE}（续）"), PROSE))),
            (
                "live",
                html(format!("<title>{TITLE} 某某网</title><table><tr><td><b>{TITLE}</b><tr><td>{PROSE}</table>")),
            ),
        ],
    );
    world.web.serve("blog.example", blog());
    assert_eq!(
        world.check(&format!("http://blog.example/find?q={TITLE}"), &TITLED)["state"],
        "unknown"
    );
}

#[test]
fn the_text_must_be_the_post_s_and_not_a_comment_s() {
    let world = World::new();
    world.web.serve(
        "blog.example",
        html(article(TITLE, PROSE) + "<div class=comment-list><p>结尾在这里</p></div>"),
    );
    world.write(
        "post.md",
        format!("---\r\ntitle: x\r\n---\r\n# {TITLE}\r\n\r\n**{PROSE}**\r\n"),
    );
    assert_eq!(
        world.check(BLOG, &["--text-file", "post.md"])["status"],
        "verified"
    );
    assert_eq!(
        world.check(BLOG, &["--text", &format!("{PROSE}\n结尾在这里")])["state"],
        "mismatch"
    );
}

#[test]
fn where_a_redirect_ends_decides_what_it_means() {
    let world = World::new();
    world.web.serve("blog.example", blog());
    world.assert_states(
        BLOG,
        "/2027/first-post$",
        &[],
        vec![
            ("not_found", redirect("/")),
            ("not_found", redirect("/2027/")),
            ("not_found", redirect("/404.html")),
            ("not_found", html("<meta http-equiv=refresh content=\"0; url='/'\">")),
            ("unknown", redirect("/wp-login.php?redirect_to=x")),
            ("unknown", redirect("/2027/some-other-post")),
            ("live", redirect("/archive/first-post.html")),
            ("live", html("<meta http-equiv=refresh content='0;URL=/archive/first-post'>")),
            ("live", html("<noscript><meta http-equiv=refresh content='0;URL=/archive/first-post'></noscript>")),
        ],
    );
    assert_eq!(world.check("http://blog.example/", &[])["state"], "unknown");
}

#[test]
fn a_list_of_teasers_is_not_a_post() {
    let world = World::new();
    let teasers: String = (1..9)
        .map(|number| {
            format!(
                "<article><h2><a href=/p/{number}>第{number}篇</a></h2><p>2027-01-0{number}</p><p>{PROSE}</p></article>"
            )
        })
        .collect();
    world.web.serve(
        "blog.example",
        html(format!("<title>Example</title>{teasers}")),
    );
    assert_eq!(world.check(BLOG, &[])["state"], "unknown");
}

#[test]
fn a_legacy_charset_is_read_and_noindex_only_warns() {
    let world = World::new();
    let page = format!(
        "<meta charset=gb2312><meta name=robots content='noindex, nofollow'>{}",
        article(TITLE, PROSE)
    );
    world.web.serve(
        "blog.example",
        status(200).set_body_raw(encoding_rs::GBK.encode(&page).0.into_owned(), "text/html"),
    );
    let verdict = world.check(BLOG, &TITLED);
    assert_eq!(verdict["status"], "verified");
    assert_says(&verdict["warnings"], "noindex");
}

#[test]
fn verbose_prints_the_signs_behind_a_verdict() {
    let world = World::new();
    world.web.serve("blog.example", blog());
    let log = world
        .run(&["check", BLOG, "--title", TITLE, "--verbose"])
        .err;
    for words in [
        "page: Article",
        "OpenGraphArticle+3",
        "TitleInHead+30",
        "gate: +1",
    ] {
        assert!(log.contains(words), "{words} in {log}");
    }
}

#[test]
fn a_bounce_that_sets_a_cookie_settles_nothing_and_replays_the_same() {
    let world = World::new();
    world
        .web
        .serve("blog.example", html("<title>Example</title>"));
    let bounce = redirect("/").append_header("set-cookie", "seen=secret-value; Path=/");
    world.web.serve("/2027/first-post$", bounce);
    let verdict = world.check(BLOG, &["--save-har", "bounce.har"]);
    assert_eq!(verdict["state"], "unknown");
    assert!(!world.read("bounce.har").contains("secret-value"));

    world.web.clear();
    let replayed = world.check(BLOG, &["--replay", "bounce.har"]);
    assert_eq!(replayed["reason"], verdict["reason"]);
}
