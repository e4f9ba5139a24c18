//! What a person reads in a chat, and how often.

mod accounts;
mod evening;
mod timing;

use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::{
    dashboard::Session,
    pages::*,
    serving::{Serving, token},
    watching::Watch,
    world::{Site, World, assert_says, html, html_with},
};

const SITES: [&str; 6] = ["csdn", "juejin", "wechat", "toutiao", "zhihu", "weibo"];

/// A world with six platforms, a chat and a webhook.
struct Team {
    watch: Watch,
    chat: Site,
    /// What each post's page answers, where that is not the post.
    notices: Arc<Mutex<Vec<(String, u16)>>>,
}

impl std::ops::Deref for Team {
    type Target = Watch;

    fn deref(&self) -> &Watch {
        &self.watch
    }
}

impl Team {
    fn new(keys: &str) -> Self {
        Self::with("", keys)
    }

    /// `top` goes before the chat's table, and `keys` after its start.
    fn with(top: &str, keys: &str) -> Self {
        let chat = Site::start();
        chat.serve("", html("ok"));
        let channel = format!(
            "[[channel]]\nname = 'chat'\nkind = 'slack'\nurl = '{}'\n{keys}",
            chat.url()
        );
        let watch = Watch::with(&format!("language = 'zh'\n{top}\n{channel}"));
        // The platforms' names, schedules and advice, on pages that are simple to serve.
        watch.play(&SITES);
        for site in SITES {
            let own = watch.read(&format!("platforms/{site}.toml"));
            let head = own.split("[probe]").next().unwrap();
            let skip = match site {
                "csdn" | "juejin" | "weibo" => "skip = ['search', 'profile']",
                _ => "",
            };
            let probe = format!(
                "[probe]\nhosts = ['{site}.test']\nroads = ['page']\nlink.test.pattern = '/t/(?<id>[0-9]+)'\n\
                 layout.test = {{ id = [{{ css = 'i' }}], title = [{{ css = 'h1' }}], body = [{{ css = 'p' }}] }}"
            );
            watch.write(
                &format!("platforms/{site}.toml"),
                format!("{head}{skip}\n{probe}"),
            );
        }
        let notices = Arc::<Mutex<Vec<(String, u16)>>>::default();
        let table = notices.clone();
        watch.web.answer(r"\.test/t/", move |request| {
            let notices = table.lock().unwrap();
            let day = request.url.path().rsplit('/').next().unwrap();
            match notices
                .iter()
                .find(|(link, _)| request.url.as_str().contains(link))
            {
                Some((_, code)) => html_with(*code, "<title>x</title>"),
                None => html(format!("<i>{day}</i><h1>第 {day} 篇</h1><p>{PROSE}</p>")),
            }
        });
        Self {
            watch,
            chat,
            notices,
        }
    }

    fn answer(&self, link: &str, code: u16) {
        self.notices.lock().unwrap().push((link.into(), code));
    }

    fn restore(&self, link: &str) {
        self.notices
            .lock()
            .unwrap()
            .retain(|(known, _)| known != link);
    }

    fn publish(&self, site: &str, day: u32, options: &[&str]) {
        let title = format!("第 {day} 篇");
        self.add(
            &format!("http://{site}.test/t/{day}"),
            &[&["--title", &title], options].concat(),
        );
    }

