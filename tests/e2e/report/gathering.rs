//! What the store's records become in a snapshot.

use serde_json::{Value, json};

use super::{Page, TEAM, assert_holds, both_versions, import, ok, run};
use crate::{
    pages::JUEJIN,
    watching::Watch,
    world::{assert_says, status},
};

/// A post that was verified, and last read late on 5 January.
fn read_on_the_fifth() -> Watch {
    let watch = Watch::with(TEAM);
    Page::OLD.hand_in(&watch);
    watch.tick("5m");
    watch.tick("7h40m");
    watch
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
    let [first, second] = both_versions(&watch, 6, 6);
    for snapshot in [&first, &second] {
        assert_eq!(snapshot["content"]["total_reads"], 100);
        assert_eq!(snapshot["growth"]["reads_gain"], Value::Null);
        assert_eq!(snapshot["followers"]["current"], 1000);
        assert_eq!(snapshot["followers"]["period_gain"], Value::Null);
    }
    assert_eq!(second["period"]["reads"], Value::Null);
    assert_says(
        &second["unknowns"],
        "its reads were not read within the window",
    );
}

#[test]
fn steady_reads_are_no_fall_on_a_morning_when_no_post_was_read() {
    let watch = read_on_the_fifth();
    for day in 1..=3 {
        let reads = 100 + 100 * day;
        Page { reads, ..Page::OLD }.serve(&watch);
        watch.tick("24h");
    }
    watch.pass("9h");
    let sent = run(&watch, "report --from 2027-01-08 --to 2027-01-09 --send");
    assert_eq!(sent.code, 0);
    assert_says(
        &watch.events().pop().unwrap(),
        "100, against 200 before; no change is given, as most posts were not read",
    );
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
    watch.pass("48h");
    for last_day in [5, 6, 7] {
        for snapshot in both_versions(&watch, 2, last_day) {
            assert_eq!(
                snapshot["followers"]["actual_daily_gain"], 21,
                "to {last_day}"
            );
        }
    }
    let [_, short] = both_versions(&watch, 2, 7);
    assert_says(
        &short["caveats"],
        "its readings are 4 d apart, in a window of 6 d",
    );
}

#[test]
fn a_strangers_post_is_left_out_and_counts_against_its_agent() {
    let watch = read_on_the_fifth();
    let viral = Page {
        id: 900,
        author: "别人",
        reads: 900_000,
        followers: 50_000,
        ..Page::OLD
    };
    viral.hand_in(&watch);
    watch.tick("5m");
    let [first, second] = both_versions(&watch, 5, 5);
    for snapshot in [&first, &second] {
        assert_eq!(snapshot["content"]["total_reads"], 100);
        assert_eq!(snapshot["followers"]["current"], 1000);
        assert_says(&snapshot["content"]["left_out"], "another author");
    }
    assert_eq!(second["agents"]["writer"]["failed"], 1);
    assert_eq!(second["inputs"]["problems"][0]["kind"], "another_author");
}

#[test]
fn an_old_post_that_is_added_today_was_not_published_today() {
    let watch = Watch::with(TEAM);
    Page {
        published: "2020-03-01 10:00:00",
        ..Page::OLD
    }
    .hand_in(&watch);
    watch.tick("5m");
    let [first, second] = both_versions(&watch, 5, 5);
    for snapshot in [&first, &second] {
        assert_eq!(snapshot["content"]["total_reads"], 100);
        assert_eq!(snapshot["publishing"]["submitted"], 0);
        assert_eq!(
            snapshot["publishing"]["median_minutes_to_visible"],
            Value::Null
        );
        assert_eq!(snapshot["growth"]["new_post_count"], 0);
    }
    assert_eq!(second["period"]["reads"], Value::Null);
    assert_eq!(
        second["agents"]["writer"]["median_minutes_to_visible"],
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
        for snapshot in both_versions(&watch, 5, 5) {
            assert_eq!(snapshot["publishing"]["failed"], 1, "{adder}");
        }
    }
}

