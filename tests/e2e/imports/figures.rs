//! What reaches the week's report: unwatched rows, corrections, undone imports, and the reminder.

use serde_json::Value;

use super::{accounts, import_into};
use crate::watching::Watch;

const WEEK: [&str; 5] = ["report", "--from", "2027-01-04", "--to", "2027-01-10"];
const LINK: &str = "http://zhuanlan.zhihu.com/p/1";

/// From Tuesday 5 January to the first hour of Monday 11 January.
fn end_the_week(watch: &Watch) {
    watch.pass("129h");
}

fn reads(watch: &Watch, account: &str) -> Value {
    watch.ok(&WEEK)["accounts"][account]["period"]["reads"].clone()
}

fn sheet(reads: u32) -> String {
    format!("标题,发布时间,链接,阅读\n一,2027-01-05,{LINK},{reads}\n")
}

#[test]
fn unwatched_rows_count_and_a_correction_holds_until_it_is_undone() {
    let watch = accounts("");
    end_the_week(&watch);
    import_into(&watch, "zhihu", &sheet(900), &[]);
    assert_eq!(reads(&watch, "zhihu"), 900);
    assert_eq!(watch.ok(&WEEK)["publishing"]["submitted"], 0);
    import_into(&watch, "zhihu", &sheet(700), &[]);
    assert_eq!(reads(&watch, "zhihu"), 700);
    watch.ok(&["counts", "undo", "2"]);
    assert_eq!(reads(&watch, "zhihu"), 900);
    watch.ok(&["counts", "undo", "1"]);
    assert_eq!(reads(&watch, "zhihu"), Value::Null);
}

#[test]
fn a_post_counts_once_under_each_name_and_when_it_is_watched_later() {
    let watch = accounts("");
    end_the_week(&watch);
    import_into(&watch, "zhihu", &sheet(900), &[]);
    watch.pass("1h");
    import_into(
        &watch,
        "zhihu",
        "标题,发布时间,阅读\n一,2027-01-05 09:30,900\n",
        &[],
    );
    assert_eq!(reads(&watch, "zhihu"), 900);
    watch.add(
        LINK,
        &[
            "--account",
            "zhihu",
            "--title",
            "一",
            "--published-at",
            "2027-01-05 09:30",
        ],
    );
    assert_eq!(reads(&watch, "zhihu"), 900);
    watch.pass("1h");
    import_into(&watch, "zhihu", &sheet(905), &[]);
    assert_eq!(reads(&watch, "zhihu"), 900);
}

#[test]
fn a_post_counts_once_when_its_watch_is_cancelled_between_two_imports() {
    let watch = accounts("");
    watch.add(LINK, &["--account", "zhihu", "--title", "一"]);
    watch.pass("24h");
    import_into(&watch, "zhihu", &sheet(600), &[]);
    watch.ok(&["cancel", "1"]);
    watch.pass("105h");
    import_into(&watch, "zhihu", &sheet(900), &[]);
    assert_eq!(reads(&watch, "zhihu"), 900);
}

#[test]
fn wechat_s_tables_side_by_side_give_the_account_s_readers_and_its_followers() {
    let watch = accounts("");
    watch.add(
        "http://mp.weixin.qq.com/s/AbCdEfGhIjKlMnOpQrStUv",
        &["--account", "wechat", "--title", "周报"],
    );
    end_the_week(&watch);
    let posts = ["全部,20270105,周报,420", "全部,20261229,周报,70"];
    let day = |day: usize| {
        format!(
            ",2027-01-{:02},全部,70,,{}\n",
            day + 4,
            posts.get(day).unwrap_or(&",,,")
        )
    };
    let tendency = format!(
        ",数据趋势概况(2027.01.04-2027.01.10),,,,数据来源概况(2027.01.04-2027.01.10),,,\n\
         ,日期,渠道,阅读人数,,传播渠道,发表日期,内容标题,阅读人数\n{}",
        String::from_iter((0..7).map(day))
    );
    let followers =
        "时间,新关注人数,取消关注人数,净增关注人数,累积关注人数\n2027-01-10,9,2,7,640\n";
    for sheet in [&tendency, followers] {
        import_into(&watch, "toutiao", sheet, &[]).assert_refused(&["as wechat exports it"]);
        assert_eq!(import_into(&watch, "wechat", sheet, &[]).code, 0);
    }
    let report = watch.ok(&WEEK);
    assert_eq!(report["accounts"]["wechat"]["period"]["reads"], 490);
    assert_eq!(report["accounts"]["wechat"]["followers"]["current"], 640);
    assert_eq!(watch.task("1")["imported"]["counts"]["reads"]["value"], 420);
    assert!(watch.run(&WEEK).out.contains("counts readers"));
}

#[test]
fn an_account_that_lives_on_imports_is_reminded_until_the_week_s_have_come() {
    let watch = accounts("");
    let says = |words: &str| watch.run(&WEEK).out.contains(words);
    import_into(&watch, "zhihu", &sheet(5), &[]);
    end_the_week(&watch);
    assert!(says("Zhihu: nothing has been imported since 2027-01-05"));
    assert!(says("WeChat: only its back end shows its reads"));
    assert!(!says("Toutiao: only its back end"));
    import_into(&watch, "zhihu", &sheet(900), &[]);
    assert!(!says("nothing has been imported"));
}

#[test]
fn older_issues_of_a_series_count_for_the_account_and_not_for_the_newest() {
    let watch = accounts("");
    watch.add(LINK, &["--account", "zhihu", "--title", "周报"]);
    end_the_week(&watch);
    let sheet = "统计周期：2027-01-04 至 2027-01-10\n标题,发布时间,阅读\n周报,2027-01-05,400\n周报,2026-12-29,90\n";
    import_into(&watch, "zhihu", sheet, &[]);
    let report = watch.ok(&WEEK);
    assert_eq!(report["period"]["reads"], 490);
    assert_eq!(report["articles"][0]["reads"], 400);
}
