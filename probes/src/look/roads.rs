//! Tries a post's roads in turn, and follows it where a link or a page leads on.

use std::sync::Arc;

use pubverify_messages::message;
use url::Url;

use super::{Awaited, Look, Step, roads_named};
use crate::{
    Obstacle, Presence, Request, Response, Target, fragment,
    kit::quote,
    read::{PageReading, is_its_own, obstacle, with_scope},
    spec::Road,
};

/// Refreshes and short links, on top of HTTP's own redirects.
const MOST_MOVES: usize = 10;
/// In seconds. A later one ends a visit that has gone idle, and says nothing of the post.
const LONGEST_REFRESH: u32 = 15;

impl Look {
    pub(super) fn next_road(mut self: Box<Self>) -> Step {
        while let Some(road) = self.roads.pop_front() {
            if let Some(request) = road.request(&self.findings.target.vars) {
                return self.ask(request, Awaited::Post(road));
            }
        }
        if let Some(obstacle) = self.obstacle.take() {
            self.findings.presence = Presence::Blocked(obstacle);
        }
        self.finish()
    }

    /// Keeps the first notice, else the first wall, else the first obstacle, and tries the next road.
    pub(super) fn blocked(mut self: Box<Self>, obstacle: Obstacle) -> Step {
        let rank = |obstacle: &Obstacle| (obstacle.is_notice, obstacle.is_wall);
        let says_more = |first: &Obstacle| rank(&obstacle) > rank(first);
        if self.obstacle.as_ref().is_none_or(says_more) {
            self.obstacle = Some(obstacle);
        }
        self.next_road()
    }

    /// Takes the values that later roads need, such as the account behind a handle.
    pub(super) fn look_up(mut self: Box<Self>, road: &Road, response: &Response) -> Step {
        let probe = &self.findings.target.probe;
        let found = with_scope(probe, response, |scope| {
            let values: Option<Vec<_>> = (road.finds.iter())
                .map(|(name, sources)| Some((name.clone(), sources.first(scope)?)))
                .collect();
            values
                .filter(|_| response.is_ok())
                .ok_or_else(|| obstacle(probe, scope, message!("probes-look-up-empty")))
        });
        match found {
            Ok(values) => {
                self.findings.target.vars.extend(values);
                self.next_road()
            }
            Err(obstacle) => match self.read(&self.findings.target, road, response) {
                PageReading::Settled(notice @ Presence::Absent(..)) if !road.positive_only => {
                    self.settle(notice)
                }
                _ => self.blocked(obstacle),
            },
        }
    }

    /// The post that a link with no id of its own turned out to lead to.
    pub(super) fn revealed(
        &self,
        road: &Road,
        response: &Response,
    ) -> Option<Result<Target, Obstacle>> {
        let current = &self.findings.target;
        if current.id.is_some() || road.endpoint || self.before_fallback.is_some() {
            return None;
        }
        let post_on_the_way = response
            .stops()
            .filter_map(|url| self.catalogue.identify(url).ok())
            .filter(|stop| !Arc::ptr_eq(&stop.probe, &self.catalogue.web))
            .find(|stop| stop.id.is_some() || stop.platform != current.platform);
        if let Some(post) = post_on_the_way {
            return Some(Ok(post));
        }
        match self.catalogue.identify(&response.url) {
            Ok(landed) => (landed.platform != current.platform).then_some(Ok(landed)),
            Err(_) if self.catalogue.serving(&response.url).0 == current.platform => None,
            // It was added as any site's page, before its site had a file.
            Err(_) if response.trail.is_empty() && response.url == current.url => None,
            Err(refusal) => {
                let url = quote(response.url.as_str());
                let cause = message!("probes-link-leads-to", url, refusal = refusal.0);
                Some(Err(Obstacle::new(cause)))
            }
        }
    }

