//! A snapshot's figures, each with the words that may stand for it.

use rust_decimal::Decimal;
use serde_json::Value;

use super::vocabulary::{
    Aspect::{self, *},
    Subject, Unit, WORDS,
};
use crate::domain::kpi;

pub(super) struct Figure {
    pub path: String,
    pub value: Option<Decimal>,
    /// `None` is a plain count.
    pub unit: Option<Unit>,
    pub subject: Option<Subject>,
    pub aspects: &'static [Aspect],
    pub is_daily: bool,
    /// Its post's place in the snapshot, if it is one post's.
    pub post: Option<usize>,
}

fn describe(path: &str) -> Option<(Option<Unit>, &'static [Aspect])> {
    let (section, name) = (path.split(['.', '[']).next()?, path.rsplit('.').next()?);
    Some(match (section, name) {
        ("followers", "current") => (None, &[Current, Total, Reach, Completion]),
        ("followers", "previous") => (None, &[Previous, From]),
        ("followers", "target") => (None, &[Target, Reach, Required, Distance, Completion]),
        ("followers", "period_gain") => (None, &[Gain, Loss, Total]),
        ("followers", "gap") => (None, &[Gap, Required, Distance]),
        ("followers", "completion_pct") => (
            Some(Unit::Percent),
            &[Completion, Target, Current, Reach, Total, Rate, Distance],
        ),
        ("followers", "required_daily_gain") => (None, &[Required, Target, Gap, Distance]),
        ("followers", "actual_daily_gain") => (None, &[Gain, Loss, Current, Pace, Reach, Rate]),
        ("followers", "pace_ratio") => (Some(Unit::Ratio), &[Ratio, Pace, Required]),
        ("inputs", "days_elapsed") => (Some(Unit::Days), &[Elapsed, Previous]),
        ("inputs", "days_remaining") => (Some(Unit::Days), &[Gap, Distance]),
        ("inputs", "previous_reads") => (None, &[Previous, From]),
        ("inputs" | "schema_version" | "unknowns" | "caveats", _) => return None,
        (_, "favorite_rate_pct") => (
            Some(Unit::Percent),
            &[Rate, Current, Reach, Total, Pace, Ratio],
        ),
        (_, "reads_growth_pct") => (Some(Unit::Percent), &[Gain, Loss, Rate]),
        (_, "reads_gain") => (None, &[Gain, Loss, Total]),
        (_, "new_post_reads") => (None, &[Gain, Total, Current, Reach, From]),
        (_, "previous_reads") => (None, &[Previous, From]),
        (_, "median_minutes_to_visible") => (Some(Unit::Minutes), &[]),
        ("publishing", "pending") => (Some(Unit::Posts), &[Pending]),
        ("publishing", "failed") => (Some(Unit::Posts), &[Failed]),
        ("publishing", "lost") => (Some(Unit::Posts), &[Loss]),
        ("publishing", "verified") | ("content", "post_count") => {
            (Some(Unit::Posts), &[Verified, Total])
        }
        ("publishing", _) => (Some(Unit::Posts), &[Total]),
        _ if name.ends_with("_count") => (Some(Unit::Posts), &[Total]),
        _ if path.contains('[') => (None, &[Current, Reach, From]),
        _ => (None, &[Current, Reach, From, Total]),
    })
}

pub(super) fn figures(snapshot: &Value) -> Vec<Figure> {
    let numbers = kpi::leaves(snapshot)
        .into_iter()
        .filter(|(_, value)| value.is_number() || value.is_null());
    let figure = |(path, value): (String, &Value)| {
        let (unit, aspects) = describe(&path)?;
        let post = path
            .split_once(".posts[")
            .and_then(|(_, rest)| rest.split(']').next()?.parse().ok());
        let subject = WORDS
            .subjects
            .find(&path.replace('_', " "))
            .pop()
            .map(|(_, subject)| subject);
        Some(Figure {
            value: value.as_number().and_then(kpi::decimal),
            unit,
            subject,
            aspects,
            is_daily: path.contains("daily"),
            post,
            path,
        })
    };
    numbers.filter_map(figure).collect()
}

/// A benchmark that the snapshot holds.
pub(super) struct Benchmark {
    pub name: String,
    pub value: Option<Decimal>,
    /// What it measures, where its name says.
    pub subject: Option<Subject>,
}

pub(super) fn benchmarks(snapshot: &Value) -> Vec<Benchmark> {
    let benchmark = |given: &Value| {
        let name = given["name"]
            .as_str()
            .unwrap_or("")
            .replace('_', " ")
            .to_lowercase();
        Benchmark {
            subject: WORDS.subjects.find(&name).pop().map(|(_, subject)| subject),
            value: given["value"].as_number().and_then(kpi::decimal),
            name,
        }
    };
    snapshot["inputs"]["benchmarks"]
        .as_array()
        .into_iter()
        .flatten()
        .map(benchmark)
        .collect()
}
