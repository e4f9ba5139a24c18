//! Any list that people keep becomes tables of cells. The content decides the format, not the name.

mod columns;
mod delimited;
mod feed;
mod json;
mod markup;
mod source;
mod workbook;

pub(crate) use columns::{Field, field_of};
pub(crate) use source::{read_tables, tables_in};

use super::link::holds_link;

/// One cell, as the user sees it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    pub text: String,
    /// Where it leads, if it is a hyperlink.
    pub link: Option<String>,
    /// Whether a spreadsheet held it as a number.
    pub is_number: bool,
}

impl Cell {
    pub fn text(text: &str) -> Self {
        let is_padding =
            |letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}');
        let text = text.trim_matches(is_padding);
        // Exports write ="…" or a leading quote to keep Excel from reading a value.
        let guarded = text
            .strip_prefix("=\"")
            .and_then(|rest| rest.strip_suffix('"'));
        let text = guarded
            .or(text
                .strip_prefix('\'')
                .filter(|rest| rest.starts_with(['=', '+', '-', '@'])))
            .unwrap_or(text);
        Self::from_formula(text).unwrap_or(Self {
            text: text.to_owned(),
            link: None,
            is_number: false,
        })
    }

    /// `=HYPERLINK("address", "text")`.
    fn from_formula(formula: &str) -> Option<Self> {
        let formula = formula.trim_start_matches('=');
        formula
            .get(..10)?
            .eq_ignore_ascii_case("hyperlink(")
            .then_some(())?;
        let mut quoted = formula[10..]
            .trim_start()
            .strip_prefix('"')?
            .split('"')
            .step_by(2);
        let link = quoted.next()?;
        let text = quoted
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\"");
        Some(Self {
            text: if text.is_empty() {
                link.to_owned()
            } else {
                text
            },
            link: Some(link.to_owned()),
            is_number: false,
        })
    }

    /// The link that it shows or, failing that, the one that it hides: a copied cell can keep a stale one.
    pub fn address(&self) -> Option<&str> {
        let shows_link = holds_link(&self.text)
            && (self.link.is_none()
                || (self.text.contains("://")
                    && !self.text.ends_with("...")
                    && !self.text.ends_with('…')));
        if shows_link {
            Some(&self.text)
        } else {
            self.link.as_deref()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.link.is_none()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// As the user's program numbers it, from 1.
    pub number: usize,
    pub cells: Vec<Cell>,
    /// Why it could not be read, if so.
    pub fault: Option<String>,
}

static EMPTY: Cell = Cell {
    text: String::new(),
    link: None,
    is_number: false,
};

impl Row {
    fn new(number: usize, cells: Vec<Cell>) -> Self {
        Self {
            number,
            cells,
            fault: None,
        }
    }

    pub fn cell(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&EMPTY)
    }

    fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    fn has_link(&self) -> bool {
        self.cells.iter().any(|cell| cell.address().is_some())
    }

    /// How many of its cells name a column that pubverify knows.
    fn header_score(&self) -> usize {
        if self.cells.iter().any(|cell| cell.text.contains("://")) {
            0
        } else {
            self.filled()
                .filter(|cell| field_of(&cell.text).is_some())
                .count()
        }
    }

    /// A total, a comment or a rule: part of the sheet, but no entry of the list.
    fn is_furniture(&self) -> bool {
        let first = self
            .filled()
            .next()
            .map_or(String::new(), |cell| cell.text.to_lowercase());
        let word = first
            .split([':', '：', '(', '（'])
            .next()
            .unwrap_or("")
            .replace(' ', "");
        let word = word.trim_end_matches(|letter: char| {
            letter.is_ascii_digit() || "篇条个行".contains(letter)
        });
        let is_total = [
            "合计",
            "总计",
            "小计",
            "总数",
            "汇总",
            "共",
            "共计",
            "平均",
            "total",
            "totals",
            "sum",
            "subtotal",
            "grandtotal",
            "average",
        ]
        .contains(&word);
        let is_remark = self.filled().count() == 1
            && ([
                "备注",
                "注",
                "说明",
                "数据来源",
                "导出时间",
                "note",
                "notes",
                "source",
            ]
            .contains(&word)
                || first.starts_with("generated ")
                || first.starts_with("exported "));
        let is_comment = first.starts_with("# ")
            || first.starts_with("#http")
            || first.starts_with("// ")
            || (first.starts_with('#') && !self.has_link());
        let is_rule = self
            .filled()
            .all(|cell| cell.text.chars().all(|letter| "-=:+*_ ".contains(letter)));
        is_rule || is_comment || ((is_total || is_remark) && !self.has_link())
    }
}

