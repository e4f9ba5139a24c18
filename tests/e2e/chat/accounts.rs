//! What a chat hears of an account's list, of its owner's data and of its collector.

use super::Team;
use crate::world::{html, status};

/// Imports a list of these walled posts, 5 hours later.
fn import(team: &Team, days: &[u32]) {
    team.tick("5h");
    let reads = team.elapsed().as_hours();
    let row = |day| format!("http://zhihu.test/t/{day},2027-01-0{day},{reads}\n");
    let rows = String::from_iter(days.iter().map(row));
    team.write("export.csv", format!("链接,发布时间,阅读\n{rows}"));
    team.ok(&[
        "counts",
        "import",
        "export.csv",
        "--account",
        "zhihu",
        "--source",
        "后台",
    ]);
    team.tick("2m");
}

#[test]
fn a_post_that_leaves_the_owner_s_list_is_an_alarm_even_after_a_mistaken_one() {
    let team = Team::with("[[account]]\nname = 'zhihu'\nplatform = 'zhihu'", "");
    team.answer("zhihu.test", 403);
    team.publish("wechat", 9, &[]);
    for day in 1..=5 {
        let published_at = format!("2027-01-0{day} 09:00");
        team.publish(
            "zhihu",
            day,
            &["--account", "zhihu", "--published-at", &published_at],
        );
    }
    import(&team, &[1, 2, 3, 4, 5]);
    import(&team, &[1, 2, 4, 5]);
    let alarms = team.alarms();
    assert_eq!(alarms.len(), 1, "{:?}", team.messages());
    assert!(
        alarms[0].starts_with("❗ 《第 3 篇》 · 知乎｜后台列表里没有它了"),
        "{alarms:?}"
    );

    team.ok(&["counts", "undo", "2"]);
    import(&team, &[1, 2, 3, 4, 5]);
    import(&team, &[1, 2, 4, 5]);
    import(&team, &[1, 2, 4, 5]);
    assert_eq!(team.alarms().len(), 2, "{:?}", team.messages());
}

#[test]
fn a_collector_that_fails_for_a_day_is_one_alarm() {
    let account =
        "[[account]]\nname = 'main'\nplatform = 'toutiao'\ncollect = ['./no-such-program']";
    let team = Team::with(account, "");
    team.ticks(4, "5h");
    assert_eq!(team.messages(), [""; 0]);
    team.ticks(12, "5h");
    let messages = team.messages();
    assert_eq!(messages.len(), 1, "{messages:?}");
    assert!(
        messages[0].starts_with("❗ 账号 main 的数据"),
        "{messages:?}"
    );
}

#[test]
fn a_gap_in_a_list_rings_no_phone_and_follows_the_next_news() {
    let account = "[[account]]\nname = 'blog'\nplatform = 'web'\nfeed = 'http://blog.test/feed'\nfollow = true";
    let team = Team::with(account, "");
    let feed = |head: &str, post: &str, time: &str| {
        let date = format!("<pubDate>Tue, 05 Jan 2027 {time} GMT</pubDate>");
        let item = format!(
            "<item><title>{post}</title><link>http://blog.test/p/{post}</link>{date}</item>"
        );
        let feed = format!(
            "<rss xmlns:atom='http://www.w3.org/2005/Atom'><channel>{head}{item}</channel></rss>"
        );
        team.web.serve("blog.test/feed", html(feed));
    };
    team.web.serve("blog.test/(p|older)", status(503));
    feed("", "old", "07:00:00");
    team.tick("1m");
    feed("<atom:link rel='next' href='/older'/>", "new", "08:30:00");
    team.ticks(3, "61m");
    assert!(
        team.told().contains(&"list.gap".to_owned()),
        "{:?}",
        team.told()
    );
    assert_eq!(team.messages(), [""; 0]);

    team.publish("wechat", 1, &[]);
    team.tick("1m");
    let message = team.messages().remove(0);
    assert!(message.starts_with("✅ 《第 1 篇》"), "{message}");
    assert!(
        message.contains("\n⚠️ 账号 blog 可能有新文章没被发现"),
        "{message}"
    );
}
