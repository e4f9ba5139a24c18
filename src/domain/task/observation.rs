//! A look as the state machine needs it.

use pubverify_probes::{Findings, Presence, State};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    baseline::Baseline,
    contact::{self, Exchanges, PageFingerprint, Symptom},
    fingerprint::Fingerprint,
};
use crate::domain::{display_as_json_name, verdict::Verdict, words};

/// Where a look's responses came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LookSource {
    #[default]
    Http,
    Browser,
    /// A recording that the owner supplied.
    Har,
}

display_as_json_name!(LookSource);

/// What a look at another verified post on the host found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Readable,
    Missing,
    /// The very page that stands in the place of the post in doubt.
    SamePage,
}

/// A verdict, and what else its page gave away.
#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub verdict: Verdict,
    pub source: LookSource,
    /// How it failed to reach a site, if it reached none.
    pub(super) silence: Option<Symptom>,
    /// The page that came back, unless the post on it proved itself.
    pub(super) page: Option<PageFingerprint>,
    /// What a look at another verified post on the host found.
    pub control: Option<Control>,
    /// Whether a post was there, as opposed to a notice or another post's id.
    pub has_post: bool,
    /// A flag of the post's own that keeps readers from it.
    pub restriction: Option<State>,
    pub has_outside_link: bool,
    pub was_walled: bool,
    pub was_unfamiliar: bool,
    /// Whether its page answered well and with no wall, and showed neither the post nor a "no".
    pub(super) was_blank: bool,
    /// The road that settled it.
    pub(super) road: Option<String>,
    /// Whether it rests on a cached or unreliable road alone.
    pub(super) rests_on_cache: bool,
    pub body_sha256: Option<String>,
    pub(super) fingerprint: Option<Fingerprint>,
    pub(super) baseline: Baseline,
}

impl Observation {
    pub fn new(
        verdict: Verdict,
        findings: &Findings,
        exchanges: &Exchanges<'_>,
        source: LookSource,
    ) -> Self {
        let (post, obstacle) = match &findings.presence {
            Presence::Post(post) => (Some(post), None),
            Presence::Blocked(obstacle) => (None, Some(obstacle)),
            Presence::Absent(..) => (None, None),
        };
        let was_walled = obstacle.is_some_and(|obstacle| obstacle.is_wall);
        let fingerprint = post
            .filter(|post| !post.folded)
            .and_then(|post| Fingerprint::of(&post.body));
        let rests_on_cache = findings.caveat.is_some();
        let mut responses = exchanges.iter().map_while(|(_, reply)| reply.as_ref().ok());
        let landing = responses.find(|response| !(300..400).contains(&response.status));
        // A platform's own ids say more than its addresses do.
        let redirected_to = landing
            .map(|response| &response.url)
            .filter(|&url| verdict.post_id.is_none() && *url != exchanges[0].0.url);
        let baseline = post.map_or_else(Baseline::default, |post| {
            Baseline::of(post, !post.folded && !rests_on_cache, redirected_to)
        });
        // Most looks find a post that proves itself, and their pages need no comparing.
        let is_proven = verdict.state == State::Live
            && (verdict.post_id.is_some() || findings.title.is_some() || findings.text.is_some());
        let url = &findings.target.url;
        let silence = contact::silence(url, exchanges).filter(|_| !is_proven && !was_walled);
        let page = (!is_proven && silence.is_none())
            .then(|| PageFingerprint::of(url, exchanges, fingerprint.clone(), was_walled))
            .flatten();
        Self {
            source: match source {
                LookSource::Http if verdict.browser => LookSource::Browser,
                source => source,
            },
            silence,
            page,
            control: None,
            has_post: post.is_some(),
            restriction: post.and_then(|post| Some(post.restriction.as_ref()?.0)),
            has_outside_link: post.is_some_and(|post| post.has_outside_link),
            was_walled,
            was_unfamiliar: obstacle.is_some_and(|obstacle| obstacle.is_unfamiliar),
            was_blank: verdict.state == State::Unknown
                && !was_walled
                && landing.is_some_and(|response| response.status == 200),
            road: findings.road.clone(),
            rests_on_cache,
            body_sha256: post.map(|post| words::hex(&Sha256::digest(&post.body))),
            fingerprint,
            baseline,
            verdict,
        }
    }

    /// Whether the post could be read by its link, whatever its listing said.
    pub fn is_readable(&self) -> bool {
        matches!(self.verdict.state, State::Live | State::Hidden)
    }
}
