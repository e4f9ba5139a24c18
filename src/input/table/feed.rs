//! RSS, Atom and sitemaps.

use quick_xml::{Reader, events::Event};

use super::{Cell, Row, Table};
use crate::domain::error::{Result, fault};

pub(super) enum Xml {
    Posts(Table),
    /// A sitemap index: the addresses of more sitemaps.
    Sitemaps(Vec<String>),
}

/// The name of the document's root element.
pub(super) fn root(text: &str) -> Option<String> {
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

pub(super) fn read(text: &str, root: &str, address: Option<&str>) -> Result<Xml> {
    // The text is UTF-8 by now, whatever its declaration says.
    let text = text.trim_start();
    let text = text
        .strip_prefix("<?xml ")
        .and_then(|rest| rest.split_once("?>"))
        .map_or(text, |(_, body)| body.trim_start());
    if !matches!(root, "urlset" | "sitemapindex") {
        return feed(text, address).map(Xml::Posts);
    }
    let links = locations(text).map_err(|error| {
        fault!("this sitemap is not well-formed XML ({error}); mend it, or list the links in a text file")
    })?;
    if root == "sitemapindex" {
        return Ok(Xml::Sitemaps(links));
    }
    // `lastmod` is an edit, not the publication.
    Ok(Xml::Posts(Table::with_header(
        &["url"],
        (1..)
            .zip(links)
            .map(|(number, link)| Row::new(number, vec![Cell::text(&link)]))
            .collect(),
    )))
}

fn locations(text: &str) -> std::result::Result<Vec<String>, quick_xml::Error> {
    // Deeper ones, such as `image:loc`, are not pages.
    const DEPTH: usize = 2;
    let mut reader = Reader::from_str(text);
    let (mut links, mut open) = (Vec::new(), Vec::new());
    loop {
        match reader.read_event()? {
            Event::Start(tag) if open.len() == DEPTH && tag.local_name().into_inner() == "loc" => {
                let raw = reader.read_text(tag.name())?;
                let literal = raw
                    .trim()
                    .strip_prefix("<![CDATA[")
                    .and_then(|rest| rest.strip_suffix("]]>"));
                links.push(literal.map_or_else(
                    || quick_xml::escape::unescape(&raw).map_or(raw.to_string(), String::from),
                    String::from,
                ));
            }
            Event::Start(tag) => open.push(tag.name().into_inner().to_owned()),
            Event::End(_) => drop(open.pop()),
            Event::Eof => {
                return open.pop().map_or(Ok(links), |name| {
                    Err(quick_xml::errors::IllFormedError::MissingEndTag(name).into())
                });
            }
            _ => {}
        }
    }
}

fn feed(text: &str, address: Option<&str>) -> Result<Table> {
    let parser = feed_rs::parser::Builder::new().base_uri(address).build();
    let feed = parser.parse(text.as_bytes()).map_err(|error| {
        fault!("this is not a feed that can be read ({error}); mend it, or list the links in a text file")
    })?;
    let rows = (1..).zip(feed.entries).map(|(number, entry)| {
        let link = entry
            .links
            .iter()
            .find(|link| link.rel.as_deref().is_none_or(|rel| rel == "alternate"))
            .map_or(entry.id.as_str(), |link| &link.href);
        let title = entry.title.as_ref().map_or("", |title| &title.content);
        let published = entry.published.map(|time| time.to_string());
        Row::new(
            number,
            [link, title, &published.unwrap_or_default()]
                .map(Cell::text)
                .to_vec(),
        )
    });
    Ok(Table::with_header(
        &["url", "title", "published_at"],
        rows.collect(),
    ))
}
