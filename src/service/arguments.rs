//! A post as the API and MCP take it. A field's comment is its description there.

use std::collections::{BTreeMap, BTreeSet};

use pubverify_probes::Listing;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{checking::PostOptions, lists::Listed, operations::Id, watching::WatchOptions};
use crate::{
    check::Subject,
    config::Config,
    domain::{error::Result, task::request::WatchRequest, typed::Span},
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
        let options = PostOptions {
            title: self.title,
            text: self.text,
            published_at: self.published_at,
            skip: self.skip,
            browser: false,
        };
        options.subject(&self.url, config)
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
        let listed = Listed {
            subject: self.post.subject(config)?.into(),
            account: None,
            labels: Default::default(),
        };
        let options = WatchOptions {
            account: self.account,
            job: self.job.map(|job| job.number()).transpose()?,
            labels: self.labels,
            watch_for: self.watch_for.map(|Span(length)| length),
        };
        Ok(options.request(listed))
    }
}

impl From<Listed> for WatchRequest {
    fn from(listed: Listed) -> Self {
        let Subject { target, asked } = *listed.subject;
        // Which listing a short link's post needs is not known yet.
        let applies = |listing: &Listing| target.id.is_none() || target.listing() == Some(*listing);
        let skip: BTreeSet<Listing> = asked.skip.iter().copied().filter(applies).collect();
        Self {
            skip: skip.into_iter().collect(),
            asks_to_skip: !asked.skip.is_empty(),
            browser: asked.browser == Some(true),
            title: asked.title,
            text: asked.text,
            published_at: asked.published_at,
            account: listed.account,
            labels: listed.labels,
            ..Self::from(&target)
        }
    }
}
