//! Values as text, the same in every language.

use jiff::{Timestamp, tz::TimeZone};
use pubverify_probes::{Count, Precision};
use unicode_normalization::UnicodeNormalization;

pub(crate) fn count(count: Count) -> String {
    match count.precision {
        Precision::Exact => count.value.to_string(),
        Precision::AtLeast => format!("{}+", count.value),
        _ => format!("~{}", count.value),
    }
}

/// A time to the minute, on the reader's own clock.
pub(crate) fn local_time(time: Timestamp, zone: &TimeZone) -> String {
    zone.to_datetime(time)
        .strftime("%Y-%m-%d %H:%M")
        .to_string()
}

/// Text from outside, on one line and with nothing that could steer a terminal or reorder a line.
pub(crate) fn plain(text: &str) -> String {
    let steers = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .filter_map(|letter| {
            if steers(letter) {
                letter.is_whitespace().then_some(' ')
            } else {
                Some(letter)
            }
        })
        .collect()
}

/// For comparing what people type: without case, width or control characters.
pub(crate) fn folded(text: &str) -> String {
    plain(text).nfkc().flat_map(char::to_lowercase).collect()
}

/// Its letters and digits, without case or width.
pub(crate) fn letters(text: &str) -> impl Iterator<Item = char> {
    let folded = text.nfkc().flat_map(char::to_lowercase);
    folded.filter(|letter| letter.is_alphanumeric())
}

/// `text`, cut to `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_direction_marks_are_dropped() {
        assert_eq!(plain("a\u{1b}[2Jb\u{202e}c\nd\u{9b}"), "a[2Jbc d");
    }
}
