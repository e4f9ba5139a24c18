//! Lists of patterns that match in any letter case.
//!
//! The text is put in small letters, and the patterns are not compiled to ignore case: that made
//! them three times as slow to compile, which was most of a single check.

use std::{borrow::Cow, sync::OnceLock};

use regex_automata::{Input, MatchKind, PatternSet, meta::Regex};
use regex_syntax::hir::{Hir, HirKind};
use serde::Deserialize;

use crate::spec::source::check_syntax;

/// A list of regular expressions, of which any may match.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Phrases {
    /// All of them as one. `None` for an empty list.
    pattern: Option<String>,
    compiled: OnceLock<Option<Regex>>,
}

/// Stands for `\W*`, whose hundreds of ranges are slow to compile: spaces, punctuation, symbols, icons and emoji.
const SIGNS: &str = concat!(
    r"(?-i:[\x00-/:-@\[-^`{-\xbf\x{2000}-\x{2bff}\x{3000}-\x{303f}\x{e000}-\x{f8ff}",
    r"\x{fe00}-\x{ff0f}\x{ff1a}-\x{ff20}\x{ff3b}-\x{ff40}\x{ff5b}-\x{ff65}\x{1f000}-\x{1faff}])*",
);

impl TryFrom<Vec<String>> for Phrases {
    type Error = String;

    fn try_from(phrases: Vec<String>) -> Result<Self, String> {
        let as_pattern = |phrase: &String| {
            // Unicode word boundaries would force a slow engine on every Chinese page.
            let phrase = phrase.replace(r"\b", r"(?-u:\b)").replace(r"\W*", SIGNS);
            if lowercase(&phrase) == phrase {
                phrase
            } else {
                format!("(?i:{phrase})")
            }
        };
        let patterns: Vec<String> = phrases.iter().map(as_pattern).collect();
        let pattern = (!patterns.is_empty()).then(|| patterns.join("|"));
        pattern.as_deref().map(check_syntax).transpose()?;
        Ok(Self {
            pattern,
            compiled: OnceLock::new(),
        })
    }
}

/// `None` if they are too large.
fn compile(patterns: &[Hir], kind: MatchKind) -> Option<Regex> {
    // The texts are short, so a search for literals would cost more than it saves.
    let config = Regex::config()
        .match_kind(kind)
        .auto_prefilter(false)
        .onepass(false);
    Regex::builder()
        .configure(config)
        .build_many_from_hir(patterns)
        .ok()
}

impl Phrases {
    fn parsed(&self) -> Hir {
        let parsed = self
            .pattern
            .as_ref()
            .and_then(|text| regex_syntax::parse(text).ok());
        parsed.unwrap_or_else(Hir::fail)
    }

    fn regex(&self) -> Option<&Regex> {
        let compiled = || compile(&[self.parsed()], MatchKind::LeftmostFirst);
        self.compiled.get_or_init(compiled).as_ref()
    }

    pub fn finds(&self, text: &str) -> bool {
        self.regex()
            .is_some_and(|any| any.is_match(&*lowercase(text)))
    }

    /// What is left of `text`, in small letters.
    pub fn remove_from(&self, text: &str) -> String {
        let text = &*lowercase(text);
        match self.regex() {
            Some(any) => any.split(text).map(|kept| &text[kept]).collect(),
            None => text.into(),
        }
    }
}

/// Several lists, which one pass over a text asks at once.
#[derive(Clone, Debug)]
pub(super) struct PhraseSet<const N: usize>(Option<Regex>);

impl<const N: usize> PhraseSet<N> {
    pub fn of(lists: [&Phrases; N]) -> Self {
        Self(compile(&lists.map(Phrases::parsed), MatchKind::All))
    }

    /// For each list, whether it finds anything. `found` is only room to work in.
    pub fn find(&self, text: &str, found: &mut PatternSet) -> [bool; N] {
        let mut each = [false; N];
        if let Some(all) = &self.0 {
            all.which_overlapping_matches(&Input::new(&*lowercase(text)), found);
        }
        if !found.is_empty() {
            found.iter().for_each(|list| each[list.as_usize()] = true);
            found.clear();
        }
        each
    }
}

/// One quick pass that lets through whatever any of some lists would find, and a little more.
#[derive(Clone, Debug)]
pub(super) struct Prefilter(Option<Regex>);

