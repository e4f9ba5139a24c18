//! The flags that `check` and `add` share.

use crate::domain::look::CheckOptions;
use std::path::PathBuf;

use pubverify_probes::Listing;

use super::output::Output;
use crate::{
    config::Config,
    domain::error::{Result, fault},
    service::lists::{List, Lists},
};

/// Which posts, and what their owner says of them.
#[derive(clap::Args)]
pub(super) struct Posts {
    /// Links to posts; each may stand inside a sentence
    #[arg(value_name = "URL")]
    pub links: Vec<String>,
    /// A list: a sheet, a text, Markdown or JSON Lines file, a feed or sitemap, its URL, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "links")]
    pub from: Option<String>,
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
    /// Meet a wall or an empty shell with your own Chromium, Chrome or Edge, logged out
    #[arg(long)]
    browser: bool,
}

fn listing(name: &str) -> std::result::Result<Listing, &'static str> {
    serde_json::from_value(name.trim().to_lowercase().into())
        .map_err(|_| "only search and profile can be skipped")
}

impl Posts {
    /// The posts, with a note of what had to be assumed.
    pub async fn read(&self, lists: impl Into<Lists>, output: Output) -> Result<List> {
        let lists: Lists = lists.into();
        let given = self.given(lists.config())?;
        let list = match &self.from {
            Some(source) => lists.read(source, &given).await?,
            None if self.links.is_empty() => {
                return Err(fault!(
                    "no post was given; give a link, or a list with --from FILE"
                ));
            }
            None => lists.links(&self.links, &given),
        };
        list.remarks
            .iter()
            .for_each(|remark| output.note(&format!("note: {remark}")));
        Ok(list)
    }

    fn given(&self, config: &Config) -> Result<CheckOptions> {
        let published_at = self.published_at.as_deref().map(|typed| {
            crate::domain::typed::parse_time(typed, config.zone())
                .map_err(|error| error.at("--published-at"))
        });
        Ok(CheckOptions {
            title: self.title.clone(),
            text: self
                .text_file
                .as_deref()
                .map(crate::config::text::read_text)
                .transpose()?
                .or_else(|| self.text.clone()),
            published_at: published_at.transpose()?,
            skip: self.skip.clone(),
            browser: self.browser.then_some(true),
            ..CheckOptions::default()
        })
    }
}
