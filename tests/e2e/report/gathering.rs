//! What the store's records become in a snapshot. The clock starts at 16:00 on 5 January.

use serde_json::{Value, json};

use super::{Page, TEAM, assert_holds, import, ok, pick, run, snapshot};
use crate::{
    pages::{JUEJIN, toutiao_info},
    watching::Watch,
    world::{assert_says, html, status},
};

const BOUNDS: &str = "reads_low reads reads_high basis";

/// A post that was verified, and last read at 23:45 on 5 January.
fn read_on_the_fifth() -> Watch {
    let watch = Watch::with(TEAM);
    Page::OLD.hand_in(&watch);
    watch.tick("5m");
    watch.tick("7h40m");
    watch
}

/// Reads that post again, so much later.
fn read_after(watch: &Watch, span: &str, reads: u64) {
    Page { reads, ..Page::OLD }.serve(watch);
    watch.pass(span);
    ok(watch, "look 1");
}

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
fn a_walled_day_is_no_gain_of_zero() {
    let watch = read_on_the_fifth();
    watch.web.clear();
    watch.tick("24h");
    let snapshot = snapshot(&watch, 6, 6);
    assert_eq!(snapshot["content"]["total_reads"], 100);
    assert_eq!(
        pick(&snapshot["followers"], "current period_gain"),
        json!([1000, null])
    );
    assert_eq!(snapshot["period"]["reads"], Value::Null);
    assert_says(&snapshot["unknowns"], "not_read_within");
}

#[test]
fn a_gap_is_bridged_and_its_figure_outlasts_the_thinning_of_old_looks() {
    let watch = read_on_the_fifth();
    read_after(&watch, "24h", 200);
    // Off until 08:00 on the 9th. That day's first look is not its last.
    read_after(&watch, "56h15m", 425);
    read_after(&watch, "14h", 900);
    let bridged = snapshot(&watch, 6, 8);
    assert_eq!(
        pick(&bridged["period"], BOUNDS),
        json!([100, 293, 325, "estimated"])
    );
    for day in 1..=6 {
        read_after(&watch, "24h", 900 + day);
    }
    assert_eq!(snapshot(&watch, 6, 8), bridged);
}

