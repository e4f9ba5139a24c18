//! A proof as a workbook: the summary, a row for each placement, their days and their pictures.

use std::collections::BTreeSet;

use jiff::Timestamp;
use pubverify_probes::Count;

use super::ProofRenderer;
use crate::{
    domain::{
        error::Result,
        message::{Message, message},
        phrase,
        proof::{Placement, ProofDay},
        task::picture::Picture,
        terms,
    },
    sheet::{CellValue, Sheet, XlsxWriter},
};

const PICTURE_TAB: usize = 3;

impl ProofRenderer<'_> {
    /// With all but its pictures.
    pub(super) fn workbook(&self) -> Result<XlsxWriter> {
        let mut sheets = vec![
            self.summary_sheet(),
            self.placement_sheet(),
            self.day_sheet(),
        ];
        sheets.extend(self.proof.has_pictures.then(|| self.picture_sheet()));
        XlsxWriter::of(&sheets)
    }

    pub(super) fn add_pictures(
        &self,
        book: &mut XlsxWriter,
        placement: &Placement,
        pictures: Vec<Picture>,
    ) -> Result<()> {
        // One that was taken since the workbook was begun may have no tab to go to.
        for Picture { caption, content } in pictures.into_iter().filter(|_| self.proof.has_pictures)
        {
            let row = [
                CellValue::Text(self.title(placement)),
                self.text(caption.occasion.label()),
                self.moment(Some(caption.at)),
                CellValue::optional(caption.url),
                CellValue::Text(caption.sha256),
                CellValue::Picture(content),
            ];
            book.write(PICTURE_TAB, &row)?;
        }
        Ok(())
    }

    fn moment(&self, time: Option<Timestamp>) -> CellValue {
        time.map_or(CellValue::Empty, |time| {
            CellValue::DateTime(self.proof.zone.to_datetime(time))
        })
    }

    fn text(&self, message: impl Into<Message>) -> CellValue {
        CellValue::Text(self.say(message))
    }

    fn sheet(
        &self,
        name: Message,
        header: impl IntoIterator<Item = Message>,
        rows: Vec<Vec<CellValue>>,
    ) -> Sheet {
        Sheet {
            name: Some(self.say(name)),
            header: header.into_iter().map(|name| self.say(name)).collect(),
            rows,
        }
    }

    fn link(&self, placement: &Placement) -> CellValue {
        let task = &placement.task;
        if task.awaiting_link {
            return CellValue::Empty;
        }
        CellValue::Link {
            text: task.url.clone(),
            address: task.url.clone(),
        }
    }

    fn summary_sheet(&self) -> Sheet {
        let lines = self.proof.summary().into_iter().map(|line| self.say(line));
        let rows = lines
            .chain([self.method()])
            .map(|line| vec![CellValue::Text(line)]);
        self.sheet(
            message!("proof-tab-summary"),
            [self.heading()],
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
            message!("proof-stopped"),
            message!("page-reads"),
            message!("page-likes"),
            message!("page-favorites"),
            message!("page-comments"),
            message!("page-shares"),
            message!("proof-counts"),
            message!("proof-imported"),
            message!("proof-owner"),
        ];
        header.extend(ProofDay::ALL.map(|day| message!("proof-days-column", kind = day.label())));
        header.extend(labels.iter().copied().map(Message::from));
        let row = |placement: &Placement| {
            let mut row = self.particulars(placement);
            row.extend(ProofDay::ALL.map(|day| CellValue::Number(placement.count(day) as f64)));
            row.extend(
                labels
                    .iter()
                    .map(|&name| CellValue::optional(placement.task.labels.get(name))),
            );
            row
        };
        self.sheet(
            message!("proof-tab-placements"),
            header,
            placements.iter().map(row).collect(),
        )
    }

    fn particulars(&self, placement: &Placement) -> Vec<CellValue> {
        let task = &placement.task;
        let number = |count: Option<Count>| {
            count.map_or(CellValue::Empty, |count| {
                CellValue::Number(count.value as f64)
            })
        };
        let found = task.conditions.iter().filter(|one| one.name.is_term());
        let imported = task
            .imported
            .as_ref()
            .map(|reading| reading.describe(&self.proof.zone));
        vec![
            CellValue::Text(self.title(placement)),
            self.link(placement),
            self.text(&placement.site),
            self.text(placement.standing.label()),
            self.text(&placement.standing.reason),
            self.moment(placement.first_verified_at),
            self.moment(task.last_confirmed_at),
            self.text(terms::describe(&task.terms)),
            self.text(Message::clauses(found.map(|term| term.evidence_message()))),
            self.moment(placement.standing.stopped_at),
            number(task.counts.reads),
            number(task.counts.likes),
            number(task.counts.favorites),
            number(task.counts.comments),
            number(task.counts.shares),
            self.text(phrase::counts(&task.counts)),
            self.text(imported.unwrap_or_default()),
            CellValue::Text(self.owner_s_words(placement).join("\n")),
        ]
    }

    fn day_sheet(&self) -> Sheet {
        let mut rows = Vec::new();
        for placement in &self.proof.placements {
            for (date, day) in &placement.days {
                rows.push(vec![
                    CellValue::text(&placement.task.url),
                    CellValue::Date(*date),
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
        let header = [
            message!("proof-post"),
            message!("proof-occasion"),
            message!("proof-time"),
            message!("proof-link"),
            message!("proof-checksum"),
            message!("proof-tab-pictures"),
        ];
        self.sheet(message!("proof-tab-pictures"), header, Vec::new())
    }
}
