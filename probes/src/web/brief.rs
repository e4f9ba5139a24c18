//! Posts with too little running text to be told by it: a few words, a list, a table, a poem or a picture.
//!
//! An emptied post and a page that scripts have yet to fill show a title and a few labels too. So the
//! page must say that it is a post, and what it shows must stand where its author's words would.

use super::{
    Skim,
    address::same_page,
    amount::{PARAGRAPH, letters},
    body::Body,
    headline::NEAR,
    kind::DECLARES_A_POST,
    outline::{Block, BlockRole, ElementKind, Outline, Zone},
    signs::{Sign, Tally},
};
use crate::kit::text::{holds, opens_with};

/// This many short lines are a list or a poem. Fewer may be labels.
const LINES_OF_A_LIST: usize = 3;

/// The body of such a post, if the page is one and has the given title and text.
pub(super) fn find(skim: &Skim<'_>, kind: &Tally) -> Option<Body> {
    if skim.notice.is_some() || kind.has_any(&[Sign::ListingAddress, Sign::DeclaredListing]) {
        return None;
    }
    let (outline, title) = (&skim.outline, title(skim)?);
    let text_box = (0..outline.sections.len()).find(|&at| {
        let section = &outline.sections[at];
        section.is_body && section.zone == Zone::Content && section.blocks.start > title
    });
    let section = text_box.or_else(|| unnamed_box(skim, title, kind))?;
    let blocks = &outline.sections[section].blocks;
    let blocks = blocks.start.max(title + 1)..blocks.end;
    let is_written = |&at: &usize| {
        let is_in_the_box = text_box == Some(outline.blocks[at].section);
        (is_in_the_box || is_set_as_text(outline, at)) && is_authors(skim, &outline.blocks[at])
    };
    let body = Body {
        start: blocks.start,
        paragraphs: blocks.clone().filter(is_written).collect(),
        letters: outline.blocks[blocks.clone()]
            .iter()
            .map(|block| block.letters)
            .sum(),
        blocks,
    };
    let is_whole = !promises_more(skim, body.letters);
    let is_post = match skim.sought.text {
        Some(text) => shows(skim, title, &body, text),
        None if body.paragraphs.is_empty() => {
            is_whole && has_picture(skim, section, text_box.is_some())
        }
        None => is_whole && reads_as_a_post(skim, &body, text_box.is_some()),
    };
    is_post.then_some(body)
}

/// Whether the page's summary says more than the page shows, and so is that of a text that is not
/// here. One that the footer repeats is the site's.
fn promises_more(skim: &Skim<'_>, shown: usize) -> bool {
    skim.declared.description.as_ref().is_some_and(|summary| {
        let repeats_it = |block: &Block| block.zone == Zone::Furniture && block.line() == *summary;
        letters(summary) > shown.max(PARAGRAPH) && !skim.outline.blocks.iter().any(repeats_it)
    })
}

/// Whether a block is a paragraph, an item or a cell. Some software wraps an item's words once more.
fn is_set_as_text(outline: &Outline, at: usize) -> bool {
    (outline.around(at).take(2)).any(|section| section.markup == ElementKind::Text)
}

/// The block of the given title or, where only a text is given, the headline.
fn title(skim: &Skim<'_>) -> Option<usize> {
    let Some(title) = skim.title else {
        return skim.headline.filter(|_| skim.sought.text.is_some());
    };
    // A tracker puts the number after it.
    let opens =
        |&at: &usize| skim.titled.in_head && opens_with(&skim.outline.blocks[at].text, title);
    skim.titled.shown.or(skim.headline.filter(opens))
}

/// The smallest section that holds the title and what is written under it, in a page that declares itself a post.
fn unnamed_box(skim: &Skim<'_>, title: usize, kind: &Tally) -> Option<usize> {
    let outline = &skim.outline;
    let is_dated = skim.titled.in_head && kind.has(Sign::Byline);
    let names_itself = outline.blocks[title].level == Some(1)
        && (skim.declared.canonical.as_ref()).is_some_and(|own| same_page(own, skim.landed));
    if !is_dated && !names_itself && !kind.has_any(&DECLARES_A_POST) {
        return None;
    }
    let mut below = (title + 1..outline.blocks.len()).take(NEAR);
    let first =
        below.find(|&at| is_set_as_text(outline, at) && is_authors(skim, &outline.blocks[at]));
    let mut around = outline.outward(outline.blocks[title].section);
    let section = around.find(|&at| {
        let section = &outline.sections[at];
        section.is_article || first.is_some_and(|first| section.blocks.contains(&first))
    })?;
    // An empty box under the title may be the place for the text, and the line above it a subtitle.
    let awaits_text = |at: usize| {
        let inner = &outline.sections[at];
        inner.markup == ElementKind::Box
            && inner.zone == Zone::Content
            && inner.blocks.is_empty()
            && inner.blocks.start > title
            && outline
                .sections
                .get(at + 1)
                .is_none_or(|next| next.parent != at)
    };
    (skim.sought.text.is_some() || !outline.within(section).any(awaits_text)).then_some(section)
}

/// Whether a line may be its author's, and is nothing that a theme or a plug-in adds to any post.
fn is_authors(skim: &Skim<'_>, block: &Block) -> bool {
    let (marks, words) = (block.marks, skim.words);
    block.is_own()
        && block.letters > 0
        && block.level.is_none()
        && block.role != BlockRole::Byline
        && !block.is_link()
        && !block.is_self_link()
        && !block.repeats_head
        && !(marks.byline || marks.accessory || marks.foreign || marks.hidden || marks.gate)
        && !block.text.trim_end().ends_with([':', '：'])
        && !words.filler.finds(&block.text)
        && !words.placeholders.finds(block.text.trim())
}

fn shows(skim: &Skim<'_>, title: usize, body: &Body, text: &str) -> bool {
    let blocks = &skim.outline.blocks;
    let own = blocks[body.blocks.clone()]
        .iter()
        .filter(|block| block.is_own());
    let lines: Vec<&str> = own.map(|block| block.text.as_str()).collect();
    let title = &blocks[title].text;
    holds(&format!("{title}\n{}", lines.join("\n")), text) && !holds(title, text)
}

/// Outside a box for the text, only a picture that is set as a paragraph is surely no cover.
fn has_picture(skim: &Skim<'_>, section: usize, is_text_box: bool) -> bool {
    let outline = &skim.outline;
    let within = outline.within(section);
    let mut holders = (outline.pictures.iter()).filter(|at| within.contains(at));
    holders.any(|&at| {
        let holder = &outline.sections[at];
        let is_a_paragraph = holder.markup == ElementKind::Text && holder.blocks.is_empty();
        holder.zone == Zone::Content && (is_text_box || is_a_paragraph)
    })
}

fn reads_as_a_post(skim: &Skim<'_>, body: &Body, is_text_box: bool) -> bool {
    let mut lines = body.paragraphs.iter().map(|&at| &skim.outline.blocks[at]);
    if lines.len() >= LINES_OF_A_LIST {
        return true;
    }
    // "Members only."
    let is_a_call = |line: &Block| skim.words.gate_calls.finds(&line.text);
    !lines.clone().any(is_a_call) && (is_text_box || lines.any(Block::ends_a_sentence))
}
