//! What `init openclaw` filled in. It leaves this beside its files, for the installer and for `doctor`.

use jiff::civil::Time;
use serde::{Deserialize, Serialize};

use crate::{
    config::Config,
    domain::team::{Agent, Role},
};

/// The script through which OpenClaw runs pubverify.
pub(crate) const LAUNCHER: &str = "pubverify.sh";
pub(crate) const SETTINGS: &str = "settings.json";
/// The same below that folder and below OpenClaw's own.
pub(crate) const HOOK_SETTINGS: &str = "hooks/pubverify-sent/settings.json";
const USUAL_NIGHT: Time = Time::constant(22, 0, 0, 0);

/// Its paths are absolute, and it holds no password.
#[derive(Deserialize, Serialize)]
pub(crate) struct OpenClawSettings {
    pub folder: String,
    pub binary: String,
    pub configuration: Option<String>,
    pub database: String,
    pub owners: Vec<String>,
    #[serde(flatten)]
    pub team: TeamSettings,
}

/// The part that comes from the configuration.
#[derive(PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct TeamSettings {
    pub timezone: String,
    pub night: Time,
    pub agents: Vec<String>,
    pub director: Option<String>,
    /// Those who may be handed a nightly job.
    pub reviewers: Vec<String>,
}

impl TeamSettings {
    pub fn of(config: &Config) -> Self {
        let agents = || config.agents.iter();
        let name = |agent: &Agent| agent.name.clone();
        let reviews = |agent: &&Agent| {
            let mut accounts = config.accounts.iter();
            agent.role == Role::Platform
                || accounts.any(|account| account.is_answered_for_by(&agent.name))
        };
        Self {
            // With no name, OpenClaw takes its host's zone, which is then pubverify's too.
            timezone: config.zone().iana_name().unwrap_or_default().into(),
            night: config
                .nightly
                .as_ref()
                .map_or(USUAL_NIGHT, |nightly| nightly.at.0),
            agents: agents().map(name).collect(),
            director: agents()
                .find(|agent| agent.role == Role::Director)
                .map(name),
            reviewers: agents().filter(reviews).map(name).collect(),
        }
    }
}
