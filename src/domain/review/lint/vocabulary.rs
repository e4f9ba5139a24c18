//! The linter's words, which are data in `vocabulary.toml`.

use std::{ops::Range, sync::LazyLock};

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;

pub(super) static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("vocabulary.toml")).expect("the embedded vocabulary is tested")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vocabulary {
    pub ignore: Terms,
    pub joints: Terms,
    pub fillers: Terms,
    pub daily: Terms,
    pub per_other_period: Terms,
    pub in_order: Terms,
    pub negations: Terms,
    pub proposals: Terms,
    pub grounds: Terms,
    pub keeping: Terms,
    pub benchmarks: Terms,
    pub comparisons: Terms,
    pub rankings: Terms,
    pub earlier_periods: Terms,
    pub denials: Terms,
    pub acts: Terms,
    pub not_acts: Terms,
    pub post_marks: Terms,
    pub bounds: Classes<Bound>,
    pub units: Classes<Unit>,
    pub subjects: Classes<Subject>,
    pub aspects: Classes<Aspect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Bound {
    About,
    Over,
    Under,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Unit {
    Percent,
    Ratio,
    Days,
    Minutes,
    Posts,
}

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Subject {
    Followers,
    Reads,
    Favorites,
    Likes,
    Comments,
    Shares,
    Other,
}

/// Which of a subject's figures is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Aspect {
    Current,
    Previous,
    From,
    Reach,
    Target,
    Distance,
    Gap,
    Elapsed,
    Gain,
    Loss,
    Required,
    Pace,
    Ratio,
    Completion,
    Rate,
    Total,
    Verified,
    Pending,
    Failed,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(super) struct Terms(Vec<Regex>);

impl TryFrom<Vec<String>> for Terms {
    type Error = regex::Error;

    fn try_from(patterns: Vec<String>) -> Result<Self, regex::Error> {
        // Unicode's digits and word edges would be slower, and Chinese has no spaces to make edges.
        let compile = |pattern: &String| {
            // Of "require" and "required", the one that ends the word is to match.
            let whole = if pattern.contains('|') && !pattern.contains(|letter| letter >= '一') {
                format!(r"(?:{pattern})\b|{pattern}")
            } else {
                pattern.clone()
            };
            Regex::new(&format!(
                "(?i){}",
                whole
                    .replace(r"\d", "[0-9]")
                    .replace(r"\b", r"(?-u:\b)")
                    .replace(r"\w", "[a-z一-鿿]")
            ))
        };
        patterns
            .iter()
            .map(compile)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

/// Whether `at` parts two letters of one English word, or two digits of one number.
fn splits_a_word(text: &str, at: usize) -> bool {
    let around = at
        .checked_sub(1)
        .and_then(|before| text.as_bytes().get(before..=at));
    around.is_some_and(|pair| {
        pair.iter().all(u8::is_ascii_alphabetic) || pair.iter().all(u8::is_ascii_digit)
    })
}

impl Terms {
    /// Every match, overlapping ones too.
    pub fn all(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let found = self
            .0
            .iter()
            .flat_map(move |pattern| pattern.find_iter(text))
            .map(|found| found.range());
        found.filter(|span| !splits_a_word(text, span.start) && !splits_a_word(text, span.end))
    }

    pub fn first(&self, text: &str) -> Option<usize> {
        self.all(text).map(|span| span.start).min()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.all(text).next().is_some()
    }
}

#[derive(Deserialize)]
pub(super) struct Classes<T: std::hash::Hash + Eq>(IndexMap<T, Terms>);

impl<T: Copy + std::hash::Hash + Eq> Classes<T> {
    /// The terms in order. One that lies within a longer one does not count.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, T)> {
        let mut found: Vec<_> = self
            .0
            .iter()
            .flat_map(|(&class, terms)| terms.all(text).map(move |span| (span, class)))
            .collect();
        found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        found.dedup_by(|(later, _), (kept, _)| later.end <= kept.end);
        found
    }
}
