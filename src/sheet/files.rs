//! The two files that people ask for: a checked list's results, and an export of tasks.

use std::path::Path;

use super::{
    Destination,
    csv::to_csv,
    results::{self, RowResult},
    tasks::{Exported, day_sheet, task_sheet},
    to_xlsx,
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::message,
    },
    input::table::Table,
};

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Csv,
    Xlsx,
    JsonLines,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("xlsx") => Ok(Self::Xlsx),
            Some("jsonl") => Ok(Self::JsonLines),
            _ => Err(Error::new(message!("sheet-unknown-ending")).in_file(path)),
        }
    }

    pub fn export(self, tasks: &[Exported], config: &Config) -> Result<Vec<u8>> {
        let sheet = || task_sheet(tasks, config);
        match self {
            Self::Csv => to_csv(&[sheet()]),
            Self::Xlsx => to_xlsx(&[sheet(), day_sheet(tasks, config.zone())]),
            Self::JsonLines => Ok(to_json_lines(tasks.iter().map(Exported::view))),
        }
    }
}

pub(crate) struct ResultsFile {
    kind: Kind,
    destination: Destination,
}

impl ResultsFile {
    /// `list` is where the posts come from, which must not be overwritten.
    pub fn reserve(path: &Path, list: Option<&str>) -> Result<Self> {
        let kind = Kind::of(path)?;
        let list = list.and_then(|list| Path::new(list).canonicalize().ok());
        if list.is_some() && list == path.canonicalize().ok() {
            return Err(Error::new(message!("sheet-overwrites-list")));
        }
        let destination = Destination::reserve(path)?;
        Ok(Self { kind, destination })
    }

    pub fn save(&self, tables: &[Table], results: &[RowResult], config: &Config) -> Result<()> {
        let sheets = || results::sheets(tables, results, config);
        let verdicts = results
            .iter()
            .filter_map(|(_, result)| result.as_ref().ok());
        self.destination.save(&match self.kind {
            Kind::Csv => to_csv(&sheets())?,
            Kind::Xlsx => to_xlsx(&sheets())?,
            Kind::JsonLines => to_json_lines(verdicts),
        })
    }
}

fn to_json_lines(values: impl Iterator<Item = impl serde::Serialize>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for value in values {
        bytes.extend(serde_json::to_vec(&value).unwrap_or_default());
        bytes.push(b'\n');
    }
    bytes
}
