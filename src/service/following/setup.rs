//! Writes the configuration that follows a profile.

use std::path::Path;

use pubverify_probes::{Profile, WEB};
use toml::Table;
use url::Url;

use crate::{
    config::Config,
    domain::{
        error::{Error, Result},
        message::{Message, message},
        phrase,
    },
    input,
};

/// The text of the configuration at `path` with an account for each link, and a line on each. Nothing is asked.
pub(crate) fn with_followed_accounts(
    mut text: String,
    path: &Path,
    links: &[String],
) -> Result<(String, Vec<Message>)> {
    let mut config = Config::of_file(&text, path)?;
    let mut notes = Vec::new();
    for link in links {
        let url = input::address(link)?;
        if config.platforms.catalogue.is_single_post(&url) {
            let refusal = message!("follow-init-single-post", link);
            return Err(Error::new(with_advice(
                refusal,
                message!("follow-init-add-instead"),
            )));
        }
        let (section, note) = section(&config, &url, &text);
        text += &section;
        notes.push(note);
        config = Config::of_file(&text, path)?;
    }
    Ok((text, notes))
}

fn with_advice(text: Message, advice: Message) -> Message {
    Message::clauses([text, phrase::advice(advice)])
}

/// What to append for one link.
fn section(config: &Config, url: &Url, text: &str) -> (String, Message) {
    let catalogue = &config.platforms.catalogue;
    let url = catalogue.clean(url);
    let is_this = |known: &Url| {
        catalogue.clean(known).as_str().trim_end_matches('/') == url.as_str().trim_end_matches('/')
    };
    let mut accounts = config.accounts.iter();
    if let Some(known) = accounts.find(|known| known.profile.iter().chain(&known.feed).any(is_this))
    {
        let name = &known.name;
        let note = if known.follow {
            message!("follow-init-known", name)
        } else {
            with_advice(
                message!("follow-init-known-unfollowed", name),
                message!("follow-init-set-follow"),
            )
        };
        return (String::new(), note);
    }

    let profile = catalogue.profile(&url);
    let platform = profile
        .as_ref()
        .map_or(catalogue.serving(&url).0, |profile| &profile.platform);
    let name = unused_name(config, platform, profile.as_ref().ok(), &url);
    let is_feed = profile
        .as_ref()
        .is_ok_and(|profile| !profile.is_on_platform());
    let address_key = if is_feed { "feed" } else { "profile" };
    let keys = [
        ("name", name.as_str()),
        ("platform", platform),
        (address_key, url.as_str()),
    ];
    let account: Table = keys
        .into_iter()
        .map(|(key, value)| (key.into(), value.into()))
        .collect();
    let profile = match &profile {
        Ok(profile) => profile,
        Err(cause) => {
            return (
                format!("\n[[account]]\n{account}"),
                message!("follow-init-unfollowed", name, cause),
            );
        }
    };
    let mut section = format!("\n[[account]]\n{account}follow = true\n");
    if profile.guest_request().is_none() || config.platforms.get(platform).browser == Some(true) {
        return (section, message!("follow-init-added", name));
    }
    // A table cannot be opened twice, and what its owner has written there stands.
    let is_configured = text.parse::<Table>().is_ok_and(|file| {
        file.get("platform")
            .and_then(|all| all.get(platform))
            .is_some()
    });
    let note = message!("follow-init-added-with-browser", name);
    if is_configured {
        return (
            section,
            with_advice(note, message!("follow-init-set-browser", platform)),
        );
    }
    section += &format!("\n[platform.{platform}]\nbrowser = true\n");
    (section, note)
}

/// The platform's name or the site's, with the author's where that is taken.
fn unused_name(config: &Config, platform: &str, profile: Option<&Profile>, url: &Url) -> String {
    let site = match url.host_str() {
        Some(host) if platform == WEB => host.trim_start_matches("www."),
        _ => platform,
    };
    // A dot would split the paths of its figures.
    let site = site.replace('.', "-");
    let user = profile
        .and_then(Profile::user)
        .map(|user| format!("{site}-{}", user.replace('.', "-")));
    let numbered = (2..).map(|number| format!("{site}-{number}"));
    let mut names = [site.clone()].into_iter().chain(user).chain(numbered);
    names
        .find(|name| config.account(name).is_none())
        .unwrap_or_default()
}
