//! The library as one caller may use it. Every face goes through here, and so through the roles.

mod app;
pub(crate) mod checking;
mod collecting;
pub(crate) mod courier;
pub(crate) mod daily;
pub(crate) mod database;
pub(crate) mod figures;
pub(crate) mod finding;
pub(crate) mod following;
pub(crate) mod health;
pub(crate) mod jobs;
pub(crate) mod lists;
pub(crate) mod looking;
pub(crate) mod notifications;
pub(crate) mod operations;
pub(crate) mod reviews;
pub(crate) mod settings;
pub(crate) mod stop;
pub(crate) mod tasks;
pub(crate) mod tokens;
pub(crate) mod watching;

use jiff::Timestamp;

pub(crate) use self::{
    app::App,
    courier::{Courier, SEND_WITHIN},
    jobs::NewJob,
    reviews::Submitted,
    stop::{Stop, TICK},
};
use crate::{
    config::Config,
    domain::{
        access::{
            audit::AuditEntry,
            roles::{Action, Caller},
        },
        error::{Error, Result},
    },
};

#[derive(Clone)]
pub(crate) struct Service {
    app: App,
    caller: Caller,
    /// Whether its links come through the API or MCP, and so may not lead into this network.
    public_only: bool,
}

impl Service {
    pub fn local(app: App, caller: Caller) -> Self {
        Self {
            app,
            caller,
            public_only: false,
        }
    }

    fn remote(app: App, caller: Caller) -> Self {
        Self {
            public_only: !app.config.allow_private_addresses,
            app,
            caller,
        }
    }

    /// For a model that starts pubverify as its MCP server. Unless it is named, it is a guest and not the owner.
    pub fn for_model(self) -> Self {
        let caller = match self.caller {
            Caller::Local => Caller::Guest,
            named => named,
        };
        Self::remote(self.app, caller)
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn config(&self) -> &Config {
        &self.app.config
    }

    pub fn now(&self) -> Timestamp {
        self.app.now()
    }

    /// The library, for an action that needs no more than the right role.
    pub async fn allow(&self, action: Action) -> Result<&App> {
        if self.caller.may(action) {
            return Ok(&self.app);
        }
        Err(self.refuse(action, self.caller.refusal(action)).await)
    }

    /// Puts a refusal in the audit log.
    async fn refuse(&self, action: Action, error: Error) -> Error {
        let entry = AuditEntry::refusal(self.caller.name(), action, &error, self.now());
        match self.app.store.log(entry).await {
            Ok(()) => error.refused(),
            Err(unlogged) => unlogged,
        }
    }

    /// Does `work` if the role allows it, and audits a refusal by the work itself too.
    async fn audited<T>(&self, action: Action, work: impl Future<Output = Result<T>>) -> Result<T> {
        self.allow(action).await?;
        match work.await {
            Err(error) if error.is_refusal() => Err(self.refuse(action, error).await),
            result => result,
        }
    }
}
