//! Output files: known to be writable before the work starts, and never left half written.

use std::{
    fs::OpenOptions,
    io::Write,
    path::{Path, PathBuf},
};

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
        // On Windows this fails while Excel has the file open.
        let opened = if path.exists() {
            OpenOptions::new().append(true).open(path).map(drop)
        } else {
            Ok(())
        };
        let checked = opened.and_then(|()| {
            if destination.is_device() {
                Ok(())
            } else {
                destination.scratch().map(drop)
            }
        });
        checked
            .map(|()| destination)
            .map_err(|error| Error::writing(path, error))
    }

    /// `/dev/stdout` and the like are written to, never replaced.
    fn is_device(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    fn scratch(&self) -> std::io::Result<tempfile::NamedTempFile> {
        let folder = self
            .path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        // Opened by hand, so that the result has the user's usual permissions.
        tempfile::Builder::new().make_in(folder, |path| {
            OpenOptions::new().write(true).create_new(true).open(path)
        })
    }

    pub fn save(&self, bytes: &[u8]) -> Result<()> {
        let written = if self.is_device() {
            std::fs::write(&self.path, bytes)
        } else {
            self.scratch().and_then(|mut file| {
                file.write_all(bytes)?;
                file.as_file().sync_all()?;
                file.persist(&self.path)
                    .map(drop)
                    .map_err(|failure| failure.error)
            })
        };
        written.map_err(|error| Error::writing(&self.path, error))
    }
}
