//! What an ODS file comes to once its repeated rows and cells are spelled out, as its reader does on opening it.

use std::io::{BufReader, Cursor};

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};
use zip::ZipArchive;

use super::budget::Budget;
use crate::domain::error::Result;

/// Other kinds of workbook pass, and damage is left to the reader to name.
pub(super) fn check_size(bytes: &[u8]) -> Result<()> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(());
    };
    let Ok(content) = archive.by_name("content.xml") else {
        return Ok(());
    };
    let mut reader = Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().check_end_names = false;
    let mut survey = Survey::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => survey.open(&tag)?,
            Ok(Event::Text(text)) => survey.add_text(text.len())?,
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}

#[derive(Default)]
struct Survey {
    budget: Budget,
    /// How far the open row and cell reach, and how many each stands for.
    rows: usize,
    row_copies: usize,
    columns: usize,
    cell_copies: usize,
    /// Of the rectangle round the tab's filled cells.
    width: usize,
    area: usize,
}

impl Survey {
    fn open(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        match tag.name().into_inner() {
            "table:table" => (self.rows, self.width, self.area) = (0, 0, 0),
            "table:table-row" => {
                self.row_copies = number(tag, "table:number-rows-repeated");
                self.rows = self.rows.saturating_add(self.row_copies);
                self.columns = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.cell_copies = number(tag, "table:number-columns-repeated");
                self.columns = self.columns.saturating_add(self.cell_copies);
                for attribute in tag.attributes().flatten() {
                    let name = attribute.key.into_inner();
                    if name.starts_with("office:") || name == "table:formula" {
                        self.fill()?;
                        self.add_text(attribute.value.len())?;
                    }
                }
            }
            "text:s" => self.add_text(number(tag, "text:c"))?,
            _ => {}
        }
        Ok(())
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
        check_size(archive.finish().unwrap().get_ref())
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
