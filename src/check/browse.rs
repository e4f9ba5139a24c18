//! A second look, through a browser, when plain requests met a wall or an empty shell.

use pubverify_probes::{Answer, Findings, Obstacle, Presence, Reply, Request, Response, Step};

use super::{CheckSubject, Checker};
use crate::{
    domain::message::{Message, message},
    fetch::{FetchOptions, Visit, browser::Tab},
};

/// The obstacle that a browser might get past.
fn obstacle(findings: &mut Findings) -> Option<&mut Obstacle> {
    if let Presence::Blocked(obstacle) = &mut findings.presence {
        return Some(obstacle);
    }
    let terms = &mut findings.terms;
    [
        &mut findings.text,
        &mut terms.mention,
        &mut terms.link,
        &mut findings.listing,
    ]
    .into_iter()
    .flatten()
    .find_map(|outcome| match outcome {
        Answer::Unknown(obstacle) if obstacle.is_wall || obstacle.needs_browser => Some(obstacle),
        _ => None,
    })
}

impl Checker {
    /// Unasked, a browser runs a site's scripts only at a wall that it is known to pass, and only in its sandbox.
    pub(super) fn may_browse(
        &self,
        platform: &str,
        asked: Option<bool>,
        obstacle: &Obstacle,
    ) -> bool {
        let platform = self.config.platforms.get(platform);
        asked.or(platform.browser).unwrap_or_else(|| {
            obstacle.is_wall
                && platform.probe.browser_helps
                && self.network.browser.is_installed_with_sandbox()
        })
    }

    /// Whether a browser's findings and visit have replaced those of plain requests.
    pub(super) async fn look_again<'a>(
        &'a self,
        subject: &CheckSubject,
        access: FetchOptions,
        findings: &mut Findings,
        visit: &mut Visit<'a>,
    ) -> bool {
        let had_post = findings.post().is_some();
        let platform = findings.target.platform.clone();
        let Some(obstacle) = obstacle(findings)
            .filter(|obstacle| self.may_browse(&platform, subject.asked.browser, obstacle))
        else {
            return false;
        };
        let public_only = access.public_only || !visit.was_private;
        let mut second = Visit::new(&self.network, access);
        let browsed = self
            .browse(self.start(subject, true), &mut second, public_only)
            .await;
        obstacle.browser_failed = true;
        match browsed {
            // What plain requests have shown is not given up for a browser that saw less.
            Ok(seen) if had_post && seen.obstacle().is_some() => false,
            Ok(seen) => {
                *findings = seen;
                *visit = second;
                true
            }
            Err(failure) => {
                obstacle.cause = Message::clauses([&obstacle.cause, &failure.cause]);
                false
            }
        }
    }

    /// Every request of the look is made in one tab, so later ones have the guest cookies of earlier ones.
    async fn browse(
        &self,
        mut step: Step,
        visit: &mut Visit<'_>,
        public_only: bool,
    ) -> Result<Findings, Obstacle> {
        let mut tab = Tab::open(&self.network, public_only).await?;
        let findings = loop {
            let (look, request) = match step {
                Step::Ask(look, request) => (look, request),
                Step::Done(findings) => break *findings,
            };
            let platform = look.platform().to_owned();
            let loading = self.load(&mut tab, &request, &platform, look, |look, page| {
                look.shows_post(page)
            });
            let (look, reply) = loading.await?;
            let reply = visit.keep_drawn(request, reply);
            step = self.parse(move || look.advance(reply)).await?;
        };
        (visit.was_private, visit.pauses) = tab.close();
        Ok(findings)
    }

    /// Waits while the page is a wall or a shell that may still give way.
    ///
    /// `shows` says whether a page has what `look` waits for, or lacks it, or neither. A page that is
    /// still busy can prove a post, but not its absence.
    pub(super) async fn load<L: Send + 'static>(
        &self,
        tab: &mut Tab,
        request: &Request,
        platform: &str,
        mut look: L,
        shows: fn(&L, &Response) -> Option<bool>,
    ) -> Result<(L, Reply), Obstacle> {
        if request.is_script_call() {
            return Ok((look, tab.call_from_page(request, platform).await));
        }
        let mut reply = Err(Obstacle::new(message!("fetch-browser-no-page")));
        if let Err(obstacle) = tab.go_to(request, platform).await {
            return Ok((look, Err(obstacle)));
        }
        loop {
            let drawn = match tab.next_drawn().await {
                Ok(Some(drawn)) => drawn,
                Ok(None) => return Ok((look, reply)),
                Err(obstacle) => return Ok((look, Err(obstacle))),
            };
            let read = move || (shows(&look, &drawn.response), look, drawn);
            let (shows_post, same_look, drawn) = self.parse(read).await?;
            look = same_look;
            if shows_post == Some(true) || (drawn.has_settled && shows_post.is_some()) {
                return Ok((look, Ok(drawn.response)));
            }
            if drawn.has_settled {
                reply = Ok(drawn.response);
            }
        }
    }
}