#[test]
fn the_owner_can_file_a_post_under_its_account_afterwards() {
    let watch = Watch::with(TEAM);
    Page::OLD.serve(&watch);
    watch.add(&Page::OLD.url(), &[]);
    watch.tick("5m");
    watch.pass("24h");
    watch.add(&Page::OLD.url(), &["--account", "main"]);
    for snapshot in both_versions(&watch, 5, 5) {
        assert_eq!(snapshot["content"]["total_reads"], 100);
    }
}

#[test]
fn an_old_reading_is_shown_with_its_date_and_not_counted() {
    let watch = walled("墙后的文章");
    import(
        &watch,
        "main",
        "date,title,reads,followers\n2027-01-04,墙后的文章,1234,777\n",
    );
    watch.pass("120h");
    let snapshot = ok(&watch, "report");
    assert_eq!(snapshot["period"]["unconfirmed"]["reads"], Value::Null);
    assert_eq!(snapshot["followers"]["current"], Value::Null);
    let shown = run(&watch, "report").out;
    assert_holds(
        &shown,
        &[
            "1234  2027-01-04",
            "over 48 h old",
            "777 followers when last read, on 2027-01-04",
        ],
    );
}

#[test]
fn daily_rows_of_an_account_are_added_up_and_kept_apart() {
    let watch = read_on_the_fifth();
    let rows =
        "日期,阅读,点赞\n2027-01-01,50,1\n2027-01-02,30,0\n2027-01-03,70,2\n2027-01-04,30,0\n";
    import(&watch, "main", rows);
    let [first, second] = both_versions(&watch, 3, 4);
    let compared = json!({"reads": 100, "previous_reads": 80, "reads_change_pct": 25});
    assert_eq!(second["period"]["account_wide"], compared);
    assert_eq!(second["period"]["reads"], Value::Null);
    assert_eq!(first["content"]["total_reads"], Value::Null);

    let [_, short] = both_versions(&watch, 4, 5);
    assert_eq!(short["period"]["account_wide"]["reads"], 30);
    assert_eq!(
        short["period"]["account_wide"]["reads_change_pct"],
        Value::Null
    );
    assert_says(&short["caveats"], "the export lacks 1 of those days");
}

#[test]
fn a_change_that_rests_on_a_row_of_today_says_that_the_day_is_not_over() {
    let watch = Watch::with(TEAM);
    import(&watch, "main", "日期,阅读\n2027-01-04,100\n2027-01-05,60\n");
    let [_, snapshot] = both_versions(&watch, 5, 5);
    let caveat = json!({
        "path": "period.account_wide.reads_change_pct",
        "reason": "the window ends today, so its last day is not over",
    });
    assert!(snapshot["caveats"].as_array().unwrap().contains(&caveat));
}

#[test]
fn a_post_that_an_import_adds_with_no_date_does_not_start_from_zero() {
    let watch = Watch::with(TEAM);
    watch.write(
        "export.csv",
        format!("url,reads\n{},9000\n", Page::OLD.url()),
    );
    ok(
        &watch,
        "counts import export.csv --account main --source 创作中心 --add",
    );
    let [_, snapshot] = both_versions(&watch, 5, 5);
    assert_eq!(snapshot["unconfirmed"]["total_reads"], 9000);
    assert_eq!(snapshot["period"]["unconfirmed"]["reads"], Value::Null);
    assert_eq!(snapshot["publishing"]["submitted"], 0);
}

