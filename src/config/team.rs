//! The checks of `[[agent]]` and `[[account]]`.

use pubverify_probes::Profile;

use super::{Config, Platforms};
use crate::domain::{
    error::{Error, Result},
    message::message,
    team::{Account, Agent, Role, Team},
};

impl Agent {
    pub(super) fn check(&self) -> Result<()> {
        if self.role == Role::Hook {
            return Err(Error::new(message!("team-hook-is-no-agent")));
        }
        Ok(())
    }
}

impl Account {
    /// Where its posts are listed.
    pub(crate) fn list(&self, platforms: &Platforms) -> Result<Profile> {
        if self.is_listed_by_api() {
            return self.api_list(platforms);
        }
        let address = self.list_address();
        let address =
            address.ok_or_else(|| Error::new(message!("follow-no-list", name = self.name)))?;
        platforms.catalogue.profile(address).map_err(Error::new)
    }

    pub(super) fn check(&self, platforms: &Platforms, agents: &[Agent]) -> Result<()> {
        platforms.named(&self.platform)?;
        self.check_collectors()?;
        if self.follow {
            self.list(platforms)?;
        }
        let Some(name) = &self.agent else {
            return Ok(());
        };
        match agents
            .iter()
            .find(|agent| agent.name == *name)
            .map(|agent| agent.role)
        {
            None => Err(Error::new(message!("team-unknown-agent", name))),
            Some(role @ (Role::Analyst | Role::Collector)) => Err(Error::new(message!(
                "team-agent-cannot-answer",
                name,
                role = role.to_string()
            ))),
            Some(_) => Ok(()),
        }
    }
}

impl Config {
    pub(crate) fn team(&self) -> Team<'_> {
        Team {
            agents: &self.agents,
            accounts: &self.accounts,
        }
    }
}
