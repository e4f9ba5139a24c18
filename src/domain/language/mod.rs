//! Messages in the reader's language.
//!
//! Everything is made and stored in English, and translated as it is shown. So JSON is the same
//! everywhere, and one store can serve readers of both languages. A message is taken apart by the
//! catalogue's own templates, each of whose holes may hold another message.

use std::{collections::HashMap, sync::LazyLock};

use indexmap::IndexMap;
use regex::Regex;

/// A longer text is no message of pubverify's own.
const LONGEST: usize = 1_200;
/// Stands for text from outside while a message is translated.
const FIRST_MARK: u32 = 0xf_0000;

static CATALOGUE: LazyLock<IndexMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("zh.toml")).expect("the embedded catalogue is tested")
});
static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"“([^“”]|“[^“”]*”)*”|https?://[^\s;]+|[\u{f0000}-\u{10ffff}]")
        .expect("a fixed pattern")
});

pub(crate) use super::message::Language;

pub(crate) trait Translate {
    fn t(self, message: impl ToString) -> String;
}

impl Translate for Language {
    /// What the catalogue does not know stays as it is, and so does all in “quotes”.
    fn t(self, message: impl ToString) -> String {
        let message = message.to_string();
        if self == Self::English {
            message
        } else {
            message
                .split('\n')
                .map(chinese)
                .collect::<Vec<_>>()
                .join("\n")
        }
    }
}

fn chinese(line: &str) -> String {
    if line.len() > LONGEST {
        return line.into();
    }
    let mut foreign = Vec::new();
    let masked = FOREIGN.replace_all(line, |found: &regex::Captures<'_>| {
        foreign.push(found[0].to_owned());
        char::from_u32(FIRST_MARK + foreign.len() as u32 - 1)
            .unwrap_or_default()
            .to_string()
    });
    let templates = CATALOGUE
        .iter()
        .map(|(english, chinese)| (english.split("{}").collect::<Vec<_>>(), chinese.as_str()));
    let templates = templates
        .filter(|(words, _)| words.len() > 1 && words.iter().all(|words| masked.contains(words)))
        .collect();
    let (translated, _) = Parser {
        templates,
        known: HashMap::new(),
    }
    .best(&masked);
    let restored = |letter: char| {
        u32::from(letter)
            .checked_sub(FIRST_MARK)
            .and_then(|at| foreign.get(at as usize).cloned())
    };
    translated
        .chars()
        .map(|letter| restored(letter).unwrap_or(letter.into()))
        .collect()
}

/// A translation, and a cost for what it leaves in English.
type Reading = (String, usize);

struct Parser<'a> {
    /// Each as the words between its holes.
    templates: Vec<(Vec<&'static str>, &'static str)>,
    known: HashMap<&'a str, Reading>,
}

impl<'a> Parser<'a> {
    fn best(&mut self, text: &'a str) -> Reading {
        if let Some(known) = CATALOGUE
            .get(text)
            .map(|whole| (whole.clone(), 0))
            .or_else(|| self.known.get(text).cloned())
        {
            return known;
        }
        let mut best = (
            text.to_owned(),
            8 * text
                .bytes()
                .filter(|byte| byte.is_ascii_lowercase() || *byte == b' ')
                .count(),
        );
        for at in 0..self.templates.len() {
            let (words, chinese) = self.templates[at].clone();
            let Some((holes, cost)) = text
                .strip_prefix(words[0])
                .and_then(|rest| self.fill(&words[1..], rest))
            else {
                continue;
            };
            // A template as short as "{} is {}" would fit sentences that the catalogue does not know.
            let is_chance = matches!(words.concat().trim().len(), 1..=9)
                && words.concat().contains(char::is_alphabetic)
                && holes.iter().any(|hole| {
                    hole.split(' ').skip(1).any(|word| {
                        word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase())
                    })
                });
            // An amount, such as "{} days" or "{} d {} h", starts with its number and not with a sentence.
            let is_amount = words[0].is_empty()
                && words[1].strip_prefix(' ').is_some_and(|unit| {
                    unit.trim_end()
                        .bytes()
                        .all(|byte| byte.is_ascii_lowercase())
                })
                && (words.len() == 2 || words[1].len() == 3);
            let is_chance = is_chance || (is_amount && holes[0].contains([' ', '，', '；', '：']));
            // Of two readings that leave the same, the one with fewer parts.
            if !is_chance && cost + 1 < best.1 {
                let numbered = holes
                    .iter()
                    .enumerate()
                    .fold(chinese.to_owned(), |text, (at, hole)| {
                        text.replace(&format!("{{{at}}}"), hole)
                    });
                best = (numbered, cost + 1);
            }
        }
        self.known.insert(text, best.clone());
        best
    }

    /// The best way to read `text` as a hole and `words[0]`, a hole and `words[1]`, and so on.
    fn fill(&mut self, words: &[&str], text: &'a str) -> Option<(Vec<String>, usize)> {
        let (next, later) = words.split_first()?;
        if later.is_empty() {
            return text
                .strip_suffix(next)
                .map(|hole| self.best(hole))
                .map(|(hole, cost)| (vec![hole], cost));
        }
        let ends: Vec<usize> = text.match_indices(next).map(|(at, _)| at).take(4).collect();
        let readings = ends.into_iter().filter_map(|end| {
            let (rest, cost) = self.fill(later, &text[end + next.len()..])?;
            let (hole, own) = self.best(&text[..end]);
            Some(([vec![hole], rest].concat(), cost + own))
        });
        readings.min_by_key(|(_, cost)| *cost)
    }
}
