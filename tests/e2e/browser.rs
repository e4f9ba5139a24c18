//! A real Chromium, against loopback sites.

use std::{process::Stdio, time::Duration};

use serde_json::{Value, json};

use crate::{
    pages::*,
    serving::{Serving, token},
    world::{Site, World, assert_says, eventually, finish, html, html_with, json, redirect},
};

/// `None`, and a line that says so, where there is no browser.
pub fn with_browser(toml: &str) -> Option<World> {
    let world = World::new();
    if !world
        .run(&["doctor", "--json"])
        .lines()
        .iter()
        .any(|line| line["check"] == "browser" && line["status"] == "ok")
    {
        crate::cluster::leave_out("a browser");
        return None;
    }
    world.configure(toml);
    Some(world)
}

fn check(world: &World, url: &str, options: &[&str]) -> Value {
    world
        .run(&[&["check", "--json", "--browser", url], options].concat())
        .json()
}

fn drawing(markup: &str, after: u32) -> String {
    format!(
        "<body><div id=app></div><script>setTimeout(() => app.innerHTML = {}, {after})</script>",
        json!(markup)
    )
}

#[test]
fn a_wall_that_sets_a_guest_cookie_is_passed_and_each_check_starts_empty() {
    let Some(world) = with_browser("[platform.weibo]\nbrowser = true") else {
        return;
    };
    world.play(&["weibo"]);
    let wall = "<title>Sina Visitor System</title>\
        <script>fetch('/visitor', {method: 'POST', body: 'a=1'})\
        .then(() => setTimeout(() => location.reload(), 1500))</script>";
    world.web.answer("weibo", move |request| {
        match request
            .headers
            .get("cookie")
            .is_some_and(|cookie| cookie.to_str().unwrap().contains("SUB=guest"))
        {
            _ if request.url.path() == "/visitor" => {
                html("").append_header("set-cookie", "SUB=guest; Path=/; Max-Age=9999")
            }
            true if request.url.path().contains("getIndex") => {
                weibo_timeline(&[(WEIBO_ID, "Tue Jan 05")])
            }
            true => json(json!({"ok": 1, "data": weibo_post(WEIBO_ID, "下午好")})),
            false => html(wall),
        }
    });
    let verdict = world.ok(&["check", WEIBO, "--text", "下午好", "--save-har", "look.har"]);
    assert!(verdict["browser"] == true && !world.read("look.har").contains("SUB=guest"));
    assert_eq!(world.ok(&["check", "--replay", "look.har"]), verdict);

    // One after the other, in one browser.
    let (server, token) = (Serving::start(&world), token(&world, "me", "owner"));
    (0..2).for_each(|_| {
        assert_eq!(
            server
                .api(&token, "POST /check", json!({"url": WEIBO}))
                .json()["status"],
            "verified"
        )
    });
    assert_eq!(
        world
            .web
            .requests("/visitor")
            .iter()
            .filter(|request| request.body == b"a=1")
            .count(),
        3
    );
}

#[test]
fn scripts_may_draw_a_post_a_notice_or_a_captcha() {
    let Some(world) = with_browser("") else {
        return;
    };
    world.play(&["wechat"]);
    world
        .web
        .serve("first-post", html(drawing(&article(TITLE, PROSE), 2000)));
    assert_eq!(world.check(BLOG, &["--title", TITLE])["status"], "unknown");
    let verdict = check(&world, BLOG, &["--title", TITLE]);
    assert_eq!(
        json!([verdict["status"], verdict["browser"]]),
        json!(["verified", true]),
        "{verdict}"
    );

    world.web.serve(
        "/s/",
        html(drawing(
            "<div class='weui-msg'><h2 class='weui-msg__title'>该内容已被发布者删除</h2></div>",
            300,
        )),
    );
    assert_eq!(check(&world, WECHAT, &[])["state"], "removed");
    world.web.serve("/s/", wechat_captcha());
    assert_says(
        &check(&world, WECHAT, &[])["reason"],
        "a browser met it too",
    );
    world.web.serve("/s/", wechat_article());
    assert_eq!(check(&world, WECHAT, &[])["browser"], false);
}

