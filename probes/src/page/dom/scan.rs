//! Finds where tags, comments and raw text end, by the HTML standard's rules, many bytes at a step.

use std::ops::Range;

use memchr::memmem;
use pubverify_messages::message;

use crate::Obstacle;

pub(super) const MOST_ATTRIBUTES: usize = 1_000;

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>')
}

pub(super) fn skip(bytes: &[u8], from: usize, over: impl Fn(u8) -> bool) -> usize {
    bytes[from..]
        .iter()
        .position(|&byte| !over(byte))
        .map_or(bytes.len(), |offset| from + offset)
}

pub(super) fn find(bytes: &[u8], from: usize, wanted: u8) -> Option<usize> {
    memchr::memchr(wanted, &bytes[from..]).map(|offset| from + offset)
}

/// Where the next `<` stands that opens a tag or a comment, or else the end.
#[inline]
pub(super) fn markup_start(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes[at..] {
            [b'<', b'/', _, ..] | [b'<', b'!' | b'?' | b'a'..=b'z' | b'A'..=b'Z', ..] | [] => {
                return at;
            }
            _ => at = find(bytes, at + 1, b'<').unwrap_or(bytes.len()),
        }
    }
}

pub(super) fn name_end(bytes: &[u8], from: usize) -> usize {
    skip(bytes, from, |byte| !ends_name(byte))
}

/// `from` is at the dashes of `<!--`, which may be its closing ones too.
pub(super) fn comment_end(bytes: &[u8], from: usize) -> usize {
    let closes =
        |at: &usize| bytes[from..*at].ends_with(b"--") || bytes[from + 2..*at].ends_with(b"--!");
    memchr::memchr_iter(b'>', &bytes[from..])
        .map(|offset| from + offset)
        .find(closes)
        .map_or(bytes.len(), |at| at + 1)
}

pub(super) struct TagEnd {
    pub at: usize,
    pub closes_itself: bool,
}

/// Reads from after a tag's name, and gives `attribute` each name and value. `None` if the page ends first.
#[inline]
pub(super) fn tag_end(
    bytes: &[u8],
    mut at: usize,
    mut attribute: impl FnMut(Range<usize>, Range<usize>),
) -> Result<Option<TagEnd>, Obstacle> {
    for _ in 0..=MOST_ATTRIBUTES {
        let start = skip(bytes, at, |byte| byte.is_ascii_whitespace() || byte == b'/');
        let name = match bytes.get(start) {
            None => return Ok(None),
            Some(b'>') => {
                return Ok(Some(TagEnd {
                    at: start + 1,
                    closes_itself: bytes[at..start].ends_with(b"/"),
                }));
            }
            Some(_) => start..skip(bytes, start + 1, |byte| !ends_name(byte) && byte != b'='),
        };
        at = skip(bytes, name.end, |byte| byte.is_ascii_whitespace());
        let mut value = at..at;
        if bytes.get(at) == Some(&b'=') {
            let start = skip(bytes, at + 1, |byte| byte.is_ascii_whitespace());
            if let Some(&quote @ (b'"' | b'\'')) = bytes.get(start) {
                let Some(end) = find(bytes, start + 1, quote) else {
                    return Ok(None);
                };
                (value, at) = (start + 1..end, end + 1);
            } else {
                at = skip(bytes, start, |byte| {
                    !byte.is_ascii_whitespace() && byte != b'>'
                });
                value = start..at;
            }
        }
        attribute(name, value);
    }
    Err(Obstacle::new(message!(
        "page-too-many-attributes",
        most = MOST_ATTRIBUTES
    )))
}

fn names(bytes: &[u8], at: usize, name: &str) -> bool {
    let end = at + name.len();
    bytes
        .get(at..end)
        .is_some_and(|part| part.eq_ignore_ascii_case(name.as_bytes()))
        && bytes.get(end).is_some_and(|&byte| ends_name(byte))
}

/// Where the end tag of an element such as `script` or `title` starts.
pub(super) fn raw_text_end(bytes: &[u8], from: usize, name: &str) -> usize {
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
            comment_until = memmem::find(&bytes[at + 2..], b"-->")
                .map_or(bytes.len(), |offset| at + 2 + offset);
        }
    }
    bytes.len()
}
