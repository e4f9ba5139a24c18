//! Workbooks with no formulas in them.

use std::{
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind},
};

use jiff::civil::DateTime;
use rust_xlsxwriter::{
    Format, Image, Workbook, Worksheet, XlsxError,
    utility::{cell_autofit_width, check_sheet_name},
};

use super::{CellValue, Sheet, SheetHead};
use crate::domain::{
    error::{Error, Result},
    message::message,
    words::shortened,
};

/// Just under Excel's limit, in characters.
const LONGEST_CELL: usize = 32_000;
/// Excel's limits for one worksheet.
const MOST_ROWS: u32 = 1 << 20;
const MOST_LINKS: usize = 65_530;
/// A longer tab is kept in a temporary file.
const MOST_ROWS_IN_MEMORY: usize = 2_000;
/// The columns are fitted to these.
const FIRST_ROWS: u32 = 200;
const WIDEST_PIXELS: u32 = 420;
const PICTURE_PIXELS: u32 = 500;

type XlsxResult<T> = std::result::Result<T, XlsxError>;

pub(crate) fn to_xlsx(sheets: &[Sheet]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    XlsxWriter::of(sheets)?.finish(&mut bytes)?;
    Ok(bytes)
}

pub(crate) struct XlsxWriter {
    book: Workbook,
    tabs: Vec<OpenTab>,
}

/// A tab, with the worksheet that takes its next row.
struct OpenTab {
    tab: SheetHead,
    /// Its index in the workbook.
    worksheet: usize,
    /// From 1. A tab that outgrows a worksheet goes on in another.
    part: usize,
    next_row: u32,
    links: usize,
    widths: Vec<u32>,
}

impl XlsxWriter {
    /// With these rows written, and open for more.
    pub fn of(sheets: &[Sheet]) -> Result<Self> {
        let tab = |sheet: &Sheet| SheetHead {
            name: sheet.name.clone(),
            header: sheet.header.clone(),
            length: sheet.rows.len(),
        };
        let mut writer = Self::new(sheets.iter().map(tab).collect())?;
        for (tab, sheet) in sheets.iter().enumerate() {
            sheet
                .rows
                .iter()
                .try_for_each(|row| writer.write(tab, row))?;
        }
        Ok(writer)
    }

    pub(super) fn new(tabs: Vec<SheetHead>) -> Result<Self> {
        let mut book = Workbook::new();
        let open = |tab| guarded(|| OpenTab::new(&mut book, tab, 1));
        let tabs = tabs.into_iter().map(open).collect::<Result<_>>()?;
        Ok(Self { book, tabs })
    }

    pub fn write(&mut self, tab: usize, row: &[CellValue]) -> Result<()> {
        let (book, open) = (&mut self.book, &mut self.tabs[tab]);
        guarded(|| {
            if open.next_row == MOST_ROWS {
                *open = OpenTab::new(book, open.tab.clone(), open.part + 1)?;
            }
            open.write(book.worksheet_from_index(open.worksheet)?, row)
        })
    }

    pub fn finish(mut self, out: &mut (dyn Write + Send)) -> Result<()> {
        guarded(|| self.book.save_to_writer(out))
    }
}

/// The library panics when its temporary file finds the disk full.
fn guarded<T>(step: impl FnOnce() -> XlsxResult<T>) -> Result<T> {
    let result = catch_unwind(AssertUnwindSafe(step));
    result
        .map_err(|_| Error::scratch(std::io::ErrorKind::StorageFull))?
        .map_err(|cause| Error::new(message!("sheet-no-workbook", cause = cause.to_string())))
}

impl OpenTab {
    fn new(book: &mut Workbook, tab: SheetHead, part: usize) -> XlsxResult<Self> {
        let index = book.worksheets().len();
        let worksheet = if tab.length > MOST_ROWS_IN_MEMORY {
            book.add_worksheet_with_constant_memory()?
        } else {
            book.add_worksheet()
        };
        let name = tab.name.as_ref().map(|name| match part {
            1 => name.clone(),
            _ => format!("{name} {part}"),
        });
        // A name that Excel would refuse leaves the default one.
        if let Some(name) = name.filter(|name| check_sheet_name(name).is_ok()) {
            worksheet.set_name(name)?;
        }
        worksheet.set_freeze_panes(1, 0)?;
        let header = tab.header.clone();
        let mut open = Self {
            widths: vec![0; header.len()],
            tab,
            worksheet: index,
            part,
            next_row: 1,
            links: 0,
        };
        let bold = Format::new().set_bold();
        for (column, name) in (0..).zip(&header) {
            worksheet.write_string_with_format(0, column, shortened(name, LONGEST_CELL), &bold)?;
            open.fit(worksheet, column, name)?;
        }
        Ok(open)
    }