    fn messages(&self) -> Vec<String> {
        let text = |request: &wiremock::Request| {
            request.body_json::<Value>().unwrap()["text"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        self.chat.requests("").iter().map(text).collect()
    }

    fn alarms(&self) -> Vec<String> {
        let all = self.messages().join("\n");
        all.lines()
            .filter(|line| line.contains('❗'))
            .map(String::from)
            .collect()
    }

    fn start_article(&self, day: u32, sites: &[&str]) {
        let (title, sites) = (format!("第 {day} 篇"), sites.join(","));
        let job = ["job", "start", "--name", "今日文章", "--agent", "writer"];
        self.ok(&[&job[..], &["--title", &title, "--expect", &sites]].concat());
    }

    /// One article on six platforms as one job. Toutiao's review takes three hours.
    fn day(&self, day: u32) {
        let (id, review) = (day.to_string(), format!("toutiao.test/t/{day}"));
        self.start_article(day, &SITES);
        self.answer(&review, 404);
        for site in SITES {
            self.publish(
                site,
                day,
                &["--job", &id, "--label", "客户=甲", "--label", "费用=8.5k"],
            );
            self.tick("5m");
        }
        self.ok(&["job", "finish", &id]);
        self.ticks(3, "50m");
        self.restore(&review);
        self.ticks(2, "30m");
        self.ticks(4, "5h");
    }
}

#[test]
fn days_on_six_platforms_with_two_walls_and_a_takedown_have_one_alarm_and_few_messages() {
    let team = Team::new("");
    team.answer("zhihu.test", 403);
    team.answer("weibo.test", 403);
    for day in 1..=4 {
        if day == 3 {
            team.answer("juejin.test/t/2", 410);
        }
        team.day(day);
    }

    let messages = team.messages();
    let all = messages.join("\n\n");
    assert!(messages.len() <= 4 * 2 + 4, "{all}");
    assert!(messages[0].starts_with("📥 《第 1 篇》"), "{all}");
    assert!(
        all.contains("☑️ 《第 4 篇》：4/6 已上线，知乎、微博查不了 · 客户：甲\npubverify [evt_"),
        "{all}"
    );
    let alarms = team.alarms();
    assert_eq!(alarms.len(), 1, "{all}");
    assert!(
        alarms[0].starts_with("❗ 《第 2 篇》 · 掘金 · 客户：甲｜已消失"),
        "{all}"
    );
    for unwanted in ["--", "HAR", "监测 ", "8.5k", "审核中", "无法判断"] {
        assert!(!all.contains(unwanted), "{unwanted} in {all}");
    }

    // The webhook has kept every event, and the chat had the loss in the same run as it.
    assert!(team.told().iter().any(|name| name == "post.unknown"));
    let mut events = team.events().into_iter();
    let lost = events.find(|event| event["type"] == "post.lost").unwrap();
    let receipts = team.task(lost["task"]["id"].as_str().unwrap())["notifications"].clone();
    let receipt = &receipts.as_array().unwrap().last().unwrap()["deliveries"][0];
    assert_eq!(receipt["channel"], "chat");
    assert_eq!(receipt["delivered_at"], lost["at"]);
}

#[test]
fn a_copy_that_never_came_is_one_alarm_however_its_job_goes_on() {
    let team = Team::new("");
    team.start_article(1, &["wechat", "toutiao", "zhihu"]);
    team.answer("toutiao.test", 404);
    for site in ["wechat", "toutiao"] {
        team.publish(site, 1, &["--job", "1"]);
    }
    team.ok(&["job", "finish", "1"]);
    team.tick("5m");
    assert_eq!(team.alarms().len(), 1);
    assert!(!team.messages().join("\n").contains("已上线"));
    team.ticks(2, "3h");
    let line = "⚠️ 《第 1 篇》：1/3 已上线，今日头条还看不到，知乎未提交";
    assert!(
        team.messages().last().unwrap().starts_with(line),
        "{:?}",
        team.messages()
    );

    team.restore("toutiao.test");
    team.ticks(6, "5h");
    assert_eq!(team.ok(&["job", "show", "1"])["status"], "failed");
    let mut lines = Vec::from_iter(team.messages().join("\n").lines().map(String::from));
    lines.sort();
    assert!(lines.windows(2).all(|pair| pair[0] != pair[1]), "{lines:?}");
    assert_eq!(
        team.alarms(),
        ["❗ 《第 1 篇》 · 知乎｜没有发出：没人提交链接，也没有找到这篇文章"]
    );
}

#[test]
fn a_job_that_ends_long_after_its_article_s_line_says_that_this_is_the_news() {
    let team = Team::new("");
    team.start_article(1, &["wechat"]);
    team.publish("wechat", 1, &["--job", "1"]);
    team.ticks(2, "20m");
    team.ok(&["job", "finish", "1"]);
    team.tick("5m");
    let last = team.messages().pop().unwrap();
    assert!(
        last.starts_with("✅ 《第 1 篇》：工单已结束，仍是 1/1 已上线"),
        "{last}"
    );
}

#[test]
fn a_wrong_title_is_one_alarm_whose_link_takes_the_answer() {
    let team = Team::with("public_url = 'https://pv.example'", "");
    team.add("http://wechat.test/t/1", &["--title", "别的❗标题"]);
    team.ticks(3, "10m");
    team.ticks(6, "5h");
    assert_eq!(team.standing("1"), "failed mismatch");
    assert_eq!(team.alarms().len(), 1, "{:?}", team.messages());
    assert_eq!(team.alarms()[0].matches('❗').count(), 1);
    assert!(team.messages()[0].contains("\n去处理 https://pv.example/posts/1\n"));

    {
        let server = Serving::start(&team);
        let owner = Session::of(&server, &token(&team, "me", "owner"));
        assert!(
            owner
                .get("/posts/1")
                .text
                .contains("《第 1 篇》就是正确的标题")
        );
        assert_eq!(owner.act("/posts/1", "action=retitle&title=第+1+篇"), 303);
    }
    team.ticks(2, "10m");
    assert_eq!(team.standing("1"), "verified live");
    assert!(team.messages().join("\n").contains("✅ 《第 1 篇》"));
}

#[test]
fn the_owner_answers_a_takedown_with_one_tap() {
    let team = Team::new("");
    (1..=2).for_each(|day| team.publish("wechat", day, &[]));
    team.tick("1m");
    team.answer("wechat.test", 410);
    team.tick("3h");
    team.tick("6m");

    let server = Serving::start(&team);
    let owner = Session::of(&server, &token(&team, "me", "owner"));
    let page = owner.get("/posts/1").text;
    assert!(
        page.contains("是我删的") && page.contains("知道了"),
        "{page}"
    );
    assert_eq!(owner.act("/posts/1", "action=deleted"), 303);
    assert_eq!(owner.act("/posts/2", "action=seen"), 303);
    assert_eq!(team.task("1")["status"], "cancelled");
    assert_says(&team.task("1")["history"], "负责人自己删除");
    assert_eq!(team.task("2")["status"], "lost");
    assert!(!owner.get("/posts/2").text.contains("知道了"));
}

#[test]
fn a_wall_is_said_once_and_a_post_that_flaps_says_nothing() {
    let team = Team::new("");
    team.publish("wechat", 1, &[]);
    // With no site that answers, the walls would be taken for a fault of the network.
    team.publish("juejin", 4, &[]);
    team.answer("zhihu.test", 403);
    team.publish("zhihu", 2, &[]);
    team.tick("1m");
    team.answer("wechat.test", 403);
    team.ticks(10, "5h");
    team.publish("zhihu", 3, &[]);
    team.ticks(12, "5h");
    assert_eq!(team.task("1")["status"], "unknown");
    team.restore("wechat.test");
    team.ticks(6, "5h");
    assert_eq!(team.task("1")["status"], "verified");

    let marks = Vec::from_iter(
        team.messages()
            .into_iter()
            .filter_map(|text| text.chars().next()),
    );
    assert_eq!(marks, ['✅', '✅', '❓'], "{:?}", team.messages());
}

#[test]
fn copies_are_counted_only_where_something_says_how_many_there_should_be() {
    let team = Team::new("");
    team.publish("wechat", 1, &[]);
    team.publish("juejin", 1, &[]);
    team.ticks(2, "5m");
    assert_eq!(team.messages().len(), 1);
    assert!(
        team.messages()[0].starts_with("✅ 《第 1 篇》：微信公众号、掘金已上线\n"),
        "{:?}",
        team.messages()
    );
}

#[test]
fn good_news_waits_an_hour_at_most_for_the_other_copies_and_a_single_post_not_at_all() {
    let team = Team::new("events = ['post.verified']");
    team.answer("toutiao.test", 404);
    team.publish("wechat", 1, &[]);
    team.publish("toutiao", 1, &[]);
    team.tick("1m");
    team.tick("59m");
    assert!(team.messages().is_empty());
    let findings = team.run(&["doctor", "--json"]).lines();
    let outbox = findings.iter().find(|finding| finding["check"] == "outbox");
    assert_eq!(outbox.unwrap()["status"], "ok");
    team.tick("1m");
    assert_eq!(team.messages().len(), 1);

    team.publish("wechat", 2, &[]);
    team.tick("1m");
    assert_says(
        &team.messages()[1].as_str().into(),
        "《第 2 篇》 · 微信公众号｜已确认",
    );
}

#[test]
fn one_cause_is_spelled_out_once_however_many_posts_it_touched() {
    let team = Team::new("events = ['post.lost']");
    (1..=30).for_each(|day| team.publish("wechat", day, &[]));
    team.tick("1m");
    team.answer("wechat.test", 410);
    team.tick("3h");
    team.tick("5m");
    let message = team.messages().remove(0);
    assert_eq!(message.matches("已消失").count(), 1, "{message}");
    assert_eq!(message.matches("❗ 《第").count(), 20, "{message}");
    assert!(message.contains("另有 10 条"), "{message}");
}

#[test]
fn a_channel_that_is_narrowed_to_a_client_hears_of_no_other_s_posts() {
    let team = Team::new("events = ['post.*', 'job.*']\nlabels = { Client = 'acme' }");
    team.publish("wechat", 1, &["--label", "client=ACME"]);
    team.publish("juejin", 1, &["--label", "client=other"]);
    team.ok(&["job", "start", "--name", "n", "--agent", "a"]);
    team.ticks(2, "5m");
    let all = team.messages().join("\n");
    assert!(all.contains("wechat.test") && all.contains("ACME"), "{all}");
    assert!(!all.contains("掘金") && !all.contains("工单"), "{all}");
}

#[test]
fn a_client_s_chat_gets_the_verdict_on_its_own_copies_alone() {
    let team = Team::new("labels = { client = 'acme' }");
    for (site, day, client) in [
        ("wechat", 1, "acme"),
        ("juejin", 1, "other"),
        ("wechat", 2, "other"),
        ("csdn", 2, "other"),
    ] {
        team.publish(site, day, &["--label", &format!("client={client}")]);
    }
    team.ticks(2, "5m");
    let all = team.messages().join("\n");
    assert!(all.starts_with("✅ 《第 1 篇》：微信公众号已上线"), "{all}");
    assert!(!all.contains("掘金") && !all.contains("第 2 篇"), "{all}");
}

#[test]
fn an_agent_s_own_word_does_not_wear_the_tick() {
    let team = Team::new("events = ['job.done']");
    team.ok(&["job", "start", "--name", "n", "--agent", "a"]);
    team.ok(&["job", "finish", "1", "--receipt", "好了"]);
    team.tick("3m");
    assert!(team.messages()[0].contains("📝"));
}

#[test]
fn a_misspelt_type_is_refused_with_its_place() {
    let world = World::new();
    world.configure("[[channel]]\nname = 'c'\nkind = 'webhook'\nurl = 'http://127.0.0.1:9/'\nevents = ['post.lots']");
    world
        .run(&["list"])
        .assert_refused(&["post.lots", "config.toml"]);
}
