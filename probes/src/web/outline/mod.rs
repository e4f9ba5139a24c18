//! A page as a reader skims it: blocks of text, the boxes around them, and what each is there for.

mod build;
mod furniture;
mod names;
mod opening;
mod teasers;

use std::ops::{Range, RangeInclusive};

pub(super) use self::names::NameLists;
use super::{
    Vocabulary,
    amount::{LINE, SENTENCE},
    declared::Declared,
    links::OwnAddresses,
};
use crate::{
    kit::one_line,
    page::{NodeId, Page},
};

pub(super) struct Outline {
    /// In reading order.
    pub blocks: Vec<Block>,
    /// The whole page first, and each after the one that holds it.
    pub sections: Vec<Section>,
    /// For each password field, the block that follows it.
    pub password_fields: Vec<usize>,
    /// The same for each field that takes an email address or other text.
    pub text_fields: Vec<usize>,
    /// Every link, if they were asked for.
    pub anchors: Vec<Anchor>,
    /// For each picture, video or embedded page, the innermost section that holds it.
    pub pictures: Vec<usize>,
}

pub(super) struct Anchor {
    pub node: NodeId,
    /// The innermost section that holds it.
    pub section: usize,
    /// The block that it stands in or, with no text around it, before.
    pub block: usize,
    /// The [`Marks::veils`] of the element, and the fewest of any text or picture in it.
    pub veils: u8,
    pub veils_inside: Option<u8>,
}

/// A paragraph, heading, cell or list item.
#[derive(Default)]
pub(super) struct Block {
    pub text: String,
    pub letters: usize,
    /// The letters that link to other pages of this site, to other sites, and to this page itself.
    pub linked_within: usize,
    pub linked_outside: usize,
    pub linked_to_itself: usize,
    /// Its first link.
    pub link: Option<NodeId>,
    /// 1 to 6 in a heading.
    pub level: Option<u8>,
    /// Where a heading goes on after a first part in an element of its own.
    pub kicker_end: Option<usize>,
    /// The parts of its text that have more [`Marks::veils`] than its start.
    pub veiled: Vec<Range<usize>>,
    /// The innermost section that holds it.
    pub section: usize,
    pub marks: Marks,
    pub zone: Zone,
    pub role: BlockRole,
    /// Whether the page's `<title>` or Open Graph title holds it.
    pub repeats_head: bool,
}

/// What the markup calls an element, or any around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub article: bool,
    pub body: bool,
    /// A menu, or a box of recommendations.
    pub points_elsewhere: bool,
    pub title: bool,
    pub byline: bool,
    /// By a class that usually hides. A style sheet may still show it, on wide screens for example.
    pub hidden: bool,
    /// How many elements hide it, by such a class or by the page's styles. Counted only for terms.
    pub veils: u8,
    pub gate: bool,
    pub button: bool,
    /// A button, a caption or an author's profile, which comes with a text but is none.
    pub accessory: bool,
    /// By a name that suggests others wrote it: readers, advertisers or partners.
    pub foreign: bool,
}

/// The part of the page that something stands in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Zone {
    #[default]
    Content,
    /// Menus, sidebars, footers and boxes of recommendations.
    Furniture,
    /// What readers wrote.
    Comments,
}

/// What a block is there for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum BlockRole {
    /// A heading, a link, a button or a few words.
    #[default]
    Label,
    /// Running text.
    Prose,
    /// A date, an author or a count.
    Byline,
    /// A sentence that any page may carry, such as a notice or a word about cookies.
    Filler,
    /// One of a series of links that each name another post.
    TeaserTitle,
    /// What stands under such a link.
    Excerpt,
}

/// What kind of element a section is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ElementKind {
    /// One that authors write: a paragraph, a quotation, a list or a table.
    Text,
    /// One that templates are made of, such as a `div`.
    Box,
    Other,
}

/// An element that starts a line of its own.
pub(super) struct Section {
    pub parent: usize,
    pub markup: ElementKind,
    pub blocks: Range<usize>,
    /// The same for elements that one line of a template made.
    pub shape: u64,
    /// Whether the markup calls it an article, or the text of one.
    pub is_article: bool,
    /// Whether the markup calls it the text.
    pub is_body: bool,
    pub zone: Zone,
    claim: furniture::DeclaredRole,
}

impl Block {
    /// Whether it mostly links to other pages.
    pub fn is_link(&self) -> bool {
        (self.linked_within + self.linked_outside) * 2 > self.letters
    }

    pub fn is_self_link(&self) -> bool {
        self.linked_to_itself * 2 > self.letters
    }

    pub fn is_teaser(&self) -> bool {
        matches!(self.role, BlockRole::TeaserTitle | BlockRole::Excerpt)
    }

    /// Whether it is the page's own: no furniture, and no part of a teaser.
    pub fn is_own(&self) -> bool {
        self.zone == Zone::Content && !self.is_teaser()
    }

    /// Its letters, if it is the page's own running text.
    pub fn prose(&self) -> usize {
        if self.zone == Zone::Content && self.role == BlockRole::Prose {
            self.letters
        } else {
            0
        }
    }

    pub fn line(&self) -> String {
        one_line(&self.text)
    }

    /// The line as it stands and, where it opens with a kicker, without that or with a colon after it.
    pub fn wordings(&self) -> Vec<String> {
        let mut wordings = vec![self.line()];
        if let Some((kicker, rest)) = self.kicker_end.map(|end| self.text.split_at(end)) {
            let rest = rest.trim_start_matches(|letter: char| {
                letter.is_whitespace() || ":：|".contains(letter)
            });
            // A sentence that merely starts in an element goes on in small letters.
            if rest.len() > kicker.trim().len() / 2 && !rest.starts_with(char::is_lowercase) {
                wordings.push(one_line(rest));
                wordings.push(format!("{}: {}", one_line(kicker), one_line(rest)));
            }
        }
        wordings
    }

