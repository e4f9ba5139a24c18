use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::{
    domain::{
        kpi::tests::{example, team_example},
        message::Language,
    },
    testing::seeded,
};

/// Version 3, of a post that earned about 1000 reads in the week before. `readings` follow, as a day and a total.
fn week(readings: &[(u8, u64)]) -> Value {
    let reading = |&(day, value): &(u8, u64)| json!({"at": format!("2027-01-{day:02}T00:00:00Z"), "value": value});
    let page = Vec::from_iter([(4, 1000)].iter().chain(readings).map(reading));
    let follower = |day, value| json!({"count": reading(&(day, value))});
    let input = json!({
        "schema_version": 3,
        "window": {
            "from": "2027-01-11", "to": "2027-01-17", "timezone": "UTC", "ends_today": false,
            "previous_start": "2027-01-04T00:00:00Z", "start": "2027-01-11T00:00:00Z", "end": "2027-01-18T00:00:00Z",
        },
        "accounts": [{
            "name": "main", "platform": "csdn", "goal": {"target": 1800, "date": "2027-02-16"},
            "followers": [follower(11, 1423), follower(18, 1430)], "stated": [],
            "posts": [{"id": "1", "title": "定时任务的三个坑", "status": "verified", "page": page}],
        }],
        "agents": [], "problems": [], "unfiled": {"count": 0, "posts": []}, "benchmarks": [],
    });
    json!(pubverify_figures::compute(serde_json::from_value(input).unwrap()).unwrap())
}

/// The example's snapshot, or one of the variants that `sentences.txt` names.
fn snapshot(variant: &str) -> Value {
    let mut input = example();
    let submissions = |statuses: &[&str]| -> Value {
        let submission = |(id, status)| json!({"id": format!("{id}"), "status": status, "seconds_to_visible": null});
        statuses.iter().enumerate().map(submission).collect()
    };
    match variant {
        "example" => {}
        "team" => return team_example(),
        "down" => return week(&[(11, 2000), (18, 2600)]),
        "up" => return week(&[(11, 2000), (18, 3500)]),
        "level" => return week(&[(10, 1990), (12, 2010), (18, 3005)]),
        "unclear" => return week(&[(9, 1700), (13, 2300), (18, 3100)]),
        "stray" => {
            let mut input = team_example()["inputs"].take();
            input["accounts"][0]["posts"][0]["platform"] = json!("juejin");
            return kpi::team::compute(&input).unwrap();
        }
        "unknown" => {
            input["followers"]["previous"] = Value::Null;
            input["posts"][0]["reads"] = Value::Null;
            input["posts"][1]["reads"] = Value::Null;
        }
        "falling" => input["followers"]["previous"] = json!(1486),
        "met" => input["followers"]["target"] = json!(1450),
        "benchmark" => {
            let name = "平台平均收藏率";
            input["benchmarks"] =
                json!([{"name": name, "value": 2.5, "source": "a report", "date": "2026-12"}]);
        }
        "week" => {
            input["followers"]["days_elapsed"] = json!(7);
            input["posts"] =
                json!([{"id": "a", "reads": 5750, "favorites": 200, "previous_reads": 5000}]);
        }
        "published" => input["submissions"] = submissions(&["verified"; 6]),
        "unpublished" => input["submissions"] = submissions(&["pending", "pending", "failed"]),
        "mixed" => {
            input["submissions"] =
                submissions(&["verified", "verified", "verified", "pending", "failed"])
        }
        other => panic!("no snapshot is named {other}"),
    }
    kpi::compute(&input).unwrap()
}

fn failures(report: &str, snapshot: &Value) -> Vec<Failure> {
    lint(
        report,
        &Facts::of(snapshot),
        TextKind::Report,
        Strictness::TypedOrCited,
    )
}

fn strict_rules(report: &str) -> Vec<&'static str> {
    let failures = check(report, &snapshot("example"), Strictness::CitedOnly).unwrap();
    failures.iter().map(|failure| failure.rule).collect()
}

