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
    // Only the first byte of a letter outside ASCII is as high as this.
    let starts = text.bytes().enumerate().filter(|&(_, byte)| byte >= 0xc0);
    let others = starts.filter_map(|(at, _)| text[at..].chars().next());
    ascii + others.map(worth).sum::<usize>()
}

/// The commonest letters and marks are spared the slow tables.
fn worth(letter: char) -> usize {
    match letter {
        '\u{4e00}'..='\u{9fa5}' | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '가'..='힣' => 3,
        'à'..='ö' | 'ø'..='ʯ' | 'Ѐ'..='ҁ' => 1,
        '\u{a0}' | '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{3004}' | '〈'..='〠' => 0,
        '！'..='／' | '：'..='＠' => 0,
        _ => worth_by_tables(letter),
    }
}

fn worth_by_tables(letter: char) -> usize {
    match letter {
        _ if !letter.is_alphanumeric() => 0,
        _ if is_cjk(letter) => 3,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cuts_agree_with_the_tables() {
        assert!(('\0'..='\u{ffff}').all(|letter| worth(letter) == worth_by_tables(letter)));
        assert_eq!(letters("a1, é — 文。"), 6);
    }
}
