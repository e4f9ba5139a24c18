//! Compares the given text, and fetches the rest of a post that is folded or runs over several pages.

use std::collections::VecDeque;

use pubverify_messages::{Message, message};

use super::{Awaited, Look, Step, roads_named};
use crate::{
    Answer, Obstacle, Post, Presence, Reply, Request,
    kit::text,
    read::{Reading, obstacle, with_scope},
    spec::Road,
};

const MOST_PAGES: usize = 10;

impl Look {
    pub(super) fn start_text(self: Box<Self>) -> Step {
        self.compare_text(1)
    }

    /// Compares with the post as far as it has been read, which is up to page `pages_read`.
    fn compare_text(mut self: Box<Self>, pages_read: usize) -> Step {
        let (Some(expected), Some(post)) = (&self.expected.text, self.findings.post()) else {
            return self.start_listing();
        };
        // A Markdown file opens with the title, which a page keeps apart from the body.
        let title = post.title.as_deref().filter(|_| !self.is_reply);
        let answer = text::compare(expected, &format!("{}\n{}", title.unwrap_or(""), post.body));
        match (&answer, post.next_page.clone()) {
            (Answer::Fail(_), _) if post.folded => {
                let target = &self.findings.target;
                let roads = roads_named(target, &target.probe.unfold.roads);
                return self.unfold(roads, Obstacle::new(message!("probes-only-its-start")));
            }
            (Answer::Fail(_), Some(_)) if pages_read == MOST_PAGES => {
                let cause = message!("probes-too-many-pages", limit = MOST_PAGES);
                return self.conclude_text(Answer::Unknown(Obstacle::new(cause)));
            }
            (Answer::Fail(_), Some(url)) => {
                return self.ask(Request::new(url), Awaited::NextPage(pages_read + 1));
            }
            (Answer::Pass(_), _) if text::holds_link(expected) => {
                let warning = message!("probes-links-not-compared");
                self.findings.warnings.push(warning);
            }
            _ => {}
        }
        self.conclude_text(answer)
    }

    fn conclude_text(mut self: Box<Self>, answer: Answer) -> Step {
        self.findings.text = Some(answer);
        self.start_listing()
    }

    /// Asks the next of `roads` for the whole text. With none left, `obstacle` is why the text is unknown.
    fn unfold(self: Box<Self>, mut roads: VecDeque<Road>, obstacle: Obstacle) -> Step {
        let road = roads.pop_front();
        if let Some(request) = road.and_then(|road| road.request(&self.findings.target.vars)) {
            return self.ask(request, Awaited::WholeText(roads));
        }
        let cause = message!("probes-not-unfolded", cause = obstacle.cause);
        self.conclude_text(Answer::Unknown(Obstacle { cause, ..obstacle }))
    }

    pub(super) fn read_whole_text(
        mut self: Box<Self>,
        roads: VecDeque<Road>,
        reply: Reply,
    ) -> Step {
        let probe = &self.findings.target.probe;
        let whole = reply.and_then(|response| {
            with_scope(probe, &response, |scope| {
                let body = probe.unfold.body.first(scope);
                body.filter(|_| response.is_ok())
                    .ok_or_else(|| obstacle(probe, scope, message!("probes-reply-has-no-text")))
            })
        });
        let body = match whole {
            Ok(body) => body,
            Err(obstacle) => return self.unfold(roads, obstacle),
        };
        if let Some(post) = self.post() {
            post.body = body;
            post.folded = false;
        }
        self.start_text()
    }

    pub(super) fn read_next_page(mut self: Box<Self>, number: usize, reply: Reply) -> Step {
        let page = match self.further_page(reply) {
            Ok(page) => page,
            Err(obstacle) => {
                let cause = message!("probes-page-not-read", number, cause = obstacle.cause);
                return self.conclude_text(Answer::Unknown(Obstacle { cause, ..obstacle }));
            }
        };
        if let Some(post) = self.post() {
            post.body.push('\n');
            post.body.push_str(&page.body);
            post.next_page = page.next_page;
        }
        self.compare_text(number)
    }

    fn further_page(&self, reply: Reply) -> Result<Box<Post>, Obstacle> {
        let response = reply?;
        let unreadable = |evidence: Message| Err(Obstacle::new(evidence));
        let asked = response.trail.first().unwrap_or(&response.url);
        let target = self.catalogue.as_any_site(asked);
        match target.map(|target| self.read(&target, &Road::default(), &response)) {
            Some(Reading::Settled(Presence::Post(page))) => match page.restriction {
                Some((_, evidence)) => unreadable(evidence),
                None => Ok(page),
            },
            Some(Reading::Settled(Presence::Absent(_, evidence))) => unreadable(evidence),
            Some(Reading::Settled(Presence::Blocked(obstacle))) => Err(obstacle),
            Some(Reading::Moved(_)) | None => unreadable(message!("probes-reply-has-no-text")),
        }
    }
}
