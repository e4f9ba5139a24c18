//! From a page's signs to what stands at the post's address.

use pubverify_messages::{Message, message};

use super::{
    Skim,
    amount::SHORT_TEXT,
    gate::{self, Gate},
    identity,
    kind::{self, Kind},
    next_page,
    signs::{DOUBTFUL_GATE, LEAST_IDENTITY, PROOF, SURE_GATE, Sign, Tally},
};
use crate::{
    Obstacle, Post, Presence, Probe, State,
    kit::{excerpt, title::stands_in},
    read::{Reading, absent},
    spec::source::Scope,
};

pub(super) fn judge(skim: &Skim<'_>, any_site: &Probe, scope: Scope<'_>) -> Reading {
    let kind_signs = kind::signs(skim);
    let kind = Kind::of(skim, &kind_signs);
    let identity = identity::signs(skim);
    let gate = gate::find(skim);
    let headline = skim
        .headline
        .map(|at| excerpt(&skim.outline.blocks[at].text));
    let (letters, headline) = (skim.body.letters, headline.unwrap_or_default());
    tracing::debug!(
        "page: {kind:?}, with {letters} letters of text under the headline {headline:?}"
    );
    tracing::debug!("kind: {kind_signs}");
    tracing::debug!("identity: {identity} (needs {LEAST_IDENTITY:+}, and {PROOF:+} with kind)");
    tracing::debug!(
        "gate: {} (doubtful at {DOUBTFUL_GATE:+}, sure at {SURE_GATE:+})",
        gate.signs
    );

    // Under no headline at all, a given title can be neither confirmed nor denied.
    let is_comparable = skim.title.is_none() || !skim.headlines().is_empty();
    let is_a_post = kind == Kind::Text
        && is_comparable
        && (proves(&kind_signs, &identity) || is_another_post(skim, &kind_signs, &identity));
    let flag = any_site
        .flag
        .values()
        .find_map(|flag| Some((flag.state, flag.evidence(scope, &[])?)));
    // A login page calls on its reader too, and is no sign that the post is behind it.
    let guards_a_post = is_a_post || skim.titled.in_head || gate.signs.has(Sign::GateWording);
    let is_gated = guards_a_post && gate.signs.sum() >= SURE_GATE;
    let restriction = flag.or_else(|| is_gated.then(|| (State::Restricted, stops_at(&gate))));

    let presence = match restriction {
        None if is_a_post && gate.signs.sum() >= DOUBTFUL_GATE => Presence::Blocked(Obstacle::new(
            message!("web-may-be-cut", cause = stops_at(&gate)),
        )),
        _ if is_a_post => Presence::Post(Box::new(post(skim, scope, restriction))),
        Some((state, evidence)) => absent(state, evidence),
        None => return no_post(skim, kind, &kind_signs, &identity),
    };
    Reading::Settled(presence)
}

fn proves(kind_signs: &Tally, identity: &Tally) -> bool {
    identity.sum() >= LEAST_IDENTITY && kind_signs.sum() + identity.sum() >= PROOF
}

/// Error pages are often set as articles, and some make a headline of the address. So this asks for
/// a text that none of them has, and for the given title or else twice the usual proof.
pub(super) fn is_surely_the_post(skim: &Skim<'_>) -> bool {
    let (kind_signs, identity) = (kind::signs(skim), identity::signs(skim));
    let is_named = match skim.title {
        Some(_) => skim.titled.wording.is_some(),
        None => kind_signs.sum() + identity.sum() >= 2 * PROOF,
    };
    is_named
        && skim.notice.is_none()
        && kind_signs.has(Sign::Passage)
        && proves(&kind_signs, &identity)
}

/// Whether the page is plainly an article, under another title than the given one.
fn is_another_post(skim: &Skim<'_>, kind_signs: &Tally, identity: &Tally) -> bool {
    let differs = |title: &str| {
        !skim
            .headlines()
            .iter()
            .any(|headline| stands_in(title, headline))
    };
    kind_signs.sum() >= PROOF
        && !identity.has_any(&[Sign::FrontPageAddress, Sign::CanonicalIsAbove])
        && skim.title.is_some_and(differs)
}

fn stops_at(gate: &Gate<'_>) -> Message {
    match gate.call {
        _ if gate.signs.has(Sign::PasswordEndsText) => message!("web-stops-at-password"),
        Some(call) => message!("web-stops-at", words = excerpt(&call.text)),
        None => message!("web-declared-locked"),
    }
}

fn post(skim: &Skim<'_>, scope: Scope<'_>, restriction: Option<(State, Message)>) -> Post {
    let Skim {
        declared, words, ..
    } = skim;
    let headlines = skim.headlines();
    let mut counts = declared.counts;
    counts.likes = counts.likes.or(words.likes.count(scope));
    counts.comments = counts.comments.or(words.comments.count(scope));
    Post {
        title: headlines.first().cloned(),
        headlines,
        body: skim.body.text(&skim.outline),
        next_page: next_page::find(skim.page, words),
        author: declared.author.clone(),
        published_at: declared.published_at,
        counts,
        restriction,
        evidence: message!(
            "web-article",
            status = skim.page.response.status,
            letters = skim.body.letters
        ),
        warnings: declared
            .noindex
            .then(|| message!("web-noindex"))
            .into_iter()
            .collect(),
        ..Post::default()
    }
}

fn no_post(skim: &Skim<'_>, kind: Kind, kind_signs: &Tally, identity: &Tally) -> Reading {
    if let Some(notice) = &skim.notice {
        let evidence = message!("web-page-says", words = excerpt(&notice.text));
        return Reading::Settled(absent(notice.state, evidence));
    }
    if let Some(refresh) = &skim.declared.refresh
        && skim.body.letters < SHORT_TEXT
    {
        return Reading::Moved(refresh.to.clone());
    }
    let is_teased = identity.has_any(&[Sign::TitleIsALink, Sign::TitleIsTeased]);
    let names_another = identity.has_any(&[Sign::CanonicalIsAbove, Sign::CanonicalIsAnotherPage]);
    let obstacle = match (
        Kind::if_no_article(skim, kind_signs).unwrap_or(kind),
        &skim.declared.canonical,
    ) {
        _ if is_teased => Obstacle::new(message!("web-only-teased")),
        (Kind::Form, _) => Obstacle::wall(message!("web-login-form")),
        (Kind::Listing, _) => Obstacle::new(message!("web-listing")),
        (Kind::Shell, _) if skim.titled.wording.is_some() => {
            Obstacle::needs_browser(message!("web-title-without-text"))
        }
        (Kind::Shell, _) => Obstacle::needs_browser(message!("web-no-text")),
        (_, Some(canonical)) if names_another => {
            Obstacle::new(message!("web-names-another", url = canonical.as_str()))
        }
        _ if skim.title.is_some() => Obstacle::new(message!("web-unproven-titled")),
        _ => Obstacle::new(message!("web-unproven")),
    };
    Reading::Settled(Presence::Blocked(obstacle))
}
