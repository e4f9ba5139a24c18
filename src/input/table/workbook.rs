//! XLSX, XLS and ODS: every visible tab, with its hyperlinks and dates.

use std::{collections::BTreeMap, io::Cursor};

use calamine::{Data, Reader, SheetVisible, Sheets, Xlsx};

use super::{Cell, Row, Table};
use crate::domain::error::{Result, fault};

/// A stray cell far to the right would otherwise widen every row.
const MOST_COLUMNS: u32 = 512;

type Cells = BTreeMap<(u32, u32), Cell>;
type Failure = calamine::Error;

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Table>> {
    let tables = std::panic::catch_unwind(|| tabs(bytes).map_err(|error| error.to_string()))
        .unwrap_or_else(|_| Err("it is damaged".into()));
    tables.map_err(|cause| {
        fault!("this workbook cannot be read ({cause}); take off any password, and save it again as .xlsx or CSV")
    })
}

fn tabs(bytes: &[u8]) -> std::result::Result<Vec<Table>, Failure> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let mut tables = Vec::new();
    for tab in book
        .sheets_metadata()
        .to_vec()
        .into_iter()
        .filter(|tab| tab.typ == calamine::SheetType::WorkSheet)
    {
        if tab.visible != SheetVisible::Visible {
            tables.push(Table {
                remarks: vec![format!("the hidden tab {} was left out", tab.name)],
                ..Table::default()
            });
            continue;
        }
        let cells = match &mut book {
            Sheets::Xlsx(xlsx) => sparse_cells(xlsx, &tab.name)?,
            other => dense_cells(other, &tab.name)?,
        };
        let mut rows: Vec<Row> = Vec::new();
        for ((row, column), cell) in cells
            .into_iter()
            .filter(|((_, column), _)| *column < MOST_COLUMNS)
        {
            let number = row as usize + 1;
            if rows.last().is_none_or(|last| last.number != number) {
                rows.push(Row::new(number, Vec::new()));
            }
            if let Some(last) = rows.last_mut() {
                last.cells.resize(column as usize, Cell::default());
                last.cells.push(cell);
            }
        }
        tables.push(Table::from_grid(Some(tab.name), rows));
    }
    Ok(tables)
}

fn sparse_cells(xlsx: &mut Xlsx<Cursor<&[u8]>>, tab: &str) -> std::result::Result<Cells, Failure> {
    let mut cells = Cells::new();
    let mut values = xlsx.worksheet_cells_reader(tab)?;
    while let Some(value) = values.next_cell()? {
        cells.extend(
            cell(&value.get_value().clone().into()).map(|cell| (value.get_position(), cell)),
        );
    }
    drop(values);
    let mut formulas = xlsx.worksheet_cells_reader(tab)?;
    while let Some(formula) = formulas.next_formula()? {
        add_formula(&mut cells, formula.get_position(), formula.get_value());
    }
    drop(formulas);
    for hyperlink in xlsx.hyperlinks_by_sheet_name(tab)? {
        let covered =
            cells.range_mut(hyperlink.range.start..=hyperlink.range.end.max(hyperlink.range.start));
        for (_, cell) in
            covered.filter(|((row, column), _)| hyperlink.range.contains(*row, *column))
        {
            cell.link = hyperlink
                .target
                .clone()
                .filter(|target| target.starts_with("http"))
                .or(cell.link.take());
        }
    }
    // A merged cell, such as a client's name beside five posts, belongs to each of its rows.
    for merged in xlsx.merge_cells_by_sheet_name(tab)? {
        let Some(shared) = cells
            .get(&merged.start)
            .filter(|cell| cell.address().is_none())
            .cloned()
        else {
            continue;
        };
        let linked = cells
            .range(merged.start..=(merged.end.0.max(merged.start.0), u32::MAX))
            .filter(|(_, cell)| cell.address().is_some());
        let rows: Vec<u32> = linked.map(|((row, _), _)| *row).collect();
        cells.extend(
            rows.into_iter()
                .map(|row| ((row, merged.start.1), shared.clone())),
        );
    }
    Ok(cells)
}

fn dense_cells(book: &mut Sheets<Cursor<&[u8]>>, tab: &str) -> std::result::Result<Cells, Failure> {
    let placed = |start: Option<(u32, u32)>, row: usize, column: usize| {
        start.map_or((0, 0), |(top, left)| {
            (top + row as u32, left + column as u32)
        })
    };
    let values = book.worksheet_range(tab)?;
    let mut cells: Cells = values
        .used_cells()
        .filter_map(|(row, column, value)| {
            Some((placed(values.start(), row, column), cell(value)?))
        })
        .collect();
    let formulas = book.worksheet_formula(tab).unwrap_or_default();
    for (row, column, formula) in formulas.used_cells() {
        add_formula(&mut cells, placed(formulas.start(), row, column), formula);
    }
    Ok(cells)
}

fn add_formula(cells: &mut Cells, at: (u32, u32), formula: &str) {
    if let Some(link) = Cell::from_formula(formula) {
        // A library that writes formulas leaves 0 or nothing as their value.
        let shown = cells
            .remove(&at)
            .filter(|cell| !cell.is_number && !cell.is_empty());
        cells.insert(
            at,
            Cell {
                text: shown.map_or(link.text, |cell| cell.text),
                ..link
            },
        );
    }
}

fn cell(value: &Data) -> Option<Cell> {
    Some(match value {
        Data::Empty => return None,
        Data::Int(_) | Data::Float(_) => Cell {
            text: value.to_string(),
            link: None,
            is_number: true,
        },
        Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => Cell::text(&format!("{year}-{month:02}-{day:02}")),
            (year, month, day, hour, minute, second, _) => Cell::text(&format!(
                "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"
            )),
        },
        other => Cell::text(&other.to_string()),
    })
}
