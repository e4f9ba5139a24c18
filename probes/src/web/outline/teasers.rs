//! Finds teasers: a series of like links that each name a post, with whatever stands under each.
//!
//! A link to this very page counts too. A front page that is served in a post's place teases that
//! post with a link to the address that was asked for.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use super::{Block, BlockRole, Outline, Sums};
use crate::web::{
    Vocabulary,
    amount::{PARAGRAPH, PHRASE, SHORT_TEXT},
};

/// How many sections out from its title a teaser's box may be.
const REACH: usize = 8;
/// The least that the titles of a series hold on average.
const SHORT_TITLE: usize = 13;

fn may_name_a_post(block: &Block) -> bool {
    let links_here = (block.linked_within + block.linked_to_itself) * 2 > block.letters;
    let stands_out = block.stands_out() || block.letters >= PHRASE + PHRASE / 2;
    links_here && stands_out && !block.repeats_head
}

/// Whether it may head the page itself, which no teaser's box holds.
fn is_headline(block: &Block) -> bool {
    let is_main_heading = block.level == Some(1) && !block.is_link() && !block.is_self_link();
    is_main_heading || (block.level.is_some() && block.repeats_head)
}

/// Headings that all link to this page are its sections, and short ones are a forum's user names.
fn is_a_series(outline: &Outline, titles: &[usize]) -> bool {
    let blocks = || titles.iter().map(|&at| &outline.blocks[at]);
    let letters: usize = blocks().map(|block| block.letters).sum();
    titles.len() > 1 && blocks().any(Block::is_link) && letters >= titles.len() * SHORT_TITLE
}

/// Headings that are no links, each with a short text and then the same link, such as "Read more".
fn series_with_links_below(outline: &Outline, words: &Vocabulary) -> Vec<Vec<usize>> {
    let blocks = &outline.blocks;
    let mut by_label: HashMap<_, Vec<(usize, usize)>> = HashMap::new();
    let mut heading = None;
    for (at, block) in blocks.iter().enumerate() {
        if block.level.is_some() {
            let is_plain = block.link.is_none() && !block.repeats_head;
            heading = is_plain.then_some(at);
        } else if let Some(title) = heading.filter(|title| at - title <= REACH)
            && block.letters < 2 * PHRASE
            && (block.linked_within + block.linked_to_itself) * 2 > block.letters
            && (1..2 * SHORT_TEXT).contains(&outline.prose(title..at))
        {
            let series = by_label.entry((outline.shape(title), block.text.trim()));
            series.or_default().push((title, at));
        }
    }
    // An article's sections may each end in "Buy now". One such link to this very page tells in any language.
    by_label.retain(|(_, label), teasers| {
        teasers.dedup_by_key(|(title, _)| *title);
        let leads_here = || teasers.iter().any(|&(_, link)| blocks[link].is_self_link());
        teasers.len() > 1
            && teasers.iter().any(|&(_, link)| blocks[link].is_link())
            && (words.read_more.finds(label) || leads_here())
    });
    let titles =
        |teasers: Vec<(usize, usize)>| teasers.into_iter().map(|(title, _)| title).collect();
    by_label.into_values().map(titles).collect()
}

pub(super) fn mark(outline: &mut Outline, words: &Vocabulary) {
    let mut by_shape: HashMap<_, Vec<usize>> = HashMap::new();
    for at in outline
        .all()
        .filter(|&at| may_name_a_post(&outline.blocks[at]))
    {
        by_shape.entry(outline.shape(at)).or_default().push(at);
    }
    by_shape.retain(|_, titles| is_a_series(outline, titles));
    let mut series = series_with_links_below(outline, words);
    series.extend(by_shape.into_values());

    let prose = Sums::of(&outline.blocks, Block::prose);
    let headlines = Sums::of(&outline.blocks, |block| is_headline(block).into());
    let mut excerpts = Vec::new();
    for titles in &series {
        for (nth, &title) in titles.iter().enumerate() {
            let after_previous = nth
                .checked_sub(1)
                .map_or(0, |previous| titles[previous] + 1);
            let next = titles.get(nth + 1).copied().unwrap_or(outline.blocks.len());
            excerpts.push(excerpt(
                outline,
                title,
                after_previous..next,
                &prose,
                &headlines,
            ));
        }
    }
    // The boxes of different series overlap, and each block is visited once.
    excerpts.sort_unstable_by_key(|blocks| blocks.start);
    let mut reached = 0;
    for blocks in excerpts {
        for at in blocks.start.max(reached)..blocks.end {
            outline.blocks[at].role = BlockRole::Excerpt;
        }
        reached = reached.max(blocks.end);
    }
    for &title in series.iter().flatten() {
        outline.blocks[title].role = BlockRole::TeaserTitle;
    }
}

/// The blocks that belong to `title`, within the `room` between its neighbours in the series.
fn excerpt(
    outline: &Outline,
    title: usize,
    room: Range<usize>,
    prose: &Sums,
    headlines: &Sums,
) -> Range<usize> {
    let is_heading = outline.blocks[title].stands_out();
    let is_its_box = |blocks: &Range<usize>| {
        room.start <= blocks.start
            && blocks.end <= room.end
            && headlines.over(blocks) == 0
            && prose.over(&(blocks.start..title)) < PARAGRAPH
            && (is_heading || prose.over(blocks) < 2 * SHORT_TEXT)
    };
    let boxes = outline
        .around(title)
        .take(REACH)
        .map(|section| section.blocks.clone());
    let own_box = boxes
        .take_while(is_its_box)
        .last()
        .unwrap_or(title..title + 1);
    if own_box.len() > 1 || outline.blocks[title].level.is_none() {
        return own_box;
    }
    // With no box of its own, a heading has the first paragraph that follows it.
    let mut following = (title + 1..room.end)
        .take(3)
        .take_while(|&at| outline.blocks[at].level.is_none());
    let paragraph = following.find(|&at| outline.blocks[at].prose() > 0);
    title..paragraph.unwrap_or(title) + 1
}
