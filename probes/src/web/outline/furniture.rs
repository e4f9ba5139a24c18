//! Sets menus, sidebars and comments apart from the content.
//!
//! A tag or a name only makes a claim. Themes call the wrapper of a whole page `sidebar-grid`, so
//! a claim gives way where the section plainly holds the page's text.

use super::{Block, Outline, Sums, Zone, names::Named};
use crate::{
    page::{Node, Tag},
    web::amount::{LONG_TEXT, SENTENCE, SHORT_TEXT},
};

/// What the markup says that a section is.
#[derive(Clone, Copy, Default)]
pub(super) struct DeclaredRole {
    pub zone: Zone,
    /// How much text of its own overrules the claim, if any can.
    yields_to: Option<usize>,
    /// Whether the markup calls it the main thing on the page.
    is_main: bool,
    /// Whether the markup calls it the first message of a thread.
    pub is_opening: bool,
}

impl DeclaredRole {
    pub fn of(element: Node<'_>, named: Named) -> Self {
        let tag = element.tag();
        let role = element.attr("role").unwrap_or("");
        let by_tag = matches!(tag, Tag::Nav | Tag::Aside | Tag::Footer | Tag::Dialog)
            || matches!(
                role,
                "navigation"
                    | "complementary"
                    | "contentinfo"
                    | "dialog"
                    | "alertdialog"
                    | "search"
            );
        let is_line = tag == Tag::P || tag.heading_level().is_some();
        let by_name = named.furniture && !named.body && !is_line && tag != Tag::Main;
        let zone = if by_name && named.comments {
            Zone::Comments
        } else if by_tag || by_name {
            Zone::Furniture
        } else {
            Zone::Content
        };
        let enough = if named.wrapper { SHORT_TEXT } else { LONG_TEXT };
        Self {
            zone,
            is_opening: named.opening,
            yields_to: (!by_tag && !named.never_content).then_some(enough),
            is_main: matches!(tag, Tag::Main | Tag::H1)
                || element.attr("itemprop") == Some("articleBody"),
        }
    }
}

fn text(block: &Block) -> usize {
    if block.letters >= SENTENCE && !block.is_link() {
        block.letters
    } else {
        0
    }
}

pub(super) fn set_apart(outline: &mut Outline) {
    let is_wrapper = wrappers(outline);
    let sections = &mut outline.sections;
    for (at, is_wrapper) in is_wrapper.into_iter().enumerate() {
        let around = sections[sections[at].parent].zone;
        sections[at].zone = if is_wrapper {
            around
        } else {
            around.max(sections[at].claim.zone)
        };
    }
    for block in &mut outline.blocks {
        block.zone = sections[block.section].zone;
    }
}

/// Where captions and the like are nearly all of a long text, they are that text.
pub(super) fn release_accessories(blocks: &mut [Block]) {
    let content = || blocks.iter().filter(|block| block.zone == Zone::Content);
    let whole: usize = content().map(text).sum();
    let in_accessories: usize = content()
        .filter(|block| block.marks.accessory)
        .map(text)
        .sum();
    if in_accessories >= LONG_TEXT && in_accessories * 3 > whole * 2 {
        for block in blocks {
            block.marks.accessory = false;
        }
    }
}

/// For each section, whether it wraps the content, whatever it claims to be.
fn wrappers(outline: &Outline) -> Vec<bool> {
    let sections = &outline.sections;
    let sums = Sums::of(&outline.blocks, text);
    let whole = sums.over(&outline.all());

    // The text of each section, less that of the furniture in it. Children are settled first.
    let mut own: Vec<usize> = sections
        .iter()
        .map(|section| sums.over(&section.blocks))
        .collect();
    let mut in_furniture = vec![0; sections.len()];
    let mut holds_main: Vec<bool> = sections
        .iter()
        .map(|section| section.claim.is_main)
        .collect();
    for (at, section) in sections.iter().enumerate().skip(1).rev() {
        let is_furniture = section.claim.zone != Zone::Content;
        in_furniture[section.parent] += if is_furniture {
            own[at]
        } else {
            in_furniture[at]
        };
        own[at] -= in_furniture[at];
        holds_main[section.parent] |= holds_main[at];
    }
    let unclaimed = whole - in_furniture[0];

    let mut is_wrapper = vec![false; sections.len()];
    let mut holds_wrapper = vec![false; sections.len()];
    for (at, section) in sections.iter().enumerate().skip(1).rev() {
        let holds_the_page =
            holds_main[at] && (sums.over(&section.blocks) * 3 > whole || own[at] > unclaimed);
        let holds_the_text =
            |enough: usize| holds_wrapper[at] || (own[at] >= enough && own[at] > 2 * unclaimed);
        is_wrapper[at] = section.claim.zone != Zone::Content
            && (holds_the_page || section.claim.yields_to.is_some_and(holds_the_text));
        holds_wrapper[section.parent] |= is_wrapper[at] || holds_wrapper[at];
    }
    is_wrapper
}
