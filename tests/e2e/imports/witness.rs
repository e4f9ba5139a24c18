//! Which post a row is of, and what the owner's list says of a post that nobody else can see.

use serde_json::Value;

use super::{accounts, import_into};
use crate::{watching::Watch, world::status};

fn link(number: u8) -> String {
    format!("http://zhuanlan.zhihu.com/p/{number}")
}

fn reads(watch: &Watch, task: &str) -> Value {
    watch.task(task)["imported"]["counts"]["reads"]["value"].clone()
}

fn add(watch: &Watch, number: u8, title: &str, published_at: &str) -> String {
    let options = ["--title", title, "--published-at", published_at];
    watch.add(
        &link(number),
        &[&options[..], &["--account", "zhihu"]].concat(),
    )
}

#[test]
fn an_older_issue_of_a_series_never_lands_on_the_newest() {
    let watch = accounts("");
    let newest = add(&watch, 1, "每日一题", "2027-01-05 09:00");
    let older = "标题,发布时间,阅读\n每日一题,2027-01-04,600\n每日一题,2026-12-29,44\n";
    let ran = import_into(&watch, "zhihu", older, &[]);
    assert_eq!((ran.code, reads(&watch, &newest)), (0, Value::Null));
    assert_eq!(ran.json()["unwatched"], 2);
    import_into(
        &watch,
        "zhihu",
        &format!("{older}每日一题,2027-01-05,520\n"),
        &[],
    );
    assert_eq!(reads(&watch, &newest), 520);
}

#[test]
fn a_row_goes_to_the_post_that_was_sent_again_and_not_to_the_rejected_one() {
    let watch = accounts("[platform.zhihu]\ndeadline = '10m'");
    watch.play(&["zhihu"]);
    watch.web.serve("zhihu", status(404));
    let rejected = add(&watch, 1, "一", "2027-01-05 09:00");
    watch.ticks(4, "20m");
    assert_eq!(watch.task(&rejected)["status"], "failed");
    let again = add(&watch, 2, "一", "2027-01-05 17:00");
    import_into(
        &watch,
        "zhihu",
        "标题,发布时间,阅读\n一,2027-01-05,70\n",
        &[],
    );
    assert_eq!(reads(&watch, &rejected), Value::Null);
    assert_eq!(reads(&watch, &again), 70);
}

/// Five walled posts, one a day, that a first list has had.
fn listed() -> Watch {
    let watch = accounts("");
    watch.play(&["zhihu"]);
    for number in 1..=5 {
        add(
            &watch,
            number,
            &format!("第{number}篇"),
            &format!("2027-01-0{number} 09:00"),
        );
    }
    list(&watch, &[1, 2, 3, 4, 5]);
    watch
}

/// Imports a list of these posts, a day later.
fn list(watch: &Watch, posts: &[u8]) {
    watch.pass("24h");
    let reads = watch.elapsed().as_hours();
    let row = |number: &u8| format!("{},2027-01-0{number},{reads}\n", link(*number));
    let rows = String::from_iter(posts.iter().map(row));
    let ran = import_into(watch, "zhihu", &format!("链接,发布时间,阅读\n{rows}"), &[]);
    assert_eq!(ran.code, 0, "{}", ran.err);
}

fn alarms(watch: &Watch) -> Vec<Value> {
    watch.tick("1m");
    let mut events = watch.events();
    events.retain(|event| event["type"] == "post.unlisted");
    events
}

#[test]
fn a_walled_post_that_leaves_the_owner_s_list_raises_one_alarm_with_its_title() {
    let watch = listed();
    let listed_at = watch.task("3")["owner_listed_at"].clone();
    assert_eq!(listed_at, "2027-01-06T08:00:00Z");
    list(&watch, &[1, 2, 4, 5]);
    list(&watch, &[1, 2, 4, 5]);
    let told = alarms(&watch);
    assert_eq!(told.len(), 1);
    assert_eq!(told[0]["kind"], "error");
    assert!(told[0]["text"].to_string().contains("第3篇"));
    assert_eq!(watch.task("3")["owner_listed_at"], listed_at);
    assert_ne!(watch.task("2")["status"], "verified");

    list(&watch, &[1, 2, 3, 4, 5]);
    list(&watch, &[1, 2, 4, 5]);
    assert_eq!(alarms(&watch).len(), 2);
}

