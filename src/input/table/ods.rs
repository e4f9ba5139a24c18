//! What an ODS file comes to once its repeated rows and cells are spelled out, as its reader does on opening it.
//! The same pass finds its merged cells, which that reader does not give.

use std::io::{BufReader, Cursor};

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};
use zip::ZipArchive;

use super::{MOST_COLUMNS, budget::Budget, sparse::MergedCell};
use crate::domain::error::Result;

/// Checks its size, and gives each tab's merges. Other kinds of workbook pass, and damage is left to the
/// reader to name.
pub(super) fn survey(bytes: &[u8]) -> Result<Vec<Vec<MergedCell>>> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(Vec::new());
    };
    let Ok(content) = archive.by_name("content.xml") else {
        return Ok(Vec::new());
    };
    let mut reader = Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().check_end_names = false;
    let mut survey = SheetSurvey::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => survey.open(&tag)?,
            Ok(Event::Text(text)) => survey.add_text(text.len())?,
            Ok(Event::Eof) | Err(_) => return Ok(survey.merges),
            Ok(_) => {}
        }
    }
}

#[derive(Default)]
struct SheetSurvey {
    budget: Budget,
    /// How far the open row and cell reach, and how many each stands for.
    rows: usize,
    row_copies: usize,
    columns: usize,
    cell_copies: usize,
    /// Of the rectangle round the tab's filled cells.
    width: usize,
    area: usize,
    /// By tab.
    merges: Vec<Vec<MergedCell>>,
}

impl SheetSurvey {
    fn open(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        match tag.name().into_inner() {
            "table:table" => {
                (self.rows, self.width, self.area) = (0, 0, 0);
                self.merges.push(Vec::new());
            }
            "table:table-row" => {
                self.row_copies = number(tag, "table:number-rows-repeated");
                self.rows = self.rows.saturating_add(self.row_copies);
                self.columns = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell_copies = number(tag, "table:number-columns-repeated");
                self.columns = self.columns.saturating_add(self.cell_copies);
                let mut is_filled = false;
                for attribute in tag.attributes().flatten() {
                    let name = attribute.key.into_inner();
                    if name.starts_with("office:") || name == "table:formula" {
                        is_filled = true;
                        self.fill()?;
                        self.add_text(attribute.value.len())?;
                    }
                }
                if is_filled {
                    self.merge(number(tag, "table:number-rows-spanned"));
                }
            }
            "text:s" => self.add_text(number(tag, "text:c"))?,
            _ => {}
        }
        Ok(())
    }

    /// Notes that the open cell reaches down over so many rows.
    fn merge(&mut self, rows: usize) {
        let Some(merges) = self.merges.last_mut().filter(|_| rows > 1) else {
            return;
        };
        let place = |at: usize| u32::try_from(at).unwrap_or(u32::MAX);
        let top = self.rows.saturating_sub(self.row_copies);
        let columns = self.columns.saturating_sub(self.cell_copies)..self.columns.min(MOST_COLUMNS);
        merges.extend(columns.map(|column| MergedCell {
            column: place(column),
            rows: place(top)..=place(top.saturating_add(rows - 1)),
        }));
    }

    fn fill(&mut self) -> Result<()> {
        self.width = self.width.max(self.columns);
        let area = self.width.saturating_mul(self.rows).max(self.area);
        let added = area - std::mem::replace(&mut self.area, area);
        self.budget.spend_on_cells(added)
    }

    fn add_text(&mut self, bytes: usize) -> Result<()> {
        let copies = self.row_copies.saturating_mul(self.cell_copies);
        self.budget.spend_on_text(bytes.saturating_mul(copies))
    }
}

fn number(tag: &BytesStart<'_>, name: &str) -> usize {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    attribute.map_or(1, |attribute| attribute.value.parse().unwrap_or(1))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::{ZipWriter, write::SimpleFileOptions};

    use super::*;

    fn check(rows: &[(usize, &str)]) -> Result<()> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default();
        archive.start_file("content.xml", options).unwrap();
        for (count, cells) in rows {
            let row = format!("<table:table-row table:number-rows-repeated='{count}'>{cells}");
            archive.write_all(row.as_bytes()).unwrap();
        }
        survey(archive.finish().unwrap().get_ref()).map(drop)
    }

    #[test]
    fn repeats_count_only_where_they_hold_something_or_lead_up_to_it() {
        let empty = "<table:table-cell table:number-columns-repeated='1024'/>";
        let filled = |text: &str| format!("<table:table-cell office:value-type='string'>{text}");
        // As LibreOffice ends a sheet that was formatted to its edges.
        assert_eq!(
            check(&[(1, &(filled("a") + empty)), (1 << 20, empty)]),
            Ok(())
        );

        let corner = check(&[(50_000, empty), (1, &format!("{empty}{}", filled("a")))]);
        assert!(corner.unwrap_err().to_string().contains("far to the right"));
        let repeated = check(&[(200_000, &filled(&"x".repeat(10_000)))]);
        assert!(repeated.unwrap_err().to_string().contains("MiB of text"));
    }
}
