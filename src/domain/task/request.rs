//! A request to watch a post, the same from the command line, the API, MCP, the dashboard and an import.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

use indexmap::IndexSet;
use jiff::{SignedDuration, Timestamp};
use pubverify_probes::{Listing, Target, Terms};

use super::Origin;
use crate::domain::{id::JobId, look::CheckOptions, terms};

/// What it leaves out stays as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct WatchRequest {
    /// The same for every spelling of the post's link.
    pub key: String,
    pub url: String,
    /// Whether `url` is the list on which the post is to appear.
    pub awaiting_link: bool,
    pub origin: Origin,
    pub platform: String,
    pub post_id: Option<String>,
    pub title: Option<String>,
    pub text: Option<String>,
    pub terms: Terms,
    /// Whether the terms that it leaves out are dropped.
    pub replaces_terms: bool,
    pub published_at: Option<Timestamp>,
    pub skip: Vec<Listing>,
    /// Also where this post has no such listing.
    pub asks_to_skip: bool,
    pub browser: bool,
    pub screenshots: bool,
    pub account: Option<String>,
    pub added_by: Option<String>,
    pub job: Option<JobId>,
    pub labels: BTreeMap<String, String>,
    pub watch_for: Option<SignedDuration>,
    pub public_only: bool,
    /// Whether it leaves a cancel, and a title that was corrected since, as they are.
    pub spares_corrections: bool,
}

impl From<&Target> for WatchRequest {
    fn from(target: &Target) -> Self {
        Self {
            key: target.key(),
            url: target.url.to_string(),
            platform: target.platform.clone(),
            post_id: target.id.clone(),
            ..Self::default()
        }
    }
}

impl WatchRequest {
    /// The request with what a check would be told of the post.
    pub fn asking(self, asked: CheckOptions) -> Self {
        let skip: BTreeSet<Listing> = asked.skip.into_iter().collect();
        Self {
            asks_to_skip: !skip.is_empty(),
            skip: skip.into_iter().collect(),
            browser: asked.browser == Some(true),
            title: asked.title,
            text: asked.text,
            terms: asked.terms,
            published_at: asked.published_at,
            ..self
        }
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.labels.extend(later.labels);
        Self {
            title: later.title.or(self.title),
            text: later.text.or(self.text),
            terms: terms::joined(self.terms, later.terms),
            published_at: later.published_at.or(self.published_at),
            account: later.account.or(self.account),
            labels: self.labels,
            ..later
        }
    }
}

/// One request for each post, with the later one's values and the terms of both.
/// Else two rows would undo each other at every add.
pub(crate) fn without_doubles(mut requests: Vec<WatchRequest>) -> Vec<WatchRequest> {
    // In place, since a list may be long: the first `keys.len()` requests are those that are kept.
    let mut keys = IndexSet::new();
    for at in 0..requests.len() {
        let later = take(&mut requests[at]);
        let (place, _) = keys.insert_full(later.key.clone());
        requests[place] = take(&mut requests[place]).followed_by(later);
    }
    requests.truncate(keys.len());
    requests
}
