//! A file in the making. A large one goes to a temporary file that has no name, so a kill leaves nothing.

use std::{
    io::{self, BufWriter, Read, Seek, Write},
    path::Path,
};

use serde::Serialize;
use tempfile::SpooledTempFile;

use crate::domain::error::{Error, Result};

const MOST_IN_MEMORY: usize = 2 << 20;

/// A finished file.
pub(crate) type FinishedFile = Box<dyn Read + Send>;

pub(crate) struct Draft(BufWriter<SpooledTempFile>);

impl Default for Draft {
    fn default() -> Self {
        Self(BufWriter::new(SpooledTempFile::new(MOST_IN_MEMORY)))
    }
}

impl Draft {
    pub(super) fn in_folder(folder: &Path) -> Self {
        Self(BufWriter::new(SpooledTempFile::new_in(
            MOST_IN_MEMORY,
            folder,
        )))
    }

    pub(super) fn write_json_line(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.0, value).map_err(Error::scratch)?;
        self.0.write_all(b"\n").map_err(Error::scratch)
    }

    pub fn finish(self) -> Result<FinishedFile> {
        let mut file = self.0.into_inner().map_err(Error::scratch)?;
        file.rewind().map_err(Error::scratch)?;
        Ok(Box::new(file))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
