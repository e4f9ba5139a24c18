//! Whether a given title is a page's headline.
//!
//! Sites append their name to a headline, and headlines hold separators of their own, so nothing
//! is split: the title must stand between separators or the ends.

use std::{borrow::Cow, sync::LazyLock};

use htmlize::unescape_attribute;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{is_cjk, typeset::as_typed};

/// Untitled text posts give their whole text as the headline; nothing longer is a title.
const LONGEST: usize = 2_000;

/// From a sign of ASCII to its full-width form.
const FULL_WIDTH: u32 = 0xfee0;

/// What an editor adds to a title: a column's name in front, or a word such as 转载 at either end.
/// A bracket that numbers a part, such as 【上】 or [2], belongs to the title.
static TAGS: LazyLock<Regex> = LazyLock::new(|| {
    let column = r"[【\[][^】\]0-9０-９上中下续一二三四五六七八九十]{1,10}[】\]]";
    let word = r"[【\[(（](?:转载?|轉載?|原创|原創|翻?译|置顶|组?图|图文|视频)[】\])）]";
    let prefix = r"(?:转载?|轉載?|原创|原創|翻译|译文|置顶)\s*[:：]";
    Regex::new(&format!(
        r"^(?:\s*(?:{column}|{word}|{prefix}))+|{word}(?<after>\s*(?:$|[-_|]))"
    ))
    .expect("a fixed pattern")
});

/// A folded character, and whether white space stood before it.
#[derive(Clone, Copy)]
struct Glyph {
    letter: char,
    spaced: bool,
}

fn fold(text: &str) -> Vec<Glyph> {
    // Twice, since some templates escape a title that was escaped already.
    let twice = unescape_attribute(unescape_attribute(text));
    let text = as_typed(&twice);
    if text.is_ascii() {
        return glyphs(
            text.bytes().map(|byte| byte.to_ascii_lowercase().into()),
            text.len(),
        );
    }
    // NFKC would spell ´ as a space with an accent.
    let plain = text.chars().map(|letter| match letter {
        '´' => '\'',
        '！'..='～' => char::from((u32::from(letter) - FULL_WIDTH) as u8),
        _ => letter,
    });
    if plain.clone().all(is_folded_but_for_ascii) {
        return glyphs(plain.map(|letter| letter.to_ascii_lowercase()), text.len());
    }
    glyphs(plain.nfkc().flat_map(char::to_lowercase), text.len())
}

/// The letters of most English and Chinese lines, which are spared the slow tables.
fn is_folded_but_for_ascii(letter: char) -> bool {
    matches!(
        letter,
        '\0'..='\x7f' | '·' | '–' | '—' | '‘'..='”' | '、' | '。' | '〈'..='】' | '\u{4e00}'..='\u{9fff}'
    )
}

fn glyphs(letters: impl Iterator<Item = char>, likely: usize) -> Vec<Glyph> {
    let mut glyphs: Vec<Glyph> = Vec::with_capacity(likely.min(LONGEST));
    let mut spaced = false;
    let mut letters = letters.take(LONGEST).peekable();
    while let Some(letter) = letters.next() {
        if matches!(letter, 'a'..='z' | '0'..='9' | '\u{4e00}'..='\u{9fff}') && letter != '丨' {
            glyphs.push(Glyph { letter, spaced });
            spaced = false;
            continue;
        }
        let letter = match letter {
            '"' | '`' | '‘'..='‟' | '′' | 'ʼ' | '«' | '»' | '「'..='』' => '\'',
            '‐'..='―' | '−' | '─' => '-',
            '。' => '.',
            '⁄' => '/',
            '丨' | '│' | '┃' => '|',
            other => other,
        };
        let repeats = matches!(letter, '-' | '.' | '\'')
            && glyphs.last().is_some_and(|last| last.letter == letter);
        // Chinese editors and typists swap commas and spaces freely, but "1,2" is not "12".
        let parts_digits = glyphs
            .last()
            .is_some_and(|last| last.letter.is_ascii_digit())
            && letters.peek().is_some_and(char::is_ascii_digit);
        let is_pause = matches!(letter, ',' | '、') && !parts_digits;
        if letter.is_whitespace() || is_pause || (repeats && letter == '-') {
            spaced = true;
        } else if !repeats && !is_invisible(letter) && !is_emoji(letter) {
            glyphs.push(Glyph { letter, spaced });
            spaced = false;
        }
    }
    glyphs
}

