//! Setting up in the dashboard, and what is safe by default.

use serde_json::json;

use crate::{
    dashboard::Session,
    pages::{BLOG, blog},
    serving::{Serving, token},
    world::{Site, World, eventually, json, status},
};

const FEED: &str = "http://blog.example/feed.xml";

fn form(fields: &[(&str, &str)]) -> String {
    let mut form = url::form_urlencoded::Serializer::new(String::new());
    form.extend_pairs(fields).finish()
}

fn serve_a_blog(world: &World) {
    let item = format!(
        "<item><title>第一篇</title><link>{BLOG}</link><pubDate>2027-01-05T07:00:00Z</pubDate></item>"
    );
    let feed = format!("<rss version='2.0'><channel>{item}</channel></rss>");
    world.web.serve(
        "feed.xml",
        status(200).set_body_raw(feed, "application/xml"),
    );
    world.web.serve("first-post", blog());
}

#[test]
fn the_owner_gets_from_no_file_to_a_message_in_the_chat_with_no_restart() {
    let world = World::new();
    world.write("config.toml", "# 我的配置\ntimezone = 'UTC' # 别改\n");
    serve_a_blog(&world);
    let chat = Site::start();
    chat.serve("", json(json!({"code": 0})));
    let server = Serving::start(&world);
    let owner = Session::of(&server, &token(&world, "me", "owner"));

    let general = [
        ("language", "zh-CN"),
        ("timezone", "Asia/Shanghai"),
        ("at", "22:00"),
    ];
    assert_eq!(owner.act("/settings", &form(&general)), 303);
    assert!(owner.get("/settings").text.contains("时区"));

    let address = format!("{}/hook/s3cret-path", chat.url());
    let channel = [
        ("url", address.as_str()),
        ("kind", "feishu"),
        ("secret", "s3cret-key"),
    ];
    assert_eq!(owner.act("/settings/channel", &form(&channel)), 303);
    assert_eq!(owner.act("/settings/channel/test?name=feishu", ""), 200);
    assert_eq!(chat.requests("s3cret-path").len(), 1);
    for page in ["/settings", "/settings/channel?name=feishu"] {
        assert!(!owner.get(page).text.contains("s3cret"));
    }

    let link = form(&[("link", FEED)]);
    assert!(
        owner
            .get(&format!("/settings/follow?{link}"))
            .text
            .contains("第一篇")
    );
    assert_eq!(owner.act("/settings/follow", &link), 303);
    let goal = [
        ("platform", "web"),
        ("follow", "on"),
        ("follower_target", "1800"),
        ("target_date", "2027-02-28"),
    ];
    assert_eq!(
        owner.act("/settings/account?name=blog-example", &form(&goal)),
        303
    );
    eventually("the feed's post is watched", || {
        owner.get("/posts").text.contains("/posts/1")
    });

    let file = world.read("config.toml");
    for kept in [
        "# 我的配置",
        "timezone = \"Asia/Shanghai\" # 别改",
        "follower_target = 1800",
        FEED,
    ] {
        assert!(file.contains(kept), "{kept} not in {file}");
    }
    assert!(!world.run(&["audit"]).out.contains("s3cret"));
}

#[test]
fn a_form_changes_only_its_own_keys_and_nothing_that_a_runner_would_refuse() {
    let world = World::new();
    world.configure(
        "# 账号\n[[account]]\nname = 'a'\nplatform = 'web'\n# 笔名\nauthor = '甲'\n\
         [[channel]]\nname = 'c'\nkind = 'webhook'\nurl = 'http://hooks.example/1'\nsecret_env = 'HOME'\n",
    );
    let before = world.read("config.toml");
    let server = Serving::start(&world);
    let owner = Session::of(&server, &token(&world, "me", "owner"));
    let director = Session::of(&server, &token(&world, "boss", "director"));

    assert_eq!(director.get("/settings").status, 403);
    assert_eq!(director.act("/settings/account?name=a", "remove=1"), 403);
    assert_eq!(
        director.act("/settings/follow", &form(&[("link", FEED)])),
        403
    );
    for (path, refused) in [
        ("/settings", "timezone=Mars"),
        (
            "/settings/account?name=a",
            "platform=web&follower_target=many",
        ),
        ("/settings/account", "name=a&platform=web"),
        ("/settings/channel", "url=http://unknown.example/"),
    ] {
        assert_eq!(owner.act(path, refused), 400, "{refused}");
    }
    assert_eq!(
        owner.act("/settings/follow", "link=http://127.0.0.1:1/feed"),
        403
    );
    assert_eq!(world.read("config.toml"), before);

    assert_eq!(
        owner.act("/settings/account?name=a", "platform=web&collect=rm"),
        303
    );
    assert_eq!(
        owner.act(
            "/settings/channel?name=c",
            "kind=webhook&url=http://other.example/&url_env=HOME"
        ),
        303
    );
    let file = world.read("config.toml");
    assert!(
        file.contains("# 笔名") && !file.contains("collect") && !file.contains("HOME"),
        "{file}"
    );
    assert_eq!(owner.act("/settings/account?name=a", "remove=1"), 303);
    let file = world.read("config.toml");
    assert!(
        file.contains("# 账号") && !file.contains("[[account]]"),
        "{file}"
    );
}

#[test]
fn an_agent_s_page_gives_its_mcp_settings() {
    let world = World::new();
    let server = Serving::start(&world);
    let owner = Session::of(&server, &token(&world, "me", "owner"));
    assert_eq!(
        owner.act("/settings/agent", "name=writer&role=platform"),
        303
    );
    let page = owner.get("/settings/agent?name=writer").text;
    for part in ["mcpServers", "--as", "config.toml"] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(owner.act("/settings/agent/token?name=writer", ""), 200);
    assert_eq!(
        world
            .run(&["token", "list", "--json"])
            .lines()
            .last()
            .unwrap()["agent"],
        "writer"
    );
}

#[test]
fn signing_out_ends_the_cookie_and_spares_the_token() {
    let world = World::new();
    let server = Serving::start(&world);
    let secret = token(&world, "me", "owner");
    let (one, other) = (Session::of(&server, &secret), Session::of(&server, &secret));
    assert_eq!(one.act("/sign-out", ""), 303);
    assert_eq!([one.get("/").status, other.get("/").status], [303, 200]);
    world.ok(&["token", "revoke", &secret]);
    assert_eq!(other.get("/").status, 303);
    assert!(server.send("GET /sign-in", &[], "").text.contains("--db"));
}

#[cfg(unix)]
#[test]
fn a_new_store_and_configuration_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    let world = World::new();
    std::fs::remove_file(world.path("config.toml")).unwrap();
    world.ok(&["init"]);
    world.ok(&["--db", "new.db", "add", BLOG]);
    for name in ["config.toml", "new.db"] {
        let mode = world.path(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{name}");
    }
}

#[test]
fn a_running_process_stops_writing_to_a_store_that_a_newer_one_has_upgraded() {
    let mut world = World::new();
    world.db = world.path("store.db").display().to_string();
    let secret = token(&world, "me", "owner");
    let server = Serving::start(&world);
    let store = rusqlite::Connection::open(&world.db).unwrap();
    store.pragma_update(None, "user_version", 999).unwrap();
    assert_eq!(
        server
            .api(&secret, "POST /tasks", json!({"url": BLOG}))
            .status,
        500
    );
    let tasks: i64 = store
        .query_row("SELECT COUNT(*) FROM tasks", [], |row| row.get(0))
        .unwrap();
    assert_eq!(tasks, 0);
}
