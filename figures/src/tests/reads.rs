//! The rule, case by case.

use serde_json::{Value, json};

use super::{WEEK, account, hour, pick, post, readings, reasons, row, snapshot};
use crate::input::{AccountInput, EndStatus, PostInput, ReadingPrecision};

const BOUNDS: &str = "reads_low reads reads_high basis";
const CHANGE: &str = "reads_change_pct direction";
const OLD: i64 = -5_000;

fn period(posts: impl IntoIterator<Item = PostInput>, fields: &str) -> Value {
    pick(&snapshot([account(posts)])["period"], fields)
}

fn steady() -> PostInput {
    post(OLD, &[(-2, 1000), (166, 1100), (334, 1200)])
}

#[test]
fn a_reading_near_an_edge_stands_for_it_in_both_windows() {
    let post = post(OLD, &[(-2, 1000), (170, 5000), (335, 5600), (340, 5900)]);
    assert_eq!(
        period([post.clone()], BOUNDS),
        json!([600, 600, 600, "measured"])
    );
    assert_eq!(
        period([post], "previous_reads reads_change_pct direction"),
        json!([4000, -85, "down"])
    );
}

#[test]
fn a_weekend_off_is_bridged_by_a_line() {
    let snapshot = snapshot([account([post(OLD, &[(166, 100), (282, 800), (345, 1430)])])]);
    assert_eq!(
        pick(&snapshot["period"], BOUNDS),
        json!([700, 1240, 1330, "estimated"])
    );
    assert_eq!(reasons(&snapshot, "period.reads"), ["interpolated"]);
}

#[test]
fn with_no_reading_after_the_end_it_is_at_least_and_is_not_compared() {
    let snapshot = snapshot([account([post(OLD, &[(-2, 0), (166, 700), (310, 1300)])])]);
    assert_eq!(
        pick(&snapshot["period"], BOUNDS),
        json!([600, 600, null, "estimated"])
    );
    assert_eq!(pick(&snapshot["period"], CHANGE), json!([null, "unclear"]));
    assert_eq!(snapshot["period"]["read_until"], json!(hour(310)));
    assert_eq!(
        reasons(&snapshot, "period.reads_change_pct"),
        ["unequal_spans"]
    );
}

#[test]
fn an_old_post_with_no_reading_before_the_window_adds_nothing() {
    let late = post(OLD, &[(200, 52_000), (334, 52_300)]);
    let undated = PostInput {
        undated: true,
        ..post(200, &[(201, 90_000), (334, 90_100)])
    };
    for post in [late, undated] {
        let snapshot = snapshot([account([steady(), post])]);
        assert_eq!(
            pick(&snapshot["period"], "reads reads_high"),
            json!([100, null])
        );
        assert_eq!(snapshot["period"]["direction"], "unclear");
        assert_eq!(reasons(&snapshot, "period.reads"), ["posts_left_out"]);
    }
}

#[test]
fn a_post_that_only_one_window_counts_is_no_growth() {
    let late = post(OLD, &[(100, 50_000), (166, 50_400), (334, 51_000)]);
    let fields = "reads compared_reads reads_change_pct direction";
    assert_eq!(
        period([steady(), late], fields),
        json!([700, 100, 0, "unclear"])
    );
}

#[test]
fn a_post_of_the_days_before_starts_from_its_publication() {
    let found_on_monday = post(148, &[(178, 300), (334, 500)]);
    assert_eq!(
        period([found_on_monday], BOUNDS),
        json!([200, 300, 500, "estimated"])
    );
}

#[test]
fn a_first_export_does_not_spread_last_weeks_reads_over_this_week() {
    let weekly = |published| PostInput {
        owner: readings(&[(346, 1000)]),
        ..post(published, &[])
    };
    let fields = "reads reads_high reads_change_pct";
    assert_eq!(
        period([weekly(46), weekly(246)], fields),
        json!([900, null, null])
    );
}

#[test]
fn the_week_before_an_accounts_first_post_is_unknown() {
    let first = post(200, &[(334, 400)]);
    assert_eq!(
        period([first], "reads previous_reads direction"),
        json!([400, null, "unclear"])
    );
}

#[test]
fn the_second_week_of_a_watch_shows_growth_only_by_its_new_posts() {
    let second_week = |reads| {
        [
            post(100, &[(166, 400), (334, 500)]),
            post(268, &[(334, reads)]),
        ]
    };
    assert_eq!(period(second_week(400), CHANGE), json!([25, "unclear"]));
    assert_eq!(period(second_week(500), CHANGE), json!([50, "up"]));
}

#[test]
fn an_evening_that_is_not_over_is_no_fall() {
    let direction = |last| {
        let read = post(OLD, &[(0, 0), (WEEK, 1680), (333, last)]);
        let mut input = super::input([account([read])]);
        input.window.ends_today = true;
        json!(crate::compute(input).unwrap().totals.period.direction)
    };
    assert_eq!(
        [1680 + 1650, 1680 + 1500].map(direction),
        ["unclear", "down"]
    );
}

