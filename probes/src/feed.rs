//! RSS, Atom and sitemaps.

use jiff::Timestamp;
use pubverify_messages::{Message, message};
use quick_xml::{Reader, errors::IllFormedError, escape::unescape, events::Event};

use crate::kit::time::parse_time;

/// A document that lists a site's pages.
pub enum Feed {
    /// RSS or Atom.
    Posts(Vec<FeedEntry>),
    /// Every page of a site, with no titles.
    Sitemap(Vec<FeedEntry>),
    /// An index of sitemaps.
    Sitemaps(Vec<FeedEntry>),
}

/// One address in a [`Feed`].
#[derive(Clone, Debug, Default)]
pub struct FeedEntry {
    /// As it is written.
    pub link: String,
    /// A sitemap has none.
    pub title: Option<String>,
    /// A sitemap has none.
    pub published_at: Option<Timestamp>,
    /// Its last edit, which may be long after its publication.
    pub modified_at: Option<Timestamp>,
}

impl Feed {
    /// `None` if the text is another kind of document. Links are resolved against `address`.
    pub fn parse(text: &str, address: Option<&str>) -> Option<Result<Self, Message>> {
        let text = undeclared(text);
        Some(match xml_root(text)?.as_str() {
            "rss" | "feed" | "rdf" => posts(text, address).map(Self::Posts),
            "urlset" => locations(text).map(Self::Sitemap),
            "sitemapindex" => locations(text).map(Self::Sitemaps),
            _ => return None,
        })
    }
}

/// The name of the document's root element.
pub fn xml_root(text: &str) -> Option<String> {
    if !text.starts_with('<') {
        return None;
    }
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(tag.local_name().into_inner().to_lowercase());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The text is UTF-8 by now, whatever its declaration says.
fn undeclared(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix("<?xml ")
        .and_then(|rest| rest.split_once("?>"))
        .map_or(text, |(_, body)| body.trim_start())
}

fn locations(text: &str) -> Result<Vec<FeedEntry>, Message> {
    parse_locations(text).map_err(|cause| message!("table-bad-sitemap", cause = cause.to_string()))
}

fn parse_locations(text: &str) -> quick_xml::Result<Vec<FeedEntry>> {
    // Deeper ones, such as `image:loc`, are not pages.
    const DEPTH: usize = 2;
    let mut reader = Reader::from_str(text);
    let mut entries = Vec::new();
    let mut entry = FeedEntry::default();
    let mut open = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) => match (open.len(), tag.local_name().into_inner()) {
                (DEPTH, "loc") => entry.link = content(reader.read_text(tag.name())?.trim()),
                (DEPTH, "lastmod") => {
                    let time = content(reader.read_text(tag.name())?.trim());
                    entry.modified_at = parse_time(&time, Some(0));
                }
                _ => open.push(tag.name().into_inner().to_owned()),
            },
            Event::End(_) => {
                if open.len() == DEPTH {
                    entries.push(std::mem::take(&mut entry));
                }
                open.pop();
            }
            Event::Eof => break,
            _ => {}
        }
    }
    entries.retain(|entry| !entry.link.is_empty());
    match open.pop() {
        Some(name) => Err(IllFormedError::MissingEndTag(name).into()),
        None => Ok(entries),
    }
}

fn content(raw: &str) -> String {
    let literal = raw
        .strip_prefix("<![CDATA[")
        .and_then(|rest| rest.strip_suffix("]]>"));
    match literal {
        Some(literal) => literal.trim().to_owned(),
        None => unescape(raw).unwrap_or(raw.into()).into_owned(),
    }
}

fn posts(text: &str, address: Option<&str>) -> Result<Vec<FeedEntry>, Message> {
    // Counted first, since an entry takes far more memory than its few bytes.
    const MOST_ENTRIES: usize = 50_000;
    if text.matches("<item").chain(text.matches("<entry")).count() > MOST_ENTRIES {
        return Err(message!("table-feed-too-long", most = MOST_ENTRIES));
    }
    let parser = feed_rs::parser::Builder::new().base_uri(address).build();
    let feed = parser
        .parse(text.as_bytes())
        .map_err(|cause| message!("table-bad-feed", cause = cause.to_string()))?;
    Ok(feed.entries.into_iter().map(post).collect())
}

fn post(entry: feed_rs::model::Entry) -> FeedEntry {
    let mut links = entry.links.into_iter();
    let link = links.find(|link| link.rel.as_deref().is_none_or(|rel| rel == "alternate"));
    let [published_at, modified_at] =
        [entry.published, entry.updated].map(|time| Timestamp::from_second(time?.timestamp()).ok());
    FeedEntry {
        link: link.map_or(entry.id, |link| link.href),
        title: entry.title.map(|title| title.content),
        published_at,
        modified_at,
    }
}
