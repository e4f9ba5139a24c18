//! The flags that pick tasks.

use crate::domain::typed::Written;
use crate::domain::typed::label;
use crate::{
    config::Config,
    domain::{error::Result, task::TaskStatus},
    store::Filter,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Filter")]
pub(super) struct FilterArgs {
    /// Only these statuses
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    status: Vec<TaskStatus>,
    /// Only this platform
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
    /// Only this account
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
    /// Only with this label; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = label)]
    label: Vec<(String, String)>,
    /// Only published from this time on
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Only published before this time, or up to and on this day
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
}

impl FilterArgs {
    pub fn resolve(self, config: &Config) -> Result<Filter> {
        let time =
            |flag: &str,
             typed: Option<String>,
             edge: fn(Written, &jiff::tz::TimeZone) -> Result<jiff::Timestamp>| {
                typed
                    .map(|typed| {
                        Written::parse(&typed)
                            .and_then(|written| edge(written, config.zone()))
                            .map_err(|error| error.at(flag))
                    })
                    .transpose()
            };
        let platform = self.platform.map(|name| {
            config
                .platforms
                .named(&name.to_lowercase())
                .map(|platform| platform.name.clone())
        });
        Ok(Filter {
            statuses: self.status,
            platform: platform
                .transpose()
                .map_err(|error| error.at("--platform"))?,
            accounts: self.account.map(|account| vec![account]),
            labels: self.label,
            since: time("--since", self.since, Written::start)?,
            until: time("--until", self.until, Written::end)?,
            ..Filter::default()
        })
    }
}
