//! The rows of one grid, which move to a temporary file once they are many.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::{Row, budget::check_row_count};
use crate::domain::error::{Error, Result};

const MOST_IN_MEMORY: usize = 2 << 20;

#[derive(Debug)]
pub(crate) struct Rows {
    /// A row a line, as JSON.
    lines: SpooledTempFile,
    count: usize,
    cells: usize,
}

impl Default for Rows {
    fn default() -> Self {
        Self {
            lines: SpooledTempFile::new(MOST_IN_MEMORY),
            count: 0,
            cells: 0,
        }
    }
}

impl Rows {
    pub fn of(all: impl IntoIterator<Item = Row>) -> Result<Self> {
        let mut rows = Self::default();
        all.into_iter().try_for_each(|row| rows.push(&row))?;
        Ok(rows)
    }

    /// Not once they have been read.
    pub fn push(&mut self, row: &Row) -> Result<()> {
        self.count += 1;
        self.cells += row.cells.len();
        check_row_count(self.count)?;
        let mut line = serde_json::to_vec(row).map_err(Error::scratch)?;
        line.push(b'\n');
        self.lines.write_all(&line).map_err(Error::scratch)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn cell_count(&self) -> usize {
        self.cells
    }

    pub fn read(&mut self) -> impl Iterator<Item = Result<Row>> {
        read(&mut self.lines, self.count)
    }

    pub fn into_read(self) -> impl Iterator<Item = Result<Row>> {
        read(self.lines, self.count)
    }
}

/// If the file fails, each row that is left is an error.
fn read(lines: impl Read + Seek, count: usize) -> impl Iterator<Item = Result<Row>> {
    let mut lines = BufReader::new(lines);
    let mut next = move |index: usize| -> io::Result<Row> {
        if index == 0 {
            lines.rewind()?;
        }
        let mut line = String::new();
        lines.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    };
    (0..count).map(move |index| next(index).map_err(Error::scratch))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{domain::message::message, input::table::Cell};

    #[test]
    fn rows_come_back_as_they_went_in_from_memory_and_from_the_file() {
        let cells = vec![
            Cell::default(),
            Cell::text("=HYPERLINK(\"https://a.example/1\", \"一\n二\")"),
            Cell {
                is_number: true,
                ..Cell::text(&"7".repeat(MOST_IN_MEMORY / 4))
            },
        ];
        let row = |number| Row {
            fault: Some(message!("table-not-json", column = number)),
            ..Row::new(number, cells.clone())
        };
        for count in [1, 5] {
            let mut rows = Rows::of((0..count).map(row)).unwrap();
            assert_eq!(rows.lines.is_rolled(), count == 5);
            assert_eq!(rows.read().count(), count);
            assert!(rows.into_read().map(Result::unwrap).eq((0..count).map(row)));
        }
    }
}
