//! Whole looks at small pages written for these tests, by the built-in platforms' files.

mod any_site;
mod links;
mod platforms;

use std::sync::{Arc, LazyLock};

use crate::{Answer, Catalogue, Expected, Findings, Look, Probe, Response, Step, Terms};

const LINK: &str = "https://news.example/stories/night-trains-return-to-the-coast";
const TITLE: &str = "Night trains return to the coast";
const PARAGRAPH: &str = "<p>The first sleeper in twenty years left the capital on Friday evening, and \
    reached the harbour a little after dawn with every one of its berths taken.</p>";

static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../platforms")).unwrap();
    let probes = folder.map(|entry| {
        let path = entry.unwrap().path();
        let mut file: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        if let Some(layouts) = file["probe"].get_mut("layout") {
            inherit(layouts.as_table_mut().unwrap());
        }
        let probe: Probe = file["probe"].clone().try_into().unwrap();
        let name = path.file_stem().unwrap().to_str().unwrap();
        (name.to_owned(), Arc::new(probe))
    });
    Arc::new(Catalogue::new(probes.collect()).unwrap())
});

fn inherit(layouts: &mut toml::Table) {
    let models = layouts.clone();
    for (_, layout) in layouts.iter_mut() {
        if let Some(like) = layout.get("like") {
            let mut whole = models[like.as_str().unwrap()].as_table().unwrap().clone();
            whole.extend(layout.as_table().unwrap().clone());
            *layout = whole.into();
        }
    }
}

/// An article with `inside` after its paragraphs.
fn article(inside: &str) -> String {
    format!(
        "<title>{TITLE} | The Courier</title><nav><a href=/>Home</a></nav>\
         <article><h1>{TITLE}</h1><div>By Anna Berg</div>{}{inside}</article>",
        PARAGRAPH.repeat(4)
    )
}

fn mention(words: &str) -> Terms {
    Terms {
        mentions: vec![words.into()],
        ..Terms::default()
    }
}

fn link(address: &str) -> Terms {
    Terms {
        links: vec![address.into()],
        ..Terms::default()
    }
}

fn dofollow(address: &str) -> Terms {
    Terms {
        dofollow: true,
        ..link(address)
    }
}

fn indexable() -> Terms {
    Terms {
        indexable: true,
        ..Terms::default()
    }
}

struct Site {
    link: String,
    /// A part of an address, and what answers it. The first that fits wins, and all else is a 503.
    pages: Vec<(&'static str, String)>,
    headers: Vec<(String, String)>,
}

fn site(link: &str, at: &'static str, page: impl ToString) -> Site {
    Site {
        link: link.into(),
        pages: vec![(at, page.to_string())],
        headers: Vec::new(),
    }
}

fn page(page: impl ToString) -> Site {
    site(LINK, "coast$", page)
}

impl Site {
    fn and(mut self, at: &'static str, page: impl ToString) -> Self {
        self.pages.push((at, page.to_string()));
        self
    }

    fn robots_tag(mut self, value: &str) -> Self {
        self.headers.push(("X-Robots-Tag".into(), value.into()));
        self
    }

    fn look(&self, expected: Expected) -> Findings {
        let target = CATALOGUE.identify(&self.link.parse().unwrap()).unwrap();
        let mut step = Look::start(CATALOGUE.clone(), target, expected);
        loop {
            let (look, request) = match step {
                Step::Ask(look, request) => (look, request),
                Step::Done(findings) => return *findings,
            };
            let address = format!("{}$", &request.url[..url::Position::AfterQuery]);
            let page = self.pages.iter().find(|(at, _)| address.contains(at));
            step = look.advance(Ok(Response {
                url: request.url,
                trail: Vec::new(),
                status: if page.is_some() { 200 } else { 503 },
                headers: self.headers.clone(),
                body: page
                    .map(|(_, page)| page.clone().into())
                    .unwrap_or_default(),
            }));
        }
    }

    /// The answer to the one term that is asked.
    #[track_caller]
    fn answer(&self, terms: Terms) -> Answer {
        let findings = self.look(Expected {
            terms,
            ..Expected::default()
        });
        let answers = findings.terms;
        let answer = answers.mention.or(answers.link).or(answers.indexable);
        answer.unwrap_or_else(|| panic!("no post: {:?}", findings.presence))
    }

    #[track_caller]
    fn keeps(&self, terms: Terms) -> String {
        match self.answer(terms) {
            Answer::Pass(evidence) => evidence.to_string(),
            other => panic!("{other:?}\n{:?}", self.pages),
        }
    }

    #[track_caller]
    fn breaks(&self, terms: Terms) -> String {
        match self.answer(terms) {
            Answer::Fail(fault) => fault.to_string(),
            other => panic!("{other:?}\n{:?}", self.pages),
        }
    }

    #[track_caller]
    fn leaves_open(&self, terms: Terms) -> String {
        match self.answer(terms) {
            Answer::Unknown(obstacle) => obstacle.cause.to_string(),
            other => panic!("{other:?}\n{:?}", self.pages),
        }
    }
}
