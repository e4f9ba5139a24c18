//! One look at one post: its roads until one answers, then the folded text, then the listing.

use pubverify_messages::Message;
use std::{collections::VecDeque, sync::Arc};

use crate::{
    Answer, Catalogue, Findings, Obstacle, Post, Presence, Reply, Request, Response, Target,
    kit::{quote, text, title::stands_in},
    listing::Walk,
    read::{Reading, is_its_own, obstacle, read, with_scope},
    spec::Road,
};

/// Meta refreshes and short links, on top of HTTP's own redirects.
const MOST_MOVES: usize = 10;

/// What the owner says of the post.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    /// Its title.
    pub title: Option<String>,
    /// Its text, or a part.
    pub text: Option<String>,
    /// The platforms whose listing is not to be asked. A short link's is not known beforehand.
    pub unlisted: Vec<String>,
}

/// What a look needs next.
pub enum Step {
    /// Fetch the request, and give the reply to [`Look::advance`].
    Ask(Box<Look>, Request),
    /// The look is over.
    Done(Box<Findings>),
}

/// A look in progress.
pub struct Look {
    catalogue: Arc<Catalogue>,
    expected: Expected,
    findings: Findings,
    /// The roads not tried yet.
    roads: VecDeque<Road>,
    moves: usize,
    awaited: Awaited,
    /// Whether a platform with no hosts of its own has answered as itself.
    is_recognised: bool,
    /// What such a platform said, while the page is tried as any other site's.
    before_fallback: Option<Box<Findings>>,
}

enum Awaited {
    Post(Road),
    Counts(Road),
    WholeText(VecDeque<Road>),
    Listing(Walk),
}

fn roads_named(target: &Target, names: &[String]) -> VecDeque<Road> {
    names
        .iter()
        .filter_map(|name| target.probe.road.get(name).cloned())
        .collect()
}

impl Look {
    /// The first step of a look at `target`.
    pub fn start(catalogue: Arc<Catalogue>, target: Target, expected: Expected) -> Step {
        let roads = roads_named(&target, &target.roads);
        let findings = Findings::blocked(target, Obstacle::new(""));
        Box::new(Self {
            catalogue,
            expected,
            findings,
            roads,
            moves: 0,
            awaited: Awaited::Post(Road::default()),
            is_recognised: false,
            before_fallback: None,
        })
        .next_road()
    }

    /// The platform whose pace the next request keeps.
    pub fn platform(&self) -> &str {
        &self.findings.target.platform
    }

    /// Whether the response shows what the look waits for, or says that it is not there. `None` is neither.
    pub fn shows_post(&self, response: &Response) -> Option<bool> {
        let (target, title) = (&self.findings.target, self.expected.title.as_deref());
        let Awaited::Post(road) = &self.awaited else {
            return response.is_ok().then_some(false);
        };
        let revealed = self.revealed(road, response).and_then(Result::ok);
        match read(
            revealed.as_ref().unwrap_or(target),
            &self.catalogue.web,
            road,
            title,
            response,
        ) {
            Reading::Settled(Presence::Post(_)) => Some(true),
            Reading::Settled(Presence::Blocked(_)) => None,
            _ => Some(false),
        }
    }

    /// Takes the reply to the last request.
    pub fn advance(mut self: Box<Self>, reply: Reply) -> Step {
        match std::mem::replace(&mut self.awaited, Awaited::Post(Road::default())) {
            Awaited::Post(road) => match reply {
                Ok(response) if !road.finds.is_empty() => self.look_up(&road, &response),
                Ok(response) => self.read_road(road, response),
                Err(obstacle) => self.blocked(obstacle),
            },
            Awaited::Counts(road) => self.add_counts(&road, reply),
            Awaited::WholeText(roads) => self.read_whole_text(roads, reply),
            Awaited::Listing(walk) => self.read_listing(walk, reply),
        }
    }

    fn ask(mut self: Box<Self>, request: Request, awaited: Awaited) -> Step {
        self.awaited = awaited;
        Step::Ask(self, request)
    }

    /// A link that only looks like a platform's is any other site's.
    fn finish(mut self: Box<Self>) -> Step {
        let (has_post, target) = (
            matches!(self.findings.presence, Presence::Post(_)),
            &self.findings.target,
        );
        if !has_post
            && target.probe.any_host
            && self.before_fallback.is_none()
            && let Some(other) = self.catalogue.as_any_site(&target.url)
        {
            self.roads = roads_named(&other, &other.roads);
            self.before_fallback = Some(Box::new(std::mem::replace(
                &mut self.findings,
                Findings::blocked(other, Obstacle::new("")),
            )));
            return self.next_road();
        }
        Step::Done(
            self.before_fallback
                .filter(|_| self.is_recognised && !has_post)
                .unwrap_or(Box::new(self.findings)),
        )
    }

