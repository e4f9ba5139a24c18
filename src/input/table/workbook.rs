//! XLSX, XLSB, XLS and ODS: every visible tab, with its hyperlinks, dates and merged cells.

use std::io::Cursor;

use calamine::{
    Data, DataRef, Dimensions, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets, Xlsb, Xlsx,
};

use super::{
    Cell, Grid,
    budget::{Budget, check_unzipped_size},
    ods,
    sparse::{self, CellPosition, Cells, MergedCell},
    xls,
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
    let ods_merges = ods::survey(bytes)?;
    std::panic::catch_unwind(|| tabs(bytes, ods_merges))
        .unwrap_or_else(|_| Err(unreadable(message!("table-workbook-damaged"))))
}

fn unreadable(cause: Message) -> Error {
    Error::new(message!("table-workbook-unreadable", cause))
}

fn fault(error: impl Into<calamine::Error>) -> Error {
    unreadable(error.into().to_string().into())
}

fn tabs(bytes: &[u8], ods_merges: Vec<Vec<MergedCell>>) -> Result<Vec<Grid>> {
    let mut book = match xls::open(bytes)? {
        Some(xls) => Sheets::Xls(xls),
        None => calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(fault)?,
    };
    let mut budget = Budget::default();
    let mut grids = Vec::new();
    let mut ods_merges = ods_merges.into_iter();
    for tab in book.sheets_metadata().to_vec() {
        let mut merges = ods_merges.next().unwrap_or_default();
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
            Sheets::Xlsx(xlsx) => xlsx_cells(xlsx, &tab.name, &mut budget)?,
            Sheets::Xlsb(xlsb) => xlsb_cells(xlsb, &tab.name, &mut budget)?,
            other => dense_cells(other, &tab.name, &mut budget)?,
        };
        let merged = match &mut book {
            Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(&tab.name).map_err(fault)?,
            Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(&tab.name).map_err(fault)?,
            _ => Vec::new(),
        };
        merges.extend(merged.iter().map(|Dimensions { start, end }| MergedCell {
            column: start.1,
            rows: start.0..=end.0,
        }));
        grids.push(sparse::grid(Some(tab.name), cells, merges, &mut budget)?);
    }
    Ok(grids)
}

/// Cell by cell, since one stray cell would make a dense range huge.
fn streamed_values<'a>(
    mut next: impl FnMut() -> Result<Option<calamine::Cell<DataRef<'a>>>>,
    budget: &mut Budget,
) -> Result<Cells> {
    let mut cells = Cells::new();
    while let Some(value) = next()? {
        if let Some(cell) = cell(&value.get_value().clone().into()) {
            budget.spend_on(&cell)?;
            cells.insert(value.get_position(), cell);
        }
    }
    Ok(cells)
}

fn xlsb_cells(xlsb: &mut Xlsb<Bytes<'_>>, tab: &str, budget: &mut Budget) -> Result<Cells> {
    let mut values = xlsb.worksheet_cells_reader(tab).map_err(fault)?;
    let mut cells = streamed_values(move || values.next_cell().map_err(fault), budget)?;
    let mut formulas = xlsb.worksheet_cells_reader(tab).map_err(fault)?;
    for formula in formulas.formulas().unwrap_or_default() {
        add_formula(&mut cells, formula.get_position(), formula.get_value());
    }
    Ok(cells)
}

fn xlsx_cells(xlsx: &mut Xlsx<Bytes<'_>>, tab: &str, budget: &mut Budget) -> Result<Cells> {
    let mut values = xlsx.worksheet_cells_reader(tab).map_err(fault)?;
    let mut cells = streamed_values(move || values.next_cell().map_err(fault), budget)?;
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
    let place = |start: Option<CellPosition>, row: usize, column: usize| {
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

fn add_formula(cells: &mut Cells, at: CellPosition, formula: &str) {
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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::{ZipWriter, write::SimpleFileOptions};

    use super::*;

    /// An XLSB record of under 128 bytes.
    fn record(kind: u8, data: &[&[u8]]) -> Vec<u8> {
        let kind: &[u8] = if kind < 0x80 { &[kind] } else { &[kind, 1] };
        let data = data.concat();
        [kind, &[data.len() as u8], &data].concat()
    }

    #[test]
    fn a_stray_cell_far_out_in_a_binary_workbook_costs_only_itself() {
        let letter_a = b"\x01\0\0\0a\0";
        let tabs = [
            record(0x9c, &[&[0; 8], letter_a, letter_a]),
            record(0x90, &[]),
            record(0x84, &[]),
        ];
        let mut tab = [record(0x94, &[&[0; 16]]), record(0x91, &[])].concat();
        for (row, column) in [(0_u32, 0_u32), (1_000_000, 500)] {
            tab.extend(record(0x00, &[&row.to_le_bytes()]));
            tab.extend(record(0x06, &[&column.to_le_bytes(), &[0; 4], letter_a]));
        }
        tab.extend(record(0x92, &[]));
        let relations =
            br#"<Relationships><Relationship Id="a" Target="worksheets/a.bin"/></Relationships>"#;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in [
            ("xl/_rels/workbook.bin.rels", relations.to_vec()),
            ("xl/workbook.bin", tabs.concat()),
            ("xl/worksheets/a.bin", tab),
        ] {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(&content).unwrap();
        }
        let grids = read(&zip.finish().unwrap().into_inner()).unwrap();
        assert_eq!(grids[0].rows.len(), 2);
    }
}