pub(crate) fn is_invisible(letter: char) -> bool {
    let is_direction_mark = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
    let has_no_width = matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}');
    let is_variation_selector = matches!(letter, '\u{fe00}'..='\u{fe0f}');
    letter.is_control() || is_direction_mark || has_no_width || is_variation_selector
}

/// Sites draw emoji as pictures, so a headline may lack the ones that its author typed.
fn is_emoji(letter: char) -> bool {
    matches!(letter, '\u{2600}'..='\u{27bf}' | '\u{2b50}' | '\u{1f000}'..='\u{1faff}')
}

fn separates(headline: &[Glyph], at: usize) -> bool {
    let glyph = headline[at];
    let before = at.checked_sub(1).map(|index| headline[index]);
    let after = headline.get(at + 1).copied();
    let spaced = glyph.spaced || after.is_some_and(|next| next.spaced);
    let mut neighbours = before.into_iter().chain(after).map(|glyph| glyph.letter);
    match glyph.letter {
        '|' => true,
        '·' | '•' | '@' | '/' | '~' | '>' | '<' | '\'' | '›' | '‹' => {
            glyph.spaced && after.is_some_and(|next| next.spaced)
        }
        ':' => spaced && neighbours.any(|letter| letter == ':'),
        // "Wi-Fi" and "snake_case" are single words; Chinese sites join their name with no space.
        '-' => {
            spaced
                || neighbours.any(|letter| {
                    !letter.is_ascii() && (is_cjk(letter) || !letter.is_alphanumeric())
                })
                || names_a_chinese_site(&headline[at + 1..])
        }
        '_' => {
            spaced
                || neighbours.any(|letter| !letter.is_ascii())
                || names_a_chinese_site(&headline[at + 1..])
        }
        _ => false,
    }
}

/// Whether the rest of a headline reads like `CSDN博客` or `IT之家`.
fn names_a_chinese_site(rest: &[Glyph]) -> bool {
    let name: String = rest.iter().take(16).map(|glyph| glyph.letter).collect();
    rest.len() <= 12
        && ["博客", "网", "之家", "社区", "论坛", "新闻"]
            .iter()
            .any(|ending| name.ends_with(ending))
}

/// Closing punctuation comes and goes between an editor and a page.
fn without_closing_marks(glyphs: &[Glyph]) -> &[Glyph] {
    let end = glyphs.iter().rposition(|glyph| {
        !matches!(glyph.letter, '.' | '!' | '?' | '#' | '¶')
            || (glyph.letter == '#' && !glyph.spaced)
    });
    &glyphs[..end.map_or(0, |last| last + 1)]
}

fn equal(left: &[Glyph], right: &[Glyph]) -> bool {
    left.iter()
        .map(|glyph| glyph.letter)
        .eq(right.iter().map(|glyph| glyph.letter))
}

/// The first letters of `text` as [`fold`] gives them, as far as they are plain. A title is compared with every
/// block of a page, and this tells nearly all apart without folding them.
fn opening(text: &str) -> impl Iterator<Item = char> {
    const ENOUGH: usize = 12;
    let is_plain =
        |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '\u{4e00}'..='\u{9fff}');
    let text = text.trim_start();
    // What follows a letter may be an accent that joins it, or an escaped one.
    let pairs = text.chars().zip(text.chars().skip(1).chain([' ']));
    let stable = pairs.take_while(move |&(letter, next)| {
        (is_plain(letter) || letter == ' ') && next != '&' && is_folded_but_for_ascii(next)
    });
    let letters = stable.map(|(letter, _)| letter.to_ascii_lowercase());
    letters.filter(|&letter| letter != ' ').take(ENOUGH)
}

/// Whether [`TAGS`] could find anything.
fn may_have_tags(text: &str) -> bool {
    text.contains('[') || (!text.is_ascii() && text.contains(['【', '(', '（', ':', '：']))
}

