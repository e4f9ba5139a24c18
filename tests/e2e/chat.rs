//! What a person reads in a chat, and how often.

use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::{
    pages::*,
    watching::Watch,
    world::{Site, World, assert_says, html, html_with},
};

const SITES: [&str; 6] = ["csdn", "juejin", "wechat", "toutiao", "zhihu", "weibo"];

/// A world whose only chat is the channel that `init` writes, with Slack in place of Feishu.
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

fn events_of_init() -> String {
    let world = World::new();
    world.ok(&["init", "--force"]);
    let template = world.read("config.toml");
    template
        .lines()
        .find_map(|line| line.strip_prefix("#events"))
        .map(|rest| format!("events{rest}"))
        .unwrap()
}

impl Team {
    fn new(keys: &str) -> Self {
        let chat = Site::start();
        chat.serve("", html("ok"));
        let channel = format!(
            "[[channel]]\nname = 'chat'\nkind = 'slack'\nurl = '{}'\n{keys}",
            chat.url()
        );
        let watch = Watch::with(&format!("language = 'zh'\n{channel}"));
        // The platforms' names, schedules and advice, on pages that are simple to serve.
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

    /// One article on six platforms as one job. Toutiao's review takes three hours.
    fn day(&self, day: u32) {
        let (id, review) = (day.to_string(), format!("toutiao.test/t/{day}"));
        self.ok(&[
            "job",
            "start",
            "--name",
            "今日文章",
            "--agent",
            "writer",
            "--expect",
            &SITES.join(","),
        ]);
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
        self.ticks(2, "10h");
    }
}

#[test]
fn a_week_on_six_platforms_with_two_walls_and_a_takedown_is_at_most_five_messages_a_day() {
    let team = Team::new(&events_of_init());
    team.answer("zhihu.test", 403);
    team.answer("weibo.test", 403);
    for day in 1..=7 {
        let before = team.messages().len();
        if day == 5 {
            team.answer("juejin.test/t/2", 410);
        }
        team.day(day);
        let today = team.messages().split_off(before);
        assert!(today.len() <= 5, "day {day}: {today:#?}");
    }

    let messages = team.messages();
    let all = messages.join("\n\n");
    assert!(
        all.contains("《第 1 篇》：3/6 已上线，今日头条审核中，知乎、微博无法判断 · 客户：甲"),
        "{all}"
    );
    assert_eq!(all.matches("知乎｜无法判断").count(), 1, "{all}");
    assert!(all.contains("仍然查不了，又有 2 篇"), "{all}");
    for unwanted in ["--", "HAR", "监测 ", "8.5k"] {
        assert!(!all.contains(unwanted), "{unwanted} in {all}");
    }

    // The webhook has kept every event, and the chat had the loss in the same run as it.
    assert_eq!(
        team.told()
            .iter()
            .filter(|name| *name == "post.unknown")
            .count(),
        12
    );
    let lost = team
        .events()
        .into_iter()
        .find(|event| event["type"] == "post.lost")
        .unwrap();
    let receipts = team.task(lost["task"]["id"].as_str().unwrap())["notifications"].clone();
    let receipt = &receipts.as_array().unwrap().last().unwrap()["deliveries"][0];
    assert_eq!(receipt["channel"], "chat");
    assert_eq!(receipt["delivered_at"], lost["at"]);
    assert!(all.contains("– 掘金｜已消失"), "{all}");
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
        "《第 2 篇》 · 微信公众号 http://wechat.test/t/2",
    );
}

#[test]
fn one_cause_is_one_entry_however_many_posts_it_touched() {
    let team = Team::new("events = ['post.lost']");
    (1..=30).for_each(|day| team.publish("wechat", day, &[]));
    team.tick("1m");
    team.answer("wechat.test", 410);
    team.tick("1h");
    team.tick("5m");
    let message = team.messages().remove(0);
    assert_eq!(message.matches("已消失").count(), 1, "{message}");
    assert!(message.ends_with("另有 10 条"), "{message}");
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
