//! What a page tells search engines, in its meta tags, its canonical link and its headers.

use jiff::Timestamp;
use pubverify_messages::message;
use url::Url;

use crate::{
    Answer, Obstacle,
    kit::{excerpt, time::parse_time},
    page::{Page, Tag},
    web::site,
};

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
    /// The earliest time after which it is to be dropped.
    pub expiry: Option<(Timestamp, String)>,
    /// The page on another site that is to be listed in its place.
    pub foreign_canonical: Option<Url>,
}

impl Robots {
    pub fn of(page: &Page<'_>) -> Self {
        let own_site = page.response.url.host_str().map(site);
        let is_foreign = |url: &Url| url.has_host() && url.host_str().map(site) != own_site;
        let mut robots = Self {
            foreign_canonical: page.related("canonical").find(is_foreign),
            ..Self::default()
        };
        for (name, value) in &page.response.headers {
            if name.eq_ignore_ascii_case("x-robots-tag") {
                robots.note(value, || format!("X-Robots-Tag: {}", excerpt(value)));
            }
        }
        for meta in page.tagged(Tag::Meta) {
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
        let expiry = unavailable_after(directives).map(|time| (time, quoted()));
        self.expiry = self.expiry.take().into_iter().chain(expiry).min();
    }
}

/// The time of an `unavailable_after` for all crawlers or a main one. Crawlers ignore one that they cannot read.
fn unavailable_after(directives: &str) -> Option<Timestamp> {
    const NAME: &str = "unavailable_after";
    let times = directives.lines().filter_map(|line| {
        let at = line.to_ascii_lowercase().find(NAME)?;
        // It applies wherever another directive in its place would.
        forbids(&format!("{}{NAME}", &line[..at]), NAME).then_some(())?;
        let value = line[at + NAME.len()..].trim_start().strip_prefix(':')?;
        // A comma ends the directive, unless it follows the day of the week.
        let mut parts = value.split([',', ';']);
        let time = parts.find(|part| part.contains(|letter: char| letter.is_ascii_digit()))?;
        let time = time.replace(" UTC", " GMT");
        // RFC 850 writes `25-Jun-27`.
        parse_time(&time, Some(0)).or_else(|| parse_time(&time.replacen('-', " ", 2), Some(0)))
    });
    times.min()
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
    let Some(robots) = robots else {
        return Answer::Unknown(Obstacle::new(message!("terms-page-not-read")));
    };
    match (robots.noindex.as_deref(), &robots.foreign_canonical) {
        (Some(directive), _) => Answer::Fail(message!("terms-noindex", directive)),
        (_, Some(url)) => Answer::Fail(message!("terms-canonical", url = excerpt(url.as_str()))),
        (None, None) => Answer::Pass(message!("terms-indexable")),
    }
}
