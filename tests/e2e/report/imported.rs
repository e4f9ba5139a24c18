//! What the owner's own data becomes in a snapshot. The clock starts at 16:00 on 5 January.

use serde_json::{Value, json};

use super::{
    Page, TEAM, assert_holds, import, ok, pick, read_after, read_on_the_fifth, run, snapshot,
};
use crate::{pages::toutiao_info, watching::Watch, world::assert_says};

/// A post that no look could reach, with `title` for imports to know it by.
fn walled(title: &str) -> Watch {
    let watch = Watch::with(TEAM);
    let options = [
        "--account",
        "main",
        "--title",
        title,
        "--published-at",
        "2026-12-01",
    ];
    watch.add(&Page::OLD.url(), &options);
    watch.tick("5m");
    watch
}

#[test]
fn a_steady_daily_gain_stays_steady_as_the_last_import_ages() {
    let watch = Watch::with(TEAM);
    let days = (1..=5).map(|day| format!("2027-01-{day:02},{}\n", 1000 + 21 * day));
    import(
        &watch,
        "main",
        &format!("date,followers\n{}", String::from_iter(days)),
    );
    watch.pass("120h");
    for last_day in [5, 6, 10] {
        let followers = &snapshot(&watch, 2, last_day)["followers"];
        assert_eq!(
            pick(followers, "current actual_daily_gain"),
            json!([1105, 21])
        );
    }
    assert_holds(
        &run(&watch, "report").out,
        &["1105 followers", "创作中心, until 01-05"],
    );
}

#[test]
fn an_old_import_of_reads_stays_a_total_and_earns_nothing() {
    let watch = walled("墙后的文章");
    import(
        &watch,
        "main",
        "date,title,reads\n2027-01-04,墙后的文章,1234\n",
    );
    watch.pass("240h");
    let snapshot = ok(&watch, "report");
    assert_eq!(snapshot["unconfirmed"]["total_reads"], 1234);
    assert_eq!(snapshot["period"]["reads"], Value::Null);
    assert_holds(
        &run(&watch, "report").out,
        &["not read or imported for these days"],
    );
}

#[test]
fn daily_rows_are_the_accounts_figure() {
    let watch = read_on_the_fifth();
    let rows =
        "日期,阅读\n2027-01-01,50\n2027-01-02,30\n2027-01-03,70\n2027-01-04,30\n2027-01-05,5\n";
    import(&watch, "main", rows);
    let fields = "reads reads_high previous_reads reads_change_pct direction source";
    let period = |from, to| pick(&snapshot(&watch, from, to)["period"], fields);
    assert_eq!(period(3, 4), json!([100, 100, 80, 25, "up", "daily_rows"]));
    // Today's row is not all of today.
    assert_eq!(
        period(5, 5),
        json!([5, null, 30, null, "unclear", "daily_rows"])
    );
}

#[test]
fn a_row_that_was_imported_in_the_middle_of_its_day_is_not_all_of_it_later() {
    for (wait, whole) in [("0s", false), ("6h", true)] {
        let watch = Watch::with(TEAM);
        watch.pass(wait);
        import(&watch, "main", "日期,阅读\n2027-01-04,30\n2027-01-05,20\n");
        watch.pass("48h");
        let period = || {
            pick(
                &snapshot(&watch, 5, 5)["period"],
                "reads reads_high direction",
            )
        };
        let as_a_whole_day = json!([20, 20, "down"]);
        assert_eq!(
            period(),
            if whole {
                as_a_whole_day.clone()
            } else {
                json!([20, null, "unclear"])
            }
        );
        import(&watch, "main", "日期,阅读\n2027-01-05,20\n2027-01-06,40\n");
        assert_eq!(period(), as_a_whole_day);
    }
}

