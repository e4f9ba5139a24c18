//! Finds a post in a response by its platform's layouts.

use pubverify_messages::message;
use serde_json::Value;

use crate::{
    Counts, Post, Precision, Probe, State, Target,
    kit::time::parse_time,
    page::Page,
    spec::{
        Layout,
        source::{Scope, Sources, descend},
        template::{self, Vars},
    },
};

/// A response's own data: its JSON body, or the state that the platform embeds in its pages.
pub(crate) fn embedded_data(probe: &Probe, page: &Page<'_>) -> Value {
    let embedded = || {
        probe
            .data
            .0
            .iter()
            .find_map(|source| source.embedded_data(page))
    };
    page.json
        .is_none()
        .then(embedded)
        .flatten()
        .unwrap_or_default()
}

/// The scopes at each of `roots`; with no roots, the whole.
pub(crate) fn rooted<'a>(whole: Scope<'a>, roots: &[String], vars: &Vars) -> Vec<Scope<'a>> {
    if roots.is_empty() {
        return vec![whole];
    }
    let paths = roots
        .iter()
        .filter_map(|root| template::fill(root, |name| vars.get(name).cloned()));
    paths
        .flat_map(|path| descend(whole.data, &path))
        .map(|data| Scope { data, ..whole })
        .collect()
}

/// The post that the response shows, which may not be the target's.
pub(crate) fn find_post(target: &Target, whole: Scope<'_>) -> Option<Post> {
    let mut layouts = target
        .probe
        .layout
        .values()
        .filter(|layout| layout.kind.is_none() || layout.kind == target.kind);
    layouts.find_map(|layout| {
        rooted(whole, &layout.root, &target.vars)
            .into_iter()
            .find_map(|scope| read(&target.probe, layout, scope))
    })
}

fn read(probe: &Probe, layout: &Layout, scope: Scope<'_>) -> Option<Post> {
    layout.needs.all(scope).then_some(())?;
    let id = if layout.id_parts.is_empty() {
        probe.ids.normal(&layout.id.first(scope)?)?
    } else {
        layout
            .id_parts
            .iter()
            .map(|part| part.first(scope))
            .collect::<Option<Vec<_>>>()?
            .join("_")
    };
    let title = layout.title.first(scope);
    let restriction = probe
        .flag
        .values()
        .find_map(|flag| Some((flag.state, flag.evidence(scope, &[])?)));
    let is_withheld = restriction
        .as_ref()
        .is_some_and(|(state, _)| *state != State::Unknown);
    let body = layout
        .body
        .first(scope)
        .or_else(|| (is_withheld || layout.media.any(scope)).then(String::new))?;
    if title.is_none() && !layout.title.is_empty() && !is_withheld {
        return None;
    }
    let cautions = probe.caution.values();
    Some(Post {
        evidence: message!("probes-holds-post", status = scope.page.response.status, id),
        id: Some(id),
        headlines: title.iter().cloned().collect(),
        title,
        body,
        folded: layout.folded.any(scope),
        next_page: None,
        author: layout.author.first(scope),
        author_id: layout.author_id.first(scope),
        published_at: layout
            .published
            .values(scope)
            .find_map(|time| parse_time(&time, probe.utc_offset)),
        counts: counts(probe, layout, scope),
        has_outside_link: layout.outside_link.any(scope),
        restriction,
        warnings: cautions
            .filter_map(|marker| marker.evidence(scope, &[]))
            .collect(),
    })
}

fn counts(probe: &Probe, layout: &Layout, scope: Scope<'_>) -> Counts {
    let reaction = |sources: &Sources| {
        let mut count = sources.count(scope)?;
        if Some(count.value) == probe.count_ceiling {
            count.precision = Precision::AtLeast;
        }
        Some(count)
    };
    Counts {
        reads: layout.reads.count(scope),
        likes: reaction(&layout.likes),
        favorites: reaction(&layout.favorites),
        comments: reaction(&layout.comments),
        shares: reaction(&layout.shares),
        followers: layout.followers.count(scope),
    }
}
