//! Gets a list from a file, standard input or a URL, and picks its reader.

use std::{collections::VecDeque, path::Path};

use pubverify_probes::{Feed, FeedKind, Request, WEB, gunzip, xml_in_utf8, xml_root};
use url::Url;

use super::{Grid, budget::check_row_count, delimited, feed, html, json, markdown, workbook};
use crate::{
    config::{
        Config,
        text::{Largest, read_bytes},
    },
    domain::{
        error::{Error, Result},
        message::{Message, message},
    },
    fetch::{FetchOptions, Network, Visit},
};

const MOST_SITEMAPS: usize = 200;
/// The sitemap protocol's own limit.
const LARGEST_MARKUP_MIB: usize = 50;
const LARGEST_MARKDOWN_MIB: usize = 8;
const LARGEST_TEXT_MIB: usize = 100;

enum SourceContent {
    Grids(Vec<Grid>),
    /// The addresses in an index of sitemaps.
    Sitemaps(Vec<String>),
}

/// What messages call a path, `-` or a URL.
pub(crate) fn source_name(source: &str) -> Message {
    if source == "-" {
        message!("table-standard-input")
    } else {
        source.into()
    }
}

/// The grids in `source`: a path, `-`, or the URL of a feed, sitemap or sheet.
pub(crate) async fn read_grids(
    source: &str,
    network: &Network,
    config: &Config,
) -> Result<Vec<Grid>> {
    let mut waiting = VecDeque::from([(source.to_owned(), FetchOptions::default())]);
    let mut grids = Vec::new();
    for _ in 0..MOST_SITEMAPS {
        let Some((source, access)) = waiting.pop_front() else {
            return Ok(grids);
        };
        let in_source = |error: Error| error.at(source_name(&source));
        let url = web_url(&source);
        let mut visit = Visit::new(network, access);
        let bytes = match &url {
            Some(url) => download(&mut visit, url).await.map_err(in_source)?,
            None => read_bytes(Path::new(&source), Largest::List)?,
        };
        let is_public = url.is_some() && !visit.was_private;
        match parse(bytes, &source, url.is_some(), config).map_err(in_source)? {
            SourceContent::Grids(found) => {
                grids.extend(found.into_iter().map(|grid| Grid { is_public, ..grid }));
                let rows = grids.iter().map(|grid: &Grid| grid.rows.len());
                check_row_count(rows.sum()).map_err(in_source)?;
            }
            SourceContent::Sitemaps(links) => {
                let access = FetchOptions {
                    public_only: is_public,
                    ..FetchOptions::default()
                };
                for link in links {
                    // An index names other URLs, never this machine's files.
                    if web_url(&link).is_none() {
                        return Err(in_source(Error::new(message!("link-not-web", link))));
                    }
                    waiting.push_back((link, access.clone()));
                }
            }
        }
    }
    let message = message!("table-too-many-sitemaps", most = MOST_SITEMAPS);
    Err(Error::new(message).at(source_name(source)))
}

/// The grids in an upload, which may not lead on to other addresses.
pub(crate) fn grids_in(bytes: Vec<u8>, file_name: &str, config: &Config) -> Result<Vec<Grid>> {
    match parse(bytes, file_name, false, config)? {
        SourceContent::Grids(grids) => Ok(grids),
        SourceContent::Sitemaps(_) => Err(Error::new(message!("table-sitemap-index"))),
    }
}

fn web_url(source: &str) -> Option<Url> {
    let url = Url::parse(source).ok()?;
    matches!(url.scheme(), "http" | "https").then_some(url)
}

async fn download(visit: &mut Visit<'_>, url: &Url) -> Result<Vec<u8>> {
    let response = visit
        .get(Request::new(url.clone()), WEB)
        .await
        .map_err(|obstacle| Error::new(message!("table-not-fetched", cause = obstacle.cause)))?;
    match response.status {
        200 => Ok(response.body),
        status => Err(Error::new(message!("table-bad-status", status))),
    }
}

/// Agents hand over a list inside a Markdown code fence. Its lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inner = text
        .trim_end()
        .strip_prefix("```")
        .and_then(|rest| rest[rest.find('\n')?..].strip_suffix("```"));
    inner.filter(|inner| !inner.contains("```")).unwrap_or(text)
}

fn check_size(bytes: &[u8], format: &str, most: usize) -> Result<()> {
    if bytes.len() > most << 20 {
        return Err(Error::new(message!("table-text-too-large", format, most)));
    }
    Ok(())
}

fn parse(bytes: Vec<u8>, source: &str, is_url: bool, config: &Config) -> Result<SourceContent> {
    let bytes = xml_in_utf8(gunzip(bytes.into()).map_err(Error::new)?.into_owned());
    if workbook::is_workbook(&bytes) {
        return workbook::read(&bytes).map(SourceContent::Grids);
    }
    check_size(&bytes, "CSV / JSON / TXT", LARGEST_TEXT_MIB)?;
    let (text, encoding) = config.decode(bytes)?;
    let text = unfenced(&text);
    let name = source.to_lowercase();
    let named = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let start = text.trim_start();

    let is_json = named(&[".json", ".jsonl", ".ndjson"])
        || start.starts_with('{')
        || start
            .strip_prefix('[')
            .is_some_and(|rest| rest.trim_start().starts_with(['{', '"']));
    let is_named_csv = named(&[".csv", ".tsv"]);
    let is_markdown =
        named(&[".md", ".markdown"]) || (!is_named_csv && !is_json && text.contains("](http"));
    let is_markup = start.starts_with('<');
    if is_markup {
        check_size(text.as_bytes(), "XML / HTML", LARGEST_MARKUP_MIB)?;
    }
    // A site's pages hold tables too, which are no lists.
    let is_html_table = is_markup
        && (!is_url || named(&[".xls"]))
        && !named(&[".md", ".markdown"])
        && text.to_ascii_lowercase().contains("<table");
    let not_a_list = || Error::new(message!("table-web-page"));

    let address = web_url(source).filter(|_| is_url);
    let feed = Feed::parse(text, address.as_ref()).transpose();
    let mut grids = match (feed.map_err(Error::new)?, xml_root(start).as_deref()) {
        (Some(feed), _) if feed.kind == FeedKind::Sitemaps => {
            let links = feed.entries.into_iter().map(|entry| entry.link);
            return Ok(SourceContent::Sitemaps(
                links.filter(|link| !link.is_empty()).collect(),
            ));
        }
        (Some(feed), _) => vec![feed::grid(feed)?],
        (_, Some("workbook")) => return Err(not_a_list()),
        _ if is_html_table => html::read(text)?,
        (_, Some("html" | "head" | "meta" | "body" | "style" | "table")) => {
            return Err(not_a_list());
        }
        _ if is_markdown => {
            check_size(text.as_bytes(), "Markdown", LARGEST_MARKDOWN_MIB)?;
            markdown::read(text)?
        }
        _ if is_json => vec![json::read(text)?],
        _ => vec![delimited::read(text, is_named_csv)?],
    };
    if let Some(first) = grids.first_mut().filter(|_| !encoding.starts_with("UTF")) {
        first.guessed_encoding = Some(encoding);
    }
    Ok(SourceContent::Grids(grids))
}
