//! Reads what people hand in: links, lists of posts, and exports of counts.
//!
//! Reading changes nothing, so it needs no role and no database.

use super::Service;
use crate::{
    check::Checker,
    config::Config,
    domain::{
        error::{Error, Result},
        kpi::import::Imported,
        look::CheckOptions,
        message::{Message, message},
    },
    input::{
        counts::{Export, moment},
        table::{Table, read_tables, tables_in},
    },
};
pub(crate) use crate::{
    input::list::{List, Listed},
    sheet::{Destination, ResultsFile},
};

/// A table of the list, and a row in it.
pub(crate) type RowId = (usize, usize);
pub(crate) type Tables = Vec<Table>;

pub(crate) struct CountsRead {
    pub rows: Vec<Result<Imported>>,
    pub remarks: Vec<Message>,
}

pub(crate) struct Lists {
    checker: Checker,
}

impl Service {
    pub fn lists(&self) -> Lists {
        Lists::new(&self.app.checker)
    }
}

impl From<&Checker> for Lists {
    fn from(checker: &Checker) -> Self {
        Self::new(checker)
    }
}

impl From<&Self> for Lists {
    fn from(lists: &Self) -> Self {
        Self::new(&lists.checker)
    }
}

impl Lists {
    pub(super) fn new(checker: &Checker) -> Self {
        Self {
            checker: checker.clone(),
        }
    }

    pub fn config(&self) -> &Config {
        &self.checker.config
    }

    /// The list at a path or a URL, or on standard input for `-`.
    pub async fn read(&self, source: &str, given: &CheckOptions) -> Result<List> {
        let tables = read_tables(source, &self.checker.network).await?;
        let name = if source == "-" {
            "standard input"
        } else {
            source
        };
        List::from_tables(tables, name, given, self.config())
    }

    /// Links typed as arguments.
    pub fn links(&self, links: &[String], given: &CheckOptions) -> List {
        List::from_links(links, given, self.config())
    }

    /// A list that came over the network, and that messages call `name`.
    pub async fn upload(
        &self,
        name: Message,
        bytes: Vec<u8>,
        given: &CheckOptions,
    ) -> Result<List> {
        let config = self.checker.config.clone();
        let given = given.clone();
        let name = name.to_string();
        let read = move || List::from_tables(tables_in(bytes, &name)?, &name, &given, &config);
        let parsed = self.checker.parse(read).await;
        parsed.map_err(|obstacle| Error::new(obstacle.cause))?
    }

    /// The counts in a platform's export.
    pub async fn counts(
        &self,
        file: &str,
        source: &str,
        collected_at: Option<&str>,
    ) -> Result<CountsRead> {
        if source.trim().is_empty() {
            return Err(Error::new(message!("import-no-source")));
        }
        let collected_at = collected_at
            .map(|typed| moment(typed, self.config()).map_err(|error| error.at("--collected-at")))
            .transpose()?;
        let export = Export {
            file,
            source: source.trim(),
            collected_at,
            config: self.config(),
        };
        Ok(CountsRead {
            rows: export.read(&read_tables(file, &self.checker.network).await?)?,
            remarks: Vec::new(),
        })
    }
}
