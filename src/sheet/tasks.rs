//! Tasks for a client or an auditor: where each stands, and the look that proves each day.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{civil::Date, tz::TimeZone};
use serde::Serialize;

use super::{COUNT_COLUMNS, Sheet, Value, count_values};
use crate::domain::task::{LookRecord, Task, TaskView};

/// A task with one look for each day on which it was looked at.
pub(crate) struct Proof {
    pub task: Task,
    days: BTreeMap<Date, LookRecord>,
}

#[derive(Serialize)]
pub(crate) struct ProofView<'a> {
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

impl Proof {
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

    pub fn view(&self) -> ProofView<'_> {
        ProofView {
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

pub(crate) fn task_sheet(proofs: &[Proof], zone: &TimeZone) -> Sheet {
    let labels: BTreeSet<&String> = proofs
        .iter()
        .flat_map(|proof| proof.task.labels.keys())
        .collect();
    let own: Vec<&str> = COLUMNS.into_iter().chain(COUNT_COLUMNS).collect();
    let label_name = |name: &&String| {
        if own.contains(&name.as_str()) {
            format!("label_{name}")
        } else {
            (*name).clone()
        }
    };
    let row = |proof: &Proof| {
        let task = proof.task.view();
        let mut values = vec![
            Value::text(&task.id),
            Value::text(task.url),
            Value::text(task.platform),
            Value::optional(task.title),
            Value::optional(task.account),
        ];
        values.extend([
            Value::text(task.status),
            Value::optional(task.state),
            Value::text(task.reason),
        ]);
        values.extend(
            [
                Some(task.published_at),
                task.verified_at,
                task.last_confirmed_at,
                task.lost_at,
                Some(task.watch_until),
            ]
            .map(|time| Value::time(time, zone)),
        );
        values.extend([
            Value::Number(task.days_confirmed.into()),
            Value::text(proof.confirmed_runs()),
        ]);
        values.extend(count_values(&task.counts));
        values.extend(
            labels
                .iter()
                .map(|name| Value::optional(task.labels.get(*name))),
        );
        values
    };
    Sheet {
        name: Some("tasks".into()),
        header: own
            .iter()
            .map(|name| (*name).to_owned())
            .chain(labels.iter().map(label_name))
            .collect(),
        rows: proofs.iter().map(row).collect(),
    }
}

pub(crate) fn day_sheet(proofs: &[Proof], zone: &TimeZone) -> Sheet {
    let rows = proofs.iter().flat_map(|proof| {
        proof.days.iter().map(|(date, look)| {
            let mut values = vec![
                Value::text(proof.task.id),
                Value::text(&proof.task.url),
                Value::text(date),
                Value::time(Some(look.at), zone),
            ];
            values.extend([
                Value::text(look.state),
                Value::optional(look.title.as_ref()),
                Value::optional(look.body_sha256.as_ref()),
                Value::text(look.source),
            ]);
            values
        })
    });
    Sheet {
        name: Some("days".into()),
        header: [
            "id",
            "url",
            "date",
            "at",
            "state",
            "title",
            "body_sha256",
            "source",
        ]
        .map(String::from)
        .to_vec(),
        rows: rows.collect(),
    }
}