#[test]
fn a_list_that_need_not_have_a_post_raises_no_alarm() {
    let answers =
        "http://www.zhihu.com/answer/8,2027-01-01,9\nhttp://www.zhihu.com/answer/9,2027-01-05,9";
    let others =
        "第1篇,2027-01-01,90\n第2篇,2027-01-02,90\n第4篇,2027-01-04,90\n第5篇,2027-01-05,90";
    for sheet in [
        format!("链接,发布时间,阅读\n{answers}"),
        "标题,发布时间,阅读\n第4篇,2027-01-04,90\n第5篇,2027-01-05,90".into(),
        "标题,发布时间,阅读\n第1篇,2027-01-01,90\n第5篇,2027-01-05,90".into(),
        format!("统计周期：2027-01-01 至 2027-01-07\n标题,发布时间,阅读\n{others}"),
        format!("标题,发布时间,阅读\n{others}\n第3篇,2027-01-03,-"),
        format!("标题,发布时间,阅读\n{others}\n第3篇,2027-01-03,很多"),
        format!("标题,发布时间,阅读\n{others}\n改过的标题,2027-01-03,90"),
    ] {
        let watch = listed();
        watch.pass("48h");
        let outcome = import_into(&watch, "zhihu", &sheet, &[]).json();
        assert_ne!(outcome["imported"], 0, "{sheet}");
        assert_eq!(outcome["unlisted"], 0, "{sheet}");
    }
}

#[test]
fn an_awaited_post_gets_its_link_from_the_owner_s_list_and_never_an_older_issue_s() {
    let watch = Watch::with(
        "[[account]]\nname = 'zhihu'\nplatform = 'zhihu'\nfeed = 'http://feed.example/me'",
    );
    watch.play(&["zhihu"]);
    watch.ok(&["add", "--title", "每日一题", "--account", "zhihu"]);
    watch.pass("1h");
    for sheet in [
        format!("标题,链接,阅读\n每日一题,{},80\n", link(1)),
        format!(
            "标题,链接,发布时间,阅读\n每日一题,{},2027-01-04 16:00,90\n",
            link(1)
        ),
    ] {
        import_into(&watch, "zhihu", &sheet, &[]);
        assert_eq!(watch.task("1")["awaiting_link"], true, "{sheet}");
        assert_eq!(watch.task("1")["owner_listed_at"], Value::Null, "{sheet}");
    }
    let sheet = format!(
        "标题,链接,发布时间,阅读\n每日一题,{},2027-01-05,7\n",
        link(2)
    );
    import_into(&watch, "zhihu", &sheet, &[]);
    let task = watch.task("1");
    assert_eq!([&task["url"], &task["status"]], [&*link(2), "pending"]);
    assert_eq!(reads(&watch, "1"), 7);
}

#[test]
fn the_alarm_stands_on_the_imports_that_stand() {
    let watch = listed();
    let is_told = || {
        let week = ["report", "--from", "2027-01-05", "--to", "2027-01-08"];
        watch.ok(&week)["inputs"]["problems"]
            .to_string()
            .contains("post_unlisted")
    };
    list(&watch, &[1, 2, 4, 5]);
    list(&watch, &[1, 2, 3, 4, 5]);
    assert!(!is_told());
    watch.ok(&["counts", "undo", "3"]);
    assert!(is_told());
    watch.ok(&["counts", "undo", "2"]);
    assert!(!is_told());
}

#[test]
fn a_post_that_leaves_wechat_s_list_is_told_though_the_list_has_other_links_for_it() {
    let watch = accounts("");
    watch.play(&["wechat"]);
    for number in 1..=3 {
        let (title, time) = (format!("第{number}篇"), format!("2027-01-0{number} 20:00"));
        let options = [
            "--account",
            "wechat",
            "--title",
            &title,
            "--published-at",
            &time,
        ];
        watch.add(
            &format!("http://mp.weixin.qq.com/s/ShortCode{number}"),
            &options,
        );
    }
    let row = |number: &u8| {
        let link =
            format!("http://mp.weixin.qq.com/s?__biz=MzA=&mid={number}&idx=1&sn=ab&chksm=cd");
        format!("第{number}篇,2027010{number},300,900,{link}\n")
    };
    for posts in [&[1, 2, 3][..], &[1, 3]] {
        watch.pass("168h");
        let rows = String::from_iter(posts.iter().map(row));
        let sheet = format!("内容标题,发表时间,总阅读次数,送达人数,内容url\n{rows}");
        let outcome = import_into(&watch, "wechat", &sheet, &[]).json();
        assert_eq!(
            [&outcome["unwatched"], &outcome["unlisted"]],
            [0, 3 - posts.len()]
        );
    }
    assert!(alarms(&watch)[0]["text"].to_string().contains("第2篇"));
}

#[test]
fn a_time_that_cannot_be_read_is_named_and_a_title_alone_is_not_placed_without_it() {
    let watch = accounts("");
    let newest = add(&watch, 1, "每日一题", "2027-01-05 09:00");
    let sheet = "标题,发布时间,阅读\n每日一题,03/04/2026,600\n";
    import_into(&watch, "zhihu", sheet, &[]).assert_refused(&["row 2", "03/04/2026"]);
    assert_eq!(reads(&watch, &newest), Value::Null);

    let sheet = format!("链接,发布时间,阅读\n{},03/04/2026,7\n", link(1));
    let ran = import_into(&watch, "zhihu", &sheet, &[]);
    assert!(
        ran.code == 0 && ran.err.contains("03/04/2026"),
        "{}",
        ran.err
    );
    assert_eq!(reads(&watch, &newest), 7);
}
