//! With `language = "zh"`, a person reads no English prose, and a program reads the same JSON as ever.

use regex::Regex;

use crate::{
    dashboard::Session,
    released::{released_world, story},
    serving::{Serving, token},
    world::{World, html},
};

fn chinese_world() -> World {
    let world = released_world();
    let config = world
        .read("config.toml")
        .replace("language = \"en\"", "language = \"zh\"");
    world.write("config.toml", config);
    let says = Regex::new("says = (.*)").unwrap();
    let platform = world.read("platforms/news.toml");
    let platform = says.replace_all(&platform, "says = { en = $1, zh = '页面上的提示' }");
    world.write("platforms/news.toml", platform.as_bytes());
    world
}

/// The lines that hold an English status, or two English words in a row outside a command, a link or a name.
fn english_in(text: &str) -> Vec<String> {
    let not_prose =
        Regex::new(r"`[^`]*`|pubverify( [a-z-]+)+|https?://\S+|--[a-z-]+( [a-z]+)?|\S*[._/=]\S+")
            .unwrap();
    let prose =
        Regex::new(r"\b[A-Za-z][a-z]+ [a-z]{2,}\b|\b(verified|pending|failed|unknown|lost)\b")
            .unwrap();
    let lines = text
        .lines()
        .filter(|line| prose.is_match(&not_prose.replace_all(line, "#")));
    lines.map(String::from).collect()
}

const COMMANDS: &[&str] = &[
    "--help",
    "list",
    "show 1",
    "show 2",
    "show 3",
    "show 4",
    "show 5",
    "look 1",
    "cancel 7",
    "check http://news.example/post/1 --title 另一篇",
    "check http://news.example/post/4",
    "check http://blog.example/p/1",
    "check --from list.csv --output results.csv",
    "add --from list.csv",
    "export export.csv",
    "notify list --all",
    "notify retry",
    "notify test --channel team",
    "job list",
    "job show 1",
    "review list",
    "audit",
    "token list",
    "counts import counts.csv --account main --source 创作中心",
    "kpi snapshot --account main --from 2027-01-07 --to 2027-01-08 --format markdown",
    "report",
    "platforms",
    "doctor",
    "db backup backup.db",
    "init",
    "init openclaw folder",
    // Mistakes and refusals.
    "chek",
    "check --titel 标题",
    "check 不是链接",
    "check --wait 很久 http://news.example/post/1",
    "list --platform 不存在",
    "show 99",
    "cancel 1 --as writer",
    "review approve 1 --as writer",
    "job finish 99",
];

#[test]
fn commands_pages_and_notifications_hold_no_english() {
    let world = chinese_world();
    story::play(&world);
    world.write(
        "list.csv",
        "链接,标题,发布日期\nhttp://news.example/post/1,第 1 篇,某天\n待定,第 2 篇,\n",
    );

    let mut shown = Vec::new();
    for command in COMMANDS {
        let ran = world.run(&command.split(' ').collect::<Vec<_>>());
        // Lines of the log start with their time, and stay in English.
        let notes = ran.err.lines().filter(|line| !line.starts_with("20"));
        let text: Vec<&str> = ran.out.lines().chain(notes).collect();
        shown.push((command.to_string(), text.join("\n")));
    }
    for request in world.web.requests("hooks.example/team") {
        let event: serde_json::Value = request.body_json().unwrap();
        shown.push((
            event["type"].to_string(),
            event["text"].as_str().unwrap().into(),
        ));
    }
    let server = Serving::start(&world);
    let session = Session::of(&server, &token(&world, "me", "owner"));
    let tags = Regex::new("<[^>]*>").unwrap();
    for path in
        "/ /posts /posts/1 /posts/2 /posts/99 /posts?platform=x /articles /accounts /reviews"
            .split(' ')
    {
        shown.push((
            path.into(),
            tags.replace_all(&session.get(path).text, "\n").into(),
        ));
    }

    let mut faults = Vec::new();
    for (source, text) in shown {
        faults.extend(
            english_in(&text)
                .iter()
                .map(|line| format!("{source}: {line}")),
        );
    }
    faults.dedup();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn json_keeps_its_english() {
    let world = chinese_world();
    world
        .web
        .serve("/post/3$", html("<p class=notice>已删除</p>"));
    world.run(&["add", "http://news.example/post/3"]);
    world.run(&["look", "1"]);
    let reason = world.run(&["show", "1", "--json"]).json()["reason"].take();
    assert!(reason.as_str().unwrap().contains("it was taken down"));
}

#[test]
fn a_wrong_configuration_is_explained_in_its_own_language() {
    let world = World::new();
    for (mistake, explanation) in [
        (
            "timezon = 'UTC'",
            "第 2 行（timezon）：没有 `timezon` 这一项",
        ),
        ("timezone = '北京'", "“北京”不是时区"),
        ("timezone = “UTC”", "这一行有中文引号"),
        ("allow_private_addresses = '是'", "应当填写 true 或 false"),
        ("[[agent]]\nname = 'a'", "缺少必填项 `role`"),
    ] {
        world.write("config.toml", format!("language = 'zh'\n{mistake}\n"));
        world
            .run(&["platforms"])
            .assert_refused(&["错误：", explanation]);
    }
}

#[test]
fn init_writes_a_chinese_configuration_that_loads() {
    let world = World::new();
    std::fs::remove_file(world.path("config.toml")).unwrap();
    let ran = crate::world::finish(world.command(&["init"]).env("LANG", "zh_CN.UTF-8"));
    assert!(ran.out.starts_with("已写入"), "{}", ran.out);

    let switched_off = Regex::new(r"(?m)^#(\S)").unwrap();
    let everything = switched_off
        .replace_all(&world.read("config.toml"), "$1")
        .into_owned();
    world.write("config.toml", everything);
    assert_eq!(world.run(&["platforms"]).code, 0);
}

#[test]
fn a_browser_gets_a_page_for_a_wrong_address() {
    let world = chinese_world();
    let answer = Serving::start(&world).send("GET /nowhere", &[("accept", "text/html")], "");
    assert_eq!(answer.status, 404);
    assert!(answer.text.contains("没有这个页面"));
}
