//! The two files that people ask for: a checked list's results, and an export of tasks.

use std::path::Path;

use super::{
    Destination, Kind,
    results::{self, RowResult},
    tasks::{Proof, day_sheet, task_sheet},
    to_csv, to_json_lines, to_xlsx,
};
use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::message,
    },
    input::table::Table,
};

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
        let sheets = || results::sheets(tables, results, config.zone());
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
        let tasks = || task_sheet(proofs, config.zone());
        self.destination.save(&match self.kind {
            Kind::Csv => to_csv(&[tasks()])?,
            Kind::Xlsx => to_xlsx(&[tasks(), day_sheet(proofs, config.zone())])?,
            Kind::JsonLines => to_json_lines(proofs.iter().map(Proof::view)),
        })
    }
}
