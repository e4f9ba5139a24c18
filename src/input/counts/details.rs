//! WeChat's details of one post: its title, its counts one a line, and then its days.
//!
//! They are rewritten as ordinary tables that have a column of titles.

use jiff::civil::Date;

use super::{
    blocks::{Block, blocks},
    heading::CountHeading,
};
use crate::{
    domain::typed::Written,
    input::table::{Cell, Field, Grid, Row, Table, heading::in_brackets},
};

/// The counts stop changing this long after publication.
pub(super) const COUNTED_DAYS: u16 = 30;

pub(super) struct Details {
    /// One row.
    pub summary: Block,
    pub days: Vec<Block>,
}

pub(super) fn details(grid: &Grid) -> Option<Details> {
    let first = grid.rows.first()?;
    let [title] = first.filled().collect::<Vec<_>>()[..] else {
        return None;
    };
    let counts: Vec<[&Cell; 2]> = grid.rows.iter().filter_map(named_count).collect();
    if counts.len() < 2 {
        return None;
    }
    let mut days = blocks(grid);
    days.retain_mut(|block| as_days_of(title, &mut block.table));
    // Its first day is that of its publication.
    let first_day = days.iter().flat_map(|block| dates(&block.table)).min();

    let mut header = vec!["标题".to_owned(), "发布日期".to_owned()];
    let published = first_day.map(|day| day.to_string()).unwrap_or_default();
    let mut cells = vec![title.clone(), Cell::text(&published)];
    for [name, value] in counts {
        if !header.contains(&name.text) {
            header.push(name.text.clone());
            cells.push(value.clone());
        }
    }
    let table = Table {
        name: grid.name.clone(),
        header,
        rows: vec![Row::new(first.number, cells)],
    };
    let banner = String::new();
    Some(Details {
        summary: Block { table, banner },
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
fn dates(table: &Table) -> impl Iterator<Item = Date> {
    let column = table.columns(Field::Date).first().map(|(at, _)| *at);
    let cells = table
        .rows
        .iter()
        .filter_map(move |row| Some(row.cell(column?)));
    cells.map_while(|cell| Some(Written::parse(&cell.text).ok()?.date))
}

/// Gives each day the title, and each count a header that says it is a day's. False if it has no days.
fn as_days_of(title: &Cell, table: &mut Table) -> bool {
    let days = dates(table).count();
    table.rows.truncate(days);
    for name in &mut table.header {
        if CountHeading::of(name).is_some() {
            name.push_str("（当日）");
        }
    }
    table.header.insert(0, "标题".into());
    for row in &mut table.rows {
        row.cells.insert(0, title.clone());
    }
    days > 0
}
