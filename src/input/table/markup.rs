//! Markdown lists and tables, and the HTML tables that back ends export as `.xls`.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use scraper::{ElementRef, Html};

use super::{Cell, Row, Table};
use crate::input::link::holds_link;

/// A table for each of the file's own, and one for the links outside them, whose text is their title.
pub(super) fn read_markdown(text: &str) -> Vec<Table> {
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |offset: usize| line_starts.partition_point(|&end| end < offset) + 1;
    let (mut tables, mut loose) = (Vec::new(), Vec::new());
    let mut grid: Option<Vec<Row>> = None;
    let (mut words, mut link, mut is_unread) = (String::new(), None::<String>, false);
    let mut words_at = 0;
    for (event, range) in Parser::new_ext(
        text,
        Options::ENABLE_TABLES
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS,
    )
    .into_offset_iter()
    {
        match (event, &mut grid) {
            (Event::Start(Tag::Image { .. } | Tag::MetadataBlock(_)), _) => is_unread = true,
            (Event::End(TagEnd::Image | TagEnd::MetadataBlock(_)), _) => is_unread = false,
            (Event::Text(piece) | Event::Code(piece) | Event::InlineHtml(piece), _)
                if !is_unread =>
            {
                words_at = range.start;
                words += &piece;
            }
            (
                Event::Start(Tag::Emphasis | Tag::Strong)
                | Event::End(TagEnd::Emphasis | TagEnd::Strong),
                _,
            ) => {}
            (Event::Start(Tag::TableHead | Tag::TableRow), Some(rows)) => {
                rows.push(Row::new(line(range.start), Vec::new()))
            }
            (Event::Start(Tag::Link { dest_url, .. }), Some(_)) => {
                link = Some(dest_url.to_string())
            }
            (Event::End(TagEnd::TableCell), Some(rows)) => {
                let cell = Cell {
                    link: link.take(),
                    ..Cell::text(&std::mem::take(&mut words))
                };
                rows.last_mut()
                    .into_iter()
                    .for_each(|row| row.cells.push(cell.clone()));
            }
            (Event::End(TagEnd::Table), _) => {
                tables.extend(grid.take().map(|rows| Table::from_grid(None, rows)))
            }
            (_, Some(_)) => {}
            (Event::End(TagEnd::Link), None) => {
                let (address, title) =
                    (link.take().unwrap_or_default(), std::mem::take(&mut words));
                let title = if title.contains("://")
                    || address.contains(title.trim()) && holds_link(&title)
                {
                    ""
                } else {
                    &title
                };
                loose.extend((!address.starts_with('#')).then(|| {
                    Row::new(
                        line(range.start),
                        vec![Cell::text(&address), Cell::text(title)],
                    )
                }));
            }
            (Event::SoftBreak, None) if link.is_some() => words.push(' '),
            (event, None) => {
                let prose = std::mem::take(&mut words);
                loose.extend(
                    prose
                        .contains("://")
                        .then(|| Row::new(line(words_at), vec![Cell::text(&prose)])),
                );
                match event {
                    Event::Start(Tag::Link { dest_url, .. }) => link = Some(dest_url.to_string()),
                    Event::Start(Tag::Table(_)) => grid = Some(Vec::new()),
                    _ => {}
                }
            }
        }
    }
    tables.extend((!loose.is_empty()).then(|| Table::with_header(&["url", "title"], loose)));
    tables
}

pub(super) fn read_html(text: &str) -> Vec<Table> {
    fn named<'a>(
        parent: ElementRef<'a>,
        names: &'a [&str],
    ) -> impl Iterator<Item = ElementRef<'a>> {
        parent
            .descendent_elements()
            .filter(|element| names.contains(&element.value().name()))
    }
    let cell = |element: ElementRef<'_>| {
        let link = named(element, &["a"])
            .find_map(|anchor| anchor.attr("href"))
            .map(String::from);
        Cell {
            link,
            ..Cell::text(&element.text().collect::<String>())
        }
    };
    let grid = |table| {
        (1..)
            .zip(named(table, &["tr"]))
            .map(|(number, row)| Row::new(number, named(row, &["td", "th"]).map(cell).collect()))
            .collect()
    };
    let document = Html::parse_document(text);
    let innermost = named(document.root_element(), &["table"])
        .filter(|&table| named(table, &["table"]).nth(1).is_none());
    innermost
        .map(|table| Table::from_grid(None, grid(table)))
        .collect()
}
