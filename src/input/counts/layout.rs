//! What a table's columns are, and above all what time each count covers.
//!
//! A day's reads taken for a running total would spoil every figure made of them, so a count is a
//! total only where nothing says otherwise.

use jiff::civil::Date;
use pubverify_probes::Catalogue;

use super::{
    blocks::TableBlock,
    days::CoveredDays,
    heading::{COUNTS, CountHeading, HeaderSpan},
    number,
    posts::{self, BackEndState},
};
use crate::{
    domain::{
        error::Result,
        kpi::import::platforms,
        message::{Message, message},
        typed::Written,
    },
    input::table::{
        Field, Row, Table,
        heading::{bare, has_any},
    },
};

/// The time that a column's counts cover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnSpan {
    Total,
    /// The day in the row's date column.
    Daily,
    Period {
        from: Date,
        to: Date,
    },
    FirstDays(u16),
}

impl ColumnSpan {
    fn of(days: CoveredDays) -> std::result::Result<Self, Message> {
        match days {
            CoveredDays::Named { from, to } => Ok(Self::Period { from, to }),
            CoveredDays::Unnamed => Err(message!("import-days-unknown")),
        }
    }
}

pub(super) struct CountColumn {
    pub at: usize,
    pub field: Field,
    pub unit: &'static str,
    pub basis: ColumnSpan,
    counts_people: bool,
}

#[derive(Default)]
pub(super) struct ExportLayout {
    /// The platform whose back end has these headers.
    pub platform: Option<&'static str>,
    pub link: Option<usize>,
    pub id: Option<usize>,
    state: Option<usize>,
    pub title: Option<usize>,
    pub date: Option<usize>,
    pub published_at: Option<usize>,
    /// Whether that column is headed like a plain date.
    is_date_of_posting: bool,
    /// Where rows split a count by channel: the column in which 全部 marks their sum.
    pub channel: Option<usize>,
    pub counts: Vec<CountColumn>,
    /// Why each other column of counts is not read.
    pub left_out: Vec<Message>,
}

pub(super) const ALL_CHANNELS: &str = "全部";

/// Only WeChat's list of sent posts has these columns, and it counts a post's first week.
const FIRST_WEEK_SIGNS: &str = "送达人数 送达阅读率 阅读后关注人数";
/// Only WeChat's table of readers within a chosen period has this one.
const PERIOD_SIGN: &str = "阅读人数占比";
/// Daily counts that rise for this many days running are more likely totals.
const RISING_DAYS: usize = 7;

impl ExportLayout {
    pub fn of(block: &TableBlock, today: Date, catalogue: &Catalogue) -> Result<Self> {
        let table = &block.table;
        let column = |field| {
            table
                .ranked(&table.columns(field))
                .map(|ranked| ranked.first().copied())
        };
        let headers = Vec::from_iter(table.header.iter().map(|name| bare(name)));
        let mut layout = Self {
            platform: platforms::with_headers(&headers),
            id: posts::id_column(block),
            state: posts::state_column(block),
            link: table.link_columns(catalogue).first().copied(),
            title: column(Field::Title)?,
            date: column(Field::Date)?,
            published_at: column(Field::PublishedAt)?,
            channel: channel(block),
            ..Self::default()
        };
        if layout.dates_its_posts(block, today) {
            layout.published_at = layout.date.take();
            layout.is_date_of_posting = true;
        }
        for field in COUNTS {
            let Some((at, heading)) = count_column(table, field, today)? else {
                continue;
            };
            match layout.basis(block, at, &heading, today) {
                Ok(basis) => layout.counts.push(CountColumn {
                    at,
                    field,
                    unit: heading.unit,
                    basis,
                    counts_people: heading.counts_people,
                }),
                Err(why) => {
                    let column = table.column_name(at);
                    layout
                        .left_out
                        .push(message!("import-column-left-out", column, why));
                }
            }
        }
        Ok(layout)
    }

    pub fn names_posts(&self) -> bool {
        self.name_column().is_some()
    }

    fn name_column(&self) -> Option<usize> {
        self.link.or(self.id).or(self.title)
    }

    /// Whether its one column of dates says when the posts appeared. Beside a day's counts, it is that day.
    fn dates_its_posts(&self, block: &TableBlock, today: Date) -> bool {
        let (Some(date), Some(name), None) = (self.date, self.name_column(), self.published_at)
        else {
            return false;
        };
        let mut headings = block
            .table
            .header
            .iter()
            .filter_map(|name| CountHeading::of(name));
        let is_back_end_list = self.state.is_some() || self.platform == Some("x");
        !headings.any(|heading| heading.claim == HeaderSpan::Day)
            && posts::is_day_of_posting(block, date, name, is_back_end_list, today)
    }

    /// The column that is read as reads, if it counts people.
    pub fn readers(&self) -> Option<usize> {
        let reads = self.counts.iter().find(|count| count.field == Field::Reads);
        reads
            .filter(|reads| reads.counts_people)
            .map(|reads| reads.at)
    }

    pub fn state_of(&self, row: &Row) -> BackEndState {
        let state = self.state.filter(|_| self.names_posts());
        state.map_or(BackEndState::Published, |at| BackEndState::of(row.cell(at)))
    }

    /// Whether `row` is no mere part of another row's counts.
    pub fn is_whole(&self, row: &Row) -> bool {
        self.channel
            .is_none_or(|at| row.cell(at).text == ALL_CHANNELS)
    }

