//! Workbooks with no formulas in them.

use rust_xlsxwriter::{Format, Image, Workbook, Worksheet, XlsxError, utility::check_sheet_name};

use super::{Sheet, Value};
use crate::domain::{
    error::{Error, Result},
    message::message,
    words::shortened,
};

/// Just under Excel's limit, in characters.
const LONGEST_CELL: usize = 32_000;
const WIDEST_PIXELS: u32 = 420;
const PICTURE_PIXELS: u32 = 500;

type Written<T> = std::result::Result<T, XlsxError>;

pub(crate) fn to_xlsx(sheets: &[Sheet]) -> Result<Vec<u8>> {
    workbook(sheets)
        .map_err(|cause| Error::new(message!("sheet-no-workbook", cause = cause.to_string())))
}

fn workbook(sheets: &[Sheet]) -> Written<Vec<u8>> {
    let mut book = Workbook::new();
    let bold = Format::new().set_bold();
    for sheet in sheets {
        let tab = book.add_worksheet();
        // A name that Excel would refuse leaves the default one.
        if let Some(name) = sheet
            .name
            .as_ref()
            .filter(|name| check_sheet_name(name).is_ok())
        {
            tab.set_name(name)?;
        }
        for (column, name) in (0..).zip(&sheet.header) {
            tab.write_string_with_format(0, column, shortened(name, LONGEST_CELL), &bold)?;
        }
        for (row, values) in (1..).zip(&sheet.rows) {
            for (column, value) in (0..).zip(values) {
                write(tab, row, column, value)?;
            }
        }
        tab.set_freeze_panes(1, 0)?
            .set_autofit_max_width(WIDEST_PIXELS)
            .autofit();
    }
    book.save_to_buffer()
}

fn write(tab: &mut Worksheet, row: u32, column: u16, value: &Value) -> Written<()> {
    // A link that Excel would refuse stays as its text.
    if let Value::Link { text, address } = value
        && address.starts_with("http")
        && tab
            .write_url_with_text(row, column, address.as_str(), text)
            .is_ok()
    {
        return Ok(());
    }
    match value {
        Value::Empty => tab,
        Value::Picture(content) => match Image::new_from_buffer(content) {
            Ok(image) => {
                let image = image.set_scale_to_size(PICTURE_PIXELS, PICTURE_PIXELS, true);
                tab.set_row_height_pixels(row, PICTURE_PIXELS)?
                    .insert_image(row, column, &image)?
            }
            // Its row still gives its time and its hash.
            Err(_) => tab,
        },
        Value::Number(number) => tab.write_number(row, column, *number)?,
        Value::Text(text) | Value::Link { text, .. } => {
            tab.write_string(row, column, shortened(text, LONGEST_CELL))?
        }
    };
    Ok(())
}
