//! Output files: known to be writable before the work starts, and never left half written.

use std::{
    fs::{File, OpenOptions},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::Draft;
use crate::domain::error::{Error, Result};

pub(crate) struct Destination {
    path: PathBuf,
}

impl Destination {
    /// Changes nothing yet.
    pub fn reserve(path: &Path) -> Result<Self> {
        let destination = Self {
            path: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
        };
        destination
            .try_out()
            .map_err(|error| Error::writing(path, error))?;
        Ok(destination)
    }

    /// Kept beside the file, where writing is known to work.
    pub fn draft(&self) -> Draft {
        if self.is_device() {
            return Draft::default();
        }
        Draft::in_folder(self.folder())
    }

    pub fn save(&self, mut content: impl Read) -> Result<()> {
        self.write(&mut content)
            .map_err(|error| Error::writing(&self.path, error))
    }

    fn try_out(&self) -> io::Result<()> {
        if self.path.exists() {
            // On Windows this fails while Excel has the file open.
            OpenOptions::new().append(true).open(&self.path)?;
        }
        if !self.is_device() {
            self.scratch()?;
        }
        Ok(())
    }

    fn write(&self, content: &mut dyn Read) -> io::Result<()> {
        if self.is_device() {
            io::copy(content, &mut File::create(&self.path)?)?;
            return Ok(());
        }
        let mut file = self.scratch()?;
        io::copy(content, &mut file)?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        Ok(())
    }

    /// `/dev/stdout` and the like are written to, never replaced.
    fn is_device(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    fn folder(&self) -> &Path {
        self.path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    fn scratch(&self) -> io::Result<tempfile::NamedTempFile> {
        // Opened by hand, so that the result has the user's usual permissions.
        tempfile::Builder::new().make_in(self.folder(), |path| {
            OpenOptions::new().write(true).create_new(true).open(path)
        })
    }
}