/// Whether two titles differ in nothing but their spelling.
pub fn same_title(left: &str, right: &str) -> bool {
    let mut openings = opening(left).zip(opening(right));
    openings.all(|(left, right)| left == right) && spells(left, &fold(left), right)
}

/// Whether `other` is `title` in another spelling.
fn spells(title: &str, folded: &[Glyph], other: &str) -> bool {
    match without_closing_marks(folded) {
        [] => !title.trim().is_empty() && title.trim() == other.trim(),
        letters => equal(letters, without_closing_marks(&fold(other))),
    }
}

/// Whether `title` is `headline`, or stands in it between separators or its ends.
pub(crate) fn stands_in(title: &str, headline: &str) -> bool {
    let title = Title::new(title);
    title.is_same(headline) || title.stands_in(&Title::new(headline))
}

/// A title or a headline, folded once to be compared many times.
pub(crate) struct Title {
    text: String,
    glyphs: Vec<Glyph>,
    /// The same without its tags, if it has any.
    untagged: Option<Vec<Glyph>>,
}

impl Title {
    pub fn new(text: &str) -> Self {
        let untagged = may_have_tags(text).then(|| TAGS.replace_all(text, "$after"));
        Self {
            text: text.into(),
            glyphs: fold(text),
            untagged: match untagged {
                Some(Cow::Owned(untagged)) => Some(fold(&untagged)),
                _ => None,
            },
        }
    }

    /// As [`same_title`].
    pub fn is_same(&self, other: &str) -> bool {
        let mut openings = opening(other).zip(&self.glyphs);
        openings.all(|(letter, own)| letter == own.letter)
            && spells(&self.text, &self.glyphs, other)
    }

    /// Whether `line` stands in one of the `headlines`, or opens it.
    pub fn is_in_any(line: &str, headlines: &[Self]) -> bool {
        let opening: Vec<char> = opening(line).collect();
        let has_opening = |glyphs: &Vec<Glyph>| {
            let is_it = |part: &[Glyph]| {
                part.iter()
                    .zip(&opening)
                    .all(|(own, &letter)| own.letter == letter)
            };
            opening.is_empty() || glyphs.windows(opening.len()).any(is_it)
        };
        let may_hold_it = |headline: &Self| {
            has_opening(&headline.glyphs) || headline.untagged.iter().any(has_opening)
        };
        if !headlines.iter().any(may_hold_it) && !may_have_tags(line) {
            return false;
        }
        let line = Self::new(line);
        (headlines.iter()).any(|headline| line.stands_in(headline) || line.opens(headline))
    }

    /// Tags may be added or dropped, but two different ones make two titles.
    pub fn stands_in(&self, headline: &Self) -> bool {
        stands_between_separators(&self.glyphs, &headline.glyphs)
            || match (&self.untagged, &headline.untagged) {
                (Some(title), None) => stands_between_separators(title, &headline.glyphs),
                (None, Some(headline)) => stands_between_separators(&self.glyphs, headline),
                _ => false,
            }
    }

    /// Whether it is the greater part of `headline`, up to a space: some sites append their name so.
    fn opens(&self, headline: &Self) -> bool {
        let length = self.glyphs.len();
        headline.glyphs.get(length).is_some_and(|next| next.spaced)
            && length * 2 > headline.glyphs.len()
            && equal(&self.glyphs, &headline.glyphs[..length])
    }
}

