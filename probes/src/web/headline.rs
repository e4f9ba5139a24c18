//! Which line heads the page's text.

use std::cmp::Reverse;

use super::{
    Skim,
    amount::{LINE, PHRASE},
    body::Body,
    declared::Declared,
    kind::DECLARES_A_POST,
    outline::{Block, BlockRole, Outline, Zone},
    signs::{CERTAIN_HEADLINE, Sign, Tally},
};
use crate::kit::{text::opens_with, title::same_title};

/// How many blocks may stand between a plain line and the text that it heads.
pub(super) const NEAR: usize = 12;

/// Whether a block is short, the page's own, and not the site's name.
pub(super) fn is_eligible(block: &Block, declared: &Declared) -> bool {
    // Some themes set the headline in the page's banner.
    let is_in_banner = block.zone == Zone::Furniture && block.repeats_head && block.stands_out();
    (1..=2 * LINE).contains(&block.letters)
        && (block.zone == Zone::Content || is_in_banner)
        && !block.is_link()
        && !block.is_teaser()
        && !declared.is_site_name(&block.text)
}

/// The block that is likeliest to be the headline. Among equals, the last one before the text.
pub(super) fn find(outline: &Outline, declared: &Declared, body: &Body) -> Option<usize> {
    let middle = body.paragraphs.get(body.paragraphs.len() / 2).copied();
    let candidates = outline.blocks.iter().enumerate().filter_map(|(at, block)| {
        let likelihood = signs(block, body.start.checked_sub(at))?.sum();
        let is_far_down = middle.is_some_and(|middle| at > middle);
        let is_placed = !is_far_down || likelihood >= CERTAIN_HEADLINE;
        (is_placed && is_eligible(block, declared)).then_some((likelihood, at))
    });
    let nearness = |at: usize| (at <= body.start, Reverse(at.abs_diff(body.start)));
    let (_, best) = candidates.max_by_key(|&(likelihood, at)| (likelihood, nearness(at)))?;
    Some(best)
}

/// `above` is how many blocks above the text it stands. `None` if nothing marks it as a headline.
fn signs(block: &Block, above: Option<usize>) -> Option<Tally> {
    let is_near = above.is_some_and(|blocks| blocks <= NEAR);
    let is_a_phrase = block.letters >= PHRASE;
    let markup = match block.level {
        Some(1) => Some(Sign::MainHeading),
        Some(2) if above.is_some() => Some(Sign::SecondHeading),
        _ if block.stands_out() && (is_near || block.repeats_head) => Some(Sign::LesserHeading),
        _ if block.repeats_head => None,
        _ => return None,
    };
    let mut signs = Tally::default();
    if let Some(sign) = markup {
        signs.note(sign, true);
    }
    signs.note(Sign::RepeatedByHead, block.repeats_head);
    signs.note(
        Sign::PhraseRepeatedByHead,
        block.repeats_head && is_a_phrase,
    );
    signs.note(Sign::NearText, is_near);
    signs.note(Sign::WholePhrase, is_a_phrase);
    Some(signs)
}

/// Whether the page surely goes by another title than `given`. A guess at its headline is no such evidence.
pub(super) fn surely_differs(skim: &Skim<'_>, kind: &Tally, given: &str) -> bool {
    let Skim {
        outline,
        declared,
        body,
        ..
    } = skim;
    let is_a_post = kind.has(Sign::Byline) || kind.has_any(&DECLARES_A_POST);
    let is_sure = match skim.headline.map(|at| &outline.blocks[at]) {
        Some(block) if block.level == Some(1) || block.repeats_head => {
            is_a_post || kind.has(Sign::FullHeadlineInHead)
        }
        Some(_) if kind.has(Sign::Byline) => true,
        _ => is_a_post && !declared.headlines.is_empty(),
    };
    // The real headline may be a line that nothing marks, or that stands in a box named as furniture.
    let may_be_the_headline = |block: &Block| {
        block.letters <= 2 * LINE
            && !block.is_link()
            && !block.is_teaser()
            && opens_with(&block.text, given)
            && !skim
                .headline
                .is_some_and(|at| same_title(&outline.blocks[at].text, &block.text))
    };
    is_sure && !outline.blocks[..body.start].iter().any(may_be_the_headline)
}

/// The article's heading, where the line that was taken for the headline seems to be the site's name:
/// a short one outside the text's box, while a longer heading in that box has the byline.
pub(super) fn below_site_name(outline: &Outline, body: &Body, headline: usize) -> Option<String> {
    let blocks = &outline.blocks;
    let name = &blocks[headline];
    if name.marks.article || name.letters >= 2 * PHRASE {
        return None;
    }
    let byline = (headline..body.start).find(|&at| blocks[at].role == BlockRole::Byline)?;
    let at = (headline + 1..byline).rfind(|&at| blocks[at].stands_out())?;
    let heading = &blocks[at];
    let shared = outline
        .around(at)
        .find(|section| section.blocks.contains(&body.start))?;
    let is_its_own = heading.is_own() && !heading.is_link() && !shared.blocks.contains(&headline);
    (is_its_own && (name.letters + 1..=LINE).contains(&heading.letters)).then(|| heading.line())
}
