//! Where the configuration file is, and the one key that is needed before the rest.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::text::{Largest, read_text};
use crate::domain::message::Language;

/// The flag's file, else the environment's.
pub(super) fn named_path(given: Option<&Path>) -> Option<PathBuf> {
    given.map(Path::to_owned).or_else(|| {
        std::env::var_os("PUBVERIFY_CONFIG")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
    })
}

pub(super) fn default_path() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy()
            .ok()?
            .config_dir()
            .join("pubverify")
            .join("config.toml"),
    )
}

/// The file that is read, if it exists. `None` where there is no home folder.
pub(crate) fn path(given: Option<&Path>) -> Option<PathBuf> {
    named_path(given).or_else(default_path)
}

/// The file's `language`, else the system's. It is read apart, so that the file's errors can be told in it.
pub(crate) fn readers_language(given: Option<&Path>) -> Language {
    let named = || {
        // A pipe can be read only once.
        let path = path(given).filter(|path| path.is_file())?;
        let text = read_text(&path, Largest::Writing).ok()?;
        let (table, _errors) = toml::de::DeTable::parse_recoverable(&text);
        Language::from_tag(table.get_ref().get("language")?.get_ref().as_str()?)
    };
    named().unwrap_or_else(system_language)
}

pub(super) fn system_language() -> Language {
    sys_locale::get_locale()
        .and_then(|tag| Language::from_tag(&tag))
        .unwrap_or_default()
}
