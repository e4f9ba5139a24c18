//! Bytes to text: the byte order mark, then the header, then the meta tag, then a guess.

use std::{borrow::Cow, sync::LazyLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;

use crate::kit::count_bytes;

/// How much of a page is searched for its meta tag, and shown to the detector.
const SAMPLE: usize = 128 << 10;

static CHARSET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)(?:^[^<]*|<meta[^>]*)charset\s*=\s*["']?([a-z0-9_-]+)"#)
        .expect("a fixed pattern")
});

fn label(source: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(&CHARSET.captures(source)?[1])
}

pub(super) fn decode<'a>(body: &'a [u8], content_type: Option<&str>) -> Cow<'a, str> {
    if let Some((encoding, _)) = Encoding::for_bom(body) {
        return encoding.decode(body).0;
    }
    let from_header = content_type.and_then(|value| label(value.as_bytes()));
    // Legacy text is next to never valid UTF-8 by chance, whatever a stale label says.
    if from_header.is_none_or(Encoding::is_ascii_compatible)
        && memchr::memchr(0x1b, body).is_none()
        && let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(body)
    {
        return text;
    }
    let sample = &body[..body.len().min(SAMPLE)];
    let from_meta = label(sample).map(Encoding::output_encoding);
    // Servers send ISO-8859-1 by default, so the page's own label is the better witness then.
    let from_header = from_header
        .filter(|&encoding| encoding != encoding_rs::WINDOWS_1252 || from_meta.is_none());
    for encoding in from_header.into_iter().chain(from_meta) {
        let (text, _, had_errors) = encoding.decode(body);
        if !had_errors || is_mostly_sound(&text) {
            return text;
        }
    }
    let text = UTF_8.decode(body).0;
    if is_mostly_sound(&text) {
        return text;
    }
    let start = Encoding::ascii_valid_up_to(body);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(
        &body[start..body.len().min(start + SAMPLE)],
        body.len() <= start + SAMPLE,
    );
    detector.guess(None, Utf8Detection::Deny).decode(body).0
}

/// A few bad bytes are a teaser cut in mid-character; many mean that the label is wrong.
fn is_mostly_sound(text: &str) -> bool {
    let beyond_ascii = count_bytes(text, |byte| byte >= 0xc0);
    memchr::memmem::find_iter(text.as_bytes(), "\u{fffd}").count() * 10 <= beyond_ascii
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: &str = "这是一篇已经发布的文章，读者不用登录就可以看到全部内容。";

    #[test]
    fn gbk_is_read_by_its_header_its_meta_tag_or_neither() {
        for (head, header) in [
            ("", Some("text/html; charset=GB2312")),
            ("<meta charset='gbk'>", None),
            (
                "<meta charset='gbk'>",
                Some("text/html; charset=ISO-8859-1"),
            ),
            ("", Some("text/html; charset=utf-8")),
            ("", None),
        ] {
            let page = format!("{head}<p>{WORDS}");
            assert_eq!(
                decode(&encoding_rs::GBK.encode(&page).0, header),
                page,
                "{head} {header:?}"
            );
        }
    }

    #[test]
    fn utf8_outranks_a_stale_meta_tag_and_a_mark_outranks_all() {
        let page = format!("<meta charset=gb2312>{WORDS}");
        assert_eq!(decode(page.as_bytes(), None), page);
        let utf16: Vec<u8> = "\u{feff}文"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(decode(&utf16, Some("text/html; charset=gbk")), "文");
    }
}
