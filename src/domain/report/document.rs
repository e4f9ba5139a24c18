//! Headings, sentences, tables and charts, in no language and no format yet.

use jiff::civil::Date;
use pubverify_figures::Figure;
use serde_json::Number;

use crate::domain::message::{Message, message};

pub(crate) struct Document {
    pub title: Message,
    pub sections: Vec<ReportSection>,
    pub closing: Message,
    /// Of the snapshot that it shows.
    pub sha256: String,
}

pub(crate) struct ReportSection {
    /// Empty for the first, which the title heads.
    pub heading: Message,
    pub blocks: Vec<ReportBlock>,
}

pub(crate) enum ReportBlock {
    /// The section's answer.
    Lead(Message),
    Text(Message),
    List(Vec<Message>),
    /// Small print.
    Note(Message),
    Table(ReportTable),
    /// It shows nothing that a table does not, so a form may leave it out.
    Chart(Chart),
}

pub(crate) struct ReportTable {
    /// Short enough for a workbook's tab.
    pub name: Message,
    pub header: Vec<Message>,
    pub rows: Vec<Vec<ReportCell>>,
}

#[derive(Clone)]
pub(crate) enum ReportCell {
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
    /// One that is within the doubt of its two figures.
    UnclearChange,
    About,
    AtLeast,
    /// An estimate that nothing bounds from above.
    AboutOrMore,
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
}

impl Document {
    /// Its last line, with the whole hash.
    pub fn footer(&self) -> Message {
        let snapshot = message!("report-snapshot", sha256 = self.sha256);
        Message::dotted([self.closing.clone(), snapshot])
    }
}

impl ReportSection {
    pub(super) fn new(heading: Message) -> Self {
        let blocks = Vec::new();
        Self { heading, blocks }
    }

    pub(super) fn push(&mut self, block: ReportBlock) {
        self.blocks.push(block);
    }

    pub(super) fn notes(&mut self, notes: impl IntoIterator<Item = Message>) {
        self.blocks.extend(notes.into_iter().map(ReportBlock::Note));
    }

    /// Adds the table, unless it has no rows.
    pub(super) fn table(
        &mut self,
        name: Message,
        header: Vec<Message>,
        rows: Vec<Vec<ReportCell>>,
    ) {
        if !rows.is_empty() {
            self.push(ReportBlock::Table(ReportTable { name, header, rows }));
        }
    }
}

impl ReportTable {
    /// Whether a column holds figures, and so is aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let mut cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.any(|cell| matches!(cell, ReportCell::Number(..) | ReportCell::Unknown))
    }
}

impl ReportCell {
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

    /// What a reader sees.
    pub fn message(&self) -> Message {
        match self {
            Self::Empty => Message::default(),
            Self::Unknown => message!("report-unknown"),
            Self::Text(message) => message.clone(),
            Self::Code(text) | Self::Link { text, .. } => text.into(),
            Self::Number(number, style) => {
                let value = style.write(number);
                match style {
                    Style::UnclearChange => message!("report-unclear", value),
                    Style::About => message!("report-about", value),
                    Style::AtLeast => message!("report-at-least", value),
                    Style::AboutOrMore => message!("report-about-or-more", value),
                    Style::Plain | Style::Gain | Style::Percent | Style::Change => value.into(),
                }
            }
        }
    }
}

impl Style {
    pub(super) fn write(self, number: &Number) -> String {
        let is_positive = number.as_f64().is_some_and(|number| number > 0.0);
        let sign = if is_positive { "+" } else { "" };
        match self {
            Self::Plain | Self::About | Self::AtLeast | Self::AboutOrMore => number.to_string(),
            Self::Gain => format!("{sign}{number}"),
            Self::Percent => format!("{number}%"),
            Self::Change | Self::UnclearChange => format!("{sign}{number}%"),
        }
    }
}
