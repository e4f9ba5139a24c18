//! Tasks for their owner or an auditor: where each stands, and the look that proves each day.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{civil::Date, tz::TimeZone};
use serde::Serialize;

use super::{
    CellValue, SheetHead,
    columns::{COUNT_COLUMNS, count_values, reader_header, reader_values},
};
use crate::{
    config::Config,
    domain::{
        kpi::Reading,
        task::{LookRecord, Task, TaskView},
    },
};

/// A task with one look for each day on which it was looked at.
pub(crate) struct Exported {
    pub task: Task,
    days: BTreeMap<Date, LookRecord>,
}

#[derive(Serialize)]
pub(crate) struct ExportedView<'a> {
    #[serde(flatten)]
    task: TaskView<'a>,
    days: Vec<DayView<'a>>,
}

#[derive(Serialize)]
struct DayView<'a> {
    date: Date,
    #[serde(flatten)]
    look: &'a LookRecord,
}

impl Exported {
    /// Each day takes its last look that confirmed the post, else its last.
    pub fn new(task: Task, looks: Vec<LookRecord>, zone: &TimeZone) -> Self {
        let mut days: BTreeMap<Date, LookRecord> = BTreeMap::new();
        for look in looks {
            let date = zone.to_datetime(look.at).date();
            if look.confirmed || days.get(&date).is_none_or(|earlier| !earlier.confirmed) {
                days.insert(date, look);
            }
        }
        Self { task, days }
    }

    pub fn view(&self) -> ExportedView<'_> {
        ExportedView {
            task: self.task.view(),
            days: self
                .days
                .iter()
                .map(|(&date, look)| DayView { date, look })
                .collect(),
        }
    }

    /// Runs of confirmed days, such as `2027-01-05..2027-02-04`, in which a gap shows.
    fn confirmed_runs(&self) -> String {
        let mut runs: Vec<(Date, Date)> = Vec::new();
        for (&date, _) in self.days.iter().filter(|(_, look)| look.confirmed) {
            match runs.last_mut() {
                Some((_, last)) if last.tomorrow().is_ok_and(|next| next == date) => *last = date,
                _ => runs.push((date, date)),
            }
        }
        runs.iter()
            .map(|(first, last)| format!("{first}..{last}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

const COLUMNS: [&str; 15] = [
    "id",
    "url",
    "platform",
    "title",
    "account",
    "status",
    "state",
    "reason",
    "published_at",
    "verified_at",
    "last_confirmed_at",
    "lost_at",
    "watch_until",
    "days_confirmed",
    "confirmed_on",
];

const DAY_COLUMNS: [&str; 8] = [
    "id",
    "url",
    "date",
    "at",
    "state",
    "title",
    "body_sha256",
    "source",
];

/// Columns that are added go last, so that programs find the others where they always were.
pub(super) fn task_tab(count: usize, labels: &BTreeSet<String>, config: &Config) -> SheetHead {
    let mut header: Vec<String> = COLUMNS
        .into_iter()
        .chain(COUNT_COLUMNS)
        .map(String::from)
        .collect();
    let label_names: Vec<String> = labels
        .iter()
        .map(|name| unlike(&header, "label", name))
        .collect();
    header.extend(label_names);
    for name in reader_header(config.language)
        .into_iter()
        .chain(import_header())
    {
        header.push(unlike(&header, "pubverify", &name));
    }
    SheetHead {
        name: Some("tasks".into()),
        header,
        length: count,
    }
}

/// The cells under [`task_tab`].
pub(super) fn task_row(
    exported: &Exported,
    labels: &BTreeSet<String>,
    config: &Config,
) -> Vec<CellValue> {
    let task = &exported.task;
    let mut values = task_values(exported, config.zone());
    let own = labels.iter().map(|name| task.labels.get(name));
    values.extend(own.map(CellValue::optional));
    let reason = task.reason.clone();
    values.extend(reader_values(
        config.language,
        task.standing_label(),
        reason,
    ));
    values.extend(import_values(task.imported.as_ref(), config));
    values
}

/// `name`, with `prefix` before it if it is taken.
fn unlike(taken: &[String], prefix: &str, name: &String) -> String {
    if taken.contains(name) {
        format!("{prefix}_{name}")
    } else {
        name.clone()
    }
}

/// The cells under [`COLUMNS`] and [`COUNT_COLUMNS`].
fn task_values(exported: &Exported, zone: &TimeZone) -> Vec<CellValue> {
    let task = exported.task.view();
    let mut values = vec![
        CellValue::text(&task.id),
        CellValue::text(task.url),
        CellValue::text(task.platform),
        CellValue::optional(task.title),
        CellValue::optional(task.account),
        CellValue::text(task.status),
        CellValue::optional(task.state),
        CellValue::text(task.reason),
        CellValue::time(Some(task.published_at), zone),
        CellValue::time(task.verified_at, zone),
        CellValue::time(task.last_confirmed_at, zone),
        CellValue::time(task.lost_at, zone),
        CellValue::time(Some(task.watch_until), zone),
        CellValue::Number(task.days_confirmed.into()),
        CellValue::text(exported.confirmed_runs()),
    ];
    values.extend(count_values(&task.counts));
    values
}

/// An owner's own figures stand apart from those that a look confirmed.
fn import_header() -> impl Iterator<Item = String> {
    let names = COUNT_COLUMNS.into_iter().chain(["at", "source", "covers"]);
    names
        .filter(|&name| name != "followers")
        .map(|name| format!("imported_{name}"))
}

/// The cells under [`import_header`].
fn import_values(import: Option<&Reading>, config: &Config) -> Vec<CellValue> {
    let Some(import) = import else {
        return Vec::new();
    };
    let counts = COUNT_COLUMNS.into_iter().zip(count_values(&import.counts));
    let of_post = counts
        .filter(|(name, _)| *name != "followers")
        .map(|(_, value)| value);
    let origin = [
        CellValue::time(Some(import.at), config.zone()),
        CellValue::text(&import.source),
        CellValue::text(config.language.render(&import.coverage.message())),
    ];
    of_post.chain(origin).collect()
}

/// For `count` tasks.
pub(super) fn day_tab(count: usize) -> SheetHead {
    const USUAL_DAYS: usize = 30;
    SheetHead {
        name: Some("days".into()),
        header: DAY_COLUMNS.map(String::from).to_vec(),
        length: count * USUAL_DAYS,
    }
}

pub(super) fn day_rows(
    exported: &Exported,
    zone: &TimeZone,
) -> impl Iterator<Item = Vec<CellValue>> {
    exported.days.iter().map(|(date, look)| {
        vec![
            CellValue::text(exported.task.id),
            CellValue::text(&exported.task.url),
            CellValue::text(date),
            CellValue::time(Some(look.at), zone),
            CellValue::text(look.state),
            CellValue::optional(look.title.as_ref()),
            CellValue::optional(look.body_sha256.as_ref()),
            CellValue::text(look.source),
        ]
    })
}