#[test]
fn every_labelled_sentence_gets_its_rule() {
    let mut current = Value::Null;
    let mut wrong = Vec::new();
    for line in include_str!("sentences.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let (label, sentence) = line.split_once(' ').unwrap();
        if label == "snapshot" {
            current = snapshot(sentence);
            continue;
        }
        let failures = failures(&sentence.replace("\\n", "\n"), &current);
        let is_right = match label {
            "sound" => failures.is_empty(),
            rule => failures.iter().any(|failure| failure.rule == rule),
        };
        if !is_right {
            wrong.push(format!("{line} => {}", json!(failures)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_failure_gives_the_line_the_words_and_the_right_figure() {
    let failures = failures("# 复盘\r\n\r\n表现不错，日增 47。", &snapshot("example"));
    let message = "“日增 47”: 47 is followers.period_gain; followers.actual_daily_gain is 15.7";
    assert_eq!(
        json!(failures),
        json!([{"rule": "wrong_name", "message": message, "line": 3}])
    );
}

#[test]
fn growth_of_traffic_is_refused_against_version_1_with_the_reason() {
    let week = snapshot("week");
    assert_eq!(week["growth"]["reads_growth_pct"], 15);
    let failures = failures("本周流量增长 15%", &week);
    assert!(
        failures[0]
            .message
            .to_string()
            .contains("only running totals")
    );
}

#[test]
fn an_empty_report_is_bad_input() {
    assert!(
        check(
            " \r\n\u{feff}",
            &snapshot("example"),
            Strictness::TypedOrCited
        )
        .is_err()
    );
}

#[test]
fn a_report_past_the_limit_is_refused_unread() {
    let failures = failures(&"好。".repeat(LONGEST_REPORT), &snapshot("example"));
    assert_eq!(failures.len(), 1);
    assert_eq!(failures[0].rule, "too_long");
}

#[test]
fn strict_refuses_a_true_figure_that_is_typed_and_says_what_to_cite() {
    let failures = check("日均涨粉 15.7", &snapshot("example"), Strictness::CitedOnly).unwrap();
    assert_eq!(failures[0].rule, "typed_figure");
    assert!(
        failures[0]
            .message
            .to_string()
            .contains("{{followers.actual_daily_gain}}")
    );
}

#[test]
fn strict_cannot_be_outflanked_by_words_or_wishes() {
    for report in [
        "涨了四十七个粉",
        "完成度过半",
        "建议保持阅读 9545",
        "大概 1474",
        "the model gave 9545",
    ] {
        assert_eq!(strict_rules(report), ["typed_figure"], "{report}");
    }
}

#[test]
fn strict_lets_through_citations_dates_and_plans() {
    let report =
        "1 月 5 日复盘：近 3 天{{followers.period_gain}}。建议明天发布 2 篇 GPT-5 的文章。";
    assert_eq!(strict_rules(report), [""; 0]);
}

#[test]
fn version_3_verifies_and_a_bent_direction_does_not() {
    let mut unclear = snapshot("unclear");
    assert_eq!(kpi::verify(&unclear), []);
    unclear["period"]["direction"] = json!("up");
    assert_eq!(kpi::verify(&unclear)[0].rule, "figures");
}

#[test]
fn a_citation_says_that_it_is_an_estimate_and_gives_no_unclear_change() {
    let render = |text| citation::render(text, &snapshot("unclear"), Language::Chinese).unwrap();
    assert!(render("{{period.reads}}").contains("约 1100"));
    let change = render("{{period.reads_change_pct}}");
    assert!(
        change.contains("看不出涨跌") && !change.contains('%'),
        "{change}"
    );
    assert_eq!(render("{{period.direction}}"), change);
}

#[test]
fn a_status_speaks_of_pace_only_by_name_and_of_reads_only_truly() {
    let down = snapshot("down");
    let facts = Facts::of(&down);
    for (rule, statuses) in [
        (
            None,
            "behind_required_pace steady ok no_data needs_space declining 下滑 no_growth reads_down followers_up",
        ),
        (
            Some("pace"),
            "ahead_of_required_pace behind 落后 未落后 没有落后 no_longer_behind pace_not_behind notBehind notbehind \
             onTrack on-schedule not_lagging 进度正常 达标 落_后 ＡＨＥＡＤ Behind_Required_Pace",
        ),
        (
            Some("direction"),
            "growing strong_growth 稳步增长 not_declining reads_up trafficDoubled up",
        ),
    ] {
        for status in statuses.split_whitespace() {
            let failures = status::check(status, &facts, Strictness::CitedOnly);
            assert_eq!(
                failures.first().map(|failure| failure.rule),
                rule,
                "{status}"
            );
        }
    }
}

#[test]
fn a_request_may_plan_and_may_neither_type_a_figure_nor_claim_growth() {
    let down = snapshot("down");
    let facts = Facts::of(&down);
    for (rule, request) in [
        (None, "keep_current_topic_mix"),
        (None, "下周发 3 篇，每天 20 点发布"),
        (None, "每天发 2 条"),
        (None, "本周增加更新频率"),
        (None, "提升阅读量"),
        (None, "流量下滑，加更一篇赶上进度"),
        (None, "Post 2 more articles to get back on track"),
        (Some("typed_figure"), "申请加预算，涨了 300%"),
        (Some("typed_figure"), "申请加预算，涨了 9000"),
        (
            Some("typed_figure"),
            "Reads rose 300% to 9,000 this week, so raise the budget",
        ),
        (Some("direction"), "流量大涨，申请加预算"),
        (Some("direction"), "申请加预算，流量大涨"),
        (Some("direction"), "进度领先，保持不变"),
    ] {
        let failures = lint(request, &facts, TextKind::Request, Strictness::CitedOnly);
        assert_eq!(
            failures.first().map(|failure| failure.rule),
            rule,
            "{request}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_text_panics(parts in proptest::collection::vec(prop_oneof![
        "[0-9]{1,40}",
        "[一两十百千万亿点零成半]{1,9}",
        r"[ .,，|%+\-#:\n①ｆ９㎏İ《》()→]",
        "日增|文章 a|天|篇|1月|高于|比|最佳文章|均已可见|下降|CSDN|GPT-|分别|近|日|本周",
        r"about |thousand |reads |\{\{followers\.gap\}\}|\{\{",
    ], 0..25)) {
        let text = parts.concat();
        for failure in failures(&text, &snapshot("mixed")) {
            prop_assert!(failure.line.is_some_and(|line| line <= text.split('\n').count()));
        }
    }
}
