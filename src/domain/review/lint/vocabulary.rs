//! The lint's words, which are data in `vocabulary.toml`.

use std::{cmp::Reverse, hash::Hash, ops::Range, sync::LazyLock};

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;

const SOURCE: &str = include_str!("vocabulary.toml");

pub(super) static WORDS: LazyLock<Vocabulary> =
    LazyLock::new(|| toml::from_str(SOURCE).expect("the embedded vocabulary is tested"));

/// What each escape in a pattern stands for. A part may use those after it.
static ESCAPES: LazyLock<IndexMap<String, String>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        escapes: IndexMap<String, String>,
    }
    let file: File = toml::from_str(SOURCE).expect("the embedded vocabulary is tested");
    file.escapes
});

/// `vocabulary.toml` says what each list is for.
#[derive(Deserialize)]
pub(super) struct Vocabulary {
    pub ignore: Terms,
    pub joints: Terms,
    pub fillers: Terms,
    pub daily: Terms,
    pub per_other: Terms,
    pub in_order: Terms,
    pub corrections: Terms,
    pub nothing: Terms,
    pub cumulative: Terms,
    pub imported: Terms,
    pub workings: Terms,
    pub asides: Terms,
    pub proposals: Terms,
    pub grounds: Terms,
    pub aims: Terms,
    pub keeping: Terms,
    pub hedges: Terms,
    pub forecasts: Terms,
    pub negations: Terms,
    pub not_negations: Terms,
    pub denials: Terms,
    pub post_marks: Terms,
    pub some_post: Terms,
    pub each_post: Terms,
    pub whole: Terms,
    pub of_posts: Terms,
    pub everywhere: Terms,
    pub benchmarks: Terms,
    pub comparisons: Terms,
    pub standings: Terms,
    pub earlier_periods: Terms,
    pub links: Terms,
    pub results: Terms,
    pub paces: Terms,
    pub posts: Terms,
    pub attributes: Terms,
    pub published: Terms,
    pub some: Terms,
    pub all: Terms,
    pub acts: Terms,
    pub publishing_acts: Terms,
    pub not_acts: Terms,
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
pub(super) struct Terms(Vec<Regex>);

impl TryFrom<Vec<String>> for Terms {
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

impl Terms {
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
pub(super) struct Classes<T: Hash + Eq>(IndexMap<T, Terms>);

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
