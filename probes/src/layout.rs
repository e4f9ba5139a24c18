//! Finds a post in a response by its platform's layouts.

use pubverify_messages::{Message, message};
use serde_json::Value;

use crate::{
    Contents, Counts, Precision, Probe, ShownPost, State, Target,
    kit::time::parse_time,
    page::Page,
    spec::{
        Layout,
        source::{SourceScope, Sources, descend},
        template::{self, Vars},
    },
    terms,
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
pub(crate) fn rooted<'a>(
    whole: SourceScope<'a>,
    roots: &[String],
    vars: &Vars,
) -> Vec<SourceScope<'a>> {
    if roots.is_empty() {
        return vec![whole];
    }
    let paths = roots
        .iter()
        .filter_map(|root| template::fill(root, |name| vars.get(name).cloned()));
    paths
        .flat_map(|path| descend(whole.data, &path))
        .map(|data| SourceScope { data, ..whole })
        .collect()
}

/// The post that the response shows, which may not be the target's.
pub(crate) fn find_post(
    target: &Target,
    whole: SourceScope<'_>,
    with_contents: bool,
) -> Option<ShownPost> {
    places(target, whole).find_map(|(layout, scope)| {
        let mut post = read(&target.probe, layout, scope)?;
        if with_contents {
            post.contents =
                terms::in_layout(&post.body, &layout.body, &layout.links, scope, &target.url);
            let title = post.title.as_deref().unwrap_or("");
            post.contents.text.extend(["\n", title]);
        }
        Some(post)
    })
}

/// What the layouts still recognise on a page where none of them finds a whole post.
pub(crate) struct Traces {
    pub id: Option<String>,
    pub restriction: Option<(State, Message)>,
    /// Whether the place for the text is there, with nothing in it.
    pub is_shell: bool,
}

pub(crate) fn traces(target: &Target, whole: SourceScope<'_>) -> Traces {
    let probe = &target.probe;
    let places = || places(target, whole);
    let bodies: Vec<String> = places()
        .flat_map(|(layout, scope)| layout.body.values(scope))
        .collect();
    Traces {
        id: places().find_map(|(layout, scope)| id(probe, layout, scope)),
        restriction: places().find_map(|(_, scope)| restriction(probe, scope)),
        is_shell: !bodies.is_empty() && bodies.iter().all(String::is_empty),
    }
}

/// Each layout for the target's kind of post, with each scope that it is read in.
fn places<'a>(
    target: &'a Target,
    whole: SourceScope<'a>,
) -> impl Iterator<Item = (&'a Layout, SourceScope<'a>)> {
    let layouts = target.probe.layout.values();
    layouts
        .filter(|layout| layout.kind.is_none() || layout.kind == target.kind)
        .flat_map(move |layout| {
            let scopes = rooted(whole, &layout.root, &target.vars);
            scopes.into_iter().map(move |scope| (layout, scope))
        })
}

fn id(probe: &Probe, layout: &Layout, scope: SourceScope<'_>) -> Option<String> {
    if layout.id_parts.is_empty() {
        return probe.ids.normal(&layout.id.first(scope)?);
    }
    let parts = layout.id_parts.iter().map(|part| part.first(scope));
    Some(parts.collect::<Option<Vec<_>>>()?.join("_"))
}

fn restriction(probe: &Probe, scope: SourceScope<'_>) -> Option<(State, Message)> {
    let mut flags = probe.flag.values();
    flags.find_map(|flag| Some((flag.state, flag.evidence(scope, &[])?)))
}

fn read(probe: &Probe, layout: &Layout, scope: SourceScope<'_>) -> Option<ShownPost> {
    layout.needs.all(scope).then_some(())?;
    let id = id(probe, layout, scope)?;
    let title = layout.title.first(scope);
    let restriction = restriction(probe, scope);
    let is_withheld = restriction
        .as_ref()
        .is_some_and(|(state, _)| *state != State::Unknown);
    let has_media = layout.media.any(scope);
    let body = layout
        .body
        .first(scope)
        .or_else(|| (is_withheld || has_media).then(String::new))?;
    if title.is_none() && !layout.title.is_empty() && !is_withheld {
        return None;
    }
    let cautions = probe.caution.values();
    Some(ShownPost {
        evidence: message!("probes-holds-post", status = scope.page.response.status, id),
        id: Some(id),
        declared_id: None,
        headlines: title.iter().cloned().collect(),
        title,
        body,
        folded: layout.folded.any(scope),
        has_media,
        next_page: None,
        contents: Contents::default(),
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

fn counts(probe: &Probe, layout: &Layout, scope: SourceScope<'_>) -> Counts {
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
