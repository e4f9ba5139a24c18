//! A report becomes sentences and clauses, with all that states no figure blanked out.

use std::ops::Range;

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::vocabulary::WORDS;

/// One line, or one cell of a table with its headings.
pub(super) struct Passage {
    pub line: usize,
    /// As it is quoted back.
    pub shown: String,
    /// The same length, with blanks.
    pub text: String,
    /// Where it names a post, and which.
    pub posts: Vec<(usize, usize)>,
    /// Whether it stands under a heading such as "建议".
    pub is_proposal: bool,
}

/// Folds widths, but keeps a Chinese comma apart from a thousands separator.
fn fold(line: &str) -> String {
    let letters: Vec<char> = line
        .chars()
        .filter(|letter| !matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
        .collect();
    let is_wide_digit = |at: usize| {
        letters
            .get(at)
            .is_some_and(|letter| ('０'..='９').contains(letter))
    };
    let folded = letters
        .iter()
        .enumerate()
        .map(|(at, &letter)| match letter {
            '，' if !(at > 0
                && (at - 1..=at + 3).all(|near| near == at || is_wide_digit(near))) =>
            {
                letter.to_string()
            }
            '\'' => "’".into(),
            '①'..='⑳' => " ".into(),
            _ => letter.nfkc().collect(),
        });
    folded.collect()
}

fn blank(text: &mut String, span: Range<usize>) {
    text.replace_range(span.clone(), &" ".repeat(span.len()));
}

fn passage(line: usize, shown: String, is_proposal: bool, snapshot: &Value) -> Passage {
    let (mut text, mut posts) = (shown.clone(), Vec::new());
    let lower = shown.to_ascii_lowercase();
    let places = |name: &Value| {
        let name = fold(name.as_str().unwrap_or("")).to_ascii_lowercase();
        let stands_alone = |span: &Range<usize>| {
            !lower[span.end..].starts_with(|next: char| next.is_ascii_alphanumeric())
                && !lower[..span.start].ends_with(|last: char| last.is_ascii_alphanumeric())
        };
        lower
            .match_indices(&name)
            .map(|(at, found)| at..at + found.len())
            .filter(|span| !span.is_empty() && stands_alone(span))
            .collect::<Vec<_>>()
    };
    let marks: Vec<usize> = WORDS.post_marks.all(&shown).map(|span| span.end).collect();
    for (at, post) in snapshot["inputs"]["posts"]
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
    {
        let is_marked = |span: &Range<usize>| {
            marks.contains(
                &shown[..span.start]
                    .trim_end_matches([' ', '#', '"', '“', '`'])
                    .len(),
            )
        };
        let titled = places(&post["title"])
            .into_iter()
            .filter(|span| shown[span.clone()].chars().count() > 3);
        for span in titled.chain(places(&post["id"]).into_iter().filter(is_marked)) {
            posts.push((span.start, at));
            blank(&mut text, span);
        }
    }
    let names = places(&snapshot["account"]).into_iter().filter(|span| {
        !shown[span.clone()]
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte.is_ascii_alphabetic())
    });
    names
        .chain(WORDS.ignore.all(&shown))
        .for_each(|span| blank(&mut text, span));
    // A figure's path, such as followers.period_gain, is its name in words.
    let bytes = text.as_bytes();
    let joins_words = |at: usize| {
        at > 0
            && bytes[at - 1].is_ascii_lowercase()
            && bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase)
    };
    let joints: Vec<usize> = text
        .match_indices(['.', '_'])
        .map(|(at, _)| at)
        .filter(|&at| joins_words(at))
        .collect();
    joints
        .into_iter()
        .for_each(|at| blank(&mut text, at..at + 1));
    posts.sort_unstable();
    Passage {
        line,
        shown,
        text,
        posts,
        is_proposal,
    }
}

