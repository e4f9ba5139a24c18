//! Which of a page's words and links are the post's own, for its terms.
//!
//! One word or one link decides a term, so this is stricter than the search for a given text. What
//! the markup neither puts in the post nor sets apart from it is doubtful, and settles nothing.

use std::ops::Range;

use super::{
    Skim,
    body::Body,
    headline::NEAR,
    outline::{Anchor, Block, Outline, Zone},
};
use crate::{
    kit::one_line,
    terms::{Contents, Link},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Containment {
    Outside,
    Doubtful,
    Inside,
}

struct Extent<'a> {
    outline: &'a Outline,
    body: &'a Body,
    headline: Option<usize>,
    /// The section that holds the text.
    section: usize,
    blocks: Range<usize>,
    /// From the first paragraph to the last.
    paragraphs: Range<usize>,
    /// The heading from which on others may have written.
    foreign_from: Option<usize>,
    /// What hides all of the text is lifted once the page has loaded.
    veils: u8,
}

pub(super) fn contents(skim: &Skim<'_>) -> Contents {
    let extent = Extent::of(skim);
    let mut contents = Contents {
        shows_links: true,
        ..Contents::default()
    };
    for (at, block) in skim.outline.blocks.iter().enumerate() {
        // A line that links to another page of the site is a tag or a "read also".
        let names_another_page = block.linked_within * 2 > block.letters;
        let text = match extent.place(at) {
            Containment::Inside if !names_another_page => &mut contents.text,
            Containment::Inside | Containment::Doubtful => &mut contents.doubtful_text,
            Containment::Outside => continue,
        };
        text.extend([&one_line(&unveiled(block)), "\n"]);
        if !block.veiled.is_empty() {
            contents.doubtful_text.extend([&block.line(), "\n"]);
        }
    }
    let link = |anchor: &Anchor| {
        let place =
            Some(extent.place_of_link(anchor)).filter(|&place| place != Containment::Outside)?;
        let element = skim.page.dom.node(anchor.node);
        Some(Link {
            is_doubtful: place == Containment::Doubtful,
            is_hidden: anchor.veils_inside.unwrap_or(anchor.veils) > extent.veils,
            ..Link::of(element, &skim.page.base)?
        })
    };
    contents.links = skim.outline.anchors.iter().filter_map(link).collect();
    contents
}

/// A block's text without the parts that seem to be hidden.
fn unveiled(block: &Block) -> String {
    let (mut text, mut from) = (String::new(), 0);
    for part in &block.veiled {
        text.extend([&block.text[from..part.start], " "]);
        from = part.end;
    }
    text + &block.text[from..]
}

impl<'a> Extent<'a> {
    fn of(skim: &'a Skim<'_>) -> Self {
        let Skim { outline, body, .. } = skim;
        let paragraphs = match (body.paragraphs.first(), body.paragraphs.last()) {
            (Some(&first), Some(&last)) => first.min(body.start)..last + 1,
            _ => body.blocks.clone(),
        };
        // Such sections hold one another, the outermost first.
        let holding = (0..outline.sections.len()).filter(|&at| {
            let blocks = &outline.sections[at].blocks;
            blocks.start <= paragraphs.start && paragraphs.end <= blocks.end
        });
        let marked = holding.clone().find(|&at| outline.sections[at].is_article);
        let smallest = || (holding.rev()).find(|&at| outline.sections[at].blocks.len() > 1);
        let section = marked.or_else(smallest).unwrap_or(0);
        let is_foreign_heading = |&at: &usize| {
            let block = &outline.blocks[at];
            block.level.is_some()
                && block.zone == Zone::Content
                && skim.words.foreign_headings.finds(&block.line())
        };
        let veils = (body.paragraphs.iter().copied())
            .chain(skim.heading().filter(|_| body.paragraphs.is_empty()))
            .map(|at| outline.blocks[at].marks.veils);
        Self {
            veils: veils.min().unwrap_or(0),
            foreign_from: (paragraphs.start + 1..outline.blocks.len()).find(is_foreign_heading),
            outline,
            body,
            headline: skim.heading(),
            section,
            blocks: outline.sections[section].blocks.clone(),
            paragraphs,
        }
    }

