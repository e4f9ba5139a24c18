//! What a page says of itself in its head and its structured data.

use serde_json::Value;
use url::Url;

use super::{
    linked_data::{self, Described},
    outline::{Block, Outline},
};
use crate::{
    Counts,
    kit::{one_line, script, time::parse_time, title::Title},
    page::{Dom, Node, Page, Tag, visible::text_of},
    terms::robots,
};

// What the head says is compared with every block and link, so it must be small.
const MOST_HEADLINES: usize = 4;
const LONGEST_LINE: usize = 1_000;
const LONGEST_ADDRESS: usize = 2_048;

#[derive(Default)]
pub(super) struct Declared {
    /// The `<title>`.
    pub title: Option<String>,
    /// Headlines from Open Graph and Twitter cards.
    pub headlines: Vec<String>,
    /// Those and the `<title>`, ready to be compared with every block.
    folded: Vec<Title>,
    site_name: Option<Title>,
    pub canonical: Option<Url>,
    /// Its `og:description`, which is usually how the text begins.
    pub description: Option<String>,
    /// Its `og:type`, in small letters.
    pub open_graph_type: Option<String>,
    /// The classes of its `<body>`, by which blog themes say which template made the page.
    pub template: String,
    /// The one article that its JSON-LD describes, until [`Self::adopt_article`] has judged it.
    described: Option<Described>,
    pub is_article: bool,
    /// Whether it gives a time of publication, even one that cannot be read.
    pub is_dated: bool,
    pub is_listing: bool,
    pub is_product: bool,
    /// Whether it says that the text is not free to read.
    pub is_locked: bool,
    pub author: Option<String>,
    pub published_at: Option<jiff::Timestamp>,
    pub counts: Counts,
    pub noindex: bool,
    pub refresh: Option<RefreshRedirect>,
}

/// A meta refresh to another address.
pub(super) struct RefreshRedirect {
    pub to: Url,
    /// Whether a reader with scripts on is sent away before they can read.
    pub is_immediate: bool,
}

pub(super) fn declared(page: &Page<'_>) -> Declared {
    let mut found = Declared {
        noindex: page
            .response
            .header("x-robots-tag")
            .is_some_and(forbids_indexing),
        ..Declared::default()
    };
    for element in page.elements() {
        let property = element.attr("itemprop");
        if property == Some("isAccessibleForFree") {
            let stated = element.attr("content").or(element.attr("href"));
            let shown = || element.children().next()?.text();
            found.is_locked |= stated.or_else(shown).is_some_and(linked_data::is_false);
        }
        match element.tag() {
            Tag::Title if found.title.is_none() => found.title = non_empty(&text_of(element)),
            Tag::Meta => found.read_meta(element, page),
            Tag::Link if element.attr("rel") == Some("canonical") => {
                found.canonical = element
                    .attr("href")
                    .and_then(|href| address(href, &page.base))
            }
            Tag::Script if element.attr("type") == Some("application/ld+json") => {
                found.read_linked_data(&script::literal(&page.content(element)).unwrap_or_default())
            }
            Tag::Body => found.template = element.attr("class").unwrap_or("").to_owned(),
            Tag::Noscript if found.refresh.is_none() => {
                found.refresh = noscript_refresh(element, page)
            }
            _ => found.is_article |= property == Some("articleBody"),
        }
    }
    found.folded = found.names().map(|name| Title::new(name)).collect();
    found
}

/// The number by which the site's software knows the post. It outlives a new title and a new address.
pub(super) fn post_id(page: &Page<'_>, declared: &Declared) -> Option<String> {
    const CLASSES: [&str; 4] = ["postid-", "post-id-", "page-id-", "page-node-"];
    let is_a_number =
        |id: &&str| (1..=20).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_digit());
    let by_class = declared
        .template
        .split_ascii_whitespace()
        .find_map(|class| {
            let mut ids = CLASSES.iter().filter_map(|start| class.strip_prefix(start));
            ids.find(is_a_number).map(String::from)
        });
    by_class.or_else(|| {
        // As in `/?p=12` and `/node/12`.
        let link = page.related("shortlink").next()?;
        let last = link
            .as_str()
            .trim_end_matches('/')
            .rsplit(['=', '/'])
            .next();
        last.filter(is_a_number).map(String::from)
    })
}

pub(super) fn non_empty(text: &str) -> Option<String> {
    let line: String = one_line(text).chars().take(LONGEST_LINE).collect();
    (!line.is_empty()).then_some(line)
}

/// An empty link would name the page itself, and says nothing.
fn address(href: &str, here: &Url) -> Option<Url> {
    let is_sound = (1..=LONGEST_ADDRESS).contains(&href.trim().len());
    is_sound.then(|| here.join(href).ok()).flatten()
}

fn forbids_indexing(directives: &str) -> bool {
    robots::forbids(directives, "noindex")
}

fn refresh(content: &str, page: &Page<'_>) -> Option<RefreshRedirect> {
    const QUICK_SECONDS: f64 = 1.0;
    let (delay, rest) = content.split_once([';', ','])?;
    let rest = rest.trim();
    let link = rest
        .split_once('=')
        .filter(|(key, _)| key.trim().eq_ignore_ascii_case("url"))
        .map_or(rest, |(_, link)| link);
    let to = (page.base)
        .join(link.trim().trim_matches(['\'', '"']))
        .ok()
        .filter(|to| to.has_host() && !super::address::same_page(to, &page.response.url))?;
    Some(RefreshRedirect {
        to,
        is_immediate: delay
            .trim()
            .parse()
            .is_ok_and(|seconds: f64| seconds <= QUICK_SECONDS),
    })
}