#[test]
fn a_page_that_never_settles_is_unknown_unless_it_shows_the_post() {
    let Some(world) = with_browser("request_timeout = '8s'") else {
        return;
    };
    let ticking =
        "<p id=clock></p><script>setInterval(() => clock.textContent = Date.now(), 50)</script>";
    world.web.serve(
        "/busy",
        html(format!("{ticking}{}", drawing("<h1>404 Not Found</h1>", 0))),
    );
    world
        .web
        .serve("/stuck", html("<script>alert(1); for (;;);</script>"));
    world.web.serve(
        "/post",
        html(format!("{}{ticking}", drawing(&article(TITLE, PROSE), 0))),
    );
    let verdicts = world
        .run(&[
            "check",
            "--json",
            "--browser",
            "--title",
            TITLE,
            "http://a.example/busy",
            "http://b.example/stuck",
            "http://c.example/post",
        ])
        .lines();
    verdicts[..2]
        .iter()
        .for_each(|verdict| assert_says(&verdict["reason"], "did not settle"));
    assert_eq!(verdicts[2]["status"], "verified");
}

#[test]
fn a_public_page_reaches_no_private_address_through_the_browser() {
    let Some(world) = with_browser("") else {
        return;
    };
    let inside = Site::start();
    inside.serve("", blog());
    let (url, socket) = (inside.url(), inside.url().replace("http", "ws"));
    let tries = format!(
        "fetch('{url}/a'); fetch('/hop'); new WebSocket('{socket}/b'); \
            new Worker(URL.createObjectURL(new Blob([`fetch('{url}/c')`]))); open('{url}/d')"
    );
    world.web.serve("/hop", redirect(&url));
    world.web.serve(
        "first-post",
        html(format!(
            "<iframe src='{url}/e'></iframe><script src='{url}/f'>\
        </script><script>{tries}; setTimeout(() => location = '{url}/g', 900)</script>"
        )),
    );
    assert_says(&check(&world, BLOG, &[])["reason"], "private");
    assert!(inside.requests("").is_empty() && world.web.requests("127.0.0.1").is_empty());
    assert!(
        world
            .web
            .requests("")
            .iter()
            .all(|request| request.url.host_str() == Some("blog.example"))
    );
}

/// The processes whose command line names this folder.
#[cfg(target_os = "linux")]
fn processes(folder: &std::path::Path) -> Vec<(String, String)> {
    let all = std::fs::read_dir("/proc").unwrap().flatten();
    let lines = all.filter_map(|entry| {
        Some((
            entry.file_name().into_string().ok()?,
            std::fs::read_to_string(entry.path().join("cmdline")).ok()?,
        ))
    });
    lines
        .filter(|(_, line)| line.contains(folder.to_str().unwrap()))
        .collect()
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_browser_costs_one_unknown_and_nothing_is_left_over() {
    let Some(world) = with_browser("[platform.web]\npoll_every = '1s'") else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let start = |options: &[&str]| {
        world.web.clear();
        world
            .web
            .serve("first-post", html("<script src=/slow.js></script>"));
        world
            .web
            .serve("slow.js", html("").set_delay(Duration::from_secs(15)));
        let mut command = world.command(
            &[
                &["check", "--json", "--browser", BLOG, "--title", TITLE],
                options,
            ]
            .concat(),
        );
        let child = command
            .env("TMPDIR", folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        eventually("the browser's request", || {
            !world.web.requests("slow.js").is_empty()
        });
        child
    };
    let is_clean = || {
        processes(folder.path()).is_empty() && folder.path().read_dir().unwrap().next().is_none()
    };

    let child = start(&["--wait", "2m"]);
    world
        .web
        .serve("first-post", html(drawing(&article(TITLE, PROSE), 0)));
    let browser = processes(folder.path())
        .into_iter()
        .filter(|(_, line)| !line.contains("pubverify-browser"))
        .map(|(id, _)| id);
    finish(
        std::process::Command::new("kill")
            .arg("-KILL")
            .args(browser),
    );
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr)
                .matches("the browser crashed")
                .count()
                == 1,
        "{output:?}"
    );
    eventually("a clean end", is_clean);

    drop(crate::world::Daemon(start(&[])));
    eventually("a clean end after pubverify was killed", is_clean);
}

#[test]
fn with_no_browser_the_reason_says_how_to_get_one() {
    let world = World::new();
    world.configure("[browser]\npath = 'no-such-browser'");
    world.web.serve(
        "first-post",
        html_with(403, "<title>Just a moment...</title>"),
    );
    assert_says(&check(&world, BLOG, &[])["reason"], "install one");
}