    fn place(&self, at: usize) -> Containment {
        if self.headline == Some(at) {
            return Containment::Inside;
        }
        let blocks = &self.outline.blocks;
        let block = &blocks[at];
        let doubtful_if = |may_belong: bool| match may_belong {
            true => Containment::Doubtful,
            false => Containment::Outside,
        };
        match block.zone {
            Zone::Comments => Containment::Outside,
            // An article has asides and footers of its own.
            Zone::Furniture => {
                let is_pointer = block.marks.points_elsewhere && block.is_link();
                doubtful_if(self.is_in_the_article(at) && !is_pointer)
            }
            // A list of products, each under a link, looks like a series of teasers.
            Zone::Content if block.is_teaser() => doubtful_if(
                self.paragraphs.contains(&at) || self.body.is_set_as_text(self.outline, at),
            ),
            Zone::Content => {
                let first = blocks.get(self.paragraphs.start);
                let is_hidden = block.marks.veils > self.veils;
                let is_foreign = self.foreign_from.is_some_and(|from| at >= from)
                    || (block.marks.foreign && first.is_some_and(|first| !first.marks.foreign));
                let most = if is_hidden || is_foreign {
                    Containment::Doubtful
                } else {
                    Containment::Inside
                };
                self.place_of_content(at).min(most)
            }
        }
    }

    fn is_in_the_article(&self, at: usize) -> bool {
        self.paragraphs.contains(&at)
            || (self.outline.sections[self.section].is_article && self.blocks.contains(&at))
    }

    fn place_of_content(&self, at: usize) -> Containment {
        let (outline, block) = (self.outline, &self.outline.blocks[at]);
        let section = &outline.sections[self.section];
        if self.is_in_the_article(at) {
            return Containment::Inside;
        }
        if at < self.paragraphs.start {
            return match self
                .headline
                .filter(|&headline| headline < self.paragraphs.start)
            {
                Some(headline) if at < headline => Containment::Outside,
                // A summary may stand between the headline and the text's box.
                Some(headline) if self.blocks.contains(&headline) => Containment::Inside,
                Some(headline) if block.prose() > 0 && at - headline <= NEAR => Containment::Inside,
                _ => Containment::Doubtful,
            };
        }
        if self.blocks.contains(&at) {
            // Where the text has no box but the page, unnamed columns may follow it.
            let is_the_page = self.blocks == outline.all();
            let is_set_as_text = outline.shape(at) == outline.shape(self.paragraphs.end - 1);
            return match is_set_as_text || !is_the_page {
                true => Containment::Inside,
                false => Containment::Doubtful,
            };
        }
        // An `<article>` says where the post ends, but for its author's profile.
        let has_ended = section.is_article && !section.is_body;
        match has_ended && !block.marks.accessory {
            true => Containment::Outside,
            false => Containment::Doubtful,
        }
    }

    /// A linked picture is in no block, so it goes by the nearest one in the box around it.
    fn place_of_link(&self, anchor: &Anchor) -> Containment {
        let sections = &self.outline.sections;
        let mut around = self.outline.outward(anchor.section);
        let Some(holder) = around.find(|&at| !sections[at].blocks.is_empty()) else {
            return Containment::Outside;
        };
        let blocks = &sections[holder].blocks;
        let nearest = anchor.block.clamp(blocks.start, blocks.end - 1);
        let (zone, place) = (sections[anchor.section].zone, self.place(nearest));
        let is_beyond_the_box = holder != anchor.section && holder < self.section;
        if zone == self.outline.blocks[nearest].zone && !is_beyond_the_box {
            return place;
        }
        match zone {
            Zone::Content if holder >= self.section && self.blocks.contains(&nearest) => {
                Containment::Doubtful
            }
            Zone::Content => place.min(Containment::Doubtful),
            Zone::Furniture | Zone::Comments => Containment::Outside,
        }
    }
}
