//! Tables become posts, row by row, so that one bad row stops no other and none is lost in silence.

mod choice;
mod columns;
mod repeats;
mod rows;
mod terms;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, iter, sync::Arc};

pub(crate) use self::choice::{ColumnChoice, column_names};
use self::{columns::Columns, repeats::Repeats, rows::ListRowReader};
use super::{
    HandedIn,
    table::{Grid, Row, Rows, Table, placed},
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
pub(crate) struct PostRow {
    pub handed: HandedIn,
    pub asked: CheckOptions,
    pub account: Option<String>,
    pub labels: BTreeMap<String, String>,
}

/// What is said of all the posts of a list.
#[derive(Clone, Default)]
pub(crate) struct ListDefaults {
    pub asked: CheckOptions,
    pub account: Option<String>,
    pub columns: Vec<ColumnChoice>,
}

/// The row that an entry came from.
#[derive(Clone)]
pub(crate) struct RowOrigin {
    /// Its index among the list's parts.
    pub part: usize,
    /// Shared, since one row may hold thousands of links.
    pub row: Arc<Row>,
}

/// Each post, or why its row gave none. They are read as they are asked for, since lists are long.
pub(crate) type Entries<P> = Box<dyn Iterator<Item = (RowOrigin, Result<P>)> + Send>;

/// One table of a list.
pub(crate) struct ListTable {
    pub table: Arc<Table>,
    /// How many entries it gives.
    pub length: usize,
}

pub(crate) struct PostRows {
    pub parts: Vec<ListTable>,
    pub entries: Entries<PostRow>,
    /// Which columns were used for what.
    pub columns: Vec<Message>,
    /// What had to be assumed or left out.
    pub remarks: Vec<Message>,
}

/// A list that is being surveyed, so that all that is to be said of it is known before its first post.
struct ListSurvey<'a> {
    source: &'a Message,
    given: Arc<ListDefaults>,
    config: &'a Arc<Config>,
    parts: Vec<ListTable>,
    entries: Vec<Entries<PostRow>>,
    columns: Vec<Message>,
    remarks: Vec<Message>,
    repeats: Repeats,
}

impl PostRows {
    /// A list's own cells outrank what `given` says of all its posts.
    pub fn from_grids(
        grids: Vec<Grid>,
        source: &Message,
        given: &ListDefaults,
        config: &Arc<Config>,
    ) -> Result<Self> {
        let mut survey = ListSurvey {
            source,
            given: Arc::new(given.clone()),
            config,
            parts: Vec::new(),
            entries: Vec::new(),
            columns: Vec::new(),
            remarks: Vec::new(),
            repeats: Repeats::default(),
        };
        for grid in grids {
            survey.add(grid)?;
        }
        survey.finish()
    }
}

impl ListSurvey<'_> {
    fn add(&mut self, grid: Grid) -> Result<()> {
        let note = grid.encoding_note();
        self.columns
            .extend(note.map(|note| placed(self.source, note)));
        let mut remarks = Vec::new();
        let (table, mut rows) = grid.into_table(&mut remarks)?;
        let table = Arc::new(table);
        let place = table.place(self.source);
        let catalogue = &self.config.platforms.catalogue;
        let columns = Columns::of(&table, &self.given.columns, catalogue)
            .map_err(|error| error.at(&place))?;

        let has_fault = |row: Result<Row>| !row.is_ok_and(|row| row.fault.is_none());
        let mut length = 0;
        if !columns.posts.is_empty() || rows.read().any(has_fault) {
            self.describe(&table, &columns, &place);
            length = self.try_rows(&table, &columns, &mut rows, &mut remarks)?;
            self.entries
                .push(self.entries_of(table.clone(), columns, rows));
        } else if !rows.is_empty() {
            remarks.push(message!("list-table-left-out"));
        }
        let remarks = remarks.into_iter().map(|remark| placed(&place, remark));
        self.remarks.extend(remarks);
        self.parts.push(ListTable { table, length });
        Ok(())
    }

    /// Reads the next part's rows for their remarks and repeats, and counts their entries.
    fn try_rows(
        &mut self,
        table: &Table,
        columns: &Columns,
        rows: &mut Rows,
        remarks: &mut Vec<Message>,
    ) -> Result<usize> {
        let mut reader = ListRowReader::new(table, columns, &self.given, self.config);
        let mut length = 0;
        for row in rows.read() {
            let row = row?;
            let posts = reader.read(&row);
            length += posts.len();
            for post in posts.iter().flatten() {
                if let HandedIn::Post(target) = &post.handed {
                    self.repeats.note(target, self.parts.len(), row.number);
                }
            }
        }
        remarks.extend(reader.into_remarks());
        Ok(length)
    }

    /// The entries of the next part.
    fn entries_of(&self, table: Arc<Table>, columns: Columns, rows: Rows) -> Entries<PostRow> {
        let (source, given, config) =
            (self.source.clone(), self.given.clone(), self.config.clone());
        let part = self.parts.len();
        let entries_in = move |row: Result<Row>| {
            let row = row.unwrap_or_else(|error| Row::faulty(0, error.message().clone()));
            let in_row = |error: Error| error.at(table.row_place(&source, row.number));
            let posts = ListRowReader::new(&table, &columns, &given, &config).read(&row);
            let placed = |post: Result<PostRow>| {
                let mut post = post.map_err(in_row)?;
                if let HandedIn::Awaited { lack, .. } = &mut post.handed {
                    *lack = in_row(lack.clone());
                }
                Ok(post)
            };
            let posts = Vec::from_iter(posts.into_iter().map(placed));
            let row = Arc::new(row);
            iter::repeat_n(RowOrigin { part, row }, posts.len()).zip(posts)
        };
        // Opened only when their turn comes, since a file may have thousands of tables.
        let rows = iter::once(rows).flat_map(Rows::into_read);
        Box::new(rows.flat_map(entries_in))
    }

    fn finish(mut self) -> Result<PostRows> {
        let tables = Vec::from_iter(self.parts.iter().map(|part| &*part.table));
        choice::check_all_found(&self.given.columns, &tables)
            .map_err(|error| error.at(self.source))?;
        if self.parts.iter().all(|part| part.length == 0) {
            return Err(Error::new(message!("list-no-links")).at(self.source));
        }
        self.remarks
            .extend(self.repeats.into_remarks(&tables, self.source));
        Ok(PostRows {
            parts: self.parts,
            entries: Box::new(self.entries.into_iter().flatten()),
            columns: self.columns,
            remarks: self.remarks,
        })
    }

    /// Says which columns are used. Where one may have been missed, that is a remark.
    fn describe(&mut self, table: &Table, columns: &Columns, place: &Message) {
        let given = &self.given;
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
}
