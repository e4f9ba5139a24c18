//! Which columns of a table say what of its posts.

use std::collections::{BTreeMap, HashSet};

use pubverify_probes::Catalogue;

use crate::{
    domain::{
        error::Result,
        message::{Message, message},
    },
    input::table::{Field, Heading, Row, Table, heading::bare},
};

/// A column of links, and the columns that describe its posts. Of each, the first with a value counts.
pub(super) struct PostColumns {
    pub link: usize,
    pub title: Vec<usize>,
    pub text: Vec<usize>,
    pub published_at: Vec<usize>,
    pub account: Vec<usize>,
}

pub(super) struct Columns {
    pub posts: Vec<PostColumns>,
    /// Headed 日期 or 时间, which may complete a time of publication.
    pub dates: Vec<usize>,
    labels: Vec<(usize, String)>,
}

impl Columns {
    pub fn of(table: &Table, catalogue: &Catalogue) -> Result<Self> {
        let links = table.link_columns(catalogue);
        let qualifiers: Vec<String> = links.iter().map(|&link| qualifier(table, link)).collect();
        let mut posts = Vec::new();
        for (&link, own) in links.iter().zip(&qualifiers) {
            let describing = |field| describing(table, field, own, &qualifiers);
            posts.push(PostColumns {
                link,
                title: describing(Field::Title)?,
                text: describing(Field::Text)?,
                published_at: describing(Field::PublishedAt)?,
                account: describing(Field::Account)?,
            });
        }
        let dates = table.columns(Field::Date).into_iter().map(|(at, _)| at);
        Ok(Self {
            labels: label_columns(table, &posts),
            dates: dates.collect(),
            posts,
        })
    }

    pub fn labels(&self, row: &Row) -> BTreeMap<String, String> {
        self.labels
            .iter()
            .map(|(at, name)| (name, &row.cell(*at).text))
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| (name.clone(), text.clone()))
            .collect()
    }

    pub fn has_title(&self) -> bool {
        self.posts.iter().any(|post| !post.title.is_empty())
    }

    /// The columns with links that are not read.
    pub fn unread_links(&self, table: &Table) -> Vec<usize> {
        let is_read = |column: &usize| {
            self.posts.iter().any(|post| {
                post.link == *column || post.title.contains(column) || post.text.contains(column)
            })
        };
        table
            .columns_with_links()
            .filter(|column| !is_read(column))
            .collect()
    }

    /// Which columns are used for what.
    pub fn uses(&self, table: &Table) -> Message {
        let names = |of: fn(&PostColumns) -> &[usize]| {
            let mut seen = HashSet::new();
            let columns = self
                .posts
                .iter()
                .flat_map(of)
                .filter(|at| seen.insert(**at));
            let names = Message::list(columns.map(|&at| table.column_name(at)));
            (!names.is_empty()).then_some(names)
        };
        let uses = [
            names(|post| std::slice::from_ref(&post.link))
                .map(|columns| message!("list-uses-links", columns)),
            names(|post| &post.title).map(|columns| message!("list-uses-titles", columns)),
            names(|post| &post.text).map(|columns| message!("list-uses-texts", columns)),
            names(|post| &post.published_at).map(|columns| message!("list-uses-times", columns)),
            names(|post| &post.account).map(|columns| message!("list-uses-accounts", columns)),
        ];
        Message::clauses(uses.into_iter().flatten())
    }
}

/// What sets a column of links apart from its peers: "csdn" for both CSDN and CSDN链接.
fn qualifier(table: &Table, link: usize) -> String {
    let name = &table.header[link];
    Heading::of(name).map_or_else(|| bare(name), |heading| heading.qualifier)
}

/// The columns of `field` for one column of links: its own, else those that belong to no other.
fn describing(table: &Table, field: Field, own: &str, all: &[String]) -> Result<Vec<usize>> {
    let (mut paired, general): (Vec<_>, Vec<_>) =
        table.columns(field).into_iter().partition(|(_, heading)| {
            !heading.qualifier.is_empty() && all.contains(&heading.qualifier)
        });
    paired.retain(|(_, heading)| heading.qualifier == own);
    Ok([table.ranked(&paired)?, table.ranked(&general)?].concat())
}

/// Every column that is not the first of its field, under a name of its own.
fn label_columns(table: &Table, posts: &[PostColumns]) -> Vec<(usize, String)> {
    let mut taken = HashSet::new();
    for post in posts {
        let fields = [&post.title, &post.text, &post.published_at, &post.account];
        taken.insert(post.link);
        taken.extend(fields.iter().filter_map(|columns| columns.first()));
    }
    let mut names = HashSet::new();
    let free = table
        .header
        .iter()
        .enumerate()
        .filter(|(at, _)| !taken.contains(at));
    free.map(|(at, name)| {
        if !name.is_empty() && names.insert(name) {
            (at, name.clone())
        } else {
            (at, format!("column {}", at + 1))
        }
    })
    .collect()
}
