//! What a page tells search engines, in its meta tags and its `X-Robots-Tag` headers.

use pubverify_messages::message;

use crate::{Answer, Obstacle, kit::excerpt, page::Page};

const CRAWLERS: [&str; 4] = ["robots", "googlebot", "baiduspider", "bingbot"];
/// Directives that take a value after a colon, where any other word before one names a crawler.
const WITH_VALUES: [&str; 4] = [
    "max-snippet",
    "max-image-preview",
    "max-video-preview",
    "unavailable_after",
];

/// Each holds the tag or the header that says so.
#[derive(Clone, Debug, Default)]
pub(crate) struct Robots {
    pub noindex: Option<String>,
    pub nofollow: Option<String>,
}

impl Robots {
    pub fn of(page: &Page<'_>) -> Self {
        let mut robots = Self::default();
        for (name, value) in &page.response.headers {
            if name.eq_ignore_ascii_case("x-robots-tag") {
                robots.note(value, || format!("X-Robots-Tag: {}", excerpt(value)));
            }
        }
        for meta in page.elements().filter(|tag| tag.value().name() == "meta") {
            if let Some(name) = meta.attr("name").map(str::trim)
                && let Some(content) = meta.attr("content")
                && CRAWLERS
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(name))
            {
                let quoted = || format!(r#"<meta name="{name}" content="{}">"#, excerpt(content));
                robots.note(content, quoted);
            }
        }
        robots
    }

    fn note(&mut self, directives: &str, quoted: impl Fn() -> String) {
        if forbids(directives, "noindex") {
            self.noindex.get_or_insert_with(&quoted);
        }
        if forbids(directives, "nofollow") {
            self.nofollow.get_or_insert_with(&quoted);
        }
    }
}

/// Whether `directives` hold this one, or `none`, for all crawlers or for a main one.
pub(crate) fn forbids(directives: &str, wanted: &str) -> bool {
    let directives = directives.to_ascii_lowercase();
    // A browser joins repeated headers with line breaks.
    directives.lines().any(|line| {
        let mut applies = true;
        line.split([',', ';']).any(|part| {
            let words = match part.split_once(':') {
                Some((name, _)) if WITH_VALUES.contains(&name.trim()) => "",
                Some((name, words)) if !name.trim().contains(' ') => {
                    applies = CRAWLERS.contains(&name.trim());
                    words
                }
                _ => part,
            };
            let mut words = words
                .split_whitespace()
                .take_while(|word| !word.contains(':'));
            applies && words.any(|word| word == wanted || word == "none")
        })
    })
}

pub(super) fn indexable(robots: Option<&Robots>) -> Answer {
    match robots.map(|robots| robots.noindex.as_deref()) {
        Some(None) => Answer::Pass(message!("terms-indexable")),
        Some(Some(directive)) => Answer::Fail(message!("terms-noindex", directive)),
        None => Answer::Unknown(Obstacle::new(message!("terms-page-not-read"))),
    }
}
