//! A database as the faces know it: named, opened and copied, but never queried.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::App;
pub(crate) use crate::store::copy::Copied;
use crate::{
    config::Config,
    domain::error::Result,
    store::{self, Location, Store},
};

/// Where a store is. It is shown without its password.
#[derive(Clone)]
pub(crate) struct StoreAddress(Location);

impl StoreAddress {
    /// `--db`, else a file in the user's data folder.
    pub fn resolve(given: Option<&str>) -> Result<Self> {
        Location::resolve(given).map(Self)
    }

    /// A path, or a PostgreSQL URL.
    pub fn parse(given: &str) -> Result<Self> {
        Location::parse(given).map(Self)
    }

    pub fn file(path: PathBuf) -> Self {
        Self(Location::File(path))
    }

    /// The same database, whatever folder it is named from.
    pub fn absolute(self) -> Result<Self> {
        self.0.absolute().map(Self)
    }

    /// The variables that lead another process here, password included. `given` is what this was resolved from.
    pub fn environment(&self, given: Option<&str>) -> Vec<(&'static str, String)> {
        self.0.environment(given)
    }

    /// Creates the store on first use, and brings an older one up to date.
    pub async fn open(&self, config: Config) -> Result<App> {
        Ok(App::new(config, Store::open(self.0.clone()).await?))
    }

    /// Like [`Self::open`], and waits for a database that is not up yet.
    pub async fn open_when_up(&self, config: Config) -> Result<App> {
        Ok(App::new(config, Store::open_when_up(self.0.clone()).await?))
    }

    /// All or nothing, into a store with no content.
    pub async fn copy_to(&self, destination: &Self) -> Result<Copied> {
        store::copy(self.0.clone(), destination.0.clone()).await
    }

    /// The file appears only once it is whole.
    pub async fn back_up(&self, file: &Path) -> Result<()> {
        store::back_up(self.0.clone(), file).await
    }
}

impl fmt::Display for StoreAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