fn stands_between_separators(title: &[Glyph], whole: &[Glyph]) -> bool {
    let wanted = without_closing_marks(title);
    let holds_it_at = |&start: &usize| {
        whole
            .get(start..start + wanted.len())
            .is_some_and(|part| equal(part, wanted))
    };
    let ends_there = |start: usize| {
        let mut end = start + wanted.len();
        while end < whole.len() && without_closing_marks(&whole[end..=end]).is_empty() {
            end += 1;
        }
        end == whole.len() || separates(whole, end)
    };
    let starts = (0..whole.len())
        .filter(holds_it_at)
        .filter(|&start| start == 0 || separates(whole, start - 1));
    !wanted.is_empty() && starts.into_iter().any(ends_there)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_short_cuts_of_folding_agree_with_the_tables() {
        let by_tables =
            |letter: char| String::from_iter(letter.nfkc().flat_map(char::to_lowercase));
        for letter in ('\0'..='\u{ffff}').filter(|&letter| is_folded_but_for_ascii(letter)) {
            assert_eq!(by_tables(letter), letter.to_ascii_lowercase().to_string());
        }
        for letter in '！'..='～' {
            assert!(equal(&fold(&letter.to_string()), &fold(&by_tables(letter))));
        }
    }

    #[test]
    fn spelling_and_a_site_name_make_no_difference() {
        for (title, headline) in [
            ("It's \"here\" - now", "IT’S “here” — now | Site"),
            ("R&D", "R&amp;amp;D"),
            ("Ｇｉｔ 多用户", "git多\u{200b}用户_科技_某某网"),
            ("增强——前4个月", "增强-前4个月-今日头条"),
            ("Vue3 Guide", "Vue3 Guide-CSDN博客"),
            ("Notes", "Site :: Notes"),
            ("Notes", "Notes :: Site"),
            ("Notes", "Notes « Site"),
            ("Ship it 🚀", "Ship it! · Blog"),
            ("🚀", "🚀"),
            ("先发布 再确认", "先发布，再确认_某某网"),
            ("发布之后", "【转载】发布之后 - 某某网"),
            ("发布之后", "发布之后(组图)_某某网"),
            ("[原创]发布之后", "发布之后"),
            ("A 4x4 on a 1920x1080 screen", "A 4×4 on a 1920×1080 screen"),
            ("A 12\" cleat, a 30' boat", "A 12″ cleat, a 30′ boat"),
            (
                "``Acme (tm)'' and Bolt(R) (c) 2027",
                "“Acme™” and Bolt® © 2027",
            ),
            ("1/2 off -> +-3", "½ off → ±3"),
        ] {
            assert!(stands_in(title, headline), "{title} in {headline}");
        }
    }

    #[test]
    fn a_part_of_a_headline_is_not_the_headline() {
        for (title, headline) in [
            ("Part 1", "Part 10"),
            ("Part 1", "Part 1 continued"),
            ("Part 1", "Part 1: continued"),
            ("Part 1", "Part 1-2"),
            ("Part 1", "Part 1.5"),
            ("Learn C", "Learn C++"),
            ("Learn C", "Learn C#"),
            ("Free Wi", "Free Wi-Fi"),
            ("Using std", "Using std::vector"),
            ("使用Vue", "使用Vue-Router入门"),
            ("🚀", "🔥"),
            ("Steps 1,2", "Steps 12"),
            ("A 44", "A 4×4"),
            ("发布之后", "【下】发布之后"),
            ("发布之后", "发布之后（续）"),
            ("【北京】招聘启事", "【上海】招聘启事"),
            ("", ""),
        ] {
            assert!(!stands_in(title, headline), "{title} in {headline}");
        }
    }

    proptest! {
        #![proptest_config(crate::kit::seeded())]
        #[test]
        fn a_title_stands_between_any_separators(
            title in "[a-z一-七]{1,9}( [a-z0-9]{1,9}){0,4}",
            join in " \\| | - | – | · | :: |\\|",
        ) {
            let headline = format!("Section{join}{}{join}Site", title.to_uppercase());
            prop_assert!(stands_in(&title, &headline));
        }

        #[test]
        fn one_more_word_is_another_title(title in "[a-z]{1,9}( [a-z]{1,9}){0,4}", more in " ?[a-z0-9]{1,5}") {
            let longer = format!("{title}{more}");
            prop_assert!(!stands_in(&title, &longer) && !stands_in(&longer, &title));
        }

        #[test]
        fn an_opening_is_how_the_folded_text_starts(text in r"( |a|B|1|文|×|&amp;|&#x301;|\x{301}|\(r\)|é|Ａ|，|-){0,8}") {
            let opening: String = opening(&text).collect();
            prop_assert!(String::from_iter(fold(&text).iter().map(|glyph| glyph.letter)).starts_with(&opening));
        }

        #[test]
        fn any_title_matches_itself(title in "\\PC{0,30}[a-z]") {
            prop_assert!(stands_in(&title, &title) && same_title(&title, &title));
        }
    }
}
