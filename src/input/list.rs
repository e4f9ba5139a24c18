//! Tables become posts, row by row, so that one bad row stops no other.

use crate::domain::look::CheckOptions;
use crate::domain::typed::parse_time;
use std::collections::BTreeMap;

use super::{
    table::{Field, Row, Table, field_of},
    targets,
};
use crate::{
    check::Subject,
    config::Config,
    domain::error::{Error, Result, fault},
};

/// One post of a list.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    /// Boxed, since a long list is passed from one queue to the next.
    pub subject: Box<Subject>,
    pub account: Option<String>,
    pub labels: BTreeMap<String, String>,
}

/// A post, or why its row gave none.
pub(crate) struct Entry {
    /// The table and the row in it.
    pub at: (usize, usize),
    pub post: Result<Listed>,
}

pub(crate) struct List {
    pub tables: Vec<Table>,
    pub entries: Vec<Entry>,
    /// What had to be assumed or left out.
    pub remarks: Vec<String>,
}

struct Columns {
    links: Vec<usize>,
    title: Option<usize>,
    text: Option<usize>,
    published_at: Option<usize>,
    account: Option<usize>,
    labels: Vec<(usize, String)>,
}

impl List {
    /// A list's own cells outrank what `given` says of all its posts.
    pub fn from_tables(
        tables: Vec<Table>,
        source: &str,
        given: &CheckOptions,
        config: &Config,
    ) -> Result<Self> {
        let (mut entries, mut remarks) = (Vec::new(), Vec::new());
        for (table_at, table) in tables.iter().enumerate() {
            remarks.extend(
                table
                    .remarks
                    .iter()
                    .map(|remark| format!("{source}: {remark}")),
            );
            let columns = Columns::of(table).map_err(|error| error.at(source))?;
            if columns.links.is_empty() && table.rows.iter().all(|row| row.fault.is_none()) {
                remarks.extend(
                    table
                        .name
                        .as_ref()
                        .filter(|_| !table.rows.is_empty())
                        .map(|name| {
                            format!("{source}: the tab {name} has no links and was left out")
                        }),
                );
                continue;
            }
            if columns.title.is_none()
                && table.header.len() > 1
                && table.header.iter().all(|name| field_of(name).is_none())
            {
                remarks.push(format!(
                    "{source}: no column is headed title or 标题, so titles are not compared"
                ));
            }
            for (row_at, row) in table.rows.iter().enumerate() {
                let posts = columns.posts(row, given, config).into_iter();
                entries.extend(posts.map(|post| Entry {
                    at: (table_at, row_at),
                    post: post.map_err(|error| error.at(table.place(source, row))),
                }));
            }
        }
        if entries.is_empty() {
            return Err(fault!(
                "it holds no links; put one a line, or in a column headed url or 链接"
            )
            .at(source));
        }
        Ok(Self {
            tables,
            entries,
            remarks,
        })
    }

    /// Links typed as arguments.
    pub fn from_links(links: &[String], given: &CheckOptions, config: &Config) -> Self {
        let mut table = Table {
            header: vec!["url".into()],
            ..Table::default()
        };
        let mut entries = Vec::new();
        for (at, link) in links.iter().enumerate() {
            table.rows.push(Row {
                number: at + 1,
                cells: vec![super::table::Cell::text(link)],
                fault: None,
            });
            entries.extend(
                posts_in(link, given, config, |subject| Listed {
                    subject,
                    account: None,
                    labels: BTreeMap::new(),
                })
                .into_iter()
                .map(|post| Entry { at: (0, at), post }),
            );
        }
        Self {
            tables: vec![table],
            entries,
            remarks: Vec::new(),
        }
    }
}

fn posts_in(
    text: &str,
    asked: &CheckOptions,
    config: &Config,
    listed: impl Fn(Box<Subject>) -> Listed,
) -> Vec<Result<Listed>> {
    match targets(text, &config.platforms.catalogue) {
        Ok(targets) => targets
            .into_iter()
            .map(|target| {
                Subject::new(target, asked.clone())
                    .map(Box::new)
                    .map(&listed)
            })
            .collect(),
        Err(error) => vec![Err(error)],
    }
}

/// What people put in a cell that has no value.
pub(crate) fn is_blank(text: &str) -> bool {
    [
        "", "-", "--", "—", "——", "–", "/", "n/a", "#n/a", "na", "null", "none", "nan", "无",
        "暂无",
    ]
    .contains(&text.to_lowercase().as_str())
}

impl Columns {
    fn of(table: &Table) -> Result<Self> {
        let links = table.link_columns();
        let (title, text) = (table.column(Field::Title)?, table.column(Field::Text)?);
        let (published_at, account) = (
            table.column(Field::PublishedAt)?,
            table.column(Field::Account)?,
        );
        let is_taken = |at: &usize| {
            links.contains(at) || [title, text, published_at, account].contains(&Some(*at))
        };
        let mut labels: Vec<(usize, String)> = Vec::new();
        for at in (0..table.header.len()).filter(|at| !is_taken(at)) {
            let name = Some(table.header[at].clone()).filter(|name| {
                !name.is_empty() && labels.iter().all(|(_, earlier)| earlier != name)
            });
            labels.push((at, name.unwrap_or_else(|| format!("column {}", at + 1))));
        }
        Ok(Self {
            links,
            title,
            text,
            published_at,
            account,
            labels,
        })
    }

    fn posts(&self, row: &Row, given: &CheckOptions, config: &Config) -> Vec<Result<Listed>> {
        if let Some(fault) = &row.fault {
            return vec![Err(Error::new(fault))];
        }
        let value = |column: Option<usize>| {
            column
                .map(|at| &row.cell(at).text)
                .filter(|text| !is_blank(text))
                .cloned()
        };
        let published_at = match value(self.published_at)
            .map(|typed| parse_time(&typed, config.zone()))
            .transpose()
        {
            Ok(time) => time.or(given.published_at),
            Err(error) => return vec![Err(error)],
        };
        let asked = CheckOptions {
            title: value(self.title).or(given.title.clone()),
            text: value(self.text).or(given.text.clone()),
            published_at,
            ..given.clone()
        };
        let filled = self
            .labels
            .iter()
            .filter(|(at, _)| !row.cell(*at).text.is_empty());
        let labels: BTreeMap<String, String> = filled
            .map(|(at, name)| (name.clone(), row.cell(*at).text.clone()))
            .collect();
        let listed = |subject| Listed {
            subject,
            account: value(self.account),
            labels: labels.clone(),
        };

        let cells = self
            .links
            .iter()
            .map(|&at| row.cell(at))
            .filter(|cell| cell.link.is_some() || !is_blank(&cell.text));
        let mut links: Vec<&str> = cells
            .map(|cell| cell.address().unwrap_or(&cell.text))
            .collect();
        links.extend(
            self.title
                .and_then(|at| row.cell(at).link.as_deref())
                .filter(|_| links.is_empty()),
        );
        if links.is_empty() {
            return vec![Err(Error::new(
                "it has no link; add the post's address, or remove the row",
            ))];
        }
        links
            .into_iter()
            .flat_map(|link| posts_in(link, &asked, config, listed))
            .collect()
    }
}