/// A tab, a file or a feed, with its header found and its furniture left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// The tab's name, where there are tabs.
    pub name: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    /// What the reader had to assume.
    pub remarks: Vec<String>,
}

/// How many rows may stand above the header.
const HEADER_WITHIN: usize = 30;

impl Table {
    fn with_header(header: &[&str], rows: Vec<Row>) -> Self {
        Self {
            header: header.iter().map(|name| (*name).to_owned()).collect(),
            rows,
            ..Self::default()
        }
    }

    fn find_header(rows: &[Row]) -> Option<usize> {
        // A title may hold a link to the account, so only a row of several cells ends the search.
        let above_entries = rows
            .iter()
            .take(HEADER_WITHIN)
            .take_while(|row| !(row.has_link() && row.filled().count() > 2))
            .enumerate();
        let known = above_entries
            .filter(|(_, row)| row.header_score() > 0)
            .min_by_key(|(_, row)| std::cmp::Reverse(row.header_score()));
        known.map(|(at, _)| at).or_else(|| {
            let first_entry = rows.iter().position(Row::has_link)?;
            first_entry
                .checked_sub(1)
                .filter(|&above| rows[above].filled().count() >= rows[first_entry].filled().count())
        })
    }

    fn from_grid(name: Option<String>, mut rows: Vec<Row>) -> Self {
        rows.retain(|row| row.fault.is_some() || row.filled().next().is_some());
        let mut remarks = Vec::new();
        let mut header: Vec<String> = match Self::find_header(&rows) {
            Some(at) => {
                let above: Vec<Row> = rows.drain(..=at).collect();
                let linked = above[..at].iter().filter(|row| row.has_link());
                remarks.extend(linked.map(|row| {
                    format!(
                        "row {} stands above the header, so its link was left out",
                        row.number
                    )
                }));
                above[at]
                    .cells
                    .iter()
                    .map(|cell| cell.text.clone())
                    .collect()
            }
            None => Vec::new(),
        };
        let repeats_header = |row: &Row| row.cells.iter().map(|cell| &cell.text).eq(&header);
        rows.retain(|row| row.fault.is_some() || !(row.is_furniture() || repeats_header(row)));
        let width = rows
            .iter()
            .filter_map(|row| row.cells.iter().rposition(|cell| !cell.is_empty()))
            .chain(header.iter().rposition(|name| !name.is_empty()))
            .max();
        header.resize(width.map_or(0, |last| last + 1), String::new());
        Self {
            name,
            header,
            rows,
            remarks,
        }
    }

    /// The columns that hold `field`, by the most exact name that any has.
    pub fn columns(&self, field: Field) -> Vec<usize> {
        let ranked: Vec<(usize, usize)> = self
            .header
            .iter()
            .enumerate()
            .filter_map(|(at, name)| {
                field_of(name)
                    .filter(|(found, _)| *found == field)
                    .map(|(_, rank)| (at, rank))
            })
            .collect();
        let best = ranked.iter().map(|(_, rank)| *rank).min();
        ranked
            .into_iter()
            .filter(|(_, rank)| Some(*rank) == best)
            .map(|(at, _)| at)
            .collect()
    }

    /// The column that holds `field`, where it must be one.
    pub fn column(&self, field: Field) -> crate::domain::error::Result<Option<usize>> {
        match self.columns(field)[..] {
            [first, second, ..] => Err(crate::domain::error::fault!(
                "the columns `{}` and `{}` mean the same; rename or remove one",
                self.header[first],
                self.header[second]
            )),
            ref at_most_one => Ok(at_most_one.first().copied()),
        }
    }

    /// The columns that hold posts' links: by their name, else the one with the most links.
    pub fn link_columns(&self) -> Vec<usize> {
        let links_in = |column: &usize| {
            self.rows
                .iter()
                .filter(|row| row.cell(*column).address().is_some())
                .count()
        };
        let named = self.columns(Field::Url);
        if named.iter().any(|column| links_in(column) > 0) {
            return named;
        }
        let could_hold_posts =
            |column: &usize| !columns::is_other_link(&self.header[*column]) && links_in(column) > 0;
        (0..self.header.len())
            .rev()
            .filter(could_hold_posts)
            .max_by_key(links_in)
            .map_or(named, |column| vec![column])
    }

    /// Where a row is, for a message.
    pub fn place(&self, source: &str, row: &Row) -> String {
        let tab = self
            .name
            .as_ref()
            .map(|name| format!(", tab {name}"))
            .unwrap_or_default();
        format!("{source}{tab}, row {}", row.number)
    }
}