pub(super) fn passages(report: &str, snapshot: &Value) -> Vec<Passage> {
    let (mut found, mut header, mut is_proposal) = (Vec::new(), Vec::<String>::new(), false);
    let lines: Vec<String> = report
        .replace("\r\n", "\n")
        .split(['\n', '\r'])
        .map(fold)
        .collect();
    for (at, line) in lines.iter().enumerate() {
        let bare = line.trim().trim_matches('*');
        let is_item = bare.starts_with(['-', '•', '|'])
            || line.trim_start().starts_with("* ")
            || bare.starts_with(|first: char| first.is_ascii_digit());
        if bare.starts_with('#') || bare.ends_with(':') {
            is_proposal = WORDS.proposals.is_in(bare);
        } else if !is_item
            && !bare.is_empty()
            && !lines[..at]
                .iter()
                .rev()
                .find(|line| !line.trim().is_empty())
                .is_some_and(|line| line.starts_with('#'))
        {
            is_proposal = false;
        }
        if !bare.starts_with('|') {
            header.clear();
            found.push(passage(at + 1, line.clone(), is_proposal, snapshot));
            continue;
        }
        let cells: Vec<String> = bare
            .trim_matches('|')
            .split('|')
            .map(|cell| cell.trim().to_owned())
            .collect();
        if lines.get(at + 1).is_some_and(|next| {
            next.contains("--") && next.chars().all(|letter| "|-: ".contains(letter))
        }) {
            header.clone_from(&cells);
        }
        // Headings name a cell, unless they hold numbers, which are checked in their own cells.
        let label = |text: Option<&String>| {
            text.filter(|text| text.parse::<f64>().is_err() && header != cells)
                .cloned()
                .unwrap_or_default()
        };
        for (column, cell) in cells.iter().enumerate() {
            let row = if column == 0 {
                String::new()
            } else {
                format!("{} {}", label(header.first()), label(cells.first()))
            };
            found.push(passage(
                at + 1,
                format!("{row} {} {cell}", label(header.get(column))),
                is_proposal,
                snapshot,
            ));
        }
    }
    found
}

fn split(text: &str, span: Range<usize>, cuts: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut edges: Vec<usize> = cuts.chain([span.start, span.end]).collect();
    edges.sort_unstable();
    edges
        .windows(2)
        .map(|pair| pair[0]..pair[1])
        .filter(|part| !text[part.clone()].trim().is_empty())
        .collect()
}

/// The ends of these marks, except between two digits.
fn punctuation<'a>(text: &'a str, marks: &'a [char]) -> impl Iterator<Item = usize> {
    let is_in_number = |at: usize, mark: &str| {
        [".", ","].contains(&mark)
            && text[..at].ends_with(|last: char| last.is_ascii_digit())
            && text[at + 1..].starts_with(|next: char| next.is_ascii_digit())
    };
    text.match_indices(marks)
        .filter(move |(at, mark)| !is_in_number(*at, mark))
        .map(|(at, mark)| at + mark.len())
}

impl Passage {
    pub fn sentences(&self) -> Vec<Range<usize>> {
        split(
            &self.text,
            0..self.text.len(),
            punctuation(&self.text, &['。', '.', '!', '?', ';']),
        )
    }

    pub fn clauses(&self, sentence: Range<usize>) -> Vec<Range<usize>> {
        let text = &self.text[sentence.clone()];
        let cuts = punctuation(text, &['，', ',', '、', ')', '—', '·'])
            .chain(WORDS.joints.all(text).map(|joint| joint.start));
        split(
            &self.text,
            sentence.clone(),
            cuts.map(|at| at + sentence.start),
        )
    }

    pub fn quote(&self, span: Range<usize>) -> String {
        let words = &self.shown
            [self.shown.floor_char_boundary(span.start)..self.shown.ceil_char_boundary(span.end)];
        crate::domain::words::shortened(
            words.trim_matches(|letter: char| {
                letter.is_whitespace() || "，,。.;、".contains(letter)
            }),
            80,
        )
    }
}
