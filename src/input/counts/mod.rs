//! A platform's back-end export becomes readings, each for a post or for the account.

use crate::domain::typed::Written;
use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Count, Counts, Precision, parse_count};
use serde_json::json;

use crate::domain::kpi::{
    gather::Reading,
    import::{Imported, PostName},
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result, fault},
        time::after,
    },
    input::{
        self,
        list::is_blank,
        table::{Field, Row, Table},
    },
};

/// What the command line says of the whole export.
pub(crate) struct Export<'a> {
    pub file: &'a str,
    pub source: &'a str,
    pub collected_at: Option<Timestamp>,
    pub config: &'a Config,
}

const COUNTS: [Field; 6] = [
    Field::Reads,
    Field::Likes,
    Field::Favorites,
    Field::Comments,
    Field::Shares,
    Field::Followers,
];

/// A date means that day's last second, so that it belongs to a window that ends on it.
pub(crate) fn moment(typed: &str, config: &Config) -> Result<Timestamp> {
    let written = Written::parse(typed)?;
    if written.start(config.zone())? > after(config.clock.now(), SignedDuration::from_hours(24)) {
        return Err(fault!(
            "`{typed}` is in the future; give the time at which the counts were read"
        ));
    }
    Ok(after(
        written.end(config.zone())?,
        SignedDuration::from_secs(-i64::from(written.time.is_none())),
    ))
}

impl Export<'_> {
    /// Each row's counts, or why it has none. An error of the whole export stores nothing.
    pub fn read(&self, tables: &[Table]) -> Result<Vec<Result<Imported>>> {
        let mut rows = Vec::new();
        for table in tables {
            let column = |field: Field| table.column(field).map_err(|error| error.at(self.file));
            let counts = COUNTS.into_iter().map(column).collect::<Result<Vec<_>>>()?;
            let names = [
                table.link_columns().first().copied(),
                column(Field::Title)?,
                column(Field::Date)?,
                column(Field::PublishedAt)?,
            ];
            for row in table
                .rows
                .iter()
                .filter(|_| counts.iter().any(Option::is_some))
            {
                let place = table.place(self.file, row);
                match self.row(table, row, &counts, names) {
                    Ok(found) => rows.extend(found.into_iter().map(|(post, reading)| {
                        Ok(Imported {
                            place: place.clone().into(),
                            post,
                            reading,
                        })
                    })),
                    Err(error) => rows.push(Err(error.at(place))),
                }
            }
        }
        if rows.is_empty() {
            return Err(fault!(
                "it holds no counts; head their columns like reads, favorites, followers, 阅读量, 收藏数 or 粉丝数"
            )
            .at(self.file));
        }
        check_series(rows.iter().flatten())?;
        let content: Vec<_> = rows
            .iter()
            .flatten()
            .map(|row| json!([row.post.as_ref().map(PostName::key), row.reading.counts]))
            .collect();
        let digest = crate::domain::kpi::sha256(&content.into());
        rows.iter_mut()
            .flatten()
            .filter_map(|row| row.reading.undated_import.as_mut())
            .for_each(|mark| mark.clone_from(&digest));
        Ok(rows)
    }

    fn row(
        &self,
        table: &Table,
        row: &Row,
        columns: &[Option<usize>],
        [link, title, date, published]: [Option<usize>; 4],
    ) -> Result<Vec<(Option<PostName>, Reading)>> {
        if let Some(fault) = &row.fault {
            return Err(Error::new(fault));
        }
        let value = |column: Option<usize>| {
            column
                .map(|at| row.cell(at).text.as_str())
                .filter(|text| !is_blank(text))
        };
        let count = |column: &Option<usize>| -> Result<Option<Count>> {
            let (Some(text), Some(at)) = (value(*column), column) else {
                return Ok(None);
            };
            let count = parse_count(text.trim_end_matches(['次', '人', '个']));
            count.map(Some).ok_or_else(|| {
                fault!(
                    "`{text}` under {} is not a count; write it like 6000, 6,000 or 1.2万, or - if it is unknown",
                    table.header[*at]
                )
            })
        };
        let (mut of_post, mut of_account) = (Counts::default(), Counts::default());
        let slots = [
            &mut of_post.reads,
            &mut of_post.likes,
            &mut of_post.favorites,
            &mut of_post.comments,
            &mut of_post.shares,
            &mut of_account.followers,
        ];
        for (slot, column) in slots.into_iter().zip(columns) {
            *slot = count(column)?;
        }
        let dated = value(date)
            .map(|typed| moment(typed, self.config))
            .transpose()?
            .or(self.collected_at);
        let reading = |counts: Counts| Reading {
            at: dated.unwrap_or_else(|| self.config.clock.now()),
            source: self.source.into(),
            counts,
            undated_import: dated.is_none().then(String::new),
            ..Reading::default()
        };

        let address = link
            .and_then(|at| row.cell(at).address())
            .or(title.and_then(|at| row.cell(at).link.as_deref()));
        let target = address
            .map(|address| input::target(address, &self.config.platforms.catalogue))
            .transpose();
        let title = value(title).map(String::from);
        // A back end often links to its own editor, and then the title must do.
        let target = if title.is_some() {
            target.unwrap_or_default()
        } else if of_post == Counts::default() {
            None
        } else {
            target?
        };
        let published_at = value(published)
            .and_then(|typed| crate::domain::typed::parse_time(typed, self.config.zone()).ok());
        let post = (target.is_some() || title.is_some()).then_some(PostName {
            target,
            title,
            published_at,
        });

        let mut found = Vec::new();
        match (
            post,
            of_post != Counts::default(),
            of_account.followers.is_some(),
        ) {
            (Some(post), true, _) => found.push((Some(post), reading(of_post))),
            (None, true, false) => {
                return Err(Error::new(
                    "its counts name no post; add the post's link or title",
                ));
            }
            _ => {}
        }
        found.extend(of_account.followers.map(|_| (None, reading(of_account))));
        Ok(found)
    }
}

/// Counts are running totals, with one value at a time.
fn check_series<'a>(rows: impl Iterator<Item = &'a Imported>) -> Result<()> {
    let mut ordered: Vec<&Imported> = rows.collect();
    ordered.sort_by_key(|row| row.reading.at);
    let (mut latest, mut latest_reads) = (HashMap::new(), HashMap::new());
    for row in ordered {
        let (key, Reading { at, counts, .. }) =
            (row.post.as_ref().map(PostName::key), &row.reading);
        if let Some(other) = latest.insert(key.clone(), row).filter(|other| {
            other.reading.at == *at
                && other.reading.counts.or(*counts) != counts.or(other.reading.counts)
        }) {
            return Err(fault!("it gives other counts for the same thing and time as {}; add a date column or links, or remove one. Nothing was imported", other.place).at(&row.place));
        }
        if let Some(reads) = counts
            .reads
            .filter(|reads| reads.precision == Precision::Exact)
            && let Some(earlier) = latest_reads
                .insert(key, reads.value)
                .filter(|&earlier| earlier > reads.value)
        {
            return Err(fault!("its reads fall from {earlier} to {}, so these are probably daily counts; export running totals (累计). Nothing was imported", reads.value).at(&row.place));
        }
    }
    Ok(())
}
