//! Reads one response, always in the same order: a wall, else the post, else a notice, else unknown.
//!
//! Live pages are full of alarm words, so the wording of notices counts only when there is no post.

use pubverify_messages::Message;
use url::Url;

use crate::{
    Obstacle, Presence, Probe, Response, State, Target, layout,
    page::Page,
    spec::{Road, source::Scope},
    web,
};

pub(crate) enum Reading {
    Settled(Presence),
    /// The page sends its reader on.
    Moved(Url),
}

/// Parses `response` and hands `reader` the page with its data.
pub(crate) fn with_scope<T>(
    probe: &Probe,
    response: &Response,
    reader: impl FnOnce(Scope<'_>) -> Result<T, Obstacle>,
) -> Result<T, Obstacle> {
    let page = Page::parse(response)?;
    let embedded = layout::embedded_data(probe, &page);
    reader(Scope {
        page: &page,
        data: page.json.as_ref().unwrap_or(&embedded),
    })
}

/// The wall that the page is, by the markers of `probe`.
fn wall(probe: &Probe, scope: Scope<'_>, has_post: bool) -> Option<Obstacle> {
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
        .find_map(|wall| wall.seen(scope, &notices))
        .map(Obstacle::wall)
}

/// Why a response that is of no use is so: the wall, if it is one, else its status, else `otherwise`.
pub(crate) fn obstacle(probe: &Probe, scope: Scope<'_>, otherwise: impl Into<Message>) -> Obstacle {
    wall(probe, scope, false).unwrap_or_else(|| {
        status_obstacle(scope.page.response).unwrap_or_else(|| Obstacle::new(otherwise))
    })
}

fn status_obstacle(response: &Response) -> Option<Obstacle> {
    let status = response.status;
    match status {
        _ if response.is_ok() => None,
        401 | 407 => Some(Obstacle::wall(format!(
            "a login is demanded (HTTP {status})"
        ))),
        403 | 412 | 418 | 999 => Some(Obstacle::wall(format!(
            "the site refused the request (HTTP {status})"
        ))),
        429 => Some(Obstacle::wall("the site's rate limit (HTTP 429)")),
        500..=599 => Some(Obstacle::new(format!("a server error (HTTP {status})"))),
        _ => Some(Obstacle::new(format!("an unexpected HTTP {status}"))),
    }
}

fn status_notice(response: &Response) -> Option<Presence> {
    let (state, evidence) = match response.status {
        404 => (State::NotFound, "HTTP 404"),
        410 => (
            State::Removed,
            "the site says that it is gone for good (HTTP 410)",
        ),
        451 => (State::Restricted, "withheld for legal reasons (HTTP 451)"),
        _ => return None,
    };
    Some(Presence::Absent(state, evidence.into()))
}

pub(crate) fn absent(state: State, evidence: String) -> Presence {
    match state {
        State::Unknown => Presence::Blocked(Obstacle::new(evidence)),
        state => Presence::Absent(state, evidence.into()),
    }
}

/// What `response` says about the target. `any_site` holds the walls that can stand before any platform.
pub(crate) fn read(
    target: &Target,
    any_site: &Probe,
    road: &Road,
    title: Option<&str>,
    response: &Response,
) -> Reading {
    let probe = &*target.probe;
    let reading = with_scope(probe, response, |scope| {
        if let Some(wall) = wall(probe, scope, true)
            .or_else(|| wall(any_site, scope, true).filter(|_| !std::ptr::eq(probe, any_site)))
        {
            return Err(wall);
        }
        let seen = match response.is_ok() {
            false => None,
            true if probe.layout.is_empty() => Some(web::read(target, any_site, title, scope)),
            true => layout::find_post(target, scope).map(|post| {
                Reading::Settled(match (&target.id, &post.id) {
                    (Some(wanted), Some(found)) if wanted != found => Presence::Absent(
                        State::Mismatch,
                        format!("the link shows post {found}, not {wanted}").into(),
                    ),
                    _ => Presence::Post(Box::new(post)),
                })
            }),
        };
        if let Some(post @ Reading::Settled(Presence::Post(_))) = seen {
            return Ok(post);
        }
        if let Some(wall) = wall(probe, scope, false).or_else(|| wall(any_site, scope, false)) {
            return Err(wall);
        }
        let moved = probe
            .moved_to
            .first(scope)
            .and_then(|link| response.url.join(&link).ok());
        let notice =
            || notice(probe, scope).or_else(|| status_notice(response).filter(|_| !road.endpoint));
        moved
            .map(Reading::Moved)
            .or_else(|| notice().map(Reading::Settled))
            .or(seen)
            .ok_or_else(|| {
                status_obstacle(response).unwrap_or_else(|| Obstacle {
                    is_unfamiliar: true,
                    ..Obstacle::new("an empty page, or a layout that pubverify does not know")
                })
            })
    });
    reading.unwrap_or_else(|obstacle| Reading::Settled(Presence::Blocked(obstacle)))
}

/// Whether one of the platform's own markers is on the response.
pub(crate) fn is_its_own(probe: &Probe, response: &Response) -> bool {
    with_scope(probe, response, |scope| {
        Ok(wall(probe, scope, false).is_some() || notice(probe, scope).is_some())
    })
    .unwrap_or(false)
}

fn notice(probe: &Probe, scope: Scope<'_>) -> Option<Presence> {
    // An overloaded server may send its not-found template too.
    if matches!(scope.page.response.status, 429 | 500..) {
        return None;
    }
    let notices: Vec<String> = probe.notice_in.values(scope).collect();
    probe
        .notice
        .values()
        .find_map(|notice| Some(absent(notice.state, notice.seen(scope, &notices)?)))
}
