//! Counts that were read together, and the stretch of time that they stand for.

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use pubverify_probes::Counts;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::domain::{
    message::{Message, message},
    phrase,
};

/// What counts stand for. Only a `Total` is ever used as a running total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Coverage {
    /// Everything until the time of the reading.
    #[default]
    Total,
    /// What was earned on one day.
    Day {
        #[schemars(with = "String")]
        date: Date,
    },
    /// What was earned within these days, both of which count.
    Period {
        #[schemars(with = "String")]
        from: Date,
        #[schemars(with = "String")]
        to: Date,
    },
    /// What a post earned in its first days.
    FirstDays { days: u16 },
}

impl Coverage {
    pub fn message(self) -> Message {
        match self {
            Self::Total => message!("coverage-total"),
            Self::Day { date } => message!("coverage-day", date = date.to_string()),
            Self::Period { from, to } => {
                message!(
                    "coverage-period",
                    from = from.to_string(),
                    to = to.to_string()
                )
            }
            Self::FirstDays { days } => message!("coverage-first-days", days),
        }
    }
}

/// Stored as JSON, so a field may be added with a default, but never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reading {
    pub at: Timestamp,
    pub source: String,
    pub counts: Counts,
    pub coverage: Coverage,
    /// When its row was read, if its last day had yet to end. It says nothing of the rest of that day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_until: Option<Timestamp>,
    /// Its reads are people (人数), each counted once however often they read.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub counts_readers: bool,
    /// How its row named a post that nobody watches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// When its row says that the post appeared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published_at: Option<Timestamp>,
    /// Its row made the task and did not say when the post appeared, so the post may be of any age.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub age_unknown: bool,
}

/// Counts from an owner's export. No look has confirmed them.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ImportView<'a> {
    #[schemars(with = "String")]
    pub at: Timestamp,
    pub source: &'a str,
    pub coverage: Coverage,
    pub counts: Counts,
    /// Whether `reads` counts people.
    pub counts_readers: bool,
}

impl Reading {
    pub fn is_total(&self) -> bool {
        self.coverage == Coverage::Total
    }

    pub fn view(&self) -> ImportView<'_> {
        ImportView {
            at: self.at,
            source: &self.source,
            coverage: self.coverage,
            counts: self.counts,
            counts_readers: self.counts_readers,
        }
    }

    /// An import on one line, with its source and what it covers.
    pub fn describe(&self, zone: &TimeZone) -> Message {
        let readers = self.counts_readers.then(|| message!("import-of-readers"));
        message!(
            "import-described",
            source = self.source,
            date = zone.to_datetime(self.at).date().to_string(),
            coverage = Message::list([self.coverage.message()].into_iter().chain(readers)),
            counts = phrase::counts(&self.counts),
        )
    }

    /// Whether it says nothing new after `stored`, which are of the same subject and time, the latest last.
    pub fn repeats(&self, stored: &[Self]) -> bool {
        let alike = || stored.iter().filter(|old| old.coverage == self.coverage);
        let known = alike().fold(Counts::default(), |known, old| old.counts.or(known));
        let is_dated_alike =
            self.published_at.is_none() || alike().any(|old| old.published_at == self.published_at);
        let is_as_whole = self.read_until.is_some() || alike().any(|old| old.read_until.is_none());
        self.counts.or(known) == known && is_dated_alike && is_as_whole
    }
}

/// The import to show with a post, of `readings` that are oldest first: its last running totals, else its last of all.
pub(crate) fn latest_import(readings: &[Reading]) -> Option<Reading> {
    let last_total = readings.iter().rfind(|reading| reading.is_total());
    let mut latest = last_total.or(readings.last())?.clone();
    // A correction replaces only the counts that it gives.
    for earlier in readings.iter().rev() {
        if earlier.at == latest.at && earlier.coverage == latest.coverage {
            latest.counts = latest.counts.or(earlier.counts);
        }
    }
    Some(latest)
}
