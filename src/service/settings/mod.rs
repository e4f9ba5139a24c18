//! The owner's changes to the configuration file, from the dashboard.

mod document;
mod file;

use std::path::Path;

pub(crate) use self::{
    document::{ConfigDocument, ConfigSection, FormValues},
    file::{read_or_template, save, template},
};
use super::{App, Service, following::with_followed_accounts};
use crate::{
    config::Config,
    domain::{
        access::{audit::AuditEntry, roles::Action},
        error::{Error, Result},
        message::message,
        team::Account,
    },
    input,
    notify::ChannelEndpoint,
};

/// The hosts of the chat services' bots, by the `kind` of each.
const BOT_HOSTS: [(&str, &str); 6] = [
    ("open.feishu.cn", "feishu"),
    ("open.larksuite.com", "feishu"),
    ("oapi.dingtalk.com", "dingtalk"),
    ("qyapi.weixin.qq.com", "wecom"),
    ("hooks.slack.com", "slack"),
    ("api.telegram.org", "telegram"),
];

pub(crate) enum SettingChange<'a> {
    General(&'a FormValues),
    /// A new account that follows this profile or feed.
    Follow(&'a str),
    Add(ConfigSection, &'a str, &'a FormValues),
    Set(ConfigSection, &'a str, &'a FormValues),
    Remove(ConfigSection, &'a str),
}

/// The `kind` of channel that a pasted address belongs to.
pub(crate) fn channel_kind(address: &str) -> Result<&'static str> {
    let url = url::Url::parse(address.trim()).ok();
    let kind = url.and_then(|url| match url.scheme() {
        "smtp" | "smtps" => Some("email"),
        _ => {
            let mut known = BOT_HOSTS.into_iter();
            Some(known.find(|(host, _)| url.host_str() == Some(host))?.1)
        }
    });
    kind.ok_or_else(|| Error::new(message!("settings-choose-kind")))
}

/// A runner refuses to start with a channel whose address or secret it cannot read.
fn check_channels(config: &Config) -> Result<()> {
    let mut channels = config.channels.iter();
    channels.try_for_each(|channel| ChannelEndpoint::open(channel).map(drop))
}

impl SettingChange<'_> {
    /// For the audit log, which must hold no value.
    fn subject(&self) -> String {
        match self {
            Self::General(_) => String::new(),
            Self::Follow(_) => ConfigSection::Account.key().into(),
            Self::Add(section, name, _)
            | Self::Set(section, name, _)
            | Self::Remove(section, name) => {
                format!("{} {name}", section.key())
            }
        }
    }

    /// The address that a runner will ask from now on.
    fn list_address(&self) -> Option<&str> {
        match self {
            Self::Follow(link) => Some(link),
            Self::Add(.., values) | Self::Set(.., values) => {
                values.get("profile").map(String::as_str)
            }
            Self::General(_) | Self::Remove(..) => None,
        }
    }
}

impl Service {
    /// The file at `path` as it stands now, which may have been edited by hand since it was loaded.
    pub async fn settings(&self, path: &Path) -> Result<ConfigDocument> {
        self.allow(Action::Administer).await?;
        let text = read_or_template(path, self.config().language)?;
        Config::of_file(&text, path)?;
        ConfigDocument::parse(&text)
    }

    /// Saves the change, unless a runner could not start with it, and gives the new configuration.
    pub async fn change_settings(&self, path: &Path, change: SettingChange<'_>) -> Result<Config> {
        let mut document = self.settings(path).await?;
        if let Some(link) = change.list_address() {
            let address = input::address(link)?;
            let is_known = |account: &Account| account.profile.as_ref() == Some(&address);
            if !self.config().accounts.iter().any(is_known) {
                self.refuse_private(address.as_str())?;
            }
        }
        match change {
            SettingChange::General(values) => document.set_general(values)?,
            SettingChange::Add(section, name, values) => document.add(section, name, values)?,
            SettingChange::Set(section, name, values) => document.set(section, name, values)?,
            SettingChange::Remove(section, name) => document.remove(section, name)?,
            SettingChange::Follow(link) => {
                let (text, _) = with_followed_accounts(document.text(), path, &[link.into()])?;
                document = ConfigDocument::parse(&text)?;
            }
        }
        let text = document.text();
        // The line of a file that was never saved would lead nowhere.
        let config = Config::of_file(&text, path).map_err(Error::without_place)?;
        check_channels(&config)?;
        save(path, &text)?;
        let entry = AuditEntry::new(
            self.caller.name(),
            Action::Administer,
            message!("settings-changed", subject = change.subject()),
            self.now(),
        );
        self.app.store.log(entry).await?;
        Ok(config)
    }

    pub fn check_channels(&self) -> Result<()> {
        check_channels(self.config())
    }

    /// The same caller on the same store, under other settings.
    pub fn with_config(&self, config: Config) -> Self {
        Self {
            app: App::new(config, self.app.store.clone()),
            ..self.clone()
        }
    }
}