    fn look_up(mut self: Box<Self>, road: &Road, response: &Response) -> Step {
        let probe = self.findings.target.probe.clone();
        let found = with_scope(&probe, response, |scope| {
            let values = road.finds.iter().map(|(name, sources)| {
                Some((
                    name.clone(),
                    sources.first(scope).filter(|_| response.is_ok())?,
                ))
            });
            values
                .collect::<Option<Vec<_>>>()
                .ok_or_else(|| obstacle(&probe, scope, "the look-up found nothing"))
        });
        match found {
            Ok(values) => self.findings.target.vars.extend(values),
            Err(obstacle) => return self.blocked(obstacle),
        }
        self.next_road()
    }

    fn next_road(mut self: Box<Self>) -> Step {
        while let Some(road) = self.roads.pop_front() {
            if let Some(request) = road.request(&self.findings.target.vars) {
                return self.ask(request, Awaited::Post(road));
            }
        }
        if matches!(&self.findings.presence, Presence::Blocked(first) if first.cause.is_empty()) {
            self.findings.presence = Presence::Blocked(Obstacle::new(
                "no road of the platform's file fits this link",
            ));
        }
        self.finish()
    }

    /// Keeps the first wall, else the first obstacle, and tries the next road.
    fn blocked(mut self: Box<Self>, obstacle: Obstacle) -> Step {
        if matches!(&self.findings.presence, Presence::Blocked(first) if first.cause.is_empty() || (obstacle.is_wall && !first.is_wall))
        {
            self.findings.presence = Presence::Blocked(obstacle);
        }
        self.next_road()
    }

    /// The post that a link with no id of its own turned out to lead to.
    fn revealed(&self, road: &Road, response: &Response) -> Option<Result<Target, Obstacle>> {
        let current = &self.findings.target;
        if current.id.is_some() || road.endpoint || self.before_fallback.is_some() {
            return None;
        }
        let stops = response
            .trail
            .iter()
            .chain([&response.url])
            .filter_map(|url| self.catalogue.identify(url).ok());
        let mut on_platforms = stops.filter(|stop| !Arc::ptr_eq(&stop.probe, &self.catalogue.web));
        if let Some(post) =
            on_platforms.find(|stop| stop.id.is_some() || stop.platform != current.platform)
        {
            return Some(Ok(post));
        }
        let (landed_on, _) = self.catalogue.serving(&response.url);
        (landed_on != current.platform).then(|| {
            self.catalogue.identify(&response.url).map_err(|refusal| {
                Obstacle::new(format!(
                    "the link leads to {}: {}",
                    quote(response.url.as_str()),
                    refusal.0
                ))
            })
        })
    }

    fn read_road(mut self: Box<Self>, road: Road, response: Response) -> Step {
        if self.moves > MOST_MOVES {
            return self.blocked(Obstacle::new(format!(
                "the page sends its reader on and on, past the limit of {MOST_MOVES} redirects"
            )));
        }
        self.is_recognised |= self.findings.target.probe.any_host
            && is_its_own(&self.findings.target.probe, &response);
        match self.revealed(&road, &response) {
            Some(Ok(target)) => return self.switch_to(target, response),
            Some(Err(obstacle)) => return self.blocked(obstacle),
            None => {}
        }
        let presence = match read(
            &self.findings.target,
            &self.catalogue.web,
            &road,
            self.expected.title.as_deref(),
            &response,
        ) {
            Reading::Settled(presence) => presence,
            Reading::Moved(url) => return self.follow(road, url),
        };
        match presence {
            Presence::Blocked(obstacle) => self.blocked(obstacle),
            Presence::Absent(_, evidence) if road.positive_only => {
                self.blocked(Obstacle::new(evidence))
            }
            presence => {
                self.findings
                    .warnings
                    .extend(road.warning.map(Message::from));
                self.findings.presence = presence;
                self.compare_title()
            }
        }
    }

    fn follow(mut self: Box<Self>, road: Road, url: url::Url) -> Step {
        self.moves += 1;
        if self.findings.target.id.take().is_some() {
            self.findings
                .warnings
                .push(format!("the post has moved to {url}").into());
        }
        self.ask(Request::new(url), Awaited::Post(road))
    }

    fn switch_to(mut self: Box<Self>, target: Target, mut response: Response) -> Step {
        self.moves += 1;
        self.roads = roads_named(&target, &target.roads);
        self.findings
            .warnings
            .extend(target.warning.as_ref().map(Message::from));
        // The redirects may have fetched the new target's first road already.
        let first = self
            .roads
            .front()
            .and_then(|road| road.request(&target.vars))
            .map(|request| request.url);
        let is_fetched = response
            .trail
            .iter()
            .chain([&response.url])
            .any(|url| Some(self.catalogue.clean(url)) == first);
        self.findings.target = target;
        match self.roads.pop_front_if(|_| is_fetched) {
            Some(road) => {
                response.trail.clear();
                self.read_road(road, response)
            }
            None => self.next_road(),
        }
    }

    fn post(&mut self) -> Option<&mut Post> {
        match &mut self.findings.presence {
            Presence::Post(post) => Some(post),
            _ => None,
        }
    }

