//! RSS, Atom, JSON Feed and sitemaps, read as leniently as feed readers read them.

mod json;
#[cfg(test)]
mod tests;
mod time;
mod xml;

use std::{borrow::Cow, io::Read, sync::LazyLock};

use flate2::read::GzDecoder;
use pubverify_messages::{Message, message};
use regex::bytes::Regex;
use url::Url;

pub use self::{time::WrittenTime, xml::xml_root};
use crate::decode::decode;

/// The sitemap protocol's own limit.
const LARGEST_MIB: u64 = 50;
/// An entry takes far more memory than its few bytes.
const MOST_ENTRIES: usize = 50_000;

/// A document that lists a site's pages.
#[derive(Debug)]
pub struct Feed {
    /// What its entries are.
    pub kind: FeedKind,
    /// In the document's order.
    pub entries: Vec<FeedEntry>,
    /// Where it says that its older posts are.
    pub(crate) next: Option<String>,
    /// WordPress has further pages of a feed, and links none.
    pub(crate) is_wordpress: bool,
}

/// What a [`Feed`] lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeedKind {
    /// The latest posts: RSS, Atom or JSON Feed.
    Posts,
    /// Every page of a site, with no titles.
    Sitemap,
    /// An index of sitemaps.
    Sitemaps,
}

/// One address in a [`Feed`].
#[derive(Clone, Debug, Default)]
pub struct FeedEntry {
    /// Empty if it has none, as a podcast's episode may.
    pub link: String,
    /// What the feed knows it by, which outlasts a change of its link.
    pub id: Option<String>,
    /// As a reader sees it. A sitemap has none.
    pub title: Option<String>,
    /// A sitemap has none.
    pub published: Option<WrittenTime>,
    /// Its last edit, which may be long after its publication.
    pub modified: Option<WrittenTime>,
}

impl Feed {
    /// `None` if the text is another kind of document. Links are resolved against `address`.
    pub fn parse(text: &str, address: Option<&Url>) -> Option<Result<Self, Message>> {
        let text = text.trim_start();
        xml::parse(text, address).or_else(|| json::parse(text, address))
    }
}

fn too_long() -> Message {
    message!("table-feed-too-long", most = MOST_ENTRIES)
}

/// `link` as it is written, where it is no address or needs no base.
fn resolved(link: &str, base: Option<&Url>) -> String {
    let link = link.trim();
    let whole = base
        .filter(|_| !link.is_empty())
        .map(|base| base.join(link));
    match whole {
        Some(Ok(url)) => url.into(),
        _ => link.to_owned(),
    }
}

/// The label of the encoding that an XML declaration names.
pub(crate) fn xml_encoding(bytes: &[u8]) -> Option<&[u8]> {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)"#).expect("a fixed pattern")
    });
    let label = DECLARATION.captures(bytes)?.get(1)?.as_bytes();
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let encoding = encoding_rs::Encoding::for_label_no_replacement(label)?;
    Some(encoding.output_encoding().name().as_bytes())
}

/// An XML document in UTF-8, if it declares another encoding. Any other bytes are left as they are.
pub fn xml_in_utf8(bytes: Vec<u8>) -> Vec<u8> {
    match xml_encoding(&bytes).filter(|label| *label != b"UTF-8") {
        Some(label) => decode(&bytes, Some(label)).0.into_owned().into_bytes(),
        None => bytes,
    }
}

/// The content of a gzip file. Any other bytes are left as they are.
pub fn gunzip(bytes: Cow<'_, [u8]>) -> Result<Cow<'_, [u8]>, Message> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let mut content = Vec::new();
    let mut reader = GzDecoder::new(&*bytes).take(LARGEST_MIB << 20);
    if reader.read_to_end(&mut content).is_err() || reader.limit() == 0 {
        return Err(message!("table-bad-gzip", most = LARGEST_MIB));
    }
    Ok(content.into())
}
