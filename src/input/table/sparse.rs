//! Cells by their place, as workbooks and HTML tables give them, some merged over several rows.

use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    ops::RangeInclusive,
};

use super::{Cell, Grid, MOST_COLUMNS, Row, budget::Budget};
use crate::domain::{error::Result, message::message};

/// A row and a column, from 0.
pub(super) type CellPosition = (u32, u32);
pub(super) type Cells = BTreeMap<CellPosition, Cell>;

/// A cell that reaches down over `rows`, of which its own is the first.
pub(super) struct MergedCell {
    pub column: u32,
    pub rows: RangeInclusive<u32>,
}

pub(super) fn grid(
    name: Option<String>,
    mut cells: Cells,
    mut merges: Vec<MergedCell>,
    budget: &mut Budget,
) -> Result<Grid> {
    let mut remarks = Vec::new();
    let is_too_far = |column: u32| column as usize >= MOST_COLUMNS;
    if cells
        .iter()
        .any(|(at, cell)| is_too_far(at.1) && cell.has_link())
    {
        remarks.push(message!("table-too-wide", most = MOST_COLUMNS));
    }
    cells.retain(|at, cell| !is_too_far(at.1) && !cell.is_empty());

    merges.sort_by_key(|merge| (merge.column, *merge.rows.start()));
    // Merges cannot overlap, except in a damaged file.
    merges.dedup_by(|later, first| {
        later.column == first.column && first.rows.contains(later.rows.start())
    });
    share_merged(&mut cells, &merges, budget)?;

    let mut rows: Vec<Row> = Vec::new();
    for ((row, column), cell) in cells {
        let number = row as usize + 1;
        if rows.last().is_none_or(|last| last.number != number) {
            budget.spend_on_row()?;
            rows.push(Row::new(number, Vec::new()));
        }
        if let Some(last) = rows.last_mut() {
            budget.spend_on_cells(column as usize - last.cells.len())?;
            // In one step: a push after the padding would double a wide row's memory.
            last.cells.resize(column as usize + 1, Cell::default());
            last.cells[column as usize] = cell;
        }
    }
    Ok(Grid {
        remarks,
        ..Grid::new(name, rows)?
    })
}

/// A merged cell, such as one title beside five links, belongs to each of its rows.
fn share_merged(cells: &mut Cells, merges: &[MergedCell], budget: &mut Budget) -> Result<()> {
    let used_rows: BTreeSet<u32> = cells.keys().map(|(row, _)| *row).collect();
    for merge in merges.iter().filter(|merge| !merge.rows.is_empty()) {
        let Some(shared) = cells.get(&(*merge.rows.start(), merge.column)).cloned() else {
            continue;
        };
        for &row in used_rows.range(merge.rows.clone()) {
            if let Entry::Vacant(place) = cells.entry((row, merge.column)) {
                budget.spend_on(&shared)?;
                place.insert(shared.clone());
            }
        }
    }
    Ok(())
}
