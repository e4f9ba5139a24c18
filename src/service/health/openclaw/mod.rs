//! Whether OpenClaw is set up to use this pubverify. It only reads files, so the crons, which the Gateway keeps, are
//! not examined.

mod server;
mod settings;

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;

use self::server::McpEntry;
pub(crate) use self::settings::{
    HOOK_SETTINGS, LAUNCHER, OpenClawSettings, SETTINGS, TeamSettings,
};
use super::{Finding, Health};
use crate::{
    config::{Config, channel::Provider},
    domain::{
        message::{Message, message},
        team::Role,
    },
    service::database::StoreAddress,
};

const CHECK: &str = "openclaw";
const HOOK: &str = "pubverify-sent";

fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&std::fs::read(path).ok()?).ok()
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

fn is_same_place(one: impl AsRef<Path>, other: impl AsRef<Path>) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    real(one.as_ref()) == real(other.as_ref())
}

/// Nothing where the integration is not installed. `file` is where the configuration was read from.
pub(crate) fn examine(
    config: &Config,
    file: Option<&Path>,
    database: &StoreAddress,
) -> Vec<Finding> {
    let Ok(home) = etcetera::home_dir() else {
        return Vec::new();
    };
    let state = variable("OPENCLAW_STATE_DIR").unwrap_or_else(|| home.join(".openclaw"));
    let path = variable("OPENCLAW_CONFIG_PATH").unwrap_or_else(|| state.join("openclaw.json"));
    let warning = |detail| Finding::new(CHECK, Health::Warning, detail);
    let text = std::fs::read_to_string(&path).unwrap_or_default();
    let Ok(openclaw) = serde_json::from_str::<Value>(&text) else {
        // OpenClaw writes plain JSON, but reads JSON5 too.
        let is_installed = text.contains("pubverify");
        return Vec::from_iter(
            is_installed.then(|| warning(message!("openclaw-unreadable", path))),
        );
    };
    let servers = McpEntry::all_in(&openclaw);
    if servers.is_empty() && openclaw["hooks"]["internal"]["entries"][HOOK].is_null() {
        return Vec::new();
    }

    let faults = servers
        .iter()
        .filter_map(|server| fault(server, config, file, database, &home));
    let mut findings: Vec<_> = faults
        .map(|detail| Finding::new(CHECK, Health::Failed, detail))
        .collect();
    let doubts = [
        stale_folder(&servers, config),
        unserved_agents(&servers, config, &openclaw),
        idle_hook(&openclaw, &state),
        no_waking(&openclaw, config),
    ];
    findings.extend(doubts.into_iter().flatten().map(warning));
    if findings.is_empty() {
        findings.push(Finding::new(CHECK, Health::Ok, message!("openclaw-set-up")));
    }
    findings
}

/// Why this server's agent cannot work with this pubverify.
fn fault(
    server: &McpEntry,
    config: &Config,
    file: Option<&Path>,
    database: &StoreAddress,
    home: &Path,
) -> Option<Message> {
    let name = server.name;
    if let Some(path) = server.missing_program() {
        return Some(message!("openclaw-program-gone", name, path));
    }
    if let Some(theirs) = server.database(home)
        && !is_same_place(&theirs, database.to_string())
    {
        return Some(message!("openclaw-other-database", name, theirs));
    }
    if let (Some(theirs), Some(ours)) = (server.configuration(home), file)
        && !is_same_place(&theirs, ours)
    {
        return Some(message!("openclaw-other-configuration", name, theirs));
    }
    let agent = server
        .flag("--as")
        .filter(|agent| config.agent(agent).is_none())?;
    Some(message!("openclaw-unknown-agent", name, agent))
}

fn stale_folder(servers: &[McpEntry], config: &Config) -> Option<Message> {
    let team = TeamSettings::of(config);
    let mut written = servers.iter().filter_map(|server| server.settings.as_ref());
    let stale = written.find(|settings| settings.team != team)?;
    Some(message!("openclaw-stale", folder = stale.folder))
}

/// An agent that works or decides needs a server. One of another role may be a person, or a program with a token.
fn unserved_agents(servers: &[McpEntry], config: &Config, openclaw: &Value) -> Option<Message> {
    let roster = openclaw["agents"]["entries"].as_object();
    let is_served = |name: &str| {
        let is_known =
            roster.is_none_or(|roster| roster.keys().any(|id| id.eq_ignore_ascii_case(name)));
        is_known
            && servers
                .iter()
                .any(|server| server.flag("--as") == Some(name))
    };
    let agents = config.agents.iter();
    let unserved = agents.filter(|agent| {
        matches!(agent.role, Role::Platform | Role::Director) && !is_served(&agent.name)
    });
    let agents = Message::list(unserved.map(|agent| agent.name.clone()));
    (!agents.is_empty()).then(|| message!("openclaw-unserved", agents))
}

fn idle_hook(openclaw: &Value, state: &Path) -> Option<Message> {
    let hooks = &openclaw["hooks"]["internal"];
    let is_on = hooks["enabled"] != false && hooks["entries"][HOOK]["enabled"] == true;
    let Some(settings) = read_json::<Value>(&state.join(HOOK_SETTINGS)).filter(|_| is_on) else {
        return Some(message!("openclaw-hook-off"));
    };
    let has_owner = settings["owners"][0].is_string() || variable("PUBVERIFY_OWNER").is_some();
    (!has_owner).then(|| message!("openclaw-hook-no-owner"))
}

fn no_waking(openclaw: &Value, config: &Config) -> Option<Message> {
    let mut channels = config.channels.iter();
    if !channels.any(|channel| channel.kind == Provider::Openclaw) {
        return Some(message!("openclaw-no-channel"));
    }
    (openclaw["hooks"]["enabled"] != true).then(|| message!("openclaw-webhooks-off"))
}
