//! Reads one response, always in the same order: a wall, else the post, else a notice, else unknown.
//!
//! Live pages are full of alarm words, so the wording of notices counts only when there is no post.

use pubverify_messages::{Message, message};
use url::Url;

use crate::{
    Obstacle, Presence, Probe, Response, State, Target, layout,
    page::Page,
    spec::{Road, source::SourceScope},
    web,
};

pub(crate) enum PageReading {
    Settled(Presence),
    /// The page sends its reader on.
    Moved(Url),
}

/// What a look wants of a response, besides the post.
#[derive(Clone, Copy)]
pub(crate) struct Sought<'a> {
    /// The title that the owner gave.
    pub title: Option<&'a str>,
    /// The text that the owner gave.
    pub text: Option<&'a str>,
    /// Whether the post may have another title.
    pub any_title: bool,
    /// Whether a term needs the post's [`Contents`](crate::Contents).
    pub contents: bool,
    /// Whether the response is the second page of a text, or a later one.
    pub is_further_page: bool,
}

/// Parses `response` and hands `reader` the page with its data.
pub(crate) fn with_scope<T>(
    probe: &Probe,
    response: &Response,
    reader: impl FnOnce(SourceScope<'_>) -> Result<T, Obstacle>,
) -> Result<T, Obstacle> {
    let page = Page::parse(response)?;
    let embedded = layout::embedded_data(probe, &page);
    reader(SourceScope {
        page: &page,
        data: page.json.as_ref().unwrap_or(&embedded),
    })
}

/// The wall that the page is, by the markers of `probe`.
fn wall(probe: &Probe, scope: SourceScope<'_>, has_post: bool) -> Option<Obstacle> {
    let notices: Vec<String> = if has_post {
        Vec::new()
    } else {
        probe.notice_in.values(scope).collect()
    };
    let mut walls = probe
        .wall
        .values()
        .filter(|wall| !(has_post && wall.unless_post));
    walls
        .find_map(|wall| wall.evidence(scope, &notices))
        .map(Obstacle::wall)
}

/// Why a response that is of no use is so: the wall, if it is one, else its status, else `otherwise`.
pub(crate) fn obstacle(
    probe: &Probe,
    scope: SourceScope<'_>,
    otherwise: impl Into<Message>,
) -> Obstacle {
    wall(probe, scope, false).unwrap_or_else(|| {
        status_obstacle(scope.page.response).unwrap_or_else(|| Obstacle::new(otherwise))
    })
}

fn status_obstacle(response: &Response) -> Option<Obstacle> {
    let status = response.status;
    match status {
        _ if response.is_ok() => None,
        401 | 407 => Some(Obstacle::wall(message!("http-login", status))),
        403 | 412 | 418 | 999 => Some(Obstacle::wall(message!("http-refused", status))),
        429 => Some(Obstacle::wall(message!("http-rate-limit"))),
        500..=599 => Some(Obstacle::new(message!("http-server-error", status))),
        _ => Some(Obstacle::new(message!("http-unexpected", status))),
    }
}

fn status_notice(response: &Response) -> Option<Presence> {
    let (state, evidence) = match response.status {
        404 => (State::NotFound, message!("http-not-found")),
        410 => (State::Removed, message!("http-gone")),
        451 => (State::Restricted, message!("http-withheld")),
        _ => return None,
    };
    Some(Presence::Absent(state, evidence))
}

pub(crate) fn absent(state: State, evidence: Message) -> Presence {
    match state {
        State::Unknown => Presence::Blocked(Obstacle::notice(evidence)),
        state => Presence::Absent(state, evidence),
    }
}

/// What `response` says about the target. `any_site` holds the walls that can stand before any platform.
pub(crate) fn read(
    target: &Target,
    any_site: &Probe,
    road: &Road,
    sought: Sought<'_>,
    response: &Response,
) -> PageReading {
    let reading = with_scope(&target.probe, response, |scope| {
        let mut reading = read_page(target, any_site, road, sought, scope)?;
        if let PageReading::Settled(Presence::Post(post)) = &mut reading
            && sought.contents
            && !road.endpoint
            && scope.page.json.is_none()
        {
            post.contents.read_page(scope.page);
        }
        Ok(reading)
    });
    reading.unwrap_or_else(|obstacle| PageReading::Settled(Presence::Blocked(obstacle)))
}

fn read_page(
    target: &Target,
    any_site: &Probe,
    road: &Road,
    sought: Sought<'_>,
    scope: SourceScope<'_>,
) -> Result<PageReading, Obstacle> {
    let (probe, response) = (&*target.probe, scope.page.response);
    let is_any_site = std::ptr::eq(probe, any_site);
    let unwalled = |has_post| {
        let common = || {
            (!is_any_site)
                .then(|| wall(any_site, scope, has_post))
                .flatten()
        };
        wall(probe, scope, has_post)
            .or_else(common)
            .map_or(Ok(()), Err)
    };
    unwalled(true)?;
    let seen = response
        .is_ok()
        .then(|| find_post(target, any_site, sought, scope))
        .flatten();
    if let Some(post @ PageReading::Settled(Presence::Post(_))) = seen {
        return Ok(post);
    }
    unwalled(false)?;
    if let Some(url) = probe
        .moved_to
        .first(scope)
        .and_then(|link| response.url.join(&link).ok())
    {
        return Ok(PageReading::Moved(url));
    }
    if let Some(notice) = notice(probe, scope) {
        return Ok(PageReading::Settled(notice));
    }
    // Only the link's own page is one that the probe for any site would have asked for.
    let falls_back = probe.else_any_site && !road.endpoint && !road.positive_only;
    if let Some(notice) = status_notice(response).filter(|_| !road.endpoint) {
        if response.status == 404
            && (probe.layout.is_empty() || falls_back)
            && web::shows_post(target, any_site, sought, scope.page)
        {
            return Err(Obstacle::new(message!("web-article-with-404")));
        }
        return Ok(PageReading::Settled(notice));
    }
    if is_any_site
        && matches!(response.status, 401 | 403)
        && let Some(private) = web::private_site(target, any_site, sought, scope.page)
    {
        return Ok(PageReading::Settled(private));
    }
    if seen.is_none() && falls_back && response.is_ok() {
        return Ok(read_unfamiliar(target, any_site, sought, scope));
    }
    seen.ok_or_else(|| {
        status_obstacle(response)
            .unwrap_or_else(|| Obstacle::unfamiliar(message!("page-unfamiliar")))
    })
}

/// By the platform's layouts or, where it has none, as on any site.
fn find_post(
    target: &Target,
    any_site: &Probe,
    sought: Sought<'_>,
    scope: SourceScope<'_>,
) -> Option<PageReading> {
    if target.probe.layout.is_empty() {
        return Some(web::read(target, any_site, sought, scope));
    }
    let post = layout::find_post(target, scope, sought.contents)?;
    let other = other_post(target, post.id.as_deref());
    Some(PageReading::Settled(
        other.unwrap_or_else(|| Presence::Post(Box::new(post))),
    ))
}

/// The mismatch, if `found` is the id of another post than the target.
fn other_post(target: &Target, found: Option<&str>) -> Option<Presence> {
    let (wanted, found) = (target.id.as_deref()?, found?);
    let evidence = || message!("page-other-post", found, wanted);
    (wanted != found).then(|| Presence::Absent(State::Mismatch, evidence()))
}

/// Reads a page in no known layout as any site's. What the platform's file does know of it comes first.
fn read_unfamiliar(
    target: &Target,
    any_site: &Probe,
    sought: Sought<'_>,
    scope: SourceScope<'_>,
) -> PageReading {
    let traces = layout::traces(target, scope);
    let other_at = |url: &Url| other_post(target, target.id_at(url).as_deref());
    let known = other_post(target, traces.id.as_deref())
        .or_else(|| other_at(&scope.page.response.url))
        .or_else(|| {
            traces
                .restriction
                .map(|(state, evidence)| absent(state, evidence))
        });
    if let Some(presence) = known {
        return PageReading::Settled(presence);
    }
    let presence = match web::read(target, any_site, sought, scope) {
        PageReading::Moved(url) => {
            return other_at(&url).map_or(PageReading::Moved(url), PageReading::Settled);
        }
        // Whatever text stands around the empty place is not the post's.
        PageReading::Settled(Presence::Post(_)) if traces.is_shell => {
            Presence::Blocked(Obstacle::unfamiliar(message!("page-unfamiliar")))
        }
        PageReading::Settled(Presence::Post(mut post)) => {
            post.warnings.push(message!("probes-read-as-any-site"));
            Presence::Post(post)
        }
        PageReading::Settled(Presence::Blocked(obstacle)) => Presence::Blocked(Obstacle {
            is_unfamiliar: !obstacle.is_wall,
            ..obstacle
        }),
        PageReading::Settled(absence) => absence,
    };
    PageReading::Settled(presence)
}

/// Whether one of the platform's own markers is on the response.
pub(crate) fn is_its_own(probe: &Probe, response: &Response) -> bool {
    with_scope(probe, response, |scope| {
        Ok(wall(probe, scope, false).is_some() || notice(probe, scope).is_some())
    })
    .unwrap_or(false)
}

fn notice(probe: &Probe, scope: SourceScope<'_>) -> Option<Presence> {
    // An overloaded server may send its not-found template too.
    if matches!(scope.page.response.status, 429 | 500..) {
        return None;
    }
    let notices: Vec<String> = probe.notice_in.values(scope).collect();
    probe
        .notice
        .values()
        .find_map(|notice| Some(absent(notice.state, notice.evidence(scope, &notices)?)))
}
