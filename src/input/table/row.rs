//! One row, and whether it is a header, an entry or only part of the sheet's layout.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use serde::{Deserialize, Serialize, Serializer};

use super::{Cell, Heading};
use crate::domain::message::{Message, Stored};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    /// As the user's program numbers it, from 1.
    pub number: usize,
    pub cells: Vec<Cell>,
    /// Why it could not be read, if so.
    #[serde(serialize_with = "translatable")]
    pub fault: Option<Message>,
}

fn translatable<S: Serializer>(fault: &Option<Message>, serializer: S) -> Result<S::Ok, S::Error> {
    fault.clone().map(Stored).serialize(serializer)
}

static EMPTY: Cell = Cell {
    text: String::new(),
    links: Vec::new(),
    is_number: false,
};

/// "合计：12篇" is a total, and "汇总：面试题" is a title.
static TOTAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)^
        (合计|总计|小计|总数|汇总|共|共计|累计|平均|totals?|sum|subtotal|grandtotal|average)
        [:：]? ([0-9]+([篇条个行]|posts|rows|items)?)? ([(（].*)? $";
    Regex::new(pattern).expect("a fixed pattern")
});

static FOOTNOTE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)^(
        (备注|注|说明|数据来源|导出时间|合计|总计|total|notes?|source) \s* ($|[:：(（])
        | (generated|exported)\s
    )";
    Regex::new(pattern).expect("a fixed pattern")
});

impl Row {
    pub fn new(number: usize, cells: Vec<Cell>) -> Self {
        Self {
            number,
            cells,
            fault: None,
        }
    }

    pub fn faulty(number: usize, fault: Message) -> Self {
        Self {
            number,
            cells: Vec::new(),
            fault: Some(fault),
        }
    }

    /// How many cells it has, up to its last filled one.
    pub fn width(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        last.map_or(0, |last| last + 1)
    }

    pub fn cell(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&EMPTY)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.fault.is_none() && self.filled().next().is_none()
    }

    pub fn has_link(&self) -> bool {
        self.cells.iter().any(Cell::has_link)
    }

    /// How many known columns it names. A banner that is stored in every cell counts once.
    pub fn header_score(&self) -> usize {
        if self.has_link() {
            return 0;
        }
        let known = self
            .filled()
            .filter(|cell| Heading::of(&cell.text).is_some());
        known.map(|cell| &cell.text).collect::<HashSet<_>>().len()
    }

    /// Whether it is an entry: no part of the layout, and no repeat of the header.
    pub fn is_entry_under(&self, header: &Self) -> bool {
        !self.is_layout() && (self.fault.is_some() || self.cells != header.cells)
    }

    /// A total, a footnote, a comment or a rule. A row with a link is never one.
    pub fn is_layout(&self) -> bool {
        let Some(first) = self.filled().next() else {
            return self.fault.is_none();
        };
        if self.fault.is_some() || self.has_link() {
            return false;
        }
        let first = first.text.to_lowercase();
        let is_rule = self
            .filled()
            .all(|cell| cell.text.chars().all(|letter| "-=:+*_ ".contains(letter)));
        let stands_alone = self.filled().nth(1).is_none();
        is_rule
            || TOTAL.is_match(&first.replace(' ', ""))
            || (stands_alone && (self.starts_like_comment() || FOOTNOTE.is_match(&first)))
    }

    /// Titles start so too, as in "#话题#" or "// TODO 的艺术".
    pub fn starts_like_comment(&self) -> bool {
        let first = self.filled().next();
        first.is_some_and(|cell| cell.text.starts_with('#') || cell.text.starts_with("// "))
    }

    /// Whether a comment mark stands before its link, in the same cell.
    pub fn is_commented_out(&self) -> bool {
        let marks = ["# ", "#http", "// ", "//http"];
        self.filled().next().is_some_and(|cell| {
            marks.iter().any(|mark| cell.text.starts_with(mark)) && cell.shows_link()
        })
    }
}
