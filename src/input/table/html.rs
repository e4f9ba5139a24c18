//! The HTML tables that back ends export as `.xls`.

use scraper::{ElementRef, Html, Node};

use super::{
    Cell, Grid, MOST_COLUMNS,
    sparse::{self, Cells, Merge},
};

/// The innermost tables: those around them are only layout.
pub(super) fn read(text: &str) -> Vec<Grid> {
    let document = Html::parse_document(text);
    named(document.root_element(), &["table"])
        .filter(|&table| named(table, &["table"]).nth(1).is_none())
        .map(grid)
        .collect()
}

fn named<'a>(parent: ElementRef<'a>, names: &'a [&str]) -> impl Iterator<Item = ElementRef<'a>> {
    parent
        .descendent_elements()
        .filter(|element| names.contains(&element.value().name()))
}

fn grid(table: ElementRef<'_>) -> Grid {
    let mut cells = Cells::new();
    let mut merges = Vec::new();
    // For each column, the first row that no cell from above reaches into.
    let mut free_from = [0; MOST_COLUMNS];
    for (row, element) in (0_u32..).zip(named(table, &["tr"])) {
        let mut column = 0;
        for element in named(element, &["td", "th"]) {
            while free_from.get(column).is_some_and(|&free| free > row) {
                column += 1;
            }
            let last_row = row + u32::from(span(element, "rowspan")) - 1;
            let width = usize::from(span(element, "colspan"));
            for free in free_from.iter_mut().skip(column).take(width) {
                *free = last_row + 1;
            }
            cells.insert((row, column as u32), cell(element));
            if last_row > row {
                merges.push(Merge {
                    column: column as u32,
                    rows: row..=last_row,
                });
            }
            column += width;
        }
    }
    sparse::grid(None, cells, merges)
}

fn span(cell: ElementRef<'_>, attribute: &str) -> u16 {
    let written = cell
        .attr(attribute)
        .and_then(|span| span.trim().parse().ok());
    written.unwrap_or(1).max(1)
}

fn cell(element: ElementRef<'_>) -> Cell {
    let pieces = element.descendants().map(|node| match node.value() {
        Node::Text(text) => text,
        Node::Element(inner) if matches!(inner.name(), "br" | "p" | "div" | "li") => "\n",
        _ => "",
    });
    let mut cell = Cell::text(&pieces.collect::<String>());
    let addresses = named(element, &["a"]).filter_map(|anchor| anchor.attr("href"));
    let on_the_web = addresses
        .map(str::trim)
        .filter(|href| href.starts_with("http"));
    cell.links.extend(on_the_web.map(String::from));
    cell
}
