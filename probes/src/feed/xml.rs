//! RSS, Atom and sitemaps. The reader keeps no tree, only the entry and the field that it is in, so a tag that is
//! left open in a summary has nothing to upset.

use std::sync::LazyLock;

use htmlize::{unescape, unescape_attribute};
use pubverify_messages::{Message, message};
use quick_xml::{
    Reader,
    errors::IllFormedError,
    events::{BytesStart, Event},
};
use regex::Regex;
use url::Url;

use super::{Feed, FeedEntry, FeedKind, MOST_ENTRIES, WrittenTime, resolved, too_long};
use crate::{kit::is_cjk, page::markup_text};

const IDS: [&str; 2] = ["guid", "id"];
const PUBLISHED: [&str; 4] = ["pubdate", "published", "issued", "dc:date"];
const MODIFIED: [&str; 3] = ["updated", "modified", "lastmod"];
const OTHER_FIELDS: [&str; 6] = [
    "title",
    "link",
    "loc",
    "feedburner:origlink",
    "generator",
    "language",
];
/// The titles, links and ids in these are not the entry's own.
const FOREIGN: [&str; 2] = ["source", "content"];
/// No feed or entry has more that matter, and each is searched for every entry.
const MOST_FIELDS: usize = 64;

/// An element that says something of its feed or entry.
struct FeedField {
    name: String,
    attributes: Vec<(String, String)>,
    text: String,
}

impl FeedField {
    fn new(name: String, tag: &BytesStart<'_>) -> Self {
        let mut attributes = tag.html_attributes();
        let attributes = attributes.with_checks(false).flatten().map(|attribute| {
            let value = unescape_attribute(attribute.value).into_owned();
            (attribute.key.into_inner().to_lowercase(), value)
        });
        Self {
            name,
            attributes: attributes.collect(),
            text: String::new(),
        }
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key == name);
        found.map(|(_, value)| value.trim())
    }

    /// The address that links inside it are resolved against.
    fn base(&self, outer: Option<&Url>) -> Option<Url> {
        let own = self.attribute("xml:base");
        own.and_then(|own| Url::options().base_url(outer).parse(own).ok())
            .or_else(|| outer.cloned())
    }

    fn link(&self, outer: Option<&Url>) -> String {
        let written = self.attribute("href").unwrap_or(&self.text);
        resolved(written, self.base(outer).as_ref())
    }
}

/// The root or an entry, with its fields.
struct FeedElement {
    element: FeedField,
    fields: Vec<FeedField>,
}

impl FeedElement {
    fn new(name: String, tag: &BytesStart<'_>) -> Self {
        Self {
            element: FeedField::new(name, tag),
            fields: Vec::new(),
        }
    }

    fn all(&self, name: &'static str) -> impl Iterator<Item = &FeedField> {
        self.fields.iter().filter(move |field| field.name == name)
    }

