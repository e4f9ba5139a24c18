//! One row of an export becomes readings, each for a post or for the account.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Count, Counts};

use super::{
    Export, last_moment,
    layout::{Basis, CountColumn, Layout},
    number,
};
use crate::{
    domain::{
        error::{Error, Result},
        kpi::{Coverage, PostName, Reading},
        message::message,
        time::after,
        typed::Written,
        words::shortened,
    },
    input::{
        table::{Field, Row, Table},
        target,
    },
};

pub(super) struct RowReader<'a> {
    pub export: &'a Export<'a>,
    pub table: &'a Table,
    pub layout: &'a Layout,
}

impl RowReader<'_> {
    pub fn read(&self, row: &Row) -> Result<Vec<(Option<PostName>, Reading)>> {
        if let Some(fault) = &row.fault {
            return Err(Error::new(fault));
        }
        let mut groups: Vec<(Basis, Counts)> = Vec::new();
        let mut of_account = Counts::default();
        for column in &self.layout.counts {
            let Some(count) = self.count(row, column)? else {
                continue;
            };
            let group = groups.iter_mut().find(|(basis, _)| *basis == column.basis);
            match (column.field, group) {
                (Field::Followers, _) => of_account.followers = Some(count),
                (field, Some((_, counts))) => *counts = counts.or(only(field, count)),
                (field, None) => groups.push((column.basis, only(field, count))),
            }
        }
        let has_followers = of_account.followers.is_some();
        let mut readings = Vec::new();
        if !groups.is_empty() {
            let post = self.post(row)?;
            if post.is_some() || !self.layout.names_posts() {
                let published_at = post.as_ref().and_then(|post| post.published_at);
                for (basis, counts) in groups {
                    readings.push((
                        post.clone(),
                        self.reading(row, basis, counts, published_at)?,
                    ));
                }
            } else if !has_followers {
                return Err(Error::new(message!("import-row-names-no-post")));
            }
        }
        if has_followers {
            readings.push((None, self.reading(row, Basis::Total, of_account, None)?));
        }
        Ok(readings)
    }

    fn count(&self, row: &Row, column: &CountColumn) -> Result<Option<Count>> {
        let Some(text) = row.cell(column.at).value() else {
            return Ok(None);
        };
        let count = number::parse(&format!("{text}{}", column.unit)).ok_or_else(|| {
            let text = shortened(text, 40);
            let column = self.table.header[column.at].as_str();
            Error::new(message!("import-not-a-count", text, column))
        })?;
        Ok(Some(count))
    }

    fn post(&self, row: &Row) -> Result<Option<PostName>> {
        let config = self.export.config;
        let cell = |column: Option<usize>| column.map(|at| row.cell(at));
        let title = cell(self.layout.title);
        let shown = cell(self.layout.link).map(|cell| cell.addresses());
        let hidden = title.map(|cell| cell.hidden_addresses());
        let address = shown.into_iter().chain(hidden).flatten().next();
        let title = title.and_then(|cell| cell.value());
        let target = match address.map(|address| target(&address, &config.platforms.catalogue)) {
            // A back end often links to its own editor, and then the title must do.
            Some(Err(_)) if title.is_some() => None,
            other => other.transpose()?,
        };
        let published_at = cell(self.layout.published_at)
            .and_then(|cell| self.export.past_day(cell.value()?).ok())
            .and_then(|written| written.start(config.zone()).ok());
        Ok((target.is_some() || title.is_some()).then(|| PostName {
            target,
            title: title.map(String::from),
            published_at,
        }))
    }

    fn reading(
        &self,
        row: &Row,
        basis: Basis,
        counts: Counts,
        published_at: Option<Timestamp>,
    ) -> Result<Reading> {
        let config = self.export.config;
        let typed = self.layout.date.and_then(|at| row.cell(at).value());
        let written = typed.map(|typed| self.export.past_day(typed)).transpose()?;
        let written = match (basis, written) {
            (Basis::Period { to, .. }, _) => Some(Written::from(to)),
            (Basis::Daily, Some(written)) => Some(Written::from(written.date)),
            (_, written) => written,
        };
        let dated = match written {
            Some(written) => Some(last_moment(written, config)?),
            None => self.export.collected_at,
        };
        let at = dated.unwrap_or_else(|| config.clock.now());
        let is_younger = |days: u16| {
            let age = SignedDuration::from_hours(24 * i64::from(days));
            published_at.is_some_and(|published_at| at < after(published_at, age))
        };
        let coverage = match (basis, written) {
            (Basis::Total, _) => Coverage::Total,
            (Basis::Daily, Some(Written { date, .. })) => Coverage::Day { date },
            (Basis::Daily, None) => return Err(Error::new(message!("import-row-without-day"))),
            (Basis::Period { from, to }, _) => Coverage::Period { from, to },
            // Its first days are all that it has had.
            (Basis::FirstDays(days), _) if is_younger(days) => Coverage::Total,
            (Basis::FirstDays(days), _) => Coverage::FirstDays { days },
        };
        Ok(Reading {
            at,
            source: self.export.source.into(),
            counts,
            coverage,
            published_at,
            undated_import: dated.is_none().then(String::new),
            ..Reading::default()
        })
    }
}

fn only(field: Field, count: Count) -> Counts {
    let mut counts = Counts::default();
    let slot = match field {
        Field::Likes => &mut counts.likes,
        Field::Favorites => &mut counts.favorites,
        Field::Comments => &mut counts.comments,
        Field::Shares => &mut counts.shares,
        _ => &mut counts.reads,
    };
    *slot = Some(count);
    counts
}
