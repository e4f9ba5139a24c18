//! The HTML tables that back ends export as `.xls`.

use pubverify_probes::parse_html;
use scraper::{ElementRef, Node};

use super::{
    Cell, Grid, MOST_COLUMNS,
    budget::Budget,
    sparse::{self, Cells, Merge},
};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// The elements that start a line within a cell.
const BLOCKS: [&str; 10] = [
    "br", "p", "div", "section", "nav", "ul", "ol", "li", "td", "th",
];

/// Every table of its own. One that holds others and no link besides is only layout.
pub(super) fn read(text: &str) -> Result<Vec<Grid>> {
    let mut budget = Budget::default();
    let document = parse_html(text)
        .map_err(|obstacle| Error::new(message!("table-html-too-large", cause = obstacle.cause)))?;
    let (mut grids, mut waiting) = (Vec::new(), outermost(document.root_element(), is_table));
    waiting.reverse();
    while let Some(table) = waiting.pop() {
        let inner = outermost(table, is_list);
        if inner.is_empty() || may_hold_link(table) {
            grids.push(grid(table, &mut budget)?);
        }
        waiting.extend(inner.into_iter().rev());
    }
    Ok(grids)
}

fn is_table(element: ElementRef<'_>) -> bool {
    element.value().name() == "table"
}

/// A table of one row inside another only sets out a cell.
fn is_list(element: ElementRef<'_>) -> bool {
    is_table(element) && rows(element).nth(1).is_some()
}

fn rows(table: ElementRef<'_>) -> impl Iterator<Item = ElementRef<'_>> {
    let groups = table.child_elements();
    groups.flat_map(|group| children(group, &["tr"]))
}

fn children<'a>(parent: ElementRef<'a>, names: &'a [&str]) -> impl Iterator<Item = ElementRef<'a>> {
    let elements = parent.child_elements();
    elements.filter(|element| names.contains(&element.value().name()))
}

/// Visits the nodes under `root` in their order, and those inside a node only if `visit` says so.
fn walk<'a>(root: ElementRef<'a>, mut visit: impl FnMut(&'a Node, Option<ElementRef<'a>>) -> bool) {
    let mut waiting: Vec<_> = root.children().rev().collect();
    while let Some(node) = waiting.pop() {
        if visit(node.value(), ElementRef::wrap(node)) {
            waiting.extend(node.children().rev());
        }
    }
}

fn outermost(root: ElementRef<'_>, is_wanted: fn(ElementRef<'_>) -> bool) -> Vec<ElementRef<'_>> {
    let mut found = Vec::new();
    walk(root, |_, element| {
        let wanted = element.filter(|&element| is_wanted(element));
        found.extend(wanted);
        wanted.is_none()
    });
    found
}

/// The text and the links of an element, without the lists inside it.
fn content(root: ElementRef<'_>) -> (String, Vec<String>) {
    let (mut text, mut links) = (String::new(), Vec::new());
    walk(root, |node, element| {
        match node {
            Node::Text(words) => text.push_str(words),
            Node::Element(inner) if inner.name() == "a" => {
                let href = inner.attr("href").map(str::trim);
                links.extend(
                    href.filter(|href| href.starts_with("http"))
                        .map(String::from),
                );
            }
            Node::Element(inner) if BLOCKS.contains(&inner.name()) => text.push('\n'),
            _ => {}
        }
        !element.is_some_and(is_list)
    });
    (text, links)
}

fn may_hold_link(table: ElementRef<'_>) -> bool {
    let (text, links) = content(table);
    let is_an_address = |word: &str| word.contains('.') && word.contains('/');
    !links.is_empty() || text.split_whitespace().any(is_an_address)
}

fn grid(table: ElementRef<'_>, budget: &mut Budget) -> Result<Grid> {
    let mut cells = Cells::new();
    let mut merges = Vec::new();
    // For each column, the first row that no cell from above reaches into.
    let mut free_from = [0; MOST_COLUMNS];
    for (row, element) in (0_u32..).zip(rows(table)) {
        let mut column = 0;
        for element in children(element, &["td", "th"]) {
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
    sparse::grid(None, cells, merges, budget)
}

fn span(cell: ElementRef<'_>, attribute: &str) -> u16 {
    let written = cell
        .attr(attribute)
        .and_then(|span| span.trim().parse().ok());
    written.unwrap_or(1).max(1)
}

fn cell(element: ElementRef<'_>) -> Cell {
    let (text, links) = content(element);
    let mut cell = Cell::text(&text);
    cell.links.extend(links);
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(html: &str) -> Vec<Vec<String>> {
        let line = |row: &super::super::Row| {
            let cells = row.cells.iter().map(|cell| cell.text.trim());
            cells.collect::<Vec<_>>().join("|")
        };
        let grids = read(html).unwrap();
        grids
            .into_iter()
            .map(|grid| grid.load().unwrap().rows.iter().map(line).collect())
            .collect()
    }

    #[test]
    fn a_table_that_sets_out_a_cell_is_that_cells_text() {
        let html = "<table><tr><td>A<td>a.example/1<tr><td><table><tr><td>B</table><td>b.example/1</table>";
        assert_eq!(texts(html), [["A|a.example/1", "B|b.example/1"]]);
    }

    #[test]
    fn a_block_in_a_cell_parts_its_words() {
        for block in ["section", "nav", "ul", "ol"] {
            let html = format!("<table><tr><td><b>one</b> <{block}>two</table>");
            assert_eq!(texts(&html), [["one\ntwo"]], "{block}");
        }
    }

    #[test]
    fn a_table_around_a_list_is_read_only_for_links_of_its_own() {
        let list = "<table><tr><td>a.example/1<tr><td>a.example/2</table>";
        let around = |first: &str| texts(&format!("<table><tr><td>{first}<tr><td>{list}</table>"));
        assert_eq!(around("Report"), [["a.example/1", "a.example/2"]]);
        let both = around("b.example/1");
        assert_eq!(both[0][0], "b.example/1");
        assert_eq!(both[1], ["a.example/1", "a.example/2"]);
    }
}
