//! `pubverify find`.

use super::{exit::Exit, output::Output};
use crate::{
    config::Config,
    domain::{error::Result, words},
    service::{
        checking::CheckService,
        finding::{FindQuery, FindStatus, FoundPost},
    },
};

#[derive(clap::Args)]
pub(super) struct Find {
    /// An author's profile, a WeChat album, or a site, its feed or its sitemap
    profile: String,
    /// Only posts with this title
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// Only those published from this time on [default: the latest few pages]
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Meet a wall with your own Chromium, Chrome or Edge, logged out
    #[arg(long)]
    browser: bool,
}

pub(super) async fn run(args: Find, service: CheckService, output: Output) -> Result<Exit> {
    let query = FindQuery {
        url: args.profile,
        title: args.title,
        since: args.since,
        browser: args.browser,
    };
    let found = service.find(query).await?;
    for post in &found.posts {
        output.result(post, || describe(post, service.config()));
    }
    if let Some(reason) = found.reason {
        output.note(reason);
    }
    Ok(match found.status {
        FindStatus::Found => Exit::Success,
        FindStatus::None => Exit::Pending,
        FindStatus::Unknown => Exit::CannotTell,
    })
}

fn describe(post: &FoundPost, config: &Config) -> String {
    let time = post.published_at.map(|time| {
        config
            .zone()
            .to_datetime(time)
            .strftime("%F %R")
            .to_string()
    });
    let name = post.title.as_ref().or(post.text.as_ref());
    let name = name.map(|name| words::shortened(&words::plain(name), 80));
    let heading: Vec<String> = time.into_iter().chain(name).collect();
    if heading.is_empty() {
        return post.url.clone();
    }
    format!("{}\n   {}", heading.join("  "), post.url)
}
