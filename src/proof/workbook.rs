//! A proof as a workbook: the summary, a row for each placement, their days and their pictures.

use std::collections::BTreeSet;

use super::Pen;
use crate::{
    domain::{
        error::Result,
        message::{Message, message},
        phrase,
        proof::{Day, Placement},
        task::picture::Picture,
        terms,
    },
    sheet::{Sheet, Value, to_xlsx},
};

impl Pen<'_> {
    pub(super) fn workbook(&self) -> Result<Vec<u8>> {
        let sheets = [
            self.summary_sheet(),
            self.placement_sheet(),
            self.day_sheet(),
            self.picture_sheet(),
        ];
        to_xlsx(&Vec::from_iter(
            sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()),
        ))
    }

    fn text(&self, message: impl Into<Message>) -> Value {
        Value::Text(self.say(message))
    }

    fn sheet(
        &self,
        name: Message,
        header: impl IntoIterator<Item = Message>,
        rows: Vec<Vec<Value>>,
    ) -> Sheet {
        Sheet {
            name: Some(self.say(name)),
            header: header.into_iter().map(|name| self.say(name)).collect(),
            rows,
        }
    }

    fn link(&self, placement: &Placement) -> Value {
        let task = &placement.task;
        if task.awaiting_link {
            return Value::Empty;
        }
        Value::Link {
            text: task.url.clone(),
            address: task.url.clone(),
        }
    }

    fn summary_sheet(&self) -> Sheet {
        let lines = self.proof.summary().into_iter().map(|line| self.say(line));
        let rows = lines
            .chain([self.method()])
            .map(|line| vec![Value::Text(line)]);
        self.sheet(
            message!("proof-tab-summary"),
            [message!("proof-title")],
            rows.collect(),
        )
    }

    fn placement_sheet(&self) -> Sheet {
        let placements = &self.proof.placements;
        let labels: BTreeSet<&String> = placements
            .iter()
            .flat_map(|one| one.task.labels.keys())
            .collect();
        let mut header = vec![
            message!("proof-post"),
            message!("proof-link"),
            message!("proof-site"),
            message!("proof-status"),
            message!("proof-reason"),
            message!("proof-first-verified"),
            message!("proof-last-confirmed"),
            message!("proof-terms"),
            message!("proof-terms-found"),
            message!("proof-counts"),
            message!("proof-imported"),
            message!("proof-owner"),
        ];
        header.extend(Day::ALL.map(|day| message!("proof-days-column", kind = day.label())));
        header.extend(labels.iter().copied().map(Message::from));
        let row = |placement: &Placement| {
            let mut row = self.particulars(placement);
            row.extend(Day::ALL.map(|day| Value::Number(placement.count(day) as f64)));
            row.extend(
                labels
                    .iter()
                    .map(|&name| Value::optional(placement.task.labels.get(name))),
            );
            row
        };
        self.sheet(
            message!("proof-tab-placements"),
            header,
            placements.iter().map(row).collect(),
        )
    }

    fn particulars(&self, placement: &Placement) -> Vec<Value> {
        let task = &placement.task;
        let time = |time: Option<_>| Value::optional(time.map(|time| self.time(time)));
        let found = task.conditions.iter().filter(|one| one.name.is_term());
        let imported = task
            .imported
            .as_ref()
            .map(|reading| reading.describe(&self.proof.zone));
        vec![
            Value::Text(self.title(placement)),
            self.link(placement),
            self.text(&placement.site),
            self.text(placement.standing()),
            self.text(&task.reason),
            time(placement.first_verified_at),
            time(task.last_confirmed_at),
            self.text(terms::describe(&task.terms)),
            self.text(Message::clauses(found.map(|term| term.evidence_message()))),
            self.text(phrase::counts(&task.counts)),
            self.text(imported.unwrap_or_default()),
            Value::Text(self.owner_s_words(placement).join("\n")),
        ]
    }

    fn day_sheet(&self) -> Sheet {
        let mut rows = Vec::new();
        for placement in &self.proof.placements {
            for (date, day) in &placement.days {
                rows.push(vec![
                    Value::text(&placement.task.url),
                    Value::text(date),
                    self.text(day.label()),
                ]);
            }
        }
        let header = [
            message!("proof-link"),
            message!("proof-date"),
            message!("proof-seen"),
        ];
        self.sheet(message!("proof-tab-days"), header, rows)
    }

    fn picture_sheet(&self) -> Sheet {
        let mut rows = Vec::new();
        for placement in &self.proof.placements {
            for Picture { caption, content } in &placement.pictures {
                rows.push(vec![
                    Value::Text(self.title(placement)),
                    self.text(caption.occasion.label()),
                    Value::Text(self.time(caption.at)),
                    Value::optional(caption.url.as_ref()),
                    Value::text(&caption.sha256),
                    Value::Picture(content.clone()),
                ]);
            }
        }
        let header = [
            message!("proof-post"),
            message!("proof-occasion"),
            message!("proof-time"),
            message!("proof-link"),
            "SHA-256".into(),
            message!("proof-tab-pictures"),
        ];
        self.sheet(message!("proof-tab-pictures"), header, rows)
    }
}
