//! How much of a list is read. A small file can stand for gigabytes of cells.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::{Cell, Row};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

const MOST_ROWS: usize = 250_000;
/// With the empty ones to the left of each row's last.
pub(super) const MOST_CELLS: usize = 2_500_000;
const MOST_TEXT_MIB: usize = 64;
const LARGEST_UNZIPPED_MIB: u64 = 128;
const LONGEST_ROW_MIB: usize = 4;

pub(super) fn check_row_count(count: usize) -> Result<()> {
    if count > MOST_ROWS {
        return Err(Error::new(message!(
            "table-too-many-rows",
            most = MOST_ROWS
        )));
    }
    Ok(())
}

pub(super) fn too_many_cells() -> Error {
    Error::new(message!("table-too-many-cells", most = MOST_CELLS))
}

pub(super) fn check_line_lengths(text: &str) -> Result<()> {
    let is_too_long = |line: &str| line.len() > LONGEST_ROW_MIB << 20;
    match text.lines().position(is_too_long) {
        Some(at) => Err(Error::new(message!(
            "table-line-too-long",
            line = at + 1,
            most = LONGEST_ROW_MIB
        ))),
        None => Ok(()),
    }
}

/// What stands for a row whose `source` is too long to be read.
pub(super) fn overlong_row(number: usize, source: &str) -> Option<Row> {
    let fault = || message!("table-row-too-long", most = LONGEST_ROW_MIB);
    (source.len() > LONGEST_ROW_MIB << 20).then(|| Row::faulty(number, fault()))
}

/// What one file has used, over all its tabs.
#[derive(Default)]
pub(super) struct Budget {
    rows: usize,
    cells: usize,
    text: usize,
}

impl Budget {
    pub fn spend_on(&mut self, cell: &Cell) -> Result<()> {
        self.spend_on_text(cell.text.len() + cell.links.iter().map(String::len).sum::<usize>())?;
        self.spend_on_cells(1)
    }

    pub fn spend_on_text(&mut self, bytes: usize) -> Result<()> {
        self.text = self.text.saturating_add(bytes);
        if self.text > MOST_TEXT_MIB << 20 {
            return Err(Error::new(message!(
                "table-too-much-text",
                most = MOST_TEXT_MIB
            )));
        }
        Ok(())
    }

    pub fn spend_on_cells(&mut self, count: usize) -> Result<()> {
        self.cells = self.cells.saturating_add(count);
        if self.cells > MOST_CELLS {
            return Err(too_many_cells());
        }
        Ok(())
    }

    pub fn spend_on_row(&mut self) -> Result<()> {
        self.rows += 1;
        check_row_count(self.rows)
    }
}

/// By unzipping, since the sizes that an archive states may be untrue. Damage is left to the reader to name.
pub(super) fn check_unzipped_size(bytes: &[u8]) -> Result<()> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(());
    };
    let mut left = LARGEST_UNZIPPED_MIB << 20;
    for index in 0..archive.len() {
        // Agencies paste screenshots into their sheets, and those are never unzipped.
        if let Ok(part) = archive.by_index(index)
            && !part.name_raw().starts_with(b"xl/media/")
        {
            let mut part = part.take(left);
            _ = io::copy(&mut part, &mut io::sink());
            left = part.limit();
        }
        if left == 0 {
            return Err(Error::new(message!(
                "table-unzips-too-large",
                most = LARGEST_UNZIPPED_MIB
            )));
        }
    }
    Ok(())
}
