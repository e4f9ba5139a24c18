//! Whether a post holds given words.
//!
//! As with a given text, only letters and digits are compared. Where the gaps stood is kept beside
//! them, since a name is short enough to turn up inside another word or across a comma.

use pubverify_messages::{Message, message};
use unicode_normalization::UnicodeNormalization;

use super::Contents;
use crate::{
    Answer, Obstacle,
    kit::{quote, text::is_masked, title::is_invisible, typeset::as_typed},
};

pub(super) fn answer(mentions: &[String], contents: &Contents) -> Answer {
    let quoted = |mentions: &[&String]| Message::list(mentions.iter().map(|words| quote(words)));
    let all: Vec<&String> = mentions.iter().collect();
    let (doubtful, missing): (Vec<_>, Vec<_>) = (all.iter().copied())
        .filter(|words| !holds(&contents.text, words))
        .partition(|words| holds(&contents.doubtful_text, words));
    let (masked, missing): (Vec<_>, Vec<_>) =
        (missing.into_iter()).partition(|words| is_masked(words, &contents.text));
    if !missing.is_empty() {
        return Answer::Fail(message!("terms-mention-missing", words = quoted(&missing)));
    }
    if !doubtful.is_empty() {
        let cause = message!("terms-mention-beside", words = quoted(&doubtful));
        return Answer::Unknown(Obstacle::new(cause));
    }
    if !masked.is_empty() {
        let cause = message!("terms-mention-masked", words = quoted(&masked));
        return Answer::Unknown(Obstacle::new(cause));
    }
    Answer::Pass(message!("terms-mentions", words = quoted(&all)))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WordGap {
    None,
    Space,
    /// Punctuation, or the end of a line.
    Stop,
}

struct Letters {
    text: String,
    /// What stood before each byte of `text`.
    gaps: Vec<WordGap>,
}

impl Letters {
    fn of(text: &str, symbols: &[char]) -> Self {
        let mut letters = Self {
            text: String::new(),
            gaps: Vec::new(),
        };
        let mut gap = WordGap::None;
        for letter in as_typed(text).nfkc().flat_map(char::to_lowercase) {
            if letter.is_alphanumeric() || symbols.contains(&letter) {
                letters.text.push(letter);
                letters
                    .gaps
                    .push(std::mem::replace(&mut gap, WordGap::None));
                letters.gaps.resize(letters.text.len(), WordGap::None);
            } else if letter.is_whitespace() && letter != '\n' {
                gap = gap.max(WordGap::Space);
            } else if letter == '\n' || !is_invisible(letter) {
                gap = WordGap::Stop;
            }
        }
        letters
    }

    /// Whether the letters on both sides of `at` are of this kind.
    fn is_between(&self, at: usize, kind: impl Fn(char) -> bool) -> bool {
        self.text[..at].ends_with(&kind) && self.text[at..].starts_with(&kind)
    }

    fn is_inside_a_word(&self, at: usize) -> bool {
        self.is_between(at, is_spaced) && self.gaps[at] == WordGap::None
    }

    /// Whether `wanted`, whose letters stand at `start`, is there as words of its own.
    fn holds_at(&self, start: usize, wanted: &Self) -> bool {
        let is_parted_alike = |(at, _): (usize, char)| {
            let (found, typed) = (self.gaps[start + at], wanted.gaps[at]);
            // "1.5" is not "15", and 小米 is not in 大小，米饭.
            if wanted.is_between(at, |letter| letter.is_ascii_digit()) {
                return (found == WordGap::None) == (typed == WordGap::None);
            }
            found != WordGap::Stop
                || typed != WordGap::None
                || !wanted.is_between(at, |letter| !is_spaced(letter))
        };
        !self.is_inside_a_word(start)
            && !self.is_inside_a_word(start + wanted.text.len())
            && wanted.text.char_indices().skip(1).all(is_parted_alike)
    }
}

/// Whether it is of a script that puts spaces between words, as Latin does and Chinese and Thai do not.
fn is_spaced(letter: char) -> bool {
    letter.is_alphanumeric() && matches!(letter, '\0'..='\u{dff}' | '\u{1e00}'..='\u{1fff}')
}

fn holds(text: &str, words: &str) -> bool {
    // "C++" and "C#" are not "C".
    let symbols: Vec<char> = words.nfkc().filter(|mark| "+#".contains(*mark)).collect();
    let wanted = Letters::of(words, &symbols);
    if wanted.text.is_empty() {
        return !words.trim().is_empty() && text.contains(words.trim());
    }
    let held = Letters::of(text, &symbols);
    let mut places = held.text.match_indices(&wanted.text);
    places.any(|(start, _)| held.holds_at(start, &wanted))
}

#[cfg(test)]
mod tests {
    use super::holds;

    #[test]
    fn case_width_and_spacing_make_no_difference() {
        for text in [
            "ＡＣＭＥ　cloud.",
            "用Acme Cloud部署",
            "Acme™\nCloud's",
            "Ac\u{ad}meCloud",
        ] {
            assert!(holds(text, "Acme Cloud"), "{text}");
        }
        assert!(holds("新款小米 14 手机", "小米14"));
        assert!(holds("The Acme 4×4", "Acme 4x4") && holds("Acme×Bolt", "Acme"));
        assert!(holds("Made with 🦀", "🦀"));
    }

    #[test]
    fn a_part_of_a_word_or_a_number_is_no_mention() {
        for (text, words) in [
            ("Acmeville", "Acme"),
            ("Acme\u{ad}ville", "Acme"),
            ("Pharmacme", "Acme"),
            ("小米140", "小米14"),
            ("Acme 1.5", "Acme 15"),
            ("不论大小，米饭管够", "小米"),
            ("Written in C.", "C++"),
            ("Anything", " "),
        ] {
            assert!(!holds(text, words), "{words} in {text}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn words_between_spaces_are_held(words in "[a-zé中１+][a-z中文1 ，.İ]{0,8}") {
            let text = format!("Q {words} Q");
            proptest::prop_assert!(holds(&text, &words));
        }
    }
}
