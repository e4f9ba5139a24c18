//! What looks and tasks become in a snapshot. The clock starts at 16:00 on 5 January.

use serde_json::{Value, json};

use super::{
    Page, TEAM, assert_holds, import, ok, pick, read_after, read_on_the_fifth, run, snapshot,
};
use crate::{
    watching::Watch,
    world::{assert_says, html, status},
};

const BOUNDS: &str = "reads_low reads reads_high basis";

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
