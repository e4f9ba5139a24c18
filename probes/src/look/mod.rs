//! One look at one post: its roads until one answers, then the rest of its text, then the listing.

mod part;
mod roads;
mod text;

use std::{collections::VecDeque, sync::Arc};

use pubverify_messages::message;

use crate::{
    Answer, Catalogue, Findings, Obstacle, Presence, Reply, Request, Response, ShownPost, Target,
    Terms,
    kit::{quote, title::stands_in},
    listing::ListingWalk,
    read::{PageReading, Sought, read},
    spec::Road,
};

/// What the owner says of the post.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    /// Its title.
    pub title: Option<String>,
    /// Its text, or a part.
    pub text: Option<String>,
    /// What else it must hold.
    pub terms: Terms,
    /// The platforms whose listing is not to be asked. A short link's is not known beforehand.
    pub unlisted: Vec<String>,
    /// Whether the responses are pages as a browser drew them.
    pub by_browser: bool,
    /// The road that has said no since the post was last seen. No other road that may be cached undoes that.
    pub denied_by: Option<String>,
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
    awaited: Awaited,
    /// The roads not tried yet.
    roads: VecDeque<Road>,
    /// What stopped the roads that were tried.
    obstacle: Option<Obstacle>,
    moves: usize,
    /// Whether the post is one reply, under a headline that is its thread's.
    is_reply: bool,
    /// Whether a platform with no hosts of its own has answered as itself.
    is_recognised: bool,
    /// What such a platform said, while the page is tried as any other site's.
    before_fallback: Option<Box<Findings>>,
}

#[derive(Default)]
enum Awaited {
    #[default]
    Nothing,
    Post(Road),
    Counts(Road),
    /// With the other roads that could give it.
    WholeText(VecDeque<Road>),
    /// With its number.
    NextPage(usize),
    Listing(ListingWalk),
}

fn roads_named(target: &Target, names: &[String]) -> VecDeque<Road> {
    let named = |name: &String| {
        Some(Road {
            name: name.clone(),
            ..target.probe.road.get(name)?.clone()
        })
    };
    names.iter().filter_map(named).collect()
}

fn untried(target: Target) -> Findings {
    Findings::blocked(target, Obstacle::new(message!("probes-no-road")))
}

impl Look {
    /// The first step of a look at `target`.
    pub fn start(catalogue: Arc<Catalogue>, target: Target, expected: Expected) -> Step {
        let look = Self {
            catalogue,
            expected,
            roads: roads_named(&target, &target.roads),
            findings: untried(target),
            awaited: Awaited::Nothing,
            obstacle: None,
            moves: 0,
            is_reply: false,
            is_recognised: false,
            before_fallback: None,
        };
        Box::new(look).next_road()
    }

    /// The platform whose pace the next request keeps.
    pub fn platform(&self) -> &str {
        &self.findings.target.platform
    }

    /// Whether the response shows what the look waits for, or says that it is not there. `None` is neither.
    pub fn shows_post(&self, response: &Response) -> Option<bool> {
        let Awaited::Post(road) = &self.awaited else {
            return response.is_ok().then_some(false);
        };
        let revealed = self.revealed(road, response).and_then(Result::ok);
        let target = revealed.as_ref().unwrap_or(&self.findings.target);
        match self.read_post(target, road, response).reading {
            PageReading::Settled(Presence::Post(_)) => Some(true),
            PageReading::Settled(Presence::Blocked(_)) => None,
            _ => Some(false),
        }
    }

    /// Takes the reply to the last request.
    pub fn advance(mut self: Box<Self>, reply: Reply) -> Step {
        match std::mem::take(&mut self.awaited) {
            Awaited::Nothing => self.finish(),
            Awaited::Post(road) => match reply {
                Ok(response) if !road.finds.is_empty() => self.look_up(&road, &response),
                Ok(response) => self.read_road(road, response),
                Err(obstacle) => self.blocked(obstacle),
            },
            Awaited::Counts(road) => self.add_counts(&road, reply),
            Awaited::WholeText(roads) => self.read_whole_text(roads, reply),
            Awaited::NextPage(number) => self.read_next_page(number, reply),
            Awaited::Listing(walk) => self.read_listing(walk, reply),
        }
    }

    fn ask(mut self: Box<Self>, request: Request, awaited: Awaited) -> Step {
        self.awaited = awaited;
        Step::Ask(self, request)
    }

