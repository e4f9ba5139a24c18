//! Markdown: its tables, and the links outside them, whose text is their title.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Cell, Grid, Row, budget::Budget};
use crate::{domain::error::Result, input::link::holds_link};

pub(super) fn read(text: &str) -> Result<Vec<Grid>> {
    Budget::default().spend_on_cells(most_cells(text))?;
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut reader = MarkdownReader::default();
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        let line = line_ends.partition_point(|&end| end < range.start) + 1;
        reader.read(event, line);
    }
    let tables = reader.tables.into_iter().map(|rows| Grid::new(None, rows));
    let loose = Some(reader.loose).filter(|rows| !rows.is_empty());
    let loose = loose.map(|rows| Grid::with_header(&["url", "title"], rows));
    tables.chain(loose).collect()
}

/// The parser fills each row of a table up to its header's width, before it gives the first.
fn most_cells(text: &str) -> usize {
    let mut width = 0;
    let cells_in = |line: &str| {
        let is_blank = line.trim_matches([' ', '\t']).is_empty();
        width = if is_blank {
            0
        } else {
            width.max(line.matches('|').count())
        };
        width
    };
    text.lines().map(cells_in).sum()
}

#[derive(Default)]
struct MarkdownReader {
    tables: Vec<Vec<Row>>,
    /// The rows of the table that is open.
    table: Option<Vec<Row>>,
    /// A row for each link outside the tables.
    loose: Vec<Row>,
    /// The text and links since the last cell, link or block.
    words: String,
    words_line: usize,
    links: Vec<String>,
    is_in_image_or_front_matter: bool,
}

impl MarkdownReader {
    fn read(&mut self, event: Event<'_>, line: usize) {
        match event {
            Event::Start(Tag::Image { .. } | Tag::MetadataBlock(_)) => {
                self.is_in_image_or_front_matter = true;
            }
            Event::End(TagEnd::Image | TagEnd::MetadataBlock(_)) => {
                self.is_in_image_or_front_matter = false;
            }
            _ if self.is_in_image_or_front_matter => {}
            Event::Text(piece) | Event::Code(piece) | Event::InlineHtml(piece) => {
                self.words_line = line;
                self.words += &piece;
            }
            Event::Start(Tag::Emphasis | Tag::Strong)
            | Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
            event if self.table.is_some() => self.read_in_table(event, line),
            event => self.read_outside(event, line),
        }
    }

    fn read_in_table(&mut self, event: Event<'_>, line: usize) {
        let rows = self.table.get_or_insert_default();
        match event {
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Row::new(line, Vec::new())),
            Event::Start(Tag::Link { dest_url, .. }) => self.links.push(dest_url.to_string()),
            Event::End(TagEnd::TableCell) => {
                let mut cell = Cell::text(&take(&mut self.words));
                cell.links.append(&mut self.links);
                if let Some(row) = rows.last_mut() {
                    row.cells.push(cell);
                }
            }
            Event::End(TagEnd::Table) => self.tables.extend(self.table.take()),
            _ => {}
        }
    }

    fn read_outside(&mut self, event: Event<'_>, line: usize) {
        match event {
            Event::End(TagEnd::Link) => self.end_link(line),
            Event::SoftBreak if !self.links.is_empty() => self.words.push(' '),
            event => {
                let prose = take(&mut self.words);
                if prose.contains("://") {
                    let row = Row::new(self.words_line, vec![Cell::text(&prose)]);
                    self.loose.push(row);
                }
                match event {
                    Event::Start(Tag::Link { dest_url, .. }) => {
                        self.links.push(dest_url.to_string());
                    }
                    Event::Start(Tag::Table(_)) => self.table = Some(Vec::new()),
                    _ => {}
                }
            }
        }
    }

    fn end_link(&mut self, line: usize) {
        let words = take(&mut self.words);
        let Some(address) = self.links.pop().filter(|link| !link.starts_with('#')) else {
            return;
        };
        let shows_address =
            words.contains("://") || (address.contains(words.trim()) && holds_link(&words));
        let title = if shows_address { "" } else { &words };
        let cells = vec![Cell::address(&address), Cell::text(title)];
        self.loose.push(Row::new(line, cells));
    }
}