    /// The first that has a text, by the order of `names`.
    fn first(&self, names: &[&'static str]) -> Option<&FeedField> {
        let mut fields = names.iter().flat_map(|name| self.all(name));
        fields.find(|field| !field.text.trim().is_empty())
    }

    fn link(&self, base: Option<&Url>) -> Option<String> {
        let is_own = |link: &&FeedField| link.attribute("rel").is_none_or(|rel| rel == "alternate");
        let mut links: Vec<&FeedField> = self.all("link").filter(is_own).collect();
        links.sort_by_key(|link| {
            link.attribute("type")
                .is_some_and(|kind| !kind.contains("html"))
        });
        let permalink = self.first(&["guid"]).filter(|guid| {
            let denies = |value: &str| value.eq_ignore_ascii_case("false");
            guid.text.trim().starts_with("http")
                && !guid.attribute("ispermalink").is_some_and(denies)
        });
        let fields = self.first(&["loc", "feedburner:origlink"]).into_iter();
        let mut links = fields
            .chain(links)
            .chain(permalink)
            .map(|field| field.link(base));
        links.find(|link| !link.is_empty())
    }

    fn entry(&self, base: Option<&Url>, is_chinese: bool) -> FeedEntry {
        let title = self.first(&["title"]).map(shown_title);
        let is_chinese = is_chinese || title.as_deref().is_some_and(has_cjk);
        let time = |names| WrittenTime::parse(&self.first(names)?.text, is_chinese);
        FeedEntry {
            link: self
                .link(self.element.base(base).as_ref())
                .unwrap_or_default(),
            id: self.first(&IDS).map(|id| id.text.trim().to_owned()),
            published: time(&PUBLISHED),
            modified: time(&MODIFIED),
            title,
        }
    }

    fn is_chinese(&self) -> bool {
        let language = self.first(&["language"]).map(|field| field.text.trim());
        let language = language.or(self.element.attribute("xml:lang"));
        language.is_some_and(|language| language.starts_with("zh"))
            || self
                .first(&["title"])
                .is_some_and(|title| has_cjk(&title.text))
    }
}

fn has_cjk(text: &str) -> bool {
    text.chars().any(is_cjk)
}

/// Atom says whether a title is markup. RSS does not, so there `Vec<T>` is text and `<em>new</em>` is not.
fn shown_title(title: &FeedField) -> String {
    static INLINE_MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)</(a|b|i|em|strong|code|span|font|mark|su[bp])>|<br ?/?>")
            .expect("a fixed pattern")
    });
    let text = &title.text;
    let is_markup = match title.attribute("type") {
        Some("text" | "xhtml") => return text.clone(),
        Some("html" | "text/html") => text.contains('<'),
        _ => INLINE_MARKUP.is_match(text),
    };
    let shown = is_markup.then(|| markup_text(text).ok()).flatten();
    shown.unwrap_or_else(|| unescape_attribute(text).into_owned())
}

fn lenient(text: &str) -> Reader<&[u8]> {
    // The text is UTF-8 by now, and `from_str` holds to that whatever the declaration says.
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    config.expand_empty_elements = true;
    reader
}

/// Reads up to the root's start tag.
fn root<'a>(reader: &mut Reader<&'a [u8]>) -> Option<BytesStart<'a>> {
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) => return Some(tag),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The name of the document's root element.
pub fn xml_root(text: &str) -> Option<String> {
    let root = root(&mut lenient(text.starts_with('<').then_some(text)?))?;
    Some(root.local_name().into_inner().to_lowercase())
}

pub(super) fn parse(text: &str, address: Option<&Url>) -> Option<Result<Feed, Message>> {
    let kind = match xml_root(text)?.as_str() {
        "rss" | "feed" | "rdf" => FeedKind::Posts,
        "urlset" => FeedKind::Sitemap,
        "sitemapindex" => FeedKind::Sitemaps,
        _ => return None,
    };
    let mut reader = lenient(text);
    let root = root(&mut reader)?;
    let root = FeedElement::new(root.name().into_inner().to_lowercase(), &root);
    let parser = FeedParser {
        kind,
        base: root.element.base(address),
        root,
        entry: None,
        is_in_field: false,
        foreign: None,
        is_chinese: None,
        entries: Vec::new(),
    };
    Some(parser.read(reader))
}

struct FeedParser {
    kind: FeedKind,
    base: Option<Url>,
    root: FeedElement,
    entry: Option<FeedElement>,
    /// Whether text belongs to the last field.
    is_in_field: bool,
    /// The name of the open element whose content is passed over.
    foreign: Option<String>,
    /// What the root says before the first entry.
    is_chinese: Option<bool>,
    entries: Vec<FeedEntry>,
}

impl FeedParser {
    fn read(mut self, mut reader: Reader<&[u8]>) -> Result<Feed, Message> {
        let kind = self.kind;
        let broken = |cause: quick_xml::Error| match kind {
            FeedKind::Posts => message!("table-bad-feed", cause = cause.to_string()),
            _ => message!("table-bad-sitemap", cause = cause.to_string()),
        };
        loop {
            match reader.read_event().map_err(broken)? {
                Event::Start(tag) => self.start(&tag),
                Event::End(tag) => {
                    let name = tag.name().into_inner();
                    if name.eq_ignore_ascii_case(&self.root.element.name) {
                        return Ok(self.finish());
                    }
                    self.end(&self.name(name));
                }
                Event::Text(text) => self.text(&text),
                Event::CData(text) => self.text(&text),
                Event::GeneralRef(name) => self.text(&unescape(format!("&{};", &*name))),
                // It was cut off, and would pass for a short list.
                Event::Eof => {
                    let open = self.root.element.name;
                    return Err(broken(IllFormedError::MissingEndTag(open).into()));
                }
                _ => {}
            }
            if kind == FeedKind::Posts && self.entries.len() > MOST_ENTRIES {
                return Err(too_long());
            }
        }
    }

