//! Any list that people keep becomes grids of cells, and a grid a table with a header.
//! The content decides the format, not the name.

mod budget;
mod cell;
mod delimited;
mod feed;
pub(super) mod heading;
mod html;
mod json;
mod link_columns;
mod markdown;
mod ods;
mod remarks;
mod row;
mod rows;
mod source;
mod sparse;
mod workbook;
mod xls;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use self::link_columns::ColumnLinks;
pub(crate) use self::{
    cell::Cell,
    heading::{Field, Heading},
    remarks::Remarks,
    row::Row,
    rows::Rows,
    source::{grids_in, read_grids, source_name},
};
use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
};

/// How many rows may stand above the header.
const HEADER_WITHIN: usize = 30;
/// How many of its first rows tell what a file is.
const HEAD_ROWS: usize = 1_000;
/// A stray cell far to the right would otherwise widen every row.
const MOST_COLUMNS: usize = 512;

/// A tab, a file or a feed, with all its rows.
#[derive(Debug, Default)]
pub(crate) struct Grid<R = Rows> {
    /// The tab's name, where there are tabs.
    pub name: Option<String>,
    /// Where the format itself names the columns, as JSON does.
    pub header: Option<Vec<String>>,
    pub rows: R,
    /// What the reader had to assume or leave out.
    pub remarks: Vec<Message>,
    /// A few accented letters also fit GBK, so the user is told of the guess.
    pub guessed_encoding: Option<&'static str>,
    /// Whether a public address served it, so that its links may not lead to a private one.
    pub is_public: bool,
    /// The text of a short JSON document, which may be a publishing tool's reply.
    pub json: Option<String>,
}

/// A grid with all its rows in memory.
pub(crate) type LoadedGrid = Grid<Vec<Row>>;

impl Grid {
    fn new(name: Option<String>, rows: impl IntoIterator<Item = Row>) -> Result<Self> {
        Ok(Self {
            name,
            rows: Rows::of(rows.into_iter().filter(|row| !row.is_empty()))?,
            ..Self::default()
        })
    }

    fn with_header(header: &[&str], rows: impl IntoIterator<Item = Row>) -> Result<Self> {
        Ok(Self {
            header: Some(header.iter().map(|&name| name.to_owned()).collect()),
            rows: Rows::of(rows)?,
            ..Self::default()
        })
    }

    pub fn load(self) -> Result<LoadedGrid> {
        Ok(Grid {
            name: self.name,
            header: self.header,
            rows: self.rows.into_read().collect::<Result<_>>()?,
            remarks: self.remarks,
            guessed_encoding: self.guessed_encoding,
            is_public: self.is_public,
            json: self.json,
        })
    }

    /// Its one table, and the entries of that. What it leaves out goes to `remarks`.
    pub fn into_table(mut self, remarks: &mut Vec<Message>) -> Result<(Table, Rows)> {
        remarks.extend(self.remarks);
        if let Some(header) = self.header {
            let mut table = Table::new(self.name, header);
            for row in self.rows.read() {
                table.survey(&row?);
            }
            return Ok((table, self.rows));
        }
        let mut rows = self.rows.into_read();
        let mut head = rows.by_ref().take(HEAD_ROWS).collect::<Result<_>>()?;
        let header = take_header(&mut head, remarks);
        let mut table = Table::headed_by(self.name, &header);
        let mut entries = Rows::default();
        for row in head.into_iter().map(Ok).chain(rows) {
            let row = row?;
            if row.is_entry_under(&header) {
                table.survey(&row);
                entries.push(&row)?;
            }
        }
        Ok((table, entries))
    }
}

impl<R> Grid<R> {
    pub fn encoding_note(&self) -> Option<Message> {
        self.guessed_encoding
            .map(|encoding| message!("table-encoding", encoding))
    }
}

/// A header, and what is known of the entries under it.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub name: Option<String>,
    pub header: Vec<String>,
    /// By column, for those that hold any.
    links: BTreeMap<usize, ColumnLinks>,
    /// The columns that hold more than yes or no.
    worded: BTreeSet<usize>,
}

impl Table {
    pub fn new(name: Option<String>, header: Vec<String>) -> Self {
        Self {
            name,
            header,
            links: BTreeMap::new(),
            worded: BTreeSet::new(),
        }
    }

    pub fn headed_by(name: Option<String>, header: &Row) -> Self {
        let cells = header.cells.iter().take(header.width());
        Self::new(name, cells.map(|cell| cell.text.clone()).collect())
    }