#[test]
fn rows_of_posts_that_nobody_watches_count_for_the_account_and_join_their_article() {
    let other = "[[account]]\nname = 'side'\nplatform = 'web'\n";
    let watch = Watch::with(&format!("{TEAM}{other}"));
    let published = "2027-01-05 15:58:00";
    Page {
        published,
        ..Page::OLD
    }
    .hand_in(&watch);
    watch.tick("5m");
    let rows = format!(
        "标题,发布时间,阅读\n{},2027-01-05,40\n别的,2027-01-05,7\n",
        Page::OLD.title
    );
    import(&watch, "side", &rows);
    let snapshot = ok(&watch, "report");
    assert_eq!(snapshot["accounts"]["side"]["period"]["reads"], 47);
    assert_eq!(snapshot["content"]["post_count"], 1);
    let articles = snapshot["articles"].as_array().unwrap();
    assert_eq!((articles.len(), &articles[0]["reads"]), (1, &json!(140)));
}

#[test]
fn a_post_counts_once_though_an_export_lists_it_after_its_watch_was_called_off() {
    let watch = Watch::with(TEAM);
    let published = "2027-01-05 15:58:00";
    Page {
        published,
        ..Page::OLD
    }
    .hand_in(&watch);
    watch.tick("5m");
    watch.tick("7h40m");
    watch.pass("1h");
    ok(&watch, "cancel 1");
    let row = format!("{},{published},100", Page::OLD.url());
    import(&watch, "main", &format!("链接,发布时间,阅读\n{row}\n"));
    for last_day in [5, 6] {
        assert_eq!(
            snapshot(&watch, 5, last_day)["period"]["reads"],
            100,
            "{last_day}"
        );
    }
}

#[test]
fn an_import_that_is_undone_counts_for_nothing() {
    let watch = read_on_the_fifth();
    read_after(&watch, "24h", 200);
    let before = snapshot(&watch, 6, 6);
    import(
        &watch,
        "main",
        "标题,发布时间,阅读\n没人监测的,2027-01-06 09:00,40\n",
    );
    assert_eq!(snapshot(&watch, 6, 6)["period"]["reads"], 140);
    ok(&watch, "counts undo 1");
    assert_eq!(snapshot(&watch, 6, 6), before);
}

#[test]
fn pages_that_count_impressions_stay_out_long_after_the_import_that_showed_it() {
    let watch = read_on_the_fifth();
    read_after(&watch, "1m", 1400);
    watch.write(
        "export.csv",
        format!("url,reads\n{},100\n", Page::OLD.url()),
    );
    ok(
        &watch,
        "counts import export.csv --account main --source 后台 --force",
    );
    for day in 1..=4 {
        read_after(&watch, "24h", 1400 + 1400 * day);
    }
    let snapshot = snapshot(&watch, 9, 9);
    assert_eq!(snapshot["period"]["reads"], Value::Null);
    assert_says(&snapshot["caveats"], "sources_differ");
}

#[test]
fn toutiaos_count_may_be_impressions_until_an_import_tells() {
    const DOUBT: &str = "may be impressions";
    let watch = Watch::with("[[account]]\nname = 'main'\nplatform = 'toutiao'");
    watch.play(&["toutiao"]);
    let link = "http://www.toutiao.com/article/7600000000000000001/";
    watch.web.serve("/info", toutiao_info(2));
    watch.add(link, &["--account", "main", "--skip", "search"]);
    watch.tick("1h");
    assert_holds(&run(&watch, "report").out, &["3285 reads", DOUBT]);
    import(&watch, "main", &format!("链接,阅读\n{link},3285\n"));
    assert!(!run(&watch, "report").out.contains(DOUBT));
}

#[test]
fn an_import_shows_with_its_source_and_zero_reads_warn_once() {
    let watch = walled("没人看的文章");
    for day in ["2027-01-03", "2027-01-04"] {
        import(
            &watch,
            "main",
            &format!("date,title,reads\n{day},没人看的文章,0\n"),
        );
    }
    watch.tick("1m");
    let warnings = watch
        .told()
        .into_iter()
        .filter(|name| name == "post.no_reach");
    assert_eq!(warnings.count(), 1);
    let task = watch.task("1");
    assert_eq!(task["imported"]["source"], "创作中心");
    assert_eq!(task["imported"]["counts"]["reads"]["value"], 0);
    assert_eq!(task["counts"]["reads"], Value::Null);
    assert_holds(
        &run(&watch, "show 1").out,
        &["imported from 创作中心, 2027-01-04"],
    );
}
