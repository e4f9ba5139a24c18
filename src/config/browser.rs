//! The `[browser]` table.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BrowserConfig {
    pub path: Option<PathBuf>,
    pub visible: bool,
}
