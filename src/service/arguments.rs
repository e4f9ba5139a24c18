//! What the API and MCP take. A field's comment is its description there.

use super::operations::Id;
use crate::domain::look::CheckOptions;
use crate::domain::typed::Span;
use std::collections::BTreeMap;

use pubverify_probes::Listing;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    check::Subject,
    config::Config,
    domain::{error::Result, task::WatchRequest},
    input::{self, list::Listed},
};

/// Flattened fields cannot refuse strays by themselves, so `operations` does that from the schema.
#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct PostArguments {
    /// The post's public link.
    pub url: String,
    /// The title that the page must show. Give it whenever the post has one.
    pub title: Option<String>,
    /// A text that the post must hold: a phrase, or all of it.
    pub text: Option<String>,
    /// When it was published, in RFC 3339. The default is now.
    pub published_at: Option<String>,
    /// Listings to leave out. On a task, only the owner may give any.
    #[serde(default)]
    pub skip: Vec<Listing>,
}

impl PostArguments {
    pub fn subject(self, config: &Config) -> Result<Subject> {
        let published_at = self
            .published_at
            .map(|typed| {
                crate::domain::typed::parse_time(&typed, config.zone())
                    .map_err(|error| error.at("published_at"))
            })
            .transpose()?;
        let asked = CheckOptions {
            title: self.title,
            text: self.text,
            published_at,
            skip: self.skip,
            ..CheckOptions::default()
        };
        Subject::new(
            input::target(&self.url, &config.platforms.catalogue)
                .map_err(|error| error.at("url"))?,
            asked,
        )
    }
}

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct WatchArguments {
    #[serde(flatten)]
    pub post: PostArguments,
    /// The configured account that it belongs to.
    pub account: Option<String>,
    /// The job that it was published for.
    pub job: Option<Id>,
    /// Labels to filter by later.
    #[serde(default)]
    pub labels: BTreeMap<String, String>,
    /// How long to keep watching, such as 30d.
    #[schemars(with = "Option<String>")]
    pub watch_for: Option<Span>,
}

impl WatchArguments {
    pub fn request(self, config: &Config) -> Result<WatchRequest> {
        let request = WatchRequest::from(Listed {
            subject: self.post.subject(config)?.into(),
            account: self.account,
            labels: self.labels,
        });
        Ok(WatchRequest {
            job: self.job.map(|job| job.number()).transpose()?,
            watch_for: self.watch_for.map(|Span(length)| length),
            ..request
        })
    }
}

impl From<Listed> for WatchRequest {
    fn from(
        Listed {
            subject,
            account,
            labels,
        }: Listed,
    ) -> Self {
        let (target, asked) = (subject.target, subject.asked);
        let skip = target
            .listing()
            .into_iter()
            .chain(asked.skip.iter().copied().filter(|_| target.id.is_none()))
            .filter(|listing| asked.skip.contains(listing));
        Self {
            skip: skip
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect(),

            asks_to_skip: !asked.skip.is_empty(),
            browser: asked.browser == Some(true),
            title: asked.title,
            text: asked.text,
            published_at: asked.published_at,
            account,
            labels,
            ..Self::from(&target)
        }
    }
}
