//! The parts of a HAR file that a replay reads.

use std::fmt;

use base64::{Engine, prelude::BASE64_STANDARD};
use pubverify_probes::{Obstacle, Reply, Response};
use serde::{Deserialize, Deserializer, de::Visitor};
use serde_json::value::RawValue;
use url::Url;

use crate::{
    domain::{
        look::CheckOptions,
        message::{Message, message},
    },
    fetch::http::{LARGEST_BODY, too_large},
};

/// Where Firefox cuts a body, unless its `devtools.netmonitor.responseBodyLimit` says otherwise.
const FIREFOX_LIMIT: usize = 1 << 20;

#[derive(Deserialize)]
pub(super) struct HarFile<'a> {
    #[serde(borrow)]
    pub log: Log<'a>,
}

#[derive(Deserialize)]
pub(super) struct Log<'a> {
    #[serde(default)]
    pub pages: Vec<HarPage>,
    /// Each is an [`HarEntry`]. They are read one at a time, since all of them would not fit in memory twice.
    #[serde(borrow)]
    pub entries: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct HarPage {
    pub id: String,
    #[serde(rename = "_pubverify")]
    pub options: Option<CheckOptions>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct HarEntry<'a> {
    pub pageref: Option<String>,
    #[serde(rename = "startedDateTime")]
    pub started: String,
    #[serde(rename = "_private")]
    pub is_private: bool,
    pub request: HarRequest,
    #[serde(borrow)]
    pub response: Received<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct HarRequest {
    pub method: Option<String>,
    pub url: Text,
    pub headers: Pairs,
    cookies: Pairs,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Received<'a> {
    pub status: i32,
    headers: Pairs,
    cookies: Pairs,
    #[serde(borrow)]
    content: HarContent<'a>,
    #[serde(rename = "redirectURL")]
    redirect: Option<Text>,
    #[serde(rename = "_error")]
    error: Option<String>,
    /// The same as `_error`, in a form that can be translated.
    #[serde(rename = "_message")]
    message: Option<Message>,
    #[serde(rename = "_wall")]
    is_wall: bool,
}

#[derive(Default, Deserialize)]
pub(super) struct Pairs(Vec<Pair>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pair {
    name: Text,
    value: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct HarContent<'a> {
    size: Option<f64>,
    /// A [`Text`], which may be a film that no look asks for.
    #[serde(borrow)]
    text: Option<&'a RawValue>,
    encoding: Option<String>,
    #[serde(rename = "mimeType")]
    mime_type: Option<String>,
}

/// A browser's string, which may hold half a surrogate pair. serde_json gives those only as bytes.
#[derive(Default)]
pub(super) struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self::default())
    }
}

impl Visitor<'_> for Text {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(String::from_utf8_lossy(bytes).into_owned()))
    }
}

impl Pairs {
    fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|pair| (&*pair.name.0, &*pair.value.0))
    }

    pub fn named(&self, wanted: &str) -> impl Iterator<Item = &str> {
        self.iter()
            .filter(move |(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| value)
    }
}

fn cookie_names<'a>(
    lines: impl Iterator<Item = &'a str>,
    listed: &'a Pairs,
) -> impl Iterator<Item = &'a str> {
    lines
        .flat_map(|line| line.split([';', '\n']))
        .filter_map(|pair| pair.split_once('='))
        .chain(listed.iter())
        .map(|(name, _)| name.trim())
}

impl HarRequest {
    pub fn cookie_names(&self) -> impl Iterator<Item = &str> {
        cookie_names(self.headers.named("cookie"), &self.cookies)
    }
}

