//! The flags that `check` and `add` share.

use std::path::PathBuf;

use pubverify_probes::{Listing, Terms};

use super::output::Output;
use crate::{
    config::{Config, text::Largest},
    domain::{
        error::{Error, Result},
        message::message,
    },
    service::{
        checking::{CheckService, PostOptions},
        lists::{ColumnChoice, ListSource, PostList},
    },
};

/// Which posts, and what their owner says of them.
#[derive(clap::Args)]
pub(super) struct PostArgs {
    /// Links to posts; each may stand inside a sentence
    #[arg(value_name = "URL")]
    pub links: Vec<String>,
    /// A list: a sheet, a text, Markdown or JSON Lines file, a feed or sitemap, its URL, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "links")]
    pub from: Option<String>,
    /// Which of the list's columns holds a field, such as title=见刊标题; may be repeated
    #[arg(long, value_name = "FIELD=HEADER", requires = "from")]
    column: Vec<ColumnChoice>,
    /// The title that the page must show
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// A text that the post must hold: a phrase or all of it, plain or Markdown
    #[arg(long, allow_hyphen_values = true, conflicts_with = "text_file")]
    text: Option<String>,
    /// The same, from a file
    #[arg(long, value_name = "FILE")]
    text_file: Option<PathBuf>,
    /// Words that the post itself must hold; may be repeated
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    mention: Vec<String>,
    /// An address or a domain that the post itself must link to; may be repeated
    #[arg(long, value_name = "URL|DOMAIN")]
    link: Vec<String>,
    /// Those links may not be nofollow, sponsored or ugc
    #[arg(long)]
    dofollow: bool,
    /// The page may not tell search engines to leave it out
    #[arg(long)]
    indexable: bool,
    /// Another title is only a warning; needs a mention, a link or a text to know the post by
    #[arg(long)]
    any_title: bool,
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

fn listing(name: &str) -> Result<Listing> {
    serde_json::from_value(name.trim().to_lowercase().into())
        .map_err(|_| Error::new(message!("list-not-a-listing")))
}

impl PostArgs {
    pub fn source(&self) -> Result<ListSource> {
        Ok(match &self.from {
            Some(path) => ListSource::File {
                path: path.clone(),
                columns: self.column.clone(),
            },
            None if self.links.is_empty() => {
                return Err(Error::new(message!("list-nothing-given")));
            }
            None => ListSource::Typed(self.links.clone()),
        })
    }

    /// The posts, after notes on how they were read.
    pub async fn read(&self, service: &CheckService, output: Output) -> Result<PostList> {
        let asked = self.options(service.config())?.resolve(service.config())?;
        let list = service.lists().read(self.source()?, asked, None).await?;
        for note in list.columns.iter().chain(&list.remarks) {
            output.note(message!("list-note", note));
        }
        Ok(list)
    }

    /// Whether a title stands in place of any link.
    pub fn is_title_only(&self) -> bool {
        self.links.is_empty() && self.from.is_none() && self.title.is_some()
    }

    pub fn options(&self, config: &Config) -> Result<PostOptions> {
        let read = |path| config.read_text(path, Largest::Writing);
        let from_file = self.text_file.as_deref().map(read).transpose()?;
        Ok(PostOptions {
            title: self.title.clone(),
            text: from_file.or_else(|| self.text.clone()),
            terms: Terms {
                mentions: self.mention.clone(),
                links: self.link.clone(),
                dofollow: self.dofollow,
                indexable: self.indexable,
                any_title: self.any_title,
            },
            published_at: self.published_at.clone(),
            skip: self.skip.clone(),
            browser: self.browser,
            from_flags: true,
        })
    }
}