    fn compare_title(mut self: Box<Self>) -> Step {
        let findings = &mut self.findings;
        let Presence::Post(post) = &mut findings.presence else {
            return self.finish();
        };
        findings.warnings.append(&mut post.warnings);
        findings.target.id = findings.target.id.take().or(post.id.clone());
        if let Some(title) = &self.expected.title {
            findings.title = match &post.title {
                None => {
                    findings.warnings.push(
                        "posts of this kind have no title, so the given title was left out; give --text instead".into(),
                    );
                    None
                }
                Some(_)
                    if post
                        .headlines
                        .iter()
                        .any(|headline| stands_in(title, headline)) =>
                {
                    Some(Answer::Pass("matches".into()))
                }
                Some(shown) => Some(Answer::Fail(
                    format!("the page shows {}, not {}", quote(shown), quote(title)).into(),
                )),
            };
        }
        let counting = self.roads.drain(..).find(|road| road.adds_counts);
        match counting.and_then(|road| Some((road.request(&self.findings.target.vars)?, road))) {
            Some((request, road)) => self.ask(request, Awaited::Counts(road)),
            None => self.start_text(),
        }
    }

    fn add_counts(mut self: Box<Self>, road: &Road, reply: Reply) -> Step {
        let reading = reply.map(|response| {
            read(
                &self.findings.target,
                &self.catalogue.web,
                road,
                None,
                &response,
            )
        });
        if let (Ok(Reading::Settled(Presence::Post(other))), Some(post)) = (reading, self.post()) {
            post.counts = post.counts.or(other.counts);
        }
        self.start_text()
    }

    fn start_text(self: Box<Self>) -> Step {
        let roads = roads_named(
            &self.findings.target,
            &self.findings.target.probe.unfold.roads,
        );
        self.compare_text(roads, Obstacle::new("the platform gave only its start"))
    }

    fn compare_text(mut self: Box<Self>, mut roads: VecDeque<Road>, obstacle: Obstacle) -> Step {
        let (Some(expected), Presence::Post(post)) = (&self.expected.text, &self.findings.presence)
        else {
            return self.start_listing();
        };
        // A Markdown file opens with the title, which a page keeps apart from the body.
        let mut outcome = text::compare(
            expected,
            &format!("{}\n{}", post.title.as_deref().unwrap_or(""), post.body),
        );
        if post.folded && matches!(outcome, Answer::Fail(_)) {
            if let Some(request) = roads
                .pop_front()
                .and_then(|road| road.request(&self.findings.target.vars))
            {
                return self.ask(request, Awaited::WholeText(roads));
            }
            outcome = Answer::Unknown(Obstacle {
                cause: format!(
                    "the text is folded and could not be unfolded: {}",
                    obstacle.cause
                )
                .into(),
                ..obstacle
            });
        }
        self.findings.text = Some(outcome);
        self.start_listing()
    }

    fn read_whole_text(mut self: Box<Self>, roads: VecDeque<Road>, reply: Reply) -> Step {
        let probe = self.findings.target.probe.clone();
        let whole = reply.and_then(|response| {
            with_scope(&probe, &response, |scope| {
                probe
                    .unfold
                    .body
                    .first(scope)
                    .filter(|_| response.is_ok())
                    .ok_or_else(|| obstacle(&probe, scope, "the reply holds no text"))
            })
        });
        match whole {
            Ok(body) => {
                if let Some(post) = self.post() {
                    (post.body, post.folded) = (body, false);
                }
                self.start_text()
            }
            Err(obstacle) => self.compare_text(roads, obstacle),
        }
    }

    fn start_listing(self: Box<Self>) -> Step {
        let findings = &self.findings;
        let is_wanted = findings.target.listing().is_some()
            && !self.expected.unlisted.contains(&findings.target.platform);
        let has_failed = [&findings.title, &findings.text]
            .iter()
            .any(|outcome| matches!(outcome, Some(Answer::Fail(_))));
        match &findings.presence {
            Presence::Post(post) if is_wanted && !has_failed && post.restriction.is_none() => {
                let walk = Walk::new(post);
                self.ask_listing(walk)
            }
            _ => self.finish(),
        }
    }

    fn ask_listing(mut self: Box<Self>, walk: Walk) -> Step {
        if let Presence::Post(post) = &self.findings.presence
            && let Some(request) = walk.request(&self.findings.target, post)
        {
            return self.ask(request, Awaited::Listing(walk));
        }
        self.findings.listing = Some(Answer::Unknown(Obstacle::new(
            "the page does not show what the listing must be asked for",
        )));
        self.finish()
    }

    fn read_listing(mut self: Box<Self>, mut walk: Walk, reply: Reply) -> Step {
        let Presence::Post(post) = &mut self.findings.presence else {
            return self.finish();
        };
        self.findings.listing = walk.read(&self.findings.target, post, reply);
        post.counts.followers = post.counts.followers.or(walk.followers);
        if self.findings.listing.is_some() {
            self.finish()
        } else {
            self.ask_listing(walk)
        }
    }
}
