//! The probe on small pages written for these tests: one for each way to be wrong.

mod bodies;
mod briefs;
mod gates;
mod headlines;
mod landings;
mod listings;
mod notices;
mod replies;
mod substitutes;

use std::sync::{Arc, LazyLock};

use crate::{
    Answer, Catalogue, Expected, Findings, Look, Presence, Probe, Response, State, Step, WEB,
};

const LINK: &str = "https://news.example/stories/night-trains-return-to-the-coast";
const TITLE: &str = "Night trains return to the coast";
/// About 120 letters.
const PARAGRAPH: &str = "<p>The first sleeper in twenty years left the capital on Friday evening, and \
    reached the harbour a little after dawn with every one of its berths taken.</p>";
const CHINESE_PARAGRAPH: &str =
    "<p>停运二十年的夜间列车周五傍晚从省城开出，天亮后不久抵达海港，车上所有的铺位都已售完。</p>";

static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    let file: toml::Table = include_str!("../../../../platforms/web.toml")
        .parse()
        .unwrap();
    let probe: Probe = file["probe"].clone().try_into().unwrap();
    Arc::new(Catalogue::new([(WEB.to_owned(), Arc::new(probe))].into()).unwrap())
});

/// An article under `TITLE`, with `inside` after its headline.
fn article(inside: &str) -> String {
    format!(
        "<title>{TITLE} | The Courier</title><nav><a href=/>Home</a></nav>\
         <article><h1>{TITLE}</h1>{inside}</article>"
    )
}

/// One look at `LINK`, which is answered with one page.
struct Visit {
    page: String,
    link: &'static str,
    redirects: Vec<&'static str>,
    status: u16,
    expected: Expected,
}

fn untitled(page: impl Into<String>) -> Visit {
    Visit {
        page: page.into(),
        link: LINK,
        redirects: Vec::new(),
        status: 200,
        expected: Expected::default(),
    }
}

fn titled(page: impl Into<String>) -> Visit {
    untitled(page).title(TITLE)
}

impl Visit {
    fn title(mut self, title: &str) -> Self {
        self.expected.title = Some(title.into());
        self
    }

    fn text(mut self, text: &str) -> Self {
        self.expected.text = Some(text.into());
        self
    }

    fn link(self, link: &'static str) -> Self {
        Self { link, ..self }
    }

    fn status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    fn redirected(self, redirects: &[&'static str]) -> Self {
        Self {
            redirects: redirects.into(),
            ..self
        }
    }

    fn findings(self) -> Findings {
        let target = CATALOGUE.identify(&self.link.parse().unwrap()).unwrap();
        let Step::Ask(look, request) = Look::start(CATALOGUE.clone(), target, self.expected) else {
            panic!("the look asked for nothing");
        };
        let mut trail = vec![request.url.clone()];
        trail.extend(
            self.redirects
                .iter()
                .map(|to| request.url.join(to).unwrap()),
        );
        let response = Response {
            url: trail.pop().unwrap(),
            trail,
            status: self.status,
            headers: Vec::new(),
            body: self.page.into(),
        };
        match look.advance(Ok(response)) {
            Step::Done(findings) => *findings,
            Step::Ask(_, request) => panic!("the look went on to {}", request.url),
        }
    }

    fn outcome(self) -> (State, String) {
        let findings = self.findings();
        let (state, evidence) = match findings.presence {
            Presence::Blocked(obstacle) => (State::Unknown, obstacle.cause),
            Presence::Absent(state, evidence) => (state, evidence),
            Presence::Post(post) => match (post.restriction, findings.title, findings.text) {
                (Some(restriction), ..) => restriction,
                (_, Some(Answer::Fail(fault)), _) | (.., Some(Answer::Fail(fault))) => {
                    (State::Mismatch, fault)
                }
                _ => (State::Live, post.evidence),
            },
        };
        (state, evidence.to_string())
    }

    #[track_caller]
    fn is(self, wanted: State) -> Reason {
        let page = self.page.clone();
        let (state, reason) = self.outcome();
        assert_eq!(state, wanted, "{reason}\n{page}");
        Reason(reason)
    }
}

struct Reason(String);

impl Reason {
    #[track_caller]
    fn says(self, words: &str) {
        assert!(self.0.contains(words), "{}", self.0);
    }
}

proptest::proptest! {
    #![proptest_config(crate::kit::seeded())]
    #[test]
    fn no_markup_makes_it_panic(
        pieces in proptest::collection::vec(proptest::sample::select(&[
            "<h1>", "</h1>", "<h2>", "</h2>", "<div class=sidebar>", "<div class=post-body>", "</div>",
            "<article>", "</article>", "<aside>", "<span>", "</span>", "<br>", "<a href=/other>",
            "<a href=night-trains-return-to-the-coast>", "</a>", "<input type=password>", "<title>",
            "</title>", "<div class=comment-list>", "<div class='comment first'>", "<p>", "<img>", "404",
            r#"<template id="B:0"></template>"#, r#"<div hidden id="S:0">"#,
            "【转】", "登录后查看全文", "…", " ", TITLE, PARAGRAPH,
        ]), 0..40),
    ) {
        titled(pieces.concat()).outcome();
        let mut with_terms = titled(pieces.concat());
        with_terms.expected.terms.indexable = true;
        with_terms.outcome();
        untitled(pieces.concat()).status(404).outcome();
    }
}
