//! A file that `init` is about to write.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use crate::{
    domain::{
        error::{Error, Result},
        message::message,
        words,
    },
    service::settings,
};

/// Who may read it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Readers {
    Usual,
    Private,
    PrivateProgram,
    /// Private when it is new, and else as it was.
    Configuration,
}

pub(in crate::cli) struct NewFile {
    pub path: PathBuf,
    pub text: String,
    pub access: Readers,
}

pub(super) fn hash(content: impl AsRef<[u8]>) -> String {
    words::hex(&Sha256::digest(content))
}

impl NewFile {
    /// Fails if what is there is neither this text nor the one whose hash is `last_written`.
    pub fn spare_edits(&self, last_written: Option<&String>) -> Result<()> {
        let is_edited =
            |there: Vec<u8>| there != self.text.as_bytes() && last_written != Some(&hash(there));
        if std::fs::read(&self.path).is_ok_and(is_edited) {
            return Err(Error::new(message!("init-file-exists", path = self.path)));
        }
        Ok(())
    }

    pub fn write(&self) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let failed = |error| Error::writing(&self.path, error);
        std::fs::create_dir_all(folder).map_err(failed)?;
        match self.access {
            Readers::Usual => std::fs::write(&self.path, &self.text).map_err(failed),
            Readers::Private | Readers::PrivateProgram => {
                self.write_privately(folder).map_err(failed)
            }
            Readers::Configuration => settings::save(&self.path, &self.text),
        }
    }

    /// A temporary file is private from its first byte, whatever the mode of the one that it replaces.
    fn write_privately(&self, folder: &Path) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(self.text.as_bytes())?;
        #[cfg(unix)]
        if self.access == Readers::PrivateProgram {
            use std::{fs::Permissions, os::unix::fs::PermissionsExt};
            file.as_file()
                .set_permissions(Permissions::from_mode(0o700))?;
        }
        file.persist(&self.path)?;
        Ok(())
    }
}