    fn write(&mut self, worksheet: &mut Worksheet, values: &[CellValue]) -> XlsxResult<()> {
        let row = self.next_row;
        self.next_row += 1;
        for (column, value) in (0..).zip(values) {
            match value {
                CellValue::Empty => {}
                CellValue::Picture(content) => insert_picture(worksheet, row, column, content)?,
                CellValue::Number(number) => {
                    worksheet.write_number(row, column, *number)?;
                    self.fit(worksheet, column, &number.to_string())?;
                }
                CellValue::Date(date) => {
                    self.write_time(worksheet, row, column, (*date).into(), "yyyy-mm-dd")?
                }
                CellValue::DateTime(time) => {
                    self.write_time(worksheet, row, column, *time, "yyyy-mm-dd hh:mm")?
                }
                CellValue::Text(text) | CellValue::Link { text, .. } => {
                    if !self.write_link(worksheet, row, column, value) {
                        worksheet.write_string(row, column, shortened(text, LONGEST_CELL))?;
                    }
                    self.fit(worksheet, column, text)?;
                }
            }
        }
        Ok(())
    }

    fn write_time(
        &mut self,
        worksheet: &mut Worksheet,
        row: u32,
        column: u16,
        time: DateTime,
        form: &str,
    ) -> XlsxResult<()> {
        // Excel counts days from this one.
        const EPOCH: DateTime = jiff::civil::date(1899, 12, 30).at(0, 0, 0, 0);
        let days = time.duration_since(EPOCH).as_secs() as f64 / 86_400.0;
        worksheet.write_number_with_format(
            row,
            column,
            days,
            &Format::new().set_num_format(form),
        )?;
        self.fit(worksheet, column, form)
    }

    /// False for what is no link, or one that Excel would refuse.
    fn write_link(
        &mut self,
        sheet: &mut Worksheet,
        row: u32,
        column: u16,
        value: &CellValue,
    ) -> bool {
        let CellValue::Link { text, address } = value else {
            return false;
        };
        self.links += 1;
        self.links <= MOST_LINKS
            && address.starts_with("http")
            && sheet
                .write_url_with_text(row, column, address.as_str(), text)
                .is_ok()
    }

    /// Widens the column for `text`. The library's own fitting needs every row in memory.
    fn fit(&mut self, worksheet: &mut Worksheet, column: u16, text: &str) -> XlsxResult<()> {
        let width = self.widths.get_mut(usize::from(column));
        let Some(width) = width.filter(|_| self.next_row <= FIRST_ROWS) else {
            return Ok(());
        };
        let widest_line = text.lines().map(cell_autofit_width).max().unwrap_or(0);
        *width = widest_line.min(WIDEST_PIXELS).max(*width);
        if *width > 0 {
            worksheet.set_column_width_pixels(column, *width)?;
        }
        Ok(())
    }
}

/// A picture that cannot be read is left out: its row still gives its time and its hash.
fn insert_picture(
    worksheet: &mut Worksheet,
    row: u32,
    column: u16,
    content: &[u8],
) -> XlsxResult<()> {
    if let Ok(image) = Image::new_from_buffer(content) {
        let image = image.set_scale_to_size(PICTURE_PIXELS, PICTURE_PIXELS, true);
        worksheet
            .set_row_height_pixels(row, PICTURE_PIXELS)?
            .insert_image(row, column, &image)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use calamine::{Reader, Xlsx};

    use super::*;

    #[test]
    fn a_tab_that_outgrows_a_worksheet_goes_on_in_another() {
        let tab = SheetHead {
            name: Some("days".into()),
            header: vec!["day".into()],
            length: 0,
        };
        let mut writer = XlsxWriter::new(vec![tab]).unwrap();
        writer.tabs[0].next_row = MOST_ROWS - 1;
        for day in ["last", "one more"] {
            writer.write(0, &[CellValue::text(day)]).unwrap();
        }
        let mut bytes = Vec::new();
        writer.finish(&mut bytes).unwrap();

        let mut book = Xlsx::new(std::io::Cursor::new(bytes)).unwrap();
        assert_eq!(book.sheet_names(), ["days", "days 2"]);
        let second = book.worksheet_range("days 2").unwrap();
        let texts = Vec::from_iter(second.cells().map(|(.., cell)| cell.to_string()));
        assert_eq!(texts, ["day", "one more"]);
    }
}
