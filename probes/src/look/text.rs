//! Compares the given text and terms, and fetches the rest of a post that is folded or runs over several pages.

use std::collections::VecDeque;

use pubverify_messages::{Message, message};

use super::{Awaited, Look, Step, roads_named};
use crate::{
    Answer, Findings, Obstacle, Presence, Reply, Request, ShownPost,
    kit::{quote, text},
    read::{PageReading, Sought, obstacle, read, with_scope},
    spec::Road,
    terms,
};

const MOST_PAGES: usize = 10;

impl Look {
    pub(super) fn start_text(self: Box<Self>) -> Step {
        self.compare_text(1)
    }

    /// Compares with the post as far as it has been read, which is up to page `pages_read`.
    fn compare_text(mut self: Box<Self>, pages_read: usize) -> Step {
        let Presence::Post(post) = &self.findings.presence else {
            return self.start_listing();
        };
        let (target, terms) = (&self.findings.target, &self.expected.terms);
        self.findings.terms = terms.answers(&post.contents, &target.url, &self.catalogue);
        self.findings.text = self.expected.text.as_ref().map(|expected| {
            // A Markdown file opens with the title, which a page keeps apart from the body.
            let title = post.title.as_deref().filter(|_| !self.is_reply);
            text::compare(expected, &format!("{}\n{}", title.unwrap_or(""), post.body))
        });
        let title_as_text = (self.expected.title.as_ref())
            .filter(|_| post.title.is_none() && !terms.any_title)
            .map(|title| find_title(title, &post.body));
        let lacks_title = matches!(title_as_text, Some(Answer::Unknown(_)));
        self.findings.title = title_as_text.or(self.findings.title.take());
        let is_unmet = |term: &Option<Answer>| !matches!(term, None | Some(Answer::Pass(_)));
        let lacks_something = lacks_title
            || matches!(self.findings.text, Some(Answer::Fail(_)))
            || is_unmet(&self.findings.terms.mention)
            || is_unmet(&self.findings.terms.link);
        if !lacks_something {
            return self.conclude_text();
        }
        if post.folded {
            let roads = roads_named(target, &target.probe.unfold.roads);
            return self.unfold(roads, Obstacle::new(message!("probes-only-its-start")));
        }
        match post.next_page.clone() {
            Some(_) if pages_read == MOST_PAGES => {
                let cause = message!("probes-too-many-pages", limit = MOST_PAGES);
                self.leave_unread(Obstacle::new(cause))
            }
            Some(url) => self.ask(Request::new(url), Awaited::NextPage(pages_read + 1)),
            None => self.conclude_text(),
        }
    }

    fn conclude_text(mut self: Box<Self>) -> Step {
        let findings = &mut self.findings;
        if matches!(findings.text, Some(Answer::Pass(_)))
            && self.expected.text.as_deref().is_some_and(text::holds_link)
            && self.expected.terms.links.is_empty()
        {
            findings
                .warnings
                .push(message!("probes-links-not-compared"));
        }
        // What a paywall withholds may keep the terms.
        if let Some((_, cause)) = findings.post().and_then(|post| post.restriction.clone()) {
            let terms = &mut findings.terms;
            withdraw_faults([&mut terms.mention, &mut terms.link], &Obstacle::new(cause));
        }
        self.start_listing()
    }

    /// What was not found may be in the rest, which `obstacle` kept from being read.
    fn leave_unread(mut self: Box<Self>, obstacle: Obstacle) -> Step {
        let Findings { text, terms, .. } = &mut self.findings;
        withdraw_faults([text, &mut terms.mention, &mut terms.link], &obstacle);
        self.conclude_text()
    }

    /// Asks the next of `roads` for the whole text. With none left, `obstacle` is why the text is unknown.
    fn unfold(self: Box<Self>, mut roads: VecDeque<Road>, obstacle: Obstacle) -> Step {
        let road = roads.pop_front();
        if let Some(request) = road.and_then(|road| road.request(&self.findings.target.vars)) {
            return self.ask(request, Awaited::WholeText(roads));
        }
        let cause = message!("probes-not-unfolded", cause = obstacle.cause);
        self.leave_unread(Obstacle { cause, ..obstacle })
    }

    pub(super) fn read_whole_text(
        mut self: Box<Self>,
        roads: VecDeque<Road>,
        reply: Reply,
    ) -> Step {
        let (probe, url) = (&self.findings.target.probe, &self.findings.target.url);
        let unfold = &probe.unfold;
        let whole = reply.and_then(|response| {
            with_scope(probe, &response, |scope| {
                let body = unfold.body.first(scope);
                let body = body
                    .filter(|_| response.is_ok())
                    .ok_or_else(|| obstacle(probe, scope, message!("probes-reply-has-no-text")))?;
                let contents = (self.sought().contents)
                    .then(|| terms::in_layout(&body, &unfold.body, &unfold.links, scope, url));
                Ok((body, contents))
            })
        });
        let (body, contents) = match whole {
            Ok(whole) => whole,
            Err(obstacle) => return self.unfold(roads, obstacle),
        };
        if let Some(post) = self.post() {
            post.body = body;
            post.folded = false;
            if let Some(contents) = contents {
                post.contents.append(contents);
            }
        }
        self.start_text()
    }

    pub(super) fn read_next_page(mut self: Box<Self>, number: usize, reply: Reply) -> Step {
        let page = match self.further_page(reply) {
            Ok(page) => page,
            Err(obstacle) => {
                let cause = message!("probes-page-not-read", number, cause = obstacle.cause);
                return self.leave_unread(Obstacle { cause, ..obstacle });
            }
        };
        if let Some(post) = self.post() {
            post.body.push('\n');
            post.body.push_str(&page.body);
            post.next_page = page.next_page;
            post.contents.append(page.contents);
        }
        self.compare_text(number)
    }

    fn further_page(&self, reply: Reply) -> Result<Box<ShownPost>, Obstacle> {
        let response = reply?;
        let unreadable = |evidence: Message| Err(Obstacle::new(evidence));
        let asked = response.trail.first().unwrap_or(&response.url);
        let target = self.catalogue.as_any_site(asked);
        let sought = Sought {
            is_further_page: true,
            ..self.sought()
        };
        let (any_site, road) = (&self.catalogue.web, Road::default());
        match target.map(|target| read(&target, any_site, &road, sought, &response)) {
            Some(PageReading::Settled(Presence::Post(page))) => match page.restriction {
                Some((_, evidence)) => unreadable(evidence),
                None => Ok(page),
            },
            Some(PageReading::Settled(Presence::Absent(_, evidence))) => unreadable(evidence),
            Some(PageReading::Settled(Presence::Blocked(obstacle))) => Err(obstacle),
            Some(PageReading::Moved(_)) | None => unreadable(message!("probes-reply-has-no-text")),
        }
    }
}

/// A miss is no mismatch: an agent may have given the title of the article that the post is about.
fn find_title(title: &str, body: &str) -> Answer {
    match text::compare(title, body) {
        Answer::Pass(_) => Answer::Pass(message!("roads-title-in-text")),
        _ => Answer::Unknown(Obstacle::new(message!(
            "roads-title-not-in-text",
            title = quote(title)
        ))),
    }
}

fn withdraw_faults<const N: usize>(answers: [&mut Option<Answer>; N], obstacle: &Obstacle) {
    for answer in answers {
        if matches!(answer, Some(Answer::Fail(_))) {
            *answer = Some(Answer::Unknown(obstacle.clone()));
        }
    }
}
