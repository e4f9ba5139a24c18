//! A platform's back-end export becomes readings, each with the time that it covers.

mod blocks;
mod days;
mod details;
mod heading;
mod layout;
mod number;
mod posts;
mod rows;
mod series;
#[cfg(test)]
mod tests;

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date};

use self::{
    blocks::{TableBlock, blocks},
    details::{COUNTED_DAYS, details},
    layout::{ColumnSpan, ExportLayout},
    posts::BackEndState,
    rows::ExportRowReader,
};
use super::table::{Grid, LoadedGrid, Row, placed, tab_place};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        kpi::import::Export,
        message::{Message, message},
        time::after,
        typed::Written,
    },
};

/// An export is read whole, since its rows are checked against each other.
const MOST_ROWS: usize = 100_000;
const MOST_CELLS: usize = 1_000_000;

/// Reads one file.
pub(crate) struct ExportReader<'a> {
    pub file: Message,
    /// The time that is given for the rows that have none.
    pub collected_at: Option<Timestamp>,
    pub config: &'a Config,
}

impl ExportReader<'_> {
    /// An error is one of the whole export, of which nothing is then to be stored.
    pub fn read(&self, grids: Vec<Grid>) -> Result<Export> {
        check_size(&grids).map_err(|error| error.at(&self.file))?;
        let mut export = Export::default();
        let mut left_out = Vec::new();
        let mut unread_row = None;
        for grid in grids {
            let grid = &grid.load()?;
            let place = tab_place(&self.file, grid.name.as_deref());
            let fault = |row: &Row| {
                let cause = row.fault.as_ref()?;
                Some(message!("import-row-unread", row = row.number, cause))
            };
            unread_row = unread_row.or_else(|| grid.rows.iter().find_map(fault));
            let mut remarks = grid.remarks.clone();
            remarks.extend(grid.encoding_note());
            let tables = self.tables(grid).map_err(|error| error.at(&place))?;
            if tables.is_empty() && !grid.rows.is_empty() {
                remarks.push(message!("import-tab-left-out"));
            }
            for (block, mut layout) in tables {
                export.layout_of = export.layout_of.or(layout.platform);
                if !layout.counts.is_empty() {
                    remarks.push(layout.uses(&block.table));
                    let count = self.read_rows(&block, &layout, &mut export);
                    let unpublished = message!("import-not-published", count);
                    layout.left_out.extend((count > 0).then_some(unpublished));
                }
                remarks.extend(layout.left_out.iter().cloned());
                left_out.extend(layout.left_out);
            }
            let remarks = remarks.into_iter().map(|remark| placed(&place, remark));
            export.remarks.extend(remarks);
        }
        if export.rows.is_empty() && export.faults.is_empty() {
            let why = left_out
                .into_iter()
                .next()
                .or(unread_row)
                .unwrap_or_else(|| message!("import-no-counts"));
            return Err(Error::new(why).at(&self.file));
        }
        series::check(export.rows.iter())?;
        Ok(export)
    }

    fn tables(&self, grid: &LoadedGrid) -> Result<Vec<(TableBlock, ExportLayout)>> {
        let laid_out = |block: TableBlock| {
            let layout = ExportLayout::of(&block, self.today(), &self.config.platforms.catalogue)?;
            Ok((block, layout))
        };
        let Some(details) = details(grid) else {
            return blocks(grid).into_iter().map(laid_out).collect();
        };
        let (summary, mut layout) = laid_out(details.summary)?;
        for count in &mut layout.counts {
            count.basis = ColumnSpan::FirstDays(COUNTED_DAYS);
        }
        let days = details.days.into_iter().map(laid_out);
        [Ok((summary, layout))].into_iter().chain(days).collect()
    }

    /// Gives the number of rows that it left out because their posts are not published.
    fn read_rows(&self, block: &TableBlock, layout: &ExportLayout, export: &mut Export) -> usize {
        let table = &block.table;
        let reader = ExportRowReader {
            export: self,
            table,
            layout,
        };
        let mut unpublished = 0;
        let mut unread_time = None;
        let rows = block.rows.iter();
        for row in rows.filter(|row| row.fault.is_some() || layout.is_whole(row)) {
            let place = table.row_place(&self.file, row.number);
            let state = layout.state_of(row);
            unpublished += usize::from(state != BackEndState::Published);
            let read = match state {
                BackEndState::Published => reader.read(row, &place),
                BackEndState::InReview => Ok(Vec::new()),
                BackEndState::NotPublic => continue,
            };
            match read {
                Ok(rows) if rows.is_empty() => {
                    export.uncounted.extend(reader.post(row).ok().flatten());
                }
                Ok(rows) => {
                    export.rows.extend(rows);
                    unread_time =
                        unread_time.or_else(|| Some(reader.published_at(row).err()?.at(place)));
                }
                Err(error) => export.faults.push(error.at(place).message().clone()),
            }
        }
        let remark = |error: Error| message!("import-time-left-out", cause = error.message());
        export.remarks.extend(unread_time.map(remark));
        unpublished
    }

    fn today(&self) -> Date {
        self.config
            .zone()
            .to_datetime(self.config.clock.now())
            .date()
    }

    /// An export tells of the past, so a day with no year is within the last one.
    fn past_day(&self, typed: &str) -> Result<Written> {
        Written::parse_near(typed, self.today().saturating_sub(182.days()))
    }
}

fn check_size(grids: &[Grid]) -> Result<()> {
    let rows: usize = grids.iter().map(|grid| grid.rows.len()).sum();
    let cells: usize = grids.iter().map(|grid| grid.rows.cell_count()).sum();
    if rows > MOST_ROWS || cells > MOST_CELLS {
        let message = message!("import-too-large", rows = MOST_ROWS, cells = MOST_CELLS);
        return Err(Error::new(message));
    }
    Ok(())
}

/// The time that `typed` names as that of a reading.
pub(crate) fn moment(typed: &str, config: &Config) -> Result<Timestamp> {
    last_moment(Written::parse(typed)?, config)
}

/// A date means that day's last second, so that it belongs to a window that ends on it.
fn last_moment(written: Written, config: &Config) -> Result<Timestamp> {
    let tomorrow = after(config.clock.now(), SignedDuration::from_hours(24));
    if written.start(config.zone())? > tomorrow {
        let date = written.date.to_string();
        return Err(Error::new(message!("import-in-future", date)));
    }
    let end = written.end(config.zone())?;
    Ok(match written.time {
        Some(_) => end,
        None => after(end, SignedDuration::from_secs(-1)),
    })
}
