//! The commands and their flags, as typed.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use pubverify_probes::Listing;

use crate::{
    Config,
    error::Result,
    fetch::har::Circumstances,
    input::{self, Delay},
};

/// Checks that a published post can really be seen by a logged-out reader.
#[derive(Parser)]
#[command(
    name = "pubverify",
    version,
    after_help = "Exit codes: 0 verified, 1 failed, 2 bad usage or input, 3 pending, 4 cannot tell."
)]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true, help_heading = "Everywhere")]
    pub json: bool,
    /// The configuration file [env: PUBVERIFY_CONFIG]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Everywhere")]
    pub config: Option<PathBuf>,
    /// Log each request
    #[arg(short, long, global = true, help_heading = "Everywhere")]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Look at posts now, as a logged-out reader
    #[command(
        after_help = "Example:\n  pubverify check https://juejin.cn/post/7000000000000000001 --title \"My title\" --wait 1h"
    )]
    Check(Box<Check>),
    /// List the platforms, with what each needs and how often it is looked at
    #[command(after_help = "Example:\n  pubverify platforms")]
    Platforms,
}

/// What the owner says of a post.
#[derive(clap::Args)]
pub(super) struct PostOptions {
    /// The title that the page must show
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// A text that the post must hold: a phrase or all of it, plain or Markdown
    #[arg(long, allow_hyphen_values = true, conflicts_with = "text_file")]
    text: Option<String>,
    /// The same, from a file
    #[arg(long, value_name = "FILE")]
    text_file: Option<PathBuf>,
    /// When it was published, from which the grace and the deadline run [default: now]
    #[arg(long, value_name = "TIME")]
    published_at: Option<String>,
    /// Leave a listing out: search or profile
    #[arg(long, value_name = "LISTING", value_delimiter = ',', value_parser = listing)]
    skip: Vec<Listing>,
}

#[derive(clap::Args)]
pub(super) struct Check {
    /// Links to posts; each may stand inside a sentence
    #[arg(value_name = "URL", required_unless_present = "replay")]
    pub links: Vec<String>,
    #[command(flatten)]
    pub post: PostOptions,
    /// Keep looking, on the platform's schedule, for up to this long (90s, 30m, 2h)
    #[arg(long, value_name = "DURATION", conflicts_with = "replay")]
    pub wait: Option<Delay>,
    /// Save the responses, so that --replay gives the same verdict offline
    #[arg(long, value_name = "FILE")]
    pub save_har: Option<PathBuf>,
    /// Judge a saved check, or a HAR from a browser's private window, with no request
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
}

fn listing(name: &str) -> std::result::Result<Listing, &'static str> {
    serde_json::from_value(name.trim().to_lowercase().into()).map_err(|_| "only search and profile can be skipped")
}

impl PostOptions {
    pub fn resolve(&self, config: &Config) -> Result<Circumstances> {
        let published_at = self
            .published_at
            .as_deref()
            .map(|typed| input::parse_time(typed, &config.zone()).map_err(|error| error.at("--published-at")));
        Ok(Circumstances {
            title: self.title.clone(),
            text: self.text_file.as_deref().map(input::read_text).transpose()?.or_else(|| self.text.clone()),
            published_at: published_at.transpose()?,
            skip: self.skip.clone(),
            ..Circumstances::default()
        })
    }
}
