//! Headings, sentences, tables and charts, in no language and no format yet.

use jiff::civil::Date;
use pubverify_probes::Precision;
use serde_json::Number;

use crate::domain::{
    kpi::Figure,
    message::{Message, message},
};

pub(crate) struct Document {
    pub title: Message,
    pub opening: Vec<Message>,
    pub sections: Vec<Section>,
    pub closing: Message,
}

pub(crate) struct Section {
    /// Empty in a document of one section.
    pub heading: Message,
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    /// The section's answer.
    Lead(Message),
    Text(Message),
    /// Small print.
    Note(Message),
    Table(Table),
    /// It shows nothing that a table does not, so a form may leave it out.
    Chart(Chart),
}

pub(crate) struct Table {
    /// Short enough for a workbook's tab.
    pub name: Message,
    pub header: Vec<Message>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone)]
pub(crate) enum Cell {
    Empty,
    /// A figure that is not known. It is never shown as 0.
    Unknown,
    Text(Message),
    /// A path in the snapshot.
    Code(String),
    Link {
        text: String,
        url: String,
    },
    Number(Number, Style),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    /// With a plus sign if it is above 0.
    Gain,
    Percent,
    /// A percentage with its sign.
    Change,
}

pub(crate) enum Chart {
    Bars {
        title: Message,
        /// Whether its bars have an earlier value beside them.
        compares: bool,
        bars: Vec<Bar>,
    },
    /// A count over days. The line breaks on a day that has none.
    Line {
        title: Message,
        points: Vec<(Date, u64)>,
        goal: Option<u64>,
    },
}

pub(crate) struct Bar {
    pub label: Message,
    pub value: Figure,
    pub previous: Figure,
    /// No look has confirmed its posts.
    pub unconfirmed: bool,
}

impl Section {
    pub(super) fn new(heading: Message) -> Self {
        let blocks = Vec::new();
        Self { heading, blocks }
    }

    pub(super) fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub(super) fn notes(&mut self, notes: impl IntoIterator<Item = Message>) {
        self.blocks.extend(notes.into_iter().map(Block::Note));
    }

    /// Adds the table, unless it has no rows.
    pub(super) fn table(&mut self, name: Message, header: Vec<Message>, rows: Vec<Vec<Cell>>) {
        if !rows.is_empty() {
            self.push(Block::Table(Table { name, header, rows }));
        }
    }
}

impl Table {
    /// Whether a column holds figures, and so is aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.any(|cell| matches!(cell, Cell::Number(..) | Cell::Unknown))
    }
}

impl Cell {
    pub(super) fn text(text: impl Into<Message>) -> Self {
        Self::Text(text.into())
    }

    pub(super) fn figure(figure: &Figure, style: Style) -> Self {
        figure
            .clone()
            .map_or(Self::Unknown, |number| Self::Number(number, style))
    }

    pub(super) fn integer(number: impl Into<Number>) -> Self {
        Self::Number(number.into(), Style::Plain)
    }

    /// A count that is not exact says so, and is no number to calculate with.
    pub(super) fn count(value: impl Into<Number>, precision: Precision) -> Self {
        let number: Number = value.into();
        let value = number.to_string();
        match precision {
            Precision::Exact => Self::integer(number),
            Precision::AtLeast => Self::Text(message!("report-at-least", value)),
            _ => Self::Text(message!("report-about", value)),
        }
    }

    /// What a reader sees.
    pub fn message(&self) -> Message {
        match self {
            Self::Empty => Message::default(),
            Self::Unknown => message!("report-unknown"),
            Self::Text(message) => message.clone(),
            Self::Code(text) | Self::Link { text, .. } => text.into(),
            Self::Number(number, style) => style.write(number).into(),
        }
    }
}

impl Style {
    pub(super) fn write(self, number: &Number) -> String {
        let is_positive = number.as_f64().is_some_and(|number| number > 0.0);
        let sign = if is_positive { "+" } else { "" };
        match self {
            Self::Plain => number.to_string(),
            Self::Gain => format!("{sign}{number}"),
            Self::Percent => format!("{number}%"),
            Self::Change => format!("{sign}{number}%"),
        }
    }
}
