//! Reads the part of a page that a link's fragment names, so that the page around it proves nothing.

use pubverify_messages::message;
use url::Url;

use super::{Expected, Look};
use crate::{
    Obstacle, Presence, Response, ShownPost, State, Target, fragment,
    read::{PageReading, with_scope},
    spec::Road,
    thread::{self, ThreadMatch},
};

pub(super) struct PartReading {
    pub reading: PageReading,
    pub is_reply: bool,
}

impl From<PageReading> for PartReading {
    fn from(reading: PageReading) -> Self {
        Self {
            reading,
            is_reply: false,
        }
    }
}

fn blocked(obstacle: Obstacle) -> PageReading {
    PageReading::Settled(Presence::Blocked(obstacle))
}

fn is_wall(reading: &PageReading) -> bool {
    matches!(reading, PageReading::Settled(Presence::Blocked(obstacle)) if obstacle.is_wall)
}

impl Look {
    /// What `response` says of the very thing that `target` names.
    pub(super) fn read_post(
        &self,
        target: &Target,
        road: &Road,
        response: &Response,
    ) -> PartReading {
        if !response.is_ok() {
            return self.read(target, road, response).into();
        }
        // A link may have no fragment and be redirected to one, as a forum's `/posts/12` is.
        let links = [&target.url, &response.url];
        if let Some(id) = links.into_iter().find_map(fragment::reply) {
            return self.read_reply(id, target, road, response);
        }
        match links.into_iter().find_map(fragment::route) {
            // A platform's layouts know a post by its id, whatever follows the link.
            Some(route) if target.probe.layout.is_empty() => {
                self.read_route(route, target, road, response).into()
            }
            _ => self.read(target, road, response).into(),
        }
    }

    fn read_route(
        &self,
        route: &str,
        target: &Target,
        road: &Road,
        response: &Response,
    ) -> PageReading {
        if !self.expected.by_browser {
            let page = self.read(target, road, response);
            if is_wall(&page) {
                return page;
            }
            return blocked(Obstacle::needs_browser(message!(
                "probes-route-not-drawn",
                route
            )));
        }
        let target = Target {
            url: with_route_as_path(&target.url),
            ..target.clone()
        };
        let response = Response {
            url: with_route_as_path(&response.url),
            ..response.clone()
        };
        let Expected {
            title, text, terms, ..
        } = &self.expected;
        let is_described =
            (title.is_some() && !terms.any_title) || text.is_some() || terms.describe_post();
        match self.read(&target, road, &response) {
            // Many apps draw their front page for a route that they do not know.
            PageReading::Settled(Presence::Post(_)) if !is_described => {
                blocked(Obstacle::new(message!("probes-route-needs-title", route)))
            }
            reading => reading,
        }
    }

    fn read_reply(
        &self,
        id: &str,
        target: &Target,
        road: &Road,
        response: &Response,
    ) -> PartReading {
        let page = self.read(target, road, response);
        if is_wall(&page) || matches!(page, PageReading::Moved(_)) {
            return page.into();
        }
        if fragment::is_newest_reply(id)
            && !matches!(page, PageReading::Settled(Presence::Absent(..)))
        {
            return blocked(Obstacle::new(message!("web-newest-reply", id))).into();
        }
        let (words, with_contents) = (&self.catalogue.web.article, self.sought().contents);
        let found = with_scope(&target.probe, response, |scope| {
            Ok(thread::find_reply(scope.page, id, words, with_contents))
        });
        let reply = match found {
            Ok(ThreadMatch::Reply(reply)) => reply,
            // A notice about the page explains a missing reply. It does not hide one that is there.
            _ if matches!(page, PageReading::Settled(Presence::Absent(..))) => return page.into(),
            Ok(ThreadMatch::Gap) => {
                let evidence = message!("probes-reply-missing", id);
                return PageReading::Settled(Presence::Absent(State::NotFound, evidence)).into();
            }
            Ok(ThreadMatch::Nothing) => {
                let cause = message!("probes-reply-not-shown", id);
                return blocked(Obstacle::needs_browser(cause)).into();
            }
            Err(obstacle) => return blocked(obstacle).into(),
        };
        let headlines = match page {
            // Blogs give the article's own element an id such as `post-12`.
            _ if reply.holds_main_heading => {
                return page.into();
            }
            PageReading::Settled(Presence::Post(ref post))
                if reply.may_be_a_paragraph && post.body.contains(&reply.text) =>
            {
                return page.into();
            }
            _ if reply.is_held => {
                let evidence = message!("web-reply-held", id);
                return PageReading::Settled(Presence::Absent(State::UnderReview, evidence)).into();
            }
            PageReading::Settled(Presence::Post(page)) => page.headlines,
            _ => reply.page_title.into_iter().collect(),
        };
        // A deleted reply often leaves its element behind, with a notice in it.
        if self.expected.text.is_none() && !self.expected.terms.describe_post() {
            return blocked(Obstacle::new(message!("probes-reply-needs-text", id))).into();
        }
        let post = ShownPost {
            title: headlines.first().cloned(),
            headlines,
            body: reply.text,
            contents: reply.contents,
            evidence: message!("probes-holds-reply", status = response.status, id),
            ..ShownPost::default()
        };
        PartReading {
            reading: PageReading::Settled(Presence::Post(Box::new(post))),
            is_reply: true,
        }
    }
}

/// `/docs/#/post/1` as `/docs/post/1`, so that an app's routes are judged as a site's paths are.
fn with_route_as_path(url: &Url) -> Url {
    let mut plain = url.clone();
    plain.set_fragment(None);
    if let Some(route) = fragment::route(url) {
        let (path, query) = route.split_once('?').unwrap_or((route, ""));
        plain.set_path(&format!("{}/{path}", url.path().trim_end_matches('/')));
        plain.set_query(
            Some(query)
                .filter(|query| !query.is_empty())
                .or(url.query()),
        );
    }
    plain
}
