//! What a page says of itself in its head and its structured data.

use html5ever::local_name;
use scraper::ElementRef;
use serde_json::Value;
use url::Url;

use crate::{
    Counts,
    kit::{script, time::parse_time},
    page::{Page, attributes::Attributes, visible::text_of},
    parse_count,
};

#[derive(Default)]
pub(super) struct Declared {
    /// The `<title>`.
    pub title: Option<String>,
    /// Headlines from Open Graph, Twitter cards and JSON-LD.
    pub headlines: Vec<String>,
    pub site_name: Option<String>,
    pub canonical: Option<Url>,
    pub is_article: bool,
    pub is_listing: bool,
    pub author: Option<String>,
    pub published_at: Option<jiff::Timestamp>,
    pub counts: Counts,
    pub noindex: bool,
    pub refresh: Option<Refresh>,
    pub has_password_field: bool,
}

/// A meta refresh to another address.
pub(super) struct Refresh {
    pub to: Url,
    /// Whether a reader with scripts on is sent away before they can read.
    pub is_immediate: bool,
}

pub(super) fn declared(page: &Page<'_>) -> Declared {
    let here = &page.response.url;
    let mut found = Declared {
        noindex: page
            .response
            .header("x-robots-tag")
            .is_some_and(forbids_indexing),
        ..Declared::default()
    };
    for element in page.elements() {
        let tag = element.value();
        match &*tag.name.local {
            "title" if found.title.is_none() && tag.name.ns == html5ever::ns!(html) => {
                found.title = non_empty(&text_of(element))
            }
            "meta" => found.read_meta(element, here),
            "link" if tag.get(&local_name!("rel")) == Some("canonical") => {
                found.canonical = tag
                    .get(&local_name!("href"))
                    .and_then(|href| here.join(href).ok())
            }
            "script" if tag.get(&local_name!("type")) == Some("application/ld+json") => {
                found.read_linked_data(&script::literal(&page.content(element)).unwrap_or_default())
            }
            "input" => {
                found.has_password_field |= tag
                    .get(&local_name!("type"))
                    .is_some_and(|kind| kind.eq_ignore_ascii_case("password"))
            }
            "noscript" if found.refresh.is_none() => {
                found.refresh = noscript_refresh(element, here)
            }
            _ => found.is_article |= tag.get(&local_name!("itemprop")) == Some("articleBody"),
        }
    }
    found
}

fn non_empty(text: &str) -> Option<String> {
    Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty())
}

fn forbids_indexing(directives: &str) -> bool {
    directives.split([',', ' ']).any(|directive| {
        directive.eq_ignore_ascii_case("noindex") || directive.eq_ignore_ascii_case("none")
    })
}

fn refresh(content: &str, here: &Url) -> Option<Refresh> {
    const QUICK_SECONDS: f64 = 1.0;
    let (delay, rest) = content.split_once([';', ','])?;
    let rest = rest.trim();
    let link = rest
        .split_once('=')
        .filter(|(key, _)| key.trim().eq_ignore_ascii_case("url"))
        .map_or(rest, |(_, link)| link);
    let to = here
        .join(link.trim().trim_matches(['\'', '"']))
        .ok()
        .filter(|to| to.has_host() && !super::landing::same_page(to, here))?;
    Some(Refresh {
        to,
        is_immediate: delay
            .trim()
            .parse()
            .is_ok_and(|seconds: f64| seconds <= QUICK_SECONDS),
    })
}

/// Link shorteners put their refresh in a `<noscript>`, whose content the parser keeps as text.
fn noscript_refresh(element: ElementRef<'_>, here: &Url) -> Option<Refresh> {
    const LONGEST: usize = 2_048;
    let markup = element.text().next().filter(|markup| {
        markup.len() < LONGEST && markup.to_ascii_lowercase().contains("refresh")
    })?;
    let fragment = scraper::Html::parse_fragment(markup);
    let meta = fragment
        .root_element()
        .descendent_elements()
        .find(|meta| meta.value().get(&local_name!("http-equiv")).is_some())?;
    refresh(meta.value().get(&local_name!("content"))?, here).map(|refresh| Refresh {
        is_immediate: false,
        ..refresh
    })
}

impl Declared {
    fn read_meta(&mut self, meta: ElementRef<'_>, here: &Url) {
        let Some(content) = meta.value().get(&local_name!("content")) else {
            return;
        };
        let Some(name) = [
            local_name!("property"),
            local_name!("name"),
            local_name!("http-equiv"),
            local_name!("itemprop"),
        ]
        .iter()
        .find_map(|key| meta.value().get(key)) else {
            return;
        };
        match name.to_ascii_lowercase().as_str() {
            "og:title" | "twitter:title" => self.headlines.extend(non_empty(content)),
            "og:site_name" => self.site_name = non_empty(content),
            "og:type" => self.is_article |= content.eq_ignore_ascii_case("article"),
            "og:url" if self.canonical.is_none() => self.canonical = here.join(content).ok(),
            "article:published_time" | "datepublished" => {
                self.published_at = self.published_at.or(parse_time(content, None))
            }
            "author" if self.author.is_none() => self.author = non_empty(content),
            "robots" => self.noindex |= forbids_indexing(content),
            "refresh" => self.refresh = refresh(content, here).or(self.refresh.take()),
            _ => {}
        }
    }

    /// Reads only top-level items: those nested in a list describe other pages.
    fn read_linked_data(&mut self, data: &Value) {
        let items = each(data).flat_map(|item| each(item.get("@graph").unwrap_or(item)));
        let is_a = |item: &Value, test: fn(&str) -> bool| {
            each(&item["@type"]).filter_map(Value::as_str).any(test)
        };
        self.is_listing |= items.clone().any(|item| {
            is_a(item, |kind| {
                matches!(kind, "CollectionPage" | "SearchResultsPage" | "ProfilePage")
            })
        });
        let mut articles = items.filter(|item| {
            is_a(item, |kind| {
                kind.ends_with("Article") || kind.ends_with("Posting")
            })
        });
        let Some(article) = articles
            .next()
            .filter(|first| articles.all(|other| other["headline"] == first["headline"]))
        else {
            return;
        };
        self.is_article = true;
        self.headlines
            .extend(article["headline"].as_str().and_then(non_empty));
        let author =
            each(&article["author"]).find_map(|author| author["name"].as_str().or(author.as_str()));
        self.author = author.and_then(non_empty).or(self.author.take());
        self.published_at = self.published_at.or(article["datePublished"]
            .as_str()
            .and_then(|time| parse_time(time, None)));
        let count = |value: &Value| parse_count(value.to_string().trim_matches('"'));
        self.counts.comments = self.counts.comments.or(count(&article["commentCount"]));
        for statistic in each(&article["interactionStatistic"]) {
            let kind = statistic["interactionType"].to_string();
            let counts = &mut self.counts;
            let slots = [
                ("ReadAction", &mut counts.reads),
                ("LikeAction", &mut counts.likes),
                ("CommentAction", &mut counts.comments),
                ("ShareAction", &mut counts.shares),
            ];
            if let Some((_, slot)) = slots.into_iter().find(|(action, _)| kind.contains(action)) {
                *slot = slot.or(count(&statistic["userInteractionCount"]));
            }
        }
    }
}

/// JSON-LD writes one value, or a list of them, anywhere.
fn each(value: &Value) -> std::slice::Iter<'_, Value> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
}
