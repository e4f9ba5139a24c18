use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::{domain::kpi::tests::example, testing::seeded};

fn snapshot(variant: &str) -> Value {
    let mut input = example();
    match variant {
        "unknown" => {
            (
                input["followers"]["previous"],
                input["posts"][0]["reads"],
                input["posts"][1]["reads"],
            ) = (json!(null), json!(null), json!(null))
        }
        "falling" => input["followers"]["previous"] = json!(1486),
        "benchmark" => {
            input["benchmarks"] = json!([{"name": "平台平均收藏率", "value": 2.5, "source": "a report", "date": "2026-12"}])
        }
        _ => {}
    }
    kpi::compute(&input).unwrap()
}

#[test]
fn every_labelled_sentence_gets_its_rule() {
    let (mut current, mut wrong, mut counts) = (snapshot(""), Vec::new(), [0, 0]);
    for line in include_str!("sentences.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let (label, sentence) = line.split_once(' ').unwrap();
        if label == "snapshot" {
            current = snapshot(sentence);
            continue;
        }
        counts[usize::from(label == "sound")] += 1;
        let failures = lint(&sentence.replace("\\n", "\n"), &current, Kind::Report);
        if !(label == "sound" && failures.is_empty())
            && failures.iter().all(|failure| failure.rule != label)
        {
            wrong.push(format!(
                "{line} => {:?}",
                failures
                    .iter()
                    .map(|failure| &failure.message)
                    .collect::<Vec<_>>()
            ));
        }
    }
    assert!(
        wrong.is_empty(),
        "{} of {counts:?} wrong:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
    assert!(counts.iter().all(|&count| count >= 50));
}

#[test]
fn a_failure_gives_the_line_the_words_and_the_right_figure() {
    let failures = lint(
        "# 复盘\r\n\r\n表现不错，日增 47。",
        &snapshot(""),
        Kind::Report,
    );
    let message =
        "“日增 47”: 47 is followers.period_gain; followers.actual_daily_gain is 15.7".into();
    assert_eq!(
        failures,
        [Failure {
            rule: "wrong_name",
            message,
            line: Some(3)
        }]
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_text_panics(text in r"([0-9]{1,40}|[一两十百千万亿点零成]{1,9}|[ .,，|%+\-#:\n①ｆ９㎏İ]|日增|文章 a|天|篇|about |thousand |1月|reads ){0,25}") {
        for failure in lint(&text, &snapshot(""), Kind::Report) {
            prop_assert!(failure.line.is_some_and(|line| line <= text.split('\n').count()));
        }
    }
}
