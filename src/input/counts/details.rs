//! WeChat's details of one post: its title, its counts one a line, and then its days.
//!
//! They are rewritten as ordinary tables that have a column of titles.

use jiff::civil::Date;

use super::{
    blocks::{TableBlock, blocks},
    heading::CountHeading,
};
use crate::{
    domain::typed::Written,
    input::table::{Cell, Field, LoadedGrid, Row, Table, heading::in_brackets},
};

/// The counts stop changing this long after publication.
pub(super) const COUNTED_DAYS: u16 = 30;

pub(super) struct Details {
    /// One row.
    pub summary: TableBlock,
    pub days: Vec<TableBlock>,
}

pub(super) fn details(grid: &LoadedGrid) -> Option<Details> {
    let first = grid.rows.first()?;
    let [title] = first.filled().collect::<Vec<_>>()[..] else {
        return None;
    };
    let counts: Vec<[&Cell; 2]> = grid.rows.iter().filter_map(named_count).collect();
    if counts.len() < 2 {
        return None;
    }
    let blocks = blocks(grid).into_iter();
    let days = Vec::from_iter(blocks.filter_map(|block| as_days_of(title, block)));
    // Its first day is that of its publication.
    let first_day = days.iter().flat_map(dates).min();

    let mut header = vec!["标题".to_owned(), "发布日期".to_owned()];
    let published = first_day.map(|day| day.to_string()).unwrap_or_default();
    let mut cells = vec![title.clone(), Cell::text(&published)];
    for [name, value] in counts {
        if !header.contains(&name.text) {
            header.push(name.text.clone());
            cells.push(value.clone());
        }
    }
    let table = Table::new(grid.name.clone(), header);
    Some(Details {
        summary: TableBlock::new(table, vec![Row::new(first.number, cells)], String::new()),
        days,
    })
}

/// A line such as `阅读(人)`, `1234`.
fn named_count(row: &Row) -> Option<[&Cell; 2]> {
    let pair: [&Cell; 2] = row.filled().collect::<Vec<_>>().try_into().ok()?;
    let [name, value] = pair;
    let is_count = CountHeading::of(&name.text).is_some() && !in_brackets(&name.text).is_empty();
    (is_count && CountHeading::of(&value.text).is_none()).then_some(pair)
}

/// The days of its first rows. Tables of readers' ages and regions follow those.
fn dates(block: &TableBlock) -> impl Iterator<Item = Date> {
    let column = block.table.columns(Field::Date).first().map(|(at, _)| *at);
    let cells = block
        .rows
        .iter()
        .filter_map(move |row| Some(row.cell(column?)));
    cells.map_while(|cell| Some(Written::parse(&cell.text).ok()?.date))
}

/// Gives each day the title, and each count a header that says it is a day's. `None` if it has no days.
fn as_days_of(title: &Cell, block: TableBlock) -> Option<TableBlock> {
    let days = dates(&block).count();
    let TableBlock {
        table,
        mut rows,
        banner,
    } = block;
    let mut header = table.header;
    for name in &mut header {
        if CountHeading::of(name).is_some() {
            name.push_str("（当日）");
        }
    }
    header.insert(0, "标题".into());
    rows.truncate(days);
    for row in &mut rows {
        row.cells.insert(0, title.clone());
    }
    (days > 0).then(|| TableBlock::new(Table::new(table.name, header), rows, banner))
}
