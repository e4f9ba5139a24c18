//! Gets a list from a file, standard input or a URL, and picks its reader.

use std::{collections::VecDeque, io::Read, path::Path};

use pubverify_probes::{Request, WEB};
use url::Url;

use super::{
    Table, delimited,
    feed::{self, Xml},
    json, markup, workbook,
};
use crate::{
    config::text::{decode, read_bytes},
    domain::error::{Error, Result, fault},
    fetch::{Access, Network, Visit},
};

const MOST_SITEMAPS: usize = 200;
/// The sitemap protocol's own limit.
const LARGEST_UNZIPPED: u64 = 50 << 20;

/// The tables in `source`: a path, `-`, or the URL of a feed, sitemap or sheet.
pub(crate) async fn read_tables(source: &str, network: &Network) -> Result<Vec<Table>> {
    let mut waiting = VecDeque::from([(source.to_owned(), Access::default())]);
    let mut tables = Vec::new();
    for _ in 0..MOST_SITEMAPS {
        let Some((source, access)) = waiting.pop_front() else {
            return Ok(tables);
        };
        let url = Url::parse(&source)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut visit = Visit::new(network, access);
        let bytes = match &url {
            Some(url) => download(&mut visit, url)
                .await
                .map_err(|error| error.at(&source))?,
            None => read_bytes(Path::new(&source))?,
        };
        match parse(bytes, &source, url.is_some()).map_err(|error| error.at(&source))? {
            Ok(found) => tables.extend(found),
            Err(sitemaps) => {
                // An index names other URLs, never this machine's files.
                let access = Access {
                    public_only: url.is_some() && !visit.was_private,
                    ..Access::default()
                };
                waiting.extend(
                    sitemaps
                        .into_iter()
                        .map(|link| link.trim().to_owned())
                        .filter(|link| link.starts_with("http") && link.contains("://"))
                        .map(|link| (link, access.clone())),
                );
            }
        }
    }
    Err(fault!("it leads to {MOST_SITEMAPS} sitemaps or more; give one of them").at(source))
}

/// The tables in an upload, which may not lead on to other addresses.
pub(crate) fn tables_in(bytes: Vec<u8>, name: &str) -> Result<Vec<Table>> {
    parse(bytes, name, false)
        .and_then(|parsed| {
            parsed.map_err(|_| Error::new("this is an index of sitemaps; give one of them"))
        })
        .map_err(|error| error.at(name))
}

async fn download(visit: &mut Visit<'_>, url: &Url) -> Result<Vec<u8>> {
    let cure = "save it from a browser, and give the file";
    let response = visit
        .get(Request::new(url.clone()), WEB)
        .await
        .map_err(|obstacle| fault!("{}; {cure}", obstacle.cause))?;
    if response.status != 200 {
        return Err(fault!(
            "it answered HTTP {}; check the address, or {cure}",
            response.status
        ));
    }
    Ok(response.body)
}

/// Agents hand over a list inside a Markdown code fence. Its lines keep their numbers.
fn unfenced(text: String) -> String {
    let inner = text
        .trim_end()
        .strip_prefix("```")
        .and_then(|rest| rest[rest.find(['\r', '\n'])?..].strip_suffix("```"));
    inner
        .filter(|inner| !inner.contains("```"))
        .map(String::from)
        .unwrap_or(text)
}

/// The tables, or the further sitemaps that an index names.
fn parse(
    mut bytes: Vec<u8>,
    source: &str,
    is_url: bool,
) -> Result<std::result::Result<Vec<Table>, Vec<String>>> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut unzipped = Vec::new();
        let length = flate2::read::GzDecoder::new(bytes.as_slice())
            .take(LARGEST_UNZIPPED)
            .read_to_end(&mut unzipped);
        length
            .ok()
            .filter(|&length| (length as u64) < LARGEST_UNZIPPED)
            .ok_or_else(|| {
                Error::new("it is a gzip file that is damaged or over 50 MiB; unpack it first")
            })?;
        bytes = unzipped;
    }
    if workbook::is_workbook(&bytes) {
        return workbook::read(&bytes).map(Ok);
    }
    let text = unfenced(decode(&bytes)?);
    let name = source.to_lowercase();
    let named = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let start = text.trim_start();
    let root = start.starts_with('<').then(|| feed::root(start)).flatten();
    let is_markdown = named(&[".md", ".markdown"])
        || (!named(&[".csv", ".tsv", ".json", ".jsonl"])
            && !start.starts_with('{')
            && text.contains("](http"));
    Ok(Ok(match root.as_deref() {
        Some(root @ ("rss" | "feed" | "rdf" | "urlset" | "sitemapindex")) => {
            match feed::read(&text, root, is_url.then_some(source))? {
                Xml::Posts(table) => vec![table],
                Xml::Sitemaps(links) => return Ok(Err(links)),
            }
        }
        Some("html" | "table" | "meta") if !is_url && text.to_lowercase().contains("<table") => {
            markup::read_html(&text)
        }
        Some("html" | "head" | "meta" | "workbook") => {
            return Err(Error::new(
                "this is a web page or an XML workbook, not a list; give a feed, a sitemap, or a sheet saved as .xlsx or CSV",
            ));
        }
        _ if is_markdown => markup::read_markdown(&text),
        _ if named(&[".json", ".jsonl", ".ndjson"])
            || start.starts_with('{')
            || start
                .strip_prefix('[')
                .is_some_and(|rest| rest.trim_start().starts_with(['{', '"'])) =>
        {
            vec![json::read(&text)]
        }
        _ => vec![delimited::read(&text, named(&[".csv", ".tsv"]))],
    }))
}
