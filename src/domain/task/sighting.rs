//! A look as the state machine needs it, and as it is kept.

use crate::domain::message::Message;
use jiff::Timestamp;
use pubverify_probes::{Counts, Findings, Presence, State};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{TaskStatus, fingerprint::Fingerprint};
use crate::domain::{display_as_json_name, verdict::Verdict, words};

/// Where a look's responses came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    #[default]
    Http,
    Browser,
    /// A recording that the owner supplied.
    Har,
}

display_as_json_name!(Source);

/// A verdict, and what else its page gave away.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub verdict: Verdict,
    pub source: Source,
    /// Whether a post was there, as opposed to a notice or another post's id.
    pub has_post: bool,
    pub has_outside_link: bool,
    pub was_walled: bool,
    pub was_unfamiliar: bool,
    pub body_sha256: Option<String>,
    pub(super) fingerprint: Option<Fingerprint>,
}

impl Sighting {
    pub fn new(verdict: &Verdict, findings: &Findings, source: Source) -> Self {
        let post = if let Presence::Post(post) = &findings.presence {
            Some(post)
        } else {
            None
        };
        Self {
            verdict: verdict.clone(),
            source: if verdict.browser && source == Source::Http {
                Source::Browser
            } else {
                source
            },
            has_post: post.is_some(),
            has_outside_link: post.is_some_and(|post| post.has_outside_link),
            was_walled: matches!(&findings.presence, Presence::Blocked(obstacle) if obstacle.is_wall),
            was_unfamiliar: matches!(&findings.presence, Presence::Blocked(obstacle) if obstacle.is_unfamiliar),
            body_sha256: post.map(|post| words::hex(&Sha256::digest(&post.body))),
            fingerprint: post
                .filter(|post| !post.folded)
                .and_then(|post| Fingerprint::of(&post.body)),
        }
    }

    /// Whether the post could be read by its link, whatever its listing said.
    pub fn is_readable(&self) -> bool {
        matches!(self.verdict.state, State::Live | State::Hidden)
    }
}

/// A look as it is stored and shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LookRecord {
    pub at: Timestamp,
    pub state: State,
    /// The task's status after it.
    pub status: TaskStatus,
    /// Whether it found the verified post still there.
    pub confirmed: bool,
    pub held: bool,
    pub source: Source,
    pub title: Option<String>,
    pub body_sha256: Option<String>,
    pub reason: Message,
    pub counts: Counts,
}
