//! Bytes to text, for pages and for users' files alike.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The text, the encoding that it was read in, and whether any bytes made no sense in that.
///
/// A byte order mark decides, then valid UTF-8, then the `declared` label, and then chardetng.
pub fn decode<'a>(
    bytes: &'a [u8],
    declared: Option<&[u8]>,
) -> (Cow<'a, str>, &'static Encoding, bool) {
    let declared = declared.and_then(Encoding::for_label_no_replacement);
    // Legacy text is next to never valid UTF-8 by chance, whatever a stale label says.
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if declared.is_none_or(Encoding::is_ascii_compatible)
        && let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(unmarked)
    {
        return (text, UTF_8, false);
    }
    let detected = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A few Chinese characters fit Japanese encodings too, so the detector is told whom we serve.
        detector.guess(Some(b"cn"), Utf8Detection::Deny)
    };
    declared.unwrap_or_else(detected).decode(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: &str = "这是一篇已经发布的文章，读者不用登录就可以看到全部内容。";

    #[test]
    fn gbk_is_read_with_its_label_or_without() {
        let bytes = encoding_rs::GBK.encode(WORDS).0;
        assert_eq!(decode(&bytes, Some(b"gb2312")).0, WORDS);
        assert_eq!(decode(&bytes, None).0, WORDS);
    }

    #[test]
    fn valid_utf8_outranks_a_stale_label() {
        assert_eq!(decode(WORDS.as_bytes(), Some(b"gb2312")).0, WORDS);
    }

    #[test]
    fn a_byte_order_mark_outranks_the_label() {
        let utf16: Vec<u8> = "\u{feff}文"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(decode(&utf16, Some(b"gbk")).0, "文");
    }
}
