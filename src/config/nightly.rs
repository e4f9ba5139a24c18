//! The `[nightly]` table, and the benchmarks that reviews may compare with.

use std::num::NonZeroU16;

use jiff::civil::Weekday;
use serde::Deserialize;
use serde_json::Number;

use crate::domain::{kpi::input, message::message, serde_error::SerdeError, words};

/// When each account's agent is handed a snapshot, and which reports the owner gets then.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Nightly {
    pub at: super::TimeOfDay,
    /// The length of a review's window.
    #[serde(default = "a_week")]
    pub days: NonZeroU16,
    /// Whether an agent must cite its figures, and may type none.
    #[serde(default = "yes")]
    pub strict: bool,
    /// Whether the evening's message is sent.
    #[serde(default = "yes")]
    pub daily_report: bool,
    pub weekly_report: Option<DayOfWeek>,
}

fn yes() -> bool {
    true
}

fn a_week() -> NonZeroU16 {
    NonZeroU16::MIN.saturating_add(6)
}

/// By its English or Chinese name.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct DayOfWeek(pub Weekday);

const WEEKDAYS: [(&str, &[&str], Weekday); 7] = [
    ("monday", &["一"], Weekday::Monday),
    ("tuesday", &["二"], Weekday::Tuesday),
    ("wednesday", &["三"], Weekday::Wednesday),
    ("thursday", &["四"], Weekday::Thursday),
    ("friday", &["五"], Weekday::Friday),
    ("saturday", &["六"], Weekday::Saturday),
    ("sunday", &["日", "天"], Weekday::Sunday),
];

impl TryFrom<toml::Value> for DayOfWeek {
    type Error = SerdeError;

    fn try_from(value: toml::Value) -> Result<Self, SerdeError> {
        let given = as_text(&value);
        let name = given.trim().to_lowercase();
        let numeral = ["周", "星期", "礼拜"]
            .iter()
            .find_map(|week| name.strip_prefix(week));
        let named = WEEKDAYS
            .iter()
            .find(|(english, numerals, _)| match numeral {
                Some(numeral) => numerals.contains(&numeral),
                None => name.len() >= 3 && english.starts_with(&name),
            });
        match named {
            Some(&(_, _, day)) => Ok(Self(day)),
            None => {
                Err(message!("nightly-no-weekday", given = words::shortened(&given, 40)).into())
            }
        }
    }
}

fn as_text(value: &toml::Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

/// A `[[benchmark]]`: somebody else's figure, with where and when it was published.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "BenchmarkTable")]
pub(crate) struct BenchmarkConfig(pub input::Benchmark);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BenchmarkTable {
    name: String,
    value: f64,
    source: String,
    /// A day, a month or a year, in quotes or not.
    date: toml::Value,
}

impl TryFrom<BenchmarkTable> for BenchmarkConfig {
    type Error = SerdeError;

    fn try_from(table: BenchmarkTable) -> Result<Self, SerdeError> {
        const LARGEST: f64 = 1e15;
        let value = Number::from_f64(table.value).filter(|_| table.value.abs() < LARGEST);
        let benchmark = input::Benchmark {
            name: table.name,
            value: value.ok_or_else(|| message!("benchmark-not-finite"))?,
            source: table.source,
            date: as_text(&table.date),
        };
        benchmark.check("")?;
        Ok(Self(benchmark))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weekday(name: &str) -> Option<Weekday> {
        DayOfWeek::try_from(toml::Value::from(name))
            .ok()
            .map(|day| day.0)
    }

    #[test]
    fn a_weekday_is_read_as_people_write_it() {
        for name in ["sunday", " Sun", "周日", "星期天"] {
            assert_eq!(weekday(name), Some(Weekday::Sunday), "{name}");
        }
        for name in ["s", "周八", "周", "weekly"] {
            assert_eq!(weekday(name), None, "{name}");
        }
    }

    #[test]
    fn a_benchmark_needs_its_source_and_date() {
        let read = |rest: &str| {
            toml::from_str::<BenchmarkConfig>(&format!("name = 'rate'\nvalue = 2\n{rest}"))
        };
        assert_eq!(
            read("source = 'a study'\ndate = 2026-12-01")
                .unwrap()
                .0
                .date,
            "2026-12-01"
        );
        assert!(read("source = ' '\ndate = 2026").is_err());
        assert!(read("source = 'a study'\ndate = 'lately'").is_err());
    }
}
