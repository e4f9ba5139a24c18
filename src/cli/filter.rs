//! The flags that pick tasks.

use crate::{
    domain::error::Result,
    service::{
        Service,
        tasks::{Filter, TaskQuery},
    },
};

const STATUSES: [&str; 6] = [
    "pending",
    "verified",
    "failed",
    "unknown",
    "lost",
    "cancelled",
];

#[derive(clap::Args)]
#[command(next_help_heading = "Filter")]
pub(super) struct FilterArgs {
    /// Only these statuses
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = STATUSES)]
    status: Vec<String>,
    /// Only this platform
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
    /// Only this account
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
    /// Only the copies of this article
    #[arg(long, value_name = "ID")]
    article: Option<String>,
    /// Only with this label; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    label: Vec<String>,
    /// Only with these words in the title or the link
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
    /// Only published from this time on
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Only published before this time, or up to and on this day
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
}

impl FilterArgs {
    pub fn resolve(self, service: &Service) -> Result<Filter> {
        service.filter(TaskQuery {
            statuses: self.status,
            platform: self.platform,
            account: self.account,
            article: self.article,
            labels: self.label,
            search: self.search,
            since: self.since,
            until: self.until,
            from_flags: true,
        })
    }
}
