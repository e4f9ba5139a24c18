//! Whether the given title is the page's own.

use super::{
    Skim,
    amount::{PHRASE, SHORT_TEXT, letters},
    headline::{self, NEAR},
    outline::Block,
};
use crate::kit::title::Title;

/// More lines with one title than any page has reason to show.
const MOST_LINES: usize = 12;

/// Where the given title stands as the page's own.
#[derive(Default)]
pub(super) struct Titled {
    /// The page's words for it, if it is the page's own at all.
    pub wording: Option<String>,
    /// Whether the `<title>` or the metadata holds it.
    pub in_head: bool,
    /// The block that shows it as a headline.
    pub shown: Option<usize>,
}

pub(super) fn find(skim: &Skim<'_>, given: &str) -> Titled {
    let Skim {
        outline, declared, ..
    } = skim;
    let title = Title::new(given);
    let in_head = declared
        .names()
        .find(|name| title.stands_in(&Title::new(name)));

    let length = letters(given);
    let may_show_it = |block: &Block| {
        let is_too_long = block.level.is_none() && block.letters > 2 * length + PHRASE;
        block.letters >= length / 2 && !is_too_long && headline::is_eligible(block, declared)
    };
    // A plain line with a dash in it is a sentence, not a headline and a site's name.
    let matches = |block: &Block, wording: &str| {
        let may_hold_more = block.level.is_some() || block.repeats_head;
        title.is_same(wording) || (may_hold_more && title.stands_in(&Title::new(wording)))
    };
    let showing = skim
        .headline
        .into_iter()
        .chain(outline.all())
        .filter_map(|at| {
            let block = Some(&outline.blocks[at]).filter(|block| may_show_it(block))?;
            let wording = block
                .wordings()
                .into_iter()
                .find(|wording| matches(block, wording))?;
            Some((at, wording))
        });
    let is_its_own = |(at, _): &(usize, String)| in_head.is_some() || heads_text(skim, *at);
    let (shown, wording) = showing.take(MOST_LINES).find(is_its_own).unzip();
    Titled {
        wording: wording.or(in_head.cloned()),
        in_head: in_head.is_some(),
        shown,
    }
}

/// Whether a block heads the text, and not one of its sections or something below it.
fn heads_text(skim: &Skim<'_>, at: usize) -> bool {
    let Skim { outline, body, .. } = skim;
    let block = &outline.blocks[at];
    if skim.headline == Some(at) || block.repeats_head {
        return true;
    }
    if at <= body.start {
        // Two lines that stand together are a headline and its kicker or subtitle, in either order.
        let is_beside_headline = skim.headline.is_some_and(|other| other.abs_diff(at) == 1);
        if is_beside_headline || block.level == Some(1) {
            return true;
        }
    }
    let is_at_the_start = at + NEAR >= body.start
        && outline.prose(body.blocks.start..at) < SHORT_TEXT
        && outline.prose(at..body.blocks.end) * 2 > body.letters;
    is_at_the_start && !is_outranked(skim, block)
}

/// Under a heading that the head confirms, lesser lines are its sections or its summary.
fn is_outranked(skim: &Skim<'_>, block: &Block) -> bool {
    skim.headline
        .map(|at| &skim.outline.blocks[at])
        .is_some_and(|headline| {
            let is_no_lesser = headline
                .level
                .is_some_and(|level| level <= block.level.unwrap_or(6));
            is_no_lesser && headline.repeats_head && headline.letters >= PHRASE
        })
}