    /// Which columns are read, and as what.
    pub fn uses(&self, table: &Table) -> Message {
        let alike = self.counts.chunk_by(|one, other| one.basis == other.basis);
        let mut uses: Vec<Message> = alike
            .map(|counts| {
                let columns = Message::list(counts.iter().map(|count| table.column_name(count.at)));
                match counts[0].basis {
                    ColumnSpan::Total => message!("import-as-total", columns),
                    ColumnSpan::Daily => message!("import-as-daily", columns),
                    ColumnSpan::FirstDays(days) => message!("import-as-first-days", columns, days),
                    ColumnSpan::Period { from, to } => {
                        message!(
                            "import-as-period",
                            columns,
                            from = from.to_string(),
                            to = to.to_string()
                        )
                    }
                }
            })
            .collect();
        uses.extend(
            self.channel
                .map(|at| message!("import-all-channels", column = table.column_name(at))),
        );
        let of_readers = |at| message!("import-as-readers", column = table.column_name(at));
        uses.extend(self.readers().map(of_readers));
        let of_posting = |at| message!("import-as-posting-day", column = table.column_name(at));
        let posting = self.published_at.filter(|_| self.is_date_of_posting);
        uses.extend(posting.map(of_posting));
        Message::clauses(uses)
    }

    /// What the column `at` covers, or why that cannot be told.
    fn basis(
        &self,
        block: &TableBlock,
        at: usize,
        heading: &CountHeading,
        today: Date,
    ) -> std::result::Result<ColumnSpan, Message> {
        let has_column = |signs| {
            block
                .table
                .header
                .iter()
                .any(|name| has_any(&bare(name), signs))
        };
        if heading.heading.field == Field::Followers {
            return Ok(ColumnSpan::Total);
        }
        // Days in the header outweigh its other words: 近7天累计 is no running total.
        match CoveredDays::in_text(&block.table.header[at], today) {
            Some(_) if !self.names_posts() => return ColumnSpan::of(CoveredDays::Unnamed),
            Some(days) => return ColumnSpan::of(days),
            None => {}
        }
        match (heading.claim, self.date) {
            (HeaderSpan::Stretch, _) | (HeaderSpan::Day, None) => {
                return Err(message!("import-days-unknown"));
            }
            (HeaderSpan::Day, Some(_)) => return Ok(ColumnSpan::Daily),
            (HeaderSpan::Nothing, Some(date)) if !self.names_posts() => {
                return self.daily(block, date, at, today);
            }
            _ if !self.names_posts() => return Err(message!("import-names-no-post")),
            _ => {}
        }
        if has_column(FIRST_WEEK_SIGNS) {
            return Ok(ColumnSpan::FirstDays(7));
        }
        let is_period = has_column(PERIOD_SIGN);
        if heading.claim == HeaderSpan::Total && !is_period {
            return Ok(ColumnSpan::Total);
        }
        let tab = block.table.name.as_deref().unwrap_or_default();
        match CoveredDays::in_text(&format!("{}\n{tab}", block.banner), today) {
            // Each row has its own day, and the banner only says which days there are.
            Some(CoveredDays::Named { .. }) if self.date.is_some() && !is_period => {
                Ok(ColumnSpan::Total)
            }
            Some(days) => ColumnSpan::of(days),
            None if is_period => ColumnSpan::of(CoveredDays::Unnamed),
            None => Ok(ColumnSpan::Total),
        }
    }

    /// An account's dated counts are each one day's, unless their dates or their values say otherwise. A known
    /// back end's are so even in a week of steady growth.
    fn daily(
        &self,
        block: &TableBlock,
        date: usize,
        count: usize,
        today: Date,
    ) -> std::result::Result<ColumnSpan, Message> {
        if self.platform.is_some() {
            return Ok(ColumnSpan::Daily);
        }
        let dated = |row: &Row| {
            let day = Written::parse_near(&row.cell(date).text, today).ok()?.date;
            Some((day, number::parse(&row.cell(count).text)?.value))
        };
        let whole = block.rows.iter().filter(|row| self.is_whole(row));
        let mut days: Vec<(Date, u64)> = whole.filter_map(dated).collect();
        days.sort_unstable();
        let follows =
            |pair: &[(Date, u64)]| pair[0].0.tomorrow().is_ok_and(|next| next == pair[1].0);
        if days.len() > 1 && !days.windows(2).any(follows) {
            return Err(message!("import-days-apart"));
        }
        if days.len() >= RISING_DAYS && days.is_sorted_by(|one, next| one.1 < next.1) {
            return Err(message!("import-only-rises"));
        }
        Ok(ColumnSpan::Daily)
    }
}

fn count_column(table: &Table, field: Field, today: Date) -> Result<Option<(usize, CountHeading)>> {
    let headings = table.header.iter().map(|name| CountHeading::of(name));
    let mut columns: Vec<(usize, CountHeading)> = headings
        .enumerate()
        .filter_map(|(at, heading)| Some((at, heading?)))
        .filter(|(_, count)| count.heading.field == field)
        .collect();
    // Of 阅读量 and 阅读量（近7天累计）, the first is the running total.
    for (at, count) in &mut columns {
        if CoveredDays::in_text(&table.header[*at], today).is_some() {
            count.claim = HeaderSpan::Stretch;
        }
    }
    let standing = |count: &CountHeading| (count.claim, count.heading.rank);
    columns.sort_by_key(|(_, count)| standing(count));
    match &columns[..] {
        [(first, one), (second, other), ..] if standing(one) == standing(other) => {
            Err(table.columns_alike(*first, *second))
        }
        _ => Ok(columns.into_iter().next()),
    }
}

fn channel(block: &TableBlock) -> Option<usize> {
    let at = block
        .table
        .header
        .iter()
        .position(|name| name.ends_with("渠道"))?;
    let has_sums = block
        .rows
        .iter()
        .any(|row| row.cell(at).text == ALL_CHANNELS);
    has_sums.then_some(at)
}