impl Received<'_> {
    pub fn cookie_names(&self) -> impl Iterator<Item = &str> {
        cookie_names(self.headers.named("set-cookie"), &self.cookies)
    }

    pub fn location(&self) -> Option<&str> {
        let listed = self.redirect.as_ref().map(|link| &*link.0);
        let mut links = self.headers.named("location").chain(listed);
        links.find(|link| !link.is_empty())
    }

    /// Browsers also record prefetches, cancelled requests and cached copies, all with no body.
    pub fn is_readable(&self) -> bool {
        match self.status {
            ..=0 => false,
            200 | 304 => self.content.text.is_some_and(|text| text.get() != "\"\""),
            _ => true,
        }
    }

    /// A browser saves a page as the text that it decoded, so the charset that the site named no longer holds.
    fn content_type(&self, is_ours: bool) -> Option<String> {
        let listed = self.content.mime_type.as_deref();
        let mut kinds = self.headers.named("content-type").chain(listed);
        let kind = kinds.find(|kind| !kind.is_empty())?;
        if is_ours || self.content.is_base64() {
            return Some(kind.into());
        }
        Some(format!("{}; charset=utf-8", kind.split(';').next()?))
    }

    /// `is_ours` tells pubverify's own recordings from a browser's.
    pub fn reply(&self, url: &Url, is_ours: bool) -> Reply {
        let Ok(status @ 1..) = u16::try_from(self.status) else {
            let recorded = self.message.clone().or(self.error.clone().map(Into::into));
            return Err(Obstacle {
                is_wall: self.is_wall,
                ..Obstacle::new(recorded.unwrap_or_else(|| message!("fetch-har-no-reply")))
            });
        };
        if status == 200 && self.content.text.is_none() {
            return Err(Obstacle::new(message!("fetch-har-no-content")));
        }
        let body = self.content.body().map_err(Obstacle::new)?;
        if !is_ours && self.content.is_cut(&body) {
            return Err(Obstacle::new(message!("fetch-har-cut-body")));
        }
        let content_type = self.content_type(is_ours);
        let headers = (content_type.iter())
            .map(|kind| ("content-type", kind.as_str()))
            .chain(self.headers.iter())
            .chain(self.location().map(|link| ("location", link)));
        // A browser records its cached copy under "not modified".
        let is_cached = status == 304 && !is_ours && !body.is_empty();
        Ok(Response {
            url: url.clone(),
            trail: Vec::new(),
            status: if is_cached { 200 } else { status },
            headers: headers
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
            body,
        })
    }
}

impl HarContent<'_> {
    fn is_base64(&self) -> bool {
        self.encoding.as_deref() == Some("base64")
    }

    fn body(&self) -> Result<Vec<u8>, Message> {
        /// `\u0000` stands for one byte.
        const LONGEST_ESCAPE: usize = 6;
        let json = self.text.map_or("\"\"", RawValue::get);
        if json.len() > LARGEST_BODY * LONGEST_ESCAPE {
            return Err(too_large());
        }
        let damaged = || message!("fetch-har-damaged-body");
        let Text(text) = serde_json::from_str(json).map_err(|_| damaged())?;
        let body = if self.is_base64() {
            BASE64_STANDARD.decode(text).map_err(|_| damaged())?
        } else {
            text.into()
        };
        if body.len() > LARGEST_BODY {
            return Err(too_large());
        }
        Ok(body)
    }

    /// The size alone proves nothing: it counts the bytes that were sent, in any charset.
    fn is_cut(&self, body: &[u8]) -> bool {
        const BYTE_ORDER_MARK: usize = 3;
        let size = self.size.unwrap_or_default() as usize;
        let is_short = size > body.len() + BYTE_ORDER_MARK
            || size == FIREFOX_LIMIT
            || (size > FIREFOX_LIMIT && body.len() >= FIREFOX_LIMIT);
        let end = body.trim_ascii_end();
        let end = end[end.len().saturating_sub(4_096)..].to_ascii_lowercase();
        let is_closed = end.windows(7).any(|tag| tag == b"</html>")
            || (body.starts_with(b"{") && end.ends_with(b"}"));
        is_short && !is_closed && !body.is_empty()
    }
}
