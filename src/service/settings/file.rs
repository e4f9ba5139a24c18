//! The configuration file on disk.

use std::{
    io::{self, Write},
    path::Path,
};

use jiff::tz::TimeZone;

use crate::{
    config::text::{Largest, read_text},
    domain::{
        error::{Error, Result},
        message::Language,
    },
};

/// A first configuration, with this machine's time zone and an example of each setting in a comment.
pub(crate) fn template(language: Language) -> String {
    const TEMPLATE_ZONE: &str = "Asia/Shanghai";
    let template = match language {
        Language::English => include_str!("../../config/template.toml"),
        Language::Chinese => include_str!("../../config/template.zh.toml"),
    };
    let zone = TimeZone::system();
    template.replacen(TEMPLATE_ZONE, zone.iana_name().unwrap_or(TEMPLATE_ZONE), 1)
}

/// The file's text or, where there is none yet, the template.
pub(crate) fn read_or_template(path: &Path, language: Language) -> Result<String> {
    if path.exists() {
        read_text(path, Largest::Writing)
    } else {
        Ok(template(language))
    }
}

/// Replaces the file whole or not at all. A new one is for its owner alone, since a bot's address is a secret.
pub(crate) fn save(path: &Path, text: &str) -> Result<()> {
    replace(path, text).map_err(|error| Error::writing(path, error))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link into a folder of dotfiles stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
