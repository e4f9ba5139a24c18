//! The two files that people ask for: a checked list's results, and an export of tasks.

use std::path::Path;

use super::{
    Destination,
    csv::to_csv,
    results::{self, RowResult},
    tasks::{Proof, day_sheet, task_sheet},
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
enum Kind {
    Csv,
    Xlsx,
    JsonLines,
}

impl Kind {
    fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("xlsx") => Ok(Self::Xlsx),
            Some("jsonl") => Ok(Self::JsonLines),
            _ => Err(Error::new(message!("sheet-unknown-ending")).in_file(path)),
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

pub(crate) struct ExportFile {
    kind: Kind,
    destination: Destination,
}

impl ExportFile {
    pub fn reserve(path: &Path) -> Result<Self> {
        Ok(Self {
            kind: Kind::of(path)?,
            destination: Destination::reserve(path)?,
        })
    }

    pub fn save(&self, proofs: &[Proof], config: &Config) -> Result<()> {
        let tasks = || task_sheet(proofs, config);
        self.destination.save(&match self.kind {
            Kind::Csv => to_csv(&[tasks()])?,
            Kind::Xlsx => to_xlsx(&[tasks(), day_sheet(proofs, config.zone())])?,
            Kind::JsonLines => to_json_lines(proofs.iter().map(Proof::view)),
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