    fn read(&self, target: &Target, road: &Road, response: &Response) -> PageReading {
        read(target, &self.catalogue.web, road, self.sought(), response)
    }

    fn sought(&self) -> Sought<'_> {
        let Expected { title, terms, .. } = &self.expected;
        Sought {
            title: title.as_deref(),
            text: self.expected.text.as_deref(),
            any_title: terms.any_title,
            contents: terms.describe_post() || terms.indexable,
            is_further_page: false,
        }
    }

    /// A link that only looks like a platform's is any other site's.
    fn finish(mut self: Box<Self>) -> Step {
        let has_post = self.findings.post().is_some();
        let target = &self.findings.target;
        if !has_post
            && target.probe.any_host
            && self.before_fallback.is_none()
            && let Some(other) = self.catalogue.as_any_site(&target.url)
        {
            self.roads = roads_named(&other, &other.roads);
            self.obstacle = None;
            let said = std::mem::replace(&mut self.findings, untried(other));
            self.before_fallback = Some(Box::new(said));
            return self.next_road();
        }
        match self.before_fallback {
            Some(said) if self.is_recognised && !has_post => Step::Done(said),
            _ => Step::Done(Box::new(self.findings)),
        }
    }

    fn post(&mut self) -> Option<&mut ShownPost> {
        match &mut self.findings.presence {
            Presence::Post(post) => Some(post),
            _ => None,
        }
    }

    fn settle(mut self: Box<Self>, presence: Presence) -> Step {
        let findings = &mut self.findings;
        findings.presence = presence;
        let Presence::Post(post) = &mut findings.presence else {
            return self.finish();
        };
        findings.warnings.append(&mut post.warnings);
        findings.target.id = findings.target.id.take().or(post.id.clone());
        if let Some(title) = &self.expected.title {
            match (compare_title(title, post), self.expected.terms.any_title) {
                (answer, false) => findings.title = answer,
                (Some(Answer::Fail(difference)), true) => {
                    findings
                        .warnings
                        .push(message!("terms-retitled", difference));
                }
                (_, true) => {}
            }
        }
        let counting = self.roads.drain(..).find(|road| road.adds_counts);
        if let Some(road) = counting
            && let Some(request) = road.request(&self.findings.target.vars)
        {
            return self.ask(request, Awaited::Counts(road));
        }
        self.start_text()
    }

    fn add_counts(mut self: Box<Self>, road: &Road, reply: Reply) -> Step {
        let reading = reply.map(|response| self.read(&self.findings.target, road, &response));
        if let Ok(PageReading::Settled(Presence::Post(other))) = reading
            && let Some(post) = self.post()
        {
            post.counts = post.counts.or(other.counts);
            post.author = post.author.take().or(other.author);
            post.published_at = post.published_at.or(other.published_at);
        }
        self.start_text()
    }

    fn start_listing(self: Box<Self>) -> Step {
        let findings = &self.findings;
        let is_wanted = findings.target.listing().is_some()
            && !self.expected.unlisted.contains(&findings.target.platform);
        let has_failed = [&findings.title, &findings.text]
            .iter()
            .any(|answer| matches!(answer, Some(Answer::Fail(_))));
        match findings.post() {
            Some(post) if is_wanted && !has_failed && post.restriction.is_none() => {
                let walk = ListingWalk::new(post);
                self.ask_listing(walk)
            }
            _ => self.finish(),
        }
    }

    fn ask_listing(mut self: Box<Self>, walk: ListingWalk) -> Step {
        if let Some(post) = self.findings.post()
            && let Some(request) = walk.request(&self.findings.target, post)
        {
            return self.ask(request, Awaited::Listing(walk));
        }
        let obstacle = Obstacle::new(message!("probes-listing-not-askable"));
        self.findings.listing = Some(Answer::Unknown(obstacle));
        self.finish()
    }

    fn read_listing(mut self: Box<Self>, mut walk: ListingWalk, reply: Reply) -> Step {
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

/// `None` for a kind of post that has no title, whose text is searched for it instead.
fn compare_title(title: &str, post: &ShownPost) -> Option<Answer> {
    let shown = post.title.as_ref()?;
    let mut headlines = post.headlines.iter();
    if headlines.any(|headline| stands_in(title, headline)) {
        return Some(Answer::Pass(message!("probes-title-matches")));
    }
    let (shown, given) = (quote(shown), quote(title));
    Some(Answer::Fail(message!("probes-title-differs", shown, given)))
}
