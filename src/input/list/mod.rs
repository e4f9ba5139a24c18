//! Tables become posts, row by row, so that one bad row stops no other and none is lost in silence.

mod choice;
mod columns;
mod rows;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

use pubverify_probes::Target;

pub(crate) use self::choice::{ColumnChoice, column_names};
use self::{columns::Columns, rows::RowReader};
use super::{
    table::{Cell, Grid, Row, Table, placed},
    targets_of,
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        look::CheckOptions,
        message::{Message, message},
    },
};

/// One post of a list, and what the list says of it.
pub(crate) struct Post {
    pub target: Target,
    pub asked: CheckOptions,
    pub account: Option<String>,
    pub labels: BTreeMap<String, String>,
}

/// What is said of all the posts of a list.
#[derive(Clone, Default)]
pub(crate) struct Given {
    pub asked: CheckOptions,
    pub account: Option<String>,
    pub columns: Vec<ColumnChoice>,
}

/// Where an entry stands, by its indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowId {
    pub table: usize,
    pub row: usize,
}

#[derive(Default)]
pub(crate) struct Posts {
    pub tables: Vec<Table>,
    /// Each post, or why its row gave none. Boxed, since lists are long.
    pub entries: Vec<(RowId, Result<Box<Post>>)>,
    /// Which columns were used for what.
    pub columns: Vec<Message>,
    /// What had to be assumed or left out.
    pub remarks: Vec<Message>,
}

impl Posts {
    /// A list's own cells outrank what `given` says of all its posts.
    pub fn from_grids(
        grids: Vec<Grid>,
        source: &Message,
        given: &Given,
        config: &Config,
    ) -> Result<Self> {
        let mut posts = Self::default();
        for grid in grids {
            posts
                .columns
                .extend(grid.encoding_note().map(|note| placed(source, note)));
            let mut remarks = Vec::new();
            let table = Table::from_grid(grid, &mut remarks);
            let place = table.place(source);
            let columns = Columns::of(&table, &given.columns, &config.platforms.catalogue)
                .map_err(|error| error.at(&place))?;
            if !columns.posts.is_empty() || table.rows.iter().any(|row| row.fault.is_some()) {
                posts.describe(&table, &columns, &place, given);
                let mut reader = RowReader::new(&table, &columns, given, config);
                posts.read_rows(&table, &mut reader, source);
                remarks.extend(reader.into_remarks());
            } else if !table.rows.is_empty() {
                remarks.push(message!("list-table-left-out"));
            }
            let remarks = remarks.into_iter().map(|remark| placed(&place, remark));
            posts.remarks.extend(remarks);
            posts.tables.push(table);
        }
        choice::check_all_found(&given.columns, &posts.tables).map_err(|error| error.at(source))?;
        if posts.entries.is_empty() {
            return Err(Error::new(message!("list-no-links")).at(source));
        }
        posts.note_repeats(source);
        Ok(posts)
    }

    /// Links typed as arguments.
    pub fn from_links(links: &[String], given: &Given, config: &Config) -> Self {
        let mut table = Table {
            header: vec!["url".into()],
            ..Table::default()
        };
        let mut entries = Vec::new();
        for (row, link) in links.iter().enumerate() {
            table.rows.push(Row::new(row + 1, vec![Cell::text(link)]));
            let at = RowId { table: 0, row };
            match targets_of(given.account.as_deref(), link, config) {
                Ok(targets) => entries.extend(targets.into_iter().map(|target| {
                    let post = Post {
                        target,
                        asked: given.asked.clone(),
                        account: None,
                        labels: BTreeMap::new(),
                    };
                    (at, Ok(Box::new(post)))
                })),
                Err(error) => entries.push((at, Err(error))),
            }
        }
        Self {
            tables: vec![table],
            entries,
            ..Self::default()
        }
    }

    /// `table` is the next of [`Self::tables`].
    fn read_rows(&mut self, table: &Table, reader: &mut RowReader<'_>, source: &Message) {
        for (index, row) in table.rows.iter().enumerate() {
            let at = RowId {
                table: self.tables.len(),
                row: index,
            };
            for post in reader.read(row) {
                let post = post.map_err(|error| error.at(table.row_place(source, row)));
                self.entries.push((at, post.map(Box::new)));
            }
        }
    }

    /// Says which columns are used. Where one may have been missed, that is a remark.
    fn describe(&mut self, table: &Table, columns: &Columns, place: &Message, given: &Given) {
        let mut say = |message: Message, is_routine: bool| {
            let notes = if is_routine {
                &mut self.columns
            } else {
                &mut self.remarks
            };
            notes.push(placed(place, message));
        };
        let has_columns = table.header.len() > 1;
        if has_columns && !columns.posts.is_empty() {
            say(columns.uses(table), true);
        }
        if !columns.has_title() && given.asked.title.is_none() {
            say(message!("list-no-titles"), !has_columns);
        }
        if columns.terms.lacks_links(&given.asked.terms) {
            say(message!("terms-dofollow-unread"), false);
        }
        for unread in columns.unread_links(table) {
            let column = table.column_name(unread);
            say(
                message!("list-links-unread", column),
                !table.may_hold_posts(unread),
            );
        }
    }

    /// A post has one task, so what a later row says of it replaces what an earlier one said.
    fn note_repeats(&mut self, source: &Message) {
        let place = |at: RowId| {
            let table = &self.tables[at.table];
            table.row_place(source, &table.rows[at.row])
        };
        let mut first_seen = HashMap::new();
        for (at, post) in &self.entries {
            let Ok(post) = post else { continue };
            let first = *first_seen.entry(post.target.key()).or_insert(*at);
            if first != *at {
                let repeat = message!("list-repeated-link", earlier = place(first));
                self.remarks.push(placed(&place(*at), repeat));
            }
        }
    }
}
