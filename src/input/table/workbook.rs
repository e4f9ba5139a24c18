//! XLSX, XLS and ODS: every visible tab, with its hyperlinks, dates and merged cells.

use std::io::Cursor;

use calamine::{Data, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::{
    Cell, Grid,
    budget::{Budget, check_unzipped_size},
    ods,
    sparse::{self, Cells, Merge, Place},
};
use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
};

type Bytes<'a> = Cursor<&'a [u8]>;

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Grid>> {
    check_unzipped_size(bytes)?;
    ods::check_size(bytes)?;
    std::panic::catch_unwind(|| tabs(bytes))
        .unwrap_or_else(|_| Err(unreadable(message!("table-workbook-damaged"))))
}

fn unreadable(cause: Message) -> Error {
    Error::new(message!("table-workbook-unreadable", cause))
}

fn fault(error: impl Into<calamine::Error>) -> Error {
    unreadable(error.into().to_string().into())
}

fn tabs(bytes: &[u8]) -> Result<Vec<Grid>> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(fault)?;
    let mut budget = Budget::default();
    let mut grids = Vec::new();
    for tab in book.sheets_metadata().to_vec() {
        if tab.typ != SheetType::WorkSheet {
            continue;
        }
        if tab.visible != SheetVisible::Visible {
            grids.push(Grid {
                remarks: vec![message!("table-hidden-tab", tab = tab.name)],
                ..Grid::default()
            });
            continue;
        }
        let cells = match &mut book {
            Sheets::Xlsx(xlsx) => streamed_cells(xlsx, &tab.name, &mut budget)?,
            other => dense_cells(other, &tab.name, &mut budget)?,
        };
        let merged = match &mut book {
            Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(&tab.name).map_err(fault)?,
            Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(&tab.name).map_err(fault)?,
            _ => Vec::new(),
        };
        let merges = merged.iter().map(|Dimensions { start, end }| Merge {
            column: start.1,
            rows: start.0..=end.0,
        });
        grids.push(sparse::grid(
            Some(tab.name),
            cells,
            merges.collect(),
            &mut budget,
        )?);
    }
    Ok(grids)
}

/// Cell by cell, since one stray cell would make a dense range huge.
fn streamed_cells(xlsx: &mut Xlsx<Bytes<'_>>, tab: &str, budget: &mut Budget) -> Result<Cells> {
    let mut cells = Cells::new();
    let mut values = xlsx.worksheet_cells_reader(tab).map_err(fault)?;
    while let Some(value) = values.next_cell().map_err(fault)? {
        if let Some(cell) = cell(&value.get_value().clone().into()) {
            budget.spend_on(&cell)?;
            cells.insert(value.get_position(), cell);
        }
    }
    drop(values);
    let mut formulas = xlsx.worksheet_cells_reader(tab).map_err(fault)?;
    while let Some(formula) = formulas.next_formula().map_err(fault)? {
        add_formula(&mut cells, formula.get_position(), formula.get_value());
    }
    drop(formulas);
    for hyperlink in xlsx.hyperlinks_by_sheet_name(tab).map_err(fault)? {
        let Some(mut address) = hyperlink.target.filter(|target| target.starts_with("http")) else {
            continue;
        };
        // Excel keeps what follows `#` apart.
        if let Some(fragment) = hyperlink.location {
            address = format!("{address}#{fragment}");
        }
        let area = hyperlink.range;
        for ((row, column), cell) in cells.range_mut(area.start..=area.end.max(area.start)) {
            // A tall range passes over every other column too, and that work needs a bound.
            budget.spend_on_text(1)?;
            if area.contains(*row, *column) {
                budget.spend_on_text(address.len())?;
                cell.links = vec![address.clone()];
            }
        }
    }
    Ok(cells)
}

fn dense_cells(book: &mut Sheets<Bytes<'_>>, tab: &str, budget: &mut Budget) -> Result<Cells> {
    let place = |start: Option<Place>, row: usize, column: usize| {
        let (top, left) = start.unwrap_or_default();
        (top + row as u32, left + column as u32)
    };
    let values = book.worksheet_range(tab).map_err(fault)?;
    let mut cells = Cells::new();
    for (row, column, value) in values.used_cells() {
        if let Some(cell) = cell(value) {
            budget.spend_on(&cell)?;
            cells.insert(place(values.start(), row, column), cell);
        }
    }
    let formulas = book.worksheet_formula(tab).unwrap_or_default();
    for (row, column, formula) in formulas.used_cells() {
        add_formula(&mut cells, place(formulas.start(), row, column), formula);
    }
    Ok(cells)
}

fn add_formula(cells: &mut Cells, at: Place, formula: &str) {
    let Some(mut link) = Cell::from_formula(formula) else {
        return;
    };
    // A library that writes formulas leaves 0 or nothing as their value.
    if let Some(shown) = cells.remove(&at)
        && !shown.is_number
        && !shown.is_empty()
    {
        link.text = shown.text;
    }
    cells.insert(at, link);
}

fn cell(value: &Data) -> Option<Cell> {
    Some(match value {
        Data::Empty => return None,
        Data::Int(_) | Data::Float(_) => Cell {
            text: value.to_string(),
            links: Vec::new(),
            is_number: true,
        },
        Data::DateTime(time) if time.is_datetime() => Cell::text(&written(time)),
        other => Cell::text(&other.to_string()),
    })
}

/// A date, a time of day, or both.
fn written(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    let clock = format!("{hour:02}:{minute:02}:{second:02}");
    if time.as_f64() < 1.0 {
        clock
    } else if (hour, minute, second) == (0, 0, 0) {
        date
    } else {
        format!("{date} {clock}")
    }
}
