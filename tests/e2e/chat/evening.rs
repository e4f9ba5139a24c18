//! The evening's message, and the reviews in it.

use super::Team;

const AGENTS: [&str; 2] = ["wechat", "juejin"];
const WORDS: &str = "实战类的文章反响较好";

/// Two accounts with an agent each, at 22:00 on a Tuesday.
fn evening(keys: &str) -> Team {
    let team = afternoon(keys);
    team.tick("5h59m");
    team
}

fn afternoon(keys: &str) -> Team {
    let mut top = format!("public_url = 'https://pv.example'\n[nightly]\nat = '22:00'\n{keys}\n");
    top += "[[agent]]\nname = 'media'\nrole = 'director'\n";
    for name in AGENTS {
        top += &format!("[[agent]]\nname = '{name}'\nrole = 'platform'\n");
        top += &format!("[[account]]\nname = '{name}'\nplatform = '{name}'\nagent = '{name}'\n");
    }
    let team = Team::with(&top, "");
    team.publish("wechat", 1, &["--account", "wechat"]);
    team.tick("1m");
    team
}

impl Team {
    fn say(&self, command: &str) -> serde_json::Value {
        self.ok(&command.split(' ').collect::<Vec<_>>())
    }

    fn review(&self, agent: &str) {
        let job = self.say(&format!("job list --agent {agent}"));
        let hash = job["request"]["snapshot_sha256"].as_str().unwrap();
        self.write(
            "snapshot.json",
            self.say(&format!("kpi show {hash}")).to_string(),
        );
        let envelope = self.say(&format!(
            "handoff build --snapshot snapshot.json --from {agent} --to media --status steady --request 保持选题 \
             --evidence publishing.submitted --text {{{{publishing.submitted}}}}。{WORDS}。"
        ));
        self.write("envelope.json", envelope.to_string());
        self.say(&format!("review submit envelope.json --as {agent}"));
        self.say(&format!(
            "job finish {} --as {agent}",
            job["id"].as_str().unwrap()
        ));
    }

    /// All but the afternoon's article.
    fn tonight(&self) -> Vec<String> {
        self.messages().split_off(1)
    }
}

#[test]
fn it_waits_for_the_decisions_says_a_shared_review_once_and_the_routine_is_silent() {
    let team = evening("daily_report = true\nweekly_report = '周二'");
    AGENTS.into_iter().for_each(|agent| team.review(agent));
    team.tick("20m");
    assert_eq!(team.tonight(), [""; 0]);
    for id in [1, 2] {
        let job = team.say(&format!("review approve {id} --as media"))["job"].clone();
        team.say(&format!("job finish {}", job.as_str().unwrap()));
    }
    team.ticks(3, "20m");

    let messages = team.tonight();
    assert_eq!(messages.len(), 1, "{messages:?}");
    let message = &messages[0];
    assert_eq!(message.matches(WORDS).count(), 1, "{message}");
    for part in [
        "复盘（微信公众号、掘金 · 近 7 天）",
        "建议“保持选题”，media 已批准",
        "详情 https://pv.example/report?from=2026-12-30",
    ] {
        assert!(message.contains(part), "{part} not in {message}");
    }
    let reports = team
        .told()
        .into_iter()
        .filter(|name| name.starts_with("report."));
    assert_eq!(Vec::from_iter(reports), ["report.weekly", "report.daily"]);
}

#[test]
fn after_an_hour_it_goes_without_a_review_which_then_comes_by_itself() {
    let team = evening("daily_report = true");
    team.review("wechat");
    team.tick("59m");
    assert_eq!(team.tonight(), [""; 0]);
    team.tick("1m");
    let message = team.tonight().remove(0);
    for part in [
        WORDS,
        "\n· 微信公众号：没有阅读数据\n",
        "等 media 审批",
        "还没有交复盘：juejin",
    ] {
        assert!(message.contains(part), "{part} not in {message}");
    }

    team.review("juejin");
    team.say("review reject 2 --as media --note 换个方向");
    team.ticks(3, "20m");
    let messages = team.tonight();
    assert_eq!(messages.len(), 2, "{messages:?}");
    assert!(
        messages[1].starts_with("📊 复盘（掘金 · 近 7 天）"),
        "{messages:?}"
    );
    assert!(
        messages[1].contains("media 已驳回；换个方向"),
        "{messages:?}"
    );
    assert_eq!(team.alarms(), [""; 0]);
}

#[test]
fn with_no_daily_report_the_reviews_still_arrive() {
    let team = evening("daily_report = false");
    for (id, agent) in (1..).zip(AGENTS) {
        team.review(agent);
        team.say(&format!("review approve {id} --as media"));
        team.tick("2m");
    }
    let messages = team.tonight();
    assert_eq!(messages.len(), 1, "{messages:?}");
    assert!(
        messages[0].starts_with("📊 复盘（微信公众号、掘金"),
        "{messages:?}"
    );
}

#[test]
fn a_report_that_a_long_sleep_made_late_comes_at_once_with_the_rest() {
    let team = afternoon("weekly_report = '周三'");
    team.tick("60h");
    let messages = team.tonight();
    assert_eq!(messages.len(), 1, "{messages:?}");
    let message = &messages[0];
    assert!(
        message.starts_with("📊 周报") && message.contains("\n💤"),
        "{message}"
    );
    assert!(!message.contains("还没有交复盘"), "{message}");
}

#[test]
fn agents_that_are_down_take_one_line_between_them() {
    let team = evening("");
    team.ticks(5, "5h");
    team.publish("wechat", 2, &[]);
    team.ticks(2, "2m");
    let message = team
        .messages()
        .into_iter()
        .find(|text| text.contains("第 2 篇"))
        .unwrap();
    assert!(message.starts_with("✅ 《第 2 篇》"), "{message}");
    assert_eq!(message.matches("工单已逾期").count(), 1, "{message}");
    let line = message
        .lines()
        .find(|line| line.contains("工单已逾期"))
        .unwrap();
    assert!(AGENTS.iter().all(|agent| line.contains(agent)), "{line}");
}
