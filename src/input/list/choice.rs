//! The user's word on which column holds a field, which outranks what the headers suggest.

use std::str::FromStr;

use crate::{
    domain::{
        error::{Error, Result},
        message::{Message, message},
    },
    input::table::{
        Field, Table,
        heading::{bare, in_brackets},
    },
};

const FIELDS: [(&str, Field); 10] = [
    ("url", Field::Url),
    ("title", Field::Title),
    ("text", Field::Text),
    ("published_at", Field::PublishedAt),
    ("account", Field::Account),
    ("mention", Field::Mention),
    ("link_to", Field::LinkTo),
    ("dofollow", Field::Dofollow),
    ("indexable", Field::Indexable),
    ("any_title", Field::AnyTitle),
];

/// `FIELD=HEADER`. With no header, no column holds the field.
#[derive(Clone, Debug)]
pub(crate) struct ColumnChoice {
    field: Field,
    header: String,
}

impl FromStr for ColumnChoice {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let choice = typed.split_once(['=', '＝']).and_then(|(name, header)| {
            let (_, field) = FIELDS.iter().find(|(known, _)| bare(known) == bare(name))?;
            Some(Self {
                field: *field,
                header: header.trim().into(),
            })
        });
        choice.ok_or_else(|| {
            let fields = Message::list(FIELDS.map(|(name, _)| name));
            Error::new(message!("column-not-a-choice", fields))
        })
    }
}

impl ColumnChoice {
    fn column_in(&self, table: &Table) -> Option<usize> {
        let names = column_names(table);
        let letters = |name: &str| bare(name) + &in_brackets(name);
        let exact = names.iter().position(|name| *name == self.header);
        exact.or_else(|| {
            names
                .iter()
                .position(|name| letters(name) == letters(&self.header))
        })
    }
}

/// Each column's header or, where that is blank or taken, its number.
pub(crate) fn column_names(table: &Table) -> Vec<String> {
    let name = |(at, name): (usize, &String)| {
        if name.is_empty() || table.header[..at].contains(name) {
            format!("column {}", at + 1)
        } else {
            name.clone()
        }
    };
    table.header.iter().enumerate().map(name).collect()
}

/// A misspelt header must not pass for a column that was read.
pub(super) fn check_all_found(choices: &[ColumnChoice], tables: &[&Table]) -> Result<()> {
    let is_lost = |choice: &&ColumnChoice| {
        !choice.header.is_empty() && tables.iter().all(|table| choice.column_in(table).is_none())
    };
    let Some(ColumnChoice { header, .. }) = choices.iter().find(is_lost) else {
        return Ok(());
    };
    let headers = Message::list(tables.iter().copied().flat_map(column_names));
    Err(Error::new(message!("column-not-found", header, headers)))
}

/// The choices that bear on one table. A tab that lacks the header is read as usual.
pub(super) struct Chosen(Vec<(Field, Option<usize>)>);

impl Chosen {
    pub fn in_table(table: &Table, choices: &[ColumnChoice]) -> Self {
        let place = |choice: &ColumnChoice| match choice.header.as_str() {
            "" => Some((choice.field, None)),
            _ => Some((choice.field, Some(choice.column_in(table)?))),
        };
        Self(choices.iter().filter_map(place).collect())
    }

    /// The field's columns: those chosen for it, else those of `usual` that were chosen for nothing else.
    pub fn or(
        &self,
        field: Field,
        usual: impl FnOnce() -> Result<Vec<usize>>,
    ) -> Result<Vec<usize>> {
        let own: Vec<_> = self
            .0
            .iter()
            .filter(|(chosen, _)| *chosen == field)
            .collect();
        if !own.is_empty() {
            return Ok(own.into_iter().filter_map(|(_, column)| *column).collect());
        }
        // A title may be the link too, as a hyperlink.
        let is_taken = |column: &usize| {
            self.0.iter().any(|&(other, chosen)| {
                let may_share = matches!(
                    (field, other),
                    (Field::Url, Field::Title) | (Field::Title, Field::Url)
                );
                chosen == Some(*column) && !may_share
            })
        };
        Ok(usual()?
            .into_iter()
            .filter(|column| !is_taken(column))
            .collect())
    }
}
