//! Values as they stand in sentences for people.

use jiff::SignedDuration;
use pubverify_probes::{Count, Counts, Precision};

/// A length of time in its two largest units: "45 s", "22 min", "4 h 10 min", "3 d".
pub(crate) fn span(span: SignedDuration) -> String {
    let seconds = span.as_secs().max(0);
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    match seconds {
        ..60 => format!("{seconds} s"),
        60..3600 => format!("{minutes} min"),
        3600..172_800 if minutes % 60 == 0 => format!("{hours} h"),
        3600..172_800 => format!("{hours} h {} min", minutes % 60),
        _ if hours % 24 == 0 => format!("{} d", hours / 24),
        _ => format!("{} d {} h", hours / 24, hours % 24),
    }
}

/// "1 post", "3 posts".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn count(count: Count) -> String {
    match count.precision {
        Precision::Exact => count.value.to_string(),
        Precision::AtLeast => format!("{}+", count.value),
        _ => format!("~{}", count.value),
    }
}

/// The counts that are known, on one line.
pub(crate) fn counts(counts: &Counts) -> String {
    let named = [
        (counts.reads, "read"),
        (counts.likes, "like"),
        (counts.favorites, "favourite"),
        (counts.comments, "comment"),
        (counts.shares, "share"),
        (counts.followers, "follower"),
    ];
    let known = named.into_iter().filter_map(|(known, noun)| {
        known.map(|known| {
            format!(
                "{} {noun}{}",
                count(known),
                if known.value == 1 { "" } else { "s" }
            )
        })
    });
    known.collect::<Vec<_>>().join(" · ")
}

/// A time to the minute, on the reader's own clock.
pub(crate) fn local_time(time: jiff::Timestamp, zone: &jiff::tz::TimeZone) -> String {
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

    #[test]
    fn spans_use_their_two_largest_units() {
        let shown = [45, 22 * 60, 86_400, 15_000, 3 * 86_400]
            .map(|seconds| span(SignedDuration::from_secs(seconds)));
        assert_eq!(shown, ["45 s", "22 min", "24 h", "4 h 10 min", "3 d"]);
    }
}