#[test]
fn an_export_dates_a_post_that_was_added_before_it() {
    let watch = Watch::with(TEAM);
    let options = ["--as", "writer", "--account", "main", "--title", "旧文"];
    watch.add(&Page::OLD.url(), &options);
    watch.tick("5m");
    import(&watch, "main", "标题,阅读\n旧文,90\n");
    let [_, undated] = both_versions(&watch, 5, 5);
    assert_eq!(undated["period"]["unconfirmed"]["reads"], 90);

    import(&watch, "main", "标题,发布时间,阅读\n旧文,2020-03-01,90\n");
    let [first, second] = both_versions(&watch, 5, 5);
    for snapshot in [&first, &second] {
        assert_eq!(snapshot["unconfirmed"]["total_reads"], 90);
        assert_eq!(snapshot["publishing"]["submitted"], 0);
    }
    assert_eq!(second["period"]["unconfirmed"]["reads"], Value::Null);
}

/// The agent hands in a post whose page shows no date, and which has these reads five minutes later.
fn undated(reads: u64) -> Watch {
    let watch = Watch::with(TEAM);
    let published = "";
    Page {
        published,
        reads,
        ..Page::OLD
    }
    .hand_in(&watch);
    watch.tick("5m");
    watch
}

#[test]
fn a_new_post_with_no_date_on_its_page_counts_from_zero_however_it_grows() {
    let watch = undated(30);
    Page {
        published: "",
        reads: 50_000,
        ..Page::OLD
    }
    .serve(&watch);
    watch.tick("7h40m");
    let [_, snapshot] = both_versions(&watch, 5, 5);
    assert_eq!(snapshot["period"]["reads"], 50_000);
    assert!(!snapshot["caveats"].to_string().contains("may be old"));
}

#[test]
fn an_undated_post_with_many_reads_at_once_has_a_caveat_in_the_chat_too() {
    let watch = undated(4000);
    let [_, snapshot] = both_versions(&watch, 5, 5);
    assert_eq!(snapshot["period"]["reads"], 4000);
    assert_says(&snapshot["caveats"], "1 post that may be old");
    assert_eq!(run(&watch, "report --send").code, 0);
    assert_says(&watch.events().pop().unwrap(), "1 post that may be old");
}

#[test]
fn an_undated_post_with_a_lifetimes_reads_is_not_new_until_an_export_says_so() {
    let watch = undated(90_000);
    let [first, second] = both_versions(&watch, 5, 5);
    assert_eq!(first["growth"]["new_post_count"], 0);
    assert_eq!(second["content"]["total_reads"], 90_000);
    assert_eq!(second["period"]["reads"], Value::Null);
    assert_says(&second["unknowns"], "too high for a new post");

    let row = format!("{},2027-01-05,90000", Page::OLD.url());
    import(&watch, "main", &format!("链接,发布时间,阅读\n{row}\n"));
    let [_, dated] = both_versions(&watch, 5, 5);
    assert_eq!(dated["period"]["reads"], 90_000);
}

#[test]
fn reads_go_under_the_posts_platform_and_not_its_accounts() {
    let watch = Watch::with(TEAM);
    watch.add(JUEJIN, &["--account", "main"]);
    watch.tick("5m");
    import(&watch, "main", &format!("url,reads\n{JUEJIN},50\n"));
    let snapshot = ok(&watch, "report");
    assert_eq!(snapshot["articles"][0]["copies"][0]["platform"], "juejin");
    let shown = run(&watch, "report").out;
    let row = shown.lines().find(|line| line.trim().starts_with("main"));
    assert_holds(row.unwrap(), &["Juejin", "50"]);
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
fn benchmarks_go_into_version_2_alone() {
    let benchmark =
        "[[benchmark]]\nname = '收藏率'\nvalue = 2.5\nsource = '某报告'\ndate = 2026-12-01";
    let watch = Watch::with(&format!("{TEAM}{benchmark}"));
    let [first, second] = both_versions(&watch, 5, 5);
    let expected =
        json!([{"name": "收藏率", "value": 2.5, "source": "某报告", "date": "2026-12-01"}]);
    assert_eq!(second["inputs"]["benchmarks"], expected);
    assert_eq!(first["inputs"]["benchmarks"], json!([]));
}