    pub(super) fn read_road(mut self: Box<Self>, road: Road, response: Response) -> Step {
        if self.moves > MOST_MOVES {
            let cause = message!("probes-endless-moves", limit = MOST_MOVES);
            return self.blocked(Obstacle::new(cause));
        }
        let probe = &self.findings.target.probe;
        self.is_recognised |= probe.any_host && is_its_own(probe, &response);
        match self.revealed(&road, &response) {
            Some(Ok(target)) => return self.switch_to(target, response),
            Some(Err(obstacle)) => return self.blocked(obstacle),
            None => self.take_spelling(&response),
        }
        let part = self.read_post(&self.findings.target, &road, &response);
        let presence = match part.reading {
            PageReading::Settled(presence) => presence,
            PageReading::Moved(url) => {
                if self.findings.target.id.take().is_some() {
                    let warning = message!("probes-post-moved", url = url.as_str());
                    self.findings.warnings.push(warning);
                }
                return self.follow(road, url);
            }
        };
        if let Some(url) = refreshes_to(&response, &presence) {
            return self.follow(road, url);
        }
        let is_positive_only =
            road.positive_only || (road.positive_only_in_browser && self.expected.by_browser);
        match presence {
            Presence::Blocked(obstacle) => self.blocked(obstacle),
            Presence::Absent(_, evidence) if is_positive_only => {
                self.blocked(Obstacle::new(evidence))
            }
            Presence::Post(post)
                if road.warning.is_some() && post.restriction.is_none() && self.disputes(&road) =>
            {
                self.pass_over_cached()
            }
            presence => {
                self.is_reply = part.is_reply;
                self.findings.road = Some(road.name);
                self.findings.caveat = road.warning.map(Into::into);
                self.findings.warnings.extend(self.findings.caveat.clone());
                self.settle(presence)
            }
        }
    }

    /// Whether another road has withheld the post, in this look or an earlier one.
    fn disputes(&self, road: &Road) -> bool {
        let denied_by = self.expected.denied_by.as_ref();
        denied_by.is_some_and(|name| *name != road.name)
            || self.obstacle.as_ref().is_some_and(|first| first.is_notice)
    }

    /// The look stays blocked by whatever kept the page from answering, and says what it did not believe.
    fn pass_over_cached(mut self: Box<Self>) -> Step {
        let warning = message!("roads-cached-not-believed");
        if !self.findings.warnings.contains(&warning) {
            self.findings.warnings.push(warning.clone());
        }
        self.blocked(Obstacle::new(warning))
    }

    /// A redirect to the same post, as under its author's new name, tells later roads how to ask for it.
    fn take_spelling(&mut self, response: &Response) {
        let target = &mut self.findings.target;
        if target.id.is_some()
            && !response.trail.is_empty()
            && let Ok(landed) = self.catalogue.identify(&response.url)
            && landed.key() == target.key()
        {
            let parts = landed.vars.into_iter().filter(|(name, _)| name != "url");
            target.vars.extend(parts);
        }
    }

    fn follow(mut self: Box<Self>, road: Road, url: Url) -> Step {
        self.moves += 1;
        let request = Request {
            mobile: road.mobile,
            ..Request::new(url)
        };
        self.ask(request, Awaited::Post(road))
    }

    fn switch_to(mut self: Box<Self>, mut target: Target, mut response: Response) -> Step {
        // As in a browser, the link's fragment outlives a redirect that gives none.
        if target.url.fragment().is_none() {
            let reply = fragment::reply(&self.findings.target.url);
            target.url.set_fragment(reply);
        }
        self.moves += 1;
        self.roads = roads_named(&target, &target.roads);
        self.findings.warnings.extend(target.warning.clone());
        // The redirects may have fetched the new target's first road already.
        let first = (self.roads.front()).and_then(|road| road.request(&target.vars));
        let is_fetched = first.is_some_and(|first| {
            response
                .stops()
                .any(|url| self.catalogue.clean(url) == first.url)
        });
        self.findings.target = target;
        match self.roads.pop_front_if(|_| is_fetched) {
            Some(road) => {
                response.trail.clear();
                self.read_road(road, response)
            }
            None => self.next_road(),
        }
    }
}

/// Where a `Refresh` header sends the reader: at once, or soon from a page that shows nothing.
fn refreshes_to(response: &Response, presence: &Presence) -> Option<Url> {
    let refresh = response.refresh().filter(|_| response.is_ok())?;
    let is_followed = match presence {
        Presence::Blocked(obstacle) => !obstacle.is_wall && refresh.seconds <= LONGEST_REFRESH,
        _ => refresh.seconds == 0,
    };
    is_followed.then_some(refresh.to)
}
