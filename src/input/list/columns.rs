//! Which columns of a table say what of its posts.

use std::collections::{BTreeMap, HashSet};

use pubverify_probes::Catalogue;

use super::{
    choice::{Chosen, ColumnChoice, column_names},
    terms::TermColumns,
};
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
    pub terms: TermColumns,
    labels: Vec<(usize, String)>,
}

impl Columns {
    pub fn of(table: &Table, choices: &[ColumnChoice], catalogue: &Catalogue) -> Result<Self> {
        let chosen = Chosen::in_table(table, choices);
        let links = chosen.or(Field::Url, || Ok(table.link_columns(catalogue)))?;
        let qualifiers: Vec<String> = links.iter().map(|&link| qualifier(table, link)).collect();
        let mut posts = Vec::new();
        for (&link, own) in links.iter().zip(&qualifiers) {
            let describing =
                |field| chosen.or(field, || describing(table, field, own, &qualifiers));
            posts.push(PostColumns {
                link,
                title: describing(Field::Title)?,
                text: describing(Field::Text)?,
                published_at: describing(Field::PublishedAt)?,
                account: describing(Field::Account)?,
            });
        }
        let terms = TermColumns::of(table, &chosen)?;
        let dates = table.columns(Field::Date).into_iter().map(|(at, _)| at);
        Ok(Self {
            labels: label_columns(table, &posts, &terms),
            dates: dates.collect(),
            terms,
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
            self.terms.links.contains(column)
                || self.posts.iter().any(|post| {
                    post.link == *column
                        || post.title.contains(column)
                        || post.text.contains(column)
                })
        };
        table
            .columns_with_links()
            .filter(|column| !is_read(column))
            .collect()
    }

    /// Which columns are used for what.
    pub fn uses(&self, table: &Table) -> Message {
        let named = |columns: &[usize]| {
            let mut seen = HashSet::new();
            let distinct = columns.iter().filter(|at| seen.insert(**at));
            let names = Message::list(distinct.map(|&at| table.column_name(at)));
            (!names.is_empty()).then_some(names)
        };
        let names = |of: fn(&PostColumns) -> &[usize]| {
            named(&Vec::from_iter(self.posts.iter().flat_map(of).copied()))
        };
        let uses = [
            names(|post| std::slice::from_ref(&post.link))
                .map(|columns| message!("list-uses-links", columns)),
            names(|post| &post.title).map(|columns| message!("list-uses-titles", columns)),
            names(|post| &post.text).map(|columns| message!("list-uses-texts", columns)),
            names(|post| &post.published_at).map(|columns| message!("list-uses-times", columns)),
            names(|post| &post.account).map(|columns| message!("list-uses-accounts", columns)),
            named(&self.terms.mentions).map(|columns| message!("terms-uses-mentions", columns)),
            named(&self.terms.links).map(|columns| message!("terms-uses-links", columns)),
            named(&self.terms.switches()).map(|columns| message!("terms-uses-switches", columns)),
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
    let mut columns = table.columns(field);
    // In an export of backlinks, `Text` says whether a link is one of text.
    columns.retain(|(at, _)| field != Field::Text || table.holds_words(*at));
    let (mut paired, general): (Vec<_>, Vec<_>) = columns.into_iter().partition(|(_, heading)| {
        !heading.qualifier.is_empty() && all.contains(&heading.qualifier)
    });
    paired.retain(|(_, heading)| heading.qualifier == own);
    Ok([table.ranked(&paired)?, table.ranked(&general)?].concat())
}

/// Every column that is not the first of its field, under a name of its own.
fn label_columns(
    table: &Table,
    posts: &[PostColumns],
    terms: &TermColumns,
) -> Vec<(usize, String)> {
    let mut taken: HashSet<usize> = terms.mentions.iter().chain(&terms.links).copied().collect();
    for post in posts {
        let fields = [&post.title, &post.text, &post.published_at, &post.account];
        taken.insert(post.link);
        taken.extend(fields.iter().filter_map(|columns| columns.first()));
    }
    let names = column_names(table).into_iter().enumerate();
    names.filter(|(at, _)| !taken.contains(at)).collect()
}