    /// Takes note of one of its entries, which may reach past the header.
    pub fn survey(&mut self, row: &Row) {
        let width = row.width().max(self.header.len());
        self.header.resize(width, String::new());
        for (column, cell) in row.cells.iter().enumerate() {
            if cell.has_link() {
                self.links.entry(column).or_default().add(cell);
            }
            if !self.holds_words(column) && cell.value().is_some() && cell.yes_or_no().is_none() {
                self.worded.insert(column);
            }
        }
    }

    /// Whether any of its entries has more than yes or no in this column.
    pub fn holds_words(&self, column: usize) -> bool {
        self.worded.contains(&column)
    }

    /// The columns that hold `field`, with the most exactly named first.
    pub fn columns(&self, field: Field) -> Vec<(usize, Heading)> {
        let headings = self.header.iter().map(|name| Heading::of(name));
        let mut columns: Vec<(usize, Heading)> = headings
            .enumerate()
            .filter_map(|(at, heading)| Some((at, heading?)))
            .filter(|(_, heading)| heading.field == field)
            .collect();
        columns.sort_by_key(|(_, heading)| heading.rank);
        columns
    }

    /// The places of `columns`, which are ranked, unless nothing tells which of two is meant.
    pub fn ranked(&self, columns: &[(usize, Heading)]) -> Result<Vec<usize>> {
        match columns {
            [(first, one), (second, other), ..] if one.rank == other.rank => {
                Err(self.columns_alike(*first, *second))
            }
            _ => Ok(columns.iter().map(|(at, _)| *at).collect()),
        }
    }

    pub fn columns_alike(&self, first: usize, second: usize) -> Error {
        let first = &self.header[first];
        let second = &self.header[second];
        Error::new(message!("table-columns-alike", first, second))
    }

    /// A column, for a message.
    pub fn column_name(&self, column: usize) -> Message {
        match self.header[column].as_str() {
            "" => message!("table-column-number", number = column + 1),
            name => message!("table-column-name", name),
        }
    }

    /// Where it is, for a message.
    pub fn place(&self, source: &Message) -> Message {
        tab_place(source, self.name.as_deref())
    }

    pub fn row_place(&self, source: &Message, row: usize) -> Message {
        message!("table-row", place = self.place(source), row)
    }
}

pub(super) fn tab_place(source: &Message, tab: Option<&str>) -> Message {
    tab.map_or_else(|| source.clone(), |tab| message!("table-tab", source, tab))
}

/// A remark, with where it stands.
pub(super) fn placed(place: &Message, message: Message) -> Message {
    message!("at-place", place, message)
}

/// Takes the header, and all above it, out of a grid's first rows. It is empty if there is none.
fn take_header(rows: &mut Vec<Row>, remarks: &mut Vec<Message>) -> Row {
    let Some(at) = find_header(rows) else {
        return Row::default();
    };
    let linked = rows.drain(..at).filter(Row::has_link);
    remarks.extend(linked.map(|row| message!("table-link-above-header", row = row.number)));
    let header = rows.remove(0);
    if rows.first().is_some_and(|next| continues(&header, next)) {
        return rows.remove(0);
    }
    header
}

/// The row that names the most known columns, else the one just above the first link.
fn find_header(rows: &[Row]) -> Option<usize> {
    // A banner may hold a link to the account, so only a row of several cells ends the search.
    let is_entry = |row: &Row| row.has_link() && row.filled().count() > 2;
    // Below a link, one known word is more likely a post's title, as in 如何起标题.
    let first_link = rows.iter().position(Row::has_link).unwrap_or(rows.len());
    let is_credible = |at: usize, row: &Row| {
        let is_of_links =
            |cell: &Cell| Heading::of(&cell.text).is_some_and(|of| of.field == Field::Url);
        at < first_link || row.header_score() > 1 || row.filled().any(is_of_links)
    };
    let scores = rows
        .iter()
        .take(HEADER_WITHIN)
        .take_while(|row| !is_entry(row))
        .enumerate()
        .filter(|(at, row)| is_credible(*at, row))
        .map(|(at, row)| (at, (row.header_score(), row.filled().nth(1).is_some())));
    let known = scores
        .filter(|(_, (score, _))| *score > 0)
        .min_by_key(|(_, score)| Reverse(*score));
    known.map(|(at, _)| at).or_else(|| {
        let first_entry = rows.iter().position(Row::has_link)?;
        let above = first_entry.checked_sub(1)?;
        let is_as_wide = rows[above].filled().count() >= rows[first_entry].filled().count();
        is_as_wide.then_some(above)
    })
}

/// A header of two rows, in which 标题 is merged down and 链接 stands over CSDN and 掘金.
fn continues(header: &Row, next: &Row) -> bool {
    let is_merged_down = |(above, below): (&Cell, &Cell)| !above.is_empty() && above == below;
    !next.has_link() && header.cells.iter().zip(&next.cells).any(is_merged_down)
}
