//! The dashboard's guards, the demo, and Chinese. A real browser drives the dashboard in `tests/clients`.

use serde_json::{Value, json};

use crate::{
    figures::example_store,
    pages::*,
    serving::{Answer, Serving, token},
    watching::Watch,
    world::{World, assert_says, finish, status},
};

pub struct Session<'a> {
    server: &'a Serving,
    cookie: String,
}

impl<'a> Session<'a> {
    pub fn of(server: &'a Serving, token: &str) -> Self {
        let answer = server.send(&format!("GET /sign-in?token={token}"), &[], "");
        let cookie = answer.headers["set-cookie"].to_str().unwrap();
        assert!(cookie.contains("HttpOnly"));
        Self {
            server,
            cookie: cookie.split(';').next().unwrap().into(),
        }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.server
            .send(&format!("GET {path}"), &[("cookie", &self.cookie)], "")
    }

    fn key(&self) -> String {
        self.get("/")
            .text
            .split("name=\"key\" value=\"")
            .nth(1)
            .unwrap()[..64]
            .into()
    }

    /// Sends a form as a browser does one with a file, which `sheet` holds.
    pub fn upload(&self, path: &str, sheet: &str, fields: &[(&str, &str)]) -> Answer {
        let part = |name: String, value: &str| {
            format!("--edge\r\ncontent-disposition: form-data; {name}\r\n\r\n{value}\r\n")
        };
        let mut body = part("name=key".into(), &self.key());
        body += &part("name=sheet; filename=list.csv".into(), sheet);
        for (name, value) in fields {
            body += &part(format!("name={name}"), value);
        }
        let headers = [
            ("cookie", &*self.cookie),
            ("content-type", "multipart/form-data; boundary=edge"),
        ];
        self.server
            .send(&format!("POST {path}"), &headers, body + "--edge--")
    }

    pub fn submit(&self, path: &str, form: &str) -> Answer {
        self.send_from("same-origin", path, format!("{form}&key={}", self.key()))
    }

    pub fn act(&self, path: &str, form: &str) -> u16 {
        self.submit(path, form).status
    }

    fn post(&self, path: &str, site: &str, form: String) -> u16 {
        self.send_from(site, path, form).status
    }

    fn send_from(&self, site: &str, path: &str, form: String) -> Answer {
        let headers = [("cookie", &*self.cookie), ("sec-fetch-site", site)];
        self.server.send(&format!("POST {path}"), &headers, form)
    }
}

#[test]
fn the_dashboard_needs_a_token_its_own_forms_and_the_right_role() {
    let watch = example_store("");
    let server = Serving::start(&watch);
    assert_eq!(
        (
            server.send("GET /", &[], "").status,
            server.send("GET /sign-in?token=pv_no", &[], "").status
        ),
        (303, 401)
    );
    assert_eq!(Serving::start(&watch).greeting["sign_in"], Value::Null);

    let owner = Session::of(
        &server,
        server.greeting["sign_in"]
            .as_str()
            .unwrap()
            .split('=')
            .nth(1)
            .unwrap(),
    );
    let (writer, other) = (
        Session::of(&server, &token(&watch, "writer", "platform")),
        Session::of(&server, &token(&watch, "other", "platform")),
    );
    let cancel = |session: &Session<'_>| format!("action=cancel&key={}", session.key());
    let refused = [
        owner.post("/posts/1", "cross-site", cancel(&owner)),
        owner.post("/posts/1", "same-site", cancel(&owner)),
        owner.post("/posts/1", "same-origin", cancel(&writer)),
        writer.post("/posts/1", "same-origin", cancel(&writer)),
        writer.post(
            "/reviews/1",
            "same-origin",
            format!("decision=approved&key={}", writer.key()),
        ),
        other.get("/posts/1").status,
        other.get("/posts/1/evidence.har").status,
    ];
    assert_eq!(refused, [403; 7]);
    for path in ["/", "/posts", "/articles", "/accounts"] {
        let shows = |session: &Session<'_>| {
            ["第一篇文章", "1474"]
                .iter()
                .any(|words| session.get(path).text.contains(words))
        };
        assert!(shows(&writer) && !shows(&other), "{path}");
    }
    assert_eq!(
        (
            owner.post("/posts/1", "same-origin", cancel(&owner)),
            &watch.task("1")["status"]
        ),
        (303, &json!("cancelled"))
    );
}

#[test]
fn what_needs_attention_comes_first_and_long_lists_are_paged() {
    let watch = Watch::new();
    watch.web.serve("example", status(410));
    watch.hook.serve("", status(500));
    crate::runner::add_posts(&watch, 60, 2);
    watch.ok(&[
        "job",
        "start",
        "--name",
        "<b>late</b>",
        "--agent",
        "writer",
        "--due",
        "1m",
    ]);
    watch.ticks(2, "5m");
    let server = Serving::start(&watch);
    let owner = Session::of(&server, &token(&watch, "me", "owner"));
    let overview = owner.get("/").text;
    let attention = overview
        .split("Needs attention")
        .nth(1)
        .unwrap()
        .split("Add posts")
        .next()
        .unwrap();
    assert!(
        ["failed", "overdue", "undelivered", "&lt;b&gt;late"]
            .iter()
            .all(|words| attention.contains(words)),
        "{attention}"
    );
    let pages = [
        "/posts?status=failed",
        "/posts?status=failed&before=11",
        "/posts?status=verified",
    ]
    .map(|path| owner.get(path).text);
    assert_eq!(
        pages
            .each_ref()
            .map(|page| page.matches("href=\"/posts/").count()),
        [50, 10, 0]
    );
    assert!(pages[0].contains("before=11"));
}

