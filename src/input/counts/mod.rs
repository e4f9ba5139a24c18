//! A platform's back-end export becomes readings, each with the time that it covers.

mod blocks;
mod days;
mod details;
mod heading;
mod layout;
mod number;
mod rows;
mod series;
#[cfg(test)]
mod tests;

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date};

use self::{
    blocks::{Block, blocks},
    details::{COUNTED_DAYS, details},
    layout::{Basis, Layout},
    rows::RowReader,
};
use super::table::{Grid, LoadedGrid, placed, tab_place};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        kpi::Imported,
        message::{Message, message},
        time::after,
        typed::Written,
    },
};

/// An export is read whole, since its rows are checked against each other.
const MOST_ROWS: usize = 100_000;
const MOST_CELLS: usize = 1_000_000;

/// What the command line says of the whole export.
pub(crate) struct Export<'a> {
    pub file: Message,
    pub source: &'a str,
    pub collected_at: Option<Timestamp>,
    pub config: &'a Config,
}

#[derive(Default)]
pub(crate) struct CountsRead {
    /// Each row's counts, or why it has none.
    pub rows: Vec<Result<Imported>>,
    /// Which columns were read as what, and what was left out.
    pub remarks: Vec<Message>,
}

impl Export<'_> {
    /// An error is one of the whole export, of which nothing is then to be stored.
    pub fn read(&self, grids: Vec<Grid>) -> Result<CountsRead> {
        check_size(&grids).map_err(|error| error.at(&self.file))?;
        let mut read = CountsRead::default();
        let mut left_out = Vec::new();
        for grid in grids {
            let grid = &grid.load()?;
            let place = tab_place(&self.file, grid.name.as_deref());
            let mut remarks = grid.remarks.clone();
            remarks.extend(grid.encoding_note());
            let tables = self.tables(grid).map_err(|error| error.at(&place))?;
            if tables.is_empty() && !grid.rows.is_empty() {
                remarks.push(message!("import-tab-left-out"));
            }
            for (block, layout) in tables {
                if !layout.counts.is_empty() {
                    remarks.push(layout.uses(&block.table));
                    self.read_rows(&block, &layout, &mut read.rows);
                }
                remarks.extend(layout.left_out.iter().cloned());
                left_out.extend(layout.left_out);
            }
            read.remarks
                .extend(remarks.into_iter().map(|remark| placed(&place, remark)));
        }
        if read.rows.is_empty() {
            let why = left_out
                .into_iter()
                .next()
                .unwrap_or_else(|| message!("import-no-counts"));
            return Err(Error::new(why).at(&self.file));
        }
        series::check(read.rows.iter().flatten())?;
        series::mark_undated(&mut read.rows);
        Ok(read)
    }

    fn tables(&self, grid: &LoadedGrid) -> Result<Vec<(Block, Layout)>> {
        let laid_out = |block: Block| {
            let layout = Layout::of(&block, self.today(), &self.config.platforms.catalogue)?;
            Ok((block, layout))
        };
        let Some(details) = details(grid) else {
            return blocks(grid).into_iter().map(laid_out).collect();
        };
        let (summary, mut layout) = laid_out(details.summary)?;
        for count in &mut layout.counts {
            count.basis = Basis::FirstDays(COUNTED_DAYS);
        }
        let days = details.days.into_iter().map(laid_out);
        [Ok((summary, layout))].into_iter().chain(days).collect()
    }

    fn read_rows(&self, block: &Block, layout: &Layout, rows: &mut Vec<Result<Imported>>) {
        let table = &block.table;
        let reader = RowReader {
            export: self,
            table,
            layout,
        };
        for row in block
            .rows
            .iter()
            .filter(|row| row.fault.is_some() || layout.is_whole(row))
        {
            let place = table.row_place(&self.file, row.number);
            match reader.read(row) {
                Ok(readings) => rows.extend(readings.into_iter().map(|(post, reading)| {
                    let place = place.clone();
                    Ok(Imported {
                        place,
                        post,
                        reading,
                    })
                })),
                Err(error) => rows.push(Err(error.at(place))),
            }
        }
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
