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
    /// What was handed in for the awaited post was a draft.
    pub is_draft: bool,
    /// The awaited post's account has no list that could be read.
    pub has_no_list: bool,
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
    /// For a post that has neither a title nor a text.
    pub job_title: Option<String>,
    pub labels: BTreeMap<String, String>,
    pub watch_for: Option<SignedDuration>,
    pub public_only: bool,
    /// Whether it leaves a cancel, and a title or a label that was corrected since, as they are.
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
            public_only: asked.public_only,
            ..self
        }
    }

    /// Names every field, so that a new one cannot be dropped here unnoticed.
    fn followed_by(self, later: Self) -> Self {
        let Self {
            title,
            text,
            terms,
            published_at,
            account,
            mut labels,
            public_only,
            // These are the same for one post, or for all of one add.
            key: _,
            url: _,
            awaiting_link: _,
            is_draft: _,
            has_no_list: _,
            origin: _,
            platform: _,
            post_id: _,
            replaces_terms: _,
            skip: _,
            asks_to_skip: _,
            browser: _,
            screenshots: _,
            added_by: _,
            job: _,
            job_title: _,
            watch_for: _,
            spares_corrections: _,
        } = self;
        labels.extend(later.labels);
        Self {
            title: later.title.or(title),
            text: later.text.or(text),
            terms: terms::joined(terms, later.terms),
            published_at: later.published_at.or(published_at),
            account: later.account.or(account),
            labels,
            public_only: later.public_only || public_only,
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
