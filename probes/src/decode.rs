//! Bytes to text, for pages and for users' files alike.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector is slow, and this much text tells it all that more would.
const SAMPLE: usize = 16 << 10;
/// It weighs a letter by those just before it.
const LEAD_IN: usize = 8;

/// The text, the encoding that it was read in, and whether any bytes made no sense in that.
type Decoded<'a> = (Cow<'a, str>, &'static Encoding, bool);

/// A page's text. It does not depend on who asks, so that a recording reads the same everywhere.
pub(crate) fn decode<'a>(bytes: &'a [u8], declared: Option<&[u8]>) -> Decoded<'a> {
    decode_with(bytes, declared, true)
}

/// A user's file. A few Chinese characters fit other encodings too, as a few accented letters fit GBK, so the
/// detector is told whether the user is Chinese.
pub fn decode_file(bytes: &[u8], is_chinese: bool) -> Decoded<'_> {
    decode_with(bytes, None, is_chinese)
}

/// A byte order mark decides, then valid UTF-8, then the `declared` label, and then chardetng.
fn decode_with<'a>(bytes: &'a [u8], declared: Option<&[u8]>, is_chinese: bool) -> Decoded<'a> {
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
        // No character of any encoding holds these bytes, and markup or links between them tell nothing.
        let pieces = bytes.split_inclusive(|byte| b"\n>".contains(byte));
        let telling = pieces.filter(|piece| !piece.is_ascii()).flat_map(|piece| {
            let start = Encoding::ascii_valid_up_to(piece);
            &piece[start.saturating_sub(LEAD_IN)..]
        });
        let sample = Vec::from_iter(telling.copied().take(SAMPLE));
        detector.feed(&sample, sample.len() < SAMPLE);
        detector.guess(is_chinese.then_some(b"cn"), Utf8Detection::Deny)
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
    fn the_sample_starts_where_the_ascii_ends_and_may_cut_a_character() {
        let text = format!("{}文 {}", "a".repeat(2 * SAMPLE), WORDS.repeat(1_000));
        assert_eq!(decode(&encoding_rs::GBK.encode(&text).0, None).0, text);
    }

    #[test]
    fn a_long_script_does_not_use_up_the_sample() {
        let words = "Это опубликованная статья, и читатель видит её целиком.";
        let page = format!(
            "<title>©</title><script>{}</script><p>{words}",
            "a;".repeat(SAMPLE)
        );
        assert_eq!(
            decode(&encoding_rs::WINDOWS_1251.encode(&page).0, None).0,
            page
        );
    }

    #[test]
    fn a_western_user_s_file_is_not_taken_for_gbk() {
        let text = "url,title\n1,Why Acme’s API won\n2,The writer’s guide\n";
        let bytes = encoding_rs::WINDOWS_1252.encode(text).0;
        assert_eq!(decode_file(&bytes, false).0, text);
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
