//! From a page's signs to what stands at the post's address.

use pubverify_messages::{Message, message};
use tracing::debug;

use super::{
    Skim,
    amount::{PARAGRAPH, SHORT_TEXT},
    declared, extent,
    gate::{self, Paywall},
    headline, identity,
    kind::{self, DECLARES_A_POST, PageKind},
    next_page,
    outline::Block,
    signs::{DOUBTFUL_GATE, LEAST_IDENTITY, PROOF, SURE_GATE, Sign, Tally},
    substitute,
};
use crate::{
    Contents, Obstacle, Presence, ShownPost, State,
    kit::{excerpt, quote, text::holds, title::stands_in},
    read::{PageReading, absent},
    spec::source::SourceScope,
};

/// A page's answers to the three questions.
pub(super) struct Judgement<'a> {
    skim: &'a Skim<'a>,
    has_text: bool,
    kind: Tally,
    identity: Tally,
    gate: Paywall<'a>,
}

impl<'a> Judgement<'a> {
    pub fn of(skim: &'a Skim<'a>) -> Self {
        let kind = kind::signs(skim);
        let judgement = Self {
            skim,
            has_text: kind::has_text(skim, &kind),
            kind,
            identity: identity::signs(skim),
            gate: gate::find(skim),
        };
        judgement.log();
        judgement
    }

    fn log(&self) {
        let Self {
            skim,
            kind,
            identity,
            ..
        } = self;
        let headline = skim.headline.map_or("", |at| &skim.outline.blocks[at].text);
        let (letters, gate) = (skim.body.letters, &self.gate.signs);
        debug!(
            "page: {:?}, with {letters} letters under {:?}",
            self.page_kind(),
            excerpt(headline)
        );
        debug!("kind: {kind}");
        debug!("identity: {identity} (needs {LEAST_IDENTITY:+}, and {PROOF:+} with kind)");
        debug!("gate: {gate} (doubtful at {DOUBTFUL_GATE:+}, sure at {SURE_GATE:+})");
    }

    fn page_kind(&self) -> PageKind {
        if self.is_the_post() || self.is_another_post() {
            return PageKind::Article;
        }
        PageKind::of_non_article(self.skim, &self.kind, self.has_text)
    }

    fn is_the_post(&self) -> bool {
        let identity = self.identity.sum();
        // Under no headline at all, a given title can be neither confirmed nor denied.
        let is_comparable = self.skim.title.is_none() || !self.skim.headlines().is_empty();
        self.has_text
            && is_comparable
            && identity >= LEAST_IDENTITY
            && self.kind.sum() + identity >= PROOF
    }

    /// Whether the page is plainly an article, under another title than the given one.
    fn is_another_post(&self) -> bool {
        let is_a_front_page = self
            .identity
            .has_any(&[Sign::FrontPageAddress, Sign::CanonicalIsAbove]);
        self.has_text
            && self.kind.sum() >= PROOF
            && !is_a_front_page
            && self.missed_title().is_some()
    }

    /// The given title, if the page has headlines and it is none of them.
    fn missed_title(&self) -> Option<&str> {
        let headlines = self.skim.headlines();
        let is_one = |title: &str| headlines.iter().any(|headline| stands_in(title, headline));
        (self.skim.title).filter(|title| !headlines.is_empty() && !is_one(title))
    }

    /// Error pages are often set as articles, and some make a headline of the address. So this
    /// asks for a real passage or a dated text, and for the given title or else twice the usual proof.
    pub fn is_surely_the_post(&self) -> bool {
        let is_named = match self.skim.title {
            Some(_) => self.skim.titled.wording.is_some(),
            None => self.kind.sum() + self.identity.sum() >= 2 * PROOF,
        };
        let letters = self.letters_not_about_the_page();
        let is_short_post = self.skim.title.is_some()
            && letters >= PARAGRAPH
            && self.kind.has_any(&DECLARES_A_POST)
            && self.kind.has_any(&[Sign::Byline, Sign::DeclaredDate]);
        let has_text = (self.kind.has(Sign::Passage) && letters >= SHORT_TEXT) || is_short_post;
        is_named && self.is_the_post() && has_text && self.skim.notice.is_none()
    }

    /// An error page that names the missing post talks about it, and offers to search for it or create it.
    fn letters_not_about_the_page(&self) -> usize {
        let Skim {
            outline,
            body,
            title,
            ..
        } = self.skim;
        let is_about_it = |block: &Block| {
            let names_it = |title| holds(&block.text, title);
            block.letters < SHORT_TEXT
                && (block.linked_within + block.linked_to_itself > 0 || title.is_some_and(names_it))
        };
        let text = outline.blocks[body.blocks.clone()]
            .iter()
            .filter(|block| block.prose() > 0);
        text.filter(|block| !is_about_it(block))
            .map(Block::prose)
            .sum()
    }

