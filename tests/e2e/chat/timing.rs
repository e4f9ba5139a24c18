//! Quiet hours, and a laptop that sleeps.

use super::{SITES, Team};
use crate::world::World;

#[test]
fn what_comes_in_quiet_hours_is_one_message_at_their_end() {
    let account =
        "[[account]]\nname = 'own'\nplatform = 'web'\n[nightly]\nat = '22:00'\ndaily_report = true";
    let team = Team::with(account, "quiet_hours = '16：00 - 1:00'");
    team.publish("wechat", 1, &[]);
    team.tick("1m");
    team.answer("wechat.test", 410);
    team.ticks(4, "2h");
    team.tick("58m");
    assert!(team.told().contains(&"post.lost".to_owned()));
    assert_eq!(team.messages(), [""; 0]);

    team.ticks(3, "1m");
    let messages = team.messages();
    assert_eq!(messages.len(), 1, "{messages:?}");
    assert!(
        messages[0].starts_with("❗ 《第 1 篇》") && messages[0].contains("\n📊"),
        "{messages:?}"
    );
}

#[test]
fn the_morning_s_message_asks_for_action_only_on_what_is_still_gone() {
    let team = Team::new("quiet_hours = '17:00-08:00'");
    team.publish("wechat", 1, &[]);
    team.publish("juejin", 2, &[]);
    team.publish("csdn", 3, &[]);
    team.tick("1m");
    let look_twice = |id| {
        for _ in 0..2 {
            team.pass("40m");
            team.run(&["look", id]);
        }
    };
    team.tick("1h");
    for (id, site) in [("1", "wechat.test"), ("2", "juejin.test")] {
        team.answer(site, 410);
        look_twice(id);
        team.restore(site);
        look_twice(id);
        team.tick("1m");
    }
    team.answer("juejin.test", 410);
    look_twice("2");
    team.ticks(3, "3h");

    let morning = team.messages().pop().unwrap();
    let marks = |title: &str| {
        let lines = morning.lines().filter(|line| line.contains(title));
        String::from_iter(lines.filter_map(|line| line.split(' ').next()))
    };
    assert_eq!(
        [marks("第 1 篇"), marks("第 2 篇")],
        ["⚠️✅", "❗⚠️"],
        "{morning}"
    );
}

#[test]
fn an_outage_that_is_over_before_the_chat_hears_of_it_asks_for_nothing() {
    let team = Team::new("quiet_hours = '17:00-23:00'");
    for (day, site) in (1..).zip(SITES) {
        team.publish(site, day, &[]);
    }
    team.ticks(2, "10m");
    team.answer(".test", 404);
    for span in ["3h", "6m"] {
        team.tick(span);
    }
    team.restore(".test");
    team.ticks(2, "5m");
    team.tick("4h");
    let last = team.messages().pop().unwrap();
    assert!(
        last.starts_with("⚠️ 本机网络") && last.contains("\n✅ 本机网络已恢复"),
        "{last}"
    );
    assert_eq!(team.alarms(), [""; 0]);
}

#[test]
fn after_a_sleep_one_message_has_what_was_missed_and_for_how_long() {
    let team = Team::new("");
    (1..=2).for_each(|day| team.publish("wechat", day, &[]));
    team.tick("1m");
    team.answer("wechat.test/t/1", 410);
    team.tick("60h");
    team.ticks(4, "6m");

    let messages = team.messages().split_off(1);
    assert_eq!(messages.len(), 1, "{messages:?}");
    assert!(messages[0].starts_with("❗ 《第 1 篇》"), "{messages:?}");
    assert!(
        messages[0].contains("\n💤 有 2 天 12 小时没有监测（01-05 16:01 至 01-08 04:01）"),
        "{messages:?}"
    );
}

#[test]
fn a_sleep_every_night_is_no_message_after_the_first() {
    let team = Team::new("");
    team.publish("wechat", 1, &[]);
    team.tick("1m");
    team.tick("9h");
    assert!(
        team.messages()[1].starts_with("💤"),
        "{:?}",
        team.messages()
    );

    for _ in 0..3 {
        team.ticks(3, "5h");
        team.tick("9h");
    }
    team.tick("1h");
    assert_eq!(team.messages().len(), 2);
    team.publish("wechat", 2, &[]);
    team.tick("1m");
    let last = team.messages().remove(2);
    assert!(
        last.starts_with("✅ 《第 2 篇》") && last.matches("\n💤").count() == 1,
        "{last}"
    );
}

#[test]
fn bad_hours_and_addresses_are_refused_with_their_cure() {
    let world = World::new();
    for hours in ["23:00", "23-8", "08:00-08:00", "25:00-08:00"] {
        let channel = "[[channel]]\nname = 'c'\nkind = 'slack'\nurl = 'http://127.0.0.1:9/'";
        world.configure(&format!("{channel}\nquiet_hours = '{hours}'"));
        world
            .run(&["list"])
            .assert_refused(&["config.toml", "23:00-08:00"]);
    }
    for url in [
        "pv.example",
        "https://pv.example/sign-in?token=x",
        "https://me:pw@pv.example",
    ] {
        world.configure(&format!("public_url = '{url}'"));
        world
            .run(&["list"])
            .assert_refused(&["config.toml", "https://pv.example.com"]);
    }
}