#[test]
fn a_hash_route_is_judged_as_its_scripts_draw_it() {
    let Some(world) = with_browser("") else {
        return;
    };
    let post = json!(format!(
        "<article><h1>{TITLE}</h1><p>{}</p></article>",
        PROSE.repeat(6)
    ));
    let front = json!(article("欢迎来到小站", &PROSE.repeat(6)));
    let router =
        format!("document.body.innerHTML = location.hash == '#/post/1' ? {post} : {front}");
    world.web.serve(
        "app.example",
        html(format!("<body><script>{router}</script>")),
    );

    let options = ["--title", TITLE, "--save-har", "look.har"];
    let verdict = check(&world, "http://app.example/#/post/1", &options);
    assert_eq!(verdict["status"], "verified", "{verdict}");
    assert_eq!(world.ok(&["check", "--replay", "look.har"]), verdict);
    assert_eq!(
        check(&world, "http://app.example/#/post/2", &[])["state"],
        "unknown"
    );
}

#[test]
fn a_cookie_check_is_passed_by_the_browser_alone() {
    let Some(world) = with_browser("") else {
        return;
    };
    let has_cookie = |request: &wiremock::Request| request.headers.contains_key("cookie");
    world
        .web
        .serve("blog.example/$", html(article("欢迎来到小站", PROSE)));
    world.web.answer("/cookie-check", move |request| {
        redirect(if has_cookie(request) { BLOG } else { "/" })
    });
    world
        .web
        .answer("first-post$", move |request| match has_cookie(request) {
            true => blog(),
            false => redirect("/cookie-check").append_header("set-cookie", "ok=1; Path=/"),
        });
    let plain = world.check(BLOG, &["--title", TITLE]);
    assert_eq!(plain["state"], "unknown");
    assert_says(&plain["reason"], "try --browser");
    assert_eq!(
        check(&world, BLOG, &["--title", TITLE])["status"],
        "verified"
    );
}

#[test]
fn the_browser_s_requests_carry_the_headers_that_it_would_send_itself() {
    let Some(world) = with_browser("") else {
        return;
    };
    // Browsers send these to secure addresses only, and loopback is one.
    let site = Site::start();
    site.serve("first-post", html("<script src=/draw.js></script>"));
    check(&world, &format!("{}/first-post", site.url()), &[]);
    let page = site.requests("first-post").pop().unwrap().headers;
    assert_eq!(page["sec-fetch-mode"], "navigate");
    assert!(page["sec-ch-ua"].to_str().unwrap().contains("Chromium"));
    assert_eq!(
        site.requests("draw.js")[0].headers["sec-fetch-site"],
        "same-origin"
    );
}

#[test]
fn an_endpoint_is_called_from_a_page_of_its_site() {
    let Some(world) = with_browser("") else {
        return;
    };
    world.play(&["weibo"]);
    world.web.serve("weibo.com/$", html("<p>微博</p>"));
    world.web.answer("/ajax/statuses/show", |request| {
        let has = |name| request.headers.contains_key(name);
        let is_navigation = has("upgrade-insecure-requests");
        if has("cookie") && has("x-requested-with") && !is_navigation {
            json(weibo_post(WEIBO_ID, "下午好"))
        } else {
            html_with(403, "Forbidden")
        }
    });
    let verdict = check(&world, WEIBO, &["--skip", "profile"]);
    assert_eq!(verdict["status"], "verified", "{verdict}");
}

#[cfg(unix)]
#[test]
fn a_browser_is_started_unasked_only_where_it_helps_and_has_its_sandbox() {
    use std::{
        fs::{Permissions, copy, set_permissions},
        os::unix::{
            fs::{MetadataExt, PermissionsExt},
            process::CommandExt,
        },
    };
    const NOBODY: u32 = 65534;

    let mut world = World::new();
    world.write("browser", "#!/bin/sh\necho I was started >&2\n");
    for name in ["", "browser"] {
        set_permissions(world.path(name), Permissions::from_mode(0o755)).unwrap();
    }
    let is_root = world.path("browser").metadata().unwrap().uid() == 0;
    if is_root {
        // Another user may not reach the folder of the build.
        copy(&world.binary, world.path("pubverify")).unwrap();
        world.binary = world.path("pubverify");
    }
    let is_started = |url, settings: &str, as_root: bool| {
        world.configure(&format!(
            "[platform.csdn]\nprobe.browser_helps = true\n{settings}"
        ));
        let mut command = world.command(&["check", url]);
        command.env("PUBVERIFY_BROWSER", world.path("browser"));
        if is_root && !as_root {
            command.uid(NOBODY);
        }
        let ran = finish(&mut command);
        assert_eq!(ran.code, 4, "{}", ran.err);
        ran.out.contains("I was started")
    };
    assert!(is_started(CSDN, "", false));
    assert!(!is_started(CSDN, "browser = false", false));
    assert!(!is_started(BLOG, "", false));
    assert_eq!(is_started(CSDN, "", true), !is_root);
    assert!(is_started(CSDN, "browser = true", true));
}