/// Link shorteners put their refresh in a `<noscript>`, whose content the parser keeps as text.
fn noscript_refresh(element: Node<'_>, page: &Page<'_>) -> Option<RefreshRedirect> {
    const LONGEST: usize = 2_048;
    let markup = element.texts().next().filter(|markup| {
        markup.len() < LONGEST && markup.to_ascii_lowercase().contains("refresh")
    })?;
    let fragment = Dom::parse(markup).ok()?;
    let meta = (fragment.root().elements()).find(|meta| meta.attr("http-equiv").is_some())?;
    refresh(meta.attr("content")?, page).map(|refresh| RefreshRedirect {
        is_immediate: false,
        ..refresh
    })
}

impl Declared {
    fn read_meta(&mut self, meta: Node<'_>, page: &Page<'_>) {
        let Some(content) = meta.attr("content") else {
            return;
        };
        let Some(name) = ["property", "name", "http-equiv", "itemprop"]
            .iter()
            .find_map(|key| meta.attr(key))
        else {
            return;
        };
        match name.to_ascii_lowercase().as_str() {
            "og:title" | "twitter:title" if self.headlines.len() < MOST_HEADLINES => {
                self.headlines.extend(non_empty(content))
            }
            "og:description" => self.description = non_empty(content),
            "og:site_name" => self.site_name = non_empty(content).map(|name| Title::new(&name)),
            "og:type" => self.open_graph_type = Some(content.to_ascii_lowercase()),
            "article:content_tier" | "og:article:content_tier" => {
                self.is_locked |= content == "locked"
            }
            "og:url" if self.canonical.is_none() => self.canonical = address(content, &page.base),
            "pubdate" | "publishdate" | "publish_date" | "date" | "dc.date.issued"
            | "og:release_date" => self.is_dated = true,
            "article:published_time" | "datepublished" => {
                self.is_dated = true;
                self.published_at = self.published_at.or(parse_time(content, None))
            }
            "author" if self.author.is_none() => self.author = non_empty(content),
            "robots" => self.noindex |= forbids_indexing(content),
            "refresh" => self.refresh = refresh(content, page).or(self.refresh.take()),
            _ => {}
        }
    }

    fn read_linked_data(&mut self, data: &Value) {
        self.is_listing |= linked_data::has_type(
            data,
            &["CollectionPage", "SearchResultsPage", "ProfilePage"],
        );
        self.is_locked |= linked_data::locks_page(data);
        self.is_product |= linked_data::has_type(data, &["Product", "ProductGroup"]);
        for article in linked_data::articles(data) {
            match &mut self.described {
                Some(first) => first.is_one_of_many |= first.headline != article.headline,
                None => self.described = Some(article),
            }
        }
    }

    /// Takes what the JSON-LD says of an article as this page's, unless it describes a teaser.
    pub fn adopt_article(&mut self, outline: &Outline) {
        let Some(article) = self.described.take() else {
            return;
        };
        if let Some(headline) = &article.headline {
            let folded = Title::new(headline);
            let is_in_head = self.folded.iter().any(|name| folded.stands_in(name));
            let teases_it = |block: &Block| {
                (block.is_teaser() || block.is_link() || block.is_self_link())
                    && folded.is_same(&block.text)
            };
            let shows_it = |block: &Block| {
                block.level == Some(1)
                    && block.is_own()
                    && !block.is_link()
                    && folded.is_same(&block.text)
            };
            let is_doubtful = || article.is_one_of_many || outline.blocks.iter().any(teases_it);
            if !is_in_head && !outline.blocks.iter().any(shows_it) && is_doubtful() {
                return;
            }
        }
        self.is_article = true;
        self.is_dated |= article.published_at.is_some();
        self.is_locked |= article.is_locked;
        self.headlines.extend(article.headline);
        self.author = article.author.or(self.author.take());
        self.published_at = self.published_at.or(article.published_at);
        self.counts = article.counts;
    }

    /// Every text that the head offers as the page's name.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.headlines.iter().chain(&self.title)
    }

    /// Whether the head names the page by this block.
    pub fn repeats(&self, block: &Block) -> bool {
        // Folding every block of a page would be much of the work, and one word turns most away.
        let mut runs = block
            .text
            .as_bytes()
            .rsplit(|byte| !byte.is_ascii_alphanumeric());
        let word = runs
            .find(|run| run.len() > 3)
            .and_then(|word| str::from_utf8(word).ok());
        let is_unnamed = |word: &str| !self.names().any(|name| name.contains(word));
        if block.level.is_none() && word.is_some_and(is_unnamed) {
            return false;
        }
        (block.wordings().iter()).any(|wording| Title::is_in_any(wording, &self.folded))
    }

    pub fn is_site_name(&self, text: &str) -> bool {
        self.site_name
            .as_ref()
            .is_some_and(|site| site.is_same(text))
    }
}