    /// Without the root's prefix or Atom's. Any other stays, so that `media:title` is no title.
    fn name(&self, written: &str) -> String {
        let name = written.to_lowercase();
        let of_root = self
            .root
            .element
            .name
            .split_once(':')
            .map(|(prefix, _)| prefix);
        match name.split_once(':') {
            Some((prefix, local))
                if matches!(prefix, "atom" | "a10") || Some(prefix) == of_root =>
            {
                local.to_owned()
            }
            _ => name,
        }
    }

    fn is_entry(&self, name: &str) -> bool {
        match self.kind {
            FeedKind::Posts => matches!(name, "item" | "entry"),
            FeedKind::Sitemap => name == "url",
            FeedKind::Sitemaps => name == "sitemap",
        }
    }

    fn record(&mut self) -> &mut FeedElement {
        self.entry.as_mut().unwrap_or(&mut self.root)
    }

    fn start(&mut self, tag: &BytesStart<'_>) {
        let name = self.name(tag.name().into_inner());
        let fields: [&[&str]; 4] = [&IDS, &PUBLISHED, &MODIFIED, &OTHER_FIELDS];
        if self.is_entry(&name) {
            self.end_entry();
            self.entry = Some(FeedElement::new(name, tag));
            return;
        }
        if self.foreign.is_some() {
            return;
        }
        // In RSS, `source` holds only a name, and a video's `<source>` in a summary is never closed.
        if FOREIGN.contains(&name.as_str()) && self.root.element.name.ends_with("feed") {
            self.is_in_field = false;
            self.foreign = Some(name);
        } else if fields.iter().any(|names| names.contains(&name.as_str())) {
            self.is_in_field = self.record().fields.len() < MOST_FIELDS;
            if self.is_in_field {
                self.record().fields.push(FeedField::new(name, tag));
            }
        } else if name == "br" {
            self.text(" ");
        }
    }

    fn end(&mut self, name: &str) {
        if self.is_entry(name) {
            self.end_entry();
        }
        self.foreign.take_if(|foreign| foreign == name);
        if self
            .record()
            .fields
            .last()
            .is_some_and(|field| field.name == name)
        {
            self.is_in_field = false;
        }
    }

    fn text(&mut self, text: &str) {
        if self.is_in_field
            && let Some(field) = self.record().fields.last_mut()
        {
            field.text.push_str(text);
        }
    }

    fn end_entry(&mut self) {
        self.is_in_field = false;
        self.foreign = None;
        if let Some(record) = self.entry.take() {
            let is_chinese = *self
                .is_chinese
                .get_or_insert_with(|| self.root.is_chinese());
            let entry = record.entry(self.base.as_ref(), is_chinese);
            self.entries.push(entry);
        }
    }

    fn finish(mut self) -> Feed {
        self.end_entry();
        let leads_on =
            |link: &&FeedField| matches!(link.attribute("rel"), Some("next" | "prev-archive"));
        let next = self.root.all("link").find(leads_on);
        let generator = self.root.first(&["generator"]);
        // Many sites take the generator out, but an entry's id stays `/?p=12`.
        let has_its_id =
            |entry: &FeedEntry| entry.id.as_ref().is_some_and(|id| id.contains("/?p="));
        Feed {
            kind: self.kind,
            next: next.map(|link| link.link(self.base.as_ref())),
            is_wordpress: generator
                .is_some_and(|field| field.text.to_lowercase().contains("wordpress"))
                || self.entries.iter().any(has_its_id),
            entries: self.entries,
        }
    }
}
