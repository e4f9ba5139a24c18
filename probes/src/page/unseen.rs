//! Markup that gives a reader no text, and is nearly half of a page's nodes: indentation, and icons.

use super::scan;

/// Whether an element of this name parts the text around it, wherever its start tag stands.
pub(super) fn is_block(name: &[u8]) -> bool {
    matches!(
        name,
        b"div" | b"li" | b"ul" | b"ol" | b"p" | b"section" | b"nav"
    )
}

/// A stretch of only white space and end tags.
#[derive(Default)]
pub(super) struct Gap {
    pub end: usize,
    /// Whether a line starts after it, so that its spaces part nothing. An end tag cannot tell: it may be stray.
    pub ends_line: bool,
}

impl Gap {
    pub fn at(bytes: &[u8], from: usize) -> Self {
        let mut end = from;
        loop {
            end = scan::skip(bytes, end, |byte| byte.is_ascii_whitespace());
            if !bytes[end..].starts_with(b"</") {
                break;
            }
            let bracket = scan::skip(bytes, end + 2, |byte| byte.is_ascii_alphanumeric());
            if bytes.get(bracket) != Some(&b'>') {
                break;
            }
            end = bracket + 1;
        }
        Self {
            end,
            ends_line: bytes.get(end) == Some(&b'<') && opens_shown_block(bytes, end + 1),
        }
    }
}

fn opens_shown_block(bytes: &[u8], name_start: usize) -> bool {
    let name_end = scan::name_end(bytes, name_start);
    if !is_block(&bytes[name_start..name_end]) {
        return false;
    }
    let mut may_hide = false;
    let end = scan::tag_end(bytes, name_end, |name, _| {
        let name = &bytes[name];
        may_hide |= name.eq_ignore_ascii_case(b"hidden") || name.eq_ignore_ascii_case(b"style");
    });
    matches!(end, Ok(Some(_))) && !may_hide
}

/// Where `</svg` stands, if there are only shapes between `from` and it.
pub(super) fn drawing_end(bytes: &[u8], from: usize) -> Option<usize> {
    for bracket in memchr::memchr_iter(b'<', &bytes[from..]).map(|offset| from + offset) {
        let is_end_tag = bytes.get(bracket + 1) == Some(&b'/');
        let at = bracket + 1 + usize::from(is_end_tag);
        match &bytes[at..scan::name_end(bytes, at)] {
            b"svg" if is_end_tag => return Some(bracket),
            b"path" | b"g" | b"circle" | b"rect" | b"line" | b"polyline" | b"polygon"
            | b"ellipse" | b"use" | b"defs" | b"clipPath" | b"mask" | b"linearGradient"
            | b"stop" | b"symbol" => {}
            _ => return None,
        }
    }
    None
}