#[test]
fn the_demo_tells_the_whole_story_and_touches_nothing() {
    let world = World::new();
    let lines = world.run(&["demo", "--json"]).lines();
    let of = |key: &str, path: &str| {
        lines
            .iter()
            .filter_map(|line| line.get(key)?.pointer(path).cloned())
            .collect::<Value>()
    };
    assert_eq!(
        of("task", "/status"),
        json!([
            "verified", "verified", "failed", "lost", "unknown", "verified"
        ])
    );
    assert_eq!(
        of("notification", "/type"),
        json!([
            "post.added",
            "post.verified",
            "post.verified",
            "post.failed",
            "post.verified",
            "article.settled",
            "article.settled",
            "post.found",
            "post.verified",
            "article.settled",
            "post.unknown",
            "post.lost"
        ])
    );
    assert_eq!(
        (
            of("snapshot", "/content/left_out_count"),
            of("gate", "/pass")
        ),
        (json!([3]), json!([false, true]))
    );
    assert!(!world.path("store.db").exists() && world.web.requests("").is_empty());

    let chinese = finish(world.command(&["demo"]).env("LANG", "zh_CN.UTF-8"));
    assert!(
        chinese.code == 0
            && chinese.out.contains("模拟")
            && chinese.out.contains("已拒绝")
            && chinese.out.contains("已通过"),
        "{}",
        chinese.out
    );
    assert_eq!(
        regex::Regex::new(r"[a-z]+ [a-z]+ [a-z]+")
            .unwrap()
            .find(&chinese.out),
        None
    );
}

#[test]
fn chinese_reaches_verdicts_and_notifications_and_leaves_json_alone() {
    let watch = Watch::with("language = 'zh'");
    watch.play(&["wechat"]);
    watch
        .web
        .serve("/s/", wechat_notice("该内容已被发布者删除"));
    assert!(
        watch
            .run(&["check", WECHAT])
            .out
            .starts_with("❌ 未通过  微信公众号")
    );
    assert_says(&watch.check(WECHAT, &[])["reason"], "its author deleted it");
    watch.add(WECHAT, &["--title", "it is private"]);
    watch.ticks(2, "5m");
    let event = watch.events().pop().unwrap();
    assert_eq!(
        event["text"],
        format!(
            "未通过：已被作者删除，提示为“该内容已被发布者删除”\n《it is private》 {WECHAT} （监测 1）"
        )
    );
    assert_eq!(event["task"]["status"], "failed");
}

#[test]
fn init_writes_a_configuration_that_works_with_every_line_switched_on() {
    let world = World::new();
    world.run(&["init"]).assert_refused(&["--force"]);
    world.ok(&["init", "--force"]);
    world.write(
        "config.toml",
        regex::Regex::new(r"(?m)^#([^ ])")
            .unwrap()
            .replace_all(&world.read("config.toml"), "$1")
            .as_bytes(),
    );
    assert!(
        world
            .run(&["platforms", "--json"])
            .lines()
            .iter()
            .any(|platform| platform["name"] == "weibo" && platform["browser"] == false)
    );
    assert!(
        world
            .run(&["completions", "zsh"])
            .out
            .contains("published-at")
    );
}

#[test]
fn a_platforms_name_finds_the_same_tasks_on_every_face() {
    let world = World::new();
    world.run(&[
        "add",
        "https://blog.csdn.net/a/article/details/1",
        "https://blog.example/p/1",
    ]);
    let owner = token(&world, "me", "owner");
    let server = Serving::start(&world);

    assert_eq!(
        world
            .run(&["list", "--json", "--platform", "CSDN"])
            .lines()
            .len(),
        1
    );
    let listed = server
        .api(&owner, "GET /tasks?platform=CSDN", Value::Null)
        .json();
    assert_eq!(listed["items"].as_array().unwrap().len(), 1);
    let page = Session::of(&server, &owner)
        .get("/posts?platform=CSDN")
        .text;
    assert!(page.contains("href=\"/posts/1\""));
    assert!(!page.contains("href=\"/posts/2\""));
}

#[test]
fn a_printed_link_may_be_pasted_and_returns_to_the_page_that_was_asked_for() {
    let world = World::new();
    let server = Serving::start(&world);
    let link = world.ok(&["token", "link", "--url", &server.url])["sign_in"].clone();
    let pasted = url::form_urlencoded::Serializer::new(String::new())
        .append_pair("token", link.as_str().unwrap())
        .finish();
    let turned_away = server.send("GET /posts?status=lost", &[], "");
    let cookie = turned_away.headers["set-cookie"].to_str().unwrap();
    let cookie = cookie.split(';').next().unwrap();
    let elsewhere = cookie.replace("%2Fposts", "%2F%2Fevil.example");
    for (cookie, reached) in [(cookie, "/posts?status=lost"), (&elsewhere, "/")] {
        let signed_in = server.send("POST /sign-in", &[("cookie", cookie)], pasted.clone());
        assert_eq!(signed_in.headers["location"], reached);
    }
}
