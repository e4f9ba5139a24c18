//! Where a store is.

use std::{fmt, path::PathBuf};

use etcetera::BaseStrategy;

use super::{
    postgres::{Address, Postgres},
    sql::{Database, SqlResult},
    sqlite::Sqlite,
};
use crate::domain::error::{Result, fault};

/// Shown without its password.
#[derive(Clone)]
pub(crate) enum Location {
    File(PathBuf),
    Postgres(Box<Address>),
}

impl Location {
    /// `--db`, else a file in the user's data folder.
    pub fn resolve(given: Option<&str>) -> Result<Self> {
        if let Some(given) = given.filter(|given| !given.trim().is_empty()) {
            return Self::parse(given).map_err(|error| error.at("--db"));
        }
        let folders = etcetera::choose_base_strategy().map_err(|_| {
            fault!("there is no home folder to keep the database in; give a path with --db")
        })?;
        Ok(Self::File(
            folders.data_dir().join("pubverify").join("pubverify.db"),
        ))
    }

    pub fn parse(given: &str) -> Result<Self> {
        const CURE: &str = "give the path of a file, or postgres://user:password@host/database";
        match given.trim().split_once("://") {
            Some((scheme, rest))
                if ["postgres", "postgresql"].contains(&scheme.to_ascii_lowercase().as_str()) =>
            {
                Ok(Self::Postgres(Box::new(Address::parse(rest)?)))
            }
            Some(_) => Err(fault!("this kind of address is not known; {CURE}")),
            // Taken for a path, it would quietly start an empty store that the other workers never see.
            None if ["postgres:", "postgresql:", "host=", "dbname="]
                .iter()
                .any(|start| given.starts_with(start)) =>
            {
                Err(fault!("this looks like PostgreSQL, but is no URL; {CURE}"))
            }
            None => Ok(Self::File(given.into())),
        }
    }

    pub(super) fn connect(&self) -> SqlResult<Box<dyn Database>> {
        Ok(match self {
            Self::File(path) => Box::new(Sqlite::open(path)?),
            Self::Postgres(address) => Box::new(Postgres::connect(address)?),
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(formatter),
            Self::Postgres(address) => address.fmt(formatter),
        }
    }
}
