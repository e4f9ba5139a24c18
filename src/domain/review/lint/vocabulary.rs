//! The lint's words, which are data in `vocabulary.toml`.

use std::{cmp::Reverse, hash::Hash, ops::Range, sync::LazyLock};

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;

const SOURCE: &str = include_str!("vocabulary.toml");

pub(super) static WORDS: LazyLock<LintVocabulary> =
    LazyLock::new(|| toml::from_str(SOURCE).expect("the embedded vocabulary is tested"));

/// What each escape in a pattern stands for. A part may use those after it.
static ESCAPES: LazyLock<IndexMap<String, String>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct VocabularyFile {
        escapes: IndexMap<String, String>,
    }
    let file: VocabularyFile = toml::from_str(SOURCE).expect("the embedded vocabulary is tested");
    file.escapes
});

/// `vocabulary.toml` says what each list is for.
#[derive(Deserialize)]
pub(super) struct LintVocabulary {
    pub ignore: Patterns,
    pub joints: Patterns,
    pub fillers: Patterns,
    pub daily: Patterns,
    pub per_other: Patterns,
    pub in_order: Patterns,
    pub corrections: Patterns,
    pub nothing: Patterns,
    pub cumulative: Patterns,
    pub imported: Patterns,
    pub workings: Patterns,
    pub asides: Patterns,
    pub proposals: Patterns,
    pub grounds: Patterns,
    pub aims: Patterns,
    pub keeping: Patterns,
    pub hedges: Patterns,
    pub forecasts: Patterns,
    pub negations: Patterns,
    pub not_negations: Patterns,
    pub denials: Patterns,
    pub post_marks: Patterns,
    pub some_post: Patterns,
    pub each_post: Patterns,
    pub whole: Patterns,
    pub of_posts: Patterns,
    pub everywhere: Patterns,
    pub benchmarks: Patterns,
    pub comparisons: Patterns,
    pub standings: Patterns,
    pub earlier_periods: Patterns,
    pub links: Patterns,
    pub results: Patterns,
    pub paces: Patterns,
    pub posts: Patterns,
    pub attributes: Patterns,
    pub published: Patterns,
    pub some: Patterns,
    pub all: Patterns,
    pub acts: Patterns,
    pub publishing_acts: Patterns,
    pub not_acts: Patterns,
    pub bounds_before: Classes<Bound>,
    pub bounds_after: Classes<Bound>,
    pub units: Classes<Unit>,
    pub subjects: Classes<Subject>,
    pub aspects: Classes<Aspect>,
    pub periods: Classes<Period>,
    pub platforms: Classes<String>,
    pub progress: Classes<Progress>,
    pub trends: Classes<Trend>,
    pub status_trends: Classes<Trend>,
    pub orders: Classes<Order>,
    pub ranks: Classes<Rank>,
    pub states: Classes<State>,
}

/// Declares enums whose variants are the keys of a table in the vocabulary.
macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $name { $($variant),* }
    )*};
}

classes! {
    Bound { About, Over, Under }
    Unit { Percent, Ratio, Days, Minutes, Posts, Money, Other }
    /// What is counted. Traffic is the reads earned within a window.
    Subject { Followers, Reads, Traffic, Favorites, Likes, Comments, Shares, Other }
    /// Which of a subject's figures is meant.
    Aspect {
        Current, Previous, From, Reach, Target, Distance, Gap, Elapsed,
        Gain, Loss, Required, Pace, Ratio, Completion, Rate, Total,
    }
    Period { Today, Yesterday, Week, Fortnight, Month, Longer, Window, None }
    Progress { Ahead, Behind, Met, Unmet }
    Trend { Rise, Fall, Flat, Doubled, Halved, QuickerOrSlower, None }
    Order { Higher, Lower }
    Rank { First, Last }
    /// Any counted post is verified. Only a snapshot's `publishing` says which became visible.
    State { Submitted, Visible, Verified, Pending, Failed }
}

impl Subject {
    pub fn is_of_reads(self) -> bool {
        matches!(self, Self::Reads | Self::Traffic)
    }
}

/// A match, and what it stands for.
#[derive(Clone, Debug)]
pub(super) struct Term<T> {
    pub span: Range<usize>,
    pub class: T,
}

pub(super) fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(super) struct Patterns(Vec<Regex>);

impl TryFrom<Vec<String>> for Patterns {
    type Error = regex::Error;

    fn try_from(patterns: Vec<String>) -> Result<Self, regex::Error> {
        let compiled: Result<_, _> = patterns.into_iter().map(compile).collect();
        compiled.map(Self)
    }
}

fn compile(mut pattern: String) -> Result<Regex, regex::Error> {
    // Of "require" and "required", the one that ends the word is to match.
    if pattern.contains('|') && !pattern.contains(|letter| letter >= '一') {
        pattern = format!(r"(?:{pattern})\b|{pattern}");
    }
    for (escape, part) in ESCAPES.iter() {
        pattern = pattern.replace(&format!(r"\{escape}"), part);
    }
    Regex::new(&pattern)
}

/// Whether `at` parts two letters of one English word, or two digits of one number.
pub(super) fn splits_a_word(text: &str, at: usize) -> bool {
    let Some(pair) = at
        .checked_sub(1)
        .and_then(|before| text.as_bytes().get(before..=at))
    else {
        return false;
    };
    pair.iter().all(u8::is_ascii_alphabetic) || pair.iter().all(u8::is_ascii_digit)
}

impl Patterns {
    /// Every match, overlapping ones too.
    pub fn all(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.0
            .iter()
            .flat_map(move |pattern| pattern.find_iter(text))
            .map(|found| found.range())
            .filter(|span| !splits_a_word(text, span.start) && !splits_a_word(text, span.end))
    }

    pub fn first(&self, text: &str) -> Option<usize> {
        self.all(text).map(|span| span.start).min()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.all(text).next().is_some()
    }

    /// Whether `text` holds nothing but these terms.
    pub fn make_up(&self, text: &str) -> bool {
        let spans: Vec<_> = self.all(text).collect();
        end_of_run(&spans, 0, text.len()) == text.len()
    }
}

/// Where the unbroken run of `spans` that follows `start` ends, at `limit` at the latest.
pub(super) fn end_of_run(spans: &[Range<usize>], start: usize, limit: usize) -> usize {
    let step = |&at: &usize| {
        let here = spans
            .iter()
            .filter(|span| span.contains(&at) && span.end <= limit);
        here.map(|span| span.end).max()
    };
    std::iter::successors(Some(start), step)
        .last()
        .unwrap_or(start)
}

#[derive(Deserialize)]
pub(super) struct Classes<T: Hash + Eq>(IndexMap<T, Patterns>);

impl<T: Clone + Hash + Eq> Classes<T> {
    /// The terms in order. One that lies within a longer one does not count.
    pub fn find(&self, text: &str) -> Vec<Term<T>> {
        let mut found = Vec::new();
        for (class, terms) in &self.0 {
            found.extend(terms.all(text).map(|span| Term {
                span,
                class: class.clone(),
            }));
        }
        found.sort_by_key(|term| (term.span.start, Reverse(term.span.end)));
        found.dedup_by(|later, kept| later.span.end <= kept.span.end);
        found
    }

    pub fn classes(&self, text: &str) -> Vec<T> {
        self.find(text).into_iter().map(|term| term.class).collect()
    }
}
