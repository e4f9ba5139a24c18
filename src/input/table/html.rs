//! The HTML tables that back ends export as `.xls`.

use pubverify_probes::{Dom, Node, Tag};

use super::{
    Cell, Grid, MOST_COLUMNS,
    budget::Budget,
    sparse::{self, Cells, MergedCell},
};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

/// The elements that start a line within a cell.
const BLOCKS: [Tag; 10] = [
    Tag::Br,
    Tag::P,
    Tag::Div,
    Tag::Section,
    Tag::Nav,
    Tag::Ul,
    Tag::Ol,
    Tag::Li,
    Tag::Td,
    Tag::Th,
];

/// Every table of its own. One that holds others and no link besides is only layout.
pub(super) fn read(text: &str) -> Result<Vec<Grid>> {
    let mut budget = Budget::default();
    let document = Dom::parse(text)
        .map_err(|obstacle| Error::new(message!("table-html-too-large", cause = obstacle.cause)))?;
    let (mut grids, mut waiting) = (Vec::new(), outermost(document.root(), is_table));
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

fn is_table(element: Node<'_>) -> bool {
    element.tag() == Tag::Table
}

/// A table of one row inside another only sets out a cell.
fn is_list(element: Node<'_>) -> bool {
    is_table(element) && rows(element).nth(1).is_some()
}

fn is_cell(node: &Node<'_>) -> bool {
    matches!(node.tag(), Tag::Td | Tag::Th)
}

fn rows(table: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let parts = table.children().flat_map(Node::children);
    parts.filter(|part| part.tag() == Tag::Tr)
}

fn outermost(root: Node<'_>, is_wanted: fn(Node<'_>) -> bool) -> Vec<Node<'_>> {
    let nodes = root.descendants(|node| !is_wanted(node)).skip(1);
    nodes.filter(|&node| is_wanted(node)).collect()
}

/// The text and the links of an element, without the lists inside it.
fn content(root: Node<'_>) -> (String, Vec<String>) {
    let (mut text, mut links) = (String::new(), Vec::new());
    for node in root.descendants(|node| !is_list(node)).skip(1) {
        if BLOCKS.contains(&node.tag()) {
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text.extend(node.text());
        let href = node.attr("href").filter(|_| node.tag() == Tag::A);
        let href = href.map(str::trim).filter(|href| href.starts_with("http"));
        links.extend(href.map(String::from));
    }
    (text, links)
}

fn may_hold_link(table: Node<'_>) -> bool {
    let (text, links) = content(table);
    let is_an_address = |word: &str| word.contains('.') && word.contains('/');
    !links.is_empty() || text.split_whitespace().any(is_an_address)
}

fn grid(table: Node<'_>, budget: &mut Budget) -> Result<Grid> {
    let mut cells = Cells::new();
    let mut merges = Vec::new();
    // For each column, the first row that no cell from above reaches into.
    let mut free_from = [0; MOST_COLUMNS];
    for (row, element) in (0_u32..).zip(rows(table)) {
        let mut column = 0;
        for element in element.children().filter(is_cell) {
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
                merges.push(MergedCell {
                    column: column as u32,
                    rows: row..=last_row,
                });
            }
            column += width;
        }
    }
    sparse::grid(None, cells, merges, budget)
}

fn span(cell: Node<'_>, attribute: &str) -> u16 {
    let written = cell
        .attr(attribute)
        .and_then(|span| span.trim().parse().ok());
    written.unwrap_or(1).max(1)
}

fn cell(element: Node<'_>) -> Cell {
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
