//! Bytes to text, for pages and for users' files alike.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The text, the encoding that it was read in, and whether any bytes made no sense in that.
///
/// A byte order mark decides, then the `declared` label, and then chardetng.
pub fn decode<'a>(
    bytes: &'a [u8],
    declared: Option<&[u8]>,
) -> (Cow<'a, str>, &'static Encoding, bool) {
    let detected = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    };
    declared
        .and_then(Encoding::for_label_no_replacement)
        .unwrap_or_else(detected)
        .decode(bytes)
}
