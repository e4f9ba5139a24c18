//! How much a text says, in letters, so that one scale serves every script.

use crate::kit::{count_bytes, is_cjk};

/// The least that can name a post.
pub(super) const PHRASE: usize = 16;
pub(super) const SENTENCE: usize = 35;
pub(super) const PARAGRAPH: usize = 100;
/// The most that a headline, a byline or a notice holds.
pub(super) const LINE: usize = 150;
/// More than script shells and error pages hold.
pub(super) const SHORT_TEXT: usize = 350;
pub(super) const LONG_TEXT: usize = 1_200;
/// More than most paywalls let anyone read.
pub(super) const WHOLE_TEXT: usize = 3_000;

/// The letters and digits of `text`. A CJK one counts as three, since it says about that much.
pub(super) fn letters(text: &str) -> usize {
    let ascii = count_bytes(text, |byte| byte.is_ascii_alphanumeric());
    if text.is_ascii() {
        return ascii;
    }
    let worth = |letter: char| match letter {
        '\u{4e00}'..='\u{9fa5}' => 3,
        _ if letter.is_ascii() || !letter.is_alphanumeric() => 0,
        _ if is_cjk(letter) => 3,
        _ => 1,
    };
    ascii + text.chars().map(worth).sum::<usize>()
}
