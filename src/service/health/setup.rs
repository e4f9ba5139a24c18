//! What can be examined with no database: the configuration, the channels, the proxy and the browser.

use std::{path::Path, time::Duration};

use pubverify_probes::FollowerLook;
use tokio::{net::TcpStream, time::timeout};
use url::Url;

use super::{Finding, Health};
use crate::{
    check::Checker,
    config::{Config, channel::Channel},
    domain::message::message,
    notify::ChannelEndpoint,
};

const CONNECT_WITHIN: Duration = Duration::from_secs(5);

/// `file` is where the configuration was read from.
pub(crate) async fn examine_setup(config: Config, file: Option<&Path>) -> Vec<Finding> {
    let checker = Checker::new(config);
    let mut findings = configuration(&checker.config, file);
    findings.extend(channels(&checker.config.channels));
    findings.push(proxy(&checker).await);
    findings.push(browser(&checker).await);
    findings
}

fn configuration(config: &Config, file: Option<&Path>) -> Vec<Finding> {
    let source = match file {
        Some(file) => file.display().to_string().into(),
        None => message!("doctor-no-configuration"),
    };
    let mut findings = vec![Finding::new("configuration", Health::Ok, source)];
    let mut warn = |detail| findings.push(Finding::new("configuration", Health::Warning, detail));
    for account in &config.accounts {
        if config.timezone.is_none() {
            warn(message!("doctor-no-timezone", account = account.name));
        }
        let is_unreadable =
            |profile| FollowerLook::new(&config.platforms.catalogue, profile).is_none();
        if account.profile.as_ref().is_some_and(is_unreadable) {
            warn(message!("doctor-no-followers", account = account.name));
        }
    }
    findings
}

fn channels(channels: &[Channel]) -> Vec<Finding> {
    if channels.is_empty() {
        return vec![Finding::new(
            "channels",
            Health::Warning,
            message!("doctor-no-channel"),
        )];
    }
    let examine = |channel: &Channel| match ChannelEndpoint::open(channel) {
        Ok(_) => {
            let detail = message!(
                "doctor-channel-set-up",
                name = channel.name,
                kind = channel.kind.to_string()
            );
            Finding::new("channels", Health::Ok, detail)
        }
        Err(error) => Finding::failed("channels", &error),
    };
    channels.iter().map(examine).collect()
}

async fn proxy(checker: &Checker) -> Finding {
    // It is never asked; it only stands for any site.
    let site = Url::parse("https://example.com/").ok();
    let Some(address) = site.and_then(|url| checker.network.http.proxy_address(&url)) else {
        return Finding::new("proxy", Health::Ok, message!("doctor-no-proxy"));
    };
    match timeout(CONNECT_WITHIN, TcpStream::connect(&address)).await {
        Ok(Ok(_)) => Finding::new("proxy", Health::Ok, message!("doctor-proxy-up", address)),
        _ => Finding::new(
            "proxy",
            Health::Failed,
            message!("doctor-proxy-down", address),
        ),
    }
}

async fn browser(checker: &Checker) -> Finding {
    let is_needed = checker
        .config
        .platforms
        .iter()
        .any(|platform| platform.browser == Some(true));
    match checker.network.browser.version().await {
        Ok(version) => Finding::new("browser", Health::Ok, version.into()),
        Err(obstacle) if is_needed => Finding::new("browser", Health::Failed, obstacle.cause),
        Err(obstacle) => Finding::new("browser", Health::Warning, obstacle.cause),
    }
}
