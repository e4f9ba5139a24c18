//! One row of an export becomes readings, each for a post or for the account.

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Catalogue, Count, Counts, Target, WEB};
use url::Url;

use super::{
    ExportReader, last_moment,
    layout::{ColumnSpan, CountColumn, ExportLayout},
    number, posts,
};
use crate::{
    domain::{
        error::{Error, Result},
        kpi::{Coverage, Imported, PostName, Reading},
        message::{Message, message},
        time::after,
        typed::Written,
        words::shortened,
    },
    input::{
        table::{Field, Row, Table},
        target,
    },
};

pub(super) struct ExportRowReader<'a> {
    pub export: &'a ExportReader<'a>,
    pub table: &'a Table,
    pub layout: &'a ExportLayout,
}

impl ExportRowReader<'_> {
    pub fn read(&self, row: &Row, place: &Message) -> Result<Vec<Imported>> {
        if let Some(fault) = &row.fault {
            return Err(Error::new(fault));
        }
        let mut groups: Vec<(ColumnSpan, Counts)> = Vec::new();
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
                for (basis, counts) in groups {
                    readings.push(self.imported(row, place, post.clone(), basis, counts)?);
                }
            } else if !has_followers {
                return Err(Error::new(message!("import-row-names-no-post")));
            }
        }
        if has_followers {
            readings.push(self.imported(row, place, None, ColumnSpan::Total, of_account)?);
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

    pub fn post(&self, row: &Row) -> Result<Option<PostName>> {
        let config = self.export.config;
        let cell = |column: Option<usize>| column.map(|at| row.cell(at));
        let title = cell(self.layout.title);
        let shown = cell(self.layout.link).map(|cell| cell.addresses());
        let hidden = title.map(|cell| cell.hidden_addresses());
        let address = shown.into_iter().chain(hidden).flatten().next();
        let title = title.and_then(|cell| cell.value());
        let catalogue = &config.platforms.catalogue;
        let mut id = cell(self.layout.id).and_then(posts::id).map(String::from);
        let target = match address.as_ref().map(|address| target(address, catalogue)) {
            Some(Ok(link)) if !is_back_end_page(&link, catalogue) => Some(link),
            // A back end often links to its own pages, and then an id or the title must do.
            link => {
                id = id.or_else(|| id_in_query(address.as_ref()?));
                link.filter(|_| id.is_none() && title.is_none())
                    .transpose()?
            }
        };
        // With no time, a title could put an older issue's counts on the newest.
        let published_at = match self.published_at(row) {
            Err(error) if target.is_none() && id.is_none() && title.is_some() => return Err(error),
            time => time.ok().flatten(),
        };
        Ok(PostName::new(target, id.as_deref(), title, published_at))
    }

    pub fn published_at(&self, row: &Row) -> Result<Option<Timestamp>> {
        let typed = self.layout.published_at.and_then(|at| row.cell(at).value());
        let start = |typed| {
            self.export
                .past_day(typed)?
                .start(self.export.config.zone())
        };
        typed.map(start).transpose()
    }

    fn imported(
        &self,
        row: &Row,
        place: &Message,
        post: Option<PostName>,
        basis: ColumnSpan,
        counts: Counts,
    ) -> Result<Imported> {
        let config = self.export.config;
        let published_at = post.as_ref().and_then(|post| post.published_at);
        let typed = self.layout.date.and_then(|at| row.cell(at).value());
        let written = typed.map(|typed| self.export.past_day(typed)).transpose()?;
        let written = match (basis, written) {
            (ColumnSpan::Period { to, .. }, _) => Some(Written::from(to)),
            (ColumnSpan::Daily, Some(written)) => Some(Written::from(written.date)),
            (_, written) => written,
        };
        let at = match written {
            Some(written) => last_moment(written, config)?,
            None => self.export.collected_at.unwrap_or(config.clock.now()),
        };
        let is_younger = |days: u16| {
            let age = SignedDuration::from_hours(24 * i64::from(days));
            published_at.is_some_and(|published_at| at < after(published_at, age))
        };
        let coverage = match (basis, written) {
            (ColumnSpan::Total, _) => Coverage::Total,
            (ColumnSpan::Daily, Some(Written { date, .. })) => Coverage::Day { date },
            (ColumnSpan::Daily, None) => {
                return Err(Error::new(message!("import-row-without-day")));
            }
            (ColumnSpan::Period { from, to }, _) => Coverage::Period { from, to },
            // Its first days are all that it has had.
            (ColumnSpan::FirstDays(days), _) if is_younger(days) => Coverage::Total,
            (ColumnSpan::FirstDays(days), _) => Coverage::FirstDays { days },
        };
        let reading = Reading {
            at,
            counts,
            coverage,
            published_at,
            counts_readers: counts.reads.is_some() && self.layout.readers().is_some(),
            ..Reading::default()
        };
        Ok(Imported {
            place: place.clone(),
            post,
            reading,
            is_dated: written.is_some(),
        })
    }
}

/// Whether it is on a platform's domain and none of its posts, like `creator.xiaohongshu.com/statistics/…`.
fn is_back_end_page(link: &Target, catalogue: &Catalogue) -> bool {
    link.platform == WEB && catalogue.owning(&link.url).0 != WEB
}

fn id_in_query(address: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    let mut pairs = url.query_pairs();
    let (_, id) = pairs.find(|(name, _)| posts::is_id_name(name))?;
    Some(id.into_owned()).filter(|id| !id.is_empty())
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
