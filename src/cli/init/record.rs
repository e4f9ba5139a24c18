//! What `init` last wrote in a folder, by which it tells its own earlier text from the user's edits.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::file::{NewFile, Readers};

const NAME: &str = ".written.json";

#[derive(Default, Deserialize, Serialize)]
pub(super) struct InstallRecord {
    /// The owner as it was given, so that it need not be given again.
    pub owner: Option<String>,
    /// By each file's name.
    pub hashes: BTreeMap<String, String>,
}

impl InstallRecord {
    /// With none that can be read, every file that differs counts as edited.
    pub fn read(folder: &Path) -> Self {
        let text = std::fs::read(folder.join(NAME)).unwrap_or_default();
        serde_json::from_slice(&text).unwrap_or_default()
    }

    /// It is private, since a password could be guessed from the hash of a file that holds one.
    pub fn to_file(&self, folder: &Path) -> NewFile {
        NewFile {
            path: folder.join(NAME),
            text: format!("{:#}\n", json!(self)),
            access: Readers::Private,
        }
    }
}
