//! A row's terms.

use pubverify_probes::{Terms, check_link_term};

use super::choice::Chosen;
use crate::{
    domain::{
        error::{Error, Result},
        message::message,
        terms,
        words::shortened,
    },
    input::table::{Cell, Field, Row, Table},
};

const SEPARATORS: [char; 7] = ['\n', ';', '；', '、', '，', '|', '｜'];

/// Where the terms stand. Every column of a kind counts.
pub(super) struct TermColumns {
    pub mentions: Vec<usize>,
    pub links: Vec<usize>,
    dofollow: Vec<usize>,
    indexable: Vec<usize>,
    any_title: Vec<usize>,
}

impl TermColumns {
    pub fn of(table: &Table, chosen: &Chosen) -> Result<Self> {
        let columns = |field| {
            let headed = table.columns(field).into_iter().map(|(at, _)| at);
            chosen.or(field, || Ok(headed.collect()))
        };
        Ok(Self {
            mentions: columns(Field::Mention)?,
            links: columns(Field::LinkTo)?,
            dofollow: columns(Field::Dofollow)?,
            indexable: columns(Field::Indexable)?,
            any_title: columns(Field::AnyTitle)?,
        })
    }

    /// Whether a column asks for dofollow, and nothing says of which links.
    pub fn lacks_links(&self, given: &Terms) -> bool {
        !self.dofollow.is_empty() && self.links.is_empty() && given.links.is_empty()
    }

    /// The columns that say yes or no.
    pub fn switches(&self) -> Vec<usize> {
        [&self.dofollow[..], &self.indexable, &self.any_title].concat()
    }

    /// The row's cells outrank what was `given` for the whole list.
    pub fn read(&self, table: &Table, row: &Row, given: &Terms) -> Result<Terms> {
        let cells = |columns: &'_ [usize]| Vec::from_iter(columns.iter().map(|&at| row.cell(at)));
        let own = Terms {
            mentions: cells(&self.mentions)
                .into_iter()
                .flat_map(mentions)
                .collect(),
            links: cells(&self.links).into_iter().flat_map(links).collect(),
            ..Terms::default()
        };
        let mut terms = terms::updated(given.clone(), own);
        let says = |columns: &[usize]| switch(table, row, columns);
        terms.indexable = says(&self.indexable)?.unwrap_or(given.indexable);
        // In a sheet with a column of links, a row with none has nothing to follow.
        if !terms.links.is_empty() {
            terms.dofollow = says(&self.dofollow)?.unwrap_or(given.dofollow);
        } else if !self.links.is_empty() {
            terms.dofollow = false;
        }
        terms.any_title = says(&self.any_title)?.unwrap_or(given.any_title);
        Ok(terms)
    }
}

fn parts(cell: &Cell, is_separator: fn(char) -> bool) -> Vec<String> {
    let text = cell.value().unwrap_or_default();
    let parts = text.split(|letter| SEPARATORS.contains(&letter) || is_separator(letter));
    let trimmed = parts.map(|part| part.trim().trim_end_matches(','));
    trimmed
        .filter(|part| !part.is_empty())
        .map(String::from)
        .collect()
}

fn mentions(cell: &Cell) -> Vec<String> {
    parts(cell, |letter| letter == ',')
}

/// What the cell shows comes first: Excel links `www.acme.com` to the front page, though the domain is meant.
fn links(cell: &Cell) -> Vec<String> {
    let shown = parts(cell, char::is_whitespace);
    if cell.links.is_empty() || shown.iter().all(|link| check_link_term(link).is_ok()) {
        return shown;
    }
    cell.hidden_addresses()
        .into_iter()
        .map(String::from)
        .collect()
}

/// `None` if the cells are empty.
fn switch(table: &Table, row: &Row, columns: &[usize]) -> Result<Option<bool>> {
    let Some((at, text)) = columns
        .iter()
        .find_map(|&at| Some((at, row.cell(at).value()?)))
    else {
        return Ok(None);
    };
    if let Some(answer) = row.cell(at).yes_or_no() {
        return Ok(Some(answer));
    }
    let (text, column) = (shortened(text, 40), table.column_name(at));
    Err(Error::new(message!("terms-not-yes-or-no", text, column)))
}
