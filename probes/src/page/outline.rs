//! One linear pass that parts a page's markup from its scripts and styles.
//!
//! Those are most of a modern page and none of what a reader sees, so the parser is spared them.
//! A script's element keeps its index as its only text, by which its source is found again.

use std::ops::Range;

use memchr::memmem;

use crate::Obstacle;

/// The parser compares each attribute of a tag with all before it.
const MOST_ATTRIBUTES: usize = 1_000;
/// Elements whose content is text up to their end tag, whatever it looks like.
const RAW_TEXT: [&str; 9] =
    ["script", "style", "title", "textarea", "noscript", "iframe", "noembed", "noframes", "xmp"];

pub(super) struct Outline {
    pub markup: String,
    pub scripts: Vec<Range<usize>>,
}

pub(super) fn outline(source: &str) -> Result<Outline, Obstacle> {
    let bytes = source.as_bytes();
    let mut found = Outline { markup: String::new(), scripts: Vec::new() };
    let (mut at, mut copied, mut in_svg) = (0, 0, false);
    while let Some(offset) = memchr::memchr(b'<', &bytes[at..]) {
        at += offset + 1;
        if bytes[at..].starts_with(b"!--") {
            at = comment_end(bytes, at + 1);
            continue;
        }
        let is_end_tag = bytes.get(at) == Some(&b'/');
        at += usize::from(is_end_tag);
        if !bytes.get(at).is_some_and(u8::is_ascii_alphabetic) {
            continue;
        }
        let name = &source[at..skip(bytes, at, |byte| !ends_name(byte))];
        at = tag_end(bytes, at + name.len())?;
        let closes_itself = bytes[..at].ends_with(b"/>");
        if name.eq_ignore_ascii_case("svg") {
            in_svg = !is_end_tag && !closes_itself;
        }
        let raw = RAW_TEXT.into_iter().find(|raw| raw.eq_ignore_ascii_case(name));
        let Some(raw) = raw.filter(|_| !(is_end_tag || in_svg && closes_itself)) else { continue };
        let end = raw_text_end(bytes, at, raw);
        if matches!(raw, "script" | "style") {
            found.markup += &source[copied..at];
            copied = end;
        }
        if raw == "script" {
            found.markup += &found.scripts.len().to_string();
            found.scripts.push(at..end);
        }
        at = end;
    }
    found.markup += &source[copied..];
    Ok(found)
}

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>')
}

fn skip(bytes: &[u8], from: usize, over: impl Fn(u8) -> bool) -> usize {
    bytes[from..].iter().position(|&byte| !over(byte)).map_or(bytes.len(), |offset| from + offset)
}

fn comment_end(bytes: &[u8], from: usize) -> usize {
    let closes = |at: &usize| bytes[from..*at].ends_with(b"--") || bytes[from..*at].ends_with(b"--!");
    memchr::memchr_iter(b'>', &bytes[from..]).map(|offset| from + offset).find(closes).map_or(bytes.len(), |at| at + 1)
}

fn tag_end(bytes: &[u8], mut at: usize) -> Result<usize, Obstacle> {
    for _ in 0..=MOST_ATTRIBUTES {
        at = skip(bytes, at, |byte| byte.is_ascii_whitespace() || byte == b'/');
        match bytes.get(at) {
            None => return Ok(at),
            Some(b'>') => return Ok(at + 1),
            Some(_) => at = skip(bytes, at + 1, |byte| !ends_name(byte) && byte != b'='),
        }
        at = skip(bytes, at, |byte| byte.is_ascii_whitespace());
        if bytes.get(at) == Some(&b'=') {
            at = skip(bytes, at + 1, |byte| byte.is_ascii_whitespace());
            at = match bytes.get(at) {
                Some(&quote @ (b'"' | b'\'')) => {
                    memchr::memchr(quote, &bytes[at + 1..]).map_or(bytes.len(), |offset| at + offset + 2)
                }
                _ => skip(bytes, at, |byte| !byte.is_ascii_whitespace() && byte != b'>'),
            };
        }
    }
    Err(Obstacle::new(format!("the page is past the limit of {MOST_ATTRIBUTES} attributes on one tag")))
}

fn names(bytes: &[u8], at: usize, name: &str) -> bool {
    let end = at + name.len();
    bytes.get(at..end).is_some_and(|part| part.eq_ignore_ascii_case(name.as_bytes()))
        && bytes.get(end).is_none_or(|&byte| ends_name(byte))
}

fn raw_text_end(bytes: &[u8], from: usize, name: &str) -> usize {
    // Inside `<!-- … -->` a script may write a script tag, whose end tag is not its own.
    let mut comment_until = 0;
    let mut in_written_script = false;
    for at in memchr::memchr_iter(b'<', &bytes[from..]).map(|offset| from + offset) {
        in_written_script &= at < comment_until;
        if bytes.get(at + 1) == Some(&b'/') && names(bytes, at + 2, name) {
            if !in_written_script {
                return at;
            }
            in_written_script = false;
        } else if at < comment_until {
            in_written_script |= names(bytes, at + 1, name);
        } else if name == "script" && bytes[at..].starts_with(b"<!--") {
            comment_until = memmem::find(&bytes[at + 2..], b"-->").map_or(bytes.len(), |offset| at + 2 + offset);
        }
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn scripts_leave_their_index_and_lookalikes_stay() {
        let page =
            "<p title='<script>'><!-- <script> --><SCRIPT a=b>x<y</SCRIPT><style>p{}</style><title><style></title>";
        let found = outline(page).unwrap();
        assert_eq!(
            found.markup,
            "<p title='<script>'><!-- <script> --><SCRIPT a=b>0</SCRIPT><style></style><title><style></title>"
        );
        assert_eq!(&page[found.scripts[0].clone()], "x<y");
    }

    #[test]
    fn a_script_that_writes_a_script_ends_at_its_own_tag() {
        let found = outline("<script><!-- w('<script></script>') --></script>after").unwrap();
        assert_eq!(found.markup, "<script>0</script>after");
    }

    proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn broken_markup_gives_valid_ranges(page in r#"(<script|</script|<style|<svg|<!--|-->|[<>/='" a汉!-]){0,40}"#) {
            prop_assert!(outline(&page).unwrap().scripts.into_iter().all(|range| page.get(range).is_some()));
        }
    }
}
