//! A temporary file for what must wait its turn in a long list: rows, posts and verdicts.

use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};

use serde::{Serialize, de::DeserializeOwned};
use tempfile::SpooledTempFile;

use crate::domain::error::{Error, Result};

const MOST_IN_MEMORY: usize = 1 << 20;
/// Most values are shorter, and each is read by itself.
const READ_AT_ONCE: usize = 2 << 10;

/// Where a value lies in the spool.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SpoolRange(u64);

/// A value a line, as JSON.
pub(super) struct Spool(SpooledTempFile);

impl Default for Spool {
    fn default() -> Self {
        Self(SpooledTempFile::new(MOST_IN_MEMORY))
    }
}

impl Spool {
    /// `None` if the disk is full, and the value must stay in memory.
    pub fn put(&mut self, value: &impl Serialize) -> Option<SpoolRange> {
        let mut line = serde_json::to_vec(value).ok()?;
        line.push(b'\n');
        let place = self.0.seek(SeekFrom::End(0)).ok()?;
        self.0.write_all(&line).ok()?;
        Some(SpoolRange(place))
    }

    pub fn get<T: DeserializeOwned>(&mut self, SpoolRange(place): SpoolRange) -> Result<T> {
        let mut read = || -> io::Result<T> {
            self.0.seek(SeekFrom::Start(place))?;
            let mut line = String::new();
            BufReader::with_capacity(READ_AT_ONCE, &mut self.0).read_line(&mut line)?;
            Ok(serde_json::from_str(&line)?)
        };
        read().map_err(Error::scratch)
    }
}
