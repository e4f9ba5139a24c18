use serde_json::{Value, json};

use super::compute;
use crate::domain::kpi::{
    self,
    tests::{at, team_example},
};

/// The example with these fields of its input replaced.
fn with(changes: &[(&str, Value)]) -> Value {
    let mut input = team_example()["inputs"].take();
    for (path, value) in changes {
        *at(&mut input, path) = value.clone();
    }
    compute(&input).unwrap()
}

fn said_of(snapshot: &Value, path: &str) -> Vec<String> {
    let remarks = kpi::remarks(snapshot).into_iter();
    let of_path = remarks.filter(|remark| remark.path == path);
    of_path.map(|remark| remark.reason.to_string()).collect()
}

fn count(value: u64, precision: &str, date: &str) -> Value {
    json!({"value": value, "precision": precision, "at": format!("{date}T14:00:00Z"), "date": date, "source": "x"})
}

const FIRST_POST: &str = "accounts[0].posts[0].within";

#[test]
fn traffic_is_the_reads_earned_and_can_fall_while_totals_rise() {
    let snapshot = team_example();
    assert_eq!(snapshot["period"]["reads"], 750);
    assert_eq!(snapshot["period"]["reads_change_pct"], -25);
    assert_eq!(snapshot["growth"]["reads_growth_pct"], 15);
    assert_eq!(snapshot["period"]["unconfirmed"]["reads"], 120);
}

#[test]
fn a_rounded_count_twice_is_no_gain_of_zero() {
    let snapshot = with(&[
        (
            &format!("{FIRST_POST}.start"),
            count(1_455_000, "rounded", "2027-01-10"),
        ),
        (
            &format!("{FIRST_POST}.end"),
            count(1_455_000, "rounded", "2027-01-17"),
        ),
    ]);
    assert_eq!(snapshot["period"]["reads"], 250);
    assert!(said_of(&snapshot, "period.reads").contains(&"it leaves out 1 of 2 posts".into()));
    assert_eq!(
        said_of(&snapshot, "articles[1].copies[0].reads"),
        ["a difference needs two exact readings"]
    );
    assert_eq!(said_of(&snapshot, "period.reads_change_pct").len(), 1);
}

#[test]
fn a_figure_for_the_window_serves_where_there_are_no_totals() {
    let stated = json!({"reads": count(40, "exact", "2027-01-17"), "missing_days": 0});
    let snapshot = with(&[(
        FIRST_POST,
        json!({"verified": true, "new": false, "stated": stated}),
    )]);
    assert_eq!(snapshot["period"]["reads"], 40 + 250);
}

#[test]
fn an_account_with_one_window_only_is_left_out_of_the_change() {
    let fresh = json!({"verified": true, "new": true, "end": count(9000, "exact", "2027-01-17")});
    let snapshot = with(&[("accounts[1].posts[0].within", fresh)]);
    assert_eq!(snapshot["period"]["reads"], 9750);
    assert_eq!(snapshot["period"]["reads_change_pct"], -25);
    assert_eq!(
        said_of(&snapshot, "period.reads_change_pct"),
        ["it compares 1 of 2 accounts"]
    );
}

/// The example with these posts' readings at the window's `edge` made on `date` instead.
fn read_on(date: &str, edge: &str, posts: &[usize]) -> Value {
    let mut input = team_example()["inputs"].take();
    for &post in posts {
        let reading = &mut input["accounts"][0]["posts"][post]["within"][edge];
        *reading = count(reading["value"].as_u64().unwrap(), "exact", date);
    }
    compute(&input).unwrap()
}

#[test]
fn six_days_are_not_compared_with_seven() {
    let snapshot = read_on("2027-01-16", "end", &[0, 1]);
    assert_eq!(snapshot["period"]["reads"], 750);
    assert_eq!(snapshot["period"]["reads_change_pct"], Value::Null);
    assert!(said_of(&snapshot, "period.reads_change_pct")[0].contains("most posts were not read"));
}

#[test]
fn a_change_names_the_few_posts_that_lack_the_last_day() {
    let snapshot = read_on("2027-01-16", "end", &[0]);
    assert_eq!(snapshot["period"]["reads_change_pct"], -25);
    assert_eq!(
        said_of(&snapshot, "period.reads_change_pct"),
        ["1 post was not read on the window's last day"]
    );
}

#[test]
fn a_change_says_when_it_rests_on_eight_days() {
    let snapshot = read_on("2027-01-09", "start", &[0]);
    assert_eq!(
        said_of(&snapshot, "period.reads_change_pct"),
        ["some posts' readings span more or less time than their window"]
    );
}

#[test]
fn followers_are_added_up_only_where_every_account_has_them() {
    let total = |field: &str, value: Value| {
        with(&[(&format!("accounts[1].counts.followers.{field}"), value)])["followers"].take()
    };
    let all = team_example()["followers"].take();
    assert_eq!(all["current"], 1474 + 520);
    assert_eq!(all["required_daily_gain"], 26.9);
    assert_eq!(total("current", Value::Null)["period_gain"], Value::Null);
    assert_eq!(total("target", Value::Null)["completion_pct"], Value::Null);
    assert_eq!(total("days_remaining", json!(5))["pace_ratio"], Value::Null);
    // 147 in 7 days, and 14 in 2.
    assert_eq!(total("days_elapsed", json!(2))["actual_daily_gain"], 21 + 7);
}

#[test]
fn one_account_has_the_figures_of_its_version_1() {
    let account = team_example()["inputs"]["accounts"][0].take();
    let first = kpi::compute(&account["counts"]).unwrap();
    let second = with(&[("accounts", json!([account]))]);
    for section in ["account", "followers", "content", "growth"] {
        assert_eq!(first[section], second[section], "{section}");
    }
}

#[test]
fn a_bent_figure_does_not_verify() {
    let mut snapshot = team_example();
    assert_eq!(kpi::verify(&snapshot), []);
    snapshot["period"]["reads_change_pct"] = json!(15);
    let message = kpi::verify(&snapshot)[0].message.to_string();
    assert_eq!(
        message,
        "period.reads_change_pct is 15, but its inputs give -25"
    );
}
