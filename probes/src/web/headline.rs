//! Which line heads the page's text, and whether the given title is that line.

use super::{
    amount::{LINE, PHRASE, SHORT_TEXT, letters},
    body::Body,
    declared::Declared,
    outline::{Block, Outline, Role, Zone},
};
use crate::kit::{
    one_line,
    title::{Title, same_title},
};

/// How many blocks may stand between a plain line and the text that it heads.
pub(super) const NEAR: usize = 12;

/// Where the given title stands as the page's own.
#[derive(Default)]
pub(super) struct Titled {
    /// The page's words for it, if it is the page's own at all.
    pub wording: Option<String>,
    /// Whether the `<title>` or the metadata holds it.
    pub in_head: bool,
    /// The block that shows it above the text.
    pub shown: Option<usize>,
}

/// The line as it stands and, where it opens with a kicker, without that or with a colon after it.
pub(super) fn wordings(block: &Block) -> Vec<String> {
    let mut wordings = vec![block.line()];
    if let Some((kicker, rest)) = block.kicker_end.map(|end| block.text.split_at(end)) {
        let rest = rest
            .trim_start_matches(|letter: char| letter.is_whitespace() || ":：|".contains(letter));
        // A sentence that merely starts in an element goes on in small letters.
        if rest.len() > kicker.trim().len() / 2 && !rest.starts_with(char::is_lowercase) {
            wordings.push(one_line(rest));
            wordings.push(format!("{}: {}", one_line(kicker), one_line(rest)));
        }
    }
    wordings
}

fn may_be_headline(block: &Block, declared: &Declared) -> bool {
    let stands_out = block.level.is_some() || block.marks.title;
    (1..=2 * LINE).contains(&block.letters)
        && !block.is_link()
        && !block.is_teaser()
        && (block.zone == Zone::Content
            || (block.zone == Zone::Furniture && block.repeats_head && stands_out))
        && !declared.is_site_name(&block.text)
}

/// Whether most of the text comes after a block. A heading below it heads something else.
fn is_above_text(outline: &Outline, body: &Body, at: usize) -> bool {
    at <= body.start || outline.prose(at..body.blocks.end) * 2 > body.letters
}

/// The block that is likeliest to be the page's own headline.
pub(super) fn find(outline: &Outline, declared: &Declared, body: &Body) -> Option<usize> {
    let middle = body
        .paragraphs
        .get(body.paragraphs.len() / 2)
        .copied()
        .unwrap_or(outline.blocks.len());
    let likelihood = |at: usize| {
        let block = &outline.blocks[at];
        let is_near = at <= body.start && body.start - at <= NEAR;
        let by_markup = match block.level {
            Some(1) => 4,
            Some(2) if at <= body.start => 2,
            Some(_) if is_near || block.repeats_head => 1,
            None if block.marks.title && (is_near || block.repeats_head) => 1,
            _ => 0,
        };
        let by_head = match (block.repeats_head, block.letters >= PHRASE) {
            (true, true) => 5,
            (true, false) => 3,
            (false, _) => 0,
        };
        let is_candidate = by_markup + by_head > 0
            && (at <= middle || by_markup + by_head > 5)
            && may_be_headline(block, declared);
        is_candidate.then(|| {
            by_markup + by_head + usize::from(is_near) + usize::from(block.letters >= PHRASE)
        })
    };
    let candidates = outline.all().filter_map(|at| Some((likelihood(at)?, at)));
    // Among equals, the last one before the text; failing that, the first.
    let best = candidates.max_by_key(|&(likelihood, at)| {
        (
            likelihood,
            at <= body.start,
            std::cmp::Reverse(at.abs_diff(body.start)),
        )
    });
    best.map(|(_, at)| at)
}

impl Titled {
    pub fn find(
        given: &str,
        outline: &Outline,
        declared: &Declared,
        body: &Body,
        headline: Option<usize>,
    ) -> Self {
        let title = Title::new(given);
        let least = letters(given) / 2;
        let shows = |at: usize| {
            let block = &outline.blocks[at];
            if block.letters < least || !may_be_headline(block, declared) {
                return None;
            }
            let matches = |wording: &String| match block.level {
                Some(_) => title.stands_in(&Title::new(wording)),
                None => {
                    block.letters <= 4 * least + PHRASE
                        && (same_title(given, wording)
                            || title.stands_in(&Title::new(wording)) && block.repeats_head)
                }
            };
            wordings(block)
                .into_iter()
                .find(matches)
                .map(|wording| (at, wording))
        };
        let in_head = declared
            .names()
            .find(|name| title.stands_in(&Title::new(name)));
        let is_placed = |(at, _): &(usize, String)| {
            in_head.is_some() || heads_text(outline, body, headline, *at)
        };
        let shown = headline
            .into_iter()
            .chain(outline.all())
            .filter_map(shows)
            .take(NEAR)
            .find(is_placed);
        Self {
            in_head: in_head.is_some(),
            shown: shown.as_ref().map(|(at, _)| *at),
            wording: shown.map(|(_, wording)| wording).or(in_head.cloned()),
        }
    }
}

/// Whether a block that shows the given title heads the text, although the head lacks that title.
fn heads_text(outline: &Outline, body: &Body, headline: Option<usize>, at: usize) -> bool {
    let block = &outline.blocks[at];
    if headline == Some(at) || block.repeats_head {
        return true;
    }
    // Two lines that stand together are a headline with its kicker or its subtitle, in either order.
    if at <= body.start && headline.is_some_and(|headline| headline.abs_diff(at) == 1) {
        return true;
    }
    // Under a headline that the head confirms, other lines are its sections or its summary.
    let is_outranked = headline.is_some_and(|headline| {
        let other = &outline.blocks[headline];
        other.repeats_head
            && other.letters >= PHRASE
            && other.level.is_some()
            && other.level <= block.level.or(Some(6))
    });
    if block.level == Some(1) {
        return is_above_text(outline, body, at)
            && !(is_outranked && headline < Some(at) && at > body.start);
    }
    let is_near = at + NEAR >= body.start && outline.prose(body.blocks.start..at) < SHORT_TEXT;
    is_near && is_above_text(outline, body, at) && !is_outranked && block.role != Role::Filler
}
