//! The checks of `[[agent]]` and `[[account]]`.

use super::Platforms;
use crate::domain::{
    error::{Result, fault},
    team::{Account, Agent, Role},
};

impl Agent {
    pub(super) fn check(&self) -> Result<()> {
        if self.role == Role::Hook {
            Err(fault!(
                "only a token can have the role hook; use platform, director or owner"
            ))
        } else {
            Ok(())
        }
    }
}

impl Account {
    pub(super) fn check(&self, platforms: &Platforms, agents: &[Agent]) -> Result<()> {
        platforms.named(&self.platform)?;
        match &self.agent {
            Some(name) if agents.iter().all(|agent| agent.name != *name) => Err(fault!(
                "its agent `{name}` is not configured; add an [[agent]] of that name"
            )),
            _ => Ok(()),
        }
    }
}