#[test]
fn steady_reads_are_no_fall_on_a_morning_when_no_post_was_read() {
    let watch = read_on_the_fifth();
    for day in 1..=4 {
        read_after(&watch, "24h", 100 + 100 * day);
    }
    watch.pass("9h");
    assert_eq!(
        run(&watch, "report --from 2027-01-09 --to 2027-01-10 --send").code,
        0
    );
    let sent = watch.events().pop().unwrap();
    let lines = Vec::from_iter(sent["text"].as_str().unwrap().lines());
    assert_holds(lines[0], &["at least 100 reads"]);
    assert_holds(lines[1], &["public pages, until 01-09"]);
    assert!(!lines[..2].concat().contains('%'), "{lines:?}");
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
fn a_goal_applies_from_the_day_that_it_was_set() {
    let watch = read_on_the_fifth();
    watch.pass("48h");
    watch.configure(
        &TEAM
            .replace("1800", "2500")
            .replace("2027-02-18", "2027-01-08"),
    );
    let targets = [6, 7].map(|day| snapshot(&watch, day, day)["followers"]["target"].take());
    assert_eq!(targets, [1800, 2500]);
    watch.pass("48h");
    assert_holds(
        &run(&watch, "report").out,
        &["goal missed", "is past its date"],
    );
}

#[test]
fn a_post_that_is_not_out_yet_leaves_the_day_measured_and_a_walled_one_does_not() {
    for (code, basis) in [(404, "measured"), (403, "estimated")] {
        let watch = read_on_the_fifth();
        watch.pass("23h50m");
        watch.web.serve("details/102", status(code));
        watch.add(
            &Page {
                id: 102,
                ..Page::OLD
            }
            .url(),
            &["--account", "main"],
        );
        read_after(&watch, "10m", 200);
        run(&watch, "look 2");
        assert_eq!(
            pick(&snapshot(&watch, 6, 6)["period"], "reads basis"),
            json!([100, basis])
        );
    }
}

#[test]
fn an_old_post_that_is_added_today_was_not_published_today() {
    let watch = Watch::with(TEAM);
    Page::OLD.hand_in(&watch);
    watch.tick("5m");
    let snapshot = snapshot(&watch, 5, 5);
    assert_eq!(snapshot["content"]["total_reads"], 100);
    assert_eq!(snapshot["publishing"]["submitted"], 0);
    assert_eq!(snapshot["period"]["reads"], Value::Null);
    assert_eq!(
        snapshot["agents"]["writer"]["median_minutes_to_visible"],
        Value::Null
    );
}

#[test]
fn a_failed_post_stays_in_its_window_whatever_time_it_is_given_later() {
    let watch = Watch::with(TEAM);
    let url = Page::OLD.url();
    watch.web.serve("details/101", status(410));
    watch.add(&url, &["--as", "writer", "--account", "main"]);
    watch.ticks(2, "5m");
    watch.pass("24h");
    for adder in ["add --as writer", "add"] {
        run(&watch, &format!("{adder} {url} --published-at 2099-01-01"));
        assert_eq!(snapshot(&watch, 5, 5)["publishing"]["failed"], 1, "{adder}");
    }
}

#[test]
fn the_owner_can_file_a_post_under_its_account_afterwards() {
    let watch = Watch::with(&TEAM.replace("author = '写作者'", ""));
    Page::OLD.serve(&watch);
    watch.add(&Page::OLD.url(), &[]);
    watch.tick("5m");
    watch.pass("24h");
    let shown = run(&watch, "report").out;
    assert_holds(
        &shown,
        &[
            Page::OLD.title,
            "belongs to no account",
            "would count as your own",
        ],
    );
    watch.add(&Page::OLD.url(), &["--account", "main"]);
    assert_eq!(snapshot(&watch, 5, 5)["content"]["total_reads"], 100);
}

#[test]
fn a_post_that_is_found_after_a_sleep_counts_and_one_that_an_agent_hands_in_then_does_not() {
    let feed = "follow = true\nfeed = 'http://feed.example/rss'";
    let watch = Watch::with(&format!("{TEAM}{feed}"));
    let [listed, unlisted] = [101, 102].map(|id| Page {
        id,
        published: "2027-01-05 20:00:00",
        ..Page::OLD
    });
    watch.pass("9h");
    let item = format!(
        "<item><title>{}</title><link>{}</link><pubDate>Tue, 05 Jan 2027 12:00:00 GMT</pubDate></item>",
        listed.title,
        listed.url()
    );
    watch.web.serve(
        "feed.example",
        html(format!(
            r#"<rss version="2.0"><channel>{item}</channel></rss>"#
        )),
    );
    listed.serve(&watch);
    unlisted.hand_in(&watch);
    watch.ticks(3, "5m");
    assert_eq!(watch.standing("1"), "verified live");
    assert_eq!(
        pick(&snapshot(&watch, 5, 5)["period"], BOUNDS),
        json!([100, 100, 100, "measured"])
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
fn a_post_that_nothing_dates_does_not_start_from_zero() {
    let watch = Watch::with(TEAM);
    let published = "";
    Page {
        published,
        ..Page::OLD
    }
    .hand_in(&watch);
    watch.tick("5m");
    let undated = snapshot(&watch, 5, 5);
    assert_eq!(undated["period"]["reads"], Value::Null);
    assert_eq!(undated["publishing"]["submitted"], 1);

    for (date, reads) in [("2027-01-05", json!(100)), ("2020-03-01", Value::Null)] {
        let row = format!("{},{date},100", Page::OLD.url());
        import(&watch, "main", &format!("链接,发布时间,阅读\n{row}\n"));
        assert_eq!(snapshot(&watch, 5, 5)["period"]["reads"], reads, "{date}");
    }
}

#[test]
fn an_articles_first_two_days_stand_against_the_accounts_usual() {
    let watch = Watch::with(TEAM);
    let page = |id: u32, reads| Page {
        id,
        reads,
        title: ["甲的做法", "乙的教训", "丙的指南"][id as usize - 1],
        published: "2027-01-05 15:58:00",
        ..Page::OLD
    };
    for id in 1..=3 {
        page(id, 0).hand_in(&watch);
    }
    watch.tick("5m");
    watch.pass("48h");
    for (id, reads) in [(1, 100), (2, 300), (3, 150)] {
        page(id, reads).serve(&watch);
        ok(&watch, &format!("look {id}"));
    }
    let best = &snapshot(&watch, 5, 7)["articles"][0];
    let fields = "title first_48h_reads usual_48h_reads first_48h_ratio";
    assert_eq!(pick(best, fields), json!(["乙的教训", 300, 150, 2]));
}

#[test]
fn the_issues_of_a_column_are_told_apart_by_their_days() {
    let watch = Watch::with(TEAM);
    for (id, title, published) in [
        (101, "一周工具速览", "2026-12-30 00:30:00"),
        (102, "一周工具速览", "2027-01-05 09:30:00"),
        (103, "别的文章", "2027-01-04 09:30:00"),
    ] {
        Page {
            id,
            title,
            published,
            ..Page::OLD
        }
        .hand_in(&watch);
    }
    watch.tick("5m");
    let report = run(&watch, "report").out;
    assert_holds(
        &report,
        &["12-30 一周工具速览", "01-05 一周工具速览", "别的文章"],
    );
    assert!(!report.contains("01-04 别的文章"), "{report}");
}

#[test]
fn a_copy_keeps_its_own_platform_on_any_account() {
    let watch = Watch::with(TEAM);
    watch.play(&["juejin"]);
    watch.add(JUEJIN, &["--account", "main"]);
    watch.tick("5m");
    let snapshot = ok(&watch, "report");
    assert_eq!(snapshot["articles"][0]["copies"][0]["platform"], "juejin");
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

#[test]
fn an_issued_snapshot_has_the_benchmarks_verifies_and_is_shown_again_as_it_was() {
    let benchmark =
        "[[benchmark]]\nname = '收藏率'\nvalue = 2.5\nsource = '某报告'\ndate = 2026-12-01";
    let watch = Watch::with(&format!("{TEAM}{benchmark}"));
    Page::OLD.hand_in(&watch);
    watch.tick("5m");
    let issued = run(&watch, "report --json").out;
    let shown = run(&watch, "report").out;
    read_after(&watch, "1h", 500);

    let again = ok(
        &watch,
        &format!("kpi show {}", shown.rsplit('`').nth(1).unwrap()),
    );
    assert_eq!(again.to_string(), issued.trim());
    let expected =
        json!([{"name": "收藏率", "value": 2.5, "source": "某报告", "date": "2026-12-01"}]);
    assert_eq!(again["inputs"]["benchmarks"], expected);
    watch.write("snapshot.json", issued);
    assert_eq!(run(&watch, "kpi verify snapshot.json").code, 0);
    let checked = run(&watch, "doctor").out;
    assert!(!checked.contains("damaged"), "{checked}");
}
