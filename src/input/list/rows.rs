//! One row becomes its posts.

use std::{borrow::Cow, collections::HashSet};

use indexmap::IndexSet;
use jiff::{Timestamp, ToSpan, civil::Date};

use super::{
    ListDefaults, PostRow,
    columns::{Columns, PostColumns},
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        look::CheckOptions,
        message::{Message, message},
        typed::{ClockTime, Written},
        words::shortened,
    },
    input::{
        HandedIn, Publisher,
        table::{Remarks, Row, Table},
        targets_of,
    },
};

/// How many rows or dates one remark names.
const MOST_NAMED: usize = 10;

pub(super) struct ListRowReader<'a> {
    table: &'a Table,
    columns: &'a Columns,
    given: &'a ListDefaults,
    config: &'a Config,
    /// Of the year that ends a month from now. A list tells of what is out, or is about to be.
    middle_of_year: Date,
    remarks: Remarks,
    untitled_rows: Vec<usize>,
    /// The days that were written with no year.
    assumed_days: IndexSet<Date>,
}

impl<'a> ListRowReader<'a> {
    pub fn new(
        table: &'a Table,
        columns: &'a Columns,
        given: &'a ListDefaults,
        config: &'a Config,
    ) -> Self {
        let today = config.zone().to_datetime(config.clock.now()).date();
        Self {
            table,
            columns,
            given,
            config,
            middle_of_year: today.saturating_sub(152.days()),
            remarks: Remarks::default(),
            untitled_rows: Vec::new(),
            assumed_days: IndexSet::new(),
        }
    }

    /// Gives nothing only for a row that it leaves out with a remark.
    pub fn read(&mut self, row: &Row) -> Vec<Result<PostRow>> {
        if let Some(fault) = &row.fault {
            return vec![Err(Error::new(fault))];
        }
        if row.is_commented_out() || (row.starts_like_comment() && !row.has_link()) {
            self.remarks
                .push(message!("table-commented-out", row = row.number));
            return Vec::new();
        }
        let links = self.links(row);
        if links.is_empty() {
            return vec![Err(Error::new(message!("list-row-without-link")))];
        }
        let mut posts = Vec::new();
        let mut seen = HashSet::new();
        for (columns, link) in links {
            match self.posts(row, columns, &link) {
                Ok(found) => {
                    let new = found.into_iter().filter(|post| match &post.handed {
                        HandedIn::Post(target) => seen.insert(target.key()),
                        HandedIn::Awaited { .. } => true,
                    });
                    posts.extend(new.map(Ok));
                }
                Err(error) => posts.push(Err(error)),
            }
        }
        posts
    }

    pub fn into_remarks(mut self) -> Vec<Message> {
        let mut remarks = self.remarks.into_messages();
        self.untitled_rows.dedup();
        if !self.untitled_rows.is_empty() {
            let count = self.untitled_rows.len();
            let rows = first_few(self.untitled_rows.iter());
            remarks.push(message!("list-rows-without-title", count, rows));
        }
        if !self.assumed_days.is_empty() {
            let days = first_few(self.assumed_days.iter());
            remarks.push(message!("list-year-assumed", days));
        }
        remarks
    }

    /// The text of each cell that should hold a link, else the hyperlink on the title.
    fn links<'r>(&mut self, row: &'r Row) -> Vec<(&'a PostColumns, Cow<'r, str>)> {
        let mut links = Vec::new();
        let mut words = Vec::new();
        for columns in &self.columns.posts {
            let cell = row.cell(columns.link);
            match cell.value() {
                _ if cell.has_link() => {
                    links.extend(cell.addresses().into_iter().map(|link| (columns, link)));
                }
                Some(text) if !columns.title.contains(&columns.link) => words.push((columns, text)),
                _ => {}
            }
        }
        let has_link = !links.is_empty();
        for (columns, text) in words {
            // Beside other platforms' links, 未发 is a note and no mistake.
            if has_link && !text.contains(['.', '/']) {
                self.remarks.push(message!(
                    "list-cell-without-link",
                    row = row.number,
                    column = self.table.column_name(columns.link),
                    text = shortened(text, 40)
                ));
            } else {
                links.push((columns, text.into()));
            }
        }
        if let Some(columns) = self.columns.posts.first().filter(|_| links.is_empty()) {
            let titles = columns.title.iter().map(|&title| row.cell(title));
            let hidden = titles.flat_map(|title| title.hidden_addresses());
            links.extend(hidden.map(|link| (columns, link)));
        }
        links
    }

    fn posts(&mut self, row: &Row, columns: &PostColumns, link: &str) -> Result<Vec<PostRow>> {
        let value = |columns: &[usize]| values(row, columns).next().map(String::from);
        let account = value(&columns.account);
        let on_account = account.as_deref().or(self.given.account.as_deref());
        let handed = match targets_of(on_account, link, self.config) {
            Ok(targets) => targets.into_iter().map(HandedIn::Post).collect(),
            Err(refusal) => {
                let draft = Publisher::new(on_account, None, self.config).read_draft(link);
                vec![draft.ok_or(refusal)?]
            }
        };
        let given = &self.given.asked;
        let asked = CheckOptions {
            terms: self.columns.terms.read(self.table, row, &given.terms)?,
            title: value(&columns.title).or_else(|| given.title.clone()),
            text: value(&columns.text).or_else(|| given.text.clone()),
            published_at: self.published_at(row, columns)?.or(given.published_at),
            ..given.clone()
        };
        // Here, so that the error names the row.
        asked.check()?;
        if asked.title.is_none() && self.columns.has_title() {
            self.untitled_rows.push(row.number);
        }
        let posts = handed.into_iter().map(|handed| PostRow {
            handed,
            asked: asked.clone(),
            account: account.clone(),
            labels: self.columns.labels(row),
        });
        Ok(posts.collect())
    }

    /// The day may stand in one column and the time of day in another.
    fn published_at(&mut self, row: &Row, columns: &PostColumns) -> Result<Option<Timestamp>> {
        let Some(first) = values(row, &columns.published_at).next() else {
            return Ok(None);
        };
        let cells = || values(row, &columns.published_at).chain(values(row, &self.columns.dates));
        let day = cells().find(|text| ClockTime::parse(text).is_none());
        let mut written = Written::parse_near(day.unwrap_or(first), self.middle_of_year)?;
        if written.time.is_none()
            && let Some(clock) = cells().find_map(ClockTime::parse)
        {
            written = written.at(clock);
        }
        if written.is_year_assumed {
            self.assumed_days.insert(written.date);
        }
        written.start(self.config.zone()).map(Some)
    }
}

fn values<'r>(row: &'r Row, columns: &[usize]) -> impl Iterator<Item = &'r str> {
    columns.iter().filter_map(|&at| row.cell(at).value())
}

fn first_few(all: impl ExactSizeIterator<Item = impl ToString>) -> Message {
    let more = (all.len() > MOST_NAMED).then(|| "…".to_owned());
    let named = all.take(MOST_NAMED).map(|one| one.to_string());
    Message::list(named.chain(more))
}
