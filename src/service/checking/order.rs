//! Results in their list's order, whatever the order in which they come. Those far from the front wait on disk.

use std::{collections::VecDeque, sync::Arc};

use super::spool::{Spool, SpoolRange};
use crate::{
    domain::{
        error::{Error, Result},
        message::Stored,
        verdict::{Verdict, VerdictRecord},
    },
    input::table::Row,
    service::lists::RowOrigin,
};

/// How many entries from the front on are kept in memory.
const NEAR: usize = 2_000;

enum Kept<T> {
    InMemory(T),
    Spooled(SpoolRange),
}

struct PendingRow {
    part: usize,
    row: Kept<Arc<Row>>,
    result: Option<Kept<Box<Result<Verdict>>>>,
}

#[derive(Default)]
pub(super) struct InOrder {
    /// From the first whose result is not given yet.
    entries: VecDeque<PendingRow>,
    given: usize,
    spool: Spool,
    /// One row may hold thousands of links, so it is written once and read once.
    last_written: Option<(Arc<Row>, SpoolRange)>,
    last_read: Option<(Arc<Row>, SpoolRange)>,
}

impl InOrder {
    /// Gives the entry's index in the list.
    pub fn push(&mut self, RowOrigin { part, row }: RowOrigin) -> usize {
        let is_far = self.entries.len() >= NEAR;
        let place = is_far.then(|| self.write_row(&row)).flatten();
        self.entries.push_back(PendingRow {
            part,
            row: place.map_or(Kept::InMemory(row), Kept::Spooled),
            result: None,
        });
        self.given + self.entries.len() - 1
    }

    /// The index of the first entry, if it still lacks its result.
    pub fn awaited(&self) -> Option<usize> {
        self.entries.front()?.result.is_none().then_some(self.given)
    }

    /// Says whether it was still wanted: a result that comes after its post was given up on is too late.
    pub fn finish(&mut self, index: usize, result: Result<Verdict>) -> bool {
        let Some(at) = index.checked_sub(self.given) else {
            return false;
        };
        let record = || {
            let verdict = result.as_ref().map(VerdictRecord::from);
            verdict.map_err(|error| Stored(error.message().clone()))
        };
        let place = (at >= NEAR).then(|| self.spool.put(&record())).flatten();
        self.entries[at].result =
            Some(place.map_or_else(|| Kept::InMemory(result.into()), Kept::Spooled));
        true
    }

    /// The first entry, which must have its result.
    pub fn pop(&mut self) -> Option<(RowOrigin, Result<Verdict>)> {
        let PendingRow { part, row, result } = self.entries.pop_front()?;
        self.given += 1;
        let row = match row {
            Kept::InMemory(row) => row,
            Kept::Spooled(place) => self.read_row(place),
        };
        let result = match result? {
            Kept::InMemory(result) => *result,
            Kept::Spooled(place) => self.read_result(place),
        };
        Some((RowOrigin { part, row }, result))
    }

    fn write_row(&mut self, row: &Arc<Row>) -> Option<SpoolRange> {
        match &self.last_written {
            Some((last, place)) if Arc::ptr_eq(last, row) => Some(*place),
            _ => {
                let place = self.spool.put(row)?;
                self.last_written = Some((row.clone(), place));
                Some(place)
            }
        }
    }

    fn read_row(&mut self, place: SpoolRange) -> Arc<Row> {
        match &self.last_read {
            Some((row, last)) if *last == place => row.clone(),
            _ => {
                let lost = |error: Error| Row::faulty(0, error.message().clone());
                let row = Arc::new(self.spool.get(place).unwrap_or_else(lost));
                self.last_read = Some((row.clone(), place));
                row
            }
        }
    }

    fn read_result(&mut self, place: SpoolRange) -> Result<Verdict> {
        let record: std::result::Result<VerdictRecord, Stored> = self.spool.get(place)?;
        record
            .map(Verdict::from)
            .map_err(|Stored(message)| Error::new(message))
    }
}
