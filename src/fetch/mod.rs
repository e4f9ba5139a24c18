//! A request becomes a response, from the network or from a recording.

pub(crate) mod browser;
mod budget;
mod clients;
mod failure;
pub(crate) mod guard;
pub(crate) mod har;
pub(crate) mod http;
pub(crate) mod pace;
pub(crate) mod replay;
pub(crate) mod retry;
mod visit;

use std::sync::Arc;

use pubverify_probes::WEB;
use url::{Position, Url};

pub(crate) use self::clients::tls_provider;
pub(crate) use self::{
    budget::BodyPermit,
    visit::{FetchOptions, Visit},
};
use self::{http::Http, pace::Pacer};
use crate::config::{Config, Platforms};

#[cfg(test)]
type StandIn = Box<dyn Fn(&pubverify_probes::Request) -> pubverify_probes::Reply + Send + Sync>;

/// What all looks share: connections, and each host's pace.
pub(crate) struct Network {
    pub http: Http,
    pub pacer: Pacer,
    pub browser: browser::Browser,
    platforms: Arc<Platforms>,
    /// Answers in place of the network, at once.
    #[cfg(test)]
    pub stand_in: std::sync::OnceLock<StandIn>,
}

impl Network {
    pub fn new(config: &Config) -> Self {
        Self {
            http: Http::new(config.request_timeout),
            pacer: Pacer::default(),
            browser: browser::Browser::new(config.browser.clone()),
            platforms: config.platforms.clone(),
            #[cfg(test)]
            stand_in: std::sync::OnceLock::new(),
        }
    }

    /// A host that no platform names, such as a search API's, keeps the pace of the platform that asks it.
    pub fn rate(&self, url: &Url, asking: &str) -> f64 {
        let (serving, _) = self.platforms.catalogue.serving(url);
        self.platforms
            .get(if serving == WEB { asking } else { serving })
            .requests_per_second
    }
}

/// The name under which a host is paced.
pub(crate) fn host_of(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterPort]
}
