//! RSS, Atom and sitemaps.

use quick_xml::{Reader, errors::IllFormedError, escape::unescape, events::Event};

use super::{Cell, Grid, Row};
use crate::domain::{
    error::{Error, Result},
    message::message,
};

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

/// The text is UTF-8 by now, whatever its declaration says.
fn undeclared(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix("<?xml ")
        .and_then(|rest| rest.split_once("?>"))
        .map_or(text, |(_, body)| body.trim_start())
}

/// Only the links: `lastmod` is an edit, not the publication.
pub(super) fn read_sitemap(text: &str) -> Result<Grid> {
    let rows = (1..)
        .zip(locations(text)?)
        .map(|(number, link)| Row::new(number, vec![Cell::address(&link)]));
    Ok(Grid::with_header(&["url"], rows.collect()))
}

/// The addresses in a sitemap or an index of them.
pub(super) fn locations(text: &str) -> Result<Vec<String>> {
    parse_locations(undeclared(text))
        .map_err(|cause| Error::new(message!("table-bad-sitemap", cause = cause.to_string())))
}

fn parse_locations(text: &str) -> quick_xml::Result<Vec<String>> {
    // Deeper ones, such as `image:loc`, are not pages.
    const DEPTH: usize = 2;
    let mut reader = Reader::from_str(text);
    let mut links = Vec::new();
    let mut open = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) if open.len() == DEPTH && tag.local_name().into_inner() == "loc" => {
                links.push(content(reader.read_text(tag.name())?.trim()));
            }
            Event::Start(tag) => open.push(tag.name().into_inner().to_owned()),
            Event::End(_) => {
                open.pop();
            }
            Event::Eof => break,
            _ => {}
        }
    }
    match open.pop() {
        Some(name) => Err(IllFormedError::MissingEndTag(name).into()),
        None => Ok(links),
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

pub(super) fn read_feed(text: &str, address: Option<&str>) -> Result<Grid> {
    let parser = feed_rs::parser::Builder::new().base_uri(address).build();
    let feed = parser
        .parse(undeclared(text).as_bytes())
        .map_err(|cause| Error::new(message!("table-bad-feed", cause = cause.to_string())))?;
    let rows = (1..).zip(feed.entries).map(|(number, entry)| {
        let link = entry
            .links
            .iter()
            .find(|link| link.rel.as_deref().is_none_or(|rel| rel == "alternate"))
            .map_or(entry.id.as_str(), |link| &link.href);
        let title = entry.title.as_ref().map_or("", |title| &title.content);
        let published = entry.published.map(|time| time.to_string());
        let cells = vec![
            Cell::address(link),
            Cell::text(title),
            Cell::text(&published.unwrap_or_default()),
        ];
        Row::new(number, cells)
    });
    let header = ["url", "title", "published_at"];
    Ok(Grid::with_header(&header, rows.collect()))
}