impl Prefilter {
    pub fn of<'a>(lists: impl IntoIterator<Item = &'a Phrases>) -> Self {
        let each = lists.into_iter().map(|list| without_gaps(list.parsed()));
        Self(compile(
            &[Hir::alternation(each.collect())],
            MatchKind::LeftmostFirst,
        ))
    }

    pub fn passes(&self, text: &str) -> bool {
        (self.0.as_ref()).is_none_or(|any| any.is_match(&*lowercase(text)))
    }
}

/// A pattern that matches wherever `hir` does: of each phrase with a gap such as `.{0,50}`, the longest part.
/// An automaton needs a state for each place in each open gap, and would be building them on every page.
fn without_gaps(hir: Hir) -> Hir {
    let is_gap = |part: &Hir| matches!(part.kind(), HirKind::Repetition(gap) if gap.max != Some(1));
    match hir.kind() {
        HirKind::Alternation(all) => {
            Hir::alternation(all.iter().cloned().map(without_gaps).collect())
        }
        HirKind::Concat(all) if all.iter().any(is_gap) => {
            let parts = all.split(is_gap).map(|part| Hir::concat(part.to_vec()));
            let longest = parts.max_by_key(|part| part.properties().minimum_len());
            longest.unwrap_or(hir)
        }
        _ => hir,
    }
}

const ASCII_CAPITAL: u8 = 1;
const MAYBE_OTHER_CAPITAL: u8 = 2;

/// Which kind of capital each byte may start. Most texts are too short for vector instructions to pay.
const CAPITALS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < kinds.len() {
        kinds[byte] = match byte as u8 {
            b'A'..=b'Z' => ASCII_CAPITAL,
            // Outside ASCII, the capitals of living scripts start with these bytes, and no Chinese letter does.
            0xc3..=0xd5 | 0xe1 => MAYBE_OTHER_CAPITAL,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

fn lowercase(text: &str) -> Cow<'_, str> {
    // A sentence has a capital anyway, and is copied sooner than it is searched.
    if text.len() >= 32 && text.is_ascii() {
        return text.to_ascii_lowercase().into();
    }
    let found = (text.bytes()).fold(0, |found, byte| found | CAPITALS[usize::from(byte)]);
    let is_other_capital = |letter: char| !letter.is_ascii() && letter.is_uppercase();
    if found & MAYBE_OTHER_CAPITAL != 0 && text.contains(is_other_capital) {
        text.to_lowercase().into()
    } else if found & ASCII_CAPITAL != 0 {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn phrases(list: &[&str]) -> Phrases {
        Vec::from_iter(list.iter().map(|&phrase| phrase.to_owned()))
            .try_into()
            .unwrap()
    }

    #[test]
    fn letter_case_counts_neither_in_a_phrase_nor_in_the_text() {
        let list = phrases(&["not found", r"Gone\S", "страница", "ÉTÉ"]);
        for text in ["NOT Found", "gone!", "GONE!", "Страница", "été"] {
            assert!(list.finds(text), "{text}");
        }
        assert!(!list.finds("gone "));
    }

    #[test]
    fn a_phrase_in_small_letters_is_not_compiled_to_ignore_case() {
        for phrase in ["gone", "the page that you asked for is gone for good"] {
            assert_eq!(phrases(&[phrase]).pattern.as_deref(), Some(phrase));
        }
    }

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 64, ..crate::kit::seeded() })]
        #[test]
        fn a_set_and_a_filter_agree_with_their_lists(
            lists in [r"\^?(a|B|文|\(a\|b\.\*文\)|\.\{0,2\}|b\?|\\W\*|\\b){1,5}\$?"; 2],
            texts in prop::collection::vec("[abB文 ]{0,6}", 20),
        ) {
            let lists = lists.map(|phrase| phrases(&[&phrase]));
            let (filter, set) = (Prefilter::of(&lists), PhraseSet::of(lists.each_ref()));
            let mut found = PatternSet::new(2);
            for text in texts {
                let each = lists.each_ref().map(|list| list.finds(&text));
                prop_assert_eq!(set.find(&text, &mut found), each);
                prop_assert!(filter.passes(&text) || !each.contains(&true));
            }
        }
    }
}
