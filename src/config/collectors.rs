//! An account's collectors, and the secrets that they are given or kept from.

use pubverify_probes::Profile;
use toml::{Table, Value};
use url::Url;

use super::{Config, Platforms};
use crate::domain::{
    error::{Error, Result},
    message::message,
    team::Account,
};

impl Account {
    pub(super) fn check_collectors(&self) -> Result<()> {
        let is_blank =
            |command: &Vec<String>| command.first().is_none_or(|name| name.trim().is_empty());
        if self.collect.as_ref().is_some_and(is_blank) {
            return Err(Error::new(message!("collect-no-program")));
        }
        let Some(name) = &self.api_secret_env else {
            return Ok(());
        };
        if self.platform != "zhihu" {
            return Err(Error::new(message!("collect-api-only-zhihu")));
        }
        // What does not look like a variable's name may be the secret itself, which no message may repeat.
        let is_of_name = |byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_');
        if name.is_empty() || !name.bytes().all(is_of_name) {
            return Err(Error::new(message!("collect-secret-not-a-name")));
        }
        Ok(())
    }

    /// Whether its posts are found through its platform's API for owners.
    pub(crate) fn is_listed_by_api(&self) -> bool {
        self.api_secret_env.is_some() && self.feed.is_none()
    }

    /// What stands for that list. Its address is never asked, and only tells one account's list from another's.
    pub(super) fn api_list(&self, platforms: &Platforms) -> Result<Profile> {
        let address = Url::parse_with_params("https://www.zhihu.com/", [("account", &self.name)]);
        let address =
            address.map_err(|_| Error::new(message!("follow-no-list", name = self.name)))?;
        let mut list = platforms.catalogue.as_feed(&address);
        list.platform.clone_from(&self.platform);
        Ok(list)
    }

    pub(crate) fn api_secret(&self) -> Result<String> {
        let name = self.api_secret_env.as_deref().unwrap_or_default();
        let secret = std::env::var(name).unwrap_or_default();
        match secret.trim() {
            "" => Err(Error::new(message!("collect-secret-unset", name))),
            secret => Ok(secret.into()),
        }
    }
}

/// The variables that the file names for secrets: the values of its sections' keys that end in `_env`.
pub(super) fn secret_variables(file: &Table) -> Vec<String> {
    let sections = file.values().filter_map(Value::as_array).flatten();
    let keys = sections.filter_map(Value::as_table).flatten();
    let names = keys.filter_map(|(key, name)| name.as_str().filter(|_| key.ends_with("_env")));
    names.map(String::from).collect()
}

impl Config {
    /// Whether the environment variable may hold a secret of pubverify's: a channel's, an API's, a token, or the
    /// database's address and password.
    pub(crate) fn is_secret_variable(&self, name: &str) -> bool {
        let name = name.to_uppercase();
        let is_named = |known: &String| known.to_uppercase() == name;
        name.starts_with("PUBVERIFY_")
            || name.starts_with("PG")
            || self.secret_variables.iter().any(is_named)
    }
}
