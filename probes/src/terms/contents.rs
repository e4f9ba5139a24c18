//! What a post holds that its terms are judged by. It is gathered only when a term asks for it.

use foldhash::{HashMap, HashMapExt};
use url::Url;

use super::robots::Robots;
use crate::{
    kit::excerpt,
    page::{Node, Page, Tag, visible::is_hidden},
};

/// A post's own words and links, and what its page tells search engines.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The headline and the body.
    pub(crate) text: String,
    /// What stands with the post, and may or may not be part of it.
    pub(crate) doubtful_text: String,
    pub(crate) links: Vec<Link>,
    /// Whether a link that is not among `links` is not there. Plain text does not show that.
    pub(crate) shows_links: bool,
    /// `None` if the post was not read from its page.
    pub(crate) robots: Option<Robots>,
}

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub url: Url,
    /// The short link that the text shows in its place.
    pub short: Option<Url>,
    /// Empty for a picture, and where data gives none.
    pub anchor: String,
    pub rel: String,
    /// Whether `rel` is the page's own. Markup in data may be given another as it is drawn.
    pub is_drawn: bool,
    pub is_page_nofollow: bool,
    pub is_doubtful: bool,
    /// Whether the page's styles seem to keep it out of sight.
    pub is_hidden: bool,
}

impl Link {
    pub fn new(href: &str, base: &Url) -> Option<Self> {
        let href = href.trim();
        if href.is_empty() || href.starts_with('#') {
            return None;
        }
        Some(Self {
            url: base.join(href).ok().filter(is_on_the_web)?,
            short: None,
            anchor: String::new(),
            rel: String::new(),
            is_drawn: false,
            is_page_nofollow: false,
            is_doubtful: false,
            is_hidden: false,
        })
    }

    /// The link that `element` is, unless it gives a reader nothing to click on.
    pub fn of(element: Node<'_>, base: &Url) -> Option<Self> {
        /// Links can be nested, so each is read only so far.
        const MOST_NODES: usize = 200;
        if element.tag() != Tag::A {
            return None;
        }
        let link = Self::new(element.attr("href")?, base)?;
        let (mut text, mut has_picture) = (String::new(), false);
        for node in element
            .descendants(|inner| !is_hidden(inner))
            .take(MOST_NODES)
        {
            text.extend(node.text().unwrap_or("").chars().take(MOST_NODES));
            has_picture |= matches!(node.tag(), Tag::Img | Tag::Svg);
        }
        let anchor = excerpt(&text);
        (has_picture || !anchor.is_empty()).then(|| Self {
            anchor,
            rel: element.attr("rel").unwrap_or("").to_ascii_lowercase(),
            is_drawn: true,
            ..link
        })
    }

    pub fn has_refusing_rel(&self) -> bool {
        self.rel
            .split(|letter: char| !letter.is_ascii_alphabetic())
            .any(|word| matches!(word, "nofollow" | "sponsored" | "ugc"))
    }
}

pub(super) fn is_on_the_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && url.has_host()
}

impl Contents {
    /// Adds what the post's own page says: to search engines, and of the links that came in its data.
    pub(crate) fn read_page(&mut self, page: &Page<'_>) {
        let robots = Robots::of(page);
        if self.links.iter().any(|link| !link.is_drawn) {
            self.take_drawn_rels(page);
        }
        for link in &mut self.links {
            link.is_page_nofollow = robots.nofollow.is_some();
        }
        self.robots = Some(robots);
    }

    fn take_drawn_rels(&mut self, page: &Page<'_>) {
        let mut drawn: HashMap<(Url, String), Link> = HashMap::new();
        let links = page.tagged(Tag::A);
        for link in links.filter_map(|element| Link::of(element, &page.base)) {
            // Which of two like links is the post's cannot be told, so the worse one counts.
            let key = (link.url.clone(), link.anchor.clone());
            if link.has_refusing_rel() || !drawn.contains_key(&key) {
                drawn.insert(key, link);
            }
        }
        for link in self.links.iter_mut().filter(|link| !link.is_drawn) {
            if let Some(twin) = drawn.get(&(link.url.clone(), link.anchor.clone())) {
                link.rel.clone_from(&twin.rel);
                link.is_drawn = true;
            }
        }
    }

    /// Adds a further page, or the unfolded text.
    pub(crate) fn append(&mut self, mut rest: Self) {
        self.text.extend(["\n", &rest.text]);
        self.doubtful_text.extend(["\n", &rest.doubtful_text]);
        self.links.append(&mut rest.links);
        self.shows_links &= rest.shows_links;
    }
}
