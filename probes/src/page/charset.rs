//! The character encoding that a page declares: in its header or, failing that, in a meta tag.

use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex::bytes::Regex;

/// How much of a page is searched for its meta tag.
const HEAD: usize = 128 << 10;

static CHARSET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)(?:^[^<]*|<meta[^>]*)charset\s*=\s*["']?[a-z0-9_-]+"#)
        .expect("a fixed pattern")
});

fn named_in(source: &[u8]) -> Option<&'static Encoding> {
    let found = CHARSET.find(source)?.as_bytes();
    let mut parts = found.rsplit(|byte| b"=\"'".contains(byte));
    Encoding::for_label_no_replacement(parts.next()?)
}

pub(crate) fn label(body: &[u8], content_type: Option<&str>) -> Option<&'static [u8]> {
    // A tag that could be read as ASCII is not in UTF-16, whatever it says.
    let in_meta = || named_in(&body[..body.len().min(HEAD)]).map(Encoding::output_encoding);
    let in_header = content_type.and_then(|value| named_in(value.as_bytes()));
    Some(in_header.or_else(in_meta)?.name().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_outranks_the_meta_tag() {
        let page = b"<meta charset='big5'>";
        assert_eq!(
            label(page, Some("text/html; charset=GB2312")).unwrap(),
            b"GBK"
        );
        assert_eq!(label(page, Some("text/html")).unwrap(), b"Big5");
    }

    #[test]
    fn spaces_and_quotes_are_no_part_of_a_label() {
        for tag in [
            "<meta charset = big5>",
            "<meta content='text/html; charset= \"Big5\"'>",
        ] {
            assert_eq!(label(tag.as_bytes(), None).unwrap(), b"Big5", "{tag}");
        }
    }

    #[test]
    fn a_label_that_names_no_encoding_is_none() {
        assert_eq!(
            label(b"<meta charset=none>", Some("text/html; charset=")),
            None
        );
    }
}
