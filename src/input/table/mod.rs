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
mod row;
mod source;
mod sparse;
mod workbook;

use std::cmp::Reverse;

pub(crate) use self::{
    cell::Cell,
    heading::{Field, Heading},
    row::Row,
    source::{grids_in, read_grids, source_name},
};
use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
};

/// How many rows may stand above the header.
const HEADER_WITHIN: usize = 30;
/// A stray cell far to the right would otherwise widen every row.
const MOST_COLUMNS: usize = 512;

/// A tab, a file or a feed, with all its rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    /// The tab's name, where there are tabs.
    pub name: Option<String>,
    /// Where the format itself names the columns, as JSON does.
    pub header: Option<Vec<String>>,
    pub rows: Vec<Row>,
    /// What the reader had to assume or leave out.
    pub remarks: Vec<Message>,
    /// A few accented letters also fit GBK, so the user is told of the guess.
    pub guessed_encoding: Option<&'static str>,
}

impl Grid {
    fn new(name: Option<String>, mut rows: Vec<Row>) -> Self {
        rows.retain(|row| !row.is_empty());
        Self {
            name,
            rows,
            ..Self::default()
        }
    }

    pub fn encoding_note(&self) -> Option<Message> {
        self.guessed_encoding
            .map(|encoding| message!("table-encoding", encoding))
    }

    fn with_header(header: &[&str], rows: Vec<Row>) -> Self {
        Self {
            header: Some(header.iter().map(|&name| name.to_owned()).collect()),
            rows,
            ..Self::default()
        }
    }
}

/// A header and the entries under it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub name: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Row>,
}

impl Table {
    /// The grid's one table. What it leaves out goes to `remarks`.
    pub fn from_grid(grid: Grid, remarks: &mut Vec<Message>) -> Self {
        let Grid { name, mut rows, .. } = grid;
        remarks.extend(grid.remarks);
        if let Some(header) = grid.header {
            return Self { name, header, rows };
        }
        let Some(at) = find_header(&rows) else {
            return Self::under(name, &Row::default(), rows);
        };
        let mut entries = rows.split_off(at + 1);
        let mut header = rows.remove(at);
        let linked = rows.iter().filter(|row| row.has_link());
        remarks.extend(linked.map(|row| message!("table-link-above-header", row = row.number)));
        if entries.first().is_some_and(|next| continues(&header, next)) {
            header = entries.remove(0);
        }
        Self::under(name, &header, entries)
    }

    /// The rows below `header`, without totals, footnotes and the header's repeats.
    pub fn under(name: Option<String>, header: &Row, mut rows: Vec<Row>) -> Self {
        rows.retain(|row| !row.is_layout() && (row.fault.is_some() || row.cells != header.cells));
        let last_filled = |row: &Row| row.cells.iter().rposition(|cell| !cell.is_empty());
        let last = rows.iter().chain([header]).filter_map(last_filled).max();
        let columns = 0..last.map_or(0, |last| last + 1);
        Self {
            name,
            header: columns.map(|at| header.cell(at).text.clone()).collect(),
            rows,
        }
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

    pub fn row_place(&self, source: &Message, row: &Row) -> Message {
        message!("table-row", place = self.place(source), row = row.number)
    }
}

pub(super) fn tab_place(source: &Message, tab: Option<&str>) -> Message {
    tab.map_or_else(|| source.clone(), |tab| message!("table-tab", source, tab))
}

/// A remark, with where it stands.
pub(super) fn placed(place: &Message, message: Message) -> Message {
    message!("at-place", place, message)
}

/// The row that names the most known columns, else the one just above the first link.
fn find_header(rows: &[Row]) -> Option<usize> {
    // A banner may hold a link to the account, so only a row of several cells ends the search.
    let is_entry = |row: &Row| row.has_link() && row.filled().count() > 2;
    let scores = rows
        .iter()
        .take(HEADER_WITHIN)
        .take_while(|row| !is_entry(row))
        .map(|row| (row.header_score(), row.filled().nth(1).is_some()));
    let known = scores
        .enumerate()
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
