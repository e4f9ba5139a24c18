//! Markup that gives a reader no text, and is nearly half of a page's nodes: indentation, and icons.

use super::scan;

/// Whether the tag whose name starts at `at` parts the text around it by itself.
pub(super) fn is_block(bytes: &[u8], at: usize) -> bool {
    let at = at + usize::from(bytes.get(at) == Some(&b'/'));
    matches!(
        &bytes[at..scan::name_end(bytes, at)],
        b"div" | b"li" | b"ul" | b"ol" | b"p" | b"section" | b"nav" | b"tr" | b"td" | b"option"
    )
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