    /// Whether the markup sets it off as a heading or a title.
    pub fn stands_out(&self) -> bool {
        self.level.is_some() || self.marks.title
    }

    pub fn ends_a_sentence(&self) -> bool {
        let marks = ['.', '。', '!', '！', '?', '？', '…', '”'];
        self.text.trim_end().ends_with(marks)
    }

    fn reads_as_text(&self) -> bool {
        let least = if self.marks.article {
            SENTENCE / 2
        } else {
            SENTENCE
        };
        self.letters >= least && self.level.is_none() && !self.is_link() && !self.marks.accessory
    }

    fn role_by_wording(&self, words: &Vocabulary) -> BlockRole {
        if self.letters <= LINE && !self.is_link() && self.is_byline(words) {
            BlockRole::Byline
        } else if !self.reads_as_text() || self.repeats_head {
            BlockRole::Label
        } else if self.letters <= 2 * LINE && self.is_filler(words) {
            BlockRole::Filler
        } else {
            BlockRole::Prose
        }
    }

    fn is_byline(&self, words: &Vocabulary) -> bool {
        !self.ends_a_sentence()
            && self.level.is_none_or(|level| level > 3)
            && !self.repeats_head
            && (self.marks.byline
                || words.bylines.finds(&self.text)
                || words.dates.finds(&self.text))
    }

    fn is_filler(&self, words: &Vocabulary) -> bool {
        words.filler.finds(&self.text)
            || (self.letters <= LINE && words.notice(&self.text).is_some())
    }
}

impl Outline {
    pub fn of(
        page: &Page<'_>,
        words: &Vocabulary,
        declared: &Declared,
        own: &OwnAddresses,
        with_anchors: bool,
    ) -> Self {
        let mut outline = build::outline(page, words, own, with_anchors);
        furniture::set_apart(&mut outline);
        furniture::release_accessories(&mut outline.blocks);
        for block in &mut outline.blocks {
            block.repeats_head =
                block.letters <= 2 * LINE && !block.is_link() && declared.repeats(block);
            if block.zone == Zone::Content {
                block.role = block.role_by_wording(words);
            }
        }
        teasers::mark(&mut outline, words);
        outline
    }

    /// The letters of the page's own running text among these blocks.
    pub fn prose(&self, blocks: Range<usize>) -> usize {
        self.blocks
            .get(blocks)
            .map_or(0, |blocks| blocks.iter().map(Block::prose).sum())
    }

    /// Whether the content has a password field right before any of these blocks.
    pub fn has_password_field(&self, among: RangeInclusive<usize>) -> bool {
        let follows_content = |at: usize| {
            self.blocks[..at]
                .last()
                .is_none_or(|block| block.zone == Zone::Content)
        };
        self.password_fields
            .iter()
            .any(|&at| among.contains(&at) && follows_content(at))
    }

    /// The blocks that follow a password field which has no field for a name beside it, and so is no login.
    pub fn lone_password_fields(&self) -> impl Iterator<Item = usize> {
        const FORM: usize = 3;
        self.password_fields.iter().copied().filter(|&at| {
            let next = (self.text_fields).partition_point(|field| field + FORM < at);
            (self.text_fields.get(next)).is_none_or(|&field| field > at + FORM)
        })
    }

    /// Whether the page has boxes for its text, and each holds fewer letters than `most`.
    pub fn has_only_text_boxes_under(&self, most: usize) -> bool {
        let letters = Sums::of(&self.blocks, |block| block.letters);
        let sections = self.sections.iter();
        let mut boxes = sections.filter(|section| section.is_body).peekable();
        boxes.peek().is_some() && boxes.all(|section| letters.over(&section.blocks) < most)
    }

    /// A section and all those in it.
    pub fn within(&self, section: usize) -> Range<usize> {
        let mut later = section + 1..self.sections.len();
        let end = later.find(|&at| self.sections[at].parent < section);
        section..end.unwrap_or(self.sections.len())
    }

    pub fn markup(&self, block: usize) -> ElementKind {
        self.sections[self.blocks[block].section].markup
    }

    pub fn all(&self) -> Range<usize> {
        0..self.blocks.len()
    }

    /// The sections that hold a block, from the innermost out.
    pub fn around(&self, block: usize) -> impl Iterator<Item = &Section> {
        self.outward(self.blocks[block].section)
            .map(|section| &self.sections[section])
    }

    /// A section, and then each that holds it.
    pub fn outward(&self, section: usize) -> impl Iterator<Item = usize> + Clone {
        let parent = |&section: &usize| (section > 0).then(|| self.sections[section].parent);
        std::iter::successors(Some(section), parent)
    }

    /// The same for blocks that one line of a template made.
    pub fn shape(&self, block: usize) -> (u64, u64) {
        let section = &self.sections[self.blocks[block].section];
        (section.shape, self.sections[section.parent].shape)
    }
}

/// Sums of an amount over any run of blocks, each in one step.
pub(super) struct Sums(Vec<usize>);

impl Sums {
    pub fn of(blocks: &[Block], amount: impl Fn(&Block) -> usize) -> Self {
        let running = blocks.iter().scan(0, |sum, block| {
            *sum += amount(block);
            Some(*sum)
        });
        Self([0].into_iter().chain(running).collect())
    }

    pub fn over(&self, blocks: &Range<usize>) -> usize {
        self.0[blocks.end] - self.0[blocks.start]
    }
}
