//! An MCP server of OpenClaw's configuration that runs pubverify, and what it would open.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{LAUNCHER, OpenClawSettings, SETTINGS, read_json};
use crate::service::database::StoreAddress;

pub(super) struct McpEntry<'a> {
    pub name: &'a str,
    pub command: &'a Path,
    entry: &'a Value,
    /// Of the folder whose launcher it runs.
    pub settings: Option<OpenClawSettings>,
}

impl<'a> McpEntry<'a> {
    pub fn all_in(openclaw: &'a Value) -> Vec<Self> {
        let entries = openclaw["mcp"]["servers"].as_object().into_iter().flatten();
        entries
            .filter_map(|(name, entry)| Self::of(name, entry))
            .collect()
    }

    fn of(name: &'a str, entry: &'a Value) -> Option<Self> {
        let command = Path::new(entry["command"].as_str()?);
        if command.file_stem()? != "pubverify" || entry["enabled"] == false {
            return None;
        }
        let settings = command
            .ends_with(LAUNCHER)
            .then(|| read_json(&command.with_file_name(SETTINGS)));
        Some(Self {
            name,
            command,
            entry,
            settings: settings.flatten(),
        })
    }

    /// As `--flag VALUE` or `--flag=VALUE`.
    pub fn flag(&self, flag: &str) -> Option<&'a str> {
        let mut args = self.entry["args"]
            .as_array()?
            .iter()
            .filter_map(Value::as_str);
        while let Some(arg) = args.next() {
            match arg.split_once('=') {
                Some((name, value)) if name == flag => return Some(value),
                None if arg == flag => return args.next(),
                _ => {}
            }
        }
        None
    }

    /// The program that it needs and that is gone.
    pub fn missing_program(&self) -> Option<&Path> {
        let binary = self
            .settings
            .as_ref()
            .map(|settings| Path::new(&settings.binary));
        let mut programs = [self.command].into_iter().chain(binary);
        programs.find(|program| program.is_absolute() && !program.exists())
    }

    /// Without its password. `None` if that cannot be told from here.
    pub fn database(&self, home: &Path) -> Option<String> {
        if let Some(settings) = &self.settings {
            return Some(settings.database.clone());
        }
        let default = home.join(".local/share/pubverify/pubverify.db");
        let given = self.given("--db", "PUBVERIFY_DB", default)?;
        Some(StoreAddress::parse(&given).ok()?.to_string())
    }

    /// `None` if that cannot be told from here.
    pub fn configuration(&self, home: &Path) -> Option<String> {
        let default = home.join(".config/pubverify/config.toml");
        match &self.settings {
            Some(settings) => settings.configuration.clone(),
            None => self.given("--config", "PUBVERIFY_CONFIG", default),
        }
    }

    /// The default is below the home folder whatever `XDG_*` says here, since the server inherits none of those.
    fn given(&self, flag: &str, variable: &str, default: PathBuf) -> Option<String> {
        match self.flag(flag).or(self.entry["env"][variable].as_str()) {
            // OpenClaw fills these in from the Gateway's environment.
            Some(given) if given.contains("${") => None,
            Some(given) => Some(given.into()),
            None if self.command.ends_with(LAUNCHER) => None,
            None => Some(default.display().to_string()),
        }
    }
}
