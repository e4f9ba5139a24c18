//! Where a store is.

use std::{fmt, path::PathBuf};

use etcetera::BaseStrategy;

use super::{
    postgres::{Address, Postgres},
    sql::{Database, SqlResult},
    sqlite::Sqlite,
};
use crate::domain::{
    error::{Error, Result},
    message::{Message, message},
};

/// Taken for a path, one of these would quietly start an empty store that the other workers never see.
const POSTGRES_BUT_NO_URL: [&str; 4] = ["postgres:", "postgresql:", "host=", "dbname="];

/// What completes a PostgreSQL URL.
const POSTGRES_VARIABLES: [&str; 7] = [
    "PGHOST",
    "PGPORT",
    "PGUSER",
    "PGPASSWORD",
    "PGDATABASE",
    "PGSSLMODE",
    "PGSSLROOTCERT",
];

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
        let folders =
            etcetera::choose_base_strategy().map_err(|_| Error::new(message!("store-no-home")))?;
        Ok(Self::File(
            folders.data_dir().join("pubverify").join("pubverify.db"),
        ))
    }

    pub fn parse(given: &str) -> Result<Self> {
        let Some((scheme, rest)) = given.trim().split_once("://") else {
            if POSTGRES_BUT_NO_URL
                .iter()
                .any(|start| given.starts_with(start))
            {
                return Err(Error::new(message!("store-not-a-url")));
            }
            return Ok(Self::File(given.into()));
        };
        match scheme.to_ascii_lowercase().as_str() {
            "postgres" | "postgresql" => Ok(Self::Postgres(Box::new(Address::parse(rest)?))),
            _ => Err(Error::new(message!("store-unknown-address"))),
        }
    }

    /// The same place, whatever folder it is named from.
    pub fn absolute(self) -> Result<Self> {
        match self {
            Self::File(path) => std::path::absolute(&path)
                .map(Self::File)
                .map_err(|error| Error::writing(&path, error)),
            postgres => Ok(postgres),
        }
    }

    /// The variables that lead another process here, password included. `given` is what this was resolved from.
    pub fn environment(&self, given: Option<&str>) -> Vec<(&'static str, String)> {
        if let Self::File(path) = self {
            return vec![("PUBVERIFY_DB", path.display().to_string())];
        }
        let mut variables = vec![("PUBVERIFY_DB", given.unwrap_or_default().trim().into())];
        let set = |name| Some((name, std::env::var(name).ok()?));
        variables.extend(POSTGRES_VARIABLES.into_iter().filter_map(set));
        variables
    }

    /// As the place of an error.
    pub(super) fn label(&self) -> Message {
        message!("store-place", location = self.to_string())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_never_shown() {
        for (given, words) in [
            (
                " PostgreSQL://me:s3cret@db:1/posts\n",
                "postgres://me@db:1/posts",
            ),
            ("host=db password=s3cret", "is no URL"),
            ("mysql://me:s3cret@db/posts", "not known"),
        ] {
            let text = Location::parse(given)
                .map_or_else(|error| error.to_string(), |found| found.to_string());
            assert!(text.contains(words), "{text}");
            assert!(!text.contains("s3cret"), "{text}");
        }
    }
}