    /// `flag` is what one of the platform file's own flags says of the page.
    pub fn reading(&self, scope: SourceScope<'_>, flag: Option<(State, Message)>) -> PageReading {
        let (kind, gate) = (self.page_kind(), &self.gate.signs);
        if let Some(substitute) =
            substitute::find(self.skim, &self.identity, kind == PageKind::Article)
        {
            return PageReading::Settled(substitute);
        }
        // A login page calls on its reader too, and is no sign that the post is behind it.
        let guards_a_post = kind == PageKind::Article
            || self.skim.titled.in_head
            || gate.has_any(&[Sign::GateWording, Sign::PasswordLocksPost]);
        let is_gated = guards_a_post && gate.sum() >= SURE_GATE;
        let restriction =
            flag.or_else(|| is_gated.then(|| (State::Restricted, self.gate.evidence())));
        let presence = match (kind, restriction) {
            (PageKind::Article, None) if self.is_title_in_doubt() => {
                let headline = quote(self.skim.headlines().first().map_or("", String::as_str));
                Presence::Blocked(Obstacle::new(message!("web-headline-unclear", headline)))
            }
            (PageKind::Article, None) if gate.sum() >= DOUBTFUL_GATE => {
                let cause = self.gate.evidence();
                Presence::Blocked(Obstacle::new(message!("web-may-be-cut", cause)))
            }
            (PageKind::Article, restriction) => {
                Presence::Post(Box::new(self.post(scope, restriction)))
            }
            (_, Some((state, evidence))) => absent(state, evidence),
            (_, None) => return self.no_post(kind),
        };
        PageReading::Settled(presence)
    }

    fn is_title_in_doubt(&self) -> bool {
        (self.missed_title())
            .is_some_and(|title| !headline::surely_differs(self.skim, &self.kind, title))
    }

    fn post(&self, scope: SourceScope<'_>, restriction: Option<(State, Message)>) -> ShownPost {
        let Skim {
            page,
            declared,
            words,
            body,
            sought,
            ..
        } = self.skim;
        let headlines = self.skim.headlines();
        let below_site_name = (self.skim.headline)
            .filter(|_| self.skim.titled.wording.is_none())
            .and_then(|at| headline::below_site_name(&self.skim.outline, body, at));
        let mut counts = declared.counts;
        counts.likes = counts.likes.or(words.likes.count(scope));
        counts.comments = counts.comments.or(words.comments.count(scope));
        let (status, letters) = (page.response.status, body.letters);
        let noindex = declared.noindex.then(|| message!("web-noindex"));
        let may_read_on = sought.text.is_some() || sought.contents;
        ShownPost {
            declared_id: declared::post_id(page, declared),
            title: below_site_name.or_else(|| headlines.first().cloned()),
            headlines,
            body: body.text(&self.skim.outline),
            next_page: may_read_on
                .then(|| next_page::find(page, words, sought.is_further_page))
                .flatten(),
            contents: if sought.contents {
                extent::contents(self.skim)
            } else {
                Contents::default()
            },
            author: declared.author.clone(),
            published_at: declared.published_at,
            counts,
            restriction,
            evidence: message!("web-article", status, letters),
            warnings: noindex.into_iter().collect(),
            ..ShownPost::default()
        }
    }

    fn no_post(&self, kind: PageKind) -> PageReading {
        let skim = self.skim;
        if let Some(notice) = &skim.notice {
            let evidence = message!("web-page-says", words = excerpt(&notice.text));
            // A short post may be about a page that was not found.
            let is_a_post = skim.titled.shown.is_some()
                || (self.kind.has(Sign::Byline) && self.kind.has_any(&DECLARES_A_POST));
            let is_doubtful = notice.state == State::NotFound && is_a_post && !notice.is_plain;
            let state = if is_doubtful {
                State::Unknown
            } else {
                notice.state
            };
            return PageReading::Settled(absent(state, evidence));
        }
        if kind == PageKind::Form
            && let Some(private) = substitute::private_site(skim, false)
        {
            return PageReading::Settled(private);
        }
        if let Some(refresh) = &skim.declared.refresh
            && skim.body.letters < SHORT_TEXT
        {
            return PageReading::Moved(refresh.to.clone());
        }
        PageReading::Settled(Presence::Blocked(self.obstacle(kind)))
    }

    fn obstacle(&self, kind: PageKind) -> Obstacle {
        if self
            .identity
            .has_any(&[Sign::TitleIsALink, Sign::TitleIsTeased])
        {
            return Obstacle::new(message!("web-only-teased"));
        }
        let has_title = self.skim.titled.wording.is_some();
        match kind {
            PageKind::Form => Obstacle::wall(message!("web-login-form")),
            PageKind::Listing => Obstacle::new(message!("web-listing")),
            PageKind::Shell if has_title => {
                Obstacle::needs_browser(message!("web-title-without-text"))
            }
            PageKind::Shell => Obstacle::needs_browser(message!("web-no-text")),
            PageKind::Article | PageKind::Notice | PageKind::Unclear => Obstacle::new(self.doubt()),
        }
    }

    fn doubt(&self) -> Message {
        let names_another = self
            .identity
            .has_any(&[Sign::CanonicalIsAbove, Sign::CanonicalIsAnotherPage]);
        match &self.skim.declared.canonical {
            Some(url) if names_another => message!("web-names-another", url = url.as_str()),
            _ if self.skim.title.is_some() => message!("web-unproven-titled"),
            _ => message!("web-unproven"),
        }
    }
}
