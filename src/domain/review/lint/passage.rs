//! One block of a report, with the posts, places and citations that it names.

use std::{cmp::Reverse, collections::BTreeSet, ops::Range, sync::LazyLock};

use regex::Regex;

use super::{
    layout::fold,
    vocabulary::{Term, WORDS, overlap},
};
use crate::domain::review::{
    citation,
    facts::{AccountFact, Facts, FigureFact, PostFact},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PostReference {
    /// By its id or its title.
    Named(String),
    Some,
    Each,
    /// The account as a whole.
    Whole,
}

impl PostReference {
    pub fn names(&self, post: PostFact<'_>) -> bool {
        match self {
            Self::Named(name) => [post.id, post.title]
                .into_iter()
                .flatten()
                .any(|own| key(own) == *name),
            Self::Some | Self::Each => true,
            Self::Whole => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PlaceName {
    /// One word can be a platform, an account and an agent.
    Named {
        name: String,
        platform: Option<String>,
    },
    Everywhere,
}

impl PlaceName {
    pub fn holds(&self, account: &AccountFact<'_>) -> bool {
        match self {
            Self::Named { name, platform } => {
                let own = key(account.platform);
                key(account.name) == *name || own == *name || platform.as_ref() == Some(&own)
            }
            Self::Everywhere => true,
        }
    }

    pub fn is_agent(&self, agent: &str) -> bool {
        matches!(self, Self::Named { name, .. } if *name == key(agent))
    }
}

/// A word and a small number, such as GPT-5 or Claude 4.5.
static VERSIONED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"(?<word>[A-Za-z][A-Za-z+#]+)(?<joint>[- ])[0-9]{1,2}(?:\.[0-9]+)*[a-z]?(?-u:\b)";
    Regex::new(pattern).expect("a fixed pattern")
});

/// The three texts have the same length, so a span of one is a span of all.
pub(super) struct Passage<'a> {
    /// As it is quoted back.
    pub shown: String,
    /// In lower case, with titles and citations blanked out.
    pub plain: String,
    /// The same, without dates, ids and all other numbers that state no figure.
    pub text: String,
    pub posts: Vec<Term<PostReference>>,
    pub places: Vec<Term<PlaceName>>,
    pub cited: Vec<Term<&'a FigureFact<'a>>>,
}

/// What a report may call the things in a snapshot, in the form in which it is matched.
pub(super) struct KnownNames {
    titles: BTreeSet<String>,
    ids: BTreeSet<String>,
    /// Of accounts and agents.
    holders: BTreeSet<String>,
}

pub(super) fn key(name: &str) -> String {
    fold(name).to_ascii_lowercase()
}

impl KnownNames {
    pub fn of(facts: &Facts<'_>) -> Self {
        let holders = || facts.figures.iter().map(|figure| figure.holder);
        let posts = || holders().filter_map(|holder| holder.post);
        let accounts = facts.accounts.iter().map(|account| account.name);
        // A shorter title would be found in any text.
        let titles = posts()
            .filter_map(|post| post.title)
            .filter(|title| title.chars().count() > 3);
        Self {
            titles: titles.map(key).collect(),
            ids: posts().filter_map(|post| post.id).map(key).collect(),
            holders: holders()
                .filter_map(|holder| holder.agent)
                .chain(accounts)
                .map(key)
                .collect(),
        }
    }
}

fn blank(text: &mut String, span: Range<usize>) {
    text.replace_range(span.clone(), &" ".repeat(span.len()));
}

/// Where each name stands as a word of its own.
fn occurrences(text: &str, names: &BTreeSet<String>) -> Vec<Term<String>> {
    let is_part = |letter: char| letter.is_ascii_alphanumeric();
    let mut found = Vec::new();
    for name in names.iter().filter(|name| !name.is_empty()) {
        let spans = text
            .match_indices(name)
            .map(|(start, _)| start..start + name.len());
        let alone = spans.filter(|span| {
            !text[span.end..].starts_with(is_part) && !text[..span.start].ends_with(is_part)
        });
        found.extend(alone.map(|span| Term {
            span,
            class: name.clone(),
        }));
    }
    in_order(found)
}

/// Of terms that overlap, the first is kept, and then the longest.
fn in_order<T>(mut terms: Vec<Term<T>>) -> Vec<Term<T>> {
    terms.sort_by_key(|term| (term.span.start, Reverse(term.span.end)));
    terms.dedup_by(|later, kept| later.span.start < kept.span.end);
    terms
}

impl<'a> Passage<'a> {
    pub fn read(shown: String, names: &KnownNames, facts: &'a Facts<'a>) -> Self {
        let mut plain = shown.to_ascii_lowercase();
        let mut cited = Vec::new();
        for (span, path) in citation::find(&shown) {
            if let Some(class) = facts.figure(path) {
                blank(&mut plain, span.clone());
                cited.push(Term { span, class });
            }
        }
        let posts = take_posts(&mut plain, names);
        let mut text = plain.clone();
        for span in WORDS.ignore.all(&plain) {
            blank(&mut text, span);
        }
        let places = take_places(&mut text, names);
        blank_product_names(&mut text, &shown);
        open_paths(&mut text);
        Self {
            shown,
            plain,
            text,
            posts,
            places,
            cited,
        }
    }
}

/// Finds the posts that are spoken of, and blanks their titles and ids.
fn take_posts(plain: &mut String, names: &KnownNames) -> Vec<Term<PostReference>> {
    let marks: Vec<usize> = WORDS.post_marks.all(plain).map(|span| span.end).collect();
    let is_marked = |start: usize| {
        marks.contains(
            &plain[..start]
                .trim_end_matches([' ', '#', '"', '“', '`'])
                .len(),
        )
    };
    // Among Chinese words, a Latin letter can only be a name.
    let is_chinese = plain.contains(|letter| letter >= '一');
    let platforms = WORDS.platforms.find(plain);
    let is_id = |id: &Term<String>| {
        let is_word = is_chinese && id.class.starts_with(char::is_alphabetic);
        let is_other = platforms
            .iter()
            .any(|platform| overlap(&platform.span, &id.span));
        is_marked(id.span.start)
            || (is_word && !is_other && !plain[id.span.end..].starts_with("/b"))
    };
    let mut named = occurrences(plain, &names.titles);
    named.extend(occurrences(plain, &names.ids).into_iter().filter(is_id));

    let mut posts = Vec::new();
    for (terms, class) in [
        (&WORDS.some_post, PostReference::Some),
        (&WORDS.each_post, PostReference::Each),
        (&WORDS.whole, PostReference::Whole),
    ] {
        let spans = terms
            .all(plain)
            .filter(|span| named.iter().all(|name| !overlap(&name.span, span)));
        posts.extend(spans.map(|span| Term {
            span,
            class: class.clone(),
        }));
    }
    let quoted = posts
        .iter()
        .filter(|post| plain[post.span.clone()].starts_with('《'));
    for span in quoted.map(|post| post.span.clone()).collect::<Vec<_>>() {
        blank(plain, span);
    }
    for Term { span, class } in in_order(named) {
        blank(plain, span.clone());
        posts.push(Term {
            span,
            class: PostReference::Named(class),
        });
    }
    in_order(posts)
}

/// Finds the platforms, accounts and agents that are spoken of, and blanks any name that holds a digit.
fn take_places(text: &mut String, names: &KnownNames) -> Vec<Term<PlaceName>> {
    let platforms = WORDS.platforms.find(text);
    let holders = occurrences(text, &names.holders);
    let named = |span: Range<usize>| {
        let platform = platforms.iter().find(|platform| platform.span == span);
        let class = PlaceName::Named {
            name: text[span.clone()].to_owned(),
            platform: platform.map(|platform| platform.class.clone()),
        };
        Term { span, class }
    };
    let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
    let holders: Vec<_> = holders
        .into_iter()
        .filter(|holder| !is_number(&holder.class))
        .collect();
    let spans = holders
        .iter()
        .chain(&platforms)
        .map(|term| term.span.clone());
    let mut places: Vec<_> = spans.map(named).collect();
    places.extend(WORDS.everywhere.all(text).map(|span| Term {
        span,
        class: PlaceName::Everywhere,
    }));
    for holder in holders.into_iter().filter(|holder| {
        holder
            .class
            .contains(|letter: char| letter.is_ascii_digit())
    }) {
        blank(text, holder.span);
    }
    in_order(places)
}

fn blank_product_names(text: &mut String, shown: &str) {
    let is_chinese = shown.contains(|letter| letter >= '一');
    for found in VERSIONED.captures_iter(shown) {
        let span = found.get_match().range();
        let word = found["word"].to_ascii_lowercase();
        let opens_a_sentence = !shown[..span.start]
            .trim_end()
            .ends_with(char::is_alphabetic);
        let is_proper =
            found["word"].contains(|letter: char| letter.is_ascii_uppercase()) && !opens_a_sentence;
        let is_known = !WORDS.subjects.find(&word).is_empty()
            || !WORDS.aspects.find(&word).is_empty()
            || !WORDS.bounds_before.find(&word).is_empty()
            || !WORDS.platforms.find(&word).is_empty()
            || !WORDS.states.find(&word).is_empty()
            || WORDS.daily.is_in(&word);
        let rest = text[span.end..].trim_start();
        let next = &rest[..rest.floor_char_boundary(24)];
        let has_unit = WORDS
            .units
            .find(next)
            .first()
            .is_some_and(|unit| unit.span.start == 0);
        let goes_on = text[span.end..].starts_with(',')
            && rest[1..].starts_with(|next: char| next.is_ascii_digit());
        if (is_chinese || is_proper || &found["joint"] == "-") && !is_known && !has_unit && !goes_on
        {
            blank(text, span);
        }
    }
}

/// A figure's path, such as followers.period_gain, is its name in words.
fn open_paths(text: &mut String) {
    let joins_words = |letters: &[u8]| match letters {
        [before, b'.' | b'_', after] => before.is_ascii_lowercase() && after.is_ascii_lowercase(),
        _ => false,
    };
    let windows = text.as_bytes().windows(3).zip(1..);
    let joints: Vec<usize> = windows
        .filter(|(letters, _)| joins_words(letters))
        .map(|(_, at)| at)
        .collect();
    for at in joints {
        blank(text, at..at + 1);
    }
}
