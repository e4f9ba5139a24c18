//! A post as the API and MCP take it. A field's comment is its description there.

use std::collections::BTreeMap;

use pubverify_probes::{Listing, Terms};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{checking::PostOptions, lists::Listed, operations::Id, watching::WatchOptions};
use crate::{
    check::Subject,
    config::Config,
    domain::{error::Result, task::request::WatchRequest, typed::Span},
};

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct PostArguments {
    /// The post's public link.
    pub url: String,
    #[serde(flatten)]
    pub post: PostFields,
}

impl PostArguments {
    pub fn subject(self, config: &Config) -> Result<Subject> {
        self.post.options().subject(&self.url, None, config)
    }
}

/// Flattened fields cannot refuse strays by themselves, so `operations` does that from the schema.
#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct PostFields {
    /// The title that the page must show. Give it whenever the post has one.
    pub title: Option<String>,
    /// A text that the post must hold: a phrase, or all of it.
    pub text: Option<String>,
    #[serde(flatten)]
    pub terms: Terms,
    /// When it was published, in RFC 3339. The default is now.
    pub published_at: Option<String>,
    /// Listings to leave out. On a task, only the owner may give any.
    #[serde(default)]
    pub skip: Vec<Listing>,
}

impl PostFields {
    fn options(self) -> PostOptions {
        PostOptions {
            title: self.title,
            text: self.text,
            terms: self.terms,
            published_at: self.published_at,
            skip: self.skip,
            browser: false,
        }
    }
}

#[derive(Default, Deserialize, JsonSchema)]
pub(crate) struct WatchArguments {
    /// The post's public link. If the publisher gave none, leave it out and give `account` and `title`.
    pub url: Option<String>,
    #[serde(flatten)]
    pub post: PostFields,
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
    /// Keep a screenshot at the first verification, at the closing look and at a loss.
    #[serde(default)]
    pub screenshots: bool,
}

impl WatchArguments {
    pub fn request(self, config: &Config) -> Result<WatchRequest> {
        let options = WatchOptions {
            account: self.account,
            job: self.job.map(|job| job.number()).transpose()?,
            labels: self.labels,
            watch_for: self.watch_for.map(|Span(length)| length),
            screenshots: self.screenshots,
            ..WatchOptions::default()
        };
        let post = self.post.options();
        let Some(url) = self.url else {
            return options.request_by_title(post.resolve_fields(config)?, config);
        };
        Ok(options.request(Listed {
            subject: post
                .subject(&url, options.account.as_deref(), config)?
                .into(),
            account: None,
            labels: BTreeMap::new(),
        }))
    }
}

impl From<Listed> for WatchRequest {
    fn from(listed: Listed) -> Self {
        let Subject { target, asked } = *listed.subject;
        let mut request = Self::from(&target).asking(asked);
        // Which listing a short link's post needs is not known yet.
        request
            .skip
            .retain(|&listing| target.id.is_none() || target.listing() == Some(listing));
        request.account = listed.account;
        request.labels = listed.labels;
        request
    }
}
