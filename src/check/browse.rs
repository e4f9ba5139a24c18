//! A second look, through a browser, when plain requests met a wall or an empty shell.

use pubverify_probes::{Answer, Findings, Look, Obstacle, Presence, Reply, Request, Step};

use super::Checker;
use crate::fetch::{Visit, browser::Tab};

/// The obstacle that a browser might get past.
pub(super) fn obstacle(findings: &mut Findings) -> Option<&mut Obstacle> {
    if let Presence::Blocked(obstacle) = &mut findings.presence {
        return Some(obstacle);
    }
    [&mut findings.text, &mut findings.listing]
        .into_iter()
        .flatten()
        .find_map(|outcome| match outcome {
            Answer::Unknown(obstacle) if obstacle.is_wall => Some(obstacle),
            _ => None,
        })
}

impl Checker {
    /// Every request of the look is a navigation in one tab, so later ones have the guest cookies of earlier ones.
    pub(super) async fn browse(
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
            let (look, reply) = self.load(&mut tab, look, &request).await?;
            let reply = visit.keep_drawn(request, reply);
            step = self.parse(move || look.advance(reply)).await?;
        };
        (visit.was_private, visit.pauses) = tab.close();
        Ok(findings)
    }

    /// Waits while the page is a wall or a shell that may still give way. A page that is still busy can prove a post, but not its absence.
    async fn load(
        &self,
        tab: &mut Tab,
        mut look: Box<Look>,
        request: &Request,
    ) -> Result<(Box<Look>, Reply), Obstacle> {
        let mut reply = Err(Obstacle::new("the browser showed no page"));
        if let Err(obstacle) = tab.go_to(request, look.platform()).await {
            return Ok((look, Err(obstacle)));
        }
        loop {
            let drawn = match tab.next_drawn().await {
                Ok(Some(drawn)) => drawn,
                Ok(None) => return Ok((look, reply)),
                Err(obstacle) => return Ok((look, Err(obstacle))),
            };
            let (has_settled, response, shows_post);
            (has_settled, shows_post, response, look) = self
                .parse(move || {
                    (
                        drawn.has_settled,
                        look.shows_post(&drawn.response),
                        drawn.response,
                        look,
                    )
                })
                .await?;
            if shows_post == Some(true) || (has_settled && shows_post.is_some()) {
                return Ok((look, Ok(response)));
            } else if has_settled {
                reply = Ok(response);
            }
        }
    }
}
