//! Looks for a post in its platform's search or on its author's timeline, by id.

use pubverify_messages::message;

use crate::{
    Answer, Count, Listing, Obstacle, Reply, Request, ShownPost, Target,
    kit::time::parse_time,
    layout::rooted,
    read::{obstacle, with_scope},
    spec::{ListingSpec, source::SourceScope},
};

const PAGES_A_QUERY: usize = 3;

/// A walk through a listing's pages.
pub(crate) struct ListingWalk {
    /// A common title ranks low, so the second query adds the author's name.
    queries: Vec<String>,
    query: usize,
    page: usize,
    cursor: Option<String>,
    seen: usize,
    pub followers: Option<Count>,
}

impl ListingWalk {
    pub fn new(post: &ShownPost) -> Self {
        let with_author = post
            .title
            .iter()
            .zip(&post.author)
            .map(|(title, author)| format!("{title} {author}"));
        let queries = post.title.iter().cloned().chain(with_author).collect();
        Self {
            queries,
            query: 0,
            page: 1,
            cursor: None,
            seen: 0,
            followers: None,
        }
    }

    pub fn request(&self, target: &Target, post: &ShownPost) -> Option<Request> {
        let mut vars = target.vars.clone();
        vars.insert("page".into(), self.page.to_string());
        vars.insert(
            "cursor".into(),
            self.cursor.clone().unwrap_or_else(|| "0".into()),
        );
        vars.extend(
            self.queries
                .get(self.query)
                .map(|query| ("query".to_owned(), query.clone())),
        );
        vars.extend(
            post.author_id
                .clone()
                .map(|id| ("author_id".to_owned(), id)),
        );
        target
            .probe
            .road
            .get(&target.probe.listing.as_ref()?.road)?
            .request(&vars)
    }

    /// The outcome, or `None` when there is another page to ask for.
    pub fn read(&mut self, target: &Target, post: &ShownPost, reply: Reply) -> Option<Answer> {
        let spec = target.probe.listing.as_ref()?;
        let outcome = reply.and_then(|response| {
            with_scope(&target.probe, &response, |scope| {
                if !response.is_ok() || !spec.answered.any(scope) {
                    return Err(obstacle(
                        &target.probe,
                        scope,
                        message!("probes-not-a-list"),
                    ));
                }
                self.read_page(spec, target, post, scope)
            })
        });
        outcome.unwrap_or_else(|obstacle| Some(Answer::Unknown(obstacle)))
    }

    fn read_page(
        &mut self,
        spec: &ListingSpec,
        target: &Target,
        post: &ShownPost,
        scope: SourceScope<'_>,
    ) -> Result<Option<Answer>, Obstacle> {
        let id = post.id.as_deref().unwrap_or_default();
        let items = rooted(scope, &spec.items, &target.vars);
        let ids: Vec<Option<String>> = items.iter().map(|&item| spec.id.first(item)).collect();
        if let Some(at) = ids.iter().position(|found| found.as_deref() == Some(id)) {
            self.followers = spec.followers.count(items[at]);
            let place = self.seen + at + 1;
            return Ok(Some(Answer::Pass(message!("probes-listed", place))));
        }
        if !ids.is_empty() && ids.iter().all(Option::is_none) {
            return Err(Obstacle::new(message!("probes-unfamiliar-list")));
        }
        self.seen += items.len();
        if spec.condition == Listing::Profile {
            let unpinned = items.iter().filter(|&&item| !spec.pinned.any(item));
            let oldest = unpinned
                .filter_map(|&item| {
                    parse_time(&spec.published.first(item)?, target.probe.utc_offset)
                })
                .min();
            let dates = oldest.zip(post.published_at);
            if dates.is_none_or(|(oldest, published)| oldest >= published) {
                return Err(Obstacle::new(message!("probes-timeline-too-short")));
            }
            let evidence = message!("probes-not-on-timeline", count = self.seen, id);
            return Ok(Some(Answer::Fail(evidence)));
        }
        self.cursor = spec.cursor.first(scope);
        let is_last = items.is_empty()
            || spec.last_page.any(scope)
            || (!spec.cursor.is_empty() && self.cursor.is_none());
        if is_last || self.page == PAGES_A_QUERY {
            self.query += 1;
            self.page = 1;
            self.cursor = None;
        } else {
            self.page += 1;
        }
        let is_over = self.query >= self.queries.len();
        Ok(is_over.then(|| Answer::Fail(message!("probes-not-in-results", count = self.seen, id))))
    }
}
