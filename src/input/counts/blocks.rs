//! Finds the tables of counts in a grid. Back ends put them under banners, side by side and one below another.

use std::ops::Range;

use super::{heading::CountHeading, number};
use crate::input::table::{Cell, Field, Heading, LoadedGrid, Row, Table};

pub(super) struct TableBlock {
    pub table: Table,
    pub rows: Vec<Row>,
    /// The text above its header, which may name the days that it covers.
    pub banner: String,
}

impl TableBlock {
    pub fn new(mut table: Table, rows: Vec<Row>, banner: String) -> Self {
        rows.iter().for_each(|row| table.survey(row));
        Self {
            table,
            rows,
            banner,
        }
    }
}

pub(super) fn blocks(grid: &LoadedGrid) -> Vec<TableBlock> {
    if let Some(header) = &grid.header {
        let table = Table::new(grid.name.clone(), header.clone());
        return vec![TableBlock::new(table, grid.rows.clone(), String::new())];
    }
    let headers = header_rows(grid);
    let ends = headers
        .iter()
        .skip(1)
        .map(|(at, _)| *at)
        .chain([grid.rows.len()]);
    let mut blocks = Vec::new();
    for (index, ((at, header), end)) in headers.iter().zip(ends).enumerate() {
        let banner = banner(&grid.rows[..*at], index == 0);
        for columns in side_by_side(header) {
            let rows = grid.rows[at + 1..end].iter().map(|row| part(row, &columns));
            let header = part(header, &columns);
            let entries = rows.filter(|row| row.is_entry_under(&header)).collect();
            let table = Table::headed_by(grid.name.clone(), &header);
            blocks.push(TableBlock::new(table, entries, banner.clone()));
        }
    }
    blocks
}

/// Each row that heads counts, with its index.
fn header_rows(grid: &LoadedGrid) -> Vec<(usize, Row)> {
    let rows = grid.rows.iter().enumerate();
    let mut headers: Vec<(usize, Row)> = rows
        .filter(|(_, row)| !row.cells.iter().any(Cell::shows_link))
        .map(|(at, row)| (at, named_by_tab(row, grid.name.as_deref())))
        .filter(|(_, row)| heads_counts(row))
        .collect();
    // One word may head a table of one column, but above a wider one it is a banner.
    if headers.iter().any(|(_, row)| names_rows(&row.cells)) {
        headers.retain(|(_, row)| names_rows(&row.cells));
    }
    headers
}

/// A count's name with its value beside it is no header.
fn heads_counts(row: &Row) -> bool {
    let is_value = |cell: &Cell| cell.text == "-" || number::parse(&cell.text).is_some();
    let mut cells = row.cells.iter().enumerate();
    cells.any(|(at, cell)| !is_value(row.cell(at + 1)) && is_count(cell))
}

fn is_count(cell: &Cell) -> bool {
    CountHeading::of(&cell.text).is_some()
}

/// Whether these headers say what a row is of: a day or a post.
fn names_rows(header: &[Cell]) -> bool {
    let mut headings = header.iter().filter_map(|cell| Heading::of(&cell.text));
    headings.any(|heading| matches!(heading.field, Field::Date | Field::Title | Field::Url))
}

/// Xiaohongshu heads a day's figure 数值, on a tab named like 观看趋势.
fn named_by_tab(row: &Row, tab: Option<&str>) -> Row {
    let mut row = row.clone();
    if let Some(count) = tab.and_then(|tab| tab.strip_suffix("趋势"))
        && names_rows(&row.cells)
        && let Some(cell) = row.cells.iter_mut().find(|cell| cell.text == "数值")
    {
        cell.text = format!("当日{count}");
    }
    row
}

/// All above the first table; above a later one, the lone cells since the table before.
fn banner(above: &[Row], is_first: bool) -> String {
    const MOST_ROWS: usize = 30;
    let rows = above.iter().rev().take(MOST_ROWS);
    let own = rows.take_while(|row| is_first || row.filled().nth(1).is_none());
    // A label and its days may be in cells of their own.
    let line = |row: &Row| Vec::from_iter(row.filled().map(|cell| cell.text.as_str())).join(" ");
    Vec::from_iter(own.map(line)).join("\n")
}

/// The columns of each table under `header`. An empty column parts two only if each is whole.
fn side_by_side(header: &Row) -> Vec<Range<usize>> {
    let mut starts = Vec::new();
    let mut at = 0;
    for run in header.cells.split(Cell::is_empty) {
        if names_rows(run) && run.iter().any(is_count) {
            starts.push(if starts.is_empty() { 0 } else { at });
        }
        at += run.len() + 1;
    }
    if starts.is_empty() {
        starts.push(0);
    }
    let ends = starts.iter().skip(1).copied().chain([usize::MAX]);
    starts
        .iter()
        .zip(ends)
        .map(|(&start, end)| start..end)
        .collect()
}

fn part(row: &Row, columns: &Range<usize>) -> Row {
    let cells = row.cells.iter().take(columns.end).skip(columns.start);
    Row {
        number: row.number,
        cells: cells.cloned().collect(),
        fault: row.fault.clone(),
    }
}
