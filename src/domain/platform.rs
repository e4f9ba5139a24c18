//! What a post on one platform must reach, and when it is looked at.

use std::sync::Arc;

use jiff::SignedDuration;
use pubverify_probes::{LazyProbe, Listing};

use super::message::Message;

/// One platform's terminal state, schedule and pace.
#[derive(Clone, Debug)]
pub(crate) struct Platform {
    pub name: String,
    pub label: Message,
    /// For each host; 0 is unpaced.
    pub requests_per_second: f64,
    pub first_look: SignedDuration,
    pub poll_every: SignedDuration,
    /// How long a live post may be missing from its listing.
    pub grace: SignedDuration,
    pub deadline: SignedDuration,
    /// How long its review takes at most, where a post is unreachable until then.
    pub review_within: Option<SignedDuration>,
    pub skip: Vec<Listing>,
    /// Whether a browser may be used. With `None`, that depends on whether one helps here and is at hand.
    pub browser: Option<bool>,
    pub probe: Arc<LazyProbe>,
}

impl Platform {
    /// What people call it.
    pub fn label(&self) -> Message {
        self.label.clone()
    }
}