#[test]
fn a_watch_that_began_in_the_middle_of_the_week_before_shows_no_growth() {
    let daily = |day: i64| {
        let read = [(day * 24 + 22, 100), (166, 100), (334, 100)];
        post(
            day * 24 + 9,
            &read[if day < 6 { 0 } else { 1 + usize::from(day > 6) }..],
        )
    };
    let watched_from = |first: i64| AccountInput {
        watched_since: Some(hour(first * 24 + 9)),
        ..account((first..14).map(daily))
    };
    let change = |first| pick(&snapshot([watched_from(first)])["period"], CHANGE);
    assert_eq!(change(3), json!([null, "unclear"]));
    assert_eq!(change(0), json!([0, "unclear"]));
}

#[test]
fn a_lost_post_keeps_what_it_earned_though_its_watch_is_called_off() {
    for status in [EndStatus::Lost, EndStatus::Cancelled] {
        let lost = PostInput {
            status,
            gone_at: Some(hour(230)),
            ..post(200, &[(226, 400)])
        };
        assert_eq!(
            period([steady(), lost], BOUNDS),
            json!([500, 500, 500, "measured"])
        );
    }
}

#[test]
fn a_total_that_falls_is_unknown() {
    let snapshot = snapshot([account([post(OLD, &[(166, 900), (334, 800)])])]);
    assert_eq!(snapshot["period"]["reads"], Value::Null);
    assert_eq!(reasons(&snapshot, "period.reads"), ["total_fell"]);
}

#[test]
fn an_older_export_is_not_subtracted_from_a_page() {
    let post = PostInput {
        owner: readings(&[(335, 900)]),
        ..post(OLD, &[(166, 1000), (334, 1600)])
    };
    let snapshot = snapshot([account([post])]);
    assert_eq!(
        pick(&snapshot["period"], "reads source"),
        json!([600, "pages"])
    );
    assert_eq!(snapshot["content"]["total_reads"], 1600);
}

#[test]
fn a_rounded_count_is_a_range() {
    let mut post = post(OLD, &[(166, 12_000), (334, 15_000)]);
    for reading in &mut post.page {
        reading.precision = ReadingPrecision::Rounded;
    }
    assert_eq!(
        period([post.clone()], BOUNDS),
        json!([1500, 3000, 4500, "estimated"])
    );
    post.page[1].precision = ReadingPrecision::AtLeast;
    assert_eq!(
        period([post], BOUNDS),
        json!([2000, 3000, null, "estimated"])
    );
}

#[test]
fn pages_that_count_something_else_give_way_for_the_whole_account() {
    let exported = PostInput {
        owner: readings(&[(338, 100)]),
        ..post(200, &[(334, 1400)])
    };
    let snapshot = snapshot([account([exported, post(250, &[(334, 2800)])])]);
    assert_eq!(
        pick(&snapshot["period"], "reads reads_high source"),
        json!([100, null, "imports"])
    );
    assert_eq!(
        reasons(&snapshot, "period.reads"),
        ["posts_left_out", "sources_differ"]
    );
    assert_eq!(snapshot["content"]["total_reads"], 100);
}

fn with_rows(days: std::ops::Range<i64>, value: u64) -> AccountInput {
    AccountInput {
        stated: days
            .map(|day| row(day * 24, day * 24 + 24, value))
            .collect(),
        ..account([steady()])
    }
}

#[test]
fn daily_rows_that_cover_the_window_are_the_accounts_one_figure() {
    let fields = "reads reads_high source previous_reads compared_reads reads_change_pct";
    let period = |account| pick(&snapshot([account])["period"], fields);
    assert_eq!(
        period(with_rows(0..14, 30)),
        json!([210, 210, "daily_rows", 210, 210, 0])
    );
    // Rows for one week are never compared with pages for the other.
    assert_eq!(
        period(with_rows(7..14, 30)),
        json!([210, 210, "daily_rows", 100, 100, 0])
    );
    assert_eq!(
        period(with_rows(7..9, 30)),
        json!([100, 100, "pages", 100, 100, 0])
    );
    assert_eq!(
        period(with_rows(7..12, 30)),
        json!([150, null, "daily_rows", 100, 100, 0])
    );
}

#[test]
fn overlapping_rows_count_no_day_twice() {
    let post = PostInput {
        stated: vec![
            row(216, 240, 50),
            row(WEEK, 2 * WEEK, 520),
            row(96, 264, 400),
        ],
        ..post(200, &[])
    };
    assert_eq!(period([post], BOUNDS), json!([520, 520, 520, "measured"]));
}

#[test]
fn the_total_says_which_accounts_it_lacks() {
    let shows_none = account([post(200, &[])]);
    let not_imported = AccountInput {
        posts: Vec::new(),
        ..with_rows(0..7, 1000)
    };
    let whole = snapshot([account([steady()]), shows_none]);
    assert_eq!(
        pick(&whole["period"], BOUNDS),
        json!([100, 100, 100, "measured"])
    );
    assert_eq!(
        reasons(&whole, "accounts.b.period.reads"),
        ["no_reads_shown"]
    );

    let partial = snapshot([account([steady()]), not_imported]);
    let fields = "reads reads_high previous_reads reads_change_pct";
    assert_eq!(
        pick(&partial["period"], fields),
        json!([100, null, 7100, 0])
    );
    assert_eq!(reasons(&partial, "period.reads"), ["accounts_left_out"]);
}
